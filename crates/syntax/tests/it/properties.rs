//! What holds for any text. `PROPTEST_CASES` sets how many are tried, and `PROPTEST_RNG_SEED` which.

use pest::Parser;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use wavesmith_grammar::{Rule, WaveParser};
use wavesmith_syntax::{format, parse};

use crate::support::{SAMPLES, check_invariants, meaning, tree};

const FRAGMENTS: &[&str] = &[
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\r",
    "\n  ",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ",",
    ":",
    ".",
    "..",
    "->",
    "-",
    "+",
    "/",
    "<",
    "=",
    "==",
    "=>",
    "!",
    "&&",
    "%",
    ";",
    "#",
    "//",
    "///",
    "/*",
    "*/",
    "\"",
    "\"a\"",
    "'",
    "“",
    "”",
    "\\",
    "1",
    "0.5",
    "30s",
    "2/min",
    "1min",
    "s",
    "m",
    "min",
    "é",
    "狼",
    "🐺",
    "\u{A0}",
    "\u{1B}",
    "\u{FEFF}",
    "（",
    "a",
    "b",
    "a: ",
    "tags: ",
    "table ",
    "Table ",
    "entry ",
    "phase ",
    "spawn ",
    "kind ",
    "lull ",
    "when ",
    "at ",
    "const ",
    "weight ",
    "import ",
    "check ",
    "player: ",
    " to ",
    " and ",
    "not ",
    " in ",
    " steps",
    " from ",
    " as ",
    " every ",
    " for ",
    " over ",
    " per ",
    "if ",
    " else ",
    "else if ",
    "elif ",
    "use ",
    "template ",
    "a(",
];

fn soup(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..most).prop_map(|fragments| fragments.concat())
}

/// Joins parts with gaps drawn from the choices.
fn join(parts: Vec<BoxedStrategy<String>>, gaps: &'static [&'static str]) -> BoxedStrategy<String> {
    let gaps = prop::collection::vec(select(gaps), parts.len());
    (parts, gaps)
        .prop_map(|(parts, gaps)| {
            parts
                .iter()
                .zip(gaps)
                .map(|(part, gap)| format!("{part}{gap}"))
                .collect()
        })
        .boxed()
}

fn one_of(words: &'static [&'static str]) -> BoxedStrategy<String> {
    select(words).prop_map(String::from).boxed()
}

const IN_LINE: &[&str] = &[" ", "  ", "\t"];
const IN_BRACKET: &[&str] = &["", " ", " ", "\n", "\n\n\n", " // note\n", "\n/// doc\n"];

fn value() -> BoxedStrategy<String> {
    let leaf = one_of(&[
        "1",
        "2.5",
        "30/min",
        "1min30s",
        "25%",
        "a",
        "s",
        "true",
        "\"x // y\"",
        "狼",
        "(1s..)",
        "a_long_name_that_fills_the_line",
    ]);
    let nested = |inner: BoxedStrategy<String>| {
        let bracket = |open, close, comma| {
            join(
                vec![
                    one_of(open),
                    inner.clone(),
                    one_of(&[","]),
                    inner.clone(),
                    one_of(comma),
                    one_of(close),
                ],
                IN_BRACKET,
            )
        };
        let in_brackets = |parts| join(parts, IN_BRACKET).prop_map(|text| format!("({text})"));
        prop_oneof![
            join(
                vec![
                    inner.clone(),
                    one_of(&["+", "-", "*", "/", "mod", "and", "or"]),
                    inner.clone()
                ],
                IN_LINE
            ),
            join(vec![one_of(&["-", "not"]), inner.clone()], IN_LINE)
                .prop_map(|text| format!("({text})")),
            in_brackets(vec![
                inner.clone(),
                one_of(&[" to ", "..", "->", "<=", " - "]),
                one_of(&["1", "-a", "(b)"])
            ]),
            bracket(&["(", "max("], &[""], &["", ","]).prop_map(|text| text + ")"),
            bracket(&["["], &[""], &["", ","]).prop_map(|text| text + "]"),
        ]
    };
    leaf.prop_recursive(3, 8, 2, nested).boxed()
}

/// A well-formed text in any layout.
fn program() -> impl Strategy<Value = String> {
    const BETWEEN: &[&str] = &[
        "\n",
        ",",
        ", ",
        ", ",
        ",\n",
        "\n\n\n",
        " // note\n",
        "\n/// doc\n",
        "\n, /// doc\n,",
    ];
    let items = |item: BoxedStrategy<String>| {
        prop::collection::vec(join(vec![item], BETWEEN), 0..4)
            .prop_map(|items| items.concat())
            .boxed()
    };
    let simple = join(
        vec![
            one_of(&[
                "a:",
                "b :",
                "const c:",
                "scroll",
                "lull",
                "weight a.b:",
                "check",
            ]),
            value(),
        ],
        IN_LINE,
    );
    let item = simple.prop_recursive(3, 12, 3, move |inner| {
        let head = prop_oneof![
            one_of(&[
                "table a",
                "line",
                "spawn 1 [a,b] as c",
                "phase a 1s..",
                "template a(b,c : 1)",
                "use",
                "on death"
            ]),
            value().prop_map(|value| format!("when {value} every {value}")),
        ];
        let with_block = |head: BoxedStrategy<String>| {
            join(vec![head, one_of(&["{"]), items(inner.clone())], IN_BRACKET)
                .prop_map(|text| text + "}")
                .boxed()
        };
        let branch = |word| with_block(value().prop_map(move |it| format!("{word} {it}")).boxed());
        let last = with_block(one_of(&["else"]));
        prop_oneof![
            3 => with_block(head.boxed()),
            1 => join(vec![branch("if"), branch("else if"), last], IN_BRACKET),
            1 => join(vec![one_of(&["use a("]), value(), one_of(&[", b:"]), value()], IN_BRACKET)
                .prop_map(|text| text + ") as c"),
        ]
    });
    items(item.boxed())
}

fn check_formatting(text: &str) {
    let comments = |text: &str| -> Vec<String> {
        parse(text)
            .comments
            .iter()
            .map(|span| text[span.range()].trim_end().into())
            .collect()
    };
    let formatted = format(text).unwrap();
    assert_eq!(
        meaning(&tree(&formatted)),
        meaning(&tree(text)),
        "{formatted}"
    );
    assert_eq!(comments(&formatted), comments(text));
    assert_eq!(format(&formatted).unwrap(), formatted);
}

fn check_any(text: &str) {
    check_invariants(text);
    if parse(text).errors.is_empty() {
        check_formatting(text);
    }
}

fn config() -> ProptestConfig {
    let config = ProptestConfig {
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    match config.rng_seed {
        RngSeed::Random => ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..config
        },
        RngSeed::Fixed(_) => config,
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_gives_a_sound_tree(text in prop_oneof![soup(8), soup(40), any::<String>()]) {
        check_any(&text);
    }

    #[test]
    fn the_grammar_alone_takes_any_text(text in soup(40)) {
        prop_assert!(WaveParser::parse(Rule::file, &text).is_ok());
    }

    #[test]
    fn any_edit_gives_a_sound_tree(sample in select(&SAMPLES[..11]), at in any::<Index>(), length in 0..12_usize, new in soup(3)) {
        let start = at.index(sample.len());
        check_any(&format!("{}{new}{}", &sample[..start], &sample[sample.len().min(start + length)..]));
    }

    #[test]
    fn formatting_keeps_the_tree_and_the_comments_and_is_idempotent(text in program()) {
        check_formatting(&text);
    }
}

#[test]
fn every_prefix_gives_a_sound_tree() {
    for sample in &SAMPLES[..5] {
        (0..sample.len()).for_each(|end| check_invariants(&sample[..end]));
    }
}

#[test]
fn the_samples_format() {
    SAMPLES.iter().for_each(|sample| check_formatting(sample));
}

#[test]
fn texts_that_once_broke_an_invariant() {
    for text in ["a: [..(", "weight .. ", "{s:（table #\n("] {
        check_any(text);
    }
}
