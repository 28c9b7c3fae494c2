use serde_json::json;

use crate::editor::{Editor, list};

fn hints(text: &str) -> Vec<String> {
    Editor::new(text).hints()
}

#[test]
fn entries_show_their_share_and_phases_their_start_and_spawns() {
    let text = "table t {
  entry a { weight: 3 }
  entry b
}
phase p 0s..30s { table: t, rate: 1/s, group: 2 }
phase q for 1min { table: t, rate: 1/s, jitter: 10% }";
    let expected = [
        "entry a «75%»",
        "entry b «25%»",
        "phase p 0s..30s «30 spawns, 60 members»",
        "phase q for 1min «from 30s · ≈ 60 spawns»",
    ];
    assert_eq!(hints(text), expected);
}

#[test]
fn only_those_in_the_range_are_sent() {
    let range =
        json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let mut editor = Editor::new("table t {\n  entry a\n  entry b { weight: 3 }\n  entry c\n}");
    let hints = editor
        .try_ask("inlayHint", json!({ "range": range }))
        .unwrap();
    assert_eq!(
        Vec::from_iter(list(&hints).iter().map(|it| &it["label"])),
        ["60%"]
    );
}

#[test]
fn a_wrong_weight_gives_no_shares() {
    assert_eq!(
        hints("table t {\n  entry a { weight: }\n  entry b\n}"),
        [""; 0]
    );
}

#[test]
fn segments_show_their_members() {
    let text = "segment a { spawn 8 x, at 5s { spawn 2 y } }\nsegment b repeat 3 { spawn round x }\nsegment c { for: 2s }";
    assert_eq!(
        hints(text),
        [
            "segment a «= 8 x and 2 y»",
            "segment b repeat 3 «members by round: 1, 2, 3»"
        ]
    );
}

#[test]
fn what_a_round_still_owes_when_it_ends_is_counted_once() {
    let text = "segment a repeat 2 { spawn 10 * round x { every: 1s }, for: 2s }";
    assert_eq!(
        hints(text),
        ["segment a repeat 2 «members by round: 10, 20»"]
    );
    assert_eq!(
        hints("segment a { spawn 4 x, at 1s { goto a } }"),
        ["segment a «= 4 x»"]
    );
}

#[test]
fn a_count_that_is_drawn_is_marked_as_rough() {
    let hints = hints("segment a { spawn 100 to 200 x }");
    let mean: u32 = hints[0]
        .strip_prefix("segment a «≈ ")
        .unwrap()
        .strip_suffix(" x»")
        .unwrap()
        .parse()
        .unwrap();
    assert!((110..190).contains(&mean));
}

#[test]
fn a_spawn_does_not_wait_for_a_focus_that_nobody_moves() {
    assert_eq!(
        hints("segment a { spawn 3 x { spots: (900, 0), near: 10 } }"),
        ["segment a «= 3 x»"]
    );
}

#[test]
fn a_half_typed_segment_costs_only_its_own_hint() {
    for broken in [
        "spawn 3",
        "spawn 2 y { every: }",
        "when dead( {",
        "phase p { table: }",
        "goto nowhere",
        "spawn 5 y { batch: 9, cap: 2 }",
    ] {
        let hints = hints(&format!(
            "segment a {{ spawn 8 x }}\nsegment b {{\n  {broken}\n}}"
        ));
        assert_eq!(hints, ["segment a «= 8 x»"], "{broken}");
    }
}

#[test]
fn a_segment_that_leans_on_a_mistake_elsewhere_gets_no_figures() {
    let text = "const n: 3 +\nsegment a { spawn n x, spawn 1 y }\nsegment b { spawn 2 y }";
    assert_eq!(hints(text), ["segment b «= 2 y»"]);
}

#[test]
fn one_request_plays_only_so_many_parts_and_a_later_range_gets_its_own() {
    let segment = |n| format!("segment s{n} {{ phase p for 2s {{ table: t, rate: 1/s }} }}\n");
    let text: String = (0..310).map(segment).collect();
    let mut editor = Editor::new(&(text + "table t { entry a }"));
    let hints = editor.hints();
    assert_eq!(hints.len(), 300 + 300 + 2);
    assert_eq!(hints[600], "segment s300 «hints are cut short here»");
    let range =
        json!({ "start": { "line": 305, "character": 0 }, "end": { "line": 310, "character": 0 } });
    let hints = editor.try_ask("inlayHint", json!({ "range": range }));
    assert_eq!(list(&hints.unwrap()).len(), 5 + 5);
}
