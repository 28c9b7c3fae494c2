extends "spawner_suite.gd"


func test_a_second_of_physics_is_a_second_of_the_level_at_any_rate() -> void:
	for rates: Array in [[60, 60], [30, 60], [50, 60], [144, 60], [60, 20], [120, 1000], [7, 60]]:
		Engine.physics_ticks_per_second = rates[0]
		var spawner := spawner_for("tick_rate: %d, spawn endless bat { every: 1s }" % rates[1])
		await get_tree().physics_frame
		await get_tree().physics_frame
		spawner.paused = false
		for _step: int in 3 * rates[0]:
			await get_tree().physics_frame
		same(spawner.director.now(), 3 * rates[1], "the tick at %s" % [rates])
		same(nodes(spawner).size(), 3)
		spawner.free()
	Engine.physics_ticks_per_second = 60


func test_equal_rates_give_exactly_one_tick_a_step() -> void:
	for rate: int in [49, 60, 144]:
		var spawner := spawner_for("tick_rate: %d, spawn 1 bat" % rate)
		var uneven_steps := 0
		for step in 20_000:
			spawner.advance(1.0 / rate)
			uneven_steps += int(spawner.director.now() != step + 1)
		same(uneven_steps, 0)


func test_it_follows_the_time_scale_and_the_tree_s_pause() -> void:
	var spawner := spawner_for("spawn 1 bat")
	Engine.time_scale = 0.25
	await get_tree().process_frame
	await get_tree().physics_frame
	spawner.paused = false
	for _step in 40:
		await get_tree().physics_frame
	same(spawner.director.now(), 10)
	Engine.time_scale = 1.0
	get_tree().paused = true
	for _step in 10:
		await get_tree().physics_frame
	get_tree().paused = false
	same(spawner.director.now(), 10)


func test_each_kind_gets_its_scene() -> void:
	var spawner := spawner_for("spawn 1 bat, spawn 2 ogre", {"scenes/ogre": scene_of(Mortal.new())})
	var spawned := watch(spawner.spawned)
	tick(spawner)
	var scripts := nodes(spawner).map(func(it: Node) -> Script: return it.get_script())
	same(scripts, [Enemy, Mortal, Mortal])
	same(spawned.size(), 3)
	same(nodes(spawner)[0].get_parent(), self)


func test_a_kind_without_a_scene_warns_once_and_holds_nothing_up() -> void:
	var spawner := spawner_for("segment a { spawn 3 ghost }", {"default_scene": null})
	tick(spawner, 3)
	expect_message("the kind `ghost` has no scene")
	same(spawner.director.is_finished(), true)


func test_2d_positions_are_global_and_set_before_ready() -> void:
	var parent: Node2D = place(Node2D.new(), Vector2(100, 50))
	parent.rotation = 1.0
	parent.scale = Vector2(2, 2)
	var spawner := spawner_for("spawn 1 bat { spots: (30, -40) }", {"spawn_parent": parent})
	tick(spawner)
	var bat: Enemy = nodes(spawner)[0]
	same(bat.get_parent(), parent)
	same(bat.at_ready.position, Vector2(30, -40))
	same(bat.at_ready.member, spawner.members()[0])


func test_3d_positions_are_in_the_file_s_lengths() -> void:
	var parent: Node3D = place(Node3D.new(), Vector3(5, 6, 7))
	parent.rotate_y(1.0)
	var text := "up: y, position_scale: 100, spawn 1 bat { spots: (1.25, 0.5, -3) }"
	var spawner := spawner_for(text, {"default_scene": scene_of(Node3D.new())}, parent)
	tick(spawner)
	same(nodes(spawner)[0].global_position, Vector3(1.25, 0.5, -3))
	same(spawner.members()[0].order.exact_position, Vector3i(125, 50, -300))


func test_a_game_can_spawn_by_itself() -> void:
	var spawner := spawner_for("segment a { spawn 2 bat }", {"auto_spawn": false})
	var orders := watch(spawner.ordered)
	tick(spawner, 3)
	same([orders.size(), get_child_count()], [2, 1])
	spawner.director.report(orders[0][0].ticket)
	var own := place(Node2D.new(), Vector2.ZERO)
	spawner.track(own, orders[1][0])
	tick(spawner, 2)
	same(spawner.director.is_finished(), false)
	own.free()
	tick(spawner)
	same(spawner.director.is_finished(), true)


func test_a_handler_can_refuse_an_order_or_spawn_it_as_usual() -> void:
	var spawner := spawner_for("spawn 1 bat, spawn 1 ogre")
	spawner.ordered.connect(
		func(order: WavesmithSpawnOrder) -> void:
			if order.kind == &"bat":
				spawner.director.report_all(order.ticket, WavesmithDirector.FATE_DESPAWNED)
	)
	tick(spawner)
	same(kinds(spawner), ["ogre"])
	var other := spawner_for("spawn 2 imp", {"auto_spawn": false})
	other.ordered.connect(other.spawn)
	tick(other)
	same(kinds(other), ["imp", "imp"])


func test_a_plain_schedule_spawns_up_to_its_cap() -> void:
	var spawner := spawner_for(
		"cap: 3, table t { entry bat }, phase p 0s.. { table: t, rate: 60/s }"
	)
	tick(spawner, 10)
	var first := nodes(spawner)
	same(first.size(), 3)
	first[0].free()
	tick(spawner, 10)
	same([nodes(spawner).size(), spawner.director.head_count()], [3, 3])


func test_a_pool_can_reuse_nodes_and_run_out() -> void:
	var pool: Array[Node] = [Enemy.new()]
	var only := pool[0]
	var spawner := spawner_for("kind bat { hp: 7 }, spawn 2 bat")
	spawner.spawn_function = func(_order: WavesmithSpawnOrder) -> Node: return pool.pop_back()
	spawner.despawn_function = func(node: Node) -> void:
		remove_child(node)
		pool.append(node)
	var killed := watch(spawner.killed)
	tick(spawner, 5)
	same(nodes(spawner), [only])
	spawner.despawn_function.call(only)
	tick(spawner, 2)
	same([nodes(spawner), killed.size(), only.hp], [[only], 1, 7])
	spawner.clear()
	same([pool, spawner.director.head_count()], [[only], 0])
	only.free()


func test_the_level_s_events_become_signals() -> void:
	var spawner := spawner_for(
		"""position_scale: 10
		segment ridge { checkpoint top, emit music { track: "ridge", fade: 1.5s }, for: 2t
			scroll 0/s -> 60/s over 3s }"""
	)
	var seen := []
	for it: String in [
		"started",
		"segment_started",
		"checkpoint_passed",
		"emitted",
		"scroll_changed",
		"segment_ended",
		"finished",
	]:
		spawner.connect(it, func(...arguments: Array) -> void: seen.append([it] + arguments))
	var events := watch(spawner.event_occurred)
	tick(spawner, 4)
	same(seen[0], ["started"])
	same(seen[1], ["segment_started", &"ridge", 1])
	same(seen[2], ["checkpoint_passed", &"top"])
	same(seen[3], ["emitted", &"music", {"track": "ridge", "fade": 1.5}])
	same(seen[4], ["scroll_changed", 0.0, 60.0, 3.0])
	same(seen[5], ["segment_ended", &"ridge", 1])
	same(seen[-1], ["finished"])
	same(events.size(), seen.size() - 1)


func test_a_warning_shows_its_scene_until_the_order_comes_or_is_cancelled() -> void:
	var text := """spawn 1 bat { warn: 1s, spots: (5, 6) }
		spawn 1 imp { warn: 1s }, at 10t { dismiss imp }"""
	var spawner := spawner_for(text, {"incoming_scene": scene_of(Mortal.new())})
	var incoming := watch(spawner.incoming)
	tick(spawner)
	same([incoming[0][0].kind, incoming[0][1]], [&"bat", 1.0])
	var marks := get_children().slice(1)
	same(marks[0].position, Vector2(5, 6))
	tick(spawner, 20)
	same([marks[0].is_queued_for_deletion(), marks[1].is_queued_for_deletion()], [false, true])
	tick(spawner, 40)
	same([marks[0].is_queued_for_deletion(), kinds(spawner)], [true, ["bat"]])


func test_seeds_are_random_unless_fixed() -> void:
	var text := "spawn 5 bat { spots: (0, 0)..(9999, 9999) }"
	var random := spawner_for(text, {"use_fixed_seed": false})
	var other := spawner_for(text, {"use_fixed_seed": false})
	var fixed := spawner_for(text, {"seed": random.seed})
	for spawner: WavesmithSpawner in [random, other, fixed]:
		tick(spawner)
	same(values(fixed, &"position"), values(random, &"position"))
	check(values(other, &"position") != values(random, &"position"), "two runs are alike")


func test_it_can_start_at_a_segment_and_change_level() -> void:
	var text := "segment a { spawn 1 bat }, segment b { spawn 1 ogre }"
	var spawner := spawner_for(text, {"start_segment": "b"})
	tick(spawner)
	same(kinds(spawner), ["ogre"])
	var ogre: Node = nodes(spawner)[0]
	spawner.start_segment = ""
	spawner.level = compile("spawn 1 imp")
	tick(spawner)
	same([kinds(spawner), ogre.is_queued_for_deletion()], [["imp"], true])


func test_a_handler_can_change_the_level_in_the_middle_of_a_tick() -> void:
	var spawner := spawner_for("emit leave, spawn 3 bat")
	var next := compile("spawn 1 imp")
	spawner.emitted.connect(
		func(_name: StringName, _payload: Dictionary) -> void: spawner.level = next
	)
	tick(spawner, 2)
	same(kinds(spawner), ["imp"])


func test_the_overlay_says_why() -> void:
	var spawner := spawner_for("cap: 9, spawn 2 tank { every: 5s }", {"debug_overlay": true})
	tick(spawner)
	var label: Label = spawner.find_children("*", "Label", true, false)[1]
	await until(func() -> bool: return "spawn tank: waits 5.0s" in label.text, "it shows the wait")
	contains(label.text, "1 alive | cap 1/9")
	spawner.debug_overlay = false
	await until(func() -> bool: return not label.visible, "it is hidden")


func test_a_level_loads_on_another_thread() -> void:
	ResourceLoader.load_threaded_request("res://fixtures/imported.wave")
	var spawner := spawner_for(ResourceLoader.load_threaded_get("res://fixtures/imported.wave"))
	tick(spawner)
	same(kinds(spawner), ["grunt", "grunt"])
