@tool
extends RefCounted
# Reads and sets the exported variables of scripts. Built-in properties are never touched, so a kind
# may have a `name` or a `position` of its own.

const Conversion := preload("conversion.gd")

# For each script, its exported variables by their names in snake case, which C# does not use.
var _variables: Dictionary[Script, Dictionary] = {}


# Returns a line for each property that does not fit its variable.
func apply(node: Node, properties: Dictionary) -> PackedStringArray:
	return _match_up(node, properties, false)


# As `apply`, but sets nothing, and also reports fractions that would be rounded.
func check(node: Node, properties: Dictionary) -> PackedStringArray:
	return _match_up(node, properties, true)


func plain_values(node: Node) -> Dictionary:
	var values := {}
	for variable: Dictionary in _variables_of(node).values():
		var value: Variant = node.get(variable.name)
		if variable.type != TYPE_OBJECT and _is_plain(value):
			values[variable.name] = value
	return values


# A variable that the script has lost since, or that has another type now, is passed over.
func set_plain_values(node: Node, values: Dictionary) -> void:
	for variable: Dictionary in _variables_of(node).values():
		var value: Variant = values.get(variable.name)
		if values.has(variable.name) and variable.type in [TYPE_NIL, typeof(value)]:
			node.set(variable.name, Conversion.copy(value))


func _match_up(node: Node, properties: Dictionary, only_checks: bool) -> PackedStringArray:
	var problems := PackedStringArray()
	var variables := _variables_of(node)
	for key: String in properties:
		var value: Variant = properties[key]
		var variable: Dictionary = variables.get(key.to_snake_case(), {})
		if variable.is_empty():
			var child := _child_named(node, key) if value is Dictionary else null
			if child:
				problems.append_array(_match_up(child, value, only_checks))
			continue
		var converted: Variant = Conversion.for_variable(value, variable)
		if converted == null:
			var details := [key, var_to_str(value), Conversion.describe(variable)]
			problems.append("`%s` is %s, but the scene's variable is %s" % details)
		elif not only_checks:
			node.set(variable.name, converted)
		elif value is float and converted is int and value != converted:
			problems.append("`%s` is %s, which the scene's int rounds down" % [key, value])
	return problems


func _child_named(node: Node, key: String) -> Node:
	for child in node.get_children():
		if child.name.to_snake_case() == key.to_snake_case():
			return child
	return null


func _variables_of(node: Node) -> Dictionary:
	var script: Script = node.get_script()
	if not script:
		return {}
	if not _variables.has(script):
		var variables := {}
		for it in script.get_script_property_list():
			if it.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and it.usage & PROPERTY_USAGE_STORAGE:
				variables[it.name.to_snake_case()] = it
		_variables[script] = variables
	return _variables[script]


func _is_plain(value: Variant) -> bool:
	if value is Array:
		return value.get_typed_builtin() != TYPE_OBJECT and value.all(_is_plain)
	if value is Dictionary:
		var types := [value.get_typed_key_builtin(), value.get_typed_value_builtin()]
		return not TYPE_OBJECT in types and _is_plain(value.keys()) and _is_plain(value.values())
	return not typeof(value) in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]
