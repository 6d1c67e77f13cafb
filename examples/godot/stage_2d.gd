extends "res://stage.gd"
## A 2D level in pixels, with y down and the spawn at the origin, where Godot's floats are finest.

const PIXELS_PER_METRE: float = 64.0
## Metres by which the box is smaller on each side, so that with its margin it fits an exact gap.
const INSET: float = 0.004

var _origin: Array
var _to_feet: Vector2


func build(start: Dictionary) -> void:
	_origin = start.feet
	var still := StaticBody2D.new()
	for solid: Dictionary in start.solids:
		var body: StaticBody2D = still
		if solid.moves:
			body = AnimatableBody2D.new()
			body.sync_to_physics = false
			body.position = _place(solid.pivot)
			movers[int(solid.id)] = [body, body.position]
		body.add_child(_collider(solid, body.position))
		if solid.moves:
			add_child(body)
	add_child(still)

	var size: Vector2 = _vector(start.character.size).abs()
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = size - Vector2.ONE * 2.0 * INSET * PIXELS_PER_METRE
	var character := CharacterBody2D.new()
	character.add_child(box)
	_to_feet = Vector2.DOWN * size.y / 2.0
	character.position = -_to_feet
	add_player(character, start)


func begin_tick(tick: Dictionary) -> void:
	for moved: Dictionary in tick.moved:
		var mover: Array = movers[int(moved.id)]
		mover[0].transform = Transform2D(-deg_to_rad(moved.angle), mover[1] + _vector(moved.offset))
	player.set("wanted", _vector(tick.wanted))
	player.set("drops", tick.get("drops", false))
	player.set_physics_process(true)


func report() -> Dictionary:
	var feet: Vector2 = (player.position + _to_feet) / PIXELS_PER_METRE
	return {
		"feet": [_origin[0] + feet.x, _origin[1] - feet.y],
		"grounded": player.is_on_floor(),
		"ceiling": player.is_on_ceiling(),
		"wall": player.is_on_wall(),
	}


func _collider(solid: Dictionary, body_at: Vector2) -> CollisionShape2D:
	var collider := CollisionShape2D.new()
	var points: PackedVector2Array = []
	for point: Array in solid.points:
		points.append(_place(point) - body_at)
	if solid.has("circle"):
		collider.shape = CircleShape2D.new()
		collider.shape.radius = solid.circle.radius * PIXELS_PER_METRE
		collider.position = _place(solid.circle.center) - body_at
	elif points.size() == 2:
		collider.shape = SegmentShape2D.new()
		collider.shape.a = points[0]
		collider.shape.b = points[1]
	else:
		collider.shape = ConvexPolygonShape2D.new()
		collider.shape.points = points
	collider.one_way_collision = solid.one_way
	return collider


func _vector(metres: Array) -> Vector2:
	return Vector2(metres[0], -metres[1]) * PIXELS_PER_METRE


func _place(metres: Array) -> Vector2:
	return _vector([metres[0] - _origin[0], metres[1] - _origin[1]])
