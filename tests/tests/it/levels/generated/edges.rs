//! Values at the ends of their types, and edits in mid game.

use wavesmith::{Director, Loss, Ratio};
use wavesmith_tests::levels::{self, Call, Player};

use super::{Match, TICKS, for_each_level, tick};

#[test]
fn wild_signals_and_a_far_focus_break_no_cap_and_no_save() {
    let wild = [i64::MIN, i64::MAX, -1, 1 << 32, 70_000].map(Ratio::from);
    let wild = [
        &wild[..],
        &[Ratio::new(1, i64::MAX), Ratio::new(i64::MAX, 3)],
    ]
    .concat();
    for_each_level(10, 12, |generated, dice| {
        let mut director = Director::from_level(&generated.level, 0);
        let (dial, cap) = (
            generated.level.signal("dial").unwrap(),
            director.schedule().cap,
        );
        for _ in 0..TICKS / 2 {
            let far = [(); 3].map(|()| dice.one_of(&[i32::MIN, 0, i32::MAX]));
            let calls = [
                Call::Signal(dial, dice.one_of(&wild)),
                Call::Focus(far),
                Call::DespawnAll,
            ];
            let orders = tick(&mut director, &calls);
            assert!(director.load() <= cap.into());
            director.progress();
            if orders.len() > 1000 {
                break;
            }
        }
        let save = director.save();
        director.restore(&save).unwrap();
        assert!(director.save() == save);
    });
}

#[test]
fn a_reload_of_the_same_level_changes_nothing() {
    for_each_level(11, 10, |generated, dice| {
        let mut game = Match::new(generated, dice);
        let mut twin = game.director.clone();
        for step in 0..TICKS {
            if dice.one_in(10) {
                assert_eq!(twin.reload(&generated.level), []);
            }
            let (calls, orders) = game.step(dice);
            assert_eq!(tick(&mut twin, &calls), orders, "on step {step}");
            assert_eq!(twin.events(), game.director.events(), "on step {step}");
        }
        assert_eq!(twin.checksum(), game.director.checksum());
    });
}

#[test]
fn a_reload_of_quite_another_level_keeps_the_clock_and_plays_on() {
    for_each_level(12, 10, |generated, dice| {
        let mut game = Match::new(generated, dice);
        for _ in 0..2 {
            (0..dice.below(40)).for_each(|_| _ = game.step(dice));
            let (other, now) = (levels::level(dice), game.director.now());
            let losses = game.director.reload(&other.level);
            let is_lost = losses
                .iter()
                .any(|it| matches!(it, Loss::Everything { .. }));
            assert!(!is_lost, "{losses:?} for:\n{}", other.text);
            assert_eq!(game.director.now(), now);
            let living = game.player.living;
            game.player = Player::new(&other.level, dice);
            game.player.living = living;
            (0..20).for_each(|_| _ = game.step(dice));
            let save = game.director.save();
            game.director.restore(&save).unwrap();
        }
    });
}
