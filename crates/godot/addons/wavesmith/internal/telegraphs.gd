@tool
extends RefCounted
# The instances of a spawner's `incoming_scene`, each shown until its order comes or is cancelled.

const Exports := preload("exports.gd")
const Space := preload("space.gd")

var _spawner: WavesmithSpawner
var _exports := Exports.new()
# Instance ids by ticket, since a scene may free itself sooner.
var _shown: Dictionary[Vector3i, int] = {}


func _init(spawner: WavesmithSpawner) -> void:
	_spawner = spawner


func add(order: WavesmithSpawnOrder, delay: float) -> void:
	if _spawner.incoming_scene:
		var node := _spawner.incoming_scene.instantiate()
		_exports.apply(node, order.properties.merged({"delay": delay}, true))
		_shown[order.ticket] = node.get_instance_id()
		Space.add(_spawner, node, order.position)


func remove(ticket: Vector3i) -> void:
	var node: Node = instance_from_id(_shown.get(ticket, 0))
	if node:
		node.queue_free()
	_shown.erase(ticket)


func remove_cancelled() -> void:
	if _shown.is_empty():
		return
	for ticket: Vector3i in _shown.keys():
		if _spawner.director.kind_of(ticket).is_empty():
			remove(ticket)


func clear() -> void:
	for ticket: Vector3i in _shown.keys():
		remove(ticket)
