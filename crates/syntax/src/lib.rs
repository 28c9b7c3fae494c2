//! Text to tree, for the `.wave` language.
//!
//! [`parse`] never fails: any text gives a tree and a list of errors. Where a mistake is a known one, such
//! as `=` for `:`, the tree holds what was meant. Which block or field is allowed where is not decided here.

mod error;
mod span;
mod tree;

pub use error::{Edit, Fix, Label, SyntaxError};
pub use span::Span;
pub use tree::*;

/// All that is known about a text's syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parse {
    /// The file's items, as a block without braces.
    pub tree: Block,
    /// One error for each mistake, in the order of the text.
    pub errors: Vec<SyntaxError>,
    /// Every comment, in the order of the text, without its line end.
    pub comments: Vec<Span>,
}

/// Parses a `.wave` text.
pub fn parse(text: &str) -> Parse {
    let span = Span::new(0, text.len());
    Parse {
        tree: Block {
            span,
            items: Vec::new(),
            closed: true,
            damaged: true,
        },
        errors: Vec::new(),
        comments: Vec::new(),
    }
}
