extends Node
# Added to the demo as an autoload. It lets the player's own gun win the level, with a save and a
# load by the demo's keys on the way.

const MOST_STEPS := 60 * 300
const SAVE_AT := 900
const LOAD_AT := 1200

var _steps := 0
var _saved: Array[int] = []


func _physics_process(_delta: float) -> void:
	var arena := get_tree().current_scene
	var spawner: WavesmithSpawner = arena.get_node("Spawner")
	arena.get_node("Player").hp = 99
	_steps += 1
	if _steps == SAVE_AT:
		_press(KEY_K)
		_saved = [spawner.director.now(), spawner.members().size()]
	elif _steps == LOAD_AT:
		_press(KEY_L)
		if _saved != [spawner.director.now(), spawner.members().size()]:
			push_error("loading did not go back to the save")
	elif spawner.director.is_finished() or _steps == MOST_STEPS:
		var outcome := "won" if spawner.director.is_finished() else "stuck"
		print("%s; the queen has %d hp" % [outcome, spawner.level.properties("queen").hp])
		get_tree().quit()


func _press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = true
	get_viewport().push_input(event)
