//! Which members a name stands for.

use wavesmith::Fate::Killed;

use super::game::idle;

const TWO_OF_EACH: &str = "table t { entry a { count: 2 } }
    overlap: true
    phase p 0t..1t { table: t, rate: 60/s }, phase q 0t..1t { table: t, rate: 60/s }
    camp c { table: t, slots: 1, respawn: 1min }, camp d { table: t, slots: 1, respawn: 1min }";

#[test]
fn dismissing_a_phase_or_a_camp_lists_its_members_and_no_others() {
    for (order, name) in ["p", "q", "c", "d"].into_iter().enumerate() {
        let mut game = idle(&format!("{TWO_OF_EACH}\nat 1t {{ dismiss {name} }}"));
        let ticket = game.run(2).orders[order].1.ticket;
        assert_eq!(game.director().dismissed(), [ticket], "{name}");
    }
}

#[test]
fn the_health_of_a_phase_or_a_camp_is_that_of_its_own_members() {
    let mut game = idle(&format!(
        "{TWO_OF_EACH}\nat 1t every 1t {{ emit hp {{ q: 100 * health(q), d: 100 * health(d) }} }}"
    ));
    // Each member has an order of its own, so that its health can be told apart.
    let orders = game.run(1).orders.clone();
    assert_eq!(orders.len(), 8);
    for (percent, (_, order)) in (1..).zip(orders) {
        game.call(|it| it.report_health(order.ticket, percent, 100));
    }
    game.forget().run(1).saw("1: hp 3 7");
    game.report_member(6, Killed)
        .report_member(2, Killed)
        .run(1)
        .saw("2: hp 4 8");
}

#[test]
fn a_phases_name_forgets_the_survivors_of_the_round_before() {
    let mut game = idle(
        "table t { entry a }
         segment s repeat 2 {
           for: 10t, phase p 0t..1t { table: t, rate: 60/s }
           at 5t { emit left { n: alive(p) } }
           at 7t { emit later { n: alive(p) } }
           at 6t { if round == 2 { dismiss p } }
         }",
    );
    game.run(17);
    assert_eq!(game.director().dismissed(), [game.orders[1].1.ticket]);
    assert_eq!(game.when("left 1"), [5, 15]);
    assert_eq!(game.kill(1, "a").run(1).when("later 1"), [7, 17]);
}

#[test]
fn a_kind_has_spawned_when_the_phases_that_could_give_it_have_ended() {
    let mut game = idle(
        "table t { entry a { tags: [x] }, entry b { tags: [y] } }, table u { entry c { tags: [x] } }
         overlap: true
         phase gives 2t..9t { table: t, tags: [x], rate: 30/min }
         phase other_tags 0t.. { table: t, tags: [y], rate: 30/min }
         phase other_table 0t.. { table: u, rate: 30/min }
         when spawned(a) { emit done }",
    );
    assert_eq!(game.run(20).when("done"), [9]);
}

#[test]
fn a_kind_has_spawned_when_the_spawns_that_could_give_it_have_finished() {
    let mut game = idle(
        "table t { entry a }, table u { entry b }
         spawn 2 from t { every: 5t }
         spawn 2 from u { every: 15t }, spawn 2 c { every: 15t }
         when spawned(a) { emit done }",
    );
    assert_eq!(game.run(20).when("done"), [6]);
}

#[test]
fn a_segments_phase_has_spawned_once_its_segment_has_ended_and_not_before() {
    let mut game = idle(
        "table t { entry a }
         segment one { for: 5t }
         segment two { for: 5t, phase p 0t.. { table: t, rate: 30/min } }
         segment three { for: 5t }
         when spawned(p) { emit done }",
    );
    assert_eq!(game.finish().when("done"), [11]);
}

#[test]
fn cleared_at_the_top_level_is_about_the_level_or_the_running_segment() {
    idle("spawn 1 a\nwhen cleared { emit quiet }")
        .run(3)
        .kill(1, "a")
        .run(2)
        .saw("0: finished, 1 a | 3: quiet");
    idle("segment s { for: 3t, spawn 1 a }\nwhen cleared { emit quiet }")
        .run(9)
        .saw("0: start s, 1 a | 3: end s, finished | 4: quiet");
}

#[test]
fn cleared_in_a_stage_waits_for_its_own_timed_rules_and_minions() {
    let mut game = idle(
        "spawn 1 chief
         boss chief { stage one { at 5t { spawn 1 a } }, stage two when cleared {} }",
    );
    game.run(10).kill(1, "a").run(2);
    assert_eq!(game.when("stage two"), [10]);
}

#[test]
fn each_boss_names_its_own_stages() {
    idle("spawn 1 x, spawn 1 y, spawn 1 z
          boss x { stage a {}, stage b when time > 1min {} }, boss y { stage c {} }, boss z { stage d {} }")
        .run(1)
        .forget()
        .run(1)
        .saw("1: stage a, stage c, stage d");
}

#[test]
fn a_bosss_names_start_afresh_with_the_next_of_its_kind() {
    let mut game = idle(
        "spawn 1 chief, spawn 1 other, at 5t { spawn 1 chief }
         boss chief { stage one { spawn 1 a as guard } }, boss other { stage only {} }
         at 9t { emit guards { n: alive(guard) } }",
    );
    game.run(3).kill(1, "chief").run(9);
    assert_eq!(game.when("guards 1"), [9]);
}

#[test]
fn a_rule_sees_at_once_that_a_phase_has_begun_which_could_give_a_kind() {
    let text = "table t { entry a }, spawn 1 a, phase p 2s..9s { table: t, rate: 1/min }
        when time > 1s and not spawned(a) { emit e }";
    assert_eq!(super::game::idle(text).run(600).when("e"), [121]);
}
