extends SceneTree
# Runs the tests that need only a running game. A word after `--` picks some of them.

const Suite := preload("../suite.gd")


func _initialize() -> void:
	await process_frame
	quit(await Suite.run_all(root, "res://game", "".join(OS.get_cmdline_user_args())))
