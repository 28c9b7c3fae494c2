use wavesmith_syntax::*;

use crate::support::{SAMPLES, check_invariants, meaning, tree};

/// A value with all its grouping shown.
fn grouped(text: &str) -> String {
    fn show(text: &str, value: &Expr) -> String {
        let parts: Vec<_> = value.children().map(|child| show(text, child)).collect();
        let head = match &value.kind {
            ExprKind::Unary { op, .. } => format!("{op:?}"),
            ExprKind::Binary { op, .. } => format!("{op:?}"),
            ExprKind::Call { function: word, .. } | ExprKind::Phrase { word, .. } => {
                word.text.to_string()
            }
            ExprKind::Draw { .. } => "Draw".into(),
            ExprKind::Range { .. } => "Range".into(),
            ExprKind::Ramp { .. } => "Ramp".into(),
            ExprKind::Vector(_) => "Vector".into(),
            ExprKind::List(_) => "List".into(),
            _ => return text[value.span.range()].into(),
        };
        format!("{head}<{}>", parts.join(" "))
    }
    show(text, &parse_value(text).unwrap())
}

fn statement(text: &str) -> Statement {
    match tree(text).items.remove(0) {
        Item::Statement(statement) => statement,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_samples_parse() {
    for sample in SAMPLES {
        assert!(!tree(sample).items.is_empty());
        check_invariants(sample);
    }
}

#[test]
fn a_mistake_elsewhere_changes_no_item() {
    for sample in SAMPLES {
        let mut items = parse(&format!("{sample}\ncap = 3")).tree.items;
        items.pop();
        assert_eq!(items, tree(sample).items);
    }
}

#[test]
fn operators_bind_as_documented() {
    for (text, expected) in [
        ("a or b and not c < d", "Or<a And<b Not<Less<c d>>>>"),
        ("not a and b", "And<Not<a> b>"),
        ("1 - 2 - 3", "Subtract<Subtract<1 2> 3>"),
        ("1 + 2 * -3 mod 4", "Add<1 Modulo<Multiply<2 Negate<3>> 4>>"),
        ("(1 + 2) * 3", "Multiply<Add<1 2> 3>"),
        (
            "1 to 2 + 3..4 -> 5 == 6",
            "Equal<Ramp<Range<Draw<1 Add<2 3>> 4> 5> 6>",
        ),
        ("1 -> 4 in 2 + 2 steps over 3s", "Ramp<1 4 Add<2 2> 3s>"),
        ("1->-4", "Ramp<1 Negate<4>>"),
        ("10s..", "Range<10s>"),
        ("1..2", "Range<1 2>"),
        ("(0, 0)..(4, 0.5)", "Range<Vector<0 0> Vector<4 0.5>>"),
        ("(1,)", "Vector<1>"),
        ("[\n a, // first\n b\n + c,\n]", "List<a Add<b c>>"),
        ("30/min", "30/min"),
        ("30/min(a, b)", "Divide<30 min<a b>>"),
        ("2/speed", "Divide<2 speed>"),
        ("order or total", "Or<order total>"),
        ("kills 2/s", "kills<2/s>"),
    ] {
        assert_eq!(grouped(text), expected);
    }
}

#[test]
fn numbers_are_exact() {
    for (text, numerator, denominator, unit) in [
        ("1_000", 1000, 1, Unit::None),
        ("0.10", 1, 10, Unit::None),
        ("93.999%", 93999, 1000, Unit::Percent),
        ("90t", 90, 1, Unit::Ticks),
        ("250ms", 250, 1, Unit::Milliseconds),
        ("1min30s", 90, 1, Unit::Seconds),
        ("1.5h0.25min", 9025, 100, Unit::Minutes),
        ("1h", 1, 1, Unit::Hours),
        ("2/s", 2, 1, Unit::PerSecond),
        ("712.12/min", 71212, 100, Unit::PerMinute),
        ("18446744073709551616/h", 1 << 64, 1, Unit::PerHour),
    ] {
        assert_eq!(
            parse_value(text).unwrap().kind,
            ExprKind::Number(Number {
                numerator,
                denominator,
                unit,
                has_point: text.contains('.'),
            })
        );
    }
}

#[test]
fn only_quotes_and_backslashes_are_escaped() {
    let value = parse_value(r#""a \"b\" \\ ..\new\tank // c""#).unwrap();
    assert_eq!(
        value.kind,
        ExprKind::Text(r#"a "b" \ ..\new\tank // c"#.into())
    );
}

#[test]
fn a_value_on_its_own_is_all_of_its_text() {
    assert_eq!(parse_value("30 s").unwrap_err().code, "spaced-unit");
    assert_eq!(
        parse_value("1, cap: 2").unwrap_err().message,
        "expected only one value"
    );
    assert_eq!(parse_value("").unwrap_err().message, "expected a value");
}

#[test]
fn keywords_can_be_names() {
    for name in [
        "boss", "line", "wave", "spawn", "as", "t", "entry", "endless", "狼",
    ] {
        let Head::Spawn {
            source: Source::Kind(kind),
            ..
        } = statement(&format!("spawn 3 {name}")).head
        else {
            panic!()
        };
        assert_eq!(kind.text, name);
        assert!(
            matches!(&tree(&format!("{name}: {name}")).items[0], Item::Field(field) if field.name.text == name)
        );
    }
}

#[test]
fn a_count_is_the_longest_expression() {
    let text = "spawn round - 12 flare as late {}";
    let Head::Spawn {
        count: Count::Value(count),
        source: Source::Kind(kind),
        alias,
    } = statement(text).head
    else {
        panic!()
    };
    assert_eq!(
        (
            &text[count.span.range()],
            &*kind.text,
            &*alias.unwrap().text
        ),
        ("round - 12", "flare", "late")
    );
}

#[test]
fn spans_leave_out_spaces_and_comments() {
    let text = "  phase a 1s..   // later\n  { rate: (1/s)  // fast\n }  ";
    let phase = statement(text);
    assert_eq!(&text[phase.head_span.range()], "phase a 1s..");
    assert_eq!(&text[phase.span.range()], text.trim());
    assert_eq!(
        &text[phase.block.unwrap().items[0].span().range()],
        "rate: (1/s)"
    );
}

#[test]
fn doc_comments_go_to_the_next_item() {
    let text = "/// Small.\n// aside\n///  Fast.\nkind a /// trails\nkind b\n//////\nkind c {\n  /// Health.\n  hp: 1\n  /// Of nothing.\n}\nkind d";
    let doc = |item: &Item| match item {
        Item::Field(Field { doc, .. }) | Item::Statement(Statement { doc, .. }) => doc.clone(),
        Item::Junk(_) => panic!(),
    };
    let items = tree(text).items;
    assert_eq!(
        items.iter().map(doc).collect::<Vec<_>>(),
        [Some("Small.\n Fast.".into()), None, None, None]
    );
    assert_eq!(doc(&items[2].block().unwrap().items[0]).unwrap(), "Health.");
}

#[test]
fn half_typed_text_leaves_enough_to_complete() {
    let text = "phase a 0s.. {\n  rate: \n  jit\n  ";
    let parsed = parse(text);
    let block = parsed.tree.items[0].block().unwrap();
    assert!(!block.closed && block.damaged && block.span.touches(text.len()));
    let [Item::Field(rate), Item::Junk(word)] = &block.items[..] else {
        panic!()
    };
    assert_eq!(
        rate.value,
        Expr {
            span: Span::at(text.find("\n  jit").unwrap()),
            kind: ExprKind::Error
        }
    );
    assert_eq!(word.word.as_ref().unwrap().text, "jit");
    assert!(!parsed.tree.damaged);
}

#[test]
fn an_error_spares_the_items_around_it() {
    let parsed = parse("table a {\n  entry b ^ { cost: 1 }\n  entry c\n}\ncap: 3");
    let mut table = parsed.tree.items[0].block().unwrap().clone();
    assert!(
        matches!(table.items.remove(0), Item::Statement(entry) if entry.damaged && entry.block.is_some())
    );
    table.damaged = false;
    assert_eq!(meaning(&table), meaning(&tree("entry c")));
    assert_eq!((parsed.errors.len(), parsed.tree.items.len()), (1, 2));
}

#[test]
fn a_long_text_reads_the_same_in_stretches_as_whole() {
    for line_end in ["\n", "\r\n", "\r"] {
        let piece = |n| {
            format!(
                "/// Table {n}.\ntable t{n}\n{{\n  entry é {{ tags: [a,\n b] }}\n}} // end\nlull {n}s..\n"
            )
        };
        let text = (0..400)
            .map(piece)
            .collect::<String>()
            .replace('\n', line_end);
        let in_stretches = wavesmith_syntax::parse(&text);
        assert_eq!(
            (in_stretches.tree.items.len(), in_stretches.errors.len()),
            (800, 0)
        );

        // A text with a mistake is read whole.
        let whole = wavesmith_syntax::parse(&(text + "cap = 3"));
        assert_eq!(whole.errors.len(), 1);
        assert_eq!(in_stretches.tree.items, whole.tree.items[..800]);
    }
}

#[test]
fn a_ramp_takes_its_clauses_once() {
    assert!(parse_value("(1 -> 4) in 4 steps").is_ok());
    let error = parse_value("(1 -> 4 in 2 steps) in 4 steps").unwrap_err();
    assert_eq!(error.code, "unexpected-text");
}
