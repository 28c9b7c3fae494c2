//! Sums of properties, ages, rounds and margins; signals that follow play; and starting part of the way in.

use insta::assert_snapshot;

use crate::expect::holds;
use crate::sandbox::{Sandbox, json_lines};

/// Each check must hold, and its opposite must not.
#[track_caller]
fn assert_truths(level: &str, fields: &str, truths: &[&str]) {
    for truth in truths {
        assert!(
            holds(level, &format!("seeds: 1, {fields}, check {truth}")),
            "{truth}"
        );
        assert!(
            !holds(level, &format!("seeds: 1, {fields}, check not ({truth})")),
            "{truth}"
        );
    }
}

#[test]
fn any_numeric_property_adds_up_exactly() {
    let level = "kind rat { hp: 10, bounty: -0.5 }\nkind ogre { hp: 100.25 }\nkind ghost
        segment a { spawn 3 rat { every: 1s }, for: 5s }
        segment b { with { hp: base(hp) * 2 }, spawn 1 ogre, spawn 1 ghost, for: 5s }";
    let truths = [
        "sum(hp) == 230.5 and sum(bounty) == -1.5",
        "peak_sum(hp) == 200.5",
    ];
    assert_truths(level, "player: lifetime 1.5s", &truths);
    assert_truths(
        level,
        "player: lifetime 1.5s, segment: a",
        &["sum(hp) == 30 and peak_sum(hp) == 20"],
    );
    assert_truths(
        level,
        "player: idle, segment: b",
        &["sum(hp) == 200.5 and peak_sum(hp) == 230.5"],
    );
}

#[test]
fn the_longest_life_shows_what_a_player_never_gets_to() {
    let level = "kind rat { hp: 10 }\nsegment a { spawn 4 rat, for: 10s }";
    assert_truths(level, "player: kills 2/s", &["longest_life == 2s"]);
    assert_truths(level, "player: lifetime 45t", &["longest_life == 45t"]);
    assert_truths(level, "player: idle, segment: a", &["longest_life == 10s"]);
    let plain = "table t { entry rat }\nphase p 0s..5s { table: t, rate: 1/s }";
    assert_truths(plain, "player: idle", &["longest_life + first_spawn == 5s"]);
    let dismissed = "segment a { spawn 1 rat, at 2s { dismiss rat }, for: 10s }";
    assert_truths(dismissed, "player: idle", &["longest_life == 2s + 1t"]);
}

#[test]
fn a_constant_keeps_a_name_that_is_now_a_measure() {
    let level = "const sum: 3\nconst longest_life: 2\nkind rat { hp: 2 }\nspawn 3 rat";
    assert!(holds(
        level,
        "seeds: 1, check total == sum and sum(hp) == sum * longest_life"
    ));
}

#[test]
fn a_check_can_depend_on_the_round() {
    let level = "segment night repeat 4 { spawn 2 * round rat }";
    assert_truths(
        level,
        "segment: night, round: each",
        &["total == 2 * round"],
    );
    assert_truths(level, "segment: night, round: 3", &["total / round == 2"]);
    assert!(!holds(
        level,
        "seeds: 1, segment: night, round: each, check total <= round + 3"
    ));
}

/// The phase pauses while five are alive.
const STRESSED: &str = "signal stress: 0\ntable t { entry rat }
phase p 0s..10s { table: t, rate: live(if(stress < 1, 10/s, 0/s)) }";

#[test]
fn a_live_signal_follows_play() {
    let fields = "player: idle, signals { stress: live(alive / 5) }";
    assert_truths(STRESSED, fields, &["total == 5"]);
    assert_truths(
        STRESSED,
        "player: idle, signals { stress: live(time / 2s) }",
        &["total == 20"],
    );
    let recovers = "player: lifetime 1s, signals { stress: live(alive(rat) / 5) }";
    assert_truths(STRESSED, recovers, &["peak_alive == 5 and total > 30"]);
}

#[test]
fn a_failure_with_a_live_signal_can_be_watched() {
    let expect = "expect \"calm\" { seeds: 1, player: idle, signals { stress: live(alive / 5) }, check total > 5 }";
    let sandbox = Sandbox::with_level(&format!("{STRESSED}\n{expect}"));
    let stderr = sandbox.wave("test a.wave").stderr;
    let command = stderr.split_once("seed: wave ").unwrap().1.trim();
    let lines = sandbox
        .wave(&format!("{command} --format jsonl"))
        .json_lines();
    assert_eq!(lines.iter().filter(|it| it["kind"] == "rat").count(), 5);
    assert!(
        sandbox
            .wave("run a.wave --expect stormy")
            .fails(2)
            .contains("no expectation has that title")
    );
}

#[test]
fn an_expectation_replays_calls_from_beside_its_file() {
    let level = "signal go: false\nwhen go { spawn 2 rat }\nsegment a { for: 5s }
        expect \"it\" { seeds: 1, calls: \"games/one.calls\", check first_spawn == 90t }";
    let sandbox = Sandbox::new().file("levels/a.wave", level);
    assert!(sandbox.wave("test levels").stderr.contains("one.calls"));
    let sandbox = sandbox.file(
        "levels/games/one.calls",
        r#"{"tick":90,"signal":{"name":"go","value":true}}"#,
    );
    sandbox.wave("test levels").ok();
    let ran = sandbox
        .file("levels/games/one.calls", "\n{\"tick\":1}")
        .wave("test levels");
    assert!(
        ran.status == 1 && ran.stderr.contains("one.calls:2:"),
        "{ran:?}"
    );
}

#[test]
fn a_check_that_passes_shows_its_margin() {
    let level =
        "table t { entry grunt { weight: 3 }, entry rat }\nphase p 0s..10s { table: t, rate: 1/s }
        expect \"it\" {
          seeds: 20
          check total <= 12
          check 2s > longest_silence
          check total(rat) <= 8
          check total(rat) <= 3 in 60% of seeds
          check total(rat) <= total and total >= 9
          check total / duration <= 2/s
        }";
    assert_snapshot!(Sandbox::with_level(level).wave("test a.wave").ok());
}

#[test]
fn mistakes_name_their_cause() {
    let level = "signal stress: 0\nkind rat { hp: 5, rest: 2s }\nsegment a repeat 2 { spawn 1 + stress rat }";
    let mistakes = [
        "check sum < 5",
        "check sum(hq) < 5",
        "check sum(rat) < 5",
        "check peak_sum(rest) < 5",
        "check total < round",
        "check finishes, signals { stress: alive / 20 }",
        "check finishes, signals { stress: live(killed(rat)) }",
        "check finishes, signals { stress: live(1 to 5) }",
        "check total > stress, signals { stress: live(alive) }",
        "check finishes, calls: 5",
    ];
    let errors = mistakes.map(|body| {
        let ran = Sandbox::with_level(&format!("{level}\nexpect \"it\" {{ {body} }}"))
            .wave("check a.wave --format json");
        let [error] = &json_lines(&ran.stdout)[..] else {
            panic!("{body}: {ran:?}")
        };
        let [message, help] =
            ["message", "help"].map(|key| error[key].as_str().unwrap_or_default());
        format!("{body}\n  {message}\n  help: {help}")
    });
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn run_sim_and_why_start_in_a_segment_and_round() {
    let sandbox = Sandbox::with_level(
        "segment intro { spawn 1 bat }\nsegment night repeat 5 { spawn round rat }",
    );
    let start = "a.wave --segment night --round 4";
    let first = &sandbox
        .wave(&format!("run {start} --ticks 1 --format jsonl"))
        .json_lines()[0];
    assert_eq!(
        (&first["name"], &first["round"]),
        (&"night".into(), &4.into())
    );
    let report = &sandbox
        .wave(&format!("sim {start} --seeds 1 --format json"))
        .json_lines()[0];
    assert_eq!(report["parts"][0]["figures"][0]["median"], 4 + 5);
    let text = sandbox.wave(&format!("sim {start} --seeds 1")).ok();
    assert!(
        text.contains("from segment night, round 4")
            && text.ends_with("--segment night --round 4\n"),
        "{text}"
    );
    assert!(
        sandbox
            .wave(&format!("why {start} --at 1s"))
            .ok()
            .contains("round 4")
    );
    for (options, cause) in [
        ("--segment nite", "it has `intro`, `night`"),
        (
            "--segment night --round 6",
            "the last round of segment `night` is 5",
        ),
        ("--segment intro --round 2", "does not repeat"),
        ("--round 2", "--segment"),
    ] {
        assert!(
            sandbox
                .wave(&format!("run a.wave {options}"))
                .fails(2)
                .contains(cause),
            "{options}"
        );
    }
}
