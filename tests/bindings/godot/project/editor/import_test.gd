@tool
extends "editor_suite.gd"

const FLOOR := "v -9 H -9\nv 9 H -9\nv 9 H 9\nv -9 H 9\nf 1 3 2\nf 1 4 3\n"
const MEADOW := """up: y
volume meadow { box: (-4, -9, -4)..(4, 9, 4), spacing: 4
  layout: ground, geometry: "raw/floor.obj" }
spawn 1 hare { spots: meadow }
"""


func test_a_level_is_imported_when_it_is_saved() -> void:
	await save_files({"res://saved/a.wave": "spawn 2 bat"})
	var level: WavesmithLevel = load("res://saved/a.wave")
	same(count_spawned(level), 2)
	await save_files({"res://saved/a.wave": "spawn 3 bat"})
	same(count_spawned(level), 3)


func test_a_level_is_imported_again_when_an_import_of_an_import_changes() -> void:
	await save_files(
		{
			"res://nested/levels/a.wave": 'import "../b.wave"\nspawn crowd bat',
			"res://nested/b.wave": 'import "c.wave"',
			"res://nested/c.wave": "const crowd: 2",
		}
	)
	var level: WavesmithLevel = load("res://nested/levels/a.wave")
	await save_files({"res://nested/c.wave": "const crowd: 5"})
	await until(func() -> bool: return count_spawned(level) == 5, "it has the new constant")
	same(count_spawned(imported("res://nested/levels/a.wave")), 5)


func test_a_level_is_imported_again_when_its_mesh_changes() -> void:
	# Godot ignores this folder, so nothing but the addon can notice.
	write("res://baked/raw/.gdignore", "")
	write("res://baked/raw/floor.obj", FLOOR.replace("H", "2"))
	await save_files({"res://baked/meadow.wave": MEADOW})
	same(_height(), 2.0)
	await save_files({"res://baked/raw/floor.obj": FLOOR.replace("H", "5")})
	await until(func() -> bool: return _height() == 5.0, "it stands on the new floor")


func test_an_error_has_its_file_and_line_and_the_last_good_level_stays() -> void:
	var text := 'import "kinds.wave"\n\nspawn %s'
	await save_files({"res://wrong/a.wave": text % "2 bat", "res://wrong/kinds.wave": "kind bat"})
	await save_files({"res://wrong/a.wave": text % "9 bta"})
	expect_message("res://wrong/a.wave:3: ")
	var level := imported("res://wrong/a.wave")
	same([count_spawned(level), level.diagnostics[0].column], [2, 9])

	await save_files(
		{"res://wrong/a.wave": text % "9 bat", "res://wrong/kinds.wave": "\nkind bat {"}
	)
	# Once for the file itself, and once for the level that imports it.
	expect_message("res://wrong/kinds.wave:2: ")
	expect_message("res://wrong/kinds.wave:2: ")
	same(count_spawned(imported("res://wrong/a.wave")), 2)

	await save_files({"res://wrong/kinds.wave": "kind bat"})
	await until(func() -> bool: return imported("res://wrong/a.wave").errors() == "", "it is fixed")
	same(count_spawned(imported("res://wrong/a.wave")), 9)


func test_a_missing_import_is_picked_up_when_it_appears() -> void:
	await save_files({"res://missing/a.wave": 'import "kinds.wave"\nspawn 1 bat'})
	expect_message("res://missing/a.wave:1: ")
	var level: WavesmithLevel = load("res://missing/a.wave")
	same(level.is_valid(), false)
	await save_files({"res://missing/kinds.wave": "kind bat"})
	await until(level.is_valid, "it compiles")


func test_the_import_dock_sets_constants() -> void:
	var path := "res://constants/a.wave"
	await save_files({path: "const crowd: 2\nspawn crowd bat"})
	var settings := ConfigFile.new()
	settings.load(path + ".import")
	settings.set_value("params", "constants", PackedStringArray(["crowd = 7"]))
	settings.save(path + ".import")
	EditorInterface.get_resource_filesystem().reimport_files([path])
	same(count_spawned(imported(path)), 7)


func test_an_asset_is_imported_too() -> void:
	FileAccess.open("res://built.wavec", FileAccess.WRITE).store_buffer(
		compile("spawn 4 bat").bytes
	)
	await scan()
	same(count_spawned(imported("res://built.wavec")), 4)


func _height() -> float:
	return WavesmithDirector.from_level(imported("res://baked/meadow.wave"), 1).tick()[0].position.y
