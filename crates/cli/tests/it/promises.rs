//! What scripts rely on. A release may add to these lists, but never take from them.

use serde_json::Value;

use crate::sandbox::{Sandbox, json_lines};

#[test]
fn options_and_formats() {
    const PLAYING: &str =
        "--player --lifetime --signal --calls --expect --segment --round --set --stdin-path";
    let sandbox = Sandbox::new();
    for (command, options, formats) in [
        ("new", String::new(), ""),
        (
            "check",
            "--deny-warnings --set --stdin-path".into(),
            "human, short, json",
        ),
        (
            "run",
            format!("--seed --for --ticks {PLAYING}"),
            "human, jsonl",
        ),
        (
            "sim",
            format!("--seeds --for --ticks --no-limit --html --seed --playtests {PLAYING}"),
            "human, json, csv",
        ),
        (
            "diff",
            format!("--seeds --for --ticks --no-limit --html {PLAYING}"),
            "human, json, markdown",
        ),
        (
            "tune",
            "--vary --write --name --line --set --stdin-path".into(),
            "human, json",
        ),
        ("why", format!("--at --seed {PLAYING}"), "human, json"),
        (
            "test",
            "--name --line --set --stdin-path".into(),
            "human, short, json",
        ),
        (
            "build",
            "-o --out -w --watch --depfile --no-cache --set --stdin-path".into(),
            "bin, json",
        ),
        ("fmt", "--check".into(), ""),
        ("explain", String::new(), ""),
        ("lsp", String::new(), ""),
        ("completions", String::new(), ""),
    ] {
        let help = sandbox.wave(&format!("{command} -h")).ok();
        let rows = help
            .lines()
            .filter(|line| line.starts_with("  -") || line.starts_with("      --"));
        let words =
            rows.flat_map(|row| row.split_whitespace().take_while(|it| it.starts_with('-')));
        let mut found: Vec<_> = words.map(|word| word.trim_end_matches(',')).collect();
        let mut expected: Vec<_> = options
            .split_whitespace()
            .chain(["-h", "--help", "--color"])
            .collect();
        if !formats.is_empty() {
            expected.push("--format");
            let refusal = sandbox.wave(&format!("{command} --format none")).fails(2);
            assert!(
                refusal.contains(&format!("[possible values: {formats}]")),
                "{refusal}"
            );
        }
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "wave {command}");
    }
}

#[track_caller]
fn assert_keys(object: &Value, expected: &str) {
    let mut found: Vec<_> = object
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    let mut expected: Vec<_> = expected.split(' ').collect();
    found.sort_unstable();
    expected.sort_unstable();
    assert_eq!(found, expected);
}

const PLACE: &str = "file line column end_line end_column";

const LEVEL: &str = "table t { entry rat }
phase p for 9s { table: t, rate: 60/s }
camp den { table: t, slots: 1, respawn: 9s }
segment a repeat 2 { for: 1s }
segment b { for: 1s }
expect \"none\" { seeds: 1, check total == 0 }";

#[test]
fn keys_of_mistakes_and_failed_checks() {
    let sandbox = Sandbox::with_level(LEVEL).file("b.wave", "cap: 1\ncap: 2\noverlp: true");
    let keys = format!("{PLACE} severity code message labels help fixes");
    let failed = &json_lines(&sandbox.wave("test a.wave --format json").stdout)[0];
    assert_keys(failed, &keys);
    assert_eq!(failed["code"], "check-failed");

    let mistakes = json_lines(&sandbox.wave("check b.wave --format json").stdout);
    assert_keys(&mistakes[0], &keys);
    assert_keys(&mistakes[0]["labels"][0], &format!("{PLACE} message"));
    assert_keys(&mistakes[1]["fixes"][0], "title edits");
    assert_keys(
        &mistakes[1]["fixes"][0]["edits"][0],
        &format!("{PLACE} text"),
    );
}

#[test]
fn keys_of_a_run() {
    const ORDER: &str = "tick entry kind count speed position spot group member members ticket";
    let lines = Sandbox::with_level(LEVEL)
        .piped(
            "run a.wave --ticks 2 --calls - --format jsonl",
            r#"{"tick":1,"save":true}"#,
        )
        .json_lines();
    let with = |key| lines.iter().find(|line| line.get(key).is_some()).unwrap();
    assert_keys(with("phase"), &format!("{ORDER} phase"));
    assert_keys(with("camp"), &format!("{ORDER} camp slot"));
    assert_keys(with("save"), "tick save");
}

#[test]
fn keys_of_a_report() {
    let report = &Sandbox::with_level(LEVEL)
        .wave("sim a.wave --seeds 1 --for 1.5s --format json")
        .json_lines()[0];
    assert_keys(
        report,
        "seeds player tick_rate limit parts unreached has_more_rounds",
    );
    assert_keys(&report["unreached"][0], "part name");
    let parts = report["parts"].as_array().unwrap();
    let words = Vec::from_iter(parts.iter().map(|part| &part["part"]));
    assert_eq!(words, ["level", "phase", "segment", "round", "round"]);
    assert_keys(&parts[0], "part reached unfinished figures");
    assert_keys(&parts[3], "part name round reached unfinished figures");
    assert_keys(
        &parts[0]["figures"][1],
        "measure kind min p5 median p95 max worst_seed",
    );
}

#[test]
fn keys_of_an_answer() {
    let answers = Sandbox::with_level("cap: 1\nspawn 2 rat")
        .wave("why a.wave --at 1s --format json")
        .json_lines();
    assert_keys(
        &answers[0],
        &format!("{PLACE} subject reason message labels"),
    );
    assert_keys(&answers[0]["labels"][0], &format!("{PLACE} message"));
}

#[test]
fn keys_of_a_diff() {
    let sandbox =
        Sandbox::with_level("const n: 1\nkind rat { hp: 5 }\nsegment a repeat n { spawn n rat }");
    let diff = &sandbox
        .wave("diff a.wave --set n=2 --seeds 30 --format json")
        .json_lines()[0];
    assert_keys(
        diff,
        "old new seeds player parts only_in_old only_in_new within_chance cut_short",
    );
    assert_keys(&diff["parts"][0], "part changes");
    assert_keys(&diff["only_in_new"][0], "part name round");
    let changes = diff["parts"][0]["changes"].as_array().unwrap();
    let with = |key| changes.iter().find(|it| it.get(key).is_some()).unwrap();
    assert_keys(with("kind"), "measure kind old new");
    assert_keys(with("property"), "measure property old new");
}

#[test]
fn keys_of_a_search() {
    let sandbox = Sandbox::with_level(
        "const n: 1\nspawn n rat\nexpect \"five\" { seeds: 1, check total == 5 }",
    );
    let search = |range| {
        json_lines(
            &sandbox
                .wave(&format!("tune a.wave --vary n={range} --format json"))
                .stdout,
        )
        .remove(0)
    };
    let (found, conflict) = (search("1..9"), search("1..3"));
    assert_keys(&found, "result written values checks");
    assert_keys(
        &found["values"][0],
        &format!("{PLACE} name value low high old"),
    );
    assert_keys(
        &conflict["checks"][0],
        &format!("{PLACE} expectation check"),
    );
    assert_eq!(
        [&found["result"], &conflict["result"]],
        ["found", "conflict"]
    );
}
