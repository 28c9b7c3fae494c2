@tool
extends RefCounted
# A spawner's members: creates their nodes, watches them, and removes them.

const Exports := preload("exports.gd")
const MemberState := preload("member_state.gd")
const Space := preload("space.gd")

var _spawner: WavesmithSpawner
var _exports := Exports.new()
# By the instance id of the node. One that has died stays until its node leaves.
var _members: Dictionary[int, WavesmithMember] = {}
# Leaving is only reported at the next tick, because a node also leaves to change its parent.
var _departed: Dictionary[int, bool] = {}
var _warned: Dictionary[String, bool] = {}


func _init(spawner: WavesmithSpawner) -> void:
	_spawner = spawner


func living() -> Array[WavesmithMember]:
	var found: Array[WavesmithMember] = []
	for member: WavesmithMember in _members.values():
		if member.is_alive and is_instance_valid(member.node):
			found.append(member)
	return found


func first_with(ticket: Vector3i) -> WavesmithMember:
	for member in living():
		if member.order.ticket == ticket:
			return member
	return null


func spawn(order: WavesmithSpawnOrder) -> WavesmithMember:
	# A handler may have cancelled the order by reporting on it.
	if _spawner.director.kind_of(order.ticket).is_empty():
		return null
	var node := _create(order)
	if node:
		var member := track(node, order)
		_set_properties(member, order.properties)
		Space.add(_spawner, node, order.position)
		_spawner.spawned.emit(member)
		return member
	if _spawner.spawn_function.is_valid():
		_spawner.director.report(order.ticket, WavesmithDirector.FATE_NOT_PLACED)
	else:
		# Left alive, it would hold up the level for ever.
		_warn("the kind `%s` has no scene, so it counts as despawned" % order.kind)
		_spawner.director.report(order.ticket, WavesmithDirector.FATE_DESPAWNED)
	return null


func adopt(node: Node, kind: StringName, role: int) -> WavesmithMember:
	# A restore may have made it a member before its own script asks.
	var known: WavesmithMember = _members.get(node.get_instance_id())
	if known and known.is_alive and known.order.kind == kind:
		return known
	var order := WavesmithSpawnOrder.new()
	order.ticket = _spawner.director.adopt(kind, 1, role)
	if _spawner.director.kind_of(order.ticket).is_empty():
		return null
	order.kind = kind
	order.count = 1
	order.members = 1
	order.speed = 1.0
	order.spot = -1
	order.slot = -1
	order.properties = _spawner.director.properties_of(order.ticket)
	var member := track(node, order)
	_set_properties(member, order.properties)
	return member


func track(node: Node, order: WavesmithSpawnOrder) -> WavesmithMember:
	var id := node.get_instance_id()
	var earlier := WavesmithMember.of(node)
	if earlier:
		# A pool has handed the node out again.
		earlier.report(earlier.fate)
		earlier.spawner._roster._forget(id)

	var member := WavesmithMember.new()
	member.node = node
	member.spawner = _spawner
	member.order = order
	if order.camp:
		_update_leash(member)
	node.tree_exited.connect(_on_exited.bind(id))
	if node.has_signal(_spawner.death_signal):
		member.fate = WavesmithDirector.FATE_DESPAWNED
		node.connect(_spawner.death_signal, _without_arguments(_on_died.bind(id), node))
	_members[id] = member
	WavesmithMember._by_node[id] = member
	return member


# With `is_thorough`, also those that are about to be freed, or were freed outside the tree.
func report_departures(is_thorough := false) -> void:
	if _departed.is_empty() and not is_thorough:
		return
	var ids := (_members.keys() if is_thorough else _departed.keys()).filter(_has_left)
	_departed.clear()
	for id: int in ids:
		# A handler of an earlier report may have removed it.
		var member: WavesmithMember = _members.get(id)
		if member:
			_forget(id)
			member.report(member.fate)


func dismiss(tickets: Array[Vector3i]) -> void:
	for member in living():
		if not member.is_alive or not member.order.ticket in tickets:
			continue
		member.fate = WavesmithDirector.FATE_DESPAWNED
		if member.node.has_method(&"_dismissed"):
			member.node.call(&"_dismissed")
		else:
			member.report(member.fate)
			_remove(member.node.get_instance_id())


func remove_all() -> void:
	for id: int in _members.keys():
		_remove(id)


func forget_all() -> void:
	for id: int in _members.keys():
		_members[id].is_alive = false
		_forget(id)


# Follows an edit of the level. Only properties that changed are set, so a wounded enemy stays so.
func refresh() -> void:
	var all := living()
	# Members of one order share it, so note what each had before any is updated.
	var before := all.map(func(it: WavesmithMember) -> Dictionary: return it.order.properties)
	for index in all.size():
		var member := all[index]
		var kind := _spawner.director.kind_of(member.order.ticket)
		if kind.is_empty():
			continue
		member.order.kind = kind
		member.order.properties = _spawner.director.properties_of(member.order.ticket)
		_set_properties(member, _changes(before[index], member.order.properties))
		if member.order.camp:
			_update_leash(member)


func save() -> Array[Dictionary]:
	var states: Array[Dictionary] = []
	for member in living():
		states.append(MemberState.capture(member, _exports))
	return states


# Returns a line for each member that cannot come back.
func restore(states: Array) -> Array[String]:
	var kept := _nodes_that_stay(states)
	for id: int in _members.keys():
		if not kept.values().has(instance_from_id(id)):
			_remove(id)
	forget_all()

	var losses: Array[String] = []
	var arrivals: Array[WavesmithMember] = []
	for index in states.size():
		var state: Dictionary = states[index]
		var order := MemberState.order_in(state)
		order.kind = _spawner.director.kind_of(order.ticket)
		if order.kind.is_empty():
			continue
		var node: Node = kept[index] if kept.has(index) else _create(order)
		if not node:
			losses.append("a `%s` has no scene, so it counts as despawned" % order.kind)
			_spawner.director.report(order.ticket, WavesmithDirector.FATE_DESPAWNED)
			continue
		var member := track(node, order)
		_set_properties(member, order.properties)
		MemberState.put_back(member, state, _exports)
		if not kept.has(index):
			arrivals.append(member)
	refresh()
	for member in arrivals:
		_spawner.spawned.emit(member)
	return losses


# Members that are part of the scene, such as guards, are reused: they may have edits and
# connections that a new instance would lack. The keys are indexes into `states`.
func _nodes_that_stay(states: Array) -> Dictionary[int, Node]:
	var kept: Dictionary[int, Node] = {}
	for index in states.size():
		var path: NodePath = states[index].path
		var node := null if path.is_empty() else _spawner.get_node_or_null(path)
		var member := WavesmithMember.of(node) if node else null
		if node and not node.is_queued_for_deletion() and (not member or member.is_alive):
			kept[index] = node
	return kept


func _create(order: WavesmithSpawnOrder) -> Node:
	if _spawner.spawn_function.is_valid():
		return _spawner.spawn_function.call(order)
	var scene: PackedScene = _spawner.scenes.get(order.kind, _spawner.default_scene)
	return scene.instantiate() if scene else null


func _remove(id: int) -> void:
	var member: WavesmithMember = _members.get(id)
	if not member:
		return
	# One that has left already is the game's, which may have put it in a pool.
	var has_left := _has_left(id)
	member.is_alive = false
	_forget(id)
	if has_left:
		return
	if _spawner.despawn_function.is_valid():
		_spawner.despawn_function.call(member.node)
	else:
		member.node.queue_free()


func _forget(id: int) -> void:
	_members.erase(id)
	_departed.erase(id)
	WavesmithMember._by_node.erase(id)
	var node := instance_from_id(id)
	if not node:
		return
	for signal_name: StringName in [&"tree_exited", _spawner.death_signal]:
		for connection in node.get_signal_connection_list(signal_name):
			if connection.callable.get_object() == self:
				node.disconnect(signal_name, connection.callable)


# A node that has yet to be added to the tree has not left it.
func _has_left(id: int) -> bool:
	var node: Node = instance_from_id(id)
	if not node or node.is_queued_for_deletion():
		return true
	return _departed.has(id) and not node.is_inside_tree()


func _on_exited(id: int) -> void:
	_departed[id] = true


func _on_died(id: int) -> void:
	_members[id].report(WavesmithDirector.FATE_KILLED)


func _without_arguments(callable: Callable, node: Node) -> Callable:
	for it in node.get_signal_list():
		if it.name == _spawner.death_signal and not it.args.is_empty():
			return callable.unbind(it.args.size())
	return callable


func _update_leash(member: WavesmithMember) -> void:
	var camp := member.order.camp
	var fresh := _spawner.level.leash(camp) if camp in _spawner.level.camps() else null
	member.leash = member.leash.with_limits_of(fresh) if member.leash and fresh else fresh


func _set_properties(member: WavesmithMember, properties: Dictionary) -> void:
	for problem in _exports.apply(member.node, properties):
		_warn("kind `%s`: %s" % [member.order.kind, problem])


func _changes(before: Dictionary, after: Dictionary) -> Dictionary:
	var changes := {}
	for key: String in after:
		var old: Variant = before.get(key)
		if typeof(old) != typeof(after[key]) or old != after[key]:
			changes[key] = after[key]
	return changes


func _warn(message: String) -> void:
	if not _warned.has(message):
		_warned[message] = true
		push_warning("Wavesmith: " + message)
