extends "../suite.gd"
# What the tests of the spawner share.

const Enemy := preload("../fixtures/enemy.gd")
const Mortal := preload("../fixtures/mortal.gd")


func scene_of(node: Node) -> PackedScene:
	for child in node.get_children():
		child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


# A paused spawner in the tree, with a fixed seed, that spawns an Enemy for every kind.
func spawner_for(level: Variant, settings := {}, parent: Node = self) -> WavesmithSpawner:
	var spawner := WavesmithSpawner.new()
	spawner.level = compile(level) if level is String else level
	spawner.paused = true
	spawner.use_fixed_seed = true
	spawner.default_scene = scene_of(Enemy.new())
	for setting: String in settings:
		spawner.set(setting, settings[setting])
	parent.add_child(spawner)
	return spawner


func place(node: Node, position: Variant, group := &"", parent: Node = self) -> Node:
	node.position = position
	if group:
		node.add_to_group(group)
	parent.add_child(node)
	return node


func tick(spawner: WavesmithSpawner, ticks := 1) -> void:
	for _index in ticks:
		spawner.tick()


func nodes(spawner: WavesmithSpawner) -> Array:
	return spawner.members().map(func(it: WavesmithMember) -> Node: return it.node)


func values(spawner: WavesmithSpawner, property: StringName) -> Array:
	return nodes(spawner).map(func(it: Node) -> Variant: return it.get(property))


func kinds(spawner: WavesmithSpawner) -> Array:
	return spawner.members().map(func(it: WavesmithMember) -> String: return it.order.kind)


# An array that gains the arguments of each emission.
func watch(source: Signal) -> Array:
	var emissions := []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions
