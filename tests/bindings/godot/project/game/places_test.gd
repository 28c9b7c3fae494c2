extends "spawner_suite.gd"

const GATES := "spots gates: [(1, 1)], spawn 9 bat { spots: gates, pick_spot: in_turn, every: 1t }"


func test_a_group_replaces_the_set_of_its_name() -> void:
	var spawner := spawner_for(GATES)
	tick(spawner)
	same(spawner.marker_of(spawner.members()[0].order), null)
	spawner.clear()
	var west := place(Marker2D.new(), Vector2(-50, 0), &"gates")
	var east := place(Marker2D.new(), Vector2(10, 0), &"gates", place(Node2D.new(), Vector2(40, 5)))
	tick(spawner, 2)
	for member in spawner.members():
		same(member.node.position, spawner.marker_of(member.order).global_position)
	check(Vector2(50, 5) in values(spawner, &"position"), "none came from the east")
	east.free()
	west.position = Vector2(7, 8)
	tick(spawner)
	same(values(spawner, &"position")[-1], Vector2(7, 8))


func test_without_markers_the_file_s_spots_serve_but_not_after_the_last_is_gone() -> void:
	var spawner := spawner_for(GATES)
	tick(spawner)
	var nest := place(Marker2D.new(), Vector2(5, 5), &"gates")
	tick(spawner)
	nest.free()
	tick(spawner, 5)
	same(values(spawner, &"position"), [Vector2(1, 1), Vector2(5, 5)])


func test_the_group_spots_is_the_game_s_own() -> void:
	place(Marker2D.new(), Vector2(1, 2), &"spots")
	var second := place(Marker2D.new(), Vector2(3, 4), &"spots")
	var spawner := spawner_for("spawn 1 bat { spots: [1] }, spawn 1 imp { spots: (9, 9) }")
	tick(spawner)
	same(values(spawner, &"position"), [Vector2(3, 4), Vector2(9, 9)])
	same(spawner.marker_of(spawner.members()[0].order), second)
	same(spawner.marker_of(spawner.members()[1].order), null)


func test_3d_markers_keep_their_fractions() -> void:
	place(Marker3D.new(), Vector3(1.25, 0.5, -3.75), &"gates")
	var settings := {"default_scene": scene_of(Node3D.new())}
	var spawner := spawner_for("up: y, position_scale: 100, " + GATES, settings)
	tick(spawner)
	same(values(spawner, &"position")[0], Vector3(1.25, 0.5, -3.75))


func test_a_rectangle_is_a_box() -> void:
	var rect: ReferenceRect = place(ReferenceRect.new(), Vector2(100, 200), &"spots")
	rect.size = Vector2(50, 20)
	var spawner := spawner_for("spawn 30 bat")
	tick(spawner)
	var positions := values(spawner, &"position")
	check(positions.all(Rect2(100, 200, 50, 20).has_point), "some are outside: %s" % [positions])
	check(positions.count(positions[0]) < 5, "they are not spread")


func test_an_area_s_shapes_are_boxes_that_a_focus_can_enter() -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(4, 4, 4)
	place(Area3D.new(), Vector3(10, 0, 0), &"hall").add_child(shape)
	var player := place(Node3D.new(), Vector3(7.9, 0, 0))
	var text := """up: y, position_scale: 100, spots hall: [(0, 0, 0)..(1, 1, 1)]
		when inside(hall) { emit trap }"""
	var spawner := spawner_for(text)
	spawner.foci = [player]
	var emitted := watch(spawner.emitted)
	tick(spawner, 2)
	same(emitted.size(), 0)
	player.position.x = 8.1
	tick(spawner)
	same(emitted.size(), 1)


func test_foci_are_followed_until_they_are_gone() -> void:
	var player := place(Node2D.new(), Vector2(500, 0))
	var spawner := spawner_for("spawn 9 bat { near: 0, every: 1t }", {"focus_group": &"players"})
	spawner.foci = [player]
	tick(spawner)
	player.position.y = 30
	tick(spawner)
	player.free()
	tick(spawner, 3)
	place(Node2D.new(), Vector2(-9, -9), &"players")
	tick(spawner)
	same(values(spawner, &"position"), [Vector2(500, 0), Vector2(500, 30), Vector2(-9, -9)])


func test_several_foci_share_the_spawns() -> void:
	var spawner := spawner_for("spawn 40 bat { near: 0 }")
	spawner.foci = [place(Node2D.new(), Vector2(500, 0)), place(Node2D.new(), Vector2(-500, 0))]
	tick(spawner)
	var positions := values(spawner, &"position")
	same(positions.count(Vector2(500, 0)) + positions.count(Vector2(-500, 0)), 40)
	check(absi(positions.count(Vector2(500, 0)) - 20) < 12, "one focus has most of them")


func test_each_room_can_have_its_own_origin_and_markers() -> void:
	var text := "spots gates: [(0, 0)], spawn 5 bat { spots: gates }, spawn 1 imp { spots: (1, 2) }"
	var spawners: Array[WavesmithSpawner] = []
	for x: int in [1000, 2000]:
		var room := place(Node2D.new(), Vector2(x, 0))
		place(Marker2D.new(), Vector2(10, 20), &"gates", room)
		spawners.append(spawner_for(text, {"origin": room, "markers_root": room}, room))
	tick(spawners[1])
	var positions := values(spawners[1], &"global_position")
	same([positions.count(Vector2(2010, 20)), positions[-1]], [5, Vector2(2001, 2)])
