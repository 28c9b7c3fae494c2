extends Node2D
# Marks the place where an enemy is about to appear.

@export var delay := 1.0
@export var radius := 12.0
@export var color := Color.WHITE


func _ready() -> void:
	create_tween().tween_property(self, ^"scale", Vector2.ONE, delay).from(Vector2(3, 3))


func _draw() -> void:
	draw_circle(Vector2.ZERO, radius, Color(color, 0.6), false, 1.5, true)
