//! Replaying what a game recorded, and the calls that came with recordings.

use wavesmith::{Director, Fate, Level, Role, Spots};

use crate::sandbox::Sandbox;

const LEVEL: &str = "signal share: 0
kind grunt {}
kind imp {}
spots gates: (1, 1)
segment gate {
  checkpoint start
  spawn 2 grunt { every: 1s, spots: gates, near: 0..100 }
  when share * 3 == 1 { emit third }
}
segment hall { for: 1min }
";

/// A game that loses its first try after 90 ticks, and is then held up by an imp.
fn recording(level: &Level) -> String {
    let (mut director, mut orders) = (Director::from_level(level, 77), Vec::new());
    director.record(1 << 20);
    for step in 0..300 {
        if step == 90 {
            director.restart_at_checkpoint();
            director
                .adopt(level.kind("imp").unwrap(), 1, Role::Required)
                .unwrap();
        }
        director.tick(&Spots::EMPTY, &mut orders);
        if step > 80 {
            orders
                .iter()
                .for_each(|it| _ = director.report(it.ticket, Fate::Killed));
        }
    }
    director.recording().unwrap()
}

fn with_recording() -> Sandbox {
    let sandbox = Sandbox::new().file("a.wave", LEVEL);
    let level = wavesmith_build::compile_file(sandbox.path("a.wave")).unwrap();
    sandbox.file("game.calls", recording(&level))
}

#[test]
fn run_why_and_sim_replay_a_recording() {
    let sandbox = with_recording();
    let commands = ["run a.wave", "why a.wave --at 4s", "sim a.wave"];
    let outputs = commands.map(|it| sandbox.wave(&format!("{it} --calls game.calls")).ok());
    insta::assert_snapshot!(outputs.join("\n"));
}

#[test]
fn a_recording_refuses_another_level_seed_player_or_time() {
    let sandbox = with_recording().file("edited.wave", LEVEL.replace("spawn 2", "spawn 3"));
    let commands = [
        "run edited.wave",
        "run a.wave --seed 1",
        "sim a.wave --lifetime 1s",
        "why a.wave --at 1min",
    ];
    let outputs = commands.map(|it| sandbox.wave(&format!("{it} --calls game.calls")).stderr);
    insta::assert_snapshot!(outputs.join("\n"));
}

#[test]
fn a_replay_that_ends_differently_says_so() {
    let sandbox = with_recording();
    let edited = String::from_utf8(sandbox.read("game.calls"))
        .unwrap()
        .replace(r#""count":1"#, r#""count":2"#);
    let output = sandbox.piped("run a.wave --calls -", edited).stderr;
    assert!(output.contains("did not end as the game did"), "{output}");
}

#[test]
fn the_new_calls_work_by_hand_beside_a_player() {
    let sandbox = with_recording();
    let calls = r#"{"tick":0,"foci":[[0,0,0],[50,0,0]]}
{"tick":9,"spot_set":{"name":"gates","points":[[7,8,9]]}}
{"tick":9,"adopt":{"kind":"imp","count":2}}
{"tick":12,"signal":{"name":"share","value":"1/3"}}
{"tick":70,"restart":true}
"#;
    insta::assert_snapshot!(
        sandbox
            .piped("run a.wave --calls - --lifetime 0.5s", calls)
            .ok()
    );
}

#[test]
fn a_wrong_call_is_named() {
    let sandbox = with_recording();
    let calls = [
        r#""adopt":{"kind":"ipm","count":2}"#,
        r#""adopt":{"kind":"imp","count":0}"#,
        r#""spot_set":{"name":"gate"}"#,
        r#""start_at":{"segment":7}"#,
        r#""health":{"current":1,"max":2}"#,
        r#""killed":{"ticket":"first"}"#,
        r#""signal":{"name":"share","value":"1/0"}"#,
        r#""restore":"040""#,
        r#""restore":"0400""#,
        r#""fast_forward":99999999999"#,
    ];
    let outputs = calls.map(|call| {
        sandbox
            .piped("run a.wave --calls -", format!(r#"{{"tick":1,{call}}}"#))
            .fails(1)
    });
    insta::assert_snapshot!(outputs.join("\n"));
}

#[test]
fn a_recording_that_a_crash_cut_short_plays_to_its_last_whole_line() {
    let sandbox = with_recording();
    let whole = String::from_utf8(sandbox.read("game.calls")).unwrap();
    let cut = &whole[..whole.rfind(r#""killed""#).unwrap() + 4];
    assert!(
        sandbox
            .piped("run a.wave --calls -", cut)
            .ok()
            .contains("3 spawned in 1.53s")
    );
}

#[test]
fn why_says_when_the_game_has_left_no_spot_or_focus() {
    let sandbox = with_recording();
    for (call, reason) in [
        (
            r#""spot_set":{"name":"gates"}"#,
            "the game has emptied `gates`",
        ),
        (r#""foci":[]"#, "the game has set no focus"),
    ] {
        let answer = sandbox
            .piped(
                "why a.wave --at 1s --calls -",
                format!(r#"{{"tick":0,{call}}}"#),
            )
            .ok();
        assert!(answer.contains(reason), "{answer}");
    }
}

#[test]
fn a_jump_that_cannot_be_made_is_named() {
    let (sandbox, run) = (with_recording(), "run a.wave --for 1s --calls -");
    let error = sandbox
        .piped(run, r#"{"tick":1,"start_at":{"segment":"hall","round":9}}"#)
        .fails(1);
    assert!(error.contains("segment `hall` has no round 9"), "{error}");
    assert!(
        sandbox
            .piped(run, r#"{"tick":0,"restart":true}"#)
            .ok()
            .contains("no checkpoint has been passed")
    );
}
