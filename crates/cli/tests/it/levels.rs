//! `run`, `sim` and `test` on levels with segments, bosses, signals and camps.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::expect::holds;
use crate::sandbox::Sandbox;

const RAID: &str = r#"
signal players: 1
signal ready: true
kind orc { hp: 30, drops: [gold, meat] }
kind ogre { hp: 600 }

segment patrol repeat 2 {
  scroll: 60/s
  spawn round * players orc { spots: (100, 0), line { direction: (0, 1), gap: 10 }, with { hp: 30 * round } }
}
segment rest { checkpoint camp, emit music { track: "calm" }, until: time >= 1s and ready }
segment lair { spawn 1 ogre }

boss ogre {
  stage calm {}
  stage angry when health(ogre) <= 50% { spawn 2 orc as guards }
  on death { dismiss guards }
}
"#;

fn lines(level: &str, calls: &[Value], options: &str) -> Vec<Value> {
    let calls: String = calls.iter().map(|call| format!("{call}\n")).collect();
    let sandbox = Sandbox::with_level(level).file("calls", calls);
    sandbox
        .wave(&format!(
            "run a.wave --calls calls --format jsonl {options}"
        ))
        .json_lines()
}

fn ticks_where(lines: &[Value], key: &str, value: &str) -> Vec<u64> {
    lines
        .iter()
        .filter(|line| line[key] == value)
        .map(|line| line["tick"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_level_plays_until_it_finishes() {
    let sandbox = Sandbox::with_level(RAID);
    assert_snapshot!(sandbox.wave("run a.wave --player \"damage 60/s\"").ok());
    assert_snapshot!(
        sandbox
            .wave("run a.wave --player \"damage 60/s\" --format jsonl")
            .ok()
    );
}

#[test]
fn assets_give_what_their_source_gives() {
    let sandbox = Sandbox::with_level(RAID);
    for asset in ["a.wavec", "a.json"] {
        sandbox.wave(&format!("build a.wave -o {asset}")).ok();
        for command in [
            "run {} --format jsonl",
            "run {}",
            "sim {} --format json --seeds 3",
        ] {
            let of = |file| {
                sandbox
                    .wave(
                        &(command.replace("{}", file)
                            + " --player \"damage 60/s\" --signal players=2"),
                    )
                    .ok()
            };
            assert_eq!(of(asset), of("a.wave"));
        }
    }
}

#[test]
fn signals_come_from_options_and_from_calls() {
    let calls = [json!({"tick": 500, "signal": {"name": "ready", "value": true}})];
    let lines = lines(
        RAID,
        &calls,
        "--lifetime 1s --signal players=3 --signal ready=false",
    );
    assert_eq!(ticks_where(&lines, "kind", "orc").len(), 3 + 6);
    assert_eq!(ticks_where(&lines, "kind", "ogre"), [500]);
}

#[test]
fn a_decimal_in_a_call_is_read_exactly() {
    let level = "signal stress: 0%\nwhen stress == 99% { spawn 1 orc }";
    let calls = [json!({"tick": 7, "signal": {"name": "stress", "value": 0.99}})];
    assert_eq!(
        ticks_where(&lines(level, &calls, "--ticks 9"), "kind", "orc"),
        [7]
    );
}

#[test]
fn health_and_tickets_drive_a_boss() {
    let level = RAID.replace("segment patrol", "spawn 1 ogre as first\nsegment patrol");
    for of in ["ogre", "first"] {
        let calls = [
            json!({"tick": 10, "health": {"of": of, "current": 151, "max": 300}}),
            json!({"tick": 20, "health": {"of": of, "current": 150, "max": 300}}),
            json!({"tick": 30, "killed": {"ticket": 0}}),
        ];
        let lines = lines(&level, &calls, "--ticks 40");
        assert_eq!(
            [
                ticks_where(&lines, "name", "angry"),
                ticks_where(&lines, "event", "dismiss")
            ],
            [[20], [30]]
        );
    }
}

#[test]
fn each_fate_reaches_the_director() {
    let level = "segment one { spawn 1 [knight, squire] }";
    let tickets: Vec<_> = lines(level, &[], "--ticks 1")
        .iter()
        .filter_map(|line| line["ticket"].as_u64())
        .collect();
    let after = |calls: &[(u64, &str, Value)]| {
        let first = json!({"tick": 1, "killed": {"ticket": tickets[1]}});
        let calls: Vec<_> = calls
            .iter()
            .map(|(tick, fate, details)| json!({"tick": tick, *fate: details}))
            .chain([first])
            .collect();
        let lines = lines(level, &calls, "--ticks 20");
        (
            ticks_where(&lines, "kind", "knight"),
            ticks_where(&lines, "event", "finished"),
        )
    };
    let knight = json!({"ticket": tickets[0]});
    assert_eq!(
        after(&[(5, "despawned", knight.clone())]),
        (vec![0], vec![5])
    );
    assert_eq!(
        after(&[(5, "unplaced", knight.clone())]),
        (vec![0, 5], vec![])
    );
    let split = (5, "split", json!({"ticket": tickets[0], "into": 2}));
    assert_eq!(
        after(&[split, (6, "killed", knight.clone()), (7, "killed", knight)]),
        (vec![0], vec![7])
    );
}

#[test]
fn a_late_report_starts_a_camps_timer_at_the_death() {
    let level =
        "table pack { entry wolf }\ncamp den { table: pack, slots: 1, respawn: 100t, near: 0 }";
    let calls = [
        json!({"tick": 50, "killed": {"ticket": 0, "at": 20}}),
        json!({"tick": 60, "focus": [10, 0, 4]}),
    ];
    let lines = lines(level, &calls, "--ticks 200");
    assert_eq!(ticks_where(&lines, "camp", "den"), [0, 120]);
    assert_eq!(
        (&lines[1]["position"], &lines[1]["slot"]),
        (&json!([10, 0, 4]), &json!(0))
    );
}

#[test]
fn what_is_dismissed_leaves_the_game() {
    let level = "segment one { spawn 3 orc as band, at 1s { dismiss band } }";
    assert_eq!(
        ticks_where(&lines(level, &[], ""), "event", "finished"),
        [61]
    );
}

#[test]
fn mistakes_in_the_options_and_calls_are_named() {
    let sandbox = Sandbox::with_level(RAID)
        .file("b.wave", "spawn 1 orc")
        .file(
            "signal",
            "\n{\"tick\":1,\"signal\":{\"name\":\"player\",\"value\":2}}",
        )
        .file(
            "text",
            r#"{"tick":1,"signal":{"name":"players","value":"2"}}"#,
        )
        .file(
            "health",
            r#"{"tick":1,"health":{"of":"troll","current":1,"max":2}}"#,
        )
        .file("stale", r#"{"tick":1,"killed":{"ticket":99}}"#);
    let errors = [
        ("a.wave --signal player=2", 2),
        ("a.wave --signal players", 2),
        ("a.wave --signal ready=1", 2),
        ("a.wave --signal players=many", 2),
        ("a.wave --player kills", 2),
        ("b.wave --player \"damage 5/s\"", 2),
        ("a.wave --calls signal", 1),
        ("a.wave --calls text", 1),
        ("a.wave --calls health", 1),
    ];
    let errors =
        errors.map(|(arguments, status)| sandbox.wave(&format!("run {arguments}")).fails(status));
    assert_snapshot!(errors.concat() + &sandbox.wave("run a.wave --calls stale").stderr);
}

#[test]
fn segments_and_rounds_get_their_own_figures() {
    let level = format!("{RAID}segment secret {{ spawn 1 orc }}")
        .replace("spawn 1 ogre", "spawn 1 ogre, until: not ready");
    assert_snapshot!(
        Sandbox::with_level(&level)
            .wave("sim a.wave --seeds 2 --for 1min --player \"damage 60/s\"")
            .ok()
    );
}

#[test]
fn checks_measure_a_segment_or_a_round() {
    let with = |body: &str| holds(RAID, &format!("seeds: 1, player: damage 60/s, {body}"));
    assert!(with(
        "segment: patrol, signals { players: 2 }, check total == 3 * players and duration == 5s"
    ));
    assert!(with(
        "segment: patrol, round: 2, check total == 2 and duration == 2s"
    ));
    assert!(with(
        "segment: lair, check first_spawn(orc) == 5s and duration == 10s + 1t"
    ));
    assert!(with(
        "signals { ready: false }, for: 1min, segment: rest, check not finishes"
    ));
    assert!(!with(
        "signals { ready: false }, for: 1min, segment: lair, check total >= 0"
    ));
}

#[test]
fn a_check_on_each_round_names_the_worst() {
    let level = "segment wave repeat 5 { spawn 10 - (round - 3) * (round - 3) orc }";
    assert!(holds(
        level,
        "seeds: 1, segment: wave, round: each, check total >= 6 and total <= 10"
    ));
    let sandbox = Sandbox::with_level(&format!(
        "{level}\nexpect \"it\" {{ segment: wave, round: each, check total < 9 }}"
    ));
    assert!(
        sandbox
            .wave("test a.wave")
            .stderr
            .contains("`total` is 10 (segment wave, round 3, from 7.5s)")
    );
}

#[test]
fn a_phase_in_a_segment_ends_with_its_total() {
    let level = "table t { entry orc }\nsegment wait { for: 2s }\nsegment fight { phase p 1s.. { table: t, rate: 1/s, total: 3 } }";
    assert!(holds(
        level,
        "seeds: 1, phase: p, check total == 3 and duration == 3s and finishes"
    ));
}

#[test]
fn a_stay_cut_short_fails_only_for_what_it_has_already_done() {
    let level = "signal n: 0\nsegment a { set n: n + 1, spawn n orc, for: 4s }\nsegment b { for: 1s, next: a }";
    let with = |check: &str| {
        holds(
            level,
            &format!("seeds: 1, for: 11s, segment: a, check {check}"),
        )
    };
    assert!(with("duration == 4s") && with("finishes") && with("total <= 3"));
    assert!(!with("total <= 2") && !with("duration > 4s") && !with("duration == 4s and total < 3"));
}

#[test]
fn time_at_the_cap_is_how_long_a_spawn_waited() {
    let level = "spawn 2 orc { cap: 1 }";
    assert!(holds(
        level,
        "seeds: 1, player: lifetime 3s, check time_at_cap == 3s"
    ));
    assert!(holds(
        "spawn 2 orc { cap: 2 }",
        "seeds: 1, player: idle, check time_at_cap == 0s"
    ));
}

#[test]
fn endless_rounds_do_not_make_an_endless_report() {
    let sandbox = Sandbox::with_level("segment wave repeat forever { spawn 1 orc }");
    let report = &sandbox
        .wave("sim a.wave --seeds 2 --for 1min --player instant --format json")
        .json_lines()[0];
    assert_eq!(
        (
            report["parts"].as_array().unwrap().len(),
            &report["has_more_rounds"]
        ),
        (102, &json!(true))
    );
}
