@tool
extends RefCounted
# What a save holds of one member. It has no objects and names no files, so opening a save can load
# nothing but the spawner's own scenes.

const Exports := preload("exports.gd")
const Space := preload("space.gd")

const ORDER_FIELDS: Array[StringName] = [
	&"kind",
	&"count",
	&"position",
	&"exact_position",
	&"properties",
	&"speed",
	&"ticket",
	&"entry",
	&"spot",
	&"spot_set",
	&"uses_game_spots",
	&"group",
	&"member",
	&"members",
	&"boss",
	&"camp",
	&"slot",
]


static func capture(member: WavesmithMember, exports: Exports) -> Dictionary:
	var node := member.node
	var order := {}
	for field in ORDER_FIELDS:
		order[field] = member.order.get(field)
	var variables := {}
	for part: Node in [node] + node.find_children("*", "", true, false):
		var values := exports.plain_values(part)
		if not values.is_empty():
			variables[node.get_path_to(part)] = values
	return {
		"order": order,
		"fate": member.fate,
		"transform": Space.transform_of(node),
		"variables": variables,
		# Only a node that was placed in the editor has an owner, and so a path that lasts.
		"path": member.spawner.get_path_to(node) if node.owner else NodePath(),
	}


static func order_in(state: Dictionary) -> WavesmithSpawnOrder:
	var order := WavesmithSpawnOrder.new()
	for field in ORDER_FIELDS:
		order.set(field, state.order[field])
	return order


static func put_back(member: WavesmithMember, state: Dictionary, exports: Exports) -> void:
	var node := member.node
	member.fate = state.fate
	var parent := node.get_parent() if node.get_parent() else Space.parent_for(member.spawner)
	Space.set_transform(node, parent, state.transform)
	if not node.get_parent():
		# Once for `_ready` to read, and again below in case it resets any.
		_set_variables(node, state.variables, exports)
		parent.add_child(node)
	_set_variables(node, state.variables, exports)


static func _set_variables(node: Node, variables: Dictionary, exports: Exports) -> void:
	for path: NodePath in variables:
		var part := node.get_node_or_null(path)
		if part:
			exports.set_plain_values(part, variables[path])
