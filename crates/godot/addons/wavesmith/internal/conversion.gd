@tool
extends RefCounted
# Turns the value of a property into the type of an exported variable. Null means that it does not
# fit, since no property is null.

const VECTORS: Array[int] = [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I]
const PACKED_ITEMS: Dictionary[int, int] = {
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}


# `variable` is an entry of a property list.
static func for_variable(value: Variant, variable: Dictionary) -> Variant:
	var type: int = variable.type
	if type == TYPE_ARRAY or type in PACKED_ITEMS:
		return _list(value if value is Array else [value], variable)
	if type == TYPE_DICTIONARY and value is Dictionary:
		return _record(value, variable)
	if value is String:
		return _text(value, variable)
	if type in [TYPE_NIL, typeof(value)]:
		return copy(value)
	return _number(value, type)


static func describe(variable: Dictionary) -> String:
	if variable.hint == PROPERTY_HINT_ENUM:
		return "one of " + ", ".join(_choices(variable).keys())
	if variable.type == TYPE_OBJECT:
		return "a %s, which needs the res:// path of one" % variable.hint_string
	return "of type " + type_string(variable.type)


# Members must not share an array or a dictionary.
static func copy(value: Variant) -> Variant:
	return value.duplicate(true) if value is Array or value is Dictionary else value


static func _number(value: Variant, type: int) -> Variant:
	if value is float and type == TYPE_INT:
		return floori(value)
	if value is int and type == TYPE_FLOAT:
		return float(value)
	if value is Vector3 and type == TYPE_COLOR:
		return Color(value.x, value.y, value.z)
	if typeof(value) in VECTORS and type in VECTORS:
		return type_convert(value, type)
	return null


static func _text(text: String, variable: Dictionary) -> Variant:
	var type: int = variable.type
	if variable.hint == PROPERTY_HINT_ENUM:
		return _choices(variable).get(text.to_snake_case())
	if type == TYPE_NIL:
		return text
	if type in [TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]:
		return type_convert(text, type)
	if type == TYPE_COLOR:
		return _color(text)
	if variable.hint == PROPERTY_HINT_RESOURCE_TYPE:
		return _resource(text, variable.hint_string)
	return null


static func _color(text: String) -> Variant:
	var unknown := Color(-1, -1, -1)
	var color := Color.from_string(text, unknown)
	if color == unknown:
		return null
	return color


static func _resource(path: String, type: String) -> Resource:
	if not (path.begins_with("res://") or path.begins_with("uid://")):
		return null
	var resource := load(path) if ResourceLoader.exists(path) else null
	if not resource or resource.is_class(type):
		return resource
	var script: Script = resource.get_script()
	while script and script.get_global_name() != type:
		script = script.get_base_script()
	return resource if script else null


# An enum's values by their names in snake case. Its hint is like "Idle,Chase:5,Flee".
static func _choices(variable: Dictionary) -> Dictionary:
	var choices := {}
	var number := 0
	for choice: String in variable.hint_string.split(","):
		var label := choice.get_slice(":", 0)
		number = choice.get_slice(":", 1).to_int() if ":" in choice else number
		var is_int: bool = variable.type == TYPE_INT
		choices[label.to_snake_case()] = number if is_int else type_convert(label, variable.type)
		number += 1
	return choices


static func _list(items: Array, variable: Dictionary) -> Variant:
	var item := _item_type(variable.hint_string)
	item.type = PACKED_ITEMS.get(variable.type, item.type)
	var converted := items.map(func(it: Variant) -> Variant: return for_variable(it, item))
	if converted.has(null):
		return null
	if variable.type != TYPE_ARRAY:
		return type_convert(converted, variable.type)
	if item.type == TYPE_OBJECT:
		return _resource_list(converted, item.hint_string)
	return Array(converted, item.type, &"", null)


static func _resource_list(resources: Array, type: String) -> Array:
	for it in ProjectSettings.get_global_class_list():
		if it["class"] == type:
			var script: Script = load(it.path)
			return Array(resources, TYPE_OBJECT, script.get_instance_base_type(), script)
	return Array(resources, TYPE_OBJECT, type, null)


static func _record(record: Dictionary, variable: Dictionary) -> Variant:
	var key := _item_type(variable.hint_string.get_slice(";", 0))
	var item := _item_type(variable.hint_string.get_slice(";", 1))
	if item.type == TYPE_OBJECT:
		return null
	var converted := Dictionary({}, key.type, &"", null, item.type, &"", null)
	for name: String in record:
		var pair := [for_variable(name, key), for_variable(record[name], item)]
		if pair.has(null):
			return null
		converted[pair[0]] = pair[1]
	return converted


# The items of a typed collection are described as "TYPE:" or "TYPE/HINT:HINT_STRING", or, with
# `@export_storage`, by the name of their type.
static func _item_type(hint: String) -> Dictionary:
	var numbers := hint.get_slice(":", 0).split("/")
	var item := {"type": TYPE_NIL, "hint": PROPERTY_HINT_NONE, "hint_string": ""}
	if ":" in hint:
		item.type = numbers[0].to_int()
		item.hint = numbers[1].to_int() if numbers.size() > 1 else PROPERTY_HINT_NONE
		item.hint_string = hint.substr(hint.find(":") + 1)
		return item
	for type: int in TYPE_MAX:
		if type_string(type) == hint:
			item.type = type
	return item
