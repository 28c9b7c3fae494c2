use serde_json::{Value, json};

use crate::editor::Editor;

fn rename(text: &str, name: &str) -> Result<String, String> {
    let mut editor = Editor::new(text);
    let edit = editor
        .try_ask("rename", json!({ "newName": name }))
        .map_err(|it| it.message)?;
    Ok(editor.apply(&editor.uri, &edit["changes"][&editor.uri]))
}

#[test]
fn every_use_changes_and_nothing_else() {
    let text = "// a\ntable $0a { entry a }\nphase p 0s.. { table: a, rate: }\nweight a.a: 1";
    let expected = "// a\ntable 群 { entry a }\nphase p 0s.. { table: 群, rate: }\nweight 群.a: 1";
    assert_eq!(rename(text, "群").unwrap(), expected);
}

#[test]
fn a_kind_takes_the_entries_that_bear_its_name_along() {
    let text = "kind $0a\ntable t { entry a, entry e { kind: a } }\nweight t.a: 1\nboss a {}\nexpect \"a\" { check total(a) > 0 }";
    let expected = "kind b\ntable t { entry b, entry e { kind: b } }\nweight t.b: 1\nboss b {}\nexpect \"a\" { check total(b) > 0 }";
    assert_eq!(rename(text, "b").unwrap(), expected);
}

#[test]
fn a_signal_changes_in_expectations_too() {
    let text = "signal $0a: 1\nset a: 2\nexpect \"x\" { signals { a: 3 } }";
    assert_eq!(
        rename(text, "b").unwrap(),
        "signal b: 1\nset b: 2\nexpect \"x\" { signals { b: 3 } }"
    );
}

#[test]
fn a_name_that_would_break_the_level_is_refused() {
    for name in ["", "two words", "1st", "and", "true", "a: 1 //", "a-b"] {
        assert!(
            rename("const $0c: 1", name)
                .unwrap_err()
                .contains("cannot be a name"),
            "{name}"
        );
    }
    assert_eq!(
        rename("const $0c: 1", "round").unwrap_err(),
        "`round` is a built-in value"
    );
    assert!(
        rename("const $0c: 1\nsignal s: 1", "s")
            .unwrap_err()
            .starts_with("the signal `s`")
    );
    assert!(
        rename("spawn 1 $0a\nspawn 1 b", "b")
            .unwrap_err()
            .starts_with("the kind `b`")
    );
    assert_eq!(
        rename("const $0c: 1\ntable t { entry a }", "t").unwrap(),
        "const t: 1\ntable t { entry a }"
    );
}

#[test]
fn only_names_can_be_renamed() {
    assert_eq!(
        Editor::new("ta$0ble t {}").ask("prepareRename"),
        Value::Null
    );
    assert_eq!(
        rename("ta$0ble t {}", "x").unwrap_err(),
        "there is no name here to rename"
    );
    let mut editor = Editor::new("table ho$0rde {}");
    let range = editor.ask("prepareRename");
    assert_eq!(editor.slice(&editor.uri, &range), "horde");
}
