//! Things that must make no difference.

use wavesmith::{Director, Fate, Level, SpawnOrder, Spots};
use wavesmith_tests::generate::{Generator, HORIZON};
use wavesmith_tests::levels::{Call, Player};

use super::{Match, TICKS, for_any_level, tick};
use crate::for_each_case;
use crate::pair::Pair;

#[track_caller]
pub(super) fn assert_agree(first: (&Director, &[SpawnOrder]), second: (&Director, &[SpawnOrder])) {
    let ((first, orders), (second, others)) = (first, second);
    let tick = first.now() - 1;
    assert_eq!(orders, others, "on tick {tick}");
    assert_eq!(first.events(), second.events(), "on tick {tick}");
    assert_eq!(first.dismissed(), second.dismissed(), "on tick {tick}");
    assert_eq!(first.progress(), second.progress(), "on tick {tick}");
    for order in orders {
        assert_eq!(
            first.properties(order),
            second.properties(order),
            "on tick {tick}"
        );
    }
}

/// A restored director runs its next tick in full, so this also shows that sleeping is harmless.
#[test]
fn saving_and_restoring_before_every_tick_changes_nothing() {
    let mut orders_given = 0;
    for_any_level(1, 24, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let mut twin =
            Director::from_level(&Level::from_bytes(&generated.level.to_bytes()).unwrap(), 0);
        twin.restore(&game.director.save()).unwrap();
        for step in 0..TICKS {
            let (calls, orders) = game.step(dice);
            let (before, after) = calls.split_at(dice.below(calls.len() as u64 + 1) as usize);
            before.iter().for_each(|call| call.apply(&mut twin));
            twin.restore(&twin.save()).unwrap();
            let others = tick(&mut twin, after);
            assert_agree((&game.director, &orders), (&twin, &others));
            if step % 8 == 7 {
                assert!(
                    game.director.save() == twin.save(),
                    "saves differ after step {step}"
                );
                assert_eq!(game.director.checksum(), twin.checksum());
                assert_eq!(game.director.why(&Player::SPOTS), twin.why(&Player::SPOTS));
            }
            orders_given += orders.len();
        }
    });
    assert!(orders_given > 1000, "only {orders_given} orders");
}

#[test]
fn reloading_the_same_level_changes_nothing() {
    for_any_level(4, 15, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let mut twin = game.director.clone();
        for _ in 0..TICKS {
            if dice.one_in(4) {
                assert_eq!(twin.reload(&generated.level), []);
            }
            let (calls, orders) = game.step(dice);
            let others = tick(&mut twin, &calls);
            assert_agree((&game.director, &orders), (&twin, &others));
        }
    });
}

fn shuffle(calls: &mut [Call], dice: &mut Generator) {
    for place in 1..calls.len() {
        calls.swap(place, dice.below(place as u64 + 1) as usize);
    }
}

#[test]
fn the_order_of_one_ticks_reports_does_not_matter() {
    let mut shuffled = 0;
    for_any_level(2, 30, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let mut twin = game.director.clone();
        for _ in 0..TICKS {
            let (mut calls, orders) = game.step(dice);
            shuffle(&mut calls, dice);
            let others = tick(&mut twin, &calls);
            assert_agree((&game.director, &orders), (&twin, &others));
            shuffled += usize::from(calls.len() > 2);
        }
        assert_eq!(game.director.checksum(), twin.checksum());
    });
    assert!(shuffled > 300, "only {shuffled} ticks had several reports");
}

#[test]
fn a_rollback_plays_the_same_again() {
    for_any_level(3, 15, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let mut twin = game.director.clone();
        for _ in 0..TICKS / 10 {
            let kept = game.director.clone();
            let steps = Vec::from_iter((0..10).map(|_| game.step(dice)));
            twin.fast_forward(7, &Player::SPOTS);
            twin.clone_from(&kept);
            for (calls, orders) in &steps {
                assert_eq!(tick(&mut twin, calls), *orders);
            }
            assert_eq!(game.director.checksum(), twin.checksum());
        }
    });
}

#[test]
fn a_plain_schedule_gives_the_same_orders_by_ticket_as_by_entry() {
    let mut reports = 0;
    for_each_case(12, |dice| {
        let mut by_entry = Pair::generate(dice).real;
        let mut by_ticket = by_entry.clone();
        let (points, regions) = dice.spots();
        let spots = Spots {
            points: &points,
            regions: &regions,
        };
        let (mut living, mut orders, mut others) =
            (Vec::<SpawnOrder>::new(), Vec::new(), Vec::new());
        for step in 0..HORIZON {
            while !living.is_empty() && dice.one_in(2) {
                let place = dice.below(living.len() as u64) as usize;
                assert!(by_ticket.report(living[place].ticket, Fate::Killed));
                assert_eq!(by_entry.died(living[place].entry, 1), 1);
                living[place].count -= 1;
                if living[place].count == 0 {
                    living.swap_remove(place);
                }
                reports += 1;
            }
            if step % 64 == 63 {
                by_ticket.restore(&by_ticket.save()).unwrap();
            }
            by_entry.tick(&spots, &mut orders);
            by_ticket.tick(&spots, &mut others);
            assert_eq!(orders, others, "on step {step}");
            living.extend(&orders);
            // Beyond this, the bound on tickets would hold one of them back.
            if living.len() > 5000 {
                break;
            }
        }
    });
    assert!(reports > 1000, "only {reports} reports");
}
