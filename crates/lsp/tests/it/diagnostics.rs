use std::path::Path;

use serde_json::{Value, json};
use wavesmith_compiler::{Format, render};

use crate::editor::{Editor, list};

const MISTAKES: &str = "cap = 30
table horde { entry grunt { wieght: 2 } }
table horde { entry brute }
phase a 0s..10 { table: hord, rate: 30/min }
const spare: 1
";

#[test]
fn they_are_those_of_the_command() {
    let compiled =
        wavesmith_build::internal::compile_bytes(Path::new("a.wave"), MISTAKES.as_bytes());
    let expected = &compiled.compilation.diagnostics;
    let shown = Editor::new(MISTAKES).diagnostics();
    assert!(expected.len() >= 5);
    assert_eq!(shown.len(), expected.len());
    for (shown, expected) in shown.iter().zip(expected) {
        let expected: Value =
            serde_json::from_str(&render(expected, &compiled.sources, Format::Json)).unwrap();
        let from_zero = |name: &str| expected[name].as_u64().unwrap() - 1;
        let position =
            |line, column| json!({ "line": from_zero(line), "character": from_zero(column) });
        assert_eq!(
            shown["range"],
            json!({ "start": position("line", "column"), "end": position("end_line", "end_column") })
        );
        assert_eq!(shown["code"], expected["code"]);
        assert_eq!(
            shown["severity"],
            if expected["severity"] == "error" {
                1
            } else {
                2
            }
        );
        let mut lines = shown["message"].as_str().unwrap().split("\nhelp: ");
        assert_eq!(
            (lines.next(), lines.next()),
            (expected["message"].as_str(), expected["help"].as_str())
        );
    }
}

#[test]
fn a_second_place_is_related() {
    let mut editor = Editor::new("table t { entry a }\ntable t { entry b }");
    let shown = editor
        .diagnostics()
        .into_iter()
        .find(|it| it["severity"] == 1)
        .unwrap();
    assert_eq!(shown["range"]["start"]["line"], 1);
    assert_eq!(
        editor.place(&shown["relatedInformation"][0]["location"]),
        "untitled:Untitled-1:1:t"
    );
}

#[test]
fn they_follow_edits_and_are_cleared_on_close() {
    let mut editor = Editor::new("cap = 30");
    assert_eq!(editor.errors(), ["misused-equals at ="]);
    editor.retype("cap: 30");
    assert_eq!(editor.errors(), [""; 0]);
    editor.retype("cap = 40");
    assert_eq!(editor.errors().len(), 1);
    editor.close();
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
}

#[test]
fn a_burst_of_edits_is_checked_once_at_its_last_version() {
    let mut editor = Editor::new("");
    (0..500).for_each(|cap| editor.retype(&format!("cap = {cap}")));
    let sent = editor.session.settle();
    assert_eq!(sent.len(), 1);
    assert_eq!(sent[0]["params"]["version"], 501);
}

fn fixes(editor: &mut Editor) -> Vec<Value> {
    let cursor = editor.position(editor.cursor);
    let range = json!({ "range": { "start": cursor, "end": cursor } });
    list(&editor.try_ask("codeAction", range).unwrap()).to_vec()
}

#[test]
fn a_quick_fix_corrects_the_mistake_from_anywhere_on_its_line() {
    let mut editor = Editor::new(
        "table horde { entry a }\n$0phase a 0s..9s { table: hord, rate: 1/s }\ncap = 3",
    );
    let fixes = fixes(&mut editor);
    assert_eq!(fixes.len(), 1);
    assert_eq!(
        (&fixes[0]["kind"], &fixes[0]["isPreferred"]),
        (&json!("quickfix"), &json!(true))
    );
    let fixed = editor.apply(&editor.uri, &fixes[0]["edit"]["changes"][&editor.uri]);
    assert_eq!(fixed, editor.text().replace("hord,", "horde,"));
}

#[test]
fn the_fix_under_the_cursor_comes_first() {
    let fixes = fixes(&mut Editor::new("cap = 3, tick_rate $0= 30"));
    let columns: Vec<_> = fixes
        .iter()
        .map(|it| &it["diagnostics"][0]["range"]["start"]["character"])
        .collect();
    assert_eq!(columns, [19, 4]);
}

#[test]
fn other_kinds_of_action_get_no_fixes() {
    let only = json!({ "context": { "diagnostics": [], "only": ["source.organizeImports"] } });
    assert_eq!(
        Editor::new("cap = 3").try_ask("codeAction", only),
        Ok(json!([]))
    );
}

#[test]
fn a_softlock_follows_the_other_diagnostics_and_goes_when_it_is_fixed() {
    let stuck =
        "table spare { entry bee }\nsegment a { spawn 20 ant { every: 1s, while: time < 5s } }";
    let codes = |editor: &mut Editor| {
        Vec::from_iter(editor.diagnostics().iter().map(|it| it["code"].clone()))
    };
    let mut editor = Editor::new(stuck);
    assert_eq!(codes(&mut editor), ["unused-table", "softlock"]);
    editor.retype(&stuck.replace("5s", "30s"));
    assert_eq!(codes(&mut editor), ["unused-table"]);
}
