@tool
extends "../suite.gd"
# What the tests in the editor share.


# Writes files, and lets the editor find them as it does when it gets the focus.
func save_files(files: Dictionary) -> void:
	# The editor goes by modification times, which are in whole seconds.
	for path: String in files:
		if FileAccess.file_exists(path):
			var written := FileAccess.get_modified_time(path)
			while Time.get_unix_time_from_system() < written + 1.1:
				await get_tree().process_frame
		write(path, files[path])
	await scan()


func scan() -> void:
	var files := EditorInterface.get_resource_filesystem()
	files.scan()
	await files.sources_changed
	await get_tree().create_timer(0.1).timeout


func count_spawned(level: WavesmithLevel) -> int:
	return WavesmithDirector.from_level(level, 1).tick().size()


# What a game that starts now would get.
func imported(path: String) -> WavesmithLevel:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
