//! `wave tune`.

use insta::assert_snapshot;
use serde_json::Value;

use crate::sandbox::{Sandbox, json_lines};

/// Spawns `pace` for 10s, whatever the seed.
fn steady(checks: &str) -> String {
    format!(
        "const pace: 1/s // tune me\ntable t {{ entry rat }}\nphase p 0s..10s {{ table: t, rate: pace }}\nexpect \"it\" {{ seeds: 1, {checks} }}\n"
    )
}

/// The value, and the two ends of its band.
#[track_caller]
fn tuned(sandbox: &Sandbox, options: &str) -> Vec<[String; 3]> {
    let result = &sandbox
        .wave(&format!("tune a.wave {options} --format json"))
        .json_lines()[0];
    let texts =
        |it: &Value| ["value", "low", "high"].map(|key| it[key].as_str().unwrap().to_owned());
    result["values"]
        .as_array()
        .unwrap()
        .iter()
        .map(texts)
        .collect()
}

#[test]
fn it_reports_the_band_and_a_round_value_well_inside() {
    let sandbox = Sandbox::with_level(&steady("check total >= 21, check total <= 29"));
    assert_snapshot!(sandbox.wave("tune a.wave --vary pace=1/s..5/s").ok());
}

#[test]
fn it_finds_a_band_far_under_one_percent_of_the_range() {
    for checks in [
        "check total == 137",
        "check total >= 137 and total <= 137",
        "check total >= 137, check not (total > 137)",
    ] {
        let sandbox = Sandbox::with_level(&steady(checks));
        for value in &tuned(&sandbox, "--vary pace=1/s..59/s")[0] {
            sandbox
                .wave(&format!("test a.wave --set pace={value}"))
                .ok();
        }
    }
}

#[test]
fn it_finds_a_band_where_both_ends_fail_alike() {
    let level = "const x: 0\nspawn max(0, 100 - (x - 63) * (x - 63)) rat\nexpect \"it\" { seeds: 1, player: instant, check total >= 99 }";
    assert_eq!(
        tuned(&Sandbox::with_level(level), "--vary x=0..100")[0][0],
        "63"
    );
}

#[test]
fn a_count_stays_whole() {
    let level = "const n: 1\nspawn n rat\nexpect \"it\" { seeds: 1, check total == 23 }";
    assert_eq!(
        tuned(&Sandbox::with_level(level), "--vary n=1..500"),
        [["23", "23", "23"]]
    );
}

#[test]
fn it_follows_a_narrow_valley_across_two_constants() {
    let level = "const pace: 1/s\nconst length: 5s\ntable t { entry rat }\nphase p for length { table: t, rate: pace }
        expect \"it\" { seeds: 1, player: lifetime 2s, check total >= 200, check total <= 203, check peak_alive == 13 }";
    let sandbox = Sandbox::with_level(level);
    assert_eq!(sandbox.wave("test a.wave").status, 1);
    sandbox
        .wave("tune a.wave --vary pace=1/s..20/s --vary length=5s..2min --write")
        .ok();
    sandbox.wave("test a.wave").ok();
}

/// How many of `n` members are rats depends on the seed.
const LUCKY: &str = "const n: 1\ntable t { entry grunt, entry rat }\nspawn n from t\n";

#[test]
fn the_value_holds_on_seeds_that_the_search_did_not_play_and_on_any_number_of_threads() {
    let expect = |seeds| {
        format!(
            "{LUCKY}expect \"it\" {{ seeds: {seeds}, player: instant, check total(rat) >= 10, check total(rat) <= 40 }}"
        )
    };
    let sandbox = Sandbox::with_level(&expect(16)).file("more.wave", expect(32));
    let [value, ..] = &tuned(&sandbox, "--vary n=1..200")[0];
    sandbox
        .wave(&format!("test more.wave --set n={value}"))
        .ok();
    let on = |threads| {
        let mut command = sandbox.command("tune a.wave --vary n=1..200");
        command
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn an_answer_that_is_only_luck_is_not_written() {
    let sandbox = Sandbox::with_level(&format!("{LUCKY}spawn 30 from t"));
    let lines = sandbox
        .wave("run a.wave --set n=0 --format jsonl")
        .json_lines();
    let rats = lines.iter().filter(|it| it["kind"] == "rat").count();
    let level = format!(
        "const n: 1\ntable t {{ entry grunt, entry rat }}\nspawn n bat\nspawn 30 from t
        expect \"it\" {{ seeds: 1, check total(bat) == 5, check total(rat) == {rats} }}"
    );
    let sandbox = Sandbox::with_level(&level);
    let ran = sandbox.wave("tune a.wave --vary n=1..9 --write");
    assert_eq!(
        (ran.status, sandbox.read("a.wave")),
        (1, level.into_bytes())
    );
    assert_snapshot!(ran.stdout);
}

#[test]
fn without_an_answer_it_names_the_checks_in_conflict_and_changes_nothing() {
    let level =
        steady("check finishes, check total >= 30, check total < 900, check peak_alive <= 2");
    let sandbox = Sandbox::with_level(&level);
    let ran = sandbox.wave("tune a.wave --vary pace=1/s..5/s --write");
    assert_eq!(
        (ran.status, sandbox.read("a.wave")),
        (1, level.into_bytes())
    );
    assert_snapshot!(ran.stdout);

    let ran = sandbox.wave("tune a.wave --vary pace=1/s..2/s --format json");
    let checks = json_lines(&ran.stdout).remove(0)["checks"].take();
    assert_eq!(
        (
            ran.status,
            checks.as_array().unwrap().len(),
            &checks[0]["check"]
        ),
        (1, 1, &"total >= 30".into())
    );
}

#[test]
fn write_changes_only_the_value_however_the_file_is_saved() {
    let level = steady("check total >= 21, check total <= 29").replace('\n', "  \r\n");
    let utf16 = |text: &str| {
        Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        )
    };
    let sandbox = Sandbox::new().file("a.wave", utf16(&level));
    sandbox
        .wave("tune a.wave --vary pace=1/s..5/s --write")
        .ok();
    assert_eq!(
        sandbox.read("a.wave"),
        utf16(&level.replace("pace: 1/s", "pace: 2.5/s"))
    );
}

#[test]
fn write_follows_a_constant_into_an_import_and_obeys_the_filter() {
    let level = "import \"shared/numbers.wave\"\nspawn n * m rat
        expect \"few\" { seeds: 1, check total == 6 }\nexpect \"many\" { seeds: 1, check total == 60 }";
    let sandbox = Sandbox::new()
        .file("levels/a.wave", level)
        .file("levels/shared/numbers.wave", "const m: 1, const n: 1\n");
    sandbox
        .wave("tune levels/a.wave --vary n=1..50 --set m=2 --name many --write")
        .ok();
    assert_eq!(
        sandbox.read("levels/shared/numbers.wave"),
        b"const m: 1, const n: 30\n"
    );
    assert_eq!(sandbox.read("levels/a.wave"), level.as_bytes());
}

#[test]
fn wrong_use_names_its_cause() {
    let sandbox = Sandbox::with_level(&(steady("check total > 5") + "const twice: 2 * pace"))
        .file("b.wave", "const n: 1\nspawn n rat");
    for (arguments, cause) in [
        ("a.wave --vary pace", "write it like `pace=1/s..5/s`"),
        ("a.wave --vary pace=2/s", "write the range like"),
        (
            "a.wave --vary pace=5/s..1/s",
            "from a lower value to a higher",
        ),
        ("a.wave --vary pace=1/s..5s", "the same sort of unit"),
        ("a.wave --vary pace=1..5", "`pace` is a rate"),
        ("a.wave --vary pase=1/s..5/s", "did you mean `pace`"),
        (
            "a.wave --vary pace=false..true",
            "only a number, duration or rate",
        ),
        (
            "a.wave --vary pace=1/s..5/s --set pace=1/s",
            "more than once",
        ),
        (
            "a.wave --vary pace=1/s..5/s --name other",
            "no expectation has `other`",
        ),
        (
            "a.wave --vary twice=1/s..5/s --write",
            "`twice` is `2 * pace`",
        ),
        (
            "- --vary pace=1/s..5/s --write",
            "cannot change standard input",
        ),
        ("b.wave --vary n=1..5", "no `expect` blocks"),
    ] {
        let message = sandbox.wave(&format!("tune {arguments}")).fails(2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
