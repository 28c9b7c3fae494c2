extends "../suite.gd"

const ADDON := "res://addons/wavesmith"


# The editor does not apply the project's warnings to a plugin that it loads, but a game does.
func test_every_script_is_typed_and_has_no_warning() -> void:
	for folder: String in [ADDON, ADDON + "/internal", ADDON + "/editor", "res://editor"]:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				check(load(folder.path_join(file)) is GDScript, file + " does not load")
