//! Texts at and past the limits. Each runs on a stack of 1 MiB, the least that a main thread gets.

use wavesmith_syntax::{Diagnostic, classify, format, limits, parse};

fn errors(text: String) -> Vec<Diagnostic> {
    let work = move || {
        let parsed = parse(&text);
        if parsed.errors.is_empty() {
            assert!(!classify(&text, &parsed.tree).is_empty() && format(&text).is_ok());
        }
        parsed.errors
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap()
}

fn refusal(text: String) -> String {
    let [error] = &errors(text)[..] else {
        panic!("expected one error")
    };
    error.message.clone()
}

#[test]
fn nesting_is_limited() {
    let nested =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    assert_eq!(
        errors(format!("a: {}", nested("f(", ")", limits::NESTING))),
        []
    );
    assert_eq!(
        errors(nested("if a { b: 1, ", " }", limits::NESTING).replace(", 1", "")),
        []
    );
    for text in [
        format!("a: {}", nested("(", ")", limits::NESTING + 1)),
        "(".repeat(100_000),
        "{".repeat(100_000),
        nested("[", "]", 100_000),
        nested("a {", "}", 100_000),
    ] {
        assert_eq!(
            refusal(text),
            "blocks and brackets are nested more than 32 deep"
        );
    }
}

#[test]
fn operators_are_limited() {
    for operator in ["1 + ", "1 or "] {
        assert_eq!(
            errors(format!("a: {}1", operator.repeat(limits::OPERATORS))),
            []
        );
        assert_eq!(
            refusal(format!("a: {}1", operator.repeat(limits::OPERATORS + 1))),
            "this value has more than 256 operators"
        );
    }
    for prefix in ["-", "not ", "a == not "] {
        let value = |count| format!("a: [{}1, 2]\nb: 3", prefix.repeat(count));
        assert_eq!(errors(value(limits::NESTING)), []);
        for count in [limits::NESTING + 1, limits::OPERATORS / 2] {
            assert_eq!(
                refusal(value(count)),
                "`-` and `not` are nested more than 32 deep"
            );
        }
    }
    let sum = "+1".repeat(200);
    for text in [
        format!("a: 1{}", "+1".repeat(100_000)),
        format!("a: (1{sum}){sum}"),
        format!("a: (1{})", "\n+1".repeat(300)),
    ] {
        assert_eq!(refusal(text), "this value has more than 256 operators");
    }
    assert_eq!(errors(format!("a: [{}]", "-1, ".repeat(5_000))), []);
}

#[test]
fn size_is_limited() {
    let line = |length| format!("a: 1\n{}\nb: 2", " ".repeat(length));
    assert_eq!(errors(line(limits::LINE_BYTES)), []);
    for text in [
        line(limits::LINE_BYTES + 1),
        "x".repeat(5 << 20),
        format!("a: 1{}", "+1".repeat(1_000_000)),
    ] {
        assert_eq!(refusal(text), "this line is longer than 1 MiB");
    }
    let page = format!("//{}\n", " ".repeat(1021));
    assert_eq!(
        refusal(page.repeat(limits::BYTES / 1024) + " "),
        "this file has more than 16 MiB of text"
    );
    assert_eq!(
        refusal("\n".repeat(limits::TOKENS + 1)),
        "this file has more than 1,500,000 words, numbers, signs and line ends"
    );
    assert_eq!(
        refusal("a,".repeat(limits::ITEMS + 1)),
        "this file has more than 300,000 fields, declarations, rules and actions"
    );
    let lists = "a: [b, c]\n".repeat(limits::ITEMS / 2);
    assert_eq!(limits::Size::of(&lists).excess(), None);
}

#[test]
fn names_are_limited_however_their_accents_are_saved() {
    for letter in ["x", "é", "e\u{301}"] {
        let field = |length| format!("{}: 1", letter.repeat(length));
        assert_eq!(errors(field(limits::NAME_LENGTH)), []);
        assert_eq!(
            refusal(field(limits::NAME_LENGTH + 1)),
            "this name is longer than 255 characters"
        );
    }
}

#[test]
fn a_long_word_gives_a_short_message() {
    let expected = format!("`{}…` on its own means nothing", "x".repeat(40));
    assert_eq!(refusal("x".repeat(limits::NAME_LENGTH)), expected);
}

#[test]
fn formatting_never_takes_a_text_past_a_limit() {
    let element = format!("\"{}\",", "x".repeat(1020));
    let text = format!("a:[{}]", element.repeat(1024));
    assert!(text.len() <= limits::LINE_BYTES);
    assert!(format(&text).unwrap() == text);
}

#[test]
fn errors_are_limited() {
    for line in [
        "what is this\n",
        "a = 1\n",
        "}\n",
        ")\n",
        "# a\n",
        "a:\n",
        "/* \n",
        "1x,",
        "\"\n",
        "a: (\n",
        "a {} ",
        "a {\n",
    ] {
        let errors = errors(line.repeat(20_000));
        assert_eq!(errors.len(), limits::ERRORS + 1, "{line:?}");
        assert_eq!(
            errors[limits::ERRORS].message,
            "stopped reading after 100 syntax errors"
        );
    }
}

#[test]
fn binary_junk_is_one_error() {
    assert_eq!(
        refusal("PK\u{3}\u{4}\0\0{{{".into()),
        "this file is not plain text"
    );
}
