//! Symbols, folds and semantic tokens.

use serde_json::{Value, json};
use wavesmith_lsp::Session;

use crate::editor::{Editor, list};

fn names(symbols: &Value) -> String {
    let names = list(symbols).iter().map(|it| match &it["children"] {
        Value::Null => it["name"].as_str().unwrap().to_owned(),
        children => format!("{} ({})", it["name"].as_str().unwrap(), names(children)),
    });
    names.collect::<Vec<_>>().join(", ")
}

/// The text and the type of each token.
pub fn tokens(editor: &mut Editor) -> Vec<String> {
    let answer = Session::new().request("initialize", json!({})).unwrap();
    let types = &answer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full")["data"].take()).unwrap();
    let (mut line, mut start) = (0, 0);
    let tokens = data.chunks(5).map(|token| {
        (line, start) = (
            line + token[0],
            token[1] + if token[0] == 0 { start } else { 0 },
        );
        let position = |character| json!({ "line": line, "character": character });
        let range = json!({ "start": position(start), "end": position(start + token[2]) });
        format!(
            "{}={}",
            editor.slice(&editor.uri, &range),
            types[token[3]].as_str().unwrap()
        )
    });
    tokens.collect()
}

#[test]
fn the_outline_nests_and_survives_a_half_typed_file() {
    let text = "cap: 3\ntable t { entry a, entry b }\nsegment s {\n  at 5s { spawn 2 a as pair }\n}\ntable {}\nboss a {\n  stage calm {";
    assert_eq!(
        names(&Editor::new(text).ask("documentSymbol")),
        "t (a, b), s (at 5s (pair)), table, a (calm)"
    );
}

#[test]
fn expectations_alone_are_events() {
    let symbols =
        Editor::new("emit music\ncheckpoint c\n/// Doc.\nexpect \"it works\" {}\nexpect \"\" {}")
            .ask("documentSymbol");
    let events: Vec<_> = list(&symbols)
        .iter()
        .filter(|it| it["kind"] == 24)
        .collect();
    assert_eq!(
        Vec::from_iter(events.iter().map(|it| &it["name"])),
        ["it works", "expect \"\""]
    );
    assert_eq!(
        events[0]["range"]["start"],
        json!({ "line": 3, "character": 0 })
    );
}

#[test]
fn an_editor_that_cannot_nest_gets_a_flat_outline() {
    let mut editor = Editor::start(json!({ "capabilities": { "textDocument": {} } }), None)
        .with("a:", "table t { entry a }");
    let symbols = editor.ask("documentSymbol");
    assert_eq!(
        (names(&symbols), &symbols[1]["containerName"]),
        ("t, a".to_owned(), &json!("t"))
    );
}

#[test]
fn the_search_covers_closed_files_and_unsaved_text() {
    let files = [
        ("a.wave", "kind gone"),
        ("deep/b.wave", "kind giant_newt\nkind bat"),
        ("target/c.wave", "kind gnat"),
    ];
    let mut editor = Editor::in_folder(&files);
    editor.open_file("a.wave", "kind gnome");
    let found = editor
        .session
        .request("workspace/symbol", json!({ "query": "GN" }))
        .unwrap();
    let places = Vec::from_iter(list(&found).iter().map(|it| editor.place(&it["location"])));
    assert_eq!(
        places,
        ["a.wave:1:kind gnome", "deep/b.wave:1:kind giant_newt"]
    );
}

#[test]
fn blocks_lists_and_comments_fold() {
    let text = "// one\n// two\ntable t {\n  entry a { cost: 1 }\n}\nspots s: [\n  1,\n]\nsegment s {\n  spawn 1 a\n";
    let folds = Editor::new(text).ask("foldingRange");
    let lines = Vec::from_iter(
        list(&folds)
            .iter()
            .map(|it| format!("{}-{}", it["startLine"], it["endLine"])),
    );
    assert_eq!(lines, ["0-1", "2-3", "5-6", "8-9"]);
    assert_eq!(folds[0]["kind"], "comment");
}

#[test]
fn a_word_is_coloured_by_what_it_means_there() {
    let text = "kind spawn { cap: 1 }\nsegment s { spawn min(round, 2) spawn, emit x // c";
    let expected = "kind=keyword spawn=type cap=property 1=number segment=keyword s=namespace spawn=keyword \
        min=function round=variable 2=number spawn=type emit=keyword x=event // c=comment";
    assert_eq!(tokens(&mut Editor::new(text)).join(" "), expected);
}
