//! One module for each thing that an editor shows or asks.

pub(crate) mod completion;
pub(crate) mod definition;
pub(crate) mod diagnostics;
mod edits;
pub(crate) mod folding;
pub(crate) mod formatting;
pub(crate) mod highlight;
pub(crate) mod hover;
pub(crate) mod inlay_hints;
pub(crate) mod quick_fixes;
pub(crate) mod references;
pub(crate) mod rename;
pub(crate) mod semantic_tokens;
pub(crate) mod symbols;
