//! An editor is sent only what it has announced.

use serde_json::{Value, json};

use crate::editor::{Editor, list};
use crate::volumes::{POND, ground};

/// An editor that announces no more than this about documents and the workspace.
fn modest(text_document: Value, workspace: Value, text: &str) -> Editor {
    let capabilities = json!({ "textDocument": text_document, "workspace": workspace });
    Editor::start(json!({ "capabilities": capabilities }), None).with("untitled:level", text)
}

fn bare(text: &str) -> Editor {
    modest(json!({}), json!({}), text)
}

#[test]
fn markdown_goes_only_where_it_is_preferred() {
    let text = "/// Small.\nkind rat\nspawn 1 r$0at";
    for (formats, kind) in [
        (Value::Null, "plaintext"),
        (json!(["plaintext", "markdown"]), "plaintext"),
        (json!(["html", "markdown"]), "markdown"),
    ] {
        let mut editor = modest(
            json!({ "hover": { "contentFormat": formats } }),
            json!({}),
            text,
        );
        assert_eq!(editor.ask("hover")["contents"]["kind"], kind);
        assert_eq!(editor.hover().contains('`'), kind == "markdown");
        // Completion has a capability of its own.
        let items = editor.ask("completion");
        assert_eq!(items[0]["documentation"], "kind rat\n\nSmall.");
    }
}

#[test]
fn newer_kinds_go_only_to_an_editor_that_lists_its_kinds() {
    let text =
        "const n: 1\ntable t { entry a }\ncamp c {}\nexpect \"e\" {}\nspawn 1 a as b\nspawn $0";
    let highest = |found: Value| list(&found).iter().map(|it| it["kind"].as_u64()).max();
    let kinds = |mut editor: Editor| {
        let search = editor
            .session
            .request("workspace/symbol", json!({ "query": "" }));
        let found = [
            editor.ask("documentSymbol"),
            editor.ask("completion"),
            search.unwrap(),
        ];
        found.map(|it| highest(it).flatten().unwrap() > 18)
    };
    assert_eq!(kinds(bare(text)), [false; 3]);
    assert_eq!(kinds(Editor::new(text)), [true, true, false]);
    let workspace = json!({ "symbol": { "symbolKind": { "valueSet": Vec::from_iter(1..=26) } } });
    assert_eq!(
        kinds(modest(json!({}), workspace, text)),
        [false, false, true]
    );
}

#[test]
fn labels_join_the_message_where_there_is_no_related_information() {
    let found = bare("cap: 1\ncap: 2\nspawn 1 a").diagnostics();
    assert_eq!(found[0].get("relatedInformation"), None);
    assert_eq!(
        found[0]["message"],
        "`cap` is given twice\nuntitled:level:1: it is first given here\nhelp: remove one of them"
    );
}

#[test]
fn preparing_a_rename_is_offered_only_to_an_editor_that_can() {
    assert_eq!(bare("").offered["renameProvider"], true);
    assert_eq!(
        Editor::new("").offered["renameProvider"]["prepareProvider"],
        true
    );
}

#[test]
fn a_fix_is_a_command_where_code_actions_are_not_known() {
    let mut editor = modest(json!({}), json!({ "applyEdit": true }), "cap = 3");
    assert_eq!(editor.offered["codeActionProvider"], true);
    let command = editor.ask("codeAction")[0].clone();
    assert_eq!(
        editor.offered["executeCommandProvider"]["commands"][0],
        command["command"]
    );
    assert_eq!(command.get("edit"), None);

    editor
        .session
        .request("workspace/executeCommand", command)
        .unwrap();
    let sent = editor.session.settle();
    let request = sent.iter().find(|it| it["method"] == "workspace/applyEdit");
    let edits = &request.unwrap()["params"]["edit"]["changes"][&editor.uri];
    assert_eq!(editor.apply(&editor.uri, edits), "cap: 3");

    let unknown = json!({ "command": "other", "arguments": [] });
    assert!(
        editor
            .session
            .request("workspace/executeCommand", unknown)
            .is_err()
    );
}

#[test]
fn an_editor_that_can_take_no_edit_gets_no_fixes() {
    let mut editor = bare("cap = 3");
    assert_eq!(editor.offered.get("codeActionProvider"), None);
    assert_eq!(editor.ask("codeAction"), json!([]));
}

#[test]
fn an_editor_can_ask_to_hear_of_changes_to_what_a_level_reads() {
    for wants in [true, false] {
        let options = json!({ "initializationOptions": { "inputsChanged": wants } });
        let mut editor = Editor::start(options, Some(tempfile::tempdir().unwrap()));
        editor.open_file("level.wave", POND);
        editor.diagnostics();
        let told = |editor: &Editor| {
            editor
                .heard
                .iter()
                .any(|it| it == "wavesmith/inputsChanged")
        };
        assert!(!told(&editor));
        std::fs::write(editor.path("ground.obj"), ground(-1.0)).unwrap();
        editor.diagnostics();
        assert_eq!(told(&editor), wants);
    }
}
