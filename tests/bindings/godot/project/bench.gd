extends Node
# The workload of tests/bindings/README.md. Its arguments, after `--`, are ASSET and TICKS, and
# `node` to play through a WavesmithSpawner's signals.

var _indexes: Dictionary[StringName, int] = {}
var _director: WavesmithDirector
var _sum := 0


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var level := WavesmithCompiler.new().compile_file(arguments[0])
	for kind in level.kinds():
		_indexes[kind] = _indexes.size()
	if "node" in arguments:
		_play_with_node(level, arguments[1].to_int())
	else:
		_play(level, arguments[1].to_int())
	print(_sum)
	get_tree().quit()


func _play(level: WavesmithLevel, ticks: int) -> void:
	_director = WavesmithDirector.from_level(level, 1)
	for _tick in ticks:
		if _director.step():
			for order in _director.orders():
				_take(order)


func _play_with_node(level: WavesmithLevel, ticks: int) -> void:
	var spawner := WavesmithSpawner.new()
	spawner.level = level
	spawner.use_fixed_seed = true
	spawner.seed = 1
	spawner.auto_spawn = false
	spawner.paused = true
	spawner.ordered.connect(_take)
	add_child(spawner)
	_director = spawner.director
	for _tick in ticks:
		spawner.tick()


func _take(order: WavesmithSpawnOrder) -> void:
	_sum += _indexes[order.kind] + order.count + order.exact_position.x
	_director.report(order.ticket, WavesmithDirector.FATE_KILLED)
