extends "spawner_suite.gd"

const COUNTING := "spawn 2 bat, when killed(bat) == 1 { emit one }"


func test_leaving_the_tree_is_a_kill() -> void:
	var spawner := spawner_for(COUNTING)
	var emitted := watch(spawner.emitted)
	var killed := watch(spawner.killed)
	tick(spawner)
	nodes(spawner)[0].queue_free()
	await get_tree().process_frame
	await get_tree().process_frame
	tick(spawner)
	same([emitted.size(), killed.size(), spawner.director.head_count()], [1, 1, 1])
	same(killed[0][0].order.kind, &"bat")


func test_changing_parent_or_moving_the_whole_scene_is_not() -> void:
	var room := place(Node2D.new(), Vector2.ZERO)
	var spawner := spawner_for(COUNTING, {}, room)
	tick(spawner)
	nodes(spawner)[0].reparent(place(Node2D.new(), Vector2.ONE))
	remove_child(room)
	add_child(room)
	tick(spawner, 2)
	same([spawner.director.head_count(), spawner.director.now()], [2, 3])


func test_with_a_death_signal_only_that_is_a_kill() -> void:
	var spawner := spawner_for(COUNTING, {"default_scene": scene_of(Mortal.new())})
	var killed := watch(spawner.killed)
	var emitted := watch(spawner.emitted)
	tick(spawner)
	var bats := nodes(spawner)
	bats[0].die()
	bats[0].die()
	same([killed.size(), spawner.director.head_count()], [1, 1])
	same(WavesmithMember.of(bats[0]).is_alive, false)
	bats[0].free()
	bats[1].free()
	tick(spawner)
	same([killed.size(), emitted.size(), spawner.director.head_count()], [1, 1, 0])


func test_a_member_can_choose_its_fate() -> void:
	var spawner := spawner_for(COUNTING)
	var emitted := watch(spawner.emitted)
	tick(spawner)
	spawner.members()[0].fate = WavesmithDirector.FATE_DESPAWNED
	nodes(spawner)[0].free()
	tick(spawner)
	same([emitted.size(), spawner.director.head_count()], [0, 1])


func test_a_dismissed_member_is_freed_unless_it_leaves_by_itself() -> void:
	var text := "spawn 1 bat, spawn 1 ogre, spawn 1 imp, at 2t { dismiss bat, dismiss ogre }"
	var spawner := spawner_for(text, {"scenes/ogre": scene_of(Mortal.new())})
	var killed := watch(spawner.killed)
	tick(spawner)
	var all := nodes(spawner)
	tick(spawner, 3)
	same([all[0].is_queued_for_deletion(), all[1].was_dismissed], [true, true])
	same(kinds(spawner), ["ogre", "imp"])
	all[1].free()
	tick(spawner)
	same([killed.size(), spawner.director.head_count()], [0, 1])


func test_health_moves_a_boss_through_its_stages() -> void:
	var text := "spawn 1 ogre, boss ogre { stage calm {}, stage angry when health(ogre) <= 50% {} }"
	var spawner := spawner_for(text)
	var stages := watch(spawner.stage_entered)
	tick(spawner, 2)
	var ogre := spawner.members()[0]
	ogre.report_health(0.51, 1.0)
	tick(spawner, 2)
	same(stages, [[ogre, &"calm"]])
	ogre.report_health(0.5, 1.0)
	tick(spawner, 2)
	same(stages[-1], [ogre, &"angry"])
	same(spawner.director.stage(ogre.order.ticket), &"angry")


func test_a_member_can_split() -> void:
	var spawner := spawner_for("segment a { spawn 1 slime }")
	tick(spawner)
	var slime := spawner.members()[0]
	var halves: Array[Node] = [place(Enemy.new(), Vector2.ONE), place(Enemy.new(), Vector2.ONE)]
	slime.split(halves)
	slime.node.free()
	halves[0].free()
	tick(spawner, 2)
	same([spawner.director.head_count(), spawner.director.is_finished()], [1, false])
	halves[1].free()
	tick(spawner)
	same(spawner.director.is_finished(), true)


func test_an_adopted_node_counts_and_gets_its_properties() -> void:
	var spawner := spawner_for("kind guard { hp: 40 }, segment a {}")
	var guard: Enemy = place(Enemy.new(), Vector2.ONE)
	spawner.adopt(guard, &"guard")
	spawner.adopt(place(Enemy.new(), Vector2.ONE), &"guard", WavesmithDirector.ROLE_SUPPORT)
	tick(spawner, 3)
	same([guard.hp, spawner.director.is_finished()], [40, false])
	guard.free()
	tick(spawner)
	same(spawner.director.is_finished(), true)
	same(spawner.adopt(self, &"gaurd"), null)
	expect_message('the level has no kind called "gaurd"')


func test_a_camp_s_member_has_a_leash() -> void:
	var spawner := spawner_for(
		"""position_scale: 100, table pack { entry wolf }
		camp den { table: pack, slots: 1, respawn: 1s, leash { tether: 3, break: 5.5 } }"""
	)
	tick(spawner)
	var wolf := spawner.members()[0]
	same(
		[wolf.order.camp, wolf.order.slot, spawner.director.camp_is_full("den")], [&"den", 0, true]
	)
	same(wolf.leash.check(3.0, 1), WavesmithLeash.HELD)
	same(wolf.leash.check(5.4, 2), WavesmithLeash.STRETCHED)
	same([wolf.leash.check(5.5, 3), wolf.leash.reset], [WavesmithLeash.BROKEN, true])


func test_a_checkpoint_brings_back_those_alive_then() -> void:
	var spawner := spawner_for(
		"segment a { spawn 1 ogre, at 2t { checkpoint c }, at 5t { spawn 1 imp } }"
	)
	tick(spawner)
	same(spawner.restart_at_checkpoint(), false)
	tick(spawner, 9)
	var before := nodes(spawner)
	same(spawner.restart_at_checkpoint(), true)
	tick(spawner)
	same(kinds(spawner), ["ogre"])
	same([before[0].is_queued_for_deletion(), before[1].is_queued_for_deletion()], [true, true])


func test_members_outlive_their_spawner() -> void:
	var spawner := spawner_for(COUNTING, {"default_scene": scene_of(Mortal.new())})
	tick(spawner)
	var member := spawner.members()[0]
	spawner.free()
	member.node.die()
	member.report_health(1, 2)
	same([member.is_alive, WavesmithMember.of(member.node)], [false, null])


func test_a_handler_can_leave_the_scene() -> void:
	var room := place(Node2D.new(), Vector2.ZERO)
	var spawner := spawner_for(COUNTING, {}, room)
	var killed := watch(spawner.killed)
	spawner.killed.connect(remove_child.bind(room).unbind(1))
	tick(spawner)
	nodes(spawner)[0].free()
	tick(spawner, 2)
	same([killed.size(), spawner.director.now()], [1, 1])
	room.free()


func test_a_node_that_is_added_later_or_adopted_twice_counts_once() -> void:
	var spawner := spawner_for("kind guard, segment a {}")
	var guard := Enemy.new()
	same(spawner.adopt(guard, &"guard"), spawner.adopt(guard, &"guard"))
	tick(spawner)
	spawner.save()
	add_child(guard)
	same(spawner.director.head_count(), 1)
