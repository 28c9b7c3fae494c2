use serde_json::{Value, json};

use crate::editor::{Editor, list};

fn editor(text: &str) -> Editor {
    Editor::start(json!({}), None).with("a:", text)
}

#[test]
fn definition_leads_to_the_declaration() {
    for (text, expected) in [
        (
            "phase p 0s.. { table: ho$0rde\ntable horde { entry a }",
            "a::2:horde",
        ),
        ("kind a\ntable t { entry a$0 }", "a::1:a"),
        ("table a { entry a }\nkind a\nspawn 1 $0a", "a::2:a"),
        ("spawn 1 a as first\nwhen dead(fir$0st) {}", "a::1:first"),
        ("segment a { goto $0b }\nsegment b {}", "a::2:b"),
        ("table t {\nentry e }\nweight t.$0e: 2", "a::2:e"),
    ] {
        let mut editor = editor(text);
        let location = editor.ask("definition");
        assert_eq!(editor.place(&location), expected, "{text}");
    }
    assert_eq!(editor("c$0ap: 3").ask("definition"), Value::Null);
}

#[test]
fn references_tell_a_table_from_a_kind_of_the_same_name() {
    let mut editor = editor("table $0a { entry b }\nspawn 1 a\nspawn 2 from a\ncamp c { table: a");
    let mut lines = |with: bool| {
        let found = editor
            .try_ask(
                "references",
                json!({ "context": { "includeDeclaration": with } }),
            )
            .unwrap();
        Vec::from_iter(list(&found).iter().map(|it| editor.place(it)))
    };
    assert_eq!(lines(true), ["a::1:a", "a::3:a", "a::4:a"]);
    assert_eq!(lines(false), ["a::3:a", "a::4:a"]);
}

#[test]
fn highlights_tell_the_declaration_from_uses() {
    let found = editor("const n: 2\nspawn $0n + n a").ask("documentHighlight");
    assert_eq!(
        Vec::from_iter(list(&found).iter().map(|it| &it["kind"])),
        [3, 2, 2]
    );
}
