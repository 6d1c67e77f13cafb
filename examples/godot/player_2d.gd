extends CharacterBody2D
## move_and_slide behind the shared motor, with the best settings that we found.

const SUPPORTS: Array[String] = ["moving", "one-way"]
## Pixels of snap beyond what the steepest slope needs.
const SNAP: float = 1.0
## Pixels by which a drop puts the feet under a one-way platform: more than its margin.
const DROP: float = 2.0

## The protocol's `start` message.
var start: Dictionary
## This tick's displacement, in pixels.
var wanted: Vector2
var drops: bool

var _has_moved: bool = false


func _ready() -> void:
	floor_max_angle = deg_to_rad(start.character.max_slope)
	floor_constant_speed = true
	max_slides = 8
	safe_margin = 0.01
	# The shared motor keeps a platform's speed itself.
	platform_on_leave = PLATFORM_ON_LEAVE_DO_NOTHING


func _physics_process(delta: float) -> void:
	if drops:
		position.y += DROP
	floor_snap_length = 0.0 if drops else absf(wanted.x) * tan(floor_max_angle) + SNAP
	if not _has_moved:
		_has_moved = true
		apply_floor_snap()
	velocity = wanted / delta
	# As in Godot's own template, there is no gravity on the floor.
	if is_on_floor() and not drops:
		velocity.y = minf(velocity.y, 0.0)
	move_and_slide()
