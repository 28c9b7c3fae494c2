//! Saves of version 2 and 3 have no checksum, so a damaged one is either refused or played.

use wavesmith::Director;
use wavesmith_tests::generate::Generator;
use wavesmith_tests::plain::STREAM_BYTES;

use crate::pair::{NOW_AT, PHASE_BYTES, PHASES_AT, Pair};
use crate::{for_each_case, variant};

fn in_mid_game(dice: &mut Generator) -> Pair {
    let mut pair = Pair::generate(dice);
    for _ in 0..dice.below(120) {
        pair.meddle(dice, 3);
        pair.tick();
    }
    if dice.one_in(2) {
        pair.reweigh(dice);
    }
    pair
}

/// The name of the error, after checking that the refusal changed nothing.
fn refusal(director: &mut Director, save: &[u8]) -> String {
    let before = director.save();
    let error = director
        .restore(save)
        .expect_err("the save should be refused");
    assert_eq!(
        director.save(),
        before,
        "a refused restore changed the director"
    );
    variant(&error)
}

#[test]
fn a_save_of_the_wrong_length_is_refused() {
    for_each_case(8, |dice| {
        let mut pair = in_mid_game(dice);
        let save = pair.save();
        for length in 0..save.len() {
            assert_eq!(
                refusal(&mut pair.real, &save[..length]),
                "Length",
                "cut to {length} bytes"
            );
        }
        assert_eq!(
            refusal(&mut pair.real, &[&save[..], &[0]].concat()),
            "Length"
        );
    });
}

#[test]
fn each_refusal_names_its_cause() {
    for_each_case(20, |dice| {
        let mut pair = in_mid_game(dice);
        let save = pair.save();
        let mut with = |at: usize, bytes: &[u8]| {
            let mut damaged = save.clone();
            damaged[at..at + bytes.len()].copy_from_slice(bytes);
            let expected = variant(&pair.plain.restore(&damaged).unwrap_err());
            assert_eq!(refusal(&mut pair.real, &damaged), expected);
            expected
        };
        assert_eq!(with(0, &[1]), "Version");
        assert_eq!(with(0, &[99]), "Version");
        assert_eq!(with(4, &[!save[4]]), "Mismatch");

        let streams_at =
            PHASES_AT + PHASE_BYTES * pair.real.schedule().phases.len() + 4 * pair.ids.len();
        for stream in 0..5 {
            let mut damaged = save.clone();
            damaged[streams_at + stream * STREAM_BYTES..][12..STREAM_BYTES].fill(0);
            assert_eq!(refusal(&mut pair.real, &damaged), "Corrupt");
        }
        let mut other = Director::new(dice.schedule(), 0).unwrap();
        assert_eq!(refusal(&mut other, &save), "Mismatch");
    });
}

#[test]
fn a_damaged_save_is_refused_or_plays_as_its_bytes_say() {
    let (mut refused, mut played) = (0, 0);
    for_each_case(60, |dice| {
        let mut pair = in_mid_game(dice);
        let save = pair.save();
        for _ in 0..25 {
            let mut damaged = save.clone();
            // The clock and the phases come first, and matter most.
            let reach = if dice.one_in(2) {
                save.len()
            } else {
                PHASES_AT + 2 * PHASE_BYTES
            };
            let at = dice.below(reach as u64) as usize;
            match dice.below(4) {
                0 => damaged[at] ^= 1 << dice.below(8),
                1 => damaged[at..]
                    .iter_mut()
                    .take(8)
                    .for_each(|byte| *byte = 0xff),
                2 => damaged[at..].iter_mut().take(8).for_each(|byte| *byte = 0),
                _ => damaged[NOW_AT] = dice.below(256) as u8,
            }
            pair.restore(&save);
            if pair.real.restore(&damaged).is_err() {
                assert_eq!(pair.save(), save, "a refused restore changed the director");
                refused += 1;
                continue;
            }
            pair.plain
                .restore(&damaged)
                .expect("the real director took this save");
            for _ in 0..6 {
                pair.tick();
                pair.meddle(dice, 2);
            }
            pair.compare_queries();
            pair.save();
            played += 1;
        }
    });
    assert!(
        refused > 200 && played > 200,
        "{refused} refused and {played} played"
    );
}

#[test]
fn only_a_newer_version_is_called_newer() {
    let mut director = Director::new(wavesmith::Schedule::default(), 0).unwrap();
    let mut save = director.save();
    for (version, words) in [
        (0, "no release"),
        (1, "no release"),
        (6, "newer"),
        (99, "newer"),
    ] {
        save[0] = version;
        let error = director.restore(&save).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
