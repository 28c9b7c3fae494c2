use std::fs;

use serde_json::json;

use crate::editor::{Editor, assert_says, list};

const BESTIARY: &str = "/// Small.\nkind grunt { hp: 30 }\n";
const CAVE: &str = "import \"../bestiary.wave\"\nspawn 1 gr$0unt\n";
const NONE: [&str; 0] = [];

/// With the cave open.
fn game() -> Editor {
    let mut editor = Editor::in_folder(&[
        ("bestiary.wave", BESTIARY),
        ("levels/cave.wave", CAVE),
        (
            "tables.wave",
            "\u{feff}table t { entry grunt }\r\nimport \"bestiary.wave\"\r\n",
        ),
        (
            "levels/peak.wave",
            "import \"../tables.wave\"\nspawn 2 grunt\nweight t.grunt: 2\n",
        ),
        ("apart.wave", "spawn 1 grunt\n"),
    ]);
    editor.open_file("levels/cave.wave", CAVE);
    editor
}

#[test]
fn definition_and_hover_reach_into_an_import() {
    let mut editor = game();
    let location = editor.ask("definition");
    assert_eq!(editor.place(&location), "bestiary.wave:2:grunt");
    assert_says(
        &editor.hover(),
        &["Small.", "From `bestiary.wave`.", "hp 30"],
    );
    editor.cursor = 10;
    let location = editor.ask("definition");
    assert_eq!(editor.place(&location), "bestiary.wave:1:");
}

#[test]
fn references_reach_closed_levels_that_share_the_file() {
    let mut editor = game();
    let found = editor.ask("references");
    let places = Vec::from_iter(list(&found).iter().map(|it| editor.place(it)));
    for place in [
        "bestiary.wave:2:grunt",
        "levels/cave.wave:2:grunt",
        "levels/peak.wave:2:grunt",
        "tables.wave:1:grunt",
    ] {
        assert!(places.iter().any(|it| it == place), "{places:?}");
    }
    assert!(!places.iter().any(|it| it.starts_with("apart")));
}

#[test]
fn rename_changes_every_level_that_shares_the_name_and_no_other() {
    let mut editor = game();
    let edit = editor
        .try_ask("rename", json!({ "newName": "imp" }))
        .unwrap();
    let changes = edit["changes"].as_object().unwrap();
    let files = Vec::from_iter(changes.keys().map(|uri| editor.name_of(uri)));
    assert_eq!(
        files,
        [
            "bestiary.wave",
            "levels/cave.wave",
            "levels/peak.wave",
            "tables.wave"
        ]
    );
    for (uri, edits) in changes {
        assert_eq!(
            editor.apply(uri, edits),
            editor.text_of(uri).replace("grunt", "imp")
        );
    }
}

#[test]
fn rename_is_refused_if_the_name_is_taken_in_a_closed_level() {
    let mut editor = game();
    fs::write(
        editor.path("new.wave"),
        "import \"bestiary.wave\"\nkind imp",
    )
    .unwrap();
    let refusal = editor
        .try_ask("rename", json!({ "newName": "imp" }))
        .unwrap_err();
    assert_eq!(
        refusal.message,
        "the kind `imp` in new.wave already has that name"
    );
}

#[test]
fn a_change_on_disk_is_noticed_without_being_reported() {
    let mut editor = game();
    assert_eq!(editor.errors(), NONE);
    fs::write(editor.path("bestiary.wave"), "kind other").unwrap();
    assert_eq!(editor.errors(), ["unknown-name at grunt"]);
    assert!(
        editor
            .heard
            .iter()
            .any(|it| it == "workspace/inlayHint/refresh")
    );
    fs::remove_file(editor.path("bestiary.wave")).unwrap();
    assert!(editor.errors()[0].ends_with("at \"../bestiary.wave\""));
    fs::write(editor.path("bestiary.wave"), "kind grunt { hp: 777 }").unwrap();
    assert_says(&editor.hover(), &["hp 777"]);
    assert_eq!(editor.errors(), NONE);
}

#[test]
fn a_reported_change_counts_even_if_size_and_time_are_the_same() {
    let mut editor = game();
    assert_eq!(editor.errors(), NONE);
    let path = editor.path("bestiary.wave");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, BESTIARY.replace("grunt", "grant")).unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(time)
        .unwrap();
    let changes = json!({ "changes": [{ "uri": editor.uri_of("bestiary.wave"), "type": 2 }] });
    editor
        .session
        .notify("workspace/didChangeWatchedFiles", changes);
    assert_eq!(editor.errors(), ["unknown-name at grunt"]);
}

#[test]
fn an_unsaved_import_counts_for_open_and_closed_levels_until_it_is_closed() {
    let mut editor = game();
    let (cave, peak) = (editor.uri.clone(), editor.uri_of("levels/peak.wave"));
    editor.open_file("bestiary.wave", BESTIARY);
    assert_eq!(editor.errors_of(&peak), NONE);
    editor.retype("kind other");
    assert_eq!(editor.errors_of(&cave), ["unknown-name at grunt"]);
    assert_eq!(editor.errors_of(&peak), ["unknown-name at grunt"]);
    assert_eq!(
        editor.errors_of(&editor.uri_of("tables.wave")),
        ["unknown-name at grunt"]
    );
    editor.close();
    assert_eq!(editor.errors_of(&cave), NONE);
    assert_eq!(editor.errors_of(&peak), NONE);
}

#[test]
fn a_mistake_in_an_import_is_shown_there_once_and_goes_with_the_last_level() {
    let mut editor = game();
    let (cave, bestiary) = (editor.uri.clone(), editor.uri_of("bestiary.wave"));
    let broken = "kind grunt { hp = 30 }";
    fs::write(editor.path("bestiary.wave"), broken).unwrap();
    assert_eq!(editor.errors_of(&bestiary), ["misused-equals at ="]);
    editor.open_file("bestiary.wave", broken);
    assert_eq!(editor.errors(), ["misused-equals at ="]);
    editor.retype(&format!("\n\n{broken}"));
    assert_eq!(editor.errors(), ["misused-equals at ="]);
    editor.close();
    assert_eq!(editor.errors_of(&bestiary), ["misused-equals at ="]);
    editor.uri = cave;
    editor.close();
    assert_eq!(editor.errors_of(&bestiary), NONE);
}

#[test]
fn an_import_need_not_have_been_saved_yet() {
    let mut editor = game();
    editor.retype("import \"../fresh.wave\"\nspawn 1 newt");
    let cave = editor.uri.clone();
    assert_eq!(editor.errors().len(), 1);
    editor.open_file("fresh.wave", "kind newt");
    assert_eq!(editor.errors_of(&cave), NONE);
}

#[test]
fn references_and_rename_reach_more_levels_than_are_compiled_at_once() {
    let names = Vec::from_iter((0..70).map(|number| format!("levels/{number}.wave")));
    let mut files = Vec::from_iter(names.iter().map(|name| (name.as_str(), CAVE)));
    files.push(("bestiary.wave", BESTIARY));
    let mut editor = Editor::in_folder(&files);
    editor.open_file("levels/33.wave", CAVE);
    let found = editor.ask("references");
    let mut places = Vec::from_iter(list(&found).iter().map(|it| editor.place(it)));
    let mut expected = Vec::from_iter(files.iter().map(|(name, _)| format!("{name}:2:grunt")));
    places.sort();
    expected.sort();
    assert_eq!(places, expected);

    // Only the last of them has the new name already.
    let taken = format!("{}kind ogre", CAVE.replace("$0", ""));
    fs::write(editor.path("levels/9.wave"), taken).unwrap();
    let rename = editor.try_ask("rename", json!({ "newName": "ogre" }));
    assert!(rename.is_err(), "{rename:?}");
}

#[test]
fn files_that_import_each_other_do_not_hang_the_server() {
    let mut editor = Editor::in_folder(&[
        ("a.wave", "import \"b.wave\""),
        ("b.wave", "import \"a.wave\"\nspawn 1 k"),
    ]);
    editor.open_file("a.wave", "import \"b.wave\"\nkind $0k");
    let all = [editor.errors(), editor.errors_of(&editor.uri_of("b.wave"))].concat();
    assert!(
        all.iter().any(|it| it.starts_with("import-circle")),
        "{all:?}"
    );
    assert!(!list(&editor.ask("references")).is_empty());
}

#[cfg(unix)]
#[test]
fn a_buffer_stands_in_for_its_file_through_a_link() {
    let mut editor = game();
    let cave = editor.uri.clone();
    std::os::unix::fs::symlink(editor.path("bestiary.wave"), editor.path("link.wave")).unwrap();
    editor.open_file("link.wave", "kind other");
    assert_eq!(editor.errors_of(&cave), ["unknown-name at grunt"]);
}
