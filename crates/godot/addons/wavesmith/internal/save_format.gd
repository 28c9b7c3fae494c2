@tool
extends RefCounted
# A spawner's save: a mark, a version, the MD5 of the rest, and a dictionary in Godot's binary form.

const MARK := "WSGD"
const VERSION := 1
const DIGEST_AT := 5
const STATE_AT := 21


static func encode(state: Dictionary) -> PackedByteArray:
	var body := var_to_bytes(state)
	return MARK.to_ascii_buffer() + PackedByteArray([VERSION]) + _digest(body) + body


# Prints why, and returns an empty dictionary, if the bytes are refused.
static func decode(bytes: PackedByteArray) -> Dictionary:
	if bytes.size() <= STATE_AT or bytes.slice(0, MARK.length()) != MARK.to_ascii_buffer():
		push_error("Wavesmith: these bytes are not a spawner's save")
	elif bytes[MARK.length()] > VERSION:
		push_error("Wavesmith: the save comes from a newer release")
	elif bytes.slice(DIGEST_AT, STATE_AT) != _digest(bytes.slice(STATE_AT)):
		push_error("Wavesmith: the save is damaged")
	else:
		return bytes_to_var(bytes.slice(STATE_AT))
	return {}


static func write(path: String, bytes: PackedByteArray) -> Error:
	var partial := path + ".partial"
	var file := FileAccess.open(partial, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	# A full disk may only show when the buffer is flushed, which reports nothing.
	var is_whole := FileAccess.get_file_as_bytes(partial) == bytes
	var error := DirAccess.rename_absolute(partial, path) if is_whole else ERR_FILE_CANT_WRITE
	if error != OK:
		DirAccess.remove_absolute(partial)
	return error


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(bytes)
	return context.finish()
