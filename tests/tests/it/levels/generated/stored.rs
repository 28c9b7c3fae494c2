//! Generated levels as assets and as JSON, and the versions that they and their saves get.

use wavesmith::{Director, Level};
use wavesmith_tests::levels::{self, Player};

use super::damage::damaged;
use super::{Match, for_each_from, tick};
use crate::levels::game::idle;

/// The magic number, the version and the body's length.
const HEADER: usize = 16;

/// Of the asset and the JSON, which must agree.
fn version(level: &Level) -> u8 {
    let json: serde_json::Value = serde_json::from_str(&level.to_json()).unwrap();
    let version = level.to_bytes()[4];
    assert_eq!(json["version"], version);
    version
}

#[test]
fn a_dynamic_level_comes_back_from_both_forms() {
    for_each_from(levels::dynamic_level, 14, 10, |generated, _| {
        let level = &generated.level;
        let loaded = [
            Level::from_bytes(&level.to_bytes()),
            Level::from_json(&level.to_json()),
        ];
        for loaded in loaded.map(Result::unwrap) {
            assert!(loaded == *level);
            assert_eq!(loaded.fingerprint(), level.fingerprint());
        }
    });
}

#[test]
fn a_level_that_the_first_versions_can_hold_is_written_in_them() {
    for_each_from(levels::wide_level, 15, 10, |generated, dice| {
        assert_eq!(version(&generated.level), 1);
        let mut game = Match::new(generated, dice);
        for _ in 0..40 {
            game.step(dice);
            assert_eq!(game.director.save()[0], 4);
        }
    });
}

#[test]
fn each_later_feature_gets_the_later_versions_that_it_needs() {
    let known = "signal n: 1\nkind a { price: 9 }\ntable t { entry a }\nspots s: [(0, 0), (1, 1)]";
    for (text, asset, save) in [
        ("spawn once(n) + pow(2, 2) + nth(2, [1, 2]) a", 1, 4),
        ("spawn pow(2, n) a", 2, 4),
        ("if n > 0 { emit yes } else { emit no }", 2, 4),
        ("segment s2 repeat 2 { segment inner { for: 1s } }", 2, 4),
        ("when held(n > 0) > 1s { emit e }", 2, 5),
        ("spawn 1 a { warn: 1s }", 2, 5),
        ("spawn 1 a { spots: s, pick_spot: in_turn }", 2, 5),
        ("table u { pick: shuffled, entry a }\nspawn 1 from u", 2, 5),
        ("phase p 0s.. { table: t, spend: price, rate: 1/s }", 2, 5),
    ] {
        let mut game = idle(&format!("{known}\n{text}"));
        let found = (version(&game.level), game.run(3).director().save()[0]);
        assert_eq!(found, (asset, save), "{text}");
    }
}

#[test]
fn damage_to_a_dynamic_asset_behind_a_good_checksum_is_refused_or_plays_without_a_panic() {
    let (mut refused, mut played) = (0, 0);
    for_each_from(levels::dynamic_level, 16, 5, |generated, dice| {
        let asset = generated.level.to_bytes();
        for _ in 0..100 {
            let Ok(level) = Level::from_bytes(&damaged(&asset, HEADER, dice)) else {
                refused += 1;
                continue;
            };
            let mut director = Director::from_level(&level, 0);
            for _ in 0..12 {
                for order in tick(&mut director, &[]).iter().take(9) {
                    director.properties(order).get("hp");
                }
            }
            director.progress();
            director.why(&Player::SPOTS);
            director.restore(&director.save()).unwrap();
            played += 1;
        }
    });
    assert!(
        refused > 50 && played > 50,
        "{refused} refused, {played} played"
    );
}
