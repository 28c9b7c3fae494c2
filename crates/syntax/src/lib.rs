//! Internal to Wavesmith: any release may change this crate. To compile text, use `wavesmith-compiler`.
//!
//! Text to tree, for the `.wave` language.
//!
//! [`parse`] never fails: any text gives a tree and a list of errors. Where a mistake is a known one, such
//! as `=` for `:`, the tree holds what was meant. Which block or field is allowed where is not decided here.
//!
//! A text without mistakes goes straight through the pest grammar. Any other is split into tokens, has its
//! known errors repaired, and goes through the same grammar after that.

#![expect(
    clippy::result_large_err,
    reason = "a refusal is returned at most once for a text"
)]

mod classify;
mod code;
mod diagnostic;
mod error;
mod format;
pub mod limits;
mod location;
mod lower;
mod number;
mod parse;
mod piece;
mod prescan;
mod recovery;
mod scan;
mod tree;
mod words;

pub use classify::{Class, classify};
pub use code::Code;
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use format::format;
pub use location::{FileId, Location, Span, copy_number, file_copy, file_id};
pub use parse::{Parse, parse, parse_value};
pub use tree::*;
