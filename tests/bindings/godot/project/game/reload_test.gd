extends "spawner_suite.gd"

const KINDS := "kind bat { hp: 5, speed: 1 }"
const LEVEL := 'import "kinds.wave"\nspawn %s bat { every: 1s }'


func test_saving_a_level_or_its_import_changes_the_running_game() -> void:
	var spawner := _playing("edits", LEVEL % 2)
	var reloads := watch(spawner.reloaded)
	tick(spawner)
	var bat: Enemy = nodes(spawner)[0]
	bat.hp = 2
	write("user://edits/level.wave", LEVEL % 4)
	await until(func() -> bool: return reloads.size() == 1, "the level is reloaded")
	write("user://edits/kinds.wave", KINDS.replace("speed: 1", "speed: 8"))
	await until(func() -> bool: return reloads.size() == 2, "the import is reloaded")
	same([bat.hp, bat.speed], [2, 8.0])
	tick(spawner, 600)
	same(values(spawner, &"hp"), [2, 5, 5, 5])
	bat.free()
	tick(spawner)
	same(spawner.director.head_count(), 3)


func test_a_wrong_edit_is_shown_and_the_last_good_level_plays_on() -> void:
	var spawner := _playing("wrong", LEVEL % 2)
	tick(spawner)
	write("user://wrong/level.wave", (LEVEL % 9).replace("bat", "bta"))
	await until(func() -> bool: return spawner.level.errors() != "", "it has errors")
	expect_message("user://wrong/level.wave:2: ")
	var label: Label = spawner.find_children("*", "Label", true, false)[0]
	await until(func() -> bool: return "level.wave:2" in label.text, "the overlay shows them")
	tick(spawner, 600)
	same(nodes(spawner).size(), 2)
	write("user://wrong/level.wave", LEVEL % 2)
	await until(func() -> bool: return not label.visible, "the overlay is clear")


func test_a_level_that_is_wrong_from_the_start_begins_when_it_is_fixed() -> void:
	var spawner := _playing("late", 'import "missing.wave"\nspawn 1 imp')
	expect_message("user://late/level.wave:1: ")
	tick(spawner, 5)
	same([spawner.director.now(), spawner.director.progress().remaining], [0, 0])
	write("user://late/missing.wave", "kind imp")
	await until(spawner.level.is_valid, "it compiles")
	tick(spawner)
	same(kinds(spawner), ["imp"])


func test_an_edit_from_before_the_start_is_played_from_the_first_tick() -> void:
	var level := _level("early", LEVEL % 2)
	write("user://early/level.wave", "spawn 1 imp")
	var spawner := spawner_for(level)
	tick(spawner)
	same(kinds(spawner), ["imp"])


func test_spawners_that_share_a_level_both_reload_and_hear_of_losses() -> void:
	var first := _playing("shared", "spawn 1 bat, spawn 1 imp")
	var second := spawner_for(first.level)
	var reloads := watch(second.reloaded)
	tick(second)
	write("user://shared/level.wave", "spawn 1 ogre, spawn 1 bat")
	await until(func() -> bool: return reloads.size() == 1, "it is reloaded")
	contains("\n".join(reloads[0][0]), "the kind `imp` no longer spawns")
	for loss: String in reloads[0][0]:
		expect_message(loss)
	tick(first)
	same(kinds(first), ["ogre", "bat"])


func _level(folder: String, text: String) -> WavesmithLevel:
	var path := "user://%s/level.wave" % folder
	write(path.get_base_dir().path_join("kinds.wave"), KINDS)
	write(path, text)
	var level := WavesmithCompiler.new().compile_file(path)
	level.take_over_path(path)
	return level


func _playing(folder: String, text: String) -> WavesmithSpawner:
	return spawner_for(_level(folder, text))
