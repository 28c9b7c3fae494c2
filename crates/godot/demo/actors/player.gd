extends Node2D
# Moves with the arrow keys or WASD, and shoots at the nearest enemy.

signal defeated

const Enemy := preload("enemy.gd")

const SPEED := 260.0
const RADIUS := 12.0
const REACH := 230.0
const SHOT_SECONDS := 0.2
const SAFE_SECONDS := 1.0
const FULL_HP := 5

var hp := FULL_HP

var _next_shot := 0.0
var _safe_for := 0.0

@onready var _beam: Line2D = $Beam


func _physics_process(delta: float) -> void:
	var keys := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	var heading := keys + Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	position += heading.limit_length() * SPEED * delta
	position = position.clamp(Vector2.ZERO, get_viewport_rect().size)

	_next_shot -= delta
	_safe_for -= delta
	_beam.visible = _next_shot > SHOT_SECONDS / 2.0
	modulate.a = 0.4 if _safe_for > 0.0 else 1.0
	var enemy := _nearest_enemy()
	if enemy:
		_fight(enemy)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _nearest_enemy() -> Enemy:
	var nearest: Enemy = null
	var least := REACH
	for enemy: Enemy in get_tree().get_nodes_in_group(&"enemies"):
		var distance := position.distance_to(enemy.position) - enemy.radius
		if distance < least:
			nearest = enemy
			least = distance
	return nearest


func _fight(enemy: Enemy) -> void:
	var offset := enemy.position - position
	if _next_shot <= 0.0:
		_next_shot = SHOT_SECONDS
		_beam.points = [Vector2.ZERO, offset]
		enemy.hurt()
	if _safe_for <= 0.0 and offset.length() < RADIUS + enemy.radius:
		_safe_for = SAFE_SECONDS
		hp -= 1
		if hp == 0:
			defeated.emit()
