//! Runs the files of `tests/cases`, which pin the span and wording of every diagnostic.
//!
//! `//# title` starts a case, and `//+ name.wave` a file that it can import. Lines that start with `//~` say what
//! is reported on the line above. To write them for a new case, run with `WAVE_BLESS=1`, and then read them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use wavesmith_compiler::{Diagnostic, Location, Sources, compile};

use crate::support::{Project, ROOT};

struct Case {
    title: String,
    project: Project,
}

fn files() -> Vec<PathBuf> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() > 5);
    paths
}

fn parse(text: &str) -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    for line in text.lines().filter(|line| !line.starts_with("//~")) {
        if let Some(title) = line.strip_prefix("//# ") {
            let (title, project) = (title.to_owned(), Project::of(""));
            cases.push(Case { title, project });
        } else if let Some(name) = line.strip_prefix("//+ ") {
            cases
                .last_mut()
                .unwrap()
                .project
                .0
                .push((name.to_owned(), String::new()));
        } else {
            writeln!(
                cases.last_mut().unwrap().project.0.last_mut().unwrap().1,
                "{line}"
            )
            .unwrap();
        }
    }
    cases
}

fn all_cases() -> impl Iterator<Item = Case> {
    files()
        .into_iter()
        .flat_map(|path| parse(&fs::read_to_string(path).unwrap()))
}

pub fn all_projects() -> impl Iterator<Item = Project> {
    all_cases().map(|case| case.project)
}

pub fn codes_with_a_case() -> BTreeSet<&'static str> {
    all_projects()
        .flat_map(|it| it.compile().diagnostics)
        .map(|it| it.code)
        .collect()
}

fn annotation(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let place = |at: Location| {
        let column = sources.position(at.file, at.span.start).column;
        format!(
            "{column} «{}»",
            sources.slice(at).lines().next().unwrap_or_default()
        )
    };
    let (severity, code) = (diagnostic.severity.name(), diagnostic.code);
    let mut text = format!(
        "//~ {} {severity}[{code}]: {}\n",
        place(diagnostic.location),
        diagnostic.message
    );
    for label in &diagnostic.labels {
        let line = sources
            .position(label.location.file, label.location.span.start)
            .line;
        writeln!(
            text,
            "//~   {line}:{} {}",
            place(label.location),
            label.message
        )
        .unwrap();
    }
    for (what, words) in [
        ("help", diagnostic.help.as_ref()),
        ("fix", diagnostic.fixes.first().map(|it| &it.title)),
    ] {
        words.inspect(|words| writeln!(text, "//~   {what}: {words}").unwrap());
    }
    text
}

fn annotate(case: &Case) -> String {
    let sources = case.project.sources();
    let diagnostics = compile(&sources).diagnostics;
    let (mut text, mut shown) = (format!("//# {}\n", case.title), 0);
    for (name, source) in &case.project.0 {
        if name != ROOT {
            writeln!(text, "//+ {name}").unwrap();
        }
        for (number, line) in (1..).zip(source.lines()) {
            writeln!(text, "{line}").unwrap();
            for it in &diagnostics {
                let Location { file, span } = it.location;
                if sources.name(file) == name && sources.position(file, span.start).line == number {
                    text += &annotation(it, &sources);
                    shown += 1;
                }
            }
        }
    }
    assert_eq!(
        shown,
        diagnostics.len(),
        "{}: a diagnostic is on no line",
        case.title
    );
    text
}

#[test]
fn each_case_reports_exactly_what_its_comments_say() {
    for path in files() {
        let expected = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let actual: String = parse(&expected).iter().map(annotate).collect();
        if std::env::var_os("WAVE_BLESS").is_some() {
            fs::write(&path, &actual).unwrap();
            continue;
        }
        for (actual, expected) in actual.split("//# ").zip(expected.split("//# ")) {
            assert!(
                actual == expected,
                "in {}, expected\n{expected}\nbut got\n{actual}",
                path.display()
            );
        }
    }
}

#[test]
fn each_fix_removes_its_mistake_and_adds_no_error() {
    let mut applied = 0;
    for case in all_cases() {
        let sources = case.project.sources();
        let before = compile(&sources).diagnostics;
        for (diagnostic, fix) in before
            .iter()
            .flat_map(|it| it.fixes.iter().map(move |fix| (it, fix)))
        {
            let after = case.project.with_fix(&sources, fix).compile().diagnostics;
            let alike =
                |all: &[Diagnostic]| all.iter().filter(|it| it.code == diagnostic.code).count();
            let errors = |all: &[Diagnostic]| all.iter().filter(|it| it.is_error()).count();
            let context = format!("{}: {} leaves {after:#?}", case.title, fix.title);
            assert!(alike(&after) < alike(&before), "{context}");
            // An alternative may change the meaning enough to trip another check.
            if fix == &diagnostic.fixes[0] {
                assert!(
                    errors(&after) + usize::from(diagnostic.is_error()) <= errors(&before),
                    "{context}"
                );
            }
            applied += 1;
        }
    }
    assert!(applied > 50, "only {applied} fixes were tried");
}

#[test]
fn there_is_a_level_exactly_when_there_is_no_error() {
    for case in all_cases() {
        let compilation = case.project.compile();
        let expected = !compilation.has_errors() && compilation.internal.volumes.is_empty();
        assert_eq!(compilation.level.is_some(), expected, "{}", case.title);
    }
}
