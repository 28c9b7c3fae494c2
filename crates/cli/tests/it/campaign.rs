//! `wave sim` on a folder.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;

fn campaign() -> Sandbox {
    let level = |count: &str| format!("import \"shared/kinds.wave\"\nspawn {count} rat");
    Sandbox::new()
        .file(
            "game/shared/kinds.wave",
            "const size: 1\nkind rat { hp: 10 }\nboss rat { on death { emit squeak } }",
        )
        .file("game/level-1.wave", level("2 * size"))
        .file(
            "game/level-2.wave",
            level("5 * players") + "\nsignal players: 1",
        )
        .file("game/level-10.wave", level("16"))
}

#[test]
fn each_level_has_a_row_and_a_bar_in_the_order_of_its_number() {
    assert_snapshot!(campaign().wave("sim game --seeds 2").ok());
}

#[test]
fn its_data_is_that_of_each_level_alone() {
    let (sandbox, options) = (campaign(), "--seeds 2 --set size=4 --format");
    let mut levels = sandbox
        .wave(&format!("sim game {options} json --signal players=3"))
        .json_lines();
    assert_eq!(
        levels[0].as_object_mut().unwrap().remove("file").unwrap(),
        "level-1.wave"
    );
    assert_eq!(
        levels[0],
        sandbox
            .wave(&format!("sim game/level-1.wave {options} json"))
            .json_lines()[0]
    );
    let totals = levels
        .iter()
        .map(|it| it["parts"][0]["figures"][0]["median"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(totals), [8, 15, 16]);
    let csv = sandbox.wave(&format!("sim game {options} csv")).ok();
    assert!(
        csv.starts_with("file,part,") && csv.contains("\nlevel-10.wave,level,,,2,0,sum,hp,160,"),
        "{csv}"
    );
}

#[test]
fn a_broken_level_fails_the_command_but_stops_no_other() {
    let ran = campaign()
        .file("game/level-3.wave", "cap: many")
        .wave("sim game --seeds 1");
    assert!(
        ran.status == 1 && ran.stdout.contains("3 levels") && ran.stderr.contains("level-3.wave"),
        "{ran:?}"
    );
    assert!(
        campaign()
            .wave("sim game/shared")
            .fails(2)
            .contains("spawns anything")
    );
    assert!(
        campaign()
            .wave("sim game --seeds 1 --signal player=2")
            .fails(2)
            .contains("no level has that signal")
    );
}
