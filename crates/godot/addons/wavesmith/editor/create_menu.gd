@tool
extends EditorContextMenuPlugin
# Adds "Wave Level..." to the FileSystem dock's "Create New" menu.

const STARTER := """kind grunt { speed: 80 }

segment night repeat 5 {
  spawn 3 * round grunt { every: 1s }
}
"""


func _popup_menu(_paths: PackedStringArray) -> void:
	var icon: Texture2D = load(get_script().resource_path.path_join("../../icons/level.svg"))
	add_context_menu_item("Wave Level...", _ask_for_path, icon)


func _ask_for_path(paths: PackedStringArray) -> void:
	var dialog := EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.title = "Create a Wave Level"
	dialog.add_filter("*.wave", "Wavesmith level")
	dialog.file_selected.connect(_create)
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.current_dir = paths[0].get_base_dir() if paths else "res://"
	dialog.current_file = "level.wave"
	dialog.popup_file_dialog()


func _create(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		push_error("Cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	file.store_string(STARTER)
	file.close()
	var files := EditorInterface.get_resource_filesystem()
	# Importing just this file would leave it without a type in the FileSystem dock.
	files.scan()
	await files.sources_changed
	if ResourceLoader.exists(path):
		EditorInterface.edit_resource(load(path))
