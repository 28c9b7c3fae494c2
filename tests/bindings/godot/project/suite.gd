@tool
extends Node
# The base of every test file. Each method whose name starts with `test_` runs on a new instance.
# A test fails if it checks nothing, or if it prints an error or a warning that it did not expect.

const Suite := preload("suite.gd")

const PATIENCE_MSEC := 30_000


class Messages:
	extends Logger

	var lines: Array[String] = []
	var _mutex := Mutex.new()

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		lines.append("%s:%d: %s %s" % [file, line, code, rationale])
		_mutex.unlock()


var _messages := Messages.new()
var _failures: Array[String] = []
var _checks := 0


# Runs the tests in a folder whose file or name contains the filter, and returns an exit code.
static func run_all(parent: Node, folder: String, filter: String) -> int:
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at(folder):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		if not script.can_instantiate():
			return 1
		for method in script.get_script_method_list():
			var label := "%s %s" % [file, method.name]
			if not method.name.begins_with("test_") or (filter and not filter in label):
				continue
			var suite: Suite = script.new()
			parent.add_child(suite)
			var failures := await suite._run(method.name)
			suite.free()
			for failure in failures:
				print("FAILED %s: %s" % [label, failure])
			failed += int(not failures.is_empty())
			passed += int(failures.is_empty())
	print("%s: %d passed, %d failed" % [folder, passed, failed])
	return 0 if passed > 0 and failed == 0 else 1


func same(actual: Variant, expected: Variant, what := "") -> void:
	var matches := typeof(actual) == typeof(expected)
	if matches and typeof(actual) in [TYPE_VECTOR2, TYPE_VECTOR3]:
		matches = actual.distance_to(expected) < 0.001
	elif matches:
		matches = actual == expected
	check(matches, "%s is %s, not %s" % [what, [actual], [expected]])


func check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures.append("check %d: %s" % [_checks, what])


func contains(text: String, part: String) -> void:
	check(part in text, "`%s` is not in `%s`" % [part, text])


# Takes the first error or warning that has this text.
func expect_message(part: String) -> void:
	var index := _messages.lines.find_custom(func(line: String) -> bool: return part in line)
	check(index >= 0, "nothing printed `%s`" % part)
	if index >= 0:
		_messages.lines.remove_at(index)


func until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	check(condition.call(), "gave up waiting until " + what)


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func compile(text: String) -> WavesmithLevel:
	var level := WavesmithCompiler.new().compile("res://test.wave", text)
	if not level.is_valid():
		_failures.append(level.errors())
	return level


func _run(test: StringName) -> Array[String]:
	OS.add_logger(_messages)
	await call(test)
	await get_tree().process_frame
	OS.remove_logger(_messages)
	for line in _messages.lines:
		_failures.append("it printed " + line)
	if _checks == 0:
		_failures.append("it checks nothing")
	return _failures
