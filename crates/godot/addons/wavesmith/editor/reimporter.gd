@tool
extends Node
# Imports a level again when one of its imports or meshes has changed. Godot only watches the
# level's own file.

const FileHashes := preload("../internal/file_hashes.gd")

var _files := EditorInterface.get_resource_filesystem()
var _hashes := FileHashes.new()
# The inputs of each level, so that it is loaded only once after each import.
var _inputs: Dictionary[String, Dictionary] = {}
var _is_importing := false


func _ready() -> void:
	_files.resources_reimporting.connect(_on_reimporting)
	_files.resources_reimported.connect(_on_reimported)
	# This comes after every scan, even if the change was to a file that Godot does not know.
	_files.sources_changed.connect(reimport_stale.unbind(1))


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		reimport_when_idle()


func reimport_stale() -> void:
	if _is_importing or _files.is_scanning():
		return
	var stale := PackedStringArray()
	_find_stale(_files.get_filesystem(), stale)
	if stale:
		_files.reimport_files(stale)


func _on_reimporting(_paths: PackedStringArray) -> void:
	_is_importing = true


func _on_reimported(paths: PackedStringArray) -> void:
	_is_importing = false
	for path in paths:
		_inputs.erase(path)
	reimport_when_idle()


# An import shows a progress dialog, which may not open inside another's, or in a deferred call.
func reimport_when_idle() -> void:
	set_process(true)


func _process(_delta: float) -> void:
	if not _is_importing and not _files.is_scanning():
		set_process(false)
		reimport_stale()


func _find_stale(folder: EditorFileSystemDirectory, stale: PackedStringArray) -> void:
	for index in folder.get_subdir_count():
		_find_stale(folder.get_subdir(index), stale)
	for index in folder.get_file_count():
		var path := folder.get_file_path(index)
		var is_level := folder.get_file_type(index) == &"WavesmithLevel"
		if not is_level or path.get_extension() != "wave" or not FileAccess.file_exists(path):
			continue
		if not _inputs.has(path):
			var level := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			_inputs[path] = level.inputs if level is WavesmithLevel else {}
		if not _hashes.are_current(_inputs[path]):
			stale.append(path)
