//! A short, rough game around whatever was accepted.

use wavesmith::{Director, Fate, SpawnOrder, Spots};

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
            std::hint::black_box(format!("{:?}", director.properties(order)));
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
        if step == 30 {
            director.restart_at_checkpoint();
        }
    }
    std::hint::black_box(director.progress());
    for status in director.why(&spots).iter().take(20) {
        std::hint::black_box(director.describe(status));
    }
    all
}

/// Plays on, and then checks that a save made there opens and goes on alike.
pub(crate) fn play_across_a_save(mut director: Director) {
    play(&mut director, 40);
    let mut restored = Director::from_level(director.level(), 0);
    restored.restore(&director.save()).expect("its own save");
    let (mut kept, mut again) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        director.tick(&Spots::EMPTY, &mut kept);
        restored.tick(&Spots::EMPTY, &mut again);
        assert_eq!(kept, again);
    }
}
