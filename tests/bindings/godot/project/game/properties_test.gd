extends "spawner_suite.gd"


func test_properties_take_the_types_of_their_variables() -> void:
	var bat := _spawn(
		"""hp: 30, speed: 2, wind_up: 250ms, flies: true, title: "Bat", tag: night
		mood: very_angry, attack: ranged, tint: "#ff0000", size: (1.5, 2), cell: (3, 4)
		drops: [1, 2], moods: calm, words: [a, "b c"], loot { gold: 5 }, prices { hat: 2 }
		gradient: "res://fixtures/gradient.tres", gradients: "res://fixtures/gradient.tres\""""
	)
	same([bat.at_ready.hp, bat.speed, bat.wind_up, bat.flies], [30, 2.0, 0.25, true])
	same([bat.title, bat.tag, bat.mood, bat.attack], ["Bat", &"night", 5, "ranged"])
	same([bat.tint, bat.size, bat.cell], [Color.RED, Vector2(1.5, 2), Vector2i(3, 4)])
	same([bat.drops, bat.moods, bat.words], [[1, 2], [0], PackedStringArray(["a", "b c"])])
	same([bat.loot, bat.prices[&"hat"]], [{"gold": 5}, 2.0])
	var gradient := load("res://fixtures/gradient.tres")
	same([bat.gradient, bat.gradients], [gradient, [gradient]])


func test_only_exported_variables_are_set() -> void:
	var bat := _spawn('secret: 5, visible: false, name: "Bob", unknown: 1')
	same([bat.secret, bat.visible, bat.name == &"Bob"], [0, true, false])
	same(WavesmithMember.of(bat).order.properties.unknown, 1)


func test_a_property_that_does_not_fit_says_so_once() -> void:
	var spawner := spawner_for('kind bat { hp: "lots", mood: sad, tint: blurple }, spawn 3 bat')
	tick(spawner)
	expect_message('kind `bat`: `hp` is "lots", but the scene\'s variable is of type int')
	expect_message('`mood` is "sad", but the scene\'s variable is one of calm, very_angry')
	expect_message("`tint`")
	same(values(spawner, &"hp"), [1, 1, 1])


func test_a_with_applies_and_a_fraction_is_rounded_down() -> void:
	var spawner := spawner_for("kind bat { hp: 5 }, spawn 1 bat { with { hp: base(hp) * 1.5 } }")
	tick(spawner)
	same(values(spawner, &"hp"), [7])


func test_a_block_sets_the_child_of_its_name() -> void:
	var root := Node2D.new()
	var child := Enemy.new()
	child.name = "HurtBox"
	root.add_child(child)
	var text := "kind bat { hurt_box { hp: 9 } }, spawn 1 bat"
	var spawner := spawner_for(text, {"default_scene": scene_of(root)})
	tick(spawner)
	same(nodes(spawner)[0].get_node("HurtBox").hp, 9)


func test_members_of_one_order_share_no_list() -> void:
	var spawner := spawner_for("kind bat { loot { gems: [1] } }, spawn 2 bat { batch: 2 }")
	tick(spawner)
	nodes(spawner)[0].loot.gems.append(2)
	same(nodes(spawner)[1].loot, {"gems": [1]})


func _spawn(properties: String) -> Enemy:
	var spawner := spawner_for("kind bat { %s }, spawn 1 bat" % properties)
	tick(spawner)
	return nodes(spawner)[0]
