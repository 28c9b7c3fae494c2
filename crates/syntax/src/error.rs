use crate::Span;

/// One mistake in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The stable code, one of [`CODES`](crate::CODES).
    pub code: &'static str,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// The text at fault. It is empty where something is missing.
    pub span: Span,
    /// Other places that bear on the mistake.
    pub labels: Vec<Label>,
    /// What to try.
    pub help: Option<String>,
    /// A repair that is safe to apply unseen.
    pub fix: Option<Fix>,
}

/// A remark on a second place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What it has to do with the mistake.
    pub message: String,
}

/// Edits that together mend one mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What the edits do, such as "replace `=` with `:`".
    pub title: String,
    /// The edits, in the order of the text. They do not overlap.
    pub edits: Vec<Edit>,
}

/// A replacement of one range of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What to take out; empty for an insertion.
    pub span: Span,
    /// What to put in; empty for a deletion.
    pub text: String,
}

impl SyntaxError {
    pub(crate) fn new(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            span,
            labels: Vec::new(),
            help: None,
            fix: None,
        }
    }

    pub(crate) fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label {
            span,
            message: message.into(),
        });
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a fix of one edit.
    pub(crate) fn fix(self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fix_all(title, vec![Edit::new(span, text)])
    }

    pub(crate) fn fix_all(mut self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fix = Some(Fix {
            title: title.into(),
            edits,
        });
        self
    }

    /// Adds the fix that puts `text` in place of the text at fault.
    pub(crate) fn replace_with(self, text: &str) -> Self {
        let span = self.span;
        self.fix(format!("write {}", quote(text)), span, text)
    }
}

impl Edit {
    pub(crate) fn new(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }
}

/// A user's text as it stands in a message: in backticks, short, and with no control characters.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut quoted = String::from('`');
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST {
            quoted.push('…');
            break;
        } else if is_invisible(c) {
            quoted.extend(c.escape_unicode());
        } else {
            quoted.push(c);
        }
    }
    quoted + "`"
}

pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control() || pest::unicode::FORMAT(c) || matches!(c, '\u{2028}' | '\u{2029}')
}
