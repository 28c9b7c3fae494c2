//! `expect` blocks and `wave test`.

use insta::assert_snapshot;

use crate::sandbox::{LEVEL, Sandbox, json_lines};

/// Ten members, of which each is a rat one time in four.
const LUCKY: &str =
    "table t { entry grunt { weight: 3 }, entry rat }\nphase p 0s..10s { table: t, rate: 1/s }\n";

fn expecting(level: &str, body: &str) -> Sandbox {
    Sandbox::with_level(&format!("{level}\nexpect \"it\" {{ {body} }}"))
}

#[track_caller]
pub fn holds(level: &str, body: &str) -> bool {
    let ran = expecting(level, body).wave("test a.wave");
    assert!(ran.stdout.contains("a.wave: it ("), "{ran:?}");
    ran.status == 0
}

#[test]
fn a_true_expectation_passes() {
    let ran = expecting(LEVEL, "check total == 3, check finishes").wave("test a.wave");
    assert_eq!(
        ran.ok(),
        "ok      a.wave: it (2 checks, 200 seeds)
        total == 3: 3, with nothing to spare
        finishes: true
1 passed, 0 failed\n"
    );
}

#[test]
fn a_false_one_shows_its_span_its_value_and_a_seed_that_gives_it_again() {
    let sandbox = expecting(
        LUCKY,
        "seeds: 50, player: lifetime 2s, check total == 10, check total(rat) <= 3",
    );
    let ran = sandbox.wave("test a.wave");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (
            1,
            "FAILED  a.wave: it (2 checks, 50 seeds)
        total == 10: 10, with nothing to spare
0 passed, 1 failed\n"
        )
    );
    assert_snapshot!(ran.stderr);

    let command = ran.stderr.split_once("seed: wave ").unwrap().1.trim();
    let orders = sandbox
        .wave(&format!("{command} --format jsonl"))
        .json_lines();
    let rats = orders.iter().filter(|order| order["kind"] == "rat").count();
    assert!(
        rats > 3 && ran.stderr.contains(&format!("`total(rat)` is {rats};")),
        "{rats} rats"
    );
}

#[test]
fn a_share_of_seeds_is_rounded_up() {
    let sandbox = Sandbox::with_level(LUCKY);
    let rats = |seed| {
        sandbox
            .wave(&format!("run a.wave --seed {seed} --format jsonl"))
            .ok()
            .matches("\"rat\"")
            .count()
    };
    let percent = 10 * (0..10).filter(|&seed| rats(seed) <= 2).count();
    let in_share = |percent| {
        holds(
            LUCKY,
            &format!("seeds: 10, check total(rat) <= 2 in {percent}% of seeds"),
        )
    };
    assert_eq!([in_share(percent), in_share(percent + 1)], [true, false]);
}

#[test]
fn each_measure_has_the_value_worked_out_by_hand() {
    let level = "const n: 3\ntable t { entry grunt { cost: 2 }, entry rat { from: 1h } }
        phase a 0s..3s { table: t, rate: 1/s }\nphase b 7s..8s { table: t, rate: 2/s }";
    let truths = [
        "total == n + 2 and total(rat) == 0",
        "peak_alive == 2 and peak_alive(grunt) == 2 and peak_load == 4",
        "first_spawn == 59t and first_spawn(grunt) == 983ms",
        "longest_silence == 4.5s",
        "duration == 8s and finishes",
        "total / duration == 37.5/min",
        "min(total, 2) == 2 or not finishes",
    ];
    for truth in truths {
        assert!(
            holds(
                level,
                &format!("seeds: 1, player: lifetime 1.5s, check {truth}")
            ),
            "{truth}"
        );
        assert!(
            !holds(
                level,
                &format!("seeds: 1, player: lifetime 1.5s, check not ({truth})")
            ),
            "{truth}"
        );
    }
    assert!(holds(
        level,
        "phase: b, check total == 2 and duration == 1s and first_spawn == 29t"
    ));
    assert!(holds(
        level,
        "for: 5s, check total == 3 and duration == 5s and not finishes"
    ));
    assert!(holds(level, "for: 8s, check finishes"));
    assert!(
        !holds(level, "check first_spawn(rat) >= 0s"),
        "no rat comes"
    );
    assert!(
        !holds(level, "for: 5s, phase: b, check total >= 0"),
        "the phase never begins"
    );
}

#[test]
fn one_expectation_can_be_chosen() {
    let sandbox = Sandbox::with_level(&format!(
        "{LEVEL}expect \"few\" {{ check total < 9 }}\nexpect \"fewer\" {{ check total < 2 }}"
    ));
    for choice in ["--name few", "--line 3"] {
        assert!(
            sandbox
                .wave(&format!("test a.wave {choice}"))
                .ok()
                .ends_with("1 passed, 0 failed\n")
        );
    }
    assert!(
        sandbox
            .wave("test a.wave --name fe")
            .stdout
            .ends_with("1 passed, 1 failed\n")
    );
    assert_eq!(
        sandbox.wave("test a.wave --name many").fails(2),
        "error: no expectation has `many` in its title\n"
    );
    assert_eq!(
        sandbox.wave("test a.wave --line 1").fails(2),
        "error: no matching expectation starts on line 1\n"
    );
}

#[test]
fn json_has_a_line_for_each_failed_check() {
    let ran =
        expecting(LEVEL, "check total == 3, check total > 3").wave("test a.wave --format json");
    let [line] = &json_lines(&ran.stdout)[..] else {
        panic!("{ran:?}")
    };
    assert_eq!(
        (ran.status, &line["code"], &line["line"], &line["column"]),
        (1, &"check-failed".into(), &4.into(), &39.into())
    );
}

#[test]
fn a_file_with_errors_fails_and_one_without_expectations_says_so() {
    let ran = Sandbox::with_level("cap: many").wave("test a.wave");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (1, "0 passed, 0 failed, 1 file with errors\n")
    );
    assert!(
        Sandbox::with_level(LEVEL)
            .wave("test a.wave")
            .stderr
            .contains("nothing was tested")
    );
}

#[test]
fn expectations_never_reach_the_asset() {
    let asset = |sandbox: Sandbox| sandbox.wave("build a.wave -o - --format json").ok();
    assert_eq!(
        asset(expecting(LEVEL, "check total(grunt) == 3")),
        asset(Sandbox::with_level(LEVEL))
    );
}

#[test]
fn each_mistake_in_an_expectation_is_one_error_on_its_span() {
    let level = "signal players: 1\nconst limit: 5\nsegment once { spawn limit * players grunt }\nsegment night repeat 3 { spawn 1 grunt }";
    let mistakes = [
        "seeds: 5",
        "check 1 < 2",
        "check total",
        "check peak_aliv < 5",
        "check enemies < 5",
        "check grunt < 5",
        "check total(grnt) < 5",
        "check duration(grunt) < 5s",
        "check longest_silence < 10",
        "check total < 10s",
        "check alive < 5",
        "check total < (1 to 5)",
        "check finishes in 95 of seeds",
        "check finishes in 0% of seeds",
        "check finishes, seeds: 0",
        "check finishes, player: kils 2/s",
        "check finishes, player: kills",
        "check finishes, player: kills 2",
        "check finishes, player: 7",
        "check finishes, signals { player: 2 }",
        "check finishes, signals { players: true }",
        "check finishes, signals { limit: 2 }",
        "check finishes, signals { players: 2, players: 3 }",
        "check finishes, segment: nigt",
        "check finishes, round: 2",
        "check finishes, segment: once, round: 2",
        "check finishes, segment: night, round: 4",
    ];
    let errors = mistakes.map(|body| {
        let ran = expecting(level, body).wave("check a.wave --format json");
        let [error] = &json_lines(&ran.stdout)[..] else {
            panic!("{body}: {ran:?}")
        };
        let [start, end] =
            ["column", "end_column"].map(|key| error[key].as_u64().unwrap() as usize - 1);
        let [code, message, help] =
            ["code", "message", "help"].map(|key| error[key].as_str().unwrap_or_default());
        format!(
            "{body}\n  at: {}\n  {code}: {message}\n  help: {help}",
            &format!("expect \"it\" {{ {body} }}")[start..end]
        )
    });
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_check_may_look_values_up() {
    let level = |counts: &str| {
        format!(
            "signal players: 1
spawn nth(players, [4, 7]) bat
expect \"pair\" {{
  signals {{ players: 2 }}
  check total == nth(players, {counts})
  check if(total > 5, peak_alive, 0) == 7
  check curve(total, [(0, 0), (14, 1)]) == 0.5
}}
"
        )
    };
    Sandbox::with_level(&level("[4, 7]"))
        .wave("test a.wave")
        .ok();
    let failed = Sandbox::with_level(&level("[7, 4]")).wave("test a.wave");
    assert_eq!(
        (failed.status, failed.stderr.matches("check-failed").count()),
        (1, 1)
    );
}
