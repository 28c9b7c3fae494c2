//! The plain data of a completion. It is apart from the code that builds it, so that every part can import it.

use wavesmith_compiler::Span;

/// One thing that can be written at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What the list shows.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// The text that it replaces, which ends at the cursor.
    pub replaces: Span,
    /// What to insert.
    pub text: String,
    /// What an editor with snippets inserts instead, with tab stops such as `${1:4}`.
    pub snippet: Option<String>,
    /// What to match against the typed text, if not the label.
    pub filter_text: Option<String>,
    /// A few words to show beside the label.
    pub detail: Option<String>,
    /// A longer description, in the style that was asked for.
    pub documentation: Option<String>,
}

/// The sort of a completion, for choosing its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A keyword or another fixed word.
    Keyword,
    /// A field of the language.
    Field,
    /// A property of a kind or an event.
    Property,
    /// A built-in function.
    Function,
    /// A signal, a named spawn or a built-in value.
    Variable,
    /// A constant.
    Constant,
    /// A kind.
    Kind,
    /// A table.
    Table,
    /// An entry or a tag.
    Member,
    /// Spots or a volume.
    Places,
    /// A phase, segment, stage or camp.
    Part,
    /// An event or a checkpoint.
    Event,
    /// A number with a unit.
    Unit,
    /// A file.
    File,
    /// A folder.
    Folder,
}
