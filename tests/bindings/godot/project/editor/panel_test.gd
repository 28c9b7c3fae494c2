@tool
extends "editor_suite.gd"

const CreateMenu := preload("res://addons/wavesmith/editor/create_menu.gd")
const LevelPanel := preload("res://addons/wavesmith/editor/level_panel.gd")

var _panel: LevelPanel
var _code: CodeEdit


func test_a_new_level_is_imported_and_opened() -> void:
	var menu := CreateMenu.new()
	await menu._create("res://new.wave")
	same(
		EditorInterface.get_resource_filesystem().get_file_type("res://new.wave"), "WavesmithLevel"
	)
	var level: WavesmithLevel = EditorInterface.get_inspector().get_edited_object()
	same([level.resource_path, level.diagnostics, count_spawned(level)], ["res://new.wave", [], 1])


func test_errors_show_while_typing_and_saving_imports() -> void:
	await _open("res://typed/a.wave", "\ufeffkind bat\r\nspawn 1 bat\r\n")
	var problems: ItemList = _panel.find_children("*", "ItemList", true, false)[0]
	await _type("kind bat\nspawn 6 bta\n")
	await until(func() -> bool: return problems.item_count > 0, "the error is listed")
	contains(problems.get_item_text(0), "a.wave:2: ")
	await _type("kind bat\nspawn 6 bat\n")
	same(_panel.unsaved_paths(), PackedStringArray(["res://typed/a.wave"]))
	_panel.save_all()
	var saved := "\ufeffkind bat\r\nspawn 6 bat\r\n".to_utf8_buffer()
	same(FileAccess.get_file_as_bytes("res://typed/a.wave"), saved)
	await until(
		func() -> bool: return count_spawned(load("res://typed/a.wave")) == 6, "it is imported"
	)


func test_no_edit_is_lost() -> void:
	await _open("res://kept/a.wave", "spawn 1 bat")
	await _type("spawn 2 bat")
	await _open("res://kept/b.wave", "spawn 1 imp")
	await save_files({"res://kept/a.wave": "spawn 3 bat"})
	_panel.open("res://kept/a.wave")
	same(_code.text, "spawn 2 bat")
	_panel.save_all()
	expect_message("res://kept/a.wave has changed on disk")
	same(FileAccess.get_file_as_string("res://kept/a.wave"), "spawn 3 bat")
	for button: Button in _panel.find_children("*", "Button", true, false):
		if button.text == "Revert":
			button.pressed.emit()
	same([_code.text, _panel.unsaved_paths().size()], ["spawn 3 bat", 0])


func test_a_file_that_is_not_utf_8_is_only_shown() -> void:
	var bytes := PackedByteArray([0xFF, 0xFE]) + "spawn 1 bat".to_utf16_buffer()
	FileAccess.open("res://wide.wave", FileAccess.WRITE).store_buffer(bytes)
	await scan()
	_edit("res://wide.wave")
	same([_code.text, _code.editable], ["spawn 1 bat", false])


func _open(path: String, text: String) -> void:
	await save_files({path: text})
	_edit(path)


func _edit(path: String) -> void:
	EditorInterface.edit_resource(load(path))
	for node in EditorInterface.get_base_control().find_children("*", "VBoxContainer", true, false):
		if node is LevelPanel:
			_panel = node
	_code = _panel.find_children("*", "CodeEdit", true, false)[0]


func _type(text: String) -> void:
	_code.select_all()
	_code.insert_text_at_caret(text)
	await get_tree().create_timer(0.1).timeout
