//! `template` and `use`.

use wavesmith_syntax::{Head, Span, parse};

use crate::support::tree;

fn head(text: &str) -> Head {
    parse(text).tree.statements().next().unwrap().head.clone()
}

#[test]
fn a_parameter_has_a_name_and_may_have_a_default_and_a_doc_comment() {
    let text = "template room(\n  /// How many.\n  count,\n  pace: 1 -> 4 in 2 steps,\n) {}";
    tree(text);
    let Head::Template { name, parameters } = head(text) else {
        panic!()
    };
    let source = |span: Span| &text[span.range()];
    let parameters: Vec<_> = parameters
        .iter()
        .map(|it| {
            let default = it.default.as_ref().map(|it| source(it.span));
            (source(it.span), &*it.name.text, default, it.doc.as_deref())
        })
        .collect();
    assert_eq!(name.text, "room");
    assert_eq!(
        parameters,
        [
            ("count", "count", None, Some("How many.")),
            (
                "pace: 1 -> 4 in 2 steps",
                "pace",
                Some("1 -> 4 in 2 steps"),
                None
            )
        ]
    );
}

#[test]
fn an_argument_comes_by_position_or_by_name() {
    let text = "use room(foes, (1, 2), foes: [a, b],) as third";
    tree(text);
    let Head::Use {
        template,
        arguments,
        parentheses,
        alias,
    } = head(text)
    else {
        panic!()
    };
    let source = |span: Span| &text[span.range()];
    let arguments: Vec<_> = arguments
        .iter()
        .map(|it| (it.name.as_ref().map(|it| &*it.text), source(it.value.span)))
        .collect();
    assert_eq!(
        arguments,
        [(None, "foes"), (None, "(1, 2)"), (Some("foes"), "[a, b]")]
    );
    assert_eq!(
        (&*template.text, source(parentheses), &*alias.unwrap().text),
        ("room", "(foes, (1, 2), foes: [a, b],)", "third")
    );
}

#[test]
fn the_new_words_are_still_names() {
    for word in ["use", "template", "else", "squad", "price", "warn"] {
        let text = format!(
            "kind {word} {{ {word}: {word}, {word} {{ a: 1 }}\n{word}\n{{}} }}\nspawn {word} {word} as {word}"
        );
        let kind = tree(&text).statements().next().unwrap().clone();
        let block = kind.block.unwrap();
        let groups: Vec<_> = block.statements().map(|it| &it.head).collect();
        assert_eq!((block.items.len(), groups), (3, vec![&Head::Group; 2]));
        // Recovery reads them in the same way.
        let mut items = parse(&format!("{text}\ncap = 3")).tree.items;
        items.pop();
        assert_eq!(items, tree(&text).items);
    }
}

#[test]
fn a_half_typed_use_keeps_its_arguments() {
    for (text, count) in [
        ("use room(", 0),
        ("use room(3, ", 1),
        ("use room(3, foes: ", 2),
        ("use room(3, foes: )", 2),
        ("use room(3, foes: a\ncap: 3", 2),
    ] {
        let Head::Use { arguments, .. } = head(text) else {
            panic!("{text}")
        };
        assert_eq!(arguments.len(), count, "{text}");
        assert_eq!(parse(text).errors.len(), 1, "{text}");
    }
}
