extends "../suite.gd"

const SIGNALS := """signal players: 1, signal alarm: false, signal share: 10%
	signal gap: 1s, signal flow: 1/s
	when players == 3 and alarm and share == 80% and gap == 1.5s and flow == 30/min { emit all }"""


func test_signals_are_in_the_units_of_a_script() -> void:
	var director := _director(SIGNALS)
	var wanted := {"players": 3, "alarm": true, "share": 0.8, "gap": 1.5, "flow": 0.5}
	for key: String in wanted:
		director.set_signal(key, wanted[key])
		same(director.get_signal(key), wanted[key])
	director.tick()
	same(director.events()[0].name, &"all")


func test_bad_arguments_name_their_cause_and_change_nothing() -> void:
	var director := _director(SIGNALS)
	var before := director.checksum()
	for bad: Array in [
		[director.set_signal.bind("playres", 1), 'no signal called "playres"'],
		[director.set_signal.bind("players", "two"), "a number or a bool, not two"],
		[director.set_signal.bind("players", NAN), "a number or a bool"],
		[director.set_focus.bind(Vector2(INF, 0)), "is not finite"],
		[director.set_foci.bind([Vector2.ONE, "here"]), "a Vector2 or a Vector3, not here"],
		[director.set_spot_set.bind("gates", []), 'no spot set called "gates"'],
		[director.report.bind(Vector3i.ZERO, 9), "9 is none of"],
		[director.report_health.bind(Vector3i.ZERO, 1, 0), "the maximum must be above 0"],
		[director.died.bind(1, -1), "-1 is out of range for `count`"],
		[director.fast_forward.bind(-5), "-5 is out of range for `ticks`"],
		[director.start_at.bind("end"), 'no segment called "end"'],
		[director.restore.bind(PackedByteArray([1, 2])), "Wavesmith: "],
		[director.reload.bind(WavesmithLevel.new()), "the level has not compiled"],
	]:
		bad[0].call()
		expect_message(bad[1])
	same(director.checksum(), before)
	same(director.report(Vector3i(-1, -1, -1)), false)


func test_it_looks_ahead() -> void:
	var level := compile(
		"""segment scouts { spawn 3 grunt { every: 2s }, for: 10s }
		segment siege repeat 4 { spawn 5 * round grunt, spawn 1 to 2 ogre }"""
	)
	var director := WavesmithDirector.from_level(level, 1)
	same(director.wave(), {})
	director.tick()
	same(director.next_wave(), {"segment": &"siege", "round": 1, "number": 2, "total": 5})
	same(director.forecast("siege", 2)[&"ogre"], {"fewest": 1, "most": 2})
	same(director.forecast_total("siege", 2), {"fewest": 11, "most": 12})
	same(director.ticks_to_next_spawn(), 119)
	same(level.spawnable_kinds_in("scouts"), [&"grunt"])
	director.fast_forward(59)
	var progress := director.progress()
	same([progress.segment, progress.time, progress.time_left], [&"scouts", 1.0, 9.0])


func test_a_copy_rolls_back() -> void:
	var director := _director("spawn endless bat { every: 1t, spots: (0, 0)..(999, 999) }")
	director.tick()
	var copy := director.clone()
	var position := director.tick()[0].position_2d
	director.tick()
	director.clone_from(copy)
	director.clone_from(director)
	same(director.tick()[0].position_2d, position)


func test_it_records() -> void:
	var director := _director("spawn 1 bat")
	director.record()
	director.report(director.tick()[0].ticket)
	contains(director.recording(), '{"tick":1,"killed":{"ticket":0}}')


func test_the_compiler_takes_constants_and_stays_in_its_folder() -> void:
	var compiler := WavesmithCompiler.new()
	compiler.set_constant("crowd", 3)
	var level := compiler.compile("user://mod.wave", "const crowd: 1, spawn crowd bat")
	same(WavesmithDirector.from_level(level, 1).tick().size(), 3)
	compiler = WavesmithCompiler.new()
	contains(compiler.compile("user://mod.wave", 'import "../a.wave"').errors(), "outside user://")
	contains(
		compiler.compile("res://a/b.wave", 'import "res://c.wave"').errors(), "this file's folder"
	)
	contains(compiler.compile_file("res://none.wave").errors(), "there is no such file")


func test_files_as_people_save_them_give_the_same_level() -> void:
	var text := "kind käfer\nspawn 2 käfer\n"
	for bytes: PackedByteArray in [
		text.replace("\n", "\r\n").to_utf8_buffer(),
		PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer(),
		PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer(),
	]:
		FileAccess.open("user://höhle 1.wave", FileAccess.WRITE).store_buffer(bytes)
		same(WavesmithCompiler.new().compile_file("user://höhle 1.wave").bytes, compile(text).bytes)


func test_tokens_are_classed_by_character() -> void:
	var lines := WavesmithCompiler._classify("// ü\nspawn 2 käfer { every: 1s }")
	same(lines[0], {0: "comment"})
	same(lines[1].keys(), [0, 6, 8, 14, 16, 21, 23, 26])
	same(" ".join(lines[1].values()), "keyword number name operator field operator number operator")


func _director(text: String) -> WavesmithDirector:
	return WavesmithDirector.from_level(compile(text), 1)
