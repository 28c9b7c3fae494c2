@tool
extends RefCounted
# Converts between nodes and the level's positions. 2D is the plane z = 0, so that one code path
# serves both.


static func parent_for(spawner: WavesmithSpawner) -> Node:
	var parent := spawner.spawn_parent
	return parent if is_instance_valid(parent) else spawner.get_parent()


# Places the node first, so that its `_ready` and the physics see it where it belongs.
static func add(spawner: WavesmithSpawner, node: Node, position: Vector3) -> void:
	var parent := parent_for(spawner)
	var local := _parent_transform(node, parent).affine_inverse() * (origin_of(spawner) * position)
	if node is Node3D:
		node.position = local
	elif node is Node2D or node is Control:
		node.position = Vector2(local.x, local.y)
	parent.add_child(node)


static func origin_of(spawner: WavesmithSpawner) -> Transform3D:
	return transform_of(spawner.origin) if is_instance_valid(spawner.origin) else Transform3D()


# The global transform. It also works while the scene is leaving the tree, when games often save.
static func transform_of(node: Node) -> Transform3D:
	if node is Node3D and node.is_inside_tree():
		return node.global_transform
	if node is Node3D:
		return _parent_transform(node, node.get_parent()) * node.transform
	if node is CanvasItem:
		var flat: Transform2D = node.get_global_transform()
		return Transform3D(_lift(flat.x), _lift(flat.y), Vector3.BACK, _lift(flat.origin))
	return Transform3D()


static func set_transform(node: Node, parent: Node, global: Transform3D) -> void:
	var local := _parent_transform(node, parent).affine_inverse() * global
	if node is Node3D:
		node.transform = local
	elif node is Node2D:
		node.transform = Transform2D(
			_drop(local.basis.x), _drop(local.basis.y), _drop(local.origin)
		)
	elif node is Control:
		node.position = _drop(local.origin)


# The box that a node stands for, in its own space, or null if it is a point.
static func box_of(node: Node) -> Variant:
	if node is ReferenceRect:
		return AABB(Vector3.ZERO, _lift(node.size))
	if node is CollisionShape2D and node.shape is RectangleShape2D:
		return AABB(_lift(node.shape.size) / -2.0, _lift(node.shape.size))
	if node is CollisionShape3D and node.shape is BoxShape3D:
		return AABB(node.shape.size / -2.0, node.shape.size)
	return null


static func _parent_transform(node: Node, parent: Node) -> Transform3D:
	var both_3d := node is Node3D and parent is Node3D
	var both_2d := node is CanvasItem and parent is CanvasItem
	return transform_of(parent) if (both_3d or both_2d) and not node.top_level else Transform3D()


static func _lift(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0.0)


static func _drop(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)
