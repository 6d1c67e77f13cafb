extends Node
## A level and its player. stage_2d.gd and stage_3d.gd fill in what differs.

var scripts: Array[Script]
var player: Node
## By id, the bodies that move.
var movers: Dictionary = {}

var _is_3d: bool


## Makes the level and the player of a `start` message.
func build(_start: Dictionary) -> void:
	pass


## Moves the solids of a `tick` message, and lets the player run.
func begin_tick(_tick: Dictionary) -> void:
	pass


## The answer to that tick.
func report() -> Dictionary:
	return {}


## The answer to `start`. A script that has a variable `wanted` uses the shared motor.
func welcome() -> Dictionary:
	if not player:
		return {"motor": "own", "dimensions": 2 if _is_3d else 3}
	var version: String = "{major}.{minor}.{patch}".format(Engine.get_version_info())
	var supports: Array = player.get_script().get_script_constant_map().get("SUPPORTS", [])
	var motor: String = "shared" if "wanted" in player else "own"
	return {"motor": motor, "supports": supports, "version": version}


## Puts `body` in the level with the first of `scripts` that extends its class, if there is one.
## It rests until the first tick.
func add_player(body: Node, start: Dictionary) -> void:
	_is_3d = body is Node3D
	for script: Script in scripts:
		if script.get_instance_base_type() == body.get_class():
			player = body
			player.set_script(script)
			player.set("start", start)
			add_child(player)
			player.set_physics_process(false)
			return
	body.free()
