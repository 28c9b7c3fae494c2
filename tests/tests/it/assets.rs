//! A level survives being stored, and a damaged one is refused or safe to play.

use wavesmith::{AssetError, Director, Entry, Level, Line, Schedule, Spots, Table};
use wavesmith_tests::generate::Generator;

use crate::for_each_case;

/// The magic number, the version and the body's length.
const HEADER_BYTES: usize = 16;

fn level(dice: &mut Generator) -> Level {
    Level::from_schedule(dice.schedule()).unwrap()
}

fn play(level: &Level) {
    let mut director = Director::from_level(level, 1);
    let mut orders = Vec::new();
    for _ in 0..10 {
        director.tick(&Spots::points(&[[1, 2, 3]]), &mut orders);
    }
    director.restore(&director.save()).unwrap();
}

/// Corrects the checksum, so that damage reaches the code behind it.
fn reseal(asset: &mut [u8]) {
    let (sealed, checksum) = asset.split_last_chunk_mut().unwrap();
    *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC)
        .checksum(sealed)
        .to_le_bytes();
}

#[test]
fn a_level_comes_back_from_both_forms() {
    for_each_case(60, |dice| {
        let level = level(dice);
        let (bytes, json) = (level.to_bytes(), level.to_json());
        for loaded in [Level::from_bytes(&bytes), Level::from_json(&json)].map(Result::unwrap) {
            assert_eq!(loaded.schedule(), level.schedule());
            assert_eq!(loaded.fingerprint(), level.fingerprint());
            assert_eq!(loaded.to_bytes(), bytes);
            assert_eq!(loaded.to_json(), json);
        }
    });
}

#[test]
fn an_asset_cut_short_or_with_a_wrong_bit_is_refused() {
    for_each_case(4, |dice| {
        let asset = level(dice).to_bytes();
        for at in 0..asset.len() {
            assert_eq!(Level::from_bytes(&asset[..at]), Err(AssetError::Truncated));
            let mut damaged = asset.clone();
            damaged[at] ^= 1 << dice.below(8);
            assert!(
                Level::from_bytes(&damaged).is_err(),
                "a wrong bit in byte {at}"
            );
        }
        assert!(Level::from_bytes(&[&asset[..], &[0]].concat()).is_err());
    });
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_played() {
    let (mut refused, mut played) = (0, 0);
    for_each_case(30, |dice| {
        let asset = level(dice).to_bytes();
        for _ in 0..40 {
            let mut damaged = asset.clone();
            let at = HEADER_BYTES + dice.below((asset.len() - HEADER_BYTES) as u64) as usize;
            let (length, fill) = (
                dice.one_of(&[1, 1, 5, 10]),
                dice.one_of(&[0, 1, 2, 0x7f, 0x80, 0xff]),
            );
            damaged[at..]
                .iter_mut()
                .take(length)
                .for_each(|byte| *byte = fill);
            reseal(&mut damaged);
            match Level::from_bytes(&damaged).inspect(play) {
                Ok(_) => played += 1,
                Err(_) => refused += 1,
            }
        }
    });
    assert!(
        refused > 200 && played > 200,
        "{refused} refused and {played} played"
    );
}

#[test]
fn json_with_any_number_replaced_is_refused_or_played() {
    let values = [
        "0",
        "-1",
        "1.5",
        "null",
        "4097",
        "2147483647",
        "4294967295",
        "18446744073709551615",
        "1e99",
    ];
    let (mut refused, mut played) = (0, 0);
    for_each_case(16, |dice| {
        let json = level(dice).to_json();
        let is_digit = |c: char| c.is_ascii_digit();
        let starts: Vec<usize> = json
            .match_indices(' ')
            .map(|(at, _)| at + 1)
            .filter(|&at| json[at..].starts_with(is_digit))
            .collect();
        for _ in 0..30 {
            let (before, rest) = json.split_at(dice.one_of(&starts));
            let edited = [
                before,
                dice.one_of(&values),
                rest.trim_start_matches(is_digit),
            ]
            .concat();
            match Level::from_json(&edited).inspect(play) {
                Ok(_) => played += 1,
                Err(_) => refused += 1,
            }
        }
    });
    assert!(
        refused > 100 && played > 100,
        "{refused} refused and {played} played"
    );
}

#[test]
fn json_refuses_an_unknown_field_at_every_depth() {
    for_each_case(4, |dice| {
        let json = level(dice).to_json();
        for (at, _) in json.match_indices("{\n").take(60) {
            let edited = format!("{}{{\"surplus\": 1,{}", &json[..at], &json[at + 1..]);
            let error = Level::from_json(&edited).unwrap_err().to_string();
            assert!(error.contains("surplus"), "{error}");
        }
    });
}

#[test]
fn a_newer_format_says_so() {
    let level = level(&mut Generator::new(
        wavesmith_tests::generate::Style::Everyday,
        0,
    ));
    let mut asset = level.to_bytes();
    asset[4] = 99;
    reseal(&mut asset);
    let mut json: serde_json::Value = serde_json::from_str(&level.to_json()).unwrap();
    json["version"] = 99.into();
    json["unheard_of"] = true.into();
    for loaded in [
        Level::from_bytes(&asset),
        Level::from_json(&json.to_string()),
    ] {
        assert!(
            matches!(loaded, Err(AssetError::Newer { found: 99, .. })),
            "{loaded:?}"
        );
    }
}

#[test]
fn the_json_level_of_the_manual_loads() {
    let page = include_str!("../../../docs/formats.md");
    let json = page.split("```json").nth(1).unwrap().split("```").next();
    let level = wavesmith::Level::from_json(json.unwrap()).unwrap();
    let ramp = wavesmith::Ramp::linear(30 * wavesmith::ONE, 120 * wavesmith::ONE);
    assert_eq!(level.schedule().phases[0].rate, ramp);
}

#[test]
fn json_refuses_a_kind_without_a_name() {
    let json = r#"{"version": 1, "schedule": {}, "kinds": [{}]}"#;
    let error = wavesmith::Level::from_json(json).unwrap_err();
    assert!(error.to_string().ends_with("a kind has no name"), "{error}");
}

#[test]
fn there_is_no_format_version_0() {
    let loaded = Level::from_json(r#"{"version": 0, "schedule": {}}"#);
    assert!(
        matches!(loaded, Err(AssetError::Damaged { .. })),
        "{loaded:?}"
    );
}

#[test]
fn defaults_and_blank_fields_are_left_out() {
    let entry = Entry::new(7, 1).in_line(Line::new(2, 3, [1, 0, 0], 0));
    let tables = vec![Table {
        cap: 9,
        ..Table::new(vec![entry])
    }];
    let level = Level::from_schedule(Schedule {
        cap: 8,
        tables,
        ..Schedule::default()
    })
    .unwrap();

    let line = [1, 2, 2, 3, 3, 2, 0, 0, 6, 0, 0];
    let entry = [&[1, 7, 2, 1, 4, 1, 6, 1], &line[..], &[0]].concat();
    let table = [&[1, 1], &entry[..], &[2, 9, 0]].concat();
    let schedule = [&[1, 60, 2, 8, 4, 1], &table[..], &[0]].concat();
    let section = [&[1, schedule.len() as u8], &schedule[..]].concat();
    assert_eq!(level.to_bytes()[HEADER_BYTES..][..section.len()], section);

    let json = level.to_json();
    for default in ["tick_rate", "phases", "tags", "cost", "spread"] {
        assert!(!json.contains(default), "{json}");
    }
}

#[test]
fn a_number_of_more_than_64_bits_is_refused() {
    let tables = vec![Table::new(vec![Entry::new(1, 1).from_tick(u64::MAX)])];
    let mut asset = Level::from_schedule(Schedule {
        tables,
        ..Schedule::default()
    })
    .unwrap()
    .to_bytes();
    let start = asset.windows(9).position(|it| it == [0xff; 9]).unwrap();
    asset[start + 9] = 3;
    reseal(&mut asset);
    let error = Level::from_bytes(&asset).unwrap_err().to_string();
    assert!(error.contains("out of range"), "{error}");
}

#[test]
fn json_refuses_entry_kinds_without_kinds() {
    let schedule = r#"{"tables": [{"entries": [{"id": 1}]}]}"#;
    let json = format!(r#"{{"version": 1, "schedule": {schedule}, "entry_kinds": [5]}}"#);
    let error = wavesmith::Level::from_json(&json).unwrap_err();
    assert!(
        error.to_string().ends_with("an entry has no kind"),
        "{error}"
    );
}
