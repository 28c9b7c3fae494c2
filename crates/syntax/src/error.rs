use crate::Span;

/// One mistake in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The stable code, from `E0001` to `E0099`.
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
