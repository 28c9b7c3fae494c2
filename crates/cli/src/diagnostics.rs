//! Showing what the compiler found, and keeping count.

use std::collections::HashSet;
use std::io;
use std::path::MAIN_SEPARATOR;

use clap::ValueEnum;
use wavesmith_compiler::{Diagnostic, Format, Sources, render, render_all};

use crate::terminal::{self, counted};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Style {
    /// With the lines at fault, and how to fix them
    Human,
    /// One line each
    Short,
    /// One JSON object a line, on standard output
    Json,
}

pub(crate) struct Reporter {
    style: Style,
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    /// A file that several levels import has each of its mistakes reported once.
    shown: HashSet<String>,
}

impl Reporter {
    pub(crate) fn new(style: Style) -> Self {
        Self {
            style,
            errors: 0,
            warnings: 0,
            shown: HashSet::new(),
        }
    }

    pub(crate) fn show(&mut self, diagnostics: &[Diagnostic], sources: &Sources) -> io::Result<()> {
        if diagnostics.is_empty() {
            return Ok(());
        }
        let key = |diagnostic: &Diagnostic| {
            // On Windows, a file that was named has backslashes, and one that was imported has none.
            render(diagnostic, sources, Format::Short)
                .replace(MAIN_SEPARATOR, "/")
                .trim_start_matches("./")
                .to_owned()
        };
        let fresh: Vec<_> = diagnostics
            .iter()
            .filter(|it| !self.shown.contains(&key(it)))
            .cloned()
            .collect();
        self.shown.extend(fresh.iter().map(key));
        let errors = fresh.iter().filter(|it| it.is_error()).count();
        self.errors += errors;
        self.warnings += fresh.len() - errors;
        match self.style {
            // The stream takes the colours out again where they are not wanted.
            Style::Human => {
                terminal::message(&render_all(&fresh, sources, Format::Human { colour: true }))
            }
            Style::Short => terminal::message(&render_all(&fresh, sources, Format::Short)),
            Style::Json => terminal::output(render_all(&fresh, sources, Format::Json).as_bytes())?,
        }
        Ok(())
    }

    /// `2 errors, 1 warning`, or `no mistakes`.
    pub(crate) fn tally(&self) -> String {
        match (self.errors, self.warnings) {
            (0, 0) => "no mistakes".to_owned(),
            (errors, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (errors, warnings) => format!(
                "{}, {}",
                counted(errors, "error"),
                counted(warnings, "warning")
            ),
        }
    }
}
