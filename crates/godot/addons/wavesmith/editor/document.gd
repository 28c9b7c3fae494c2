@tool
extends RefCounted
# A `.wave` file that is open in the panel. It is saved with the line ends and byte-order mark that
# it came with.

const BYTE_ORDER_MARK: PackedByteArray = [0xEF, 0xBB, 0xBF]

var path: String
var text := ""
# False if saving would change more than the user did, as in a file that is not UTF-8.
var is_editable := true

var _saved_text := ""
var _saved_hash := -1
var _has_mark := false
var _line_end := "\n"


func _init(file_path: String) -> void:
	path = file_path
	revert()


func is_unsaved() -> bool:
	return text != _saved_text


func has_changed_on_disk() -> bool:
	return WavesmithCompiler._hash_file(path) != _saved_hash


func revert() -> void:
	var bytes := FileAccess.get_file_as_bytes(path)
	var is_wide := bytes.has(0)
	var stored := bytes.get_string_from_utf16() if is_wide else bytes.get_string_from_utf8()
	_has_mark = bytes.slice(0, 3) == BYTE_ORDER_MARK
	_line_end = "\r\n" if "\r\n" in stored else "\n"
	var unmarked := bytes.slice(3) if _has_mark else bytes
	is_editable = FileAccess.file_exists(path) and stored.to_utf8_buffer() == unmarked
	text = stored.replace("\r\n", "\n").replace("\r", "\n")
	_note_saved()


func save() -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	var bytes := text.replace("\n", _line_end).to_utf8_buffer()
	var is_written := file.store_buffer(BYTE_ORDER_MARK + bytes if _has_mark else bytes)
	file.close()
	if not is_written:
		return ERR_FILE_CANT_WRITE
	_note_saved()
	return OK


func _note_saved() -> void:
	_saved_text = text
	_saved_hash = WavesmithCompiler._hash_file(path)
