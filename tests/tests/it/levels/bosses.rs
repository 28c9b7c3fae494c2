//! Bosses, their stages and their minions.

use wavesmith::{Event, Fate};

use super::game::idle;

const STAGED: &str = "segment s { spawn 1 chief }
    boss chief {
      stage calm { at 0t every 3t { emit volley } }
      stage angry when health(chief) <= 50% { emit roar }
      stage last when health(chief) <= 20% {}
      on death { emit boom }
    }";

#[test]
fn a_new_stage_stops_the_old_ones_rules_and_runs_its_own_at_once() {
    idle(STAGED)
        .run(7)
        .hurt("chief", 50)
        .run(20)
        .saw("0: start s, 1 chief | 1: stage calm, volley | 4: volley | 7: stage angry, roar");
}

#[test]
fn stages_go_one_step_a_tick_and_never_back() {
    idle(STAGED)
        .run(2)
        .forget()
        .hurt("chief", 1)
        .run(3)
        .hurt("chief", 100)
        .run(9)
        .saw("2: stage angry, roar | 3: stage last");
}

#[test]
fn on_death_fires_once_and_skipped_stages_do_not() {
    idle(STAGED)
        .run(2)
        .forget()
        .hurt("chief", 0)
        .kill(1, "chief")
        .run(9)
        .saw("2: boom, end s, finished");
}

#[test]
fn a_boss_that_dies_at_once_still_has_its_on_death() {
    idle(STAGED)
        .lifetime(1)
        .run(9)
        .saw("0: start s, 1 chief | 1: boom, end s, finished");
}

/// The log of a level whose king dies on tick 3.
fn lair(top: &str, rules: &str, boss: &str) -> String {
    let text = format!(
        "signal won: false\n{top}\nsegment lair {{ spawn 1 king, {rules} }}
         segment lose {{ for: 1t }}\nsegment win {{ for: 1t }}\n{boss}"
    );
    idle(&text).lifetime(3).finish().log()
}

#[test]
fn rules_see_cleared_when_a_boss_dies_last_as_they_do_without_a_boss() {
    for (top, rules) in [
        ("", "when cleared { goto win }"),
        ("", "whenever cleared and not won { goto win }"),
        ("", "when cleared { set won: true }, when won { goto win }"),
        ("", "when cleared { goto win }, for: 9t"),
        ("when cleared { goto win }", "until: cleared"),
    ] {
        let plain = lair(top, rules, "");
        assert!(plain.contains("3: end lair, start win"), "{plain}");
        for (body, extra) in [
            ("stage calm {}", " | 1: stage calm"),
            ("on death { emit boom }", "boom, "),
            ("on death { if won { spawn 1 ghost } }", ""),
            ("on death { spawn 0 to 0 ghost }", ""),
        ] {
            let log = lair(top, rules, &format!("boss king {{ {body} }}"));
            assert!(log.contains(extra), "{log}");
            assert_eq!(log.replace(extra, ""), plain, "{top} {rules} {body}");
        }
    }
}

#[test]
fn on_death_comes_before_cleared() {
    let rule = "when cleared { if won { goto win } }";
    let log = lair("", rule, "boss king { on death { set won: true } }");
    assert!(log.contains("3: end lair, start win"), "{log}");
    let boss = "boss king { on death { spawn 1 ghost } }";
    let log = lair("", "when cleared { goto win }", boss);
    assert!(log.contains("3: 1 ghost | 6: end lair, start win"), "{log}");
}

#[test]
fn a_death_reported_by_entry_fires_on_death() {
    let mut game = idle(STAGED);
    let entry = game.run(2).orders[0].1.entry;
    assert_eq!(game.forget().call(|it| it.died(entry, 1)), 1);
    game.run(9).saw("2: boom, end s, finished");
}

#[test]
fn a_boss_that_despawns_has_no_on_death() {
    idle(STAGED)
        .run(2)
        .forget()
        .report(1, "chief", Fate::Despawned)
        .run(9)
        .saw("2: end s, finished");
}

#[test]
fn a_boss_that_could_not_be_placed_starts_when_it_comes_again() {
    idle(STAGED)
        .run(1)
        .report(1, "chief", Fate::NotPlaced)
        .run(2)
        .saw("0: start s, 1 chief | 1: 1 chief | 2: stage calm, volley");
}

#[test]
fn a_boss_that_splits_dies_with_its_last_child() {
    idle(STAGED)
        .run(2)
        .forget()
        .report(1, "chief", Fate::Split(2))
        .kill(1, "chief")
        .run(1)
        .kill(1, "chief")
        .run(1)
        .saw("3: boom, end s, finished");
}

#[test]
fn a_boss_starts_whatever_spawned_it() {
    for source in [
        "spawn 1 from t",
        "spawn 1 [guard, chief]",
        "phase p for 1t { table: t, rate: 60/s }",
        "camp c { table: t, slots: 1, respawn: 1s }",
    ] {
        let mut game = idle(&format!(
            "table t {{ entry chief }}\nboss chief {{ stage one {{}} }}\n{source}"
        ));
        assert_eq!(game.run(9).when("stage one"), [1], "{source}");
    }
}

#[test]
fn each_boss_of_a_kind_has_its_own_stages_and_minions() {
    let mut game = idle(
        "spawn 2 chief { batch: 2 }
         boss chief { stage calm {}, stage angry when health(chief) < 50% { spawn 1 minion } }",
    );
    let second = game.run(2).orders[1].1.ticket;
    game.forget().call(|it| it.report_health(second, 1, 10));
    let chief = game.level.kind("chief").unwrap();
    let stage = game.level.stage(chief, "angry").unwrap();
    let events = game.run(1).director().events().to_vec();
    assert!(
        matches!(events[..], [Event::Stage { boss, stage: it, .. }] if (boss, it) == (second, stage)),
        "{events:?}"
    );
    assert_eq!(game.orders[0].1.boss(), Some(second));
    game.run(9).saw("2: stage angry, 1 minion");
}

#[test]
fn time_is_the_stages_and_a_stages_when_reads_the_one_before() {
    idle(
        "at 5t { spawn 1 chief }
         boss chief {
           stage one {}
           stage two when time >= 3t { at 2t { emit t { t: time / 1t } } }
           stage three when time >= 4t {}
         }",
    )
    .run(30)
    .saw("5: 1 chief | 6: stage one | 9: stage two | 11: t 2 | 13: stage three");
}

#[test]
fn round_in_a_stage_is_that_of_the_segment() {
    idle("segment s repeat 2 { spawn 1 chief }\nboss chief { stage one { emit r { r: round } }, on death { emit d { r: round } } }")
        .lifetime(2)
        .finish()
        .saw(
            "0: start s, 1 chief | 1: stage one, r 1 | 2: d 1, end s, start s 2, 1 chief \
             | 3: stage one, r 2 | 4: d 2, end s, finished",
        );
}

#[test]
fn a_stage_may_wait_for_the_minions_of_the_one_before() {
    for condition in ["dead(adds)", "cleared"] {
        idle(&format!(
            "spawn 1 chief
             boss chief {{ stage one {{ spawn 2 minion as adds }}, stage two when {condition} {{}} }}"
        ))
        .run(5)
        .kill(2, "minion")
        .run(5)
        .saw("0: 1 chief | 1: stage one, 2 minion | 5: stage two");
    }
}

#[test]
fn a_second_boss_does_not_take_the_first_ones_dead_minions_for_its_own() {
    idle(
        "spawn 2 chief { every: 4t }
         boss chief { stage one { at 1t { spawn 1 minion as adds } }, stage two when dead(adds) {} }",
    )
    .run(3)
    .kill(1, "minion")
    .run(6)
    .kill(1, "minion")
    .run(5)
    .saw(
        "0: 1 chief | 1: stage one | 2: 1 minion | 3: stage two \
         | 4: 1 chief | 5: stage one | 6: 1 minion | 9: stage two",
    );
}

#[test]
fn a_stages_support_stops_with_it_and_its_exact_counts_do_not() {
    idle(
        "spawn 1 chief
         boss chief {
           stage one { spawn endless fly { every: 2t }, spawn 2 guard { every: 9t } }
           stage two when time >= 3t { spawn endless bat { every: 2t } }
         }",
    )
    .run(7)
    .kill(1, "chief")
    .run(20)
    .saw(
        "0: 1 chief | 1: stage one, 1 fly, 1 guard | 3: 1 fly | 4: stage two, 1 bat | 6: 1 bat \
         | 10: finished, 1 guard",
    );
}

#[test]
fn minions_and_what_a_death_spawns_hold_up_cleared() {
    idle(
        "segment s { spawn 1 chief }
         boss chief { stage one { spawn 1 minion }, on death { spawn 1 ghost } }",
    )
    .run(2)
    .kill(1, "chief")
    .run(2)
    .kill(1, "ghost")
    .run(2)
    .kill(1, "minion")
    .finish()
    .saw("0: start s, 1 chief | 1: stage one, 1 minion | 2: 1 ghost | 6: end s, finished");
}

#[test]
fn a_boss_goes_on_after_its_segment() {
    idle(
        "segment s { for: 2t, spawn 1 chief }, segment t { until: dead(chief) }
         boss chief { stage one { at 4t { spawn 1 minion } }, on death { emit boom } }",
    )
    .run(7)
    .kill(1, "chief")
    .finish()
    .saw("0: start s, 1 chief | 1: stage one | 2: end s, start t | 5: 1 minion | 7: boom, end t, finished");
}

#[test]
fn a_boss_may_dismiss_itself_and_then_does_not_die() {
    idle(
        "spawn 2 chief { every: 9t }
         boss chief { stage one { at 2t { dismiss chief } }, on death { emit boom } }",
    )
    .run(5)
    .kill(1, "chief")
    .run(5)
    .saw("0: 1 chief | 1: stage one | 3: dismiss chief | 9: 1 chief");
}

#[test]
fn a_boss_that_is_dismissed_after_a_part_of_it_died_has_no_on_death() {
    let mut game =
        idle("spawn 1 chief\nboss chief { on death { emit boom } }\nat 3t { dismiss chief }");
    game.run(2)
        .report(1, "chief", Fate::Split(2))
        .kill(1, "chief");
    assert_eq!(game.run(3).kill_all().run(3).when("boom"), [0u64; 0]);
}

#[test]
fn support_that_a_death_spawns_stops_with_the_segment() {
    let mut game = idle(
        "segment s { for: 5t, spawn 1 chief }, segment t { for: 5t }
         boss chief { stage one {}, on death { spawn endless ghost { every: 1t } } }",
    );
    assert_eq!(game.run(3).kill(1, "chief").finish().times("ghost"), [3, 4]);
}

#[test]
fn a_boss_of_the_top_level_does_not_hold_up_a_segment() {
    let mut game = idle("spawn 1 chief\nboss chief { stage one {} }\nsegment s { spawn 1 a }");
    assert_eq!(game.run(3).kill(1, "a").run(1).when("end s"), [3]);
}
