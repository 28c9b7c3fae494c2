use wavesmith_ide::{OutlineKind, TokenKind, folds, outline, search_symbols, semantic_tokens};

use crate::Fixture;

const TABLE: &str = "// One.\n// Two.\ntable horde {\n  entry bat\n  entry rat\n}\n";

#[test]
fn the_outline_nests() {
    let [table] = &outline(&Fixture::new(TABLE).analysis)[..] else {
        panic!("not one symbol")
    };
    assert_eq!(
        (&TABLE[table.name_span.range()], table.kind),
        ("horde", OutlineKind::Table)
    );
    assert_eq!(
        Vec::from_iter(table.children.iter().map(|it| &it.name)),
        ["bat", "rat"]
    );
}

#[test]
fn a_search_puts_the_closest_match_first() {
    let files = [("a", "kind big_ant"), ("b", TABLE)];
    let found = search_symbols(files, |(_, text)| text, "BAT");
    let found = found
        .iter()
        .map(|((file, _), it)| (*file, &*it.name, it.container.as_deref()));
    assert_eq!(
        Vec::from_iter(found),
        [("b", "bat", Some("horde")), ("a", "big_ant", None)]
    );
}

#[test]
fn folds_are_the_same_however_the_file_was_saved() {
    for text in [
        TABLE.to_owned(),
        format!("\u{feff}{}", TABLE.replace('\n', "\r\n")),
    ] {
        let found = folds(&Fixture::new(&text).analysis);
        let found = found
            .iter()
            .map(|it| (it.start_line, it.end_line, it.is_comment));
        assert_eq!(Vec::from_iter(found), [(0, 1, true), (2, 4, false)]);
    }
}

#[test]
fn one_word_is_coloured_by_what_it_means_in_each_place() {
    let text = "kind cap\ncap: 3\nspawn 1 cap";
    let mut tokens = semantic_tokens(&Fixture::new(text).analysis);
    tokens.retain(|it| &text[it.span.range()] == "cap");
    let found = tokens.iter().map(|it| (it.kind, it.modifiers.declaration));
    assert_eq!(
        Vec::from_iter(found),
        [
            (TokenKind::Kind, true),
            (TokenKind::Property, false),
            (TokenKind::Kind, false)
        ]
    );
}
