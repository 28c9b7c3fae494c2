use insta::assert_snapshot;
use serde_json::Value;

use crate::sandbox::{LEVEL, Sandbox};

const VARIED: &str = "
    cap: 6
    table t { entry grunt { weight: 3 }, entry brute { cost: 3 } }
    phase calm for 10s { table: t, rate: 1/s, jitter: 50% }
    phase storm for 10s { table: t, rate: 3/s, lull 1s to 3s after 8 spawns }";

pub fn figure<'a>(part: &'a Value, measure: &str, kind: Option<&str>) -> &'a Value {
    let figures = part["figures"].as_array().unwrap();
    figures
        .iter()
        .find(|it| it["measure"] == measure && it["kind"].as_str() == kind)
        .unwrap()
}

#[test]
fn the_figures_are_those_of_the_runs() {
    let sandbox = Sandbox::with_level(VARIED);
    let report = &sandbox
        .wave("sim a.wave --seeds 21 --format json")
        .json_lines()[0];
    let run = |seed| {
        sandbox
            .wave(&format!(
                "run a.wave --seed {seed} --player \"kills 2/s\" --format jsonl"
            ))
            .json_lines()
    };
    let in_storm = |line: &&Value| line["kind"] == "grunt" && line["tick"].as_u64() >= Some(600);
    let by_seed: Vec<usize> = (0..21)
        .map(|seed| run(seed).iter().filter(in_storm).count())
        .collect();
    let mut sorted = by_seed.clone();
    sorted.sort_unstable();

    let grunts = figure(&report["parts"][2], "total", Some("grunt"));
    assert_eq!(report["parts"][2]["name"], "storm");
    assert_eq!(
        ["min", "p5", "median", "p95", "max"].map(|key| grunts[key].as_u64().unwrap() as usize),
        [0, 1, 10, 19, 20].map(|rank| sorted[rank])
    );
    assert_eq!(
        grunts["worst_seed"],
        by_seed
            .iter()
            .position(|&count| count == sorted[20])
            .unwrap()
    );
    assert!(sorted[0] < sorted[20]);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let sandbox = Sandbox::with_level(&format!(
        "{VARIED}\nexpect \"it\" {{ check total(brute) < 4 }}"
    ));
    for arguments in [
        "sim a.wave --format json",
        "sim a.wave --html -",
        "test a.wave --format json",
    ] {
        let on = |threads| {
            sandbox
                .command(arguments)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .stdout
        };
        assert!(
            on("1").len() > 200 && on("1") == on("7"),
            "wave {arguments}"
        );
    }
}

#[test]
fn csv_has_a_row_for_each_figure() {
    assert_snapshot!(
        Sandbox::with_level(LEVEL)
            .wave("sim a.wave --format csv")
            .ok()
    );
}

#[test]
fn a_name_is_never_a_formula() {
    let sandbox = Sandbox::with_level(LEVEL);
    let json = sandbox
        .wave("build a.wave -o - --format json")
        .ok()
        .replace("grunt", r#"=SUM(1,\"2\")"#);
    let csv = sandbox.piped("sim - --format csv", json).ok();
    assert!(csv.contains(r#",total,"'=SUM(1,""2"")",3,"#), "{csv}");
}

#[test]
fn a_page_is_written_but_never_over_a_level() {
    let sandbox = Sandbox::with_level(LEVEL).file("b.wave", LEVEL);
    sandbox.wave("sim a.wave --html out/a.html").ok();
    assert_eq!(
        sandbox.read("out/a.html"),
        sandbox.wave("sim a.wave --html -").ok().as_bytes()
    );
    assert!(
        sandbox
            .wave("sim --html b.wave a.wave")
            .fails(2)
            .contains("will not write a page")
    );
    assert_eq!(sandbox.read("b.wave"), LEVEL.as_bytes());
}

#[test]
fn levels_at_the_edge_get_a_report_and_a_page() {
    let far = "table t { entry a }\nphase p 9000000000000000000t.. { table: t, rate: 1/s }";
    for (level, options) in [
        ("", ""),
        (LEVEL, "--ticks 0"),
        (LEVEL, "--ticks 1"),
        (LEVEL, "--ticks 18446744073709551615"),
        (far, "--for 1min"),
    ] {
        let sandbox = Sandbox::with_level(level);
        assert!(
            sandbox
                .wave(&format!("sim a.wave --seeds 2 --html a.html {options}"))
                .ok()
                .contains("members")
        );
        assert!(
            !String::from_utf8(sandbox.read("a.html"))
                .unwrap()
                .contains("NaN")
        );
    }
}

#[test]
fn a_csv_has_a_byte_order_mark_only_if_it_has_accents() {
    let csv = |kind: &str| {
        Sandbox::with_level(&format!("spawn 1 {kind}"))
            .wave("sim a.wave --format csv")
            .ok()
    };
    assert!(csv("araignée").starts_with("\u{feff}part,"));
    assert!(csv("spider").starts_with("part,"));
}

#[test]
fn a_stuck_run_gives_the_whole_command_that_explains_it() {
    let level = "signal go: false\nconst n: 1\nsegment a { spawn n bot, until: go or chance(70%) }";
    let sandbox = Sandbox::with_level(level);
    let report = sandbox.wave("sim a.wave --for 2min --set n=3").ok();
    let command = report
        .split_once("To see what it waits for: wave ")
        .unwrap()
        .1;
    let command = command.lines().next().unwrap();
    assert!(
        command.starts_with("why a.wave --at 2min --seed "),
        "{command}"
    );
    assert!(
        command.ends_with("--player \"kills 2/s\" --set n=3"),
        "{command}"
    );
    let answer = sandbox.wave(command).ok();
    assert!(
        answer.contains("In segment a. Nothing is alive.") && answer.contains("`go` is false"),
        "{answer}"
    );
}

#[test]
fn deaths_that_fit_only_some_seeds_get_a_note() {
    for death in [
        r#""killed":{"ticket":1}"#,
        r#""died":{"entry":1,"count":1}"#,
    ] {
        let calls = format!(r#"{{"tick":5,"killed":{{"ticket":0}}}} {{"tick":9,{death}}}"#);
        let sandbox = Sandbox::with_level(
            "segment a { spawn 1 to 2 bot { every: 1t }, at 1s { emit late } }",
        )
        .file("calls", calls);
        let notes = sandbox.wave("sim a.wave --calls calls --seeds 20").stderr;
        assert!(
            notes.contains(" of 20 seeds, some calls had no effect"),
            "{notes}"
        );
        assert!(!notes.contains("in 20 of"), "{notes}");
    }
}

#[test]
fn too_few_deaths_for_some_seeds_get_a_note() {
    let sandbox = Sandbox::with_level("segment a { spawn 1 to 2 bot { every: 1t } }")
        .file("calls", r#"{"tick":5,"killed":{"ticket":0}}"#);
    let notes = sandbox.wave("sim a.wave --calls calls --seeds 20").stderr;
    assert!(
        notes.contains("did not finish, perhaps because deaths that were recorded"),
        "{notes}"
    );
}
