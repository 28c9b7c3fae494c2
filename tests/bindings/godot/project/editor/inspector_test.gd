@tool
extends "editor_suite.gd"


func test_each_kind_that_spawns_has_a_slot_that_is_saved() -> void:
	await save_files({"res://slots/a.wave": "kind bat, kind ogre\nspawn 1 bat, spawn 1 ogre"})
	var spawner := _spawner(load("res://slots/a.wave"))
	same(_slots(spawner), ["scenes/bat", "scenes/ogre"])
	contains(_warnings(spawner), "No scene for `bat`, `ogre`")
	spawner.set("scenes/bat", _scene(Node2D.new()))
	contains(_warnings(spawner), "No scene for `ogre`")
	await save_files({"res://slots/a.wave": "spawn 1 imp"})
	same(_slots(spawner), ["scenes/imp", "scenes/bat"])
	contains(_warnings(spawner), "No scene for `imp`")

	var copy: WavesmithSpawner = _scene(spawner.duplicate()).instantiate()
	same(copy.scenes.keys(), [&"bat"])
	copy.free()
	spawner.auto_spawn = false
	same(_warnings(spawner), "")


func test_a_script_that_extends_the_spawner_keeps_its_scenes() -> void:
	await save_files({"res://extended/spawner.gd": "extends WavesmithSpawner\n"})
	var node := Node.new()
	node.set_script(load("res://extended/spawner.gd"))
	var scenes: Dictionary[StringName, PackedScene] = {&"bat": _scene(Node2D.new())}
	node.set("scenes", scenes)
	var copy := _scene(node).instantiate()
	same(copy.get("scenes").keys(), [&"bat"])
	copy.free()


func test_nothing_spawns_in_the_editor() -> void:
	var spawner := _spawner(compile("spawn 1 bat"))
	spawner.default_scene = _scene(Node2D.new())
	await get_tree().create_timer(0.2).timeout
	same([get_child_count(), spawner.seed, _warnings(spawner)], [1, 0, ""])


func test_it_warns_of_what_would_go_wrong() -> void:
	var spawner := _spawner(null)
	contains(_warnings(spawner), "Set Level")
	spawner.level = WavesmithCompiler.new().compile("res://a.wave", "\nspawn")
	contains(_warnings(spawner), "res://a.wave:2: ")

	spawner.level = compile("kind bat { hp: 0.5s, flies: 3 }, spawn 1 bat")
	var enemy := Node2D.new()
	enemy.set_script(load("res://fixtures/enemy.gd"))
	spawner.default_scene = _scene(enemy)
	spawner.start_segment = "finale"
	contains(_warnings(spawner), "Kind `bat`: `hp` is 0.5, which the scene's int rounds down.")
	contains(_warnings(spawner), "`flies` is 3, but the scene's variable is of type bool")
	contains(_warnings(spawner), "no segment called `finale`")

	spawner.start_segment = ""
	spawner.default_scene = _scene(Node3D.new())
	contains(_warnings(spawner), "`up: y`")
	contains(_warnings(spawner), "`position_scale: 100`")
	spawner.level = compile("up: y, position_scale: 100, spawn 1 bat")
	same(_warnings(spawner), "")


func _spawner(level: WavesmithLevel) -> WavesmithSpawner:
	var spawner := WavesmithSpawner.new()
	spawner.level = level
	add_child(spawner)
	return spawner


func _scene(node: Node) -> PackedScene:
	node.name = "Root"
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func _slots(spawner: WavesmithSpawner) -> Array:
	var names := spawner.get_property_list().map(func(it: Dictionary) -> String: return it.name)
	return names.filter(func(it: String) -> bool: return it.begins_with("scenes/"))


func _warnings(spawner: WavesmithSpawner) -> String:
	return "\n".join(spawner._get_configuration_warnings())
