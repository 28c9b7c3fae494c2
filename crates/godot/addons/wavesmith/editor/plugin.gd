@tool
extends EditorPlugin
# Adds the importer and the editor's other parts. The spawner itself needs none of them.

const CreateMenu := preload("create_menu.gd")
const ExportCheck := preload("export_check.gd")
const Importer := preload("importer.gd")
const LevelPanel := preload("level_panel.gd")
const Reimporter := preload("reimporter.gd")

var _importer: Importer
var _reimporter: Reimporter
var _export_check: ExportCheck
var _create_menu: CreateMenu
var _panel: LevelPanel


func _enter_tree() -> void:
	_importer = Importer.new()
	add_import_plugin(_importer)
	_reimporter = Reimporter.new()
	add_child(_reimporter)
	_export_check = ExportCheck.new(_reimporter)
	add_export_plugin(_export_check)
	_create_menu = CreateMenu.new()
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM_CREATE, _create_menu)
	_panel = LevelPanel.new()
	_panel.saved.connect(_reimporter.reimport_when_idle)
	add_control_to_bottom_panel(_panel, "Wavesmith")


func _exit_tree() -> void:
	remove_control_from_bottom_panel(_panel)
	_panel.queue_free()
	remove_context_menu_plugin(_create_menu)
	remove_export_plugin(_export_check)
	_reimporter.queue_free()
	remove_import_plugin(_importer)


func _get_plugin_name() -> String:
	return "Wavesmith"


func _handles(object: Object) -> bool:
	return object is WavesmithLevel and object.resource_path.get_extension() == "wave"


func _edit(object: Object) -> void:
	if object:
		_panel.open((object as WavesmithLevel).resource_path)
		make_bottom_panel_item_visible(_panel)


func _save_external_data() -> void:
	_panel.save_all()


func _get_unsaved_status(for_scene: String) -> String:
	var paths := _panel.unsaved_paths()
	return "" if for_scene or paths.is_empty() else "Save changes to %s?" % ", ".join(paths)
