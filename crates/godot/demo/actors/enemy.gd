extends Node2D
# Every kind uses this scene. The level's properties set the exported variables.

signal died

enum Gait { CHASE, WEAVE }

@export var hp := 1
@export var speed := 60.0
@export var radius := 12.0
@export var color := Color.WHITE
@export var gait := Gait.CHASE
# Exported variables are part of a save, so this is too.
@export_storage var damage := 0

var _age := 0.0

@onready var _member := WavesmithMember.of(self)


func _physics_process(delta: float) -> void:
	var player: Node2D = get_tree().get_first_node_in_group(&"player")
	if not player or damage >= hp:
		return
	_age += delta
	var heading := position.direction_to(player.position)
	if gait == Gait.WEAVE:
		heading = heading.rotated(sin(_age * 5.0) * 0.8)
	position += heading * speed * _member.order.speed * delta
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, radius, color, true, -1.0, true)
	if damage > 0 and damage < hp:
		var share := 1.0 - float(damage) / hp
		draw_arc(
			Vector2.ZERO, radius + 5.0, -PI / 2, TAU * share - PI / 2, 32, Color.WHITE, 2.0, true
		)


func hurt() -> void:
	damage += 1
	_member.report_health(hp - damage, hp)
	if damage >= hp:
		died.emit()
		_dismissed()


# The spawner calls this for a `dismiss`.
func _dismissed() -> void:
	remove_from_group(&"enemies")
	create_tween().tween_property(self, ^"scale", Vector2.ZERO, 0.15).finished.connect(queue_free)
