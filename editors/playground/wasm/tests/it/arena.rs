use serde_json::{Value, json};
use wavesmith_compiler::{Compiler, MemoryFiles};
use wavesmith_sim::{Scenario, default_player};

use crate::{Client, game};

fn playing(text: &str, player: &str, seconds: u32) -> (Client, Value) {
    let mut client = Client::with(&[("a.wave", text)]);
    let start = client.ask(
        "arena.start",
        json!({ "path": "a.wave", "game": game(player), "seconds": seconds }),
    );
    (client, start["frame"].clone())
}

fn edit(client: &mut Client, text: &str) -> Value {
    client.write(&[("a.wave", text)]);
    client.ask(
        "arena.reload",
        json!({ "path": "a.wave", "game": game("idle") }),
    )["frame"]
        .clone()
}

fn seek(client: &mut Client, tick: u64) -> Value {
    client.ask("arena.seek", json!({ "tick": tick }))
}

fn overview(client: &mut Client) -> Value {
    let mut pieces = (0..1000).map(|it| client.ask("arena.overview", json!({ "afresh": it == 0 })));
    pieces.find(|it| it["isComplete"] == true).unwrap()
}

#[test]
fn the_examples_play_as_in_the_simulator() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../examples")).unwrap();
    let paths = folder
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "wave"));
    let texts = Vec::from_iter(paths.map(|it| std::fs::read_to_string(it).unwrap()));
    assert!(texts.len() > 10);
    for text in texts {
        let level = Compiler::new()
            .compile("a.wave", &text, &mut MemoryFiles::new())
            .compilation
            .level
            .unwrap();
        let scenario = Scenario::new(&level).with_player(default_player()).unwrap();
        let (mut run, mut spawned, mut alive) = (scenario.start(0), 0, Vec::new());
        while let Some(step) = run.next_change(100 * 60 + 1) {
            spawned += step.orders.iter().map(|it| it.count).sum::<u32>();
            alive = step.alive_by_kind.to_vec();
        }
        let (_, frame) = playing(&text, "kills 2/s", 100);
        assert_eq!(
            (&frame["spawned"], &frame["aliveByKind"]),
            (&json!(spawned), &json!(alive)),
            "{text}"
        );
    }
}

#[test]
fn scrubbing_replays_what_the_user_did_until_they_do_something_else() {
    let text = "signal alarm: false\nspawn 9 bat { batch: 3, cap: 3 }\nwhen alarm { spawn 1 dog { near: 0 } }";
    let (mut client, frame) = playing(text, "idle", 1);
    let victim = frame["members"][1]["id"].clone();
    let frame = client.ask("arena.kill", json!({ "member": victim }));
    assert!(
        frame["members"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["id"] != victim)
    );
    assert_eq!(
        client.ask("arena.kill", json!({ "member": victim }))["alive"],
        2
    );
    seek(&mut client, 90);
    client.ask("arena.setFocus", json!({ "at": [70, 80] }));
    client.ask(
        "arena.setSignal",
        json!({ "name": "alarm", "value": "true" }),
    );
    let later = seek(&mut client, 120);
    assert_eq!(later["members"][2]["at"], json!([70, 80]));
    assert_eq!(later["signals"][0]["given"], "true");

    assert_eq!(seek(&mut client, 30)["alive"], 3);
    assert_eq!(seek(&mut client, 120), later);
    seek(&mut client, 30);
    client.ask("arena.setFocus", json!({ "at": [1, 1] }));
    assert_eq!(seek(&mut client, 120)["spawned"], 3);
}

#[test]
fn an_edit_reloads_the_level_and_going_back_replays_the_edited_one() {
    let (mut client, before) = playing("spawn 99 bat { every: 1s }", "idle", 4);
    let after = edit(&mut client, "spawn 99 bat { every: 0.5s }");
    assert_eq!(
        (&after["tick"], &after["members"]),
        (&before["tick"], &before["members"])
    );
    // Five are alive, and three more come in the next 1.75 seconds.
    assert_eq!(seek(&mut client, 345)["alive"], 8);
    assert_eq!(overview(&mut client)["peaks"][5], 8);
    assert_eq!(seek(&mut client, 180)["alive"], 7);
}

#[test]
fn an_edit_that_a_reload_would_miss_is_played_up_to_the_same_moment() {
    let (mut client, _) = playing("spawn 1 bat", "idle", 4);
    let frame = edit(&mut client, "spawn 1 bat\nspawn 2 dog");
    assert_eq!((&frame["tick"], &frame["alive"]), (&json!(240), &json!(3)));
}

#[test]
fn a_signal_follows_its_edited_declaration() {
    let (mut client, _) = playing("signal stress: 0%\nspawn 1 bat", "idle", 1);
    let signal = edit(&mut client, "signal stress: 40%\nspawn 1 bat")["signals"][0].clone();
    assert_eq!(
        (&signal["number"], &signal["control"]),
        (&json!(0.4), &json!("share"))
    );
}

#[test]
fn the_overview_ends_a_second_after_the_last_death() {
    let (mut client, _) = playing("segment a repeat 2 { spawn 1 bat }", "lifetime 2s", 0);
    let overview = overview(&mut client);
    assert_eq!(
        (&overview["length"], &overview["ends"]),
        (&json!(300), &json!(true))
    );
    assert_eq!(
        overview["parts"],
        json!([[0, "a 1"], [120, "a 2"], [240, ""]])
    );
}

#[test]
fn a_level_that_floods_the_arena_is_stopped() {
    let text = "table t { entry bat }\nphase p 0s.. { table: t, rate: 60/s, group: 4000 }";
    let (mut client, frame) = playing(text, "idle", 100_000);
    assert_eq!(frame["isOverrun"], true);
    assert_eq!(frame["members"].as_array().unwrap().len(), 1500);
    assert_eq!(overview(&mut client)["length"], frame["tick"]);
}

#[test]
fn a_frame_of_a_busy_level_stops_short() {
    let (mut client, _) = playing(
        "spawn endless bat { every: 1t }\nsegment s { until: time > 9h }",
        "instant",
        0,
    );
    let tick = client.ask("arena.advance", json!({ "tick": u32::MAX }))["tick"]
        .as_u64()
        .unwrap();
    assert!((100..30_000).contains(&tick), "{tick}");
}
