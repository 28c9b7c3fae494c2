//! What a release has stored, every later one opens and plays alike. If one of these fails, fix the
//! code: the files in `tests/frozen` are never written again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use wavesmith::{AssetError, Director, DirectorError, Fate, Leash, Level, SpawnOrder, Spots};
use wavesmith_compiler::Sources;
use wavesmith_sim::{Calls, Scenario};
use wavesmith_tests::frozen::{LAST_STEP, describe_order, play};

struct Case(PathBuf);

fn case(name: &str) -> Case {
    Case(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("frozen")
            .join(name),
    )
}

fn cases() -> impl Iterator<Item = Case> {
    let paths = fs::read_dir(case("").0)
        .unwrap()
        .map(|it| it.unwrap().path());
    let folders = Vec::from_iter(paths.filter(|path| path.is_dir()));
    assert!(folders.len() >= 5, "{folders:?}");
    folders.into_iter().map(Case)
}

impl Case {
    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn asset(&self) -> Vec<u8> {
        fs::read(self.0.join("level.wavec")).unwrap()
    }

    fn level(&self) -> Level {
        Level::from_bytes(&self.asset()).unwrap()
    }

    /// A game may compile its levels again with a later release, and must still open its saves.
    fn forms(&self) -> [(&'static str, Level); 3] {
        let sources = Sources::new("level.wave", self.text("level.wave"));
        [
            ("asset", self.level()),
            ("JSON", Level::from_json(&self.text("level.json")).unwrap()),
            (
                "source",
                wavesmith_compiler::compile(&sources).level.unwrap(),
            ),
        ]
    }

    /// By the step on which each was made.
    fn files(&self, suffix: &str) -> BTreeMap<u32, Vec<u8>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|it| it.unwrap().path());
        paths
            .filter_map(|path| {
                let step = path.file_name()?.to_str()?.strip_suffix(suffix)?;
                Some((step.parse().unwrap(), fs::read(&path).unwrap()))
            })
            .collect()
    }

    fn saves(&self) -> BTreeMap<u32, Vec<u8>> {
        let saves = self.files(".save");
        assert!(!saves.is_empty(), "{:?} has no saves", self.0);
        saves
    }

    fn assert_transcript(&self, found: &str, how: &str) {
        let frozen = self.text("transcript.txt");
        for (found, frozen) in found.lines().zip(frozen.lines()) {
            assert_eq!(found, frozen, "{:?}, {how}", self.0);
        }
        assert_eq!(found.len(), frozen.len(), "{:?}, {how}", self.0);
    }
}

/// Each truncation, and each single flipped bit.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let flipped = (0..8 * bytes.len()).map(|bit| {
        let mut bytes = bytes.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    (0..bytes.len())
        .map(|end| bytes[..end].to_vec())
        .chain(flipped)
}

#[test]
fn levels_play_as_they_did() {
    for case in cases() {
        for (form, level) in case.forms() {
            case.assert_transcript(&play(&level, |_, _| {}), form);
        }
    }
}

#[test]
fn saves_go_on_as_they_did() {
    let mut versions = BTreeSet::new();
    for case in cases() {
        for (step, save) in case.saves() {
            versions.insert(save[0]);
            for (form, level) in case.forms() {
                let transcript = play(&level, |now, director| {
                    if now == step {
                        *director = Director::from_level(&level, 0);
                        director.restore(&save).unwrap();
                    }
                });
                case.assert_transcript(&transcript, &format!("{form}, from {step}.save"));
            }
        }
    }
    assert_eq!(Vec::from_iter(versions), [2, 3, 4, 5]);
}

#[test]
fn patchable_saves_go_on_as_they_did_and_open_in_an_edited_level() {
    let mut opened = 0;
    for case in cases() {
        let level = case.level();
        let edited = case.text("level.wave") + "\nsignal late: false\nwhen late { emit news }\n";
        for (step, save) in case.files(".patchable") {
            let transcript = play(&level, |now, director| {
                if now == step {
                    *director = Director::from_level(&level, 0);
                    assert_eq!(director.restore_patchable(&save), Ok(vec![]));
                }
            });
            case.assert_transcript(&transcript, &format!("from {step}.patchable"));

            let edited = wavesmith_compiler::compile(&Sources::new("level.wave", &*edited));
            let mut patched = Director::from_level(&edited.level.unwrap(), 0);
            let mut strict = Director::from_level(&level, 0);
            assert_eq!(patched.restore_patchable(&save), Ok(vec![]));
            strict.restore(&save).unwrap();
            // Not `finished`, which an edit works out afresh.
            let [patched, strict] = [patched, strict].map(|it| {
                let progress = it.progress();
                (
                    it.now(),
                    it.head_count(),
                    progress.segment,
                    progress.round,
                    progress.remaining,
                )
            });
            assert_eq!(patched, strict, "{step}.patchable");
            opened += 1;
        }
    }
    assert!(opened >= 4);
}

#[test]
fn a_recording_replays_to_the_orders_of_its_transcript() {
    let case = case("live");
    let calls = Calls::parse(&case.text("game.calls")).unwrap();
    let scenario = Scenario::new(&case.level()).with_calls(calls).unwrap();
    let (mut replay, mut replayed) = (scenario.start(0), Vec::new());
    while let Some(step) = replay.next_change(LAST_STEP.into()) {
        let line = |order| format!("{} {}", step.tick, describe_order(step.director, order));
        replayed.extend(step.orders.iter().map(line));
    }
    let transcript = case.text("transcript.txt");
    // A recording ends before the last step's tick. Only an order's line goes on with a count.
    let orders = transcript.lines().filter(|line| {
        let mut numbers = line.split(' ').map(|it| it.parse::<u32>().ok());
        numbers.next() != Some(Some(LAST_STEP)) && numbers.next().flatten().is_some()
    });
    assert_eq!(replayed, Vec::from_iter(orders));
    assert!(replayed.len() > 100);
}

#[test]
fn the_asset_and_the_json_hold_the_same_level() {
    for case in cases() {
        let [(_, asset), (_, json), _] = case.forms();
        assert!(asset == json, "{:?}", case.0);
    }
}

#[test]
fn plain_saves_are_still_written_byte_for_byte() {
    let mut compared = 0;
    for case in cases() {
        let saves = case.saves();
        play(&case.level(), |step, director| {
            if let Some(save) = saves.get(&step).filter(|save| save[0] < 4) {
                assert_eq!(&director.save(), save, "{:?}, {step}.save", case.0);
                compared += 1;
            }
        });
    }
    assert!(compared >= 3);
}

#[test]
fn what_a_game_stores_with_serde_opens() {
    let text = include_str!("../../frozen/serde.json");
    let (orders, leashes, fates): (Vec<SpawnOrder>, Vec<Leash>, Vec<Fate>) =
        serde_json::from_str(text).unwrap();
    assert_eq!(
        serde_json::json!([orders, leashes, fates]),
        text.parse::<serde_json::Value>().unwrap()
    );
    assert_eq!(orders[1].boss().unwrap().number(), 7);
    assert_eq!(leashes[1].stretched_for(130), 30);
}

#[test]
fn every_cut_and_every_flipped_bit_of_an_asset_is_refused() {
    for asset in cases().map(|case| case.asset()) {
        for bytes in damaged(&asset) {
            let error = Level::from_bytes(&bytes).unwrap_err();
            assert!(bytes.len() == asset.len() || error == AssetError::Truncated);
        }
    }
}

#[test]
fn every_cut_and_every_flipped_bit_of_a_save_is_refused_or_harmless() {
    let (mut refused, mut played, mut orders) = (0, 0, Vec::new());
    // The crowd's save is large, and has nothing more to break.
    for case in ["plain", "jitter", "script"].map(case) {
        let fresh = Director::from_level(&case.level(), 0);
        for save in case.saves().values().take(4) {
            for bytes in damaged(save) {
                let mut director = fresh.clone();
                if let Err(error) = director.restore(&bytes) {
                    assert!(bytes.len() == save.len() || error == DirectorError::Length);
                    refused += 1;
                    continue;
                }
                assert!(save[0] < 4, "{:?}: a damaged save was taken", case.0);
                (0..30).for_each(|_| director.tick(&Spots::EMPTY, &mut orders));
                played += 1;
            }
        }
    }
    assert!(refused > 10_000 && played > 1_000, "{refused}, {played}");
}
