@tool
extends SyntaxHighlighter
# Colours a `.wave` file by what the parser makes of it, in the script editor's colours.

const SETTINGS: Dictionary[String, String] = {
	"keyword": "keyword_color",
	"field": "member_variable_color",
	"function": "function_color",
	"name": "text_color",
	"number": "number_color",
	"text": "string_color",
	"operator": "symbol_color",
	"comment": "comment_color",
}

var _lines: Array[Dictionary] = []
var _text := ""


static func theme_color(setting: String) -> Color:
	var settings := EditorInterface.get_editor_settings()
	return settings.get_setting("text_editor/theme/highlighting/" + setting)


func _get_line_syntax_highlighting(line: int) -> Dictionary:
	if _text != get_text_edit().text:
		_text = get_text_edit().text
		_lines = WavesmithCompiler._classify(_text)
	var colors := {}
	if line < _lines.size():
		for column: int in _lines[line]:
			colors[column] = {"color": theme_color(SETTINGS[_lines[line][column]])}
	return colors
