//! What a level can ask about itself.

use wavesmith::Fate;

use super::game::{idle, instant};

#[test]
fn time_distance_and_round_are_the_enclosing_segments() {
    idle(
        "at 7t { emit level { t: time / 1t, d: distance, r: round } }
         segment a { for: 4t, scroll: 60/s }
         segment b repeat 2 {
           for: 2t, scroll: 120/s
           at 1t { emit own { t: time / 1t, d: distance, r: round } }
         }",
    )
    .finish()
    .saw(
        "0: start a, scroll 60 | 4: end a, start b, scroll 120 | 5: own 1 2 1 \
         | 6: end b, start b 2, scroll 120 | 7: level 7 10 2, own 1 2 2 \
         | 8: end b, scroll 0, finished",
    );
}

#[test]
fn a_condition_on_time_fires_on_the_very_tick() {
    let mut game = idle(
        "segment a {
           for: 400t, scroll: 7/s
           when time >= 333t { emit at_least }
           when time > 333t { emit more }
           when time == 201t { emit equal }
           when 3 * time - 10t >= time + 300t { emit sloped }
           when distance >= 35 { emit far }
           whenever time mod 150t == 20t { emit beat }
           when floor(time / 100t) == 3 { emit floored }
         }",
    );
    game.finish();
    for (event, ticks) in [
        ("at_least", &[333][..]),
        ("more", &[334]),
        ("equal", &[201]),
        ("sloped", &[155]),
        ("far", &[300]),
        ("beat", &[20, 170, 320]),
        ("floored", &[300]),
    ] {
        assert_eq!(game.when(event), ticks, "{event}");
    }
}

#[test]
fn alive_counts_heads_by_name_phase_camp_and_kind() {
    idle(
        "kind a { cost: 5 }, kind b {}
         table t { entry a }
         camp den { table: t, slots: 2, respawn: 1s }
         phase p 0t..1t { table: t, rate: 60/s, group: 3 }
         spawn 4 a as four
         spawn 1 b
         at 1t { emit heads { all: alive, x: alive(four), p: alive(p), c: alive(den), k: alive(a) } }",
    )
    .run(2)
    .saw("0: 4 a, 1 b, 5 a | 1: heads 10 4 3 2 9");
}

#[test]
fn members_that_are_still_owed_are_not_alive() {
    idle("spawn 9 a as x { cap: 2 }\nat 1t every 1t times 2 { emit heads { n: alive(x) } }")
        .run(2)
        .report(1, "a", Fate::NotPlaced)
        .run(1)
        .saw("0: 2 a | 1: heads 2 | 2: heads 1, 1 a");
}

const WATCH: &str = "when spawned(x) { emit all_out }\nwhen dead(x) { emit all_dead }\n";

#[test]
fn spawned_and_dead_wait_for_the_start_and_the_end_of_a_spawn() {
    idle(&format!(
        "{WATCH} at 3t {{ spawn 2 a as x {{ every: 2t }} }}"
    ))
    .lifetime(4)
    .run(20)
    .saw("3: 1 a | 5: finished, 1 a | 6: all_out | 9: all_dead");
}

#[test]
fn an_empty_spawn_has_finished() {
    idle(&format!("signal n: 0\nat 3t {{ spawn n a as x }}\n{WATCH}"))
        .run(9)
        .saw("3: all_out, all_dead, finished");
}

#[test]
fn a_stopped_spawn_has_finished() {
    idle(&format!(
        "spawn endless a as x {{ every: 9t }}\nat 3t {{ dismiss x }}\n{WATCH}"
    ))
    .run(6)
    .report(1, "a", Fate::Despawned)
    .run(9)
    .saw("0: 1 a | 3: dismiss x, all_out, finished | 6: all_dead");
}

#[test]
fn with_several_instances_all_must_be_dead() {
    idle(&format!(
        "{WATCH} at 0t every 2t times 2 {{ spawn 2 a as x {{ every: 3t }} }}"
    ))
    .lifetime(1)
    .run(20)
    .saw("0: 1 a | 2: 1 a | 3: 1 a | 5: finished, 1 a | 6: all_out, all_dead");
}

#[test]
fn a_phase_has_spawned_once_it_has_ended() {
    idle(&format!(
        "{WATCH} table t {{ entry a }}\nphase x 2t..8t {{ table: t, rate: 20/s }}"
    ))
    .lifetime(4)
    .run(20)
    .saw("4: 1 a | 7: 1 a | 8: all_out, finished | 11: all_dead");
}

#[test]
fn a_kind_has_spawned_once_all_that_could_give_it_has_finished() {
    idle(&format!(
        "{WATCH} table t {{ entry x }}
         at 2t {{ spawn 1 x, spawn 1 from t {{ delay: 5t }} }}"
    ))
    .lifetime(2)
    .run(20)
    .saw("2: 1 x | 7: finished, 1 x | 8: all_out | 9: all_dead");
}

#[test]
fn a_camp_is_dead_when_it_has_filled_and_none_of_it_lives() {
    idle(&format!(
        "{WATCH} table t {{ entry a }}\ncamp x {{ table: t, slots: 2, respawn: 1s }}"
    ))
    .run(3)
    .kill(1, "a")
    .run(3)
    .kill(1, "a")
    .run(3)
    .saw("0: 2 a | 1: all_out | 6: all_dead");
}

#[test]
fn a_name_resets_when_its_segment_is_entered() {
    instant("segment s repeat 2 { at 3t { spawn 1 a as x }, until: dead(x) }")
        .finish()
        .saw("0: start s | 3: 1 a | 4: end s, start s 2 | 7: 1 a | 8: end s, finished");
    instant("segment s repeat 2 { at 3t { spawn 1 a }, until: dead(a) }")
        .finish()
        .saw("0: start s | 3: 1 a | 4: end s, start s 2 | 7: 1 a | 8: end s, finished");
}

#[test]
fn a_name_forgets_the_survivors_of_the_round_before() {
    idle("segment s repeat 2 { for: 2t, spawn round a as x, at 1t { emit n { n: alive(x) } } }")
        .finish()
        .saw("0: start s, 1 a | 1: n 1 | 2: end s, start s 2, 2 a | 3: n 2 | 4: end s, finished");
}

#[test]
fn a_later_segment_may_wait_for_an_earlier_ones_spawn() {
    idle("segment s { for: 1t, spawn 1 a as x }\nsegment t { until: dead(x) }")
        .lifetime(5)
        .finish()
        .saw("0: start s, 1 a | 1: end s, start t | 5: end t, finished");
}

#[test]
fn health_is_the_lowest_share_among_the_living() {
    idle("spawn 1 [a, b] as x\nat 0t every 1t times 6 { emit hp { n: 100 * health(x) } }")
        .run(1)
        .hurt("a", 70)
        .run(1)
        .hurt("b", 40)
        .run(1)
        .hurt("b", 60)
        .run(1)
        .kill(1, "b")
        .run(1)
        .kill(1, "a")
        .run(1)
        .saw("0: hp 100, 1 a, 1 b | 1: hp 70 | 2: hp 40 | 3: hp 60 | 4: hp 70 | 5: hp 0, finished");
}

#[test]
fn health_forgets_a_dead_member_of_a_group() {
    let table = "table t { entry a { count: 2 } }";
    for (source, subject) in [
        ("spawn 2 a as x { batch: 2 }", "x"),
        ("spawn 2 a { batch: 2 }", "a"),
        ("phase x 0t..1t { table: t, rate: 60/s }", "x"),
        ("phase x 0t..1t { table: t, rate: 60/s }", "a"),
        ("camp x { table: t, slots: 1, respawn: 1s }", "x"),
    ] {
        let mut game = idle(&format!(
            "{table}\n{source}\nat 2t {{ emit hp {{ n: 100 * health({subject}) }} }}"
        ));
        game.run(1).hurt("a", 5).run(1).kill(1, "a").run(1);
        assert_eq!(game.when("hp 100"), [2], "{source}: {}", game.log());
    }
}

#[test]
fn reached_holds_from_the_checkpoint_on() {
    idle("at 2t { checkpoint c, if reached(c) { emit at_once } }\nwhen not reached(c) { emit before }")
        .run(5)
        .saw("0: before | 2: checkpoint c, at_once, finished");
}

#[test]
fn inside_follows_the_focus() {
    idle(
        "spots zone: [(0, 0, 0)..(10, 10, 10), (50, 50)..(60, 60)]
         whenever inside(zone) { emit entered }
         whenever not inside(zone) { emit left }",
    )
    .run(5)
    .focus([9, 9, 9])
    .run(5)
    .focus([10, 9, 9])
    .run(5)
    .focus([55, 55, 400])
    .run(5)
    .saw("0: entered, finished | 10: left | 15: entered");
}

#[test]
fn conditions_see_orders_on_the_next_tick() {
    idle("spawn 1 a\nwhen alive > 0 { emit seen }\nspawn 1 b { while: alive == 0 }")
        .run(3)
        .saw("0: finished, 1 a, 1 b | 1: seen");
}
