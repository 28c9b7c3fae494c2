//! Each use of chance draws from the stream that the manual gives it.

use wavesmith_tests::plain::stream::Stream;

use super::game::{Game, level};

const SEED: u64 = 77;

fn play(text: &str) -> Game {
    let mut game = Game::new(&level(text), SEED).lifetime(1);
    game.run(60);
    game
}

/// The first draws of the stream at the end of a chain of forks.
fn draws(labels: &[u64], low: i64, high: i64) -> impl Iterator<Item = i64> + use<> {
    let (last, parents) = labels.split_last().unwrap();
    let seed = (parents.iter()).fold(SEED, |seed, &label| Stream::fork(seed, label).seed);
    let mut stream = Stream::fork(seed, *last);
    (0..).map(move |_| stream.between(low, high))
}

#[track_caller]
fn assert_begins(found: impl Iterator<Item = i64>, expected: impl Iterator<Item = i64>) {
    assert_eq!(
        Vec::from_iter(found.take(8)),
        Vec::from_iter(expected.take(8))
    );
}

fn sizes(game: &Game) -> impl Iterator<Item = i64> {
    game.batches("a").into_iter().map(|it| it.1.into())
}

fn xs(game: &Game) -> impl Iterator<Item = i64> {
    game.positions().into_iter().map(|it| it[0].into())
}

#[test]
fn an_entrys_count_in_a_phase_has_label_4() {
    let game = play("table t { entry a { count: 1 to 9 } }\nphase p 0t.. { table: t, rate: 60/s }");
    assert_begins(sizes(&game), draws(&[4], 1, 9));
}

#[test]
fn fields_have_label_7() {
    let game = play("at 0t every 1t { spawn 1 to 9 a }");
    assert_begins(sizes(&game), draws(&[7], 1, 9));
}

#[test]
fn while_and_whenever_have_label_8() {
    let game = play("spawn endless a { every: 1t, while: chance(1 / 3) }");
    let hits = (0..).zip(draws(&[8], 0, 2)).filter(|it| it.1 == 0);
    assert_begins(
        game.times("a").into_iter().map(|it| it as i64),
        hits.map(|it| it.0),
    );
}

#[test]
fn batches_have_label_10() {
    let game = play("spawn endless a { every: 1t, batch: 1 to 9 }");
    assert_begins(sizes(&game), draws(&[10], 1, 9));
}

#[test]
fn a_spawns_picks_spots_and_spread_have_label_11() {
    let game = play("table t { entry a, entry b, entry c }\nspawn 8 from t");
    let entries = game.orders.iter().map(|it| it.1.entry.into());
    assert_begins(entries, draws(&[11, 2], 1, 3));
    let game = play("spawn 8 a { spots: [(0, 0), (1, 0), (2, 0)] }");
    assert_begins(xs(&game), draws(&[11, 3], 0, 2));
    let game = play("spawn 8 a { spread: (50, 0) }");
    assert_begins(xs(&game), draws(&[11, 5], -50, 50));
}

#[test]
fn each_filling_of_a_camps_slot_has_streams_under_label_12() {
    let game = play(
        "table t { entry a { count: 1 to 9 } }\ncamp c { table: t, slots: 1, respawn: 1t to 5t }",
    );
    let firsts =
        |label, high| (0..).flat_map(move |n| draws(&[12, 0, 0, n, label], 1, high).next());
    assert_begins(sizes(&game), firsts(4, 9));
    let times = game.times("a");
    assert_begins(
        times.windows(2).map(|it| (it[1] - it[0] - 1) as i64),
        firsts(1, 5),
    );
}

#[test]
fn a_draw_of_one_use_does_not_shift_another() {
    let spawns =
        "table t { entry a, entry b }\nspawn 30 from t { every: 1t to 3t, spread: (9, 9) }\n";
    let noise = "whenever chance(50%) { emit e { n: (1 to 9) + 1 } }\nwhen chance(50%) { emit f }";
    assert_eq!(
        play(spawns).orders,
        play(&format!("{spawns}{noise}")).orders
    );
}
