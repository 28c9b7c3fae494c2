//! One module for each thing that an editor shows or asks.

pub(crate) mod diagnostics;
mod edits;
pub(crate) mod formatting;
pub(crate) mod hover;
pub(crate) mod quick_fixes;
