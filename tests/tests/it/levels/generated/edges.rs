//! Values at the ends of their types, and edits in mid game.

use wavesmith::{Director, Level, Loss, Ratio};
use wavesmith_compiler::{Sources, compile};
use wavesmith_tests::generate::Generator;
use wavesmith_tests::levels::{self, Call, Player};

use super::{Match, TICKS, for_any_level, for_each_from, tick};

#[test]
fn wild_signals_and_a_far_focus_break_no_cap_and_no_save() {
    let wild = [i64::MIN, i64::MAX, -1, 1 << 32, 70_000].map(Ratio::from);
    let wild = [
        &wild[..],
        &[Ratio::new(1, i64::MAX), Ratio::new(i64::MAX, 3)],
    ]
    .concat();
    for_any_level(10, 12, |generated, dice| {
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
    for_any_level(11, 10, |generated, dice| {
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
    for_any_level(12, 10, |generated, dice| {
        let mut game = Match::new(generated, dice);
        for _ in 0..2 {
            (0..dice.below(40)).for_each(|_| _ = game.step(dice));
            let (other, now) = (
                dice.one_of(&[levels::level, levels::dynamic_level])(dice),
                game.director.now(),
            );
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

/// Takes a line out, or changes a digit.
fn edited(text: &str, dice: &mut Generator) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let place = dice.below(lines.len() as u64) as usize;
    lines[place] = match dice.below(3) {
        0 => lines[place].replace(['1', '3'], "2"),
        _ => String::new(),
    };
    lines.join("\n")
}

#[test]
fn a_reload_after_a_small_edit_gives_a_state_that_a_save_holds() {
    let mut reloads = 0;
    for_each_from(levels::dynamic_level, 13, 8, |generated, dice| {
        let (mut game, mut text) = (Match::new(generated, dice), generated.text.clone());
        for _ in 0..12 {
            let next = edited(&text, dice);
            let level = compile(&Sources::new("edited.wave", &next)).level;
            let has_signals = |it: &Level| it.signal("flag").is_ok() && it.signal("dial").is_ok();
            let Some(level) = level.filter(has_signals) else {
                continue;
            };
            let losses = game.director.reload(&level);
            let is_lost = |it: &Loss| matches!(it, Loss::Everything { .. });
            assert!(!losses.iter().any(is_lost), "{losses:?} for:\n{next}");
            let mut twin = Director::from_level(&level, 0);
            twin.restore(&game.director.save()).unwrap();
            for _ in 0..10 {
                let (calls, orders) = game.step(dice);
                assert_eq!(tick(&mut twin, &calls), orders, "in:\n{next}");
            }
            (text, reloads) = (next, reloads + 1);
        }
    });
    assert!(reloads > 30, "only {reloads} edits compiled");
}
