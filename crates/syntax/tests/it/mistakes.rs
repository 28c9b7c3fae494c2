//! Pins the span, wording and fix of each syntax error. The cases are in `mistakes.txt`.

use wavesmith_syntax::{Code, Span, parse};

use crate::support::{apply_fixes, check_invariants, meaning, tree};

/// Each case's source, and the lines that it should give.
fn cases() -> impl Iterator<Item = (String, &'static str)> {
    let cases = include_str!("mistakes.txt")
        .split("\n\n")
        .filter(|case| !case.starts_with("==="));
    cases
        .map(|case| case.split_once('\n').unwrap())
        .map(|(source, report)| (source.replace('⏎', "\n"), report.trim_end()))
}

fn report(source: &str) -> String {
    let place = |span: Span| format!("‹{}› at {}", &source[span.range()], span.start);
    let errors = parse(source).errors;
    let mut lines = Vec::new();
    for error in &errors {
        lines.push(format!(
            "  {} {}: {}",
            error.code,
            place(error.location.span),
            error.message
        ));
        lines.extend(
            error
                .labels
                .iter()
                .map(|label| format!("    {}: {}", place(label.location.span), label.message)),
        );
        lines.extend(error.help.iter().map(|help| format!("    help: {help}")));
    }
    if errors.iter().any(|error| !error.fixes.is_empty()) {
        lines.push(format!("  fixed: {}", apply_fixes(source, &errors)));
    }
    lines
        .iter()
        .map(|line| line.replace('\n', "⏎"))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn each_mistake_is_reported_as_pinned() {
    for (source, expected) in cases() {
        assert_eq!(report(&source), expected, "in {source:?}");
        check_invariants(&source);
    }
}

#[test]
fn the_tree_holds_what_the_fixes_would_write() {
    for (source, _) in cases() {
        let parsed = parse(&source);
        if parsed.errors.iter().all(|error| !error.fixes.is_empty()) {
            let fixed = apply_fixes(&source, &parsed.errors);
            assert_eq!(
                meaning(&parsed.tree),
                meaning(&tree(&fixed)),
                "in {source:?}"
            );
        }
    }
}

#[test]
fn every_code_has_a_case() {
    for code in Code::ALL.iter().filter(|code| code.is_syntax_error()) {
        let code = code.name();
        assert!(
            cases().any(|(_, report)| report.contains(&format!("  {code} "))),
            "{code}"
        );
    }
}

#[test]
fn a_colour_code_is_named_and_removed() {
    let source = "\u{1B}[1;31mcap: 3\u{1B}[0m";
    let errors = parse(source).errors;
    assert_eq!(
        errors
            .iter()
            .map(|error| &*error.message)
            .collect::<Vec<_>>(),
        ["this is a terminal's colour code"; 2]
    );
    assert_eq!(apply_fixes(source, &errors), "cap: 3");
}

#[test]
fn a_fix_keeps_the_line_ends() {
    let source = "table a {\r\n  entry b\r\n";
    assert_eq!(
        apply_fixes(source, &parse(source).errors),
        "table a {\r\n  entry b\r\n}\r\n"
    );
}

#[test]
fn each_lost_brace_is_one_error_whose_fix_restores_the_tree() {
    for sample in crate::support::SAMPLES {
        let original = meaning(&tree(sample));
        let comments = parse(sample).comments;
        for (at, _) in sample
            .match_indices('}')
            .filter(|(at, _)| !comments.iter().any(|comment| comment.touches(*at)))
        {
            let broken = format!("{}{}", &sample[..at], &sample[at + 1..]);
            let parsed = parse(&broken);
            assert_eq!(parsed.errors.len(), 1, "{:?} in {broken}", parsed.errors);
            assert_eq!(meaning(&parsed.tree), original, "in {broken}");
            assert_eq!(
                meaning(&tree(&apply_fixes(&broken, &parsed.errors))),
                original,
                "in {broken}"
            );
        }
    }
}

#[test]
fn each_lost_sign_is_at_most_one_error() {
    let mut cascades = Vec::new();
    for sample in &crate::support::SAMPLES[..11] {
        for (at, _) in sample.match_indices(['{', '(', ')', '[', ']', ':', ',', '"', '.', '>', '='])
        {
            let broken = format!("{}{}", &sample[..at], &sample[at + 1..]);
            let errors = parse(&broken).errors;
            if errors.len() > 1 {
                let line = broken
                    .lines()
                    .nth(sample[..at].matches('\n').count())
                    .unwrap();
                cascades.push(format!(
                    "{line}: {:?}",
                    errors
                        .iter()
                        .map(|error| &error.message)
                        .collect::<Vec<_>>()
                ));
            }
        }
    }
    assert!(cascades.is_empty(), "{}", cascades.join("\n"));
}

#[test]
fn any_mix_of_powers_subscripts_and_lists_gives_a_sound_tree() {
    const PARTS: [&str; 10] = [
        "^", "**", "[", "]", "[1, 2]", "[n]", "[2 a]", "n", " 2", "(n)",
    ];
    for start in ["a: ", "spawn ", "kind: ", ""] {
        for number in 0..1000 {
            let parts = [number / 100, number / 10 % 10, number % 10].map(|it| PARTS[it]);
            check_invariants(&format!("{start}{}", parts.concat()));
        }
    }
}
