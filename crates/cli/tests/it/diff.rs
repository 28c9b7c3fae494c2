//! `wave diff`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const LUCKY: &str = "const pace: 1/s\ntable t { entry grunt { weight: 3 }, entry rat }
phase p 0s..20s { table: t, rate: pace, jitter: 50% }";

const WAVES: &str = "const n: 2\nconst rounds: 2\nkind rat { hp: 10 }
segment intro { spawn 10 + n rat, for: 10s }
segment calm { spawn 1 rat, for: 10s }
segment night repeat rounds { spawn n * round rat, for: 10s }";

fn diff(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox
        .wave(&format!("diff {arguments} --seeds 30 --format json"))
        .json_lines()
        .remove(0)
}

#[test]
fn a_level_against_itself_shows_no_change_in_any_form() {
    let sandbox = Sandbox::with_level(LUCKY);
    sandbox.wave("build a.wave -o a.wavec").ok();
    sandbox.wave("build a.wave -o a.json").ok();
    for files in [
        "a.wave a.wave",
        "a.wavec a.wave",
        "a.wave a.json",
        "a.wave --set pace=60/min",
        "- a.wave",
    ] {
        let text = sandbox
            .piped(&format!("diff {files} --seeds 5"), LUCKY)
            .ok();
        assert!(
            text.ends_with("\n\nNo figure changed.\n"),
            "{files}: {text}"
        );
    }
}

#[test]
fn other_luck_is_no_change() {
    let reordered = LUCKY.replace(
        "entry grunt { weight: 3 }, entry rat",
        "entry rat, entry grunt { weight: 3 }",
    );
    let found = diff(
        &Sandbox::with_level(LUCKY).file("b.wave", reordered),
        "a.wave b.wave",
    );
    assert_eq!(
        (&found["parts"], &found["within_chance"]),
        (&json!([]), &json!(4))
    );
}

#[test]
fn changes_come_largest_first_for_each_part() {
    let sandbox = Sandbox::with_level(WAVES);
    let arguments = "diff a.wave --set n=3 --set rounds=4 --seeds 30 --player instant";
    assert_snapshot!(sandbox.wave(arguments).ok());
    assert_snapshot!(sandbox.wave(&format!("{arguments} --format markdown")).ok());
}

#[test]
fn each_set_belongs_to_the_file_before_it() {
    let found = diff(
        &Sandbox::with_level(LUCKY),
        "a.wave --set pace=2/s a.wave --set pace=4/s --player instant",
    );
    let changes = found["parts"][0]["changes"].as_array().unwrap();
    let total = changes
        .iter()
        .find(|it| it["measure"] == "total" && it["kind"].is_null())
        .unwrap();
    assert_eq!(
        ["old", "new"].map(|it| (total[it].as_f64().unwrap() / 10.0).round()),
        [4.0, 8.0]
    );
}

#[test]
fn parts_kinds_and_times_are_matched_by_meaning_and_not_by_number() {
    let old = "segment b { spawn 2 rat, for: 4s }";
    let new =
        "tick_rate: 30\nsegment a { spawn 1 bat, for: 4s }\nsegment b { spawn 2 rat, for: 4s }";
    let found = diff(
        &Sandbox::with_level(old).file("b.wave", new),
        "a.wave b.wave",
    );
    assert_eq!(
        found["parts"].as_array().unwrap().len(),
        1,
        "only the level: {found}"
    );
    assert_eq!(
        found["only_in_new"],
        json!([{ "part": "segment", "name": "a" }])
    );
}

#[test]
fn a_part_that_fewer_seeds_reach_has_changed() {
    let level = "const odds: 100%\nsegment a { for: 1s, when chance(odds) and time == 0s { goto c } }\nsegment b { for: 1s }\nsegment c { for: 1s }";
    let sandbox = Sandbox::with_level(level);
    let text = sandbox
        .wave("diff a.wave --set odds=10% a.wave --set odds=90% --seeds 60")
        .ok();
    assert!(text.contains("segment b\n  reached"), "{text}");
}

#[test]
fn names_stay_text_in_markdown() {
    let sandbox = Sandbox::with_level(WAVES);
    for (file, n) in [("a.json", 2), ("b.json", 9)] {
        let asset = sandbox
            .wave(&format!("build a.wave --set n={n} -o - --format json"))
            .ok();
        std::fs::write(
            sandbox.path(file),
            asset.replace("\"rat\"", r#""<b>|[x](http://a) @me""#),
        )
        .unwrap();
    }
    let text = sandbox
        .wave("diff a.json b.json --seeds 30 --format markdown")
        .ok();
    assert!(
        text.contains(r"| \<b\>\|\[x\](http:&#8288;//a) @&#8288;me |"),
        "{text}"
    );
}

#[test]
fn wrong_use_names_its_cause() {
    let sandbox = Sandbox::with_level(LUCKY).file("b.wave", WAVES);
    for (arguments, cause) in [
        ("a.wave", "give a second file"),
        ("- -", "only one of the two"),
        ("a.wave b.wave --html b.wave", "will not write a page"),
        (
            "a.wave b.wave --segment night",
            "a.wave: the level has no segment",
        ),
    ] {
        let message = sandbox.wave(&format!("diff {arguments}")).fails(2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
