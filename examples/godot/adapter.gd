extends Node
## Speaks protocol 1 for the scripts after `--` on the command line, or else for the two players.
##
## It runs last in each physics frame: it reports the tick that the player has just made, and then
## sets up the next. So Godot steps the moved solids before the player meets them, as in a game.

const Stage := preload("res://stage.gd")
const STAGES: Dictionary = {2: preload("res://stage_2d.gd"), 3: preload("res://stage_3d.gd")}
const PLAYERS: Array[String] = ["res://player_2d.gd", "res://player_3d.gd"]
## The most bytes that one read gives.
const CHUNK: int = 4096
## Frames in which a new level settles, and a new tick rate takes hold.
const SETTLING: int = 3

var _scripts: Array[Script]
var _stage: Stage
var _has_ticked: bool = false
var _settled_on: int = -1


func _ready() -> void:
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	for path: String in paths if paths else PackedStringArray(PLAYERS):
		var script: Script = load(path) if ResourceLoader.exists(path) else null
		if not script or not script.get_instance_base_type().begins_with("CharacterBody"):
			printerr(path, " is missing, has a mistake, or extends no CharacterBody")
			set_physics_process(false)
			get_tree().quit(1)
		_scripts.append(script)


func _physics_process(_delta: float) -> void:
	if _settled_on >= 0:
		if Engine.get_process_frames() < _settled_on:
			return
		_settled_on = -1
		_say(_stage.welcome())
	elif _has_ticked:
		_say(_stage.report())

	var message: Variant = _listen()
	_has_ticked = message is Dictionary and message.type == "tick"
	if _has_ticked:
		_hold(message.held)
		_stage.begin_tick(message)
	elif message is Dictionary:
		_start(message)
	else:
		set_physics_process(false)
		get_tree().quit()


func _start(message: Dictionary) -> void:
	if _stage:
		_stage.free()
	Engine.physics_ticks_per_second = roundi(message.hz)
	_hold({"x": 0.0, "y": 0.0, "jump": false})
	_stage = STAGES[int(message.dimensions)].new()
	_stage.scripts = _scripts
	add_child(_stage)
	_stage.build(message)
	_settled_on = Engine.get_process_frames() + SETTLING


## Presses the actions that Godot's own template for a character reads.
func _hold(held: Dictionary) -> void:
	var strengths: Dictionary = {
		"ui_right": held.x,
		"ui_left": -held.x,
		"ui_up": held.y,
		"ui_down": -held.y,
		"ui_accept": float(held.jump),
	}
	for action: String in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		elif Input.is_action_pressed(action):
			Input.action_release(action)


## The next message, or null at the end of the input.
func _listen() -> Variant:
	var chunks: PackedStringArray = [OS.read_string_from_stdin(CHUNK)]
	while chunks[-1].length() == CHUNK - 1:
		chunks.append(OS.read_string_from_stdin(CHUNK))
	return null if chunks[0].is_empty() else JSON.parse_string("".join(chunks))


func _say(answer: Dictionary) -> void:
	print(JSON.stringify(answer, "", false, true))
