//! The one plain type that feeds both the terminal and the editor.

use wavesmith_syntax::SyntaxError;

use crate::{FileId, Location};

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// There is no level.
    Error,
    /// Legal, but surely not what was meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable name for this sort of mistake, which [`explain`](crate::explain) has a page on.
    pub code: &'static str,
    /// Whether it stops the build.
    pub severity: Severity,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// The text at fault.
    pub location: Location,
    /// Other places that bear on it.
    pub labels: Vec<Label>,
    /// What to try.
    pub help: Option<String>,
    /// Repairs. The first is the likeliest; any others are alternatives to it.
    pub fixes: Vec<Fix>,
}

/// A remark on a second place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place, which may be in another file.
    pub location: Location,
    /// What it has to do with the mistake.
    pub message: String,
}

/// Edits that together mend one mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What the edits do.
    pub title: String,
    /// The edits, in the order of the text. They do not overlap.
    pub edits: Vec<Edit>,
}

/// A replacement of one range of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What to take out; empty for an insertion.
    pub location: Location,
    /// What to put in; empty for a deletion.
    pub text: String,
}

impl Diagnostic {
    /// An error with no labels, help or fixes.
    pub fn error(code: &'static str, location: Location, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            location,
            labels: Vec::new(),
            help: None,
            fixes: Vec::new(),
        }
    }

    /// A warning with no labels, help or fixes.
    pub fn warning(code: &'static str, location: Location, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, location, message)
        }
    }

    /// Adds a label.
    #[must_use]
    pub fn with_label(mut self, location: Location, message: impl Into<String>) -> Self {
        let message = message.into();
        self.labels.push(Label { location, message });
        self
    }

    /// Sets the help.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a fix of one edit.
    #[must_use]
    pub fn with_fix(
        mut self,
        title: impl Into<String>,
        location: Location,
        text: impl Into<String>,
    ) -> Self {
        let (title, text) = (title.into(), text.into());
        let edits = vec![Edit { location, text }];
        self.fixes.push(Fix { title, edits });
        self
    }

    /// Whether it stops the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The diagnostic for a syntax error in `file`.
    pub fn from_syntax(file: FileId, error: &SyntaxError) -> Self {
        let label = |label: &wavesmith_syntax::Label| Label {
            location: file.at(label.span),
            message: label.message.clone(),
        };
        let edit = |edit: &wavesmith_syntax::Edit| Edit {
            location: file.at(edit.span),
            text: edit.text.clone(),
        };
        let fix = |fix: &wavesmith_syntax::Fix| Fix {
            title: fix.title.clone(),
            edits: fix.edits.iter().map(edit).collect(),
        };
        Self {
            labels: error.labels.iter().map(label).collect(),
            help: error.help.clone(),
            fixes: error.fix.iter().map(fix).collect(),
            ..Self::error(error.code, file.at(error.span), &error.message)
        }
    }
}
