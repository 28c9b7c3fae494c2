//! No text makes a request fail. A panic in the server fails these tests, since a session catches none.

use serde_json::json;
use wavesmith_syntax::{classify, parse};

use crate::editor::{Editor, examples};

const AT_CURSOR: &[&str] = &[
    "hover",
    "completion",
    "signatureHelp",
    "definition",
    "documentHighlight",
    "prepareRename",
];
const OF_DOCUMENT: &[&str] = &[
    "documentSymbol",
    "foldingRange",
    "semanticTokens/full",
    "codeAction",
    "inlayHint",
    "formatting",
];

pub fn ask_at_cursor(editor: &mut Editor) {
    AT_CURSOR.iter().for_each(|method| drop(editor.ask(method)));
}

pub fn ask_of_document(editor: &mut Editor) {
    OF_DOCUMENT
        .iter()
        .for_each(|method| drop(editor.ask(method)));
}

/// Without comments and indentation, whose prefixes are all alike.
fn bare_examples() -> impl Iterator<Item = String> {
    examples().into_iter().map(|(_, mut text)| {
        for comment in parse(&text).comments.iter().rev() {
            text.replace_range(comment.range(), "");
        }
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n")
    })
}

/// Each text gets the requests of typing, and the requests about the whole document in turn.
fn survive(texts: impl Iterator<Item = (String, usize)>) {
    let mut editor = Editor::drawing("");
    for (turn, (text, cursor)) in texts.enumerate() {
        editor.retype(&text);
        editor.cursor = cursor;
        ask_at_cursor(&mut editor);
        editor.ask(OF_DOCUMENT[turn % OF_DOCUMENT.len()]);
    }
    editor.retype("cap = 1");
    assert_eq!(editor.errors(), ["misused-equals at ="]);
}

#[test]
fn every_prefix_of_the_examples() {
    for text in bare_examples() {
        survive(
            text.char_indices()
                .map(|(end, _)| (text[..end].to_owned(), end)),
        );
    }
}

#[test]
fn every_one_token_deletion_of_the_examples() {
    for text in bare_examples() {
        let words = classify(&text, &parse(&text).tree)
            .into_iter()
            .map(|(span, _)| span.range());
        let signs = text
            .match_indices(['{', '}', '(', ')', '[', ']', ':', ',', '\n'])
            .map(|(at, _)| at..at + 1);
        survive(words.chain(signs).map(|it| {
            (
                format!("{}{}", &text[..it.start], &text[it.end..]),
                it.start,
            )
        }));
    }
}

#[test]
fn every_token_of_the_examples() {
    for (_, text) in examples() {
        let mut editor = Editor::drawing(&text);
        for (span, _) in classify(&text, &parse(&text).tree) {
            editor.cursor = span.start;
            ask_at_cursor(&mut editor);
        }
        assert!(!editor.ask("documentSymbol")[0].is_null());
    }
}

#[test]
fn text_that_is_no_level() {
    let json =
        r#"{"tick_rate": 60, "tables": [{"entries": [{"id": 1, "weight": 3}]}], "phases": []}"#;
    let (deep, long) = (
        "at 1s {".repeat(500),
        format!("spots s: [{}", "(1, ".repeat(500)),
    );
    for text in [
        json,
        "<a href='x'>\0",
        "\"",
        "}}}{{{",
        "\u{feff}\u{feff}=",
        "/* é",
        "spawn 1 [",
        &deep,
        &long,
    ] {
        let mut editor = Editor::new(text);
        assert!(!editor.errors().is_empty(), "{text}");
        ask_of_document(&mut editor);
        for (offset, _) in text.char_indices().rev().take(100) {
            editor.cursor = offset;
            ask_at_cursor(&mut editor);
        }
    }
}

#[test]
fn values_at_their_limits() {
    let table = "table t { entry a { weight: 4294967295, cost: 0, line { count: 4096, direction: (30000, 1), gap: 70000 } } }\n";
    for text in [
        "phase p 0s..1t { table: t, rate: 0/s -> 32767/min in 4000000000 steps, group: 32767 -> 0, speed: 0 -> 0 }",
        "phase p 9000000000000000000t..9200000000000000000t { table: t, rate: 0.001/min -> 0/s, group: 1 -> 30000 }\nlull 0s..",
        "tick_rate: 0\nphase p 5s..1s { table: t, rate: -1/s -> 2/s in 0 steps }\ncycle { length: 2t, every: 0t }\nlull 2s..1s",
        "tick_rate: 4294967295\nphase p 1h.. { table: t, rate: 1/s -> 2/s }\ncycle { length: 1t, every: 2t }",
        "segment s repeat 0 { spawn 4000000000 a, goto s }\nsegment u repeat forever { at 0s every 1t { spawn 4000 from t } }",
        "position_scale: 0\nspawn 0 a { line { direction: (0, 0), gap: 0 } }",
    ] {
        let text = format!("{table}{text}");
        let mut editor = Editor::drawing(&text);
        ask_of_document(&mut editor);
        for (span, _) in classify(&text, &parse(&text).tree) {
            editor.cursor = span.start;
            let hover = editor.hover();
            assert!(!hover.contains("NaN") && !hover.contains("inf"), "{hover}");
        }
    }
}

#[test]
fn wrong_parameters_are_refused_and_the_session_goes_on() {
    let mut editor = Editor::new("c$0ap: 3");
    for params in [
        json!(null),
        json!([]),
        json!({ "textDocument": 3 }),
        json!({ "position": { "line": -1 } }),
    ] {
        assert_eq!(
            editor
                .session
                .request("textDocument/hover", params.clone())
                .unwrap_err()
                .code,
            -32602
        );
        for method in [
            "textDocument/didChange",
            "textDocument/didOpen",
            "workspace/didChangeWatchedFiles",
            "$/other",
        ] {
            editor.session.notify(method, params.clone());
        }
    }
    assert!(editor.hover().contains("**cap**"));
}

#[test]
fn a_file_past_a_limit_gets_its_error_and_is_not_read_for_colours() {
    let mut editor = Editor::new(&format!("cap: {}", "1 + ".repeat(300)));
    assert_eq!(editor.errors(), ["over-limit at +"]);
    assert_eq!(editor.ask("semanticTokens/full")["data"], json!([]));
    assert_eq!(editor.ask("completion"), json!([]));
}
