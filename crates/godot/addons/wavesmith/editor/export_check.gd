@tool
extends EditorExportPlugin
# Keeps an export from shipping an old level in silence, and leaves the editor's scripts out.

const Reimporter := preload("reimporter.gd")

var _reimporter: Reimporter


func _init(reimporter: Reimporter) -> void:
	_reimporter = reimporter


func _get_name() -> String:
	# Plugins run in the order of their names, and this must come before the one for GDScript.
	return "Check Wavesmith levels"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_reimporter.reimport_stale()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if path.get_base_dir() == (get_script() as Script).resource_path.get_base_dir():
		skip()
	elif type == "WavesmithLevel":
		var level: WavesmithLevel = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if level.errors():
			var shipped := "its last good level" if level.is_valid() else "no level"
			var message := (
				"%s has errors, so the export has %s.\n%s" % [path, shipped, level.errors()]
			)
			get_export_platform().add_message(
				EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Wavesmith", message
			)
