//! Looking ahead. `generated/forecasts.rs` holds the bounds against play; these show that they are tight.

use allocation_counter::measure;
use wavesmith::{Director, Lookahead, Segment, Spots, Wave};

use super::game::{Game, idle, instant, level};

/// A round of the segment `s`, as in "5 grunt, 0-2 ogre, 1+ imp".
fn panel(director: &Director, round: u32) -> String {
    let level = director.level();
    let kinds = director
        .forecast(level.segment("s").unwrap(), round)
        .map(|(kind, it)| {
            let count = match it.most {
                Some(most) if most == it.fewest => most.to_string(),
                Some(most) => format!("{}-{most}", it.fewest),
                None => format!("{}+", it.fewest),
            };
            format!("{count} {}", level.kind_name(kind))
        });
    kinds.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_round_has_the_fewest_and_most_that_its_text_allows() {
    let tables = "table t { entry a { weight: 3 }, entry b }, table one { entry a }, table late { entry a, entry b { while: round >= 4 } }
        table squads { entry s { squad { a: 4, b: 1 } } }
        kind a { price: 2 }, kind b { price: 5 }, signal players: 2";
    let cases = [
        ("spawn 4 * round a, spawn 1 to 2 b", "12 a, 1-2 b"),
        ("spawn 3 * players a", "6 a"),
        (
            "spawn nth(round, [1, 2, 7]) a, spawn floor(pow(2, round)) b",
            "7 a, 8 b",
        ),
        ("spawn 2 [a, b, a]", "4 a, 2 b"),
        ("spawn 9 from t", "0-9 a, 0-9 b"),
        ("spawn 9 from one", "9 a"),
        ("spawn 9 from late", "9 a"),
        ("spawn 20 from t { spend: price }", "0-10 a, 0-4 b"),
        ("at 1s every 2s times 5 { spawn 2 a }", "10 a"),
        (
            "for: 5s, at 1s every 2s times 5 { spawn 2 a }, at 6s { spawn 1 b }",
            "6 a",
        ),
        ("if round == 3 { spawn 1 b } else { spawn 5 a }", "1 b"),
        (
            "if chance(50%) { spawn 3 a } else { spawn 5 a, spawn 1 b }",
            "3-5 a, 0-1 b",
        ),
        ("spawn 2 a, when alive == 1 { spawn 1 b }", "2 a, 0-1 b"),
        ("spawn 2 a, when round mod 5 == 0 { spawn 1 b }", "2 a"),
        (
            "for: 10s, spawn endless from squads { every: 5s }",
            "0-12 a, 0-3 b",
        ),
        (
            "spawn 5 from one { warn: 2s }, at 1s { dismiss a }",
            "0-5 a",
        ),
        ("spawn 2 a as w, at 9s { dismiss w }", "0-2 a"),
        ("for: 10s, spawn endless a { every: 1s }", "0-11 a"),
        ("spawn 1 b, spawn endless a { every: 1s }", "0+ a, 1 b"),
        (
            "phase p for 10s { table: one, rate: 2/s, group: 3 }",
            "0-60 a",
        ),
        (
            "phase p 0s.. { table: one, rate: 2/s, total: 5 * round }",
            "15 a",
        ),
        (
            "segment rest { for: 1s }, segment fight { spawn round a }, segment more { spawn 1 a }",
            "4 a",
        ),
    ];
    for (body, expected) in cases {
        let director = Director::from_level(
            &level(&format!("{tables}\nsegment s repeat 9 {{ {body} }}")),
            0,
        );
        assert_eq!(panel(&director, 3), expected, "{body}");
    }
}

#[test]
fn minions_count_even_in_a_circle_of_bosses() {
    let director = |bosses| {
        Director::from_level(
            &level(&format!(
                "segment s {{ spawn 2 king, spawn 1 imp }}, {bosses}"
            )),
            0,
        )
    };
    assert_eq!(
        panel(&director("boss king { on death { spawn 3 imp } }"), 1),
        "2 king, 1-7 imp"
    );
    assert_eq!(
        panel(&director("boss king { on death { spawn 2 king } }"), 1),
        "2+ king, 1 imp"
    );
    let elsewhere =
        "segment other { spawn 1 hydra }, boss hydra { on death { spawn 2 hydra, spawn 1 imp } }";
    assert_eq!(panel(&director(elsewhere), 1), "2 king, 1 imp");
}

#[test]
fn a_forecast_follows_the_games_signals_and_weights() {
    let mut game = idle(
        "signal players: 1, table t { entry a, entry b }, segment s { spawn 4 * players from t }",
    );
    let b = game.level.entry("t", "b").unwrap();
    let total = game
        .signal("players", 3)
        .director()
        .forecast_total(Segment::from_index(0), 1);
    assert_eq!((total.fewest, total.most), (12, Some(12)));
    game.call(|it| it.set_weight(b, 0));
    assert_eq!(panel(game.director(), 1), "12 a");
}

#[test]
fn kinds_to_preload_are_those_that_any_game_could_meet() {
    let level = level(
        "signal hard: false, kind unused {}, kind a {}, kind b {}, kind c {}, kind imp {}, kind king {}
         table t { entry a, entry b { weight: 0 } }
         segment one { spawn 1 from t, if hard { spawn 1 king } }
         segment two { spawn 1 c }
         boss king { stage calm { spawn 1 imp } }",
    );
    let names = |kinds: &mut dyn Iterator<Item = _>| {
        let mut names: Vec<_> = kinds.map(|it| level.kind_name(it)).collect();
        names.sort_unstable();
        names.join(" ")
    };
    assert_eq!(names(&mut level.spawnable_kinds()), "a b c imp king");
    assert_eq!(
        names(&mut level.spawnable_kinds_in(level.segment("one").unwrap())),
        "a b imp king"
    );
    assert_eq!(
        names(&mut level.spawnable_kinds_in(level.segment("two").unwrap())),
        "c"
    );
}

#[test]
fn a_pool_is_as_small_as_caps_and_clearing_allow() {
    let cases = [
        ("segment s repeat 30 { spawn 6 * round z }", Some(180)),
        (
            "segment t { spawn 12 z }, segment s repeat forever { spawn 10 z }",
            Some(12),
        ),
        ("segment s repeat 3 { spawn 10 z, for: 5s }", Some(30)),
        ("segment s repeat forever { spawn round z }", None),
        (
            "segment s repeat forever { cap: 24, spawn round z }",
            Some(24),
        ),
        (
            "cap: 20, kind z { cost: 3 }, spawn endless z { every: 1s }",
            Some(6),
        ),
        ("spawn endless z { every: 1s, cap: 4 }, spawn 2 z", Some(6)),
        (
            "table t { entry z { cap: 5 }, entry y }, phase p 0s.. { table: t, rate: 1/s }",
            Some(5),
        ),
        (
            "table t { entry z { count: 2 to 3 } }, camp c { table: t, slots: 4, respawn: 9s }",
            Some(12),
        ),
        (
            "spawn 2 king, boss king { stage s { spawn endless z { every: 1s, cap: 4 } } }",
            Some(8),
        ),
        ("kind z {}, kind y {}, spawn 1 y", Some(0)),
    ];
    for (text, expected) in cases {
        let level = level(text);
        assert_eq!(
            Director::from_level(&level, 0).most_alive(level.kind("z").unwrap()),
            expected,
            "{text}"
        );
    }
}

/// The wave and the next one as each segment starts, as in "rest 1>2/5".
fn waves(game: &mut Game, starts: usize) -> String {
    let number = |wave: Option<Wave>| wave.map_or("-".into(), |it| it.number.to_string());
    let (mut seen, mut last) = (Vec::new(), None);
    while seen.len() < starts {
        let progress = game.run(1).director().progress();
        if last.replace((progress.segment, progress.round)) != last {
            let (wave, next) = game.call(|it| (it.wave(), it.next_wave()));
            let total = wave
                .or(next)
                .unwrap()
                .total
                .map_or("?".into(), |it| it.to_string());
            let name = progress
                .segment
                .map_or("end", |it| game.level.segment_name(it));
            seen.push(format!("{name} {}>{}/{total}", number(wave), number(next)));
        }
    }
    seen.join(", ")
}

#[test]
fn waves_are_numbered_across_segments_and_rests_are_not_waves() {
    let text = "segment intro { for: 2t }, segment a repeat 2 { spawn 1 z }, segment rest repeat 2 { for: 2t }, segment b { spawn 1 z }";
    assert_eq!(
        idle(text)
            .director()
            .next_wave()
            .map(|it| (it.number, it.total)),
        Some((1, Some(3)))
    );
    assert_eq!(
        waves(&mut instant(text), 7),
        "intro ->1/3, a 1>2/3, a 2>3/3, rest 2>3/3, rest 2>3/3, b 3>-/3, end 3>-/3"
    );
}

#[test]
fn a_round_of_several_segments_is_one_wave() {
    let text = "segment night repeat 2 { segment rest { for: 2t }, segment a { spawn 1 z }, segment b { spawn 1 z } }";
    assert_eq!(
        waves(&mut instant(text), 6),
        "rest ->1/2, a 1>2/2, b 1>2/2, rest 1>2/2, a 2>-/2, b 2>-/2"
    );
}

#[test]
fn the_total_is_unknown_in_an_endless_level_and_before_a_draw() {
    assert_eq!(
        waves(&mut instant("segment a repeat forever { spawn 1 z }"), 2),
        "a 1>2/?, a 2>3/?"
    );
    assert_eq!(
        waves(
            &mut instant("segment a { spawn 1 z }, segment b { spawn 1 z, next: a }"),
            2
        ),
        "a 1>2/?, b 2>1/?"
    );
    let mut game = instant(
        "segment a { spawn 1 z }, segment b repeat 2 to 20 { spawn 1 z }, segment c { spawn 1 y }",
    );
    assert_eq!(game.run(1).director().wave().unwrap().total, None);
    let played = game.run_until(|it| it.total("y") > 0).total("z") + 1;
    assert!(played > 4, "this seed draws more than the low end");
    assert_eq!(
        game.director().wave().map(|it| (it.number, it.total)),
        Some((played, Some(played)))
    );
}

#[test]
fn the_time_to_the_next_spawn_is_unknown_while_it_waits_for_a_death() {
    let mut game = idle(
        "segment one { spawn 2 a { every: 1h } }, segment rest { for: 5s }, segment two { spawn 1 b { warn: 1s } }",
    );
    let mut lookahead = Lookahead::default();
    let mut ask = |game: &Game| lookahead.ticks_to_next_spawn(game.director(), &Spots::EMPTY);
    assert_eq!([ask(&game), ask(game.run(1))], [Some(0), Some(216_000 - 1)]);
    game.call(|it| it.fast_forward(215_999, &Spots::EMPTY));
    game.living.clear();
    assert_eq!(ask(game.run(1)), None);
    assert_eq!(ask(game.kill_all()), Some(6 * 60));
}

#[test]
fn looking_ahead_allocates_nothing() {
    let level = level(
        "table t { entry a, entry king }, segment s repeat 9 { spawn round from t { every: 1s } }, boss king { on death { spawn 2 a } }",
    );
    let (mut director, mut lookahead) = (Director::from_level(&level, 0), Lookahead::default());
    director.tick(&Spots::EMPTY, &mut Vec::new());
    director.despawn_all();
    let mut ask = || {
        let next = director.next_wave().unwrap();
        assert_eq!(director.forecast(next.segment, next.round).count(), 2);
        assert_eq!(
            level
                .spawnable_kinds()
                .filter_map(|it| director.most_alive(it))
                .count(),
            2
        );
        assert!(
            director.wave().is_some()
                && lookahead
                    .ticks_to_next_spawn(&director, &Spots::EMPTY)
                    .is_some()
        );
    };
    ask();
    assert_eq!(measure(ask).count_total, 0);
}
