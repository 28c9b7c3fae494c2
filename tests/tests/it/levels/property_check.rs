//! A game checks, without playing, that it can read all that a level will give it.

use serde::Deserialize;

use super::game::level;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only whether it can be read matters")]
struct Stats {
    hp: u8,
}

fn problems(text: &str) -> Vec<String> {
    let outcome = level(text).check_properties(|_, properties| properties.deserialize::<Stats>());
    let lines = outcome.err().map(|it| it.to_string()).unwrap_or_default();
    lines
        .lines()
        .map(|line| line.split(": ").next().unwrap().to_owned())
        .collect()
}

#[test]
fn every_with_is_tried_and_the_source_is_named() {
    let cases = [
        ("spawn 1 a { with { hq: 1 } }", "from `spawn a`"),
        (
            "table t { entry a { with { hp: 300 } } }, spawn 1 from t",
            "from `spawn from t`",
        ),
        (
            "table i { entry a }, table t { entry e { table: i, with { hp: fast } } }, spawn 1 from t",
            "from `spawn from t`",
        ),
        (
            "table t { entry a }, phase p 0s.. { table: t, rate: 1/s, with { hp: -1 } }",
            "from `phase p`",
        ),
        (
            "table t { entry a }, camp c { table: t, slots: 1, respawn: 1s, with { hp: 200 to 256 } }",
            "from `camp c`",
        ),
        (
            "segment s repeat 26 { spawn 1 a, with { hp: base(hp) * round } }",
            "from `spawn a` in segment `s`",
        ),
        (
            "with { hp: base(hp) * 20 }, spawn 1 a { with { hp: 13 } }",
            "from `spawn a`",
        ),
        (
            "kind king { hp: 1 }, segment s { spawn 1 king, with { hp: base(hp) * 26 } }, boss king { stage calm { spawn 1 a } }",
            "from `spawn a` in stage `calm`",
        ),
    ];
    for (text, place) in cases {
        assert_eq!(
            problems(&format!("kind a {{ hp: 10 }}, {text}")),
            [format!("kind `a`, {place}")],
            "{text}"
        );
    }
}

#[test]
fn a_kind_may_get_a_property_from_its_with_unless_nothing_spawns_it() {
    assert_eq!(
        problems("segment s repeat 25 { spawn 1 a { with { hp: 10 * round } } }"),
        [""; 0]
    );
    assert_eq!(
        problems("kind summoned {}, kind a {}, spawn 1 a { with { hp: 1 } }"),
        ["kind `summoned`"]
    );
}

#[test]
fn one_mistake_is_reported_once_however_often_its_kind_spawns() {
    assert_eq!(
        problems("kind a { hp: 0.5 }, spawn 1 a, at 1s { spawn 2 a }").len(),
        1
    );
}
