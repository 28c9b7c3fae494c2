use serde_json::{Value, json};

use crate::editor::{Editor, list};

const DECLARED: &str = "const pace: 30/min
signal alarm: false
kind grunt { hp: 30 }
kind brute { armour: 2 }
spots gates: [0, 1]
table horde { entry grunt { tags: [light, fast] } }
table guards { entry brute }
segment first { spawn 1 grunt as scouts, checkpoint ridge, emit music { track: 1 } }
";

fn items(text: &str) -> (Editor, Vec<Value>) {
    let mut editor = Editor::new(&format!("{DECLARED}{text}"));
    let items = list(&editor.ask("completion")).to_vec();
    (editor, items)
}

fn labels(text: &str) -> Vec<String> {
    items(text)
        .1
        .iter()
        .map(|it| it["label"].as_str().unwrap().to_owned())
        .collect()
}

/// The text once that item is chosen.
fn choose(text: &str, label: &str) -> String {
    let (editor, items) = items(text);
    let item = items
        .iter()
        .find(|it| it["label"] == label)
        .unwrap_or_else(|| panic!("no {label} in {text}"));
    editor.apply(&editor.uri, &json!([item["textEdit"]]))[DECLARED.len()..].to_owned()
}

#[track_caller]
fn offers(text: &str, wanted: &[&str], unwanted: &[&str]) {
    let labels = labels(text);
    let has = |label: &&str| labels.iter().any(|it| it == label);
    assert!(
        wanted.iter().all(has) && !unwanted.iter().any(has),
        "{text}: {labels:?}"
    );
}

#[test]
fn each_block_offers_its_own_fields_and_statements() {
    offers(
        "$0",
        &["table", "phase", "segment", "tick_rate", "expect"],
        &["entry", "rate"],
    );
    offers("table t { $0 }", &["entry", "cap"], &["phase", "weight"]);
    offers(
        "table t { entry a { weight: 1, li$0 } }",
        &["line", "cost"],
        &["weight", "entry"],
    );
    offers(
        "table t { entry a { cost: 1 }\n  $0\n}",
        &["entry"],
        &["cost"],
    );
    offers(
        "segment s { spawn 1 grunt { line { $0 } } }",
        &["gap"],
        &["count"],
    );
    offers(
        "boss brute { stage a { at 1s { $0 } } }",
        &["spawn", "emit"],
        &["at", "stage"],
    );
    offers("camp c { leash { $0 } }", &["tether", "break"], &["slots"]);
    offers("volume v { $0 }", &["spacing", "sphere"], &[]);
    offers("expect \"x\" { $0 }", &["check", "player"], &["spawn"]);
    assert_eq!(labels("expect \"x\" { signals { $0 } }"), ["alarm"]);
}

#[test]
fn a_block_need_not_be_closed_or_well_formed() {
    offers(
        "phase p 0s..9s {\n  table: horde\n  $0",
        &["rate"],
        &["table", "segment"],
    );
    offers(
        "phase p 0s..9s {\n  ra$0\ntable u { entry grunt }",
        &["rate"],
        &["segment"],
    );
    offers("phase {\n  table: \n  $0\n}", &["rate"], &["horde"]);
    offers("segment s {\n  when {\n    sp$0", &["spawn"], &["until"]);
    offers("phase p 0s..9s\n{\n  $0\n}", &["rate"], &["segment"]);
}

#[test]
fn required_fields_come_first_with_docs_and_a_snippet() {
    let (_, items) = items("phase p 0s..9s { $0 }");
    assert_eq!([&items[0]["label"], &items[1]["label"]], ["table", "rate"]);
    assert_eq!(
        (
            &items[1]["textEdit"]["newText"],
            &items[1]["insertTextFormat"]
        ),
        (&json!("rate: ${1:30/min}"), &json!(2))
    );
    assert!(
        items[1]["documentation"]["value"]
            .as_str()
            .unwrap()
            .contains("How often")
    );
}

#[test]
fn what_already_follows_the_word_is_not_written_again() {
    assert_eq!(
        choose("phase p 0s..9s { ra$0: 1/s }", "rate"),
        "phase p 0s..9s { rate: 1/s }"
    );
    assert_eq!(
        choose("tab$0 t { entry grunt }", "table"),
        "table t { entry grunt }"
    );
}

#[test]
fn an_editor_without_snippets_gets_plain_text() {
    let mut editor = Editor::start(json!({ "capabilities": { "textDocument": {} } }), None)
        .with("untitled:1", "segment s { $0 }");
    let items = editor.ask("completion");
    assert!(list(&items).len() > 10);
    assert!(
        list(&items)
            .iter()
            .all(|it| !it["textEdit"]["newText"].as_str().unwrap().contains('$'))
    );
}

#[test]
fn a_name_is_offered_only_where_its_sort_can_stand() {
    for (text, expected) in [
        ("phase p 0s..9s { table: $0 }", &["horde", "guards"][..]),
        ("phase p 0s..9s { table: ho$0", &["horde", "guards"]),
        ("phase p 0s..9s { tags: [light, $0] }", &["fast"]),
        ("camp c { spots: $0 }", &["gates"]),
        ("kind elite extends $0", &["grunt", "brute"]),
        ("spawn 3 $0", &["grunt", "brute", "from"]),
        ("spawn min(2, round) + 1 gr$0", &["grunt", "brute", "from"]),
        ("spawn endless $0", &["grunt", "brute", "from"]),
        ("spawn 2 to 4 from $0", &["horde", "guards"]),
        ("spawn 1 [grunt, $0]", &["grunt", "brute"]),
        ("spawn 1 grunt $0", &["as"]),
        ("at 1s { goto $0 }", &["first"]),
        ("set $0", &["alarm"]),
        ("emit $0", &["music"]),
        ("weight guards.$0", &["brute"]),
        ("when reached($0) {}", &["ridge"]),
        ("when inside($0", &["gates"]),
        ("expect \"x\" { check total($0) > 1 }", &["grunt", "brute"]),
        ("volume v { layout: $0 }", &["grid", "surface", "ground"]),
    ] {
        assert_eq!(labels(text), expected, "{text}");
    }
    offers(
        "when alarm and dead($0) {}",
        &["scouts", "grunt"],
        &["horde", "alarm"],
    );
}

#[test]
fn a_half_typed_name_does_not_offer_itself() {
    let items = Editor::new("spawn 1 grunt\nspawn 2 gr$0").ask("completion");
    assert_eq!(
        Vec::from_iter(list(&items).iter().map(|it| &it["label"])),
        ["grunt", "from"]
    );
}

#[test]
fn values_offer_constants_signals_and_built_ins() {
    offers(
        "segment s { until: $0 }",
        &["cleared", "alarm", "dead(x)", "not"],
        &["horde", "peak_alive"],
    );
    offers("phase p 0s..9s { rate: 1/s -> $0 }", &["pace"], &[]);
    offers("const c: $0", &["pace", "alarm", "time", "live(a)"], &["c"]);
    offers("signal s: $0", &["pace", "min(a, b)"], &["alarm", "time"]);
    offers(
        "table u { entry e { weight: $0 } }",
        &["pace", "live(a)"],
        &["alarm", "once(a)"],
    );
    offers(
        "table u { entry e { weight: live($0) } }",
        &["alarm", "time"],
        &["live(a)"],
    );
    offers(
        "spawn 1 a { delay: $0 }",
        &["alarm"],
        &["live(a)", "base(property)"],
    );
    offers(
        "kind k { hp: 3, tint: red }\nwith { hp: base($0) }",
        &["hp"],
        &["tint", "pace"],
    );
    offers(
        "kind k { price: 3, stun: 1s }\nspawn 9 from horde { spend: $0 }",
        &["price", "cost"],
        &["stun"],
    );
    offers(
        "kind k\nkind j\ntable u { entry e { squad { k: 1, $0 } } }",
        &["j"],
        &["k"],
    );
    offers("if alarm {}\n$0", &["else"], &[]);
    offers("at 1s {}\n$0", &["if"], &["else"]);
    offers(
        "expect \"x\" { check $0 }",
        &["peak_alive", "total(kind)"],
        &["alive"],
    );
    offers(
        "expect \"x\" { player: $0 }",
        &["instant", "kills"],
        &["pace"],
    );
    offers("overlap: $0", &["true", "false"], &[]);
    assert_eq!(choose("when de$0 {}", "dead(x)"), "when dead($1) {}");
}

#[test]
fn the_words_that_carry_a_statement_on_are_offered() {
    offers("when alarm $0", &["and", "or", "every"], &["alarm"]);
    offers("at 1s every 2s $0", &["times", "until"], &["every"]);
    offers("phase p $0", &["for"], &[]);
    offers("segment s repeat $0", &["forever"], &[]);
    offers(
        "phase p 0s..9s { lull 2s $0 }",
        &["after", "on clear", "to"],
        &[],
    );
    offers("phase p 0s..9s { group: 1 -> 4 $0 }", &["in"], &[]);
}

#[test]
fn a_number_offers_the_units_of_its_field() {
    assert_eq!(labels("at 10$0"), ["10s", "10min", "10ms", "10h", "10t"]);
    assert_eq!(labels("phase p 0s..9s { jitter: 2$0 }"), ["2%"]);
    assert_eq!(labels("cap: 3$0"), [""; 0]);
    for typed in ["30", "30/", "30/m"] {
        assert_eq!(
            choose(&format!("phase p 0s..9s {{ rate: {typed}$0 }}"), "30/min"),
            "phase p 0s..9s { rate: 30/min }"
        );
    }
    assert_eq!(choose("lull 5s..1.5m$0", "1.5min"), "lull 5s..1.5min");
}

#[test]
fn properties_are_those_that_the_level_already_has() {
    assert_eq!(labels("kind k { hp: 1, $0 }"), ["armour", "cost"]);
    assert_eq!(labels("spawn 1 grunt { with { $0 } }"), ["armour", "hp"]);
    assert_eq!(labels("emit music { $0 }"), ["track"]);
}

#[test]
fn nothing_is_offered_in_comments_texts_or_for_a_new_name() {
    for text in [
        "// ta$0",
        "cap: 3 // $0",
        "kind k { a: \"gr$0\" }",
        "table $0",
        "const ne$0",
        "spawn 1 grunt as $0",
    ] {
        assert_eq!(labels(text), [""; 0], "{text}");
    }
}

#[test]
fn an_import_offers_files_and_folders() {
    let mut editor = Editor::in_folder(&[
        ("a.wave", ""),
        ("b.wave", ""),
        ("notes.txt", ""),
        ("shared/beasts.wave", ""),
    ]);
    editor.open_file("a.wave", "import \"$0\"");
    let items = editor.ask("completion");
    assert_eq!(
        Vec::from_iter(list(&items).iter().map(|it| &it["label"])),
        ["b.wave", "shared/"]
    );
    editor.retype("import \"shared/be$0");
    let edit = editor.ask("completion")[0]["textEdit"].clone();
    assert_eq!(
        editor.apply(&editor.uri, &json!([edit])),
        "import \"shared/beasts.wave"
    );
}

#[test]
fn a_sign_opens_the_list_only_where_a_name_or_unit_must_follow() {
    for (text, opens) in [
        ("when dead($0", true),
        ("weight horde.$0", true),
        ("scroll 60/$0", true),
        ("lull 5s..$0", false),
        ("at 1.$0", false),
        ("spawn 1 grunt { spots: ($0", false),
        ("cap: 3 /$0", false),
    ] {
        let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": &text[text.len() - 3..][..1] } });
        let items = Editor::new(&format!("{DECLARED}{text}"))
            .try_ask("completion", context)
            .unwrap();
        assert_eq!(!list(&items).is_empty(), opens, "{text}");
    }
}
