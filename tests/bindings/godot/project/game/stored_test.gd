extends "spawner_suite.gd"
# An imported level and a spawner's save, as an earlier addon wrote them. Never change those files:
# add others beside them.


func test_an_old_save_of_an_old_import_opens_whole_and_plays_on() -> void:
	var level: WavesmithLevel = load("res://stored/night_1.res")
	same([level.is_valid(), level.constants], [true, {"bats": "4"}])
	var spawner := spawner_for(level)
	var restored := watch(spawner.restored)
	same(spawner.restore_from_file("res://stored/night_1.save"), OK)
	same(restored, [[PackedStringArray()]])
	same([spawner.director.now(), kinds(spawner)], [25, ["bat", "bat"]])
	same(values(spawner, &"hp"), [77, 49])
	same(values(spawner, &"position"), [Vector2(-5, -6), Vector2(781, 771)])
	same(values(spawner, &"wounds"), [3, 0])
	same(spawner.members()[1].order.properties, {"hp": 49, "speed": 3})
	for node: Node in nodes(spawner):
		node.free()
	tick(spawner, 10)
	same([values(spawner, &"hp"), spawner.director.head_count()], [[71], 1])
