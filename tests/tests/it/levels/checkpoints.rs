//! Restarting at a checkpoint, starting at a segment and skipping ahead.

use wavesmith::{Director, Fate, Segment, Spots};

use super::game::{Game, idle, instant};

fn restart(game: &mut Game) -> &mut Game {
    assert!(game.call(Director::restart_at_checkpoint));
    game.living.clear();
    game.forget()
}

#[test]
fn without_a_checkpoint_a_restart_changes_nothing() {
    let mut game = idle("spawn 1 a\nat 9t { checkpoint c }");
    let before = game.run(3).director().save();
    assert!(!game.call(Director::restart_at_checkpoint));
    assert_eq!(game.director().save(), before);
}

#[test]
fn a_restart_owes_what_was_alive_so_the_level_can_be_cleared() {
    let mut game = idle(
        "segment s {
           spawn 3 a as first
           at 2t { checkpoint c }
           when dead(first) { spawn 2 b }
         }",
    );
    game.run(1).kill(1, "a").run(4).kill(2, "a").run(4);
    for _ in 0..2 {
        restart(&mut game)
            .run(3)
            .kill(2, "a")
            .run(1)
            .kill(2, "b")
            .finish()
            .saw("3: restart c, scroll 0, 2 a | 6: 2 b | 7: end s, finished");
    }
}

#[test]
fn tickets_from_before_a_restart_are_stale() {
    let mut game = idle("checkpoint c\nspawn 9 a { every: 1t }");
    let old = game.run(5).orders.clone();
    restart(&mut game).run(9);
    for (_, order) in old {
        assert!(!game.call(|it| it.report(order.ticket, Fate::Killed)));
    }
    assert_eq!(game.director().head_count(), 9);
}

#[test]
fn a_restart_puts_back_signals_weights_scroll_and_the_last_checkpoint() {
    let mut game = idle(
        "signal n: 1\ntable t { entry a }
         segment s {
           scroll: 60/s, for: 1min
           checkpoint early
           at 4t { emit before, checkpoint late, emit music { track: 2 } }
           at 6t { set n: 5, weight t.a: 9, scroll 0/s }
         }",
    );
    let (n, a) = (
        game.level.signal("n").unwrap(),
        game.level.entry("t", "a").unwrap(),
    );
    let director = restart(game.run(20)).director();
    assert_eq!(
        (director.signal(n), director.weight(a)),
        (Some(1.into()), Some(1))
    );
    assert_eq!(
        (director.now(), director.progress().distance),
        (5, 5.into())
    );
    assert!(director.reached(director.level().checkpoint("early").unwrap()));
    game.run(2)
        .saw("5: restart late, scroll 60, music 2 | 6: scroll 0");
}

#[test]
fn a_restart_plays_the_same_draws_again() {
    let mut game = instant("checkpoint c\nat 1t every 1t to 5t times 9 { spawn 1 to 9 a }");
    let first = game.finish().batches("a");
    assert_eq!(restart(&mut game).finish().batches("a"), first);
}

#[test]
fn a_boss_comes_again_after_a_restart_and_does_not_count_as_killed() {
    let mut game = idle(
        "segment s { checkpoint lair, spawn 1 chief, until: dead(chief) }
         boss chief { stage calm {}, stage angry when health(chief) < 50% {}, on death { emit boom } }",
    );
    restart(game.run(3).hurt("chief", 10).run(3))
        .run(5)
        .kill(1, "chief")
        .finish()
        .saw("1: restart lair, scroll 0, stage calm, 1 chief | 6: boom, end s, finished");
}

#[test]
fn a_boss_goes_on_from_the_stage_that_it_had_at_the_checkpoint() {
    let mut game = idle(
        "spawn 1 chief
         boss chief {
           stage calm { spawn 1 minion }
           stage angry when health(chief) < 50% { checkpoint half, at 3t { emit roar } }
         }",
    );
    restart(game.run(3).hurt("chief", 10).run(9)).run(1);
    assert_eq!(game.orders[1].1.boss(), Some(game.orders[0].1.ticket));
    game.run(9)
        .saw("4: restart half, scroll 0, stage angry, 1 chief, 1 minion | 6: roar");
}

#[test]
fn a_restart_brings_back_the_survivors_of_earlier_segments_and_camps() {
    let mut game = idle(
        "table t { entry a }, table u { entry wolf }
         camp den { table: u, slots: 1, respawn: 1min }
         segment s { for: 1t, spawn 1 b { support: true }, phase p for 1t { table: t, rate: 60/s } }
         segment next { checkpoint c, until: alive == 0 }",
    );
    restart(game.run(5))
        .run(5)
        .saw("2: restart c, scroll 0, 1 b, 1 a, 1 wolf");
}

const THREE: &str = "at 0t { emit top }
    segment a { spawn 1 x }
    segment b repeat 3 { spawn round y }
    segment c { for: 5t }";

#[test]
fn start_at_begins_the_level_at_a_round_of_a_segment() {
    let mut game = instant(THREE);
    let b = game.level.segment("b").unwrap();
    assert!(game.call(|it| it.start_at(b, 2)));
    game.finish().saw(
        "0: top, start b 2, 2 y | 1: end b, start b 3, 3 y | 2: end b, start c | 7: end c, finished",
    );
}

#[test]
fn start_at_refuses_a_round_that_the_segment_does_not_have() {
    for (repeat, last) in [
        ("", 1),
        ("repeat 3", 3),
        ("repeat 1 + 2", 3),
        ("repeat 2 to 4", 4),
    ] {
        let mut game = idle(&format!(
            "segment a {{ for: 9t }}\nsegment b {repeat} {{ for: 9t }}"
        ));
        let b = game.level.segment("b").unwrap();
        for round in [last + 1, 99, u32::MAX] {
            assert!(!game.call(|it| it.start_at(b, round)), "{repeat}");
        }
        game.run(1).saw("0: start a");
        assert!(game.call(|it| it.start_at(b, last)), "{repeat}");
        let progress = game.run(1).director().progress();
        assert_eq!((progress.round, progress.rounds), (last, Some(last)));
    }
}

#[test]
fn start_at_takes_any_round_of_a_repeat_that_a_signal_may_yet_change() {
    for (signal, rounds) in [(10, 10), (3, 7)] {
        let mut game = idle("signal n: 3\nsegment a repeat n { for: 9t }");
        assert!(game.call(|it| it.start_at(Segment::from_index(0), 7)));
        let progress = game.signal("n", signal).run(1).director().progress();
        assert_eq!((progress.round, progress.rounds), (7, Some(rounds)));
    }
}

#[test]
fn start_at_leaves_a_running_segment_and_reopens_a_finished_level() {
    let mut game = idle(THREE);
    let c = game.level.segment("c").unwrap();
    game.run(2).forget().call(|it| it.start_at(c, 1));
    game.run(9).saw("2: end a, start c | 7: end c, finished");
    game.call(|it| it.start_at(c, 1));
    game.run(9).saw("11: start c | 16: end c, finished");
    assert!(!game.call(|it| it.start_at(Segment::from_index(3), 1)));
}

#[test]
fn fast_forward_ends_where_instant_kills_would() {
    let text = "table t { entry a, entry b }
        phase p 0t.. { table: t, rate: 3/s, jitter: 20% }
        segment s repeat forever { spawn 2 to 5 from t { every: 3t to 9t }, at 20t { spawn 1 chief } }
        boss chief { on death { spawn 1 a, checkpoint won } }";
    for ticks in [0, 1, 21, 22, 333] {
        let mut played = instant(text);
        let mut skipped = instant(text);
        played.run(ticks).forget();
        skipped.call(|it| it.fast_forward(ticks, &Spots::EMPTY));
        let director = skipped.director();
        assert_eq!((director.now(), director.head_count()), (ticks, 0));
        assert_eq!(director.events(), []);
        assert_eq!(skipped.run(99).log(), played.run(99).log(), "after {ticks}");
    }
}

#[test]
fn fast_forward_skips_a_long_silence() {
    let mut game = idle("segment s { for: 1_000_000h }\nsegment t { spawn 1 a }");
    let ticks = 1_000_000 * 3600 * 60;
    game.call(|it| it.fast_forward(ticks, &Spots::EMPTY));
    game.run(1).saw(&format!("{ticks}: end s, start t, 1 a"));
}

#[test]
fn the_clock_may_run_to_its_end() {
    let mut game = idle("signal go: false\nwhen go every 2t times 3 { spawn 2 a { over: 1h } }");
    game.call(|it| it.fast_forward(u64::MAX - 2, &Spots::EMPTY));
    let members = game.signal("go", true).call(|director| {
        let mut orders = Vec::new();
        let ticks = (0..9).map(|_| {
            director.tick(&Spots::EMPTY, &mut orders);
            orders.len()
        });
        ticks.sum::<usize>()
    });
    assert!((1..=6).contains(&members));
    assert_eq!(game.now(), u64::MAX);
}
