@tool
extends EditorImportPlugin
# Imports `.wave` files, and `.wavec` assets, as WavesmithLevel.

const EXTENSIONS: PackedStringArray = ["wave", "wavec"]


func _get_importer_name() -> String:
	return "wavesmith.level"


func _get_visible_name() -> String:
	return "Wavesmith Level"


func _get_recognized_extensions() -> PackedStringArray:
	return EXTENSIONS


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "WavesmithLevel"


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return IMPORT_ORDER_DEFAULT


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset_index: int) -> Array[Dictionary]:
	# Each is NAME=VALUE, as for `wave build --set`.
	return [{"name": "constants", "default_value": PackedStringArray()}]


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(
	source_file: String,
	save_path: String,
	options: Dictionary,
	_platform_variants: Array[String],
	_gen_files: Array[String]
) -> Error:
	var compiler := WavesmithCompiler.new()
	for setting: String in options.constants:
		var constant := setting.get_slice("=", 0)
		if constant.strip_edges():
			compiler.set_constant(constant.strip_edges(), setting.substr(constant.length() + 1))
	var level := compiler.compile_file(source_file)
	level.print_diagnostics()

	# A failed import would break every scene that uses the level. So one with errors is imported
	# too, with those errors and the last good level.
	var path := "%s.%s" % [save_path, _get_save_extension()]
	if not level.is_valid() and FileAccess.file_exists(path):
		var last := (
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE) as WavesmithLevel
		)
		if last:
			level.bytes = last.bytes
	return ResourceSaver.save(level, path)
