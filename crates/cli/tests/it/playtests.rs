//! `wave sim --playtests`, with games that a director recorded.

use std::collections::VecDeque;

use insta::assert_snapshot;
use wavesmith::{Director, Fate, Level, Spots};

use crate::sandbox::Sandbox;

const LEVEL: &str =
    "kind rat { hp: 10 }\nkind ogre { hp: 90 }\ntable t { entry rat { weight: 3 }, entry ogre }
segment night repeat 3 { spawn 4 * round from t { every: 0.2s }, at 3s { spawn 2 rat } }";

/// Whether the oldest member dies, given its `hp`, its age, and how long it has been the oldest.
type IsDue = fn(i64, u64, u64) -> bool;

fn record(level: &Level, seed: u64, is_due: IsDue) -> String {
    let (mut director, mut orders) = (Director::from_level(level, seed), Vec::new());
    let (mut living, mut last_kill) = (VecDeque::new(), 0);
    director.record(1 << 20);
    while !director.is_finished() {
        let now = director.now();
        while let Some((ticket, ..)) = living
            .pop_front_if(|(_, hp, born)| is_due(*hp, now - *born, now - last_kill.max(*born)))
        {
            director.report(ticket, Fate::Killed);
            last_kill = now;
        }
        director.tick(&Spots::EMPTY, &mut orders);
        for order in &orders {
            let hp = director
                .properties(order)
                .get("hp")
                .unwrap()
                .as_number()
                .unwrap()
                .round();
            living.extend(std::iter::repeat_n(
                (order.ticket, hp, now),
                order.count as usize,
            ));
        }
    }
    director.recording().unwrap()
}

fn with_games(is_due: IsDue) -> Sandbox {
    let sandbox = Sandbox::with_level(LEVEL);
    let level = wavesmith_build::compile_file(sandbox.path("a.wave")).unwrap();
    (7..9).fold(sandbox, |it, seed| {
        it.file(&format!("games/{seed}.calls"), record(&level, seed, is_due))
    })
}

#[test]
fn it_recognises_each_sort_of_player() {
    let players: [(&str, IsDue); 4] = [
        ("kills 1.5/s", |_, _, turn| turn >= 40),
        ("damage 30/s", |hp, _, turn| turn >= 2 * hp as u64),
        ("lifetime 2.5s", |_, age, _| age >= 150),
        ("instant", |_, _, _| true),
    ];
    for (player, is_due) in players {
        let report = &with_games(is_due)
            .wave("sim a.wave --seeds 1 --playtests games --format json")
            .json_lines()[0];
        assert_eq!(
            report["fits"][0],
            serde_json::json!({ "player": player, "distance": 0.0 })
        );
    }
}

#[test]
fn a_recording_has_the_figures_of_the_model_that_plays_like_it() {
    let sandbox = with_games(|hp, _, turn| turn >= 2 * hp as u64);
    let level = wavesmith_build::compile_file(sandbox.path("a.wave")).unwrap();
    let sandbox = sandbox.file(
        "zero.calls",
        record(&level, 0, |hp, _, turn| turn >= 2 * hp as u64),
    );
    let report = &sandbox
        .wave("sim a.wave --seeds 1 --player \"damage 30/s\" --playtests zero.calls --format json")
        .json_lines()[0];
    assert_eq!(report["playtests"][0]["parts"], report["parts"]);
}

#[test]
fn the_table_has_a_row_for_each_game_of_this_level() {
    let sandbox = with_games(|hp, _, turn| turn >= 20 + hp as u64)
        .file("b.wave", LEVEL.replace("4 * round", "round"));
    let other = wavesmith_build::compile_file(sandbox.path("b.wave")).unwrap();
    let sandbox = sandbox
        .file("games/other.calls", record(&other, 1, |_, _, _| true))
        .file("games/notes.txt", "fun!");
    let ran = sandbox.wave("sim a.wave --seeds 5 --playtests games");
    assert_snapshot!(format!(
        "{}{}",
        ran.stderr,
        &ran.stdout[ran.stdout.find("playtests").unwrap()..]
    ));

    let ran = sandbox
        .file("games/torn.calls", "{\"tick\":")
        .wave("sim a.wave --seeds 1 --playtests games");
    assert!(
        ran.status == 1 && ran.stderr.contains("torn.calls:1:") && ran.stdout.contains("8.calls"),
        "{ran:?}"
    );
}

#[test]
fn a_folder_without_recordings_of_the_level_is_an_error() {
    let sandbox = with_games(|_, _, _| true).file("a.wave", "spawn 1 rat");
    assert!(
        sandbox
            .wave("sim a.wave --playtests games")
            .fails(2)
            .contains("is a recording of this level")
    );
    assert!(
        sandbox
            .wave("sim a.wave --playtests gone")
            .fails(2)
            .contains("cannot read `gone`")
    );
}
