//! No text makes the compiler panic, point outside the text, or stay silent without giving a level.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use wavesmith_compiler::{Format, compile, render_all};

use crate::cases::all_projects;
use crate::pages::language_reference;
use crate::support::Project;

static SEEDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let reference = language_reference();
    let manual = reference.split("```wave").skip(1);
    let manual = manual.filter_map(|it| Some(it.split_once("```")?.0.to_owned()));
    all_projects()
        .map(|project| project.0[0].1.clone())
        .chain(manual)
        .collect()
});

const ODD_VALUES: &[&str] = &[
    "0",
    "-1",
    "0s",
    "-1s",
    "1t",
    "0/s",
    "0.0000000000000000000000001",
    "4294967295",
    "4294967296",
    "2147483647",
    "9223372036854775807",
    "9223372036854775807t",
    "100000000000h",
    "32767.999999/min",
    "round",
    "time",
    "cleared",
    "(1 to 2)",
    "(0, 0)",
    "[]",
    "0s..",
    "\"\"",
    "a",
    "t",
    "é",
    "(1 / 3)",
    "alive(a)",
    "endless",
    "",
];

fn check(text: &str) {
    let sources = Project::of(text).sources();
    let compilation = compile(&sources);
    assert!(
        compilation.level.is_some()
            || compilation.has_errors()
            || !compilation.internal.volumes.is_empty()
    );
    for it in &compilation.diagnostics {
        assert_ne!(it.code, "bad-level", "{}", it.message);
        let edits = it
            .fixes
            .iter()
            .flat_map(|fix| &fix.edits)
            .map(|edit| edit.location);
        for at in it
            .labels
            .iter()
            .map(|label| label.location)
            .chain(edits)
            .chain([it.location])
        {
            assert!(
                sources.text(at.file).get(at.span.range()).is_some(),
                "{it:?}"
            );
        }
    }
    for format in [Format::Human { colour: false }, Format::Short] {
        let shown = render_all(&compilation.diagnostics, &sources, format);
        assert!(
            !shown.contains(|it: char| it.is_control() && it != '\n' && it != '\t'),
            "{shown:?}"
        );
    }
}

/// Words, with their units, and the single characters between them.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |it: char| it.is_alphanumeric() || "_%/".contains(it);
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest
            .find(|it| !is_word(it))
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text(text in "(.|\r|\n){0,200}") {
        check(&text);
    }

    #[test]
    fn a_level_cut_short(seed: Index, end: Index) {
        let text = seed.get(SEEDS.as_slice());
        check(&text[..text.floor_char_boundary(end.index(text.len()))]);
    }

    #[test]
    fn two_levels_with_their_words_mixed(seeds: [Index; 2], swaps in prop::collection::vec(any::<[Index; 2]>(), 0..4)) {
        let text = seeds.map(|seed| seed.get(SEEDS.as_slice()).as_str()).concat();
        let mut tokens = tokens(&text);
        for [to, from] in swaps {
            *to.get_mut(&mut tokens) = *from.get(&tokens);
        }
        check(&tokens.concat());
    }

    #[test]
    fn a_level_with_odd_values(seed: Index, changes in prop::collection::vec((any::<Index>(), select(ODD_VALUES)), 1..4)) {
        let mut tokens = tokens(seed.get(&SEEDS).as_str());
        let numbers: Vec<_> = (0..tokens.len()).filter(|&it| tokens[it].starts_with(|it: char| it.is_ascii_digit())).collect();
        for (place, value) in changes.into_iter().filter(|_| !numbers.is_empty()) {
            tokens[*place.get(&numbers)] = value;
        }
        check(&tokens.concat());
    }
}
