use base64::Engine;
use serde_json::json;

use crate::editor::{Editor, assert_says};

fn hover(text: &str) -> String {
    Editor::new(text).hover()
}

pub fn picture(hover: &str) -> String {
    let data = hover
        .split_once("](data:image/svg+xml;base64,")
        .unwrap()
        .1
        .split_once(')')
        .unwrap()
        .0;
    String::from_utf8(
        base64::engine::general_purpose::STANDARD
            .decode(data)
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn a_field_is_explained_for_the_block_that_it_is_in() {
    assert_says(
        &hover("c$0ap: 3"),
        &["**cap**: The total cost", "If left out: no cap."],
    );
    assert_says(&hover("table t { c$0ap: 3 }"), &["this table's members"]);
    assert_says(
        &hover("phase p 0s.. {\n  ra$0te: "),
        &["**rate**", "It must be given."],
    );
    assert_says(&hover("phase p 0s.. {\n  jit$0ter\n}"), &["**jitter**"]);
}

#[test]
fn keywords_built_ins_and_operators_are_explained() {
    assert_says(
        &hover("when$0ever alive == 0 { spawn 1 a }"),
        &["**whenever**"],
    );
    assert_says(
        &hover("segment s { until: de$0ad(a) }"),
        &["dead(x)", "none of its members is alive"],
    );
    assert_says(&hover("when ali$0ve > 3 {}"), &["in the whole level"]);
    assert_says(&hover("spawn 2 t$0o 4 a"), &["**A draw**"]);
    assert_says(
        &hover("expect \"x\" { check peak_$0load < 3 }"),
        &["highest summed cost"],
    );
}

#[test]
fn space_and_comments_have_no_hover_and_a_property_is_not_taken_for_a_field() {
    for text in ["cap: 3\n$0\n", "// ta$0ble", "table t {  $0  }"] {
        assert_eq!(hover(text), "", "{text}");
    }
    assert_eq!(
        hover("kind k { wei$0ght: 3 }"),
        "It is read once, when the level is built."
    );
}

#[test]
fn a_duration_gives_its_ticks_and_any_rounding() {
    assert_eq!(
        hover("const d: 1.5$0s"),
        "**90 ticks**, at 60 ticks a second."
    );
    assert_eq!(
        hover("const d: 9$00t"),
        "**90 ticks**, at 60 ticks a second: 1.5s."
    );
    assert_says(
        &hover("tick_rate: 30\nconst d: 25$00ms"),
        &["**8 ticks**", "from 7.5 ticks", "266.67ms"],
    );
}

#[test]
fn a_constant_gives_its_value_and_doc() {
    let text = "/// The usual pace.\nconst base: 20/min\nconst fast: base * 3\n";
    assert_says(
        &hover(&format!("{text}const x: ba$0se")),
        &["const base: 20/min", "The usual pace."],
    );
    assert_says(
        &hover(&format!("{text}const x: fa$0st")),
        &["That comes to `"],
    );
}

#[test]
fn a_kind_gives_its_properties_and_where_each_comes_from() {
    let text = "kind grunt { hp: 30, reload: 1.5s, moves: [walk, jump], model: \"g.glb\" }
/// Tougher.
kind elite extends grunt { hp: 80 to 90 }
spawn 1 el$0ite";
    let rows = [
        "hp 80 to 90 elite",
        "reload 1.5s grunt",
        "moves [walk, jump] grunt",
        "model \"g.glb\" grunt",
    ];
    assert_says(&hover(text), &["kind elite extends grunt", "Tougher."]);
    assert_says(&hover(text), &rows);
    assert_says(
        &hover("kind a { hp: 3 }\ntable t { entry $0a }"),
        &["**100%**", "hp 3"],
    );
}

#[test]
fn what_the_user_wrote_stays_text() {
    let text = "/// # ![x](x.png) <img src=x> *a* _b_ snake_case `c` $(zap) \u{1b}[0m
/// 1. - one
kind $0k { a: \"``` | <b>[l](command:x)\" }";
    let drawn = Editor::drawing(text).hover();
    let doc = "\\# !\\[x\\](x.png) \\<img src=x> \\*a\\* \\_b\\_ snake_case \\`c\\` \\$(zap) \u{fffd}\\[0m\n1\\. - one";
    assert_says(
        &drawn,
        &[doc, "\"\\`\\`\\` \\| \\<b>\\[l\\](command:x)\" |"],
    );
    assert_says(&hover(text), &[doc, "````text\n"]);
    assert_says(
        &hover("const $0c: \"```\""),
        &["````wave\nconst c: \"```\"\n````"],
    );
}

#[test]
fn pictures_only_go_to_an_editor_that_asks() {
    let text =
        "table t { entry a }\nphase 波 0s..1min { table: t, rate: 30/min -$0> 2/s }\nlull 10s..20s";
    assert!(!hover(text).contains("data:"));
    let drawn = Editor::drawing(text).hover();
    assert_says(&drawn, &["▁", "| Time"]);
    assert_says(
        &picture(&drawn),
        &["<svg xmlns=", ">120/min<", ">45s<", ">quiet<"],
    );
    let timeline = Editor::drawing(&text.replace("$0", "").replace('波', "$0波")).hover();
    assert_says(&picture(&timeline), &[">波<"]);
}

#[test]
fn an_editor_without_markdown_gets_none() {
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let mut editor = Editor::start(json!({ "capabilities": capabilities }), None)
        .with("untitled:1", "/// a *b*\nconst $0c: 2 * 3");
    let contents =
        json!({ "kind": "plaintext", "value": "const c: 2 * 3\n\nThat comes to 6.\n\na *b*" });
    assert_eq!(editor.ask("hover")["contents"], contents);
}
