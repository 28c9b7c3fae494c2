use serde_json::{Value, json};

use crate::Client;

fn slice(text: &str, place: &Value) -> String {
    let units = Vec::from_iter(text.encode_utf16());
    let [from, to] = ["from", "to"].map(|end| place[end].as_u64().unwrap() as usize);
    String::from_utf16(&units[from..to]).unwrap()
}

#[test]
fn offsets_count_utf_16() {
    let text = "// 🐺 é\nkind wölf\nspawn 1 wölf { every: 1 }";
    let mut client = Client::with(&[("a.wave", text)]);
    let check = client.ask(
        "editor.check",
        json!({ "path": "a.wave", "level": "a.wave", "isThorough": true }),
    );
    assert_eq!(slice(text, &check["problems"][0]["place"]), "1");
    let declared = client.ask(
        "editor.definition",
        json!({ "path": "a.wave", "offset": 27 }),
    );
    assert_eq!(
        (slice(text, &declared), &declared["line"]),
        ("wölf".to_owned(), &json!(2))
    );
}

#[test]
fn an_import_shows_what_it_breaks_in_the_level_and_its_own_errors_once() {
    let mut client = Client::with(&[
        ("a.wave", "import \"b.wave\"\nspawn 1 wolf"),
        ("b.wave", "kind bear { hp: 1s + 1 }"),
    ]);
    let check = client.ask(
        "editor.check",
        json!({ "path": "b.wave", "level": "a.wave", "isThorough": false }),
    );
    let errors = check["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["severity"] == "error");
    assert_eq!(
        Vec::from_iter(errors.map(|it| &it["place"]["path"])),
        ["a.wave", "b.wave"]
    );
    assert_eq!(check["isLevel"], false);
}

#[test]
fn a_rename_reaches_every_level_once() {
    let level = "import \"b.wave\"\nspawn 1 wolf";
    let mut client = Client::with(&[
        ("a.wave", level),
        ("b.wave", "kind wolf"),
        ("c.wave", level),
    ]);
    let edits = client.ask(
        "editor.rename",
        json!({ "path": "b.wave", "offset": 6, "name": "dog" }),
    );
    let mut paths = Vec::from_iter(
        edits
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["place"]["path"].as_str().unwrap()),
    );
    paths.sort_unstable();
    assert_eq!(paths, ["a.wave", "b.wave", "c.wave"]);
}
