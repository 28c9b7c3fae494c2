@tool
extends RefCounted
# What the editor shows of a spawner: a slot for each kind's scene, and the node's warnings.

const Exports := preload("exports.gd")

const PREFIX := "scenes/"
const MOST_ERRORS := 5


# The kind that a property such as `scenes/grunt` is for, or else the empty name.
static func kind_in(property: StringName) -> StringName:
	return StringName(property.trim_prefix(PREFIX)) if property.begins_with(PREFIX) else &""


static func scene_properties(spawner: WavesmithSpawner) -> Array[Dictionary]:
	var kinds: Array[StringName] = []
	if spawner.level:
		kinds = spawner.level.spawnable_kinds()
	# A kind that the level no longer spawns keeps its scene, so that no edit of the level loses one.
	for kind: StringName in spawner.scenes:
		if not kind in kinds:
			kinds.append(kind)
	var properties: Array[Dictionary] = [
		{"name": "Scenes", "type": TYPE_NIL, "hint_string": PREFIX, "usage": PROPERTY_USAGE_GROUP}
	]
	for kind in kinds:
		var property := {
			"name": PREFIX + kind,
			"type": TYPE_OBJECT,
			"hint": PROPERTY_HINT_RESOURCE_TYPE,
			"hint_string": "PackedScene",
			"usage": PROPERTY_USAGE_EDITOR,
		}
		properties.append(property)
	return properties


static func warnings(spawner: WavesmithSpawner) -> PackedStringArray:
	var level := spawner.level
	if not level:
		return [
			(
				"Set Level to a .wave file. If the FileSystem dock shows none, enable Wavesmith "
				+ "under Project Settings > Plugins."
			)
		]
	var found := _errors(level)
	if spawner.auto_spawn:
		found.append_array(_scene_warnings(spawner, level))
	if spawner.start_segment and not StringName(spawner.start_segment) in level.segments():
		found.append("The level has no segment called `%s` to start at." % spawner.start_segment)
	return found


static func _errors(level: WavesmithLevel) -> PackedStringArray:
	var lines := PackedStringArray()
	for it in level.diagnostics:
		if it.severity == "error" and lines.size() < MOST_ERRORS:
			lines.append("%s:%d: %s" % [it.file, it.line, it.message])
	if lines and level.is_valid():
		lines.append("The last level without errors plays until this is fixed.")
	return lines


static func _scene_warnings(spawner: WavesmithSpawner, level: WavesmithLevel) -> PackedStringArray:
	var found := PackedStringArray()
	var missing := PackedStringArray()
	var exports := Exports.new()
	var is_3d := false
	for kind in level.spawnable_kinds():
		var scene: PackedScene = spawner.scenes.get(kind, spawner.default_scene)
		var node := scene.instantiate() if scene and scene.can_instantiate() else null
		if not node:
			missing.append("`%s`" % kind)
			continue
		is_3d = is_3d or node is Node3D
		for problem in exports.check(node, level.properties(kind)):
			found.append("Kind `%s`: %s." % [kind, problem])
		node.free()
	if missing:
		found.append("No scene for %s. Set one under Scenes." % ", ".join(missing))
	if is_3d and level.up() != Vector3.AXIS_Y:
		found.append("The scenes are 3D, so write `up: y` at the top of the level.")
	if is_3d and level.position_scale() == 1.0:
		found.append(
			"Positions are whole metres. Write `position_scale: 100` at the top of the level."
		)
	return found
