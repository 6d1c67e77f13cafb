extends CharacterBody3D
## move_and_slide behind the shared motor, with the best settings that we found.

const SUPPORTS: Array[String] = ["moving"]
## Metres of snap beyond what the steepest slope needs.
const SNAP: float = 0.015

## The protocol's `start` message.
var start: Dictionary
## This tick's displacement.
var wanted: Vector3

var _has_moved: bool = false


func _ready() -> void:
	floor_max_angle = deg_to_rad(start.character.max_slope)
	floor_constant_speed = true
	max_slides = 8
	wall_min_slide_angle = 0.0
	# The shared motor keeps a platform's speed itself.
	platform_on_leave = PLATFORM_ON_LEAVE_DO_NOTHING


func _physics_process(delta: float) -> void:
	floor_snap_length = Vector2(wanted.x, wanted.z).length() * tan(floor_max_angle) + SNAP
	if not _has_moved:
		_has_moved = true
		apply_floor_snap()
	velocity = wanted / delta
	# As in Godot's own template, there is no gravity on the floor.
	if is_on_floor():
		velocity.y = maxf(velocity.y, 0.0)
	move_and_slide()
	# Godot carries a rider round, and leaves its facing to the script.
	rotate_y(get_platform_angular_velocity().y * delta)
