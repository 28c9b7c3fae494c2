@tool
extends RefCounted
# Tells the director where the scene's spots and foci are, before each tick.

const Space := preload("space.gd")

var _spawner: WavesmithSpawner
var _sets: Array[StringName] = []
# The nodes behind each set that the scene has supplied in this run, in the order of the spots'
# indexes. The game's own spots have the empty name. A set stays here when its last node is gone,
# so that destroying every nest stops the spawns, and does not bring back the file's spots.
var _supplied: Dictionary[StringName, Array] = {}
var _has_had_foci := false


func _init(spawner: WavesmithSpawner) -> void:
	_spawner = spawner


func reset() -> void:
	_supplied.clear()
	_has_had_foci = false
	find_sets()


func find_sets() -> void:
	_sets.assign(_spawner.level.spot_sets() if _spawner.level else [])


func send() -> void:
	var tree := _spawner.get_tree()
	if tree.has_group(_spawner.spots_group) or _supplied.has(&""):
		_send_set(&"", _spawner.spots_group)
	for set_name in _sets:
		if tree.has_group(set_name) or _supplied.has(set_name):
			_send_set(set_name, set_name)
	if _has_had_foci or _spawner.foci or _spawner.focus_group:
		_send_foci()


func marker_of(order: WavesmithSpawnOrder) -> Node:
	var is_named := not order.spot_set.is_empty() and _supplied.has(order.spot_set)
	var nodes: Array = _supplied.get(order.spot_set if is_named else &"", [])
	if not is_named and not order.uses_game_spots:
		return null
	var is_known := order.spot >= 0 and order.spot < nodes.size()
	return nodes[order.spot] if is_known and is_instance_valid(nodes[order.spot]) else null


func _send_set(set_name: StringName, group: StringName) -> void:
	var to_level := Space.origin_of(_spawner).affine_inverse()
	var spots := []
	var points: Array[Node] = []
	var boxes: Array[Node] = []
	for node in _markers_in(group):
		var transform := to_level * Space.transform_of(node)
		var box: Variant = Space.box_of(node)
		if box == null:
			spots.append(transform.origin)
			points.append(node)
		else:
			spots.append(transform * (box as AABB))
			boxes.append(node)
	if spots.is_empty() and not _supplied.has(set_name):
		return
	_supplied[set_name] = points + boxes
	if set_name:
		_spawner.director.set_spot_set(set_name, spots)
	else:
		_spawner.director.set_spots(spots)


func _markers_in(group: StringName) -> Array[Node]:
	var root := _spawner.markers_root
	var markers: Array[Node] = []
	for node in _spawner.get_tree().get_nodes_in_group(group):
		if is_instance_valid(root) and not root.is_ancestor_of(node):
			continue
		if node is Area2D or node is Area3D:
			markers.append_array(node.get_children().filter(_is_active_shape))
		elif node is CanvasItem or node is Node3D:
			markers.append(node)
	return markers


func _is_active_shape(node: Node) -> bool:
	return (node is CollisionShape2D or node is CollisionShape3D) and not node.disabled


func _send_foci() -> void:
	var nodes: Array = _spawner.foci
	if _spawner.focus_group:
		nodes = nodes + _spawner.get_tree().get_nodes_in_group(_spawner.focus_group)
	var to_level := Space.origin_of(_spawner).affine_inverse()
	var positions := []
	for index in nodes.size():
		var node: Variant = nodes[index]
		if is_instance_valid(node) and node.is_inside_tree() and nodes.find(node) == index:
			positions.append(to_level * Space.transform_of(node).origin)
	_has_had_foci = true
	_spawner.director.set_foci(positions)
