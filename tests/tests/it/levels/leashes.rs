//! Leashes, as a camp hands them out.

use wavesmith::Leash;
use wavesmith::LeashState::{Broken, Held, Stretched};

use super::game::level;

fn authored(top: &str, leash: &str) -> Option<Leash> {
    let level = level(&format!(
        "{top}\ntable t {{ entry a }}\ncamp c {{ table: t, slots: 1, respawn: 1s, {leash} }}"
    ));
    level.leash(level.camp("c").unwrap())
}

fn patient() -> Leash {
    authored("", "leash { tether: 30, break: 55, patience: 8s }").unwrap()
}

#[test]
fn the_tether_holds_and_the_break_breaks_at_their_very_distances() {
    let states = [0, 30, 31, 54, 55, u32::MAX].map(|distance| patient().check(distance, 0).state);
    assert_eq!(states, [Held, Held, Stretched, Stretched, Broken, Broken]);
}

#[test]
fn a_mob_on_either_boundary_does_not_flicker() {
    let mut leash = patient();
    assert!((0..999).all(|now| !leash.check(30, now).changed));
    let changes = (0..999).filter(|&now| leash.check(55 - now as u32 % 2, now).changed);
    assert_eq!(Vec::from_iter(changes), [0]);
    assert_eq!(leash.state(), Broken);
}

#[test]
fn a_mob_held_just_past_the_tether_breaks_on_patience() {
    let mut leash = patient();
    let changes = (100..999).filter(|&now| leash.check(31, now).changed);
    assert_eq!(Vec::from_iter(changes), [100, 580]);
    assert_eq!(leash.state(), Broken);
}

#[test]
fn coming_back_starts_patience_over() {
    let mut leash = patient();
    leash.check(40, 0);
    assert_eq!(leash.stretched_for(400), 400);
    leash.check(30, 400);
    assert_eq!(leash.stretched_for(450), 0);
    leash.check(40, 500);
    assert_eq!(leash.check(40, 979).state, Stretched);
    assert_eq!(leash.check(40, 980).state, Broken);
}

#[test]
fn changed_is_true_once_for_each_change_and_reset_once_for_each_break() {
    let mut leash = patient();
    let walk = [10, 40, 40, 60, 60, 40, 31, 30, 30, 60];
    let verdicts = walk.map(|distance| leash.check(distance, 0));
    assert_eq!(
        verdicts.map(|it| it.state),
        [
            Held, Stretched, Stretched, Broken, Broken, Broken, Broken, Held, Held, Broken
        ]
    );
    assert_eq!(
        verdicts.map(|it| u8::from(it.changed)),
        [0, 1, 0, 1, 0, 0, 0, 1, 0, 1]
    );
    assert_eq!(
        verdicts.map(|it| u8::from(it.reset)),
        [0, 0, 0, 1, 0, 0, 0, 0, 0, 1]
    );
}

#[test]
fn release_clears_a_broken_leash_wherever_the_mob_is() {
    let mut leash = patient();
    leash.check(60, 0);
    leash.release();
    assert_eq!((leash.state(), leash.stretched_for(999)), (Held, 0));
    assert_eq!(leash.check(40, 999).state, Stretched);
}

#[test]
fn by_default_a_leash_heals_and_time_does_not_break_it() {
    let mut leash = authored("", "leash { tether: 30, break: 55 }").unwrap();
    leash.check(40, 0);
    assert_eq!(leash.check(40, u64::MAX).state, Stretched);
    assert!(leash.check(55, u64::MAX).reset);

    let mut leash = authored("", "leash { tether: 30, break: 55, heals: false }").unwrap();
    let verdict = leash.check(55, 0);
    assert!(verdict.changed && !verdict.reset);
}

#[test]
fn each_mob_has_its_own_small_leash() {
    let first = patient();
    let mut second = first;
    second.check(60, 0);
    assert_eq!((first.state(), second.state()), (Held, Broken));
    assert!(size_of::<Leash>() <= 40);
    assert_eq!(authored("", ""), None);
}

#[test]
fn a_leash_is_in_the_games_lengths() {
    let leash = authored("position_scale: 100", "leash { tether: 0.5, break: 55 }").unwrap();
    assert_eq!((leash.tether(), leash.breaks_at()), (50, 5500));
    assert_eq!(Leash::new(30, 30), None);
}

#[test]
fn a_leash_made_in_code_may_not_heal() {
    let mut leash = Leash::new(30, 55).unwrap().with_healing(false);
    assert!(!leash.check(55, 0).reset);
}
