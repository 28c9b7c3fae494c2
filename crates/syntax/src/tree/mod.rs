//! The syntax tree: blocks of items, whose values are expressions.
//!
//! Every hole in the tree has been reported as a syntax error, so whoever reads the tree says nothing more about
//! an [`ExprKind::Error`], a [missing name](Name::is_missing), a [`Junk`] item, the head of a
//! [damaged statement](Statement::damaged), or what a [damaged block](Block::damaged) lacks.

mod expr;
mod head;
mod walk;

pub use expr::*;
pub use head::*;

use smol_str::SmolStr;

use crate::Span;

/// The items between `{` and `}`, or those of a whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// From `{` to `}`, both included. An unclosed block runs up to where its `}` most likely belongs.
    pub span: Span,
    /// The items, in the order of the text.
    pub items: Vec<Item>,
    /// Whether its `}` was written. True for a file.
    pub closed: bool,
    /// Whether a syntax error may have cost this block one of its own items, so that a field or declaration
    /// that seems to be absent may be there after all.
    pub damaged: bool,
}

/// One of the things that line ends or commas separate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// `name: value`
    Field(Field),
    /// A declaration, rule, action or group of fields.
    Statement(Statement),
    /// Text that is neither.
    Junk(Junk),
}

impl Item {
    /// The whole item, without its doc comment.
    pub fn span(&self) -> Span {
        match self {
            Self::Field(field) => field.span,
            Self::Statement(statement) => statement.span,
            Self::Junk(junk) => junk.span,
        }
    }

    /// The block that the item ends with.
    pub fn block(&self) -> Option<&Block> {
        match self {
            Self::Field(_) => None,
            Self::Statement(statement) => statement.block.as_ref(),
            Self::Junk(junk) => junk.block.as_ref(),
        }
    }
}

/// `name: value`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// From the name to the end of the value.
    pub span: Span,
    /// The `///` lines above it, without their slashes, joined by `\n`.
    pub doc: Option<String>,
    /// The word before the colon.
    pub name: Name,
    /// The value. In a half-typed `rate: ` it is an [`ExprKind::Error`] with an empty span after the colon.
    pub value: Expr,
}

/// A keyword, what follows it, and perhaps a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// From the keyword to the end of the block, or of the head.
    pub span: Span,
    /// The `///` lines above it, without their slashes, joined by `\n`.
    pub doc: Option<String>,
    /// The first word, as it was meant: `table` for `Table`.
    pub keyword: Name,
    /// From the keyword to the end of the head.
    pub head_span: Span,
    /// What stands between the keyword and the block.
    pub head: Head,
    /// The block. One that is not allowed is a syntax error and is left out; one that is required may be absent.
    pub block: Option<Block>,
    /// Whether part of the head was missing or could not be read, or a required block is absent. A name that it
    /// declares still counts.
    pub damaged: bool,
}

/// An item that could not be read, such as a lone word that is still being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Junk {
    /// All of it.
    pub span: Span,
    /// Its first word, if it starts with one.
    pub word: Option<Name>,
    /// The block that it ends with.
    pub block: Option<Block>,
}

/// A word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// Where it is, or where it is missing.
    pub span: Span,
    /// The word in Unicode's composed form (NFC); empty if it is missing. A short one needs no allocation.
    pub text: SmolStr,
}

impl Name {
    /// Whether the name was left out, as in `table {}`.
    pub fn is_missing(&self) -> bool {
        self.text.is_empty()
    }
}
