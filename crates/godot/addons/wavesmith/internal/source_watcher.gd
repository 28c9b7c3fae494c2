@tool
extends RefCounted
# Keeps a level up to date with its files while the game runs. The game does this itself, because
# the editor imports only when it has the focus, and levels are often written in another program.

const FileHashes := preload("file_hashes.gd")
const SourceWatcher := preload("source_watcher.gd")

const INTERVAL_MSEC := 150
const NO_TASK := -1

# Spawners that share a level share its watcher. These are instance ids.
static var _by_level: Dictionary[int, int] = {}

var _level: WavesmithLevel
var _compiler := WavesmithCompiler.new()
var _hashes := FileHashes.new()
var _last_seen := {}
var _next_look := 0
var _task := NO_TASK
var _results: Array[WavesmithLevel] = []


# Null if the level has no source here, as in an exported game.
static func of(level: WavesmithLevel) -> SourceWatcher:
	if not OS.has_feature("editor") or not level.resource_path.get_extension() in ["wave", "wavec"]:
		return null
	var watcher: SourceWatcher = instance_from_id(_by_level.get(level.get_instance_id(), 0))
	if not watcher:
		watcher = SourceWatcher.new(level)
		_by_level[level.get_instance_id()] = watcher.get_instance_id()
	return watcher


static func _compile(compiler: WavesmithCompiler, path: String, results: Array) -> void:
	results.append(compiler.compile_file(path))


func _init(level: WavesmithLevel) -> void:
	_level = level
	for constant: String in level.constants:
		_compiler.set_constant(constant, level.constants[constant])
	if not _hashes.are_current(level.inputs):
		level.update(_compiler.compile_file(level.resource_path))
	(Engine.get_main_loop() as SceneTree).process_frame.connect(_poll)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _task != NO_TASK:
		WorkerThreadPool.wait_for_task_completion(_task)


func _poll() -> void:
	if _task != NO_TASK:
		if WorkerThreadPool.is_task_completed(_task):
			_take_result()
	elif Time.get_ticks_msec() >= _next_look:
		_next_look = Time.get_ticks_msec() + INTERVAL_MSEC
		var seen := _hashes.of(_level.inputs)
		# A file is empty for a moment while it is saved, so wait until it holds still.
		if seen != _level.inputs and seen == _last_seen:
			_task = WorkerThreadPool.add_task(
				_compile.bind(_compiler, _level.resource_path, _results)
			)
		_last_seen = seen


func _take_result() -> void:
	WorkerThreadPool.wait_for_task_completion(_task)
	_task = NO_TASK
	var edited: WavesmithLevel = _results.pop_back()
	if edited and _hashes.are_current(edited.inputs):
		edited.print_diagnostics()
		_level.update(edited)
