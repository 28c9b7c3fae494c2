@tool
extends VBoxContainer
# The bottom panel: a level's text, and its errors as it is typed. Godot's script editor cannot open
# a file that is imported.

signal saved

const Document := preload("document.gd")
const Highlighter := preload("highlighter.gd")

const CHECK_DELAY_SECONDS := 0.4

# Every file that has been opened, so that looking at another loses no edit.
var _documents: Dictionary[String, Document] = {}
var _current: Document
var _compiler := WavesmithCompiler.new()
var _title := Label.new()
var _code := CodeEdit.new()
var _problems := ItemList.new()
var _timer := Timer.new()


func _init() -> void:
	custom_minimum_size.y = 300.0 * EditorInterface.get_editor_scale()
	var bar := HBoxContainer.new()
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text = "Double-click a .wave file, or make one with Create New > Wave Level."
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	bar.add_child(_title)
	bar.add_child(_button("Save", _save_current))
	bar.add_child(_button("Revert", _revert))
	add_child(bar)

	_code.size_flags_vertical = SIZE_EXPAND_FILL
	_code.editable = false
	_code.gutters_draw_line_numbers = true
	_code.indent_use_spaces = true
	_code.indent_size = 2
	_code.indent_automatic = true
	_code.auto_brace_completion_enabled = true
	_code.auto_brace_completion_highlight_matching = true
	_code.syntax_highlighter = Highlighter.new()
	_code.text_changed.connect(_on_text_changed)
	add_child(_code)

	_problems.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_problems.visible = false
	_problems.item_selected.connect(_go_to_problem)
	add_child(_problems)

	_timer.one_shot = true
	_timer.timeout.connect(_check)
	add_child(_timer)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and _current:
		open(_current.path)


func open(path: String) -> void:
	if not _documents.has(path):
		_documents[path] = Document.new(path)
	var document := _documents[path]
	if not document.is_unsaved() and document.has_changed_on_disk():
		document.revert()
	if document != _current or document.text != _code.text:
		_current = document
		_code.text = document.text
		_code.clear_undo_history()
	_code.editable = document.is_editable
	_check()


func unsaved_paths() -> PackedStringArray:
	var paths := PackedStringArray()
	for document: Document in _documents.values():
		if document.is_unsaved():
			paths.append(document.path)
	return paths


# The editor calls this when a scene is saved or run. Only the Save button overwrites what another
# program has written.
func save_all() -> void:
	for path in unsaved_paths():
		if _documents[path].has_changed_on_disk():
			push_warning("%s has changed on disk. Save or revert it in the Wavesmith panel." % path)
		else:
			_save(_documents[path])


func _button(label: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = label
	button.pressed.connect(action)
	return button


func _save_current() -> void:
	if _current and _current.is_editable:
		_save(_current)


func _save(document: Document) -> void:
	var error := document.save()
	if error != OK:
		push_error("Cannot write %s: %s" % [document.path, error_string(error)])
	_update_title()
	saved.emit()


# It is one step of the text's history, so it can be undone.
func _revert() -> void:
	if _current:
		_current.revert()
		_code.text = _current.text
		open(_current.path)


func _on_text_changed() -> void:
	if _current and _current.is_editable:
		_current.text = _code.text
		_update_title()
		_timer.start(CHECK_DELAY_SECONDS)


func _update_title() -> void:
	_title.text = _current.path + ("(*)" if _current.is_unsaved() else "")
	if not _current.is_editable:
		_title.text += " is missing or is not UTF-8, so it cannot be edited here."
	elif _current.has_changed_on_disk():
		_title.text += " has also changed on disk. Save keeps this text, and Revert takes that."


func _check() -> void:
	_update_title()
	_code.syntax_highlighter.clear_highlighting_cache()
	_problems.clear()
	for line in _code.get_line_count():
		_code.set_line_background_color(line, Color.TRANSPARENT)
	for it in _compiler.compile(_current.path, _current.text).diagnostics:
		var is_error: bool = it.severity == "error"
		var icon := get_theme_icon(&"StatusError" if is_error else &"StatusWarning", &"EditorIcons")
		var text := "%s:%d: %s" % [it.file.get_file(), it.line, it.message]
		var index := _problems.add_item(text + ("; " + it.help if it.help else ""), icon)
		_problems.set_item_metadata(index, it)
		if is_error and it.file == _current.path and it.line <= _code.get_line_count():
			_code.set_line_background_color(it.line - 1, Highlighter.theme_color("mark_color"))
	_problems.visible = _problems.item_count > 0
	var height := 8.0 + 26.0 * mini(_problems.item_count, 3)
	_problems.custom_minimum_size.y = height * EditorInterface.get_editor_scale()


func _go_to_problem(index: int) -> void:
	var problem: Dictionary = _problems.get_item_metadata(index)
	if problem.file != _current.path:
		open(problem.file)
	_code.set_caret_line(problem.line - 1)
	_code.set_caret_column(problem.column - 1)
	_code.grab_focus()
