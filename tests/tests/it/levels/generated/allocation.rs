//! A level that is under way leaves the allocator alone.

use allocation_counter::measure;
use wavesmith::{Director, Level};
use wavesmith_tests::levels::{Call, Player};

use super::{Match, TICKS, for_any_level};

#[test]
fn a_director_can_be_cloned_and_shared_between_threads() {
    fn is_shareable<T: Clone + Send + Sync + 'static>() {}
    is_shareable::<Director>();
    is_shareable::<Level>();
}

#[test]
fn ticks_reports_and_rollbacks_do_not_allocate_once_warm() {
    let mut orders_given = 0;
    for_any_level(9, 20, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let has_checkpoint = |it: &Director| it.level().checkpoints().any(|at| it.reached(at));
        let (mut start, mut steps) = (game.director.clone(), Vec::new());
        for _ in 0..TICKS / 2 {
            let (calls, _) = game.step(dice);
            // A restart allocates, and so does the first checkpoint.
            if matches!(calls[..], [Call::Restart])
                || has_checkpoint(&game.director) != has_checkpoint(&start)
            {
                (start, steps) = (game.director.clone(), Vec::new());
            } else {
                steps.push(calls);
            }
        }
        let (mut director, mut copy, mut orders) = (start.clone(), start.clone(), Vec::new());
        let mut replay = || {
            director.clone_from(&start);
            for calls in &steps {
                calls.iter().for_each(|call| call.apply(&mut director));
                director.tick(&Player::SPOTS, &mut orders);
                director.progress();
                director.checksum();
                copy.clone_from(&director);
                orders_given += orders.len();
            }
        };
        replay();
        assert_eq!(measure(replay).count_total, 0);
    });
    assert!(orders_given > 1000, "only {orders_given} orders");
}

#[test]
fn a_long_game_does_not_keep_what_is_over() {
    let level = crate::levels::game::level(
        "spawn endless a { every: 1t }
         whenever time mod 2t == 0t every 1h { emit again }",
    );
    let (mut director, mut orders) = (Director::from_level(&level, 0), Vec::new());
    let mut play = |ticks| {
        for _ in 0..ticks {
            director.tick(&Player::SPOTS, &mut orders);
            assert!(director.report(orders[0].ticket, wavesmith::Fate::Killed));
        }
    };
    play(100);
    assert_eq!(measure(|| play(2000)).count_total, 0);
}
