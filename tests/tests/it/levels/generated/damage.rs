//! Saves of versions 4 and 5 that have come to harm.

use wavesmith::{Director, DirectorError, Spots};
use wavesmith_tests::generate::Generator;
use wavesmith_tests::levels::{self, Generated, Player};

use super::super::game::level;
use super::{Match, for_any_level, for_each_from, for_each_level, tick};

/// The version, the fingerprint and the body's length.
const HEADER: usize = 20;

fn in_mid_game(generated: &Generated, dice: &mut Generator) -> Match {
    let mut game = Match::new(generated, dice);
    for _ in 0..5 + dice.below(60) {
        game.step(dice);
    }
    game
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for_each_level(6, 1, |generated, dice| {
        let director = &mut in_mid_game(generated, dice).director;
        let mut save = director.save();
        assert_eq!(save[..4], [4, 0, 0, 0]);
        for length in 0..save.len() {
            assert_eq!(
                director.restore(&save[..length]),
                Err(DirectorError::Length)
            );
        }
        assert_eq!(
            director.restore(&[&save[..], &[0]].concat()),
            Err(DirectorError::Length)
        );
        for bit in 0..8 * save.len() {
            save[bit / 8] ^= 1 << (bit % 8);
            assert!(director.restore(&save).is_err(), "bit {bit}");
            save[bit / 8] ^= 1 << (bit % 8);
        }
        assert_eq!(director.save(), save, "a refusal changed the director");
    });
}

#[test]
fn another_levels_save_is_refused() {
    let mut last: Option<Vec<u8>> = None;
    for_each_level(7, 4, |generated, _| {
        let mut director = Director::from_level(&generated.level, 0);
        if let Some(save) = last.replace(director.save()) {
            assert_eq!(director.restore(&save), Err(DirectorError::Mismatch));
        }
    });
}

/// Puts another number in place of one byte of a save or an asset, under a checksum that matches.
pub fn damaged(save: &[u8], header: usize, dice: &mut Generator) -> Vec<u8> {
    let mut body = save[header..save.len() - 4].to_vec();
    let place = dice.below(body.len() as u64) as usize;
    let (old, small) = (u64::from(body[place]), dice.below(8));
    let choices = [
        small,
        small,
        old + 1,
        old ^ 1,
        1 << 16,
        u32::MAX.into(),
        u64::MAX - small,
    ];
    let (mut number, mut bytes) = (dice.one_of(&choices), Vec::new());
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    body.splice(place..=place, bytes.into_iter().chain([number as u8]));
    with_body(save, header, &body)
}

fn with_body(save: &[u8], header: usize, body: &[u8]) -> Vec<u8> {
    let sealed = [
        &save[..header - 8],
        &(body.len() as u64).to_le_bytes(),
        body,
    ]
    .concat();
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    [&sealed[..], &CRC.checksum(&sealed).to_le_bytes()].concat()
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_plays_without_a_panic() {
    let (mut refused, mut played) = (0, 0);
    for_any_level(8, 6, |generated, dice| {
        let mut game = in_mid_game(generated, dice);
        let save = game.director.save();
        let later = Vec::from_iter((0..8).map(|_| game.step(dice).0));
        for _ in 0..120 {
            let director = &mut game.director;
            if director.restore(&damaged(&save, HEADER, dice)).is_err() {
                refused += 1;
                continue;
            }
            for status in director.why(&Player::SPOTS) {
                director.describe(&status);
            }
            for (step, calls) in later.iter().enumerate() {
                for order in tick(director, calls) {
                    director.properties(&order).get("hp");
                }
                director.progress();
                if step == 5 {
                    director.restart_at_checkpoint();
                }
            }
            director.save();
            played += 1;
        }
    });
    assert!(
        refused > 100 && played > 100,
        "{refused} refused, {played} played"
    );
}

#[test]
fn an_announced_order_that_is_larger_than_its_group_is_refused() {
    let level = level(
        "table t { entry a { count: 120 } }
         phase p for 1s { table: t, rate: 60/s, warn: 5t }",
    );
    let mut director = Director::from_level(&level, 0);
    director.fast_forward(2, &Spots::EMPTY);
    let save = director.save();
    let mut body = save[HEADER..save.len() - 4].to_vec();
    assert_eq!(director.restore(&with_body(&save, HEADER, &body)), Ok(()));
    // Of the counts in a save, an announced group's comes last.
    *body.iter_mut().rfind(|byte| **byte == 120).unwrap() = 119;
    let error = director.restore(&with_body(&save, HEADER, &body));
    let cause = "its tickets do not add up";
    assert_eq!(error, Err(DirectorError::Corrupt { cause }));
}

/// The checksum is worked out from the live state, and not from a save, so it could overlook a part.
#[test]
fn directors_have_one_checksum_exactly_if_they_have_one_save() {
    let mut different = 0;
    for_any_level(18, 8, |generated, dice| {
        let director = &mut in_mid_game(generated, dice).director;
        let (save, checksum) = (director.save(), director.checksum());
        for _ in 0..200 {
            if director.restore(&damaged(&save, HEADER, dice)).is_ok() {
                let is_same = director.save() == save;
                assert_eq!(director.checksum() == checksum, is_same);
                different += usize::from(!is_same);
            }
        }
    });
    assert!(different > 500, "only {different} saves differed");
}

#[test]
fn a_damaged_patchable_save_is_refused_or_plays_without_a_panic() {
    let (mut refused, mut played) = (0, 0);
    for_each_from(levels::dynamic_level, 17, 3, |generated, dice| {
        let director = &mut in_mid_game(generated, dice).director;
        let save = director.save_patchable();
        assert_eq!(save[..8], *b"\0WVS\x01\0\0\0");
        assert!(director.restore_patchable(&save[..save.len() - 1]).is_err());
        // What it holds has checksums of its own, which few edits leave whole.
        for bytes in (0..40)
            .map(|_| damaged(&save, HEADER + 4, dice))
            .chain([save.clone()])
        {
            match director.restore_patchable(&bytes) {
                Ok(_) => played += tick(director, &[]).len().max(1),
                Err(_) => refused += 1,
            }
        }
    });
    assert!(
        refused > 50 && played >= 3,
        "{refused} refused, {played} played"
    );
}
