@tool
extends RefCounted
# Tells whether a level's inputs have changed, and reads only the files that may have.

# A modification time is in whole seconds, and some disks count in twos. So a file that is younger
# than this may change again and keep its time.
const SETTLED_SECONDS := 3.0

# For each file that has settled, its modification time and its hash.
var _known: Dictionary[String, Array] = {}


# The same paths as in `WavesmithLevel.inputs`, with their present hashes.
func of(inputs: Dictionary) -> Dictionary:
	var hashes := {}
	for path: String in inputs:
		hashes[path] = _hash(path)
	return hashes


func are_current(inputs: Dictionary) -> bool:
	return of(inputs) == inputs


func _hash(path: String) -> int:
	var time := FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
	if _known.has(path) and _known[path][0] == time:
		return _known[path][1]
	_known.erase(path)
	var contents := WavesmithCompiler._hash_file(path)
	if absf(Time.get_unix_time_from_system() - time) > SETTLED_SECONDS:
		_known[path] = [time, contents]
	return contents
