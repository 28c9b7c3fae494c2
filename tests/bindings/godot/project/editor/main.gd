@tool
extends EditorPlugin
# Runs the tests that need the editor, if it was started with `-- test`. A second word picks some.

const Suite := preload("../suite.gd")


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	await EditorInterface.get_resource_filesystem().sources_changed
	await get_tree().create_timer(1.0).timeout
	get_tree().quit(await Suite.run_all(self, "res://editor", "".join(arguments.slice(1))))
