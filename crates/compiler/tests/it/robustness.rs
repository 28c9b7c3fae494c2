//! No text makes the compiler panic, point outside the text, or stay silent without giving a level.

use std::fmt::Write;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use wavesmith_compiler::{Format, compile, render_all};

use crate::cases::all_projects;
use crate::support::Project;

static SEEDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let manual = include_str!("../../../../docs/language.md")
        .split("```wave")
        .skip(1);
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

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index)).unwrap();
        text
    })
}

fn codes(project: &Project) -> Vec<&'static str> {
    project
        .compile()
        .diagnostics
        .iter()
        .map(|it| it.code)
        .collect()
}

#[test]
fn a_long_chain_of_constants_needs_no_stack() {
    let chain = lines(10_000, |it| format!("const c{it}: c{} + 1", it + 1));
    let project = Project::of(&format!("cap: c0\n{chain}const c10000: 0"));
    assert_eq!(project.blueprint().schedule.cap, 10_000);
    assert_eq!(
        codes(&Project::of(&format!("{chain}const c10000: c0"))),
        ["constant-circle"]
    );
}

#[test]
fn lists_that_double_are_refused_before_they_are_written_out() {
    let chain = lines(80, |it| format!("const c{it}: [c{0}, c{0}]", it + 1));
    assert_eq!(
        codes(&Project::of(&format!(
            "{chain}const c80: 1\nkind a {{ loot: c0 }}"
        ))),
        ["too-complex"]
    );
}

#[test]
fn extends_and_imports_have_a_depth() {
    let kinds = lines(200, |it| format!("kind k{} extends k{it}", it + 1));
    assert_eq!(
        codes(&Project::of(&format!("kind k0\n{kinds}"))),
        ["too-complex"]
    );

    let sources = wavesmith_compiler::Sources::load("a.wave", "import \"link/a.wave\"", |_| {
        Ok("import \"link/a.wave\"".into())
    });
    let diagnostics = compile(&sources).diagnostics;
    assert_eq!(diagnostics.len(), 1);
    assert!(
        diagnostics[0]
            .message
            .ends_with("imports may go at most 32 deep")
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    let project = Project::of(&lines(1500, |it| format!("const c{it}: 1 + d{it}")));
    let codes = codes(&project);
    assert_eq!(
        (codes.len(), codes[999], codes[1000]),
        (1001, "unknown-name", "too-many-problems")
    );
    assert_eq!(project.report().matches("error[").count(), 50);
    assert!(
        project
            .report()
            .ends_with("and 951 more, which `wave check --format short` lists\n\n")
    );
}

#[test]
fn a_limit_of_the_runtime_that_has_no_span_is_still_an_error() {
    let camps = lines(65, |it| {
        format!("camp c{it} {{ table: t, slots: 65536, respawn: 1s }}")
    });
    assert_eq!(
        codes(&Project::of(&format!("table t {{ entry a }}\n{camps}"))),
        ["bad-level"]
    );
}

#[test]
fn a_long_chain_of_rules_is_followed_to_its_end_in_either_order() {
    for step in [1, -1] {
        let chain = lines(3000, |it| {
            format!(
                "when dead(g{}) {{ spawn 1 a as g{} }}",
                (it as i32 + step).rem_euclid(3000),
                it
            )
        });
        assert_eq!(codes(&Project::of(&chain)), ["wait-circle"]);
        let started = format!("{chain}spawn 1 a as g0\nwhen dead(x) {{ spawn 1 a as x }}");
        assert_eq!(codes(&Project::of(&started)), ["wait-circle"]);
    }
}

#[test]
fn a_level_too_tangled_to_check_says_so() {
    // Each rule waits for one at the far end of the file, so a sweep settles only two of them.
    const RULES: usize = 3000;
    let rule = |place: usize| {
        let step = (2 * place).min(2 * (RULES - place) - 1);
        format!("when dead(s{step}) {{ spawn 1 grunt as s{} }}", step + 1)
    };
    let text = format!("spawn 1 grunt as s0\n{}", lines(RULES, rule));
    assert_eq!(codes(&Project::of(&text)), ["too-tangled"]);
}
