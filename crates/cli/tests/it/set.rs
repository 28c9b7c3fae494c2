//! `--set`.

use crate::sandbox::Sandbox;

const RULES: &str =
    "const toughness: 1\nconst gap: 2s\nconst hp: 20 * toughness\nsignal players: 1\n";
const CAVE: &str = "import \"rules.wave\"
spawn 2 bat { every: gap, with { hp: hp } }
expect \"it is slow\" { seeds: 1, player: instant, check duration >= 2s }
";

fn campaign() -> Sandbox {
    Sandbox::new()
        .file("levels/rules.wave", RULES)
        .file("levels/cave.wave", CAVE)
        .file("levels/intro.wave", "spawn 1 rat")
}

#[test]
fn a_set_constant_gives_the_asset_of_the_edited_file() {
    let sandbox = campaign();
    sandbox
        .wave("build levels/cave.wave -o set.wavec --set toughness=9 --set toughness=1.5")
        .ok();
    sandbox.wave("build levels/cave.wave -o unset.wavec").ok();
    let sandbox = sandbox.file(
        "levels/rules.wave",
        RULES.replace("toughness: 1", "toughness: 1.5"),
    );
    sandbox.wave("build levels/cave.wave -o edited.wavec").ok();
    assert_eq!(sandbox.read("set.wavec"), sandbox.read("edited.wavec"));
    assert_ne!(sandbox.read("set.wavec"), sandbox.read("unset.wavec"));
}

#[test]
fn every_command_that_plays_takes_it_and_repeats_it_in_its_advice() {
    let sandbox = campaign();
    let lines = sandbox
        .wave("run levels/cave.wave --format jsonl --set gap=30t --set toughness=2")
        .json_lines();
    assert_eq!(
        (&lines[1]["tick"], &lines[1]["properties"]["hp"]),
        (&30.into(), &40.into())
    );
    assert!(
        sandbox
            .wave("why levels/cave.wave --at 3s --set gap=1min")
            .ok()
            .contains("57s")
    );
    assert!(
        sandbox
            .wave("sim levels/cave.wave --seeds 1 --set gap=1s")
            .ok()
            .contains("--set gap=1s")
    );
    sandbox.wave("test levels").ok();
    let failed = sandbox.wave("test levels --set gap=1s");
    assert_eq!(failed.status, 1);
    assert!(failed.stderr.contains("--set gap=1s"), "{}", failed.stderr);
}

#[test]
fn in_a_folder_only_one_file_needs_the_constant_and_a_misspelt_one_builds_nothing() {
    let sandbox = campaign();
    sandbox.wave("check levels --set toughness=2").ok();
    let message = sandbox
        .wave("build levels -o out --set toughnes=2")
        .fails(1);
    assert_eq!(
        message
            .matches("no top-level constant called `toughnes`")
            .count(),
        1,
        "{message}"
    );
    assert!(message.contains("did you mean `toughness`?") && !sandbox.path("out").exists());
}

#[test]
fn an_asset_is_up_to_date_only_for_the_values_that_it_was_built_with() {
    let sandbox = campaign();
    let build = |options: &str| {
        let ran = sandbox.wave(&format!(
            "build levels/cave.wave -o cave.wavec --depfile cave.d {options}"
        ));
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stderr.contains("up to date")
    };
    let options = [
        "--set gap=1s",
        "--set gap=1s",
        "--set gap=3s",
        "",
        "",
        "--set gap=3s",
    ];
    assert_eq!(options.map(build), [false, true, false, false, true, false]);
    let depfile = String::from_utf8(sandbox.read("cave.d")).unwrap();
    assert_eq!(
        depfile.lines().next(),
        Some("cave.wavec: levels/cave.wave levels/rules.wave")
    );
}

#[test]
fn a_value_may_be_anything_of_the_same_sort() {
    let text = "const café: a, const pace: 1/s, const base: 2, const n: 1
table a { entry ant }, table b { entry bee }
phase p for 2s { table: café, rate: pace, group: n }";
    let sandbox = Sandbox::with_level(text);
    let options = "--set cafe\u{301}=b --set \"pace=1/s -> 2/s\" --set \"n = base + 1\"";
    let lines = sandbox
        .wave(&format!("run a.wave --format jsonl {options}"))
        .json_lines();
    assert_eq!(
        (&lines[0]["kind"], &lines[0]["count"]),
        (&"bee".into(), &3.into())
    );
}

#[test]
fn a_value_may_name_another_constant_and_a_misspelt_one_is_corrected() {
    let text = "const easy: 1\nconst hard: 3\nconst difficulty: easy\nspawn difficulty bat";
    let sandbox = Sandbox::with_level(text);
    let printed = sandbox.wave("run a.wave --set difficulty=hard").ok();
    assert!(printed.contains("3 spawned"), "{printed}");
    let message = sandbox.wave("run a.wave --set difficulty=hrad").fails(1);
    assert!(
        message.contains("did you mean `hard`?") && message.contains("a.wave:3:19"),
        "{message}"
    );
}

#[test]
fn a_wrong_name_or_value_is_one_error_that_names_its_cause() {
    let sandbox = campaign();
    sandbox.wave("build levels/cave.wave -o cave.wavec").ok();
    let mut text = String::new();
    for (file, setting, status) in [
        ("levels/cave.wave", "gap=5", 1),
        ("levels/cave.wave", "toughness=hard", 1),
        ("levels/cave.wave", "toughness=1,5", 1),
        ("levels/cave.wave", "toughness=hp", 1),
        ("levels/cave.wave", "gap=-1s", 1),
        ("levels/cave.wave", "players=2", 1),
        ("levels/cave.wave", "speed=2", 1),
        ("levels/cave.wave", "gap", 2),
        ("cave.wavec", "gap=1s", 2),
    ] {
        let message = sandbox
            .wave(&format!("run {file} --set {setting}"))
            .fails(status);
        text += &format!("$ --set {setting}\n{message}\n");
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_wrong_unit_is_the_only_error() {
    let level = "const waves: 3
segment night repeat waves { spawn 1 bat }
expect \"it ends\" { segment: night, round: 2, player: instant, check total == 1 }";
    let sandbox = Sandbox::with_level(level);
    sandbox.wave("check a.wave").ok();
    let message = sandbox.wave("check a.wave --set waves=3s").fails(1);
    assert!(message.contains("`waves` is a number"), "{message}");
    assert_eq!(message.matches("error[").count(), 1, "{message}");
}
