//! Spellings that get a warning. Each keeps the result that it always had, and its fix does what was meant.

use wavesmith_compiler::{Sources, compile};

use super::game::{Game, idle, level};

/// The level with the first fix of its only warning, which has this code.
#[track_caller]
fn fixed(text: &str, code: &str) -> String {
    let diagnostics = |text: &str| compile(&Sources::new("level.wave", text)).diagnostics;
    let [warning] = &diagnostics(text)[..] else {
        panic!("{:#?}", diagnostics(text))
    };
    assert_eq!(warning.code, code);
    let mut text = text.to_owned();
    for edit in warning.fixes[0].edits.iter().rev() {
        text.replace_range(edit.location.span.range(), &edit.text);
    }
    assert_eq!(diagnostics(&text), [], "{text}");
    text
}

#[test]
fn a_round_waits_for_its_members_to_come() {
    for spawns in [
        "spawn 6 z { delay: 9t }",
        "at 9t { spawn 3 z }, at 9t { spawn 3 z }",
    ] {
        let text = format!("segment w repeat 3 {{ {spawns}, until: alive <= 2 }}");
        assert_eq!(idle(&text).run(9).when("start w 3"), [1]);
        let mut game = idle(&fixed(&text, "true-too-soon"));
        game.run(20).saw("0: start w | 9: 6 z");
        game.kill(4, "z").run(1).saw("20: end w, start w 2");
    }
}

#[test]
fn loot_drops_only_if_an_elite_died() {
    let text = "table t { entry grunt { weight: 9 }, entry elite }
                segment a { spawn 5 from t, when dead(elite) { emit loot } }";
    let outcomes = |text: &str| {
        let mut outcomes = Vec::from_iter((0..12).map(|seed| {
            let mut game = Game::new(&level(text), seed).lifetime(3);
            (game.finish().total("elite") > 0, game.when("loot"))
        }));
        outcomes.sort();
        outcomes.dedup();
        outcomes
    };
    assert_eq!(outcomes(text), [(false, vec![1]), (true, vec![3])]);
    assert_eq!(
        outcomes(&fixed(text, "nothing-died")),
        [(false, vec![]), (true, vec![3])]
    );
}

#[test]
fn a_rule_sees_the_members_of_the_segment_before() {
    let text = "segment a { spawn 3 ant, for: 2t }
                segment b { for: 20t, when dead(ant) { emit gone }, at 19t { spawn 3 ant } }";
    let fires = |text: &str| idle(text).lifetime(5).finish().when("gone");
    assert_eq!(fires(text), [0; 0]);
    assert_eq!(fires(&fixed(text, "name-reset")), [5]);
}

#[test]
fn an_entry_picks_from_the_table_of_its_name() {
    let text = "table rare { entry witch }, table all { entry rare }, spawn 2 from all, at 9s { spawn 1 from rare }";
    idle(text).run(1).saw("0: 2 rare");
    idle(&fixed(text, "table-as-kind")).run(1).saw("0: 2 witch");
}

#[test]
fn a_weight_below_one_counts() {
    let text =
        "signal evo: 0, table t { entry small }\nweight t.small: 0.3 - evo / 2\nspawn 5 from t";
    assert_eq!(idle(text).run(9).total("small"), 0);
    assert_eq!(
        idle(&fixed(text, "rounded-weight")).run(9).total("small"),
        5
    );
}

#[test]
fn members_keep_their_distance() {
    let text = "spawn 500 z { near: 10..20, spread: 12 }";
    let nearest = |text: &str| {
        let positions = idle(text).run(1).positions().into_iter();
        positions
            .map(|[x, y, _]| (x * x + y * y).isqrt())
            .min()
            .unwrap()
    };
    assert!(nearest(text) <= 2);
    assert!(nearest(&fixed(text, "strays-close")) >= 10);
}

#[test]
fn requests_on_ticks_in_a_row_are_all_served() {
    let text = "signal summon: 0\nwhenever summon > 0 { spawn summon skel, set summon: 0 }";
    let served = |text: &str| {
        let mut game = idle(text);
        for (request, wait) in [(1, 1), (2, 9), (4, 9)] {
            game.signal("summon", request).run(wait);
        }
        game.total("skel")
    };
    assert_eq!(served(text), 1);
    assert_eq!(served(&fixed(text, "missed-request")), 7);
}

#[test]
fn a_with_changes_the_property_that_was_meant() {
    let text = "kind grunt { hp: 10 }\nspawn 1 grunt { with { hq: 99 } }";
    let hp = |text: &str| {
        let mut game = idle(text);
        let order = game.run(1).orders[0].1;
        game.director().properties(&order).get("hp")?.as_number()
    };
    assert_eq!(hp(text), Some(10.into()));
    assert_eq!(hp(&fixed(text, "misspelt-property")), Some(99.into()));
}

#[test]
fn when_cleared_fires_after_the_last_timed_rule() {
    let text = "segment a { spawn 1 bot, when cleared { emit won }, at 9t { emit hint } }";
    let fires = |text: &str| idle(text).lifetime(1).finish().when("won");
    assert_eq!(fires(text), [0; 0]);
    assert_eq!(fires(&fixed(text, "cleared-early")), [9]);
}

#[test]
fn one_hit_skips_a_stage_but_not_on_death() {
    let text = "signal is_open: false\nsegment s { spawn 1 king }
        boss king {
          stage calm {}
          stage hurt when health(king) <= 50% { emit open_gate, set is_open: true }
          on death { if not is_open { emit open_gate } }
        }";
    let mut game = idle(text);
    game.run(2)
        .forget()
        .kill(1, "king")
        .run(1)
        .saw("2: open_gate, end s, finished");
    let mut game = idle(text);
    game.run(2).hurt("king", 40).run(1).kill(1, "king").run(1);
    assert_eq!(game.when("open_gate"), [2]);
}
