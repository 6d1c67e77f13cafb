extends "res://stage.gd"
## A 3D level in metres, with the spawn at the origin, where Godot's floats are finest.

## Metres by which the capsule is smaller on each side, so that it fits an exact gap.
const INSET: float = 0.004

var _origin: Array
var _to_feet: Vector3


func build(start: Dictionary) -> void:
	_origin = start.feet
	for solid: Dictionary in start.solids:
		var body := StaticBody3D.new()
		if solid.moves:
			body.free()
			body = AnimatableBody3D.new()
			body.sync_to_physics = false
			body.position = _place(solid.pivot)
			movers[int(solid.id)] = [body, body.position]
		var collider: CollisionShape3D = _collider(solid)
		collider.position -= body.position
		body.add_child(collider)
		body.set_meta("climbable", solid.climbable)
		add_child(body)

	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.shape.radius = start.character.radius - INSET
	capsule.shape.height = start.character.height - 2.0 * INSET
	var character := CharacterBody3D.new()
	character.add_child(capsule)
	_to_feet = Vector3.DOWN * start.character.height / 2.0
	character.position = -_to_feet
	character.rotation_degrees.y = start.yaw
	add_player(character, start)


func begin_tick(tick: Dictionary) -> void:
	for moved: Dictionary in tick.moved:
		var mover: Array = movers[int(moved.id)]
		var turn := Basis(Vector3.UP, deg_to_rad(moved.angle))
		mover[0].transform = Transform3D(turn, mover[1] + _vector(moved.offset))
	player.rotation_degrees.y = tick.yaw
	player.set("wanted", _vector(tick.wanted))
	player.set_physics_process(true)


func report() -> Dictionary:
	var feet: Vector3 = player.position + _to_feet
	return {
		"feet": [_origin[0] + feet.x, _origin[1] + feet.y, _origin[2] + feet.z],
		"yaw": player.rotation_degrees.y,
		"grounded": player.is_on_floor(),
		"ceiling": player.is_on_ceiling(),
		"wall": player.is_on_wall(),
	}


func _collider(solid: Dictionary) -> CollisionShape3D:
	var collider := CollisionShape3D.new()
	if solid.has("box"):
		collider.shape = BoxShape3D.new()
		collider.shape.size = _place(solid.box[1]) - _place(solid.box[0])
		collider.position = _place(solid.box[0]) + collider.shape.size / 2.0
	elif solid.has("cylinder"):
		collider.shape = CylinderShape3D.new()
		collider.shape.radius = solid.cylinder.radius
		collider.shape.height = solid.cylinder.height
		collider.position = _place(solid.cylinder.base) + Vector3.UP * solid.cylinder.height / 2.0
	elif solid.has("points"):
		collider.shape = ConvexPolygonShape3D.new()
		collider.shape.points = PackedVector3Array(solid.points.map(_place))
	else:
		var corners: PackedVector3Array = []
		for triangle: Array in solid.triangles:
			# Godot's front faces are clockwise.
			corners.append_array([_place(triangle[0]), _place(triangle[2]), _place(triangle[1])])
		collider.shape = ConcavePolygonShape3D.new()
		collider.shape.backface_collision = true
		collider.shape.set_faces(corners)
	# Jolt rounds a shape's edges by its margin, and the level's are sharp.
	collider.shape.margin = 0.0
	return collider


func _vector(metres: Array) -> Vector3:
	return Vector3(metres[0], metres[1], metres[2])


func _place(metres: Array) -> Vector3:
	return _vector([metres[0] - _origin[0], metres[1] - _origin[1], metres[2] - _origin[2]])
