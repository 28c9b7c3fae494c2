//! Collects diagnostics: each once, a bounded number, in the order of the text.

use std::collections::HashSet;

use crate::limits::DIAGNOSTICS;
use crate::{Code, Diagnostic, Location};

#[derive(Debug, Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    seen: HashSet<(&'static str, Location)>,
    first_dropped: Option<Location>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let kept = if diagnostic.is_error() {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        if kept.len() >= DIAGNOSTICS {
            self.first_dropped.get_or_insert(diagnostic.location);
        } else if self.seen.insert((diagnostic.code, diagnostic.location)) {
            kept.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        let (mut all, mut warnings) = (self.errors, self.warnings);
        // A colon would not mend a line whose word is no field, nor nearly one.
        let is_stray =
            |it: &&Diagnostic| Code::of(it) == Some(Code::UnknownField) && it.fixes.is_empty();
        let strays: HashSet<_> = all.iter().filter(is_stray).map(|it| it.location).collect();
        all.retain(|it| {
            Code::of(it) != Some(Code::MisplacedColon) || !strays.contains(&it.location)
        });
        // `3-6` is out of range because of its hyphen, so that error takes the warning's advice.
        for hyphen in warnings
            .iter()
            .filter(|it| Code::of(it) == Some(Code::HyphenRange))
        {
            for error in all.iter_mut().filter(|it| it.location == hyphen.location) {
                error.help.clone_from(&hyphen.help);
                error.fixes.clone_from(&hyphen.fixes);
            }
        }
        // A warning on text that is wrong anyway would only say the same thing twice.
        let covers = |error: Location, warning: Location| {
            error.file == warning.file && error.span.to(warning.span) == error.span
        };
        warnings.retain(|it| !all.iter().any(|error| covers(error.location, it.location)));
        all.append(&mut warnings);
        all.sort_by_key(|it| (it.location.file, it.location.span.start));
        all.extend(self.first_dropped.map(|location| {
            let message =
                format!("only {DIAGNOSTICS} errors and {DIAGNOSTICS} warnings are reported");
            Code::TooManyProblems
                .warning(location, message)
                .with_help("mend those first, and check again")
        }));
        all
    }
}
