//! Encodings, line ends and URIs.

use serde_json::{Value, json};

use crate::editor::{Editor, list};
use crate::outline::tokens;
use crate::robustness::{ask_at_cursor, ask_of_document};

const WIDE: &str =
    "kind 兵士 { a: \"😀é\" }, kind 𠮷田 // 👨‍👩‍👧\nemit e { t: \"🎵\" }, spawn 2 𠮷田, spawn 1 兵土\n";

fn variants() -> impl Iterator<Item = Editor> {
    let texts = [
        WIDE.to_owned(),
        WIDE.replace('\n', "\r\n"),
        WIDE.replace('\n', "\r"),
        format!("\u{feff}{WIDE}"),
    ];
    texts
        .into_iter()
        .flat_map(|text| [Editor::new(&text), Editor::utf8(&text)])
}

#[test]
fn ranges_cover_the_right_text() {
    for mut editor in variants() {
        assert_eq!(editor.errors(), ["unknown-name at 兵土"]);
        let tokens = tokens(&mut editor).join(" ");
        assert!(
            tokens.starts_with(
                "kind=keyword 兵士=type a=property \"😀é\"=string kind=keyword 𠮷田=type"
            ),
            "{tokens}"
        );
        assert!(tokens.contains("2=number 𠮷田=type"), "{tokens}");
    }
}

#[test]
fn every_position_is_understood() {
    for mut editor in variants() {
        let text = editor.text().to_owned();
        let used = text.rfind("𠮷田").unwrap();
        for (offset, _) in text
            .char_indices()
            .filter(|(at, _)| !(text[..*at].ends_with('\r') && text[*at..].starts_with('\n')))
        {
            editor.cursor = offset;
            ask_at_cursor(&mut editor);
            let found = editor.ask("definition");
            let is_found = !found.is_null() && editor.place(&found).ends_with(":1:𠮷田");
            assert_eq!(
                is_found && offset > used - 9,
                (used..=used + "𠮷田".len()).contains(&offset),
                "{offset}"
            );
        }
    }
}

#[test]
fn positions_inside_a_character_or_past_the_end_are_clamped() {
    for mut editor in variants() {
        for (line, character) in
            (0..70)
                .map(|it| (0, it))
                .chain([(1, u32::MAX), (2, 5), (u32::MAX, u32::MAX)])
        {
            let position = json!({ "line": line, "character": character });
            for method in [
                "hover",
                "completion",
                "definition",
                "codeAction",
                "inlayHint",
            ] {
                let params = json!({ "position": position, "range": { "start": position, "end": editor.position(0) } });
                editor.try_ask(method, params).unwrap();
            }
        }
    }
    let mut editor = Editor::new("kind a\r\nspawn 1 a\r\n");
    let found = editor
        .try_ask(
            "definition",
            json!({ "position": { "line": 1, "character": 999 } }),
        )
        .unwrap();
    assert_eq!(
        found["range"]["start"],
        json!({ "line": 0, "character": 5 })
    );
}

#[test]
fn edits_land_where_the_editor_means() {
    for mut editor in variants() {
        let (text, uri) = (editor.text().to_owned(), editor.uri.clone());
        let range = |old: &str| {
            let start = text.find(old).unwrap();
            json!({ "start": editor.position(start), "end": editor.position(start + old.len()) })
        };
        let end = json!({ "line": 99, "character": 0 });
        editor.change(json!([
            { "range": range("土"), "text": "士" },
            { "range": range("😀"), "text": "" },
            { "range": { "start": end, "end": end }, "text": "cap = 1" },
        ]));
        editor
            .texts
            .insert(uri, text.replace('土', "士").replace('😀', "") + "cap = 1");
        assert_eq!(editor.errors(), ["misused-equals at ="]);
        assert!(tokens(&mut editor).contains(&"\"é\"=string".to_owned()));
    }
}

#[test]
fn the_editor_s_uri_is_echoed() {
    for uri in [
        "untitled:Untitled-1",
        "file:///c%3A/My%20Game/a.wave",
        "file:///C:/a.wave",
        "git:/a.wave?%7Bref%7D",
        "file:///",
    ] {
        let mut editor =
            Editor::start(json!({}), None).with(uri, "import \"missing.wave\"\nconst $0c = 1");
        assert_eq!(editor.errors().len(), 2, "{uri}");
        assert_eq!(editor.ask("definition")["uri"], uri);
        ask_at_cursor(&mut editor);
        ask_of_document(&mut editor);
        editor.close();
        assert_eq!(editor.diagnostics(), [Value::Null; 0]);
    }
}

#[test]
fn two_spellings_of_one_uri_are_one_document() {
    let mut editor = Editor::start(json!({}), None).with("file:///c%3A/a.wave", "cap: 1");
    editor.uri = "file:///C:/a.wave".to_owned();
    editor.retype("cap = 1");
    assert_eq!(editor.diagnostics_of("file:///c%3A/a.wave").len(), 1);
}

#[test]
fn a_uri_with_bare_brackets_or_letters_is_taken() {
    let mut editor = Editor::start(json!({}), None).with("file:///[old] 波/a.wave", "table t {}");
    assert_eq!(list(&editor.ask("documentSymbol")).len(), 1);
}

#[test]
fn a_document_that_was_never_opened_gives_null() {
    let params = json!({ "textDocument": { "uri": "untitled:other" } });
    assert_eq!(Editor::new("").try_ask("hover", params), Ok(Value::Null));
}
