//! `else` and `else if`.

use wavesmith_syntax::{Head, Item, parse};

use crate::support::tree;

fn items(text: &str) -> String {
    let show = |item: &Item| match item {
        Item::Statement(statement) => match &statement.head {
            Head::If { .. } => "if",
            Head::Else { condition: Some(_) } => "else-if",
            Head::Else { condition: None } => "else",
            Head::Group => "group",
            _ => "other",
        },
        Item::Field(_) => "field",
        Item::Junk(_) => "junk",
    };
    let items = tree(text).items;
    items.iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_else_stands_on_the_line_of_its_if_or_below_it() {
    for gap in ["", " ", ", ", "\n", "\r\n", " // note\n\n"] {
        let text = ["if a {}", "else if b {}", "else if c\n{}", "else\n{}"].join(gap);
        assert_eq!(items(&text), "if else-if else-if else", "{text:?}");
    }
}

#[test]
fn else_is_a_name_where_it_follows_no_if() {
    assert_eq!(items("else { a: 1 }"), "group");
    assert_eq!(items("a {}\nelse {}"), "group group");
    assert_eq!(items("if a {} else {}\nelse {}"), "if else group");
    assert_eq!(items("if a {}\nelse: else, if: 2"), "if field field");
    assert_eq!(items("if else {}\nelsewhere {}"), "if group");
    assert_eq!(items("spawn else else as else"), "other");
}

#[test]
fn if_is_a_function_in_a_value() {
    assert_eq!(items("if if(a, b, c) {} else if (d) {}"), "if else-if");
    assert_eq!(items("spawn if(round < 3, 1, 2) bat"), "other");
}

#[test]
fn a_long_chain_is_within_the_limits_and_is_never_cut() {
    for gap in [" ", "\n", "\n// note\n"] {
        let branch = |n| format!("{gap}else if round == {n} {{ spawn 1 bat }}");
        let text = "if a {}".to_owned() + &(0..1000).map(branch).collect::<String>();
        assert_eq!(items(&text), format!("if{}", " else-if".repeat(1000)));
    }
}

#[test]
fn a_faulty_if_keeps_its_else() {
    for text in ["if a = 1 {} else {}", "If a {}\nelse {}", "if {} else {}"] {
        let parsed = parse(text);
        assert_eq!(parsed.errors.len(), 1, "{text}");
        let last = parsed.tree.statements().last().unwrap();
        assert_eq!(last.head, Head::Else { condition: None }, "{text}");
    }
}
