@tool
extends CanvasLayer
# Shows the director's `why` over the game, and the errors of an edit that could not be taken over.

const INTERVAL_MSEC := 100
const MOST_LINES := 24

var _spawner: WavesmithSpawner
var _status := _label(Color.WHITE)
var _errors := _label(Color(1.0, 0.55, 0.5))
var _next_update := 0


static func _label(color: Color) -> Label:
	var font := SystemFont.new()
	font.font_names = ["DejaVu Sans Mono", "Consolas", "Menlo", "monospace"]
	var background := StyleBoxFlat.new()
	background.bg_color = Color(0.0, 0.0, 0.0, 0.75)
	background.set_content_margin_all(8.0)
	var label := Label.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.size_flags_horizontal = Control.SIZE_SHRINK_BEGIN
	label.max_lines_visible = MOST_LINES + 2
	label.add_theme_font_override(&"font", font)
	label.add_theme_font_size_override(&"font_size", 14)
	label.add_theme_color_override(&"font_color", color)
	label.add_theme_stylebox_override(&"normal", background)
	return label


func _init(spawner: WavesmithSpawner) -> void:
	_spawner = spawner
	layer = 120
	process_mode = PROCESS_MODE_ALWAYS
	var column := VBoxContainer.new()
	column.mouse_filter = Control.MOUSE_FILTER_IGNORE
	column.grow_vertical = Control.GROW_DIRECTION_BEGIN
	column.set_anchors_preset(Control.PRESET_BOTTOM_LEFT)
	column.add_child(_errors)
	column.add_child(_status)
	add_child(column)


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() < _next_update:
		return
	_next_update = Time.get_ticks_msec() + INTERVAL_MSEC
	var level := _spawner.level
	_errors.text = level.errors().strip_edges() if level else ""
	_errors.visible = not _errors.text.is_empty()
	_status.visible = _spawner.debug_overlay and level != null
	if _status.visible:
		_status.text = _describe(_spawner.director, level)


func _describe(director: WavesmithDirector, level: WavesmithLevel) -> String:
	var progress := director.progress()
	var parts: PackedStringArray = [level.resource_path.get_file(), "seed %d" % _spawner.seed]
	if progress.segment:
		parts.append("%s, round %d" % [progress.segment, progress.round])
	parts.append("finished" if progress.finished else "%.1fs" % progress.time)
	parts.append("%d alive" % director.head_count())
	if director.cap() >= 0:
		parts.append("cap %d/%d" % [director.load(), director.cap()])
	var lines := director.why()
	if lines.size() > MOST_LINES:
		var rest := "and %d more" % (lines.size() - MOST_LINES)
		lines = lines.slice(0, MOST_LINES) + PackedStringArray([rest])
	lines.insert(0, " | ".join(parts))
	return "\n".join(lines)
