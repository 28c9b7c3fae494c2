extends Node2D
# The HUD, and the keys for saving and for the overlay. Spawning needs no code.

const Player := preload("actors/player.gd")

const SAVE_PATH := "user://demo.save"

var _score := 0

@onready var _spawner: WavesmithSpawner = $Spawner
@onready var _player: Player = $Player
@onready var _status: Label = $Hud/Status
@onready var _banner: Label = $Hud/Banner
@onready var _banner_timer: Timer = $Hud/BannerTimer


func _process(_delta: float) -> void:
	var wave := _spawner.director.wave()
	var left := _spawner.director.progress().remaining
	var numbers := [wave.get("number", 1), wave.get("total", 1), left, _player.hp, _score]
	_status.text = "Wave %d of %d     %d left     Health %d     Score %d" % numbers


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_TAB:
			_spawner.debug_overlay = not _spawner.debug_overlay
		KEY_K:
			_save()
		KEY_L:
			_load()
		KEY_R:
			get_tree().reload_current_scene()


func _save() -> void:
	var file := ConfigFile.new()
	file.set_value("game", "waves", _spawner.save())
	file.set_value("game", "score", _score)
	file.set_value("player", "position", _player.position)
	file.set_value("player", "hp", _player.hp)
	_announce("Saved" if file.save(SAVE_PATH) == OK else "Could not save")


func _load() -> void:
	var file := ConfigFile.new()
	if file.load(SAVE_PATH) != OK or _spawner.restore(file.get_value("game", "waves")) != OK:
		_announce("No save to load")
		return
	_score = file.get_value("game", "score")
	_player.position = file.get_value("player", "position")
	_player.hp = file.get_value("player", "hp")
	_announce("Loaded")


func _announce(text: String) -> void:
	_banner.text = text
	_banner.show()
	_banner_timer.start()


func _on_spawner_emitted(event: StringName, payload: Dictionary) -> void:
	if event == &"banner":
		_announce(payload.text)


func _on_spawner_killed(member: WavesmithMember) -> void:
	_score += member.order.properties.score


func _on_spawner_finished() -> void:
	_announce("You win. Press R to play again.")
	_banner_timer.stop()


func _on_player_defeated() -> void:
	_player.hp = Player.FULL_HP
	if not _spawner.restart_at_checkpoint():
		_spawner.restart()
	_announce("Try again")
