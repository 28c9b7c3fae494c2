//! `with` in each of its places, and `base`.

use wavesmith::{Ratio, Value};

use super::game::{Game, idle};

/// A property of each living member, or `-` where it has none.
fn shown(game: &Game, name: &str) -> String {
    let words = game.numbers(name).into_iter();
    Vec::from_iter(words.map(|it| it.map_or("-".into(), |it| it.to_string()))).join(" ")
}

#[test]
fn the_steps_apply_from_the_kind_out_to_the_level() {
    let digit = |it: u32| format!("with {{ hp: 10 * base(hp) + {it} }}");
    let [entry, outer, source, segment, level] = [2, 3, 4, 5, 6].map(digit);
    let mut game = idle(&format!(
        "kind a {{ hp: 1 }}
         table inner {{ entry a {{ {entry} }} }}
         table t {{ entry via {{ table: inner, {outer} }} }}
         {level}
         spawn 1 a
         camp c {{ table: inner, slots: 1, respawn: 1s, {source} }}
         segment s {{
           {segment}
           spawn 1 from t {{ {source} }}
           phase p for 1t {{ table: inner, rate: 60/s, {source} }}
         }}"
    ));
    assert_eq!(shown(game.run(1), "hp"), "16 123456 12456 1246");
}

#[test]
fn a_line_is_skipped_for_a_kind_that_lacks_its_base() {
    let mut game = idle(
        "kind a { hp: 10, armour: 1 }, kind b { armour: 2 }
         with { armour: base(hp) / 2, hp: base(hp) * 1.5, tier: 2 }
         spawn 1 a, spawn 1 b, spawn 1 b { with { hp: 8 } }",
    );
    game.run(1);
    assert_eq!(
        ["hp", "armour", "tier"].map(|it| shown(&game, it)),
        ["15 - 12", "5 2 4", "2 2 2"]
    );
}

#[test]
fn base_is_the_value_that_was_drawn_for_that_order() {
    let play = |with: &str| {
        let mut game = idle(&format!("kind a {{ hp: 1 to 999 }}\n{with}\nspawn 9 a"));
        Vec::from_iter(game.run(1).numbers("hp").into_iter().flatten())
    };
    let doubled = play("").into_iter().map(|it| it * Ratio::from(2));
    assert_eq!(play("with { hp: base(hp) * 2 }"), Vec::from_iter(doubled));
}

#[test]
fn a_duration_is_rounded_only_at_the_end() {
    let mut game = idle(
        "kind a { wind_up: 1t }
         with { wind_up: base(wind_up) * 4 }
         spawn 1 a { with { wind_up: base(wind_up) * 0.75 } }",
    );
    let order = game.run(1).orders[0].1;
    let wind_up = game.director().properties(&order).get("wind_up");
    assert_eq!(wind_up.and_then(Value::as_ticks), Some(3));
}

#[test]
fn a_whole_draw_parts_a_group_and_may_lie_between_bases() {
    let mut game = idle(
        "kind a { hp: 100 }
         with { hp: base(hp) to 2 * base(hp) }
         table t { entry a }
         phase p for 1t { table: t, rate: 60/s, group: 9 }",
    );
    let values = std::collections::BTreeSet::from_iter(game.run(1).numbers("hp"));
    assert!(game.orders.len() == 9 && values.len() > 5);
    assert!(
        values
            .iter()
            .all(|it| (100..=200).contains(&it.unwrap().floor()))
    );
}

#[test]
fn each_block_is_read_as_it_starts_unless_it_is_live_or_an_entrys() {
    let lines = |name: &str| format!("with {{ {name}: n, live_{name}: live(n) }}");
    let [level, segment, spawn, entry] = ["level", "segment", "spawn", "entry"].map(lines);
    let mut game = idle(&format!(
        "signal n: 1
         {level}
         at 0t every 1t {{ set n: n + 1 }}
         table t {{ entry a {{ {entry} }} }}
         segment s {{ {segment}, at 1t {{ spawn 2 from t {{ delay: 1t, every: 1t, {spawn} }} }} }}"
    ));
    game.run(9);
    let fixed = ["level", "segment", "spawn", "entry"].map(|it| shown(&game, it));
    assert_eq!(fixed, ["1 1", "2 2", "3 3", "4 5"]);
    for name in ["live_level", "live_segment", "live_spawn", "live_entry"] {
        assert_eq!(shown(&game, name), "4 5", "{name}");
    }
}

#[test]
fn a_member_keeps_the_values_of_the_round_that_gave_it() {
    let mut game = idle("segment s repeat 3 { for: 2t, with { hp: 10 * round }, spawn 1 a }");
    assert_eq!(shown(game.finish(), "hp"), "10 20 30");
}

#[test]
fn a_segments_with_covers_the_minions_of_its_boss() {
    let mut game = idle(
        "segment s { for: 2t, with { tier: 7 }, spawn 1 king }
         segment later { for: 9t, with { tier: 8 } }
         boss king { stage calm { at 4t { spawn 1 guard } } }",
    );
    assert_eq!(shown(game.run(9), "tier"), "7 7");
}
