//! The one plain type that feeds both the terminal and the editor. `wavesmith-compiler` promises it to games.

use crate::Location;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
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

/// One mistake: the compiler's, or one that a tool of your own has found and wants shown in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A name for this sort of mistake, such as `unknown-name`, that never changes. `wave explain` has a page on it.
    pub code: &'static str,
    /// Whether it stops the build.
    pub severity: Severity,
    /// What is wrong, in lower case and without a full stop. The wording may change between releases.
    pub message: String,
    /// The text at fault. It is empty where something is missing.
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
#[non_exhaustive]
pub struct Label {
    /// The place, which may be in another file.
    pub location: Location,
    /// What it has to do with the mistake.
    pub message: String,
}

/// Edits that together fix one mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What the edits do.
    pub title: String,
    /// The edits, in the order of the text. They do not overlap.
    pub edits: Vec<Edit>,
}

/// A replacement of one range of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        self,
        title: impl Into<String>,
        location: Location,
        text: impl Into<String>,
    ) -> Self {
        self.with_fix_of_edits(title, [Edit::new(location, text)])
    }

    /// Adds a fix of several edits, which are in the order of the text.
    #[must_use]
    pub fn with_fix_of_edits(
        mut self,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let (title, edits) = (title.into(), edits.into_iter().collect());
        self.fixes.push(Fix { title, edits });
        self
    }

    /// Whether it stops the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Edit {
    /// Puts `text` in place of what is at `location`.
    pub fn new(location: Location, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { location, text }
    }
}
