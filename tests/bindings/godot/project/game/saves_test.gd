extends "spawner_suite.gd"

const NIGHT := """kind bat { hp: 10 to 99, speed: 3 }
	segment night repeat 3 { spawn 4 bat { every: 10t, spots: (0, 0)..(999, 999) } }"""


func test_a_game_goes_on_from_a_file_as_it_would_have() -> void:
	var first := spawner_for(NIGHT)
	tick(first, 25)
	nodes(first)[0].free()
	var bat: Enemy = nodes(first)[0]
	bat.position = Vector2(-5, -6)
	bat.rotation = 0.5
	bat.wounds = 3
	bat.trail = [Vector2.ONE]
	bat.friend = self
	same(first.save_to_file("user://test.save"), OK)

	var second := spawner_for(NIGHT, {"seed": 99})
	tick(second, 5)
	var replaced: Node = nodes(second)[0]
	var spawned := watch(second.spawned)
	var killed := watch(second.killed)
	same(second.restore_from_file("user://test.save"), OK)
	var copy: Enemy = nodes(second)[0]
	same([copy.at_ready.position, copy.wounds, copy.trail], [Vector2(-5, -6), 3, [Vector2.ONE]])
	check(is_equal_approx(copy.rotation, 0.5), "it has turned")
	same([replaced.is_queued_for_deletion(), spawned.size()], [true, 2])
	replaced.free()
	for _round in 3:
		same(values(second, &"position"), values(first, &"position"))
		same(values(second, &"hp"), values(first, &"hp"))
		same(second.director.checksum(), first.director.checksum())
		for spawner: WavesmithSpawner in [first, second]:
			tick(spawner, 40)
			for node: Node in nodes(spawner):
				node.free()
			tick(spawner, 15)
	same([second.director.is_finished(), killed.size()], [true, 11])


func test_a_save_in_a_handler_has_the_whole_tick() -> void:
	var spawner := spawner_for("checkpoint here, spawn 3 bat")
	var saves := []
	spawner.checkpoint_passed.connect(func(_name: StringName) -> void: saves.append(spawner.save()))
	tick(spawner)
	same(nodes(spawner).size(), 3)
	same(spawner.restore(saves[0]), OK)
	same([nodes(spawner).size(), spawner.director.head_count()], [3, 3])


func test_a_member_that_is_about_to_be_freed_stays_dead() -> void:
	var spawner := spawner_for("spawn 3 bat")
	tick(spawner)
	nodes(spawner)[0].queue_free()
	spawner.restore(spawner.save())
	same([nodes(spawner).size(), spawner.director.head_count()], [2, 2])


func test_a_scene_can_save_as_it_leaves_the_tree() -> void:
	var room := place(Node2D.new(), Vector2(100, 0))
	var spawner := spawner_for("spawn 2 bat { spots: (5, 5) }", {}, room)
	var saves := []
	room.tree_exiting.connect(func() -> void: saves.append(spawner.save()))
	tick(spawner)
	var level := spawner.level
	room.free()
	var next := spawner_for(level)
	next.restore(saves[0])
	same(values(next, &"global_position"), [Vector2(5, 5), Vector2(5, 5)])


func test_3d_members_keep_their_transform() -> void:
	var parent := place(Node3D.new(), Vector3(1, 2, 3))
	var spawner := spawner_for("spawn 1 bat", {"default_scene": scene_of(Node3D.new())}, parent)
	tick(spawner)
	var pose := Transform3D(Basis(Vector3.UP, 1.0), Vector3(0.125, 5, 6))
	nodes(spawner)[0].global_transform = pose
	spawner.restore(spawner.save())
	check(nodes(spawner)[0].global_transform.is_equal_approx(pose), "it has moved")


func test_a_save_opens_after_a_patch() -> void:
	var before := spawner_for("kind bat { hp: 5, speed: 3 }, spawn 5 bat { every: 1s }")
	tick(before)
	nodes(before)[0].hp = 2
	var text := "kind moth { hp: 5, speed: 9 }, spawn 5 moth { every: 1s }"
	var after := spawner_for(text, {"scenes/moth": before.default_scene, "default_scene": null})
	same(after.restore(before.save()), OK)
	same([kinds(after), values(after, &"hp"), values(after, &"speed")], [["moth"], [2], [9.0]])


func test_a_member_without_a_scene_is_a_loss() -> void:
	var before := spawner_for("spawn 1 bat")
	tick(before)
	var after := spawner_for(before.level, {"default_scene": null})
	var restored := watch(after.restored)
	after.restore(before.save())
	contains(restored[0][0][0], "a `bat` has no scene")
	same(after.director.head_count(), 0)


func test_guards_that_stand_in_the_scene_are_kept_or_removed() -> void:
	var level := compile("kind guard, segment a {}")
	var rooms: Array[Node] = []
	for _index in 2:
		var room := place(Node2D.new(), Vector2.ZERO)
		var spawner := spawner_for(level, {"name": "Spawner"}, room)
		for guard_name: String in ["Left", "Right"]:
			var guard := place(Enemy.new(), Vector2.ZERO, &"", room)
			guard.name = guard_name
			guard.owner = room
			spawner.adopt(guard, &"guard")
		rooms.append(room)
	rooms[0].get_node("Left").free()
	rooms[0].get_node("Right").wounds = 4
	var loaded: WavesmithSpawner = rooms[1].get_node("Spawner")
	loaded.restore(rooms[0].get_node("Spawner").save())
	same([nodes(loaded), values(loaded, &"wounds")], [[rooms[1].get_node("Right")], [4]])
	same(rooms[1].get_node("Left").is_queued_for_deletion(), true)


func test_a_damaged_save_is_refused_and_changes_nothing() -> void:
	var spawner := spawner_for(NIGHT)
	tick(spawner)
	var save := spawner.save()
	tick(spawner, 30)
	var state := [nodes(spawner), spawner.director.checksum()]
	var flipped := save.duplicate()
	flipped[-9] ^= 1
	var newer := save.duplicate()
	newer[4] = 2
	for bad: Array in [
		[PackedByteArray(), "not a spawner's save"],
		[spawner.director.save(), "not a spawner's save"],
		[save.slice(0, -1), "damaged"],
		[flipped, "damaged"],
		[newer, "newer release"],
	]:
		same(spawner.restore(bad[0]), ERR_INVALID_DATA)
		expect_message(bad[1])
	same(spawner.restore_from_file("user://none.save"), ERR_FILE_NOT_FOUND)
	same([nodes(spawner), spawner.director.checksum()], state)
