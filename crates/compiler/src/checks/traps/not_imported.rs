//! An import brings only declarations, and an empty file plays nothing.

use std::collections::HashSet;

use wavesmith::authoring::Item;
use wavesmith_syntax::{self as syntax, Head, Statement};

use crate::checks::Checker;
use crate::words::{quoted, quoted_list};
use crate::{Code, Diagnostic, FileId, Location, Span};

/// The most things of one file that a warning points at.
const MAX_LABELS: usize = 4;

pub(super) fn check(checker: &Checker<'_, '_>) -> Vec<Diagnostic> {
    let sources = checker.lowered.sources;
    let statements = |file| sources.parse(file).tree.statements();
    if sources.parse(FileId::ROOT).tree.items.is_empty() {
        let warning = Code::EmptyLevel.warning(
            top(checker),
            "this file spawns nothing, and declares nothing",
        );
        return vec![warning.with_help("a level needs a spawn, a phase or a camp; if there was one, the file may not have been saved")];
    }
    let is_import = |it: &Statement| matches!(it.head, Head::Import { .. });
    let has_only_imports = statements(FileId::ROOT).all(is_import);
    let (mut seen, mut found) = (HashSet::from([FileId::ROOT]), Vec::new());
    for file in sources.files() {
        for statement in statements(file) {
            if let Head::Import { path } = &statement.head
                && let Ok(imported) = sources.imported(file.at(path.span))
                && seen.insert(imported)
            {
                found.extend(check_import(
                    checker,
                    file.at(path.span),
                    imported,
                    has_only_imports,
                ));
            }
        }
    }
    found
}

/// Where a field can be added to the level.
fn top(checker: &Checker<'_, '_>) -> Location {
    let text = checker.lowered.sources.text(FileId::ROOT);
    FileId::ROOT.at(Span::at(
        text.len() - text.trim_start_matches('\u{feff}').len(),
    ))
}

fn check_import(
    checker: &Checker<'_, '_>,
    at: Location,
    file: FileId,
    has_only_imports: bool,
) -> Option<Diagnostic> {
    let (mut fields, mut statements) = (Vec::new(), Vec::new());
    for item in &checker.lowered.sources.parse(file).tree.items {
        match item {
            syntax::Item::Field(field) => {
                let (name, value) = (&*field.name.text, checker.text(file.at(field.value.span)));
                let is_default = matches!(
                    (name, value),
                    ("tick_rate", "60")
                        | ("overlap", "false")
                        | ("up", "z")
                        | ("position_scale", "1")
                );
                if !is_default && checker.field(Item::Level, name).is_none() {
                    fields.push((name, file.at(field.span)));
                }
            }
            syntax::Item::Statement(it) if is_left_behind(checker, &it.head, has_only_imports) => {
                statements.push((&*it.keyword.text, file.at(it.head_span)));
            }
            _ => {}
        }
    }
    let all = fields.iter().chain(&statements);
    let mut names = Vec::new();
    for &(name, _) in all.clone() {
        if !names.contains(&name) && names.len() < MAX_LABELS {
            names.push(name);
        }
    }
    let message = format!(
        "the import does not bring the {} of {}",
        quoted_list(Some(names).filter(|it| !it.is_empty())?, "and"),
        quoted(checker.text(at).trim_matches('"'))
    );
    let warning = all
        .take(MAX_LABELS)
        .fold(Code::NotImported.warning(at, message), |warning, it| {
            warning.with_label(it.1, "this stays behind")
        });
    if !statements.is_empty() {
        return Some(warning.with_help(
            "an import brings only declarations: put what the levels share in a `template` and `use` it, or move the declarations to a file of their own",
        ));
    }
    let lines: String = fields
        .iter()
        .map(|it| format!("{}\n", checker.text(it.1)))
        .collect();
    Some(
        warning
            .with_help(
                "an import brings only declarations: write each such field in the level itself",
            )
            .with_fix("copy it into the level", top(checker), lines),
    )
}

/// A boss has a warning of its own, and an expectation is about the file that it stands in.
fn is_left_behind(checker: &Checker<'_, '_>, head: &Head, has_only_imports: bool) -> bool {
    match head {
        Head::Use { template, .. } => {
            let templates = &checker.lowered.program.templates;
            has_only_imports
                && templates
                    .find(&template.text)
                    .is_some_and(|it| !templates[it].is_importable)
        }
        Head::Import { .. } | Head::Expect { .. } => false,
        _ => !crate::resolve::is_needed(head),
    }
}
