extends SceneTree
# Plays the cases of tests/bindings/README.md. Its arguments, after `--`, are CASES and OUT.

const EVENT_TYPES: Dictionary[int, String] = {
	WavesmithEvent.SEGMENT_STARTED: "segment_started",
	WavesmithEvent.SEGMENT_ENDED: "segment_ended",
	WavesmithEvent.STAGE: "stage",
	WavesmithEvent.CHECKPOINT: "checkpoint",
	WavesmithEvent.RESTARTED: "restarted",
	WavesmithEvent.SCROLL: "scroll",
	WavesmithEvent.EMIT: "emit",
	WavesmithEvent.DISMISS: "dismiss",
	WavesmithEvent.WAITING: "waiting",
	WavesmithEvent.INCOMING: "incoming",
	WavesmithEvent.FINISHED: "finished",
}

var _level: WavesmithLevel
var _director: WavesmithDirector
var _spots := []
var _tickets: Array[Vector3i] = []
var _out: FileAccess


func _init() -> void:
	var cases := OS.get_cmdline_user_args()[0]
	var played := OS.get_cmdline_user_args()[1]
	for name in _lines(cases.path_join("index.txt")):
		_level = WavesmithCompiler.new().compile_file(cases.path_join(name + ".wavec"))
		_spots.clear()
		_tickets.clear()
		_out = FileAccess.open(played.path_join(name + ".txt"), FileAccess.WRITE)
		for line in _lines(cases.path_join(name + ".script")):
			_obey(line.split(" "))
		_out.close()
	quit()


func _lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).split("\n", false)


func _obey(words: PackedStringArray) -> void:
	var numbers := Array(words.slice(1)).map(func(word: String) -> int: return word.to_int())
	match words[0]:
		"seed":
			_director = WavesmithDirector.from_level(_level, numbers[0] << 32 | numbers[1])
		"clear_spots":
			_spots.clear()
		"point":
			_spots.append(_vector(numbers))
		"region":
			_spots.append(AABB(_vector(numbers), _vector(numbers.slice(3)) - _vector(numbers)))
		"focus":
			_director.set_focus(_vector(numbers))
		"signal":
			_director.set_signal_ratio(words[1], numbers[1], numbers[2])
		"died":
			_director.died(numbers[0], numbers[1])
		"set_weight":
			_director.set_weight(numbers[0], numbers[1])
		"kill":
			_director.report(_tickets[numbers[0]], WavesmithDirector.FATE_KILLED)
		"despawn":
			_director.report_all(_tickets[numbers[0]], WavesmithDirector.FATE_DESPAWNED)
		"save":
			_print(["save", _director.now(), _director.save().hex_encode()])
		"restore":
			var save := _director.save()
			_director = WavesmithDirector.from_level(_level, 0)
			_director.restore(save)
		"tick":
			_director.set_spots(_spots)
			for _index: int in numbers[0]:
				_tick()
		_:
			push_error("there is no command `%s`" % words[0])


func _tick() -> void:
	var now := _director.now()
	var orders := _director.tick()
	for event in _director.events():
		_print(["event", now, EVENT_TYPES[event.type], str(event.name) if event.name else "-"])
	for it in orders:
		var at := it.exact_position
		var spot := str(it.spot) if it.spot >= 0 else "-"
		var hp := str(floori(it.properties.hp)) if it.properties.has("hp") else "-"
		var what := ["order", now, it.kind, it.entry, it.count, roundi(it.speed * 65536)]
		var rest := [it.group, it.member, it.members, it.ticket_number(), hp]
		_print(what + [at.x, at.y, at.z, spot] + rest)
		_tickets.append(it.ticket)


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2]) / _level.position_scale()


func _print(words: Array) -> void:
	_out.store_line(" ".join(words))
