//! A short, rough game around whatever was accepted.

use std::hint::black_box;

use wavesmith::{Director, Fate, Lookahead, Ratio, Role, SpawnOrder, Spots};

/// Keeps a level that floods from looking like a hang.
const MOST_ORDERS: usize = 2_000;

/// Runs a few ticks on which something happens, and returns their orders.
pub(crate) fn play(director: &mut Director, ticks: usize) -> Vec<SpawnOrder> {
    let spots = Spots::points(&[[0, 0, 0], [50, 0, 0]]);
    let (mut all, mut orders) = (Vec::<SpawnOrder>::new(), Vec::new());
    for step in 0..ticks {
        director.sleep_until(director.now().saturating_add(600));
        director.tick(&spots, &mut orders);
        for order in orders.iter().take(4) {
            assert!((1..=order.members).contains(&order.count), "{order:?}");
            black_box(format!("{:?}", director.properties(order)));
        }
        all.extend(&orders);
        if all.len() > MOST_ORDERS {
            break;
        }
        if let Some(order) = all.get(step / 2) {
            let fates = [Fate::Killed, Fate::NotPlaced, Fate::Killed, Fate::Split(2)];
            director.report_health(order.ticket, 1, 3);
            director.report_all(order.ticket, fates[step % fates.len()]);
        }
        interfere(director, step);
    }
    look_ahead(director, &spots);
    black_box(director.progress());
    for status in director.why(&spots).iter().take(20) {
        black_box(director.describe(status));
    }
    all
}

/// The calls that a game makes less often.
fn interfere(director: &mut Director, step: usize) {
    let level = director.level().clone();
    match step {
        3 | 13 | 23 => {
            let value = [Ratio::new(7, 2), Ratio::new(i64::MAX, 1), Ratio::new(-1, 3)][step / 10];
            (level.signals()).for_each(|signal| _ = director.set_signal(signal, value));
        }
        5 => director.set_foci(&[[0, 0, 0], [40, 9, i32::MAX]]),
        6 => (level.kinds().take(2)).for_each(|kind| _ = director.adopt(kind, 2, Role::Required)),
        7 => (level.spot_sets().take(1))
            .for_each(|set| _ = director.set_spot_set(set, &Spots::points(&[[1, 2, 3]]))),
        30 => _ = director.restart_at_checkpoint(),
        _ => {}
    }
}

fn look_ahead(director: &Director, spots: &Spots<'_>) {
    black_box((director.wave(), director.next_wave()));
    for segment in director.level().segments().take(3) {
        black_box(director.forecast_total(segment, 2));
    }
    for kind in director.level().kinds().take(3) {
        black_box(director.most_alive(kind));
    }
    black_box(Lookahead::default().ticks_to_next_spawn(director, spots));
}

/// Plays on, and then checks that a save made there opens and goes on alike.
pub(crate) fn play_across_a_save(mut director: Director) {
    play(&mut director, 40);
    let mut restored = Director::from_level(director.level(), 0);
    restored.restore(&director.save()).expect("its own save");
    assert_eq!(restored.checksum(), director.checksum());
    let (mut kept, mut again) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        director.tick(&Spots::EMPTY, &mut kept);
        restored.tick(&Spots::EMPTY, &mut again);
        assert_eq!(kept, again);
    }
}
