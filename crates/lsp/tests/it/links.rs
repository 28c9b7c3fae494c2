//! A rename reaches every importer, however its path is linked or spelt.

use std::fs;
use std::os::unix::fs::symlink;

use percent_encoding::percent_decode_str;
use serde_json::json;

use crate::editor::Editor;

const KINDS: &str = "kind $0wolf";

/// The files that renaming `wolf` changes, each with its number of edits.
fn renamed(editor: &mut Editor, kinds: &str) -> Vec<String> {
    editor.open_file(kinds, KINDS);
    let edit = editor.try_ask("rename", json!({ "newName": "dog" }));
    let edit = edit.unwrap();
    let files = edit["changes"].as_object().unwrap().iter();
    let show = |(uri, edits): (&String, &serde_json::Value)| {
        let name = editor.name_of(uri);
        let name = percent_decode_str(&name).decode_utf8().unwrap();
        format!("{name} {}", edits.as_array().unwrap().len())
    };
    let mut files: Vec<_> = files.map(show).collect();
    files.sort();
    files
}

#[test]
fn a_linked_folder_is_searched() {
    let mut editor = Editor::in_folder(&[("kinds.wave", KINDS)]);
    let outside = tempfile::tempdir().unwrap();
    let level = format!("import {:?}\nspawn 1 wolf", editor.path("kinds.wave"));
    fs::write(outside.path().join("a.wave"), level).unwrap();
    symlink(outside.path(), editor.path("linked")).unwrap();
    assert_eq!(
        renamed(&mut editor, "kinds.wave"),
        ["kinds.wave 1", "linked/a.wave 1"]
    );
}

#[test]
fn a_file_that_many_links_lead_to_is_edited_once() {
    let level = "import \"../kinds.wave\"\nspawn 1 wolf";
    let mut editor = Editor::in_folder(&[("kinds.wave", KINDS), ("levels/a.wave", level)]);
    for (target, link) in [
        ("levels", "again"),
        (".", "levels/circle"),
        ("..", "levels/up"),
        ("nowhere", "dangling"),
        ("a.wave", "levels/b.wave"),
    ] {
        symlink(target, editor.path(link)).unwrap();
    }
    assert_eq!(
        renamed(&mut editor, "kinds.wave"),
        ["kinds.wave 1", "levels/a.wave 1"]
    );
}

#[test]
fn a_linked_level_imports_from_the_folder_of_its_link() {
    let mut editor = Editor::in_folder(&[
        ("hard/kinds.wave", KINDS),
        ("shared/a.wave", "import \"kinds.wave\"\nspawn 1 wolf"),
    ]);
    symlink("../shared/a.wave", editor.path("hard/a.wave")).unwrap();
    assert_eq!(
        renamed(&mut editor, "hard/kinds.wave"),
        ["hard/a.wave 1", "hard/kinds.wave 1"]
    );
}

#[test]
fn accents_in_a_path_may_be_saved_either_way() {
    let spellings = ["b\u{ea}tes", "be\u{302}tes"];
    for (on_disk, written) in [(0, 1), (1, 0)].map(|(a, b)| (spellings[a], spellings[b])) {
        let kinds = format!("{on_disk}/{on_disk}.wave");
        let level = format!("import \"{written}/{written}.wave\"\nspawn 1 wolf");
        let mut editor = Editor::in_folder(&[(&kinds, KINDS), ("a.wave", &level)]);
        assert_eq!(
            renamed(&mut editor, &kinds),
            ["a.wave 1".to_owned(), format!("{kinds} 1")]
        );
    }
}
