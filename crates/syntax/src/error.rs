//! Shorthand for syntax errors. The parser sees one text, so each is in [`FileId::ROOT`].

use crate::{Code, Diagnostic, Edit, FileId, Span};

pub(crate) fn syntax_error(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
    code.error(FileId::ROOT.at(span), message)
}

pub(crate) fn edit(span: Span, text: impl Into<String>) -> Edit {
    Edit::new(FileId::ROOT.at(span), text)
}

impl Diagnostic {
    pub(crate) fn label(self, span: Span, message: impl Into<String>) -> Self {
        self.with_label(FileId::ROOT.at(span), message)
    }

    pub(crate) fn fix(self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.with_fix(title, FileId::ROOT.at(span), text)
    }

    /// Adds the fix that puts `text` in place of the text at fault.
    pub(crate) fn replace_with(self, text: &str) -> Self {
        let location = self.location;
        self.with_fix(format!("write {}", quote(text)), location, text)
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
