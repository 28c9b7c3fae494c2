//! Internal to Wavesmith: any release may change this crate.
//!
//! Every editor feature for `.wave` files, as a function from an [`Analysis`] and a byte offset to plain data. The
//! crate knows no protocol, starts no threads, and reads no clock or disk, so the same code serves the language
//! server and a web page. Files come from a [`Host`].
//!
//! ```
//! use wavesmith_ide::{Analysis, MarkupStyle, MemoryFiles};
//!
//! let text = "import \"bestiary.wave\"\nspawn 3 wolf";
//! let mut host = MemoryFiles::new();
//! host.insert("bestiary.wave", "/// Hunts in packs.\nkind wolf");
//!
//! let analysis = Analysis::load(&mut host, "cave.wave", text);
//! let hover = wavesmith_ide::hover(&analysis, text.len(), MarkupStyle::default());
//! assert!(hover.is_some_and(|it| it.text.contains("Hunts in packs.")));
//! ```
//!
//! An offset or a [`Span`] is in the analysis's root file, and a [`Location`] names its file. An offset that is past
//! the end of the text, or inside a character, is moved back to the nearest valid one.

#![warn(unreachable_pub)]

mod analysis;
mod features;
mod host;
mod lines;
mod markup;
mod playable;
mod previews;
mod templates;
mod tree;
mod uses;
mod valid_parts;

pub use analysis::Analysis;
pub use features::completion::{
    COMPLETION_TRIGGERS, Completion, CompletionKind, CompletionOptions, completions,
};
pub use features::definition::definition;
pub use features::folding::{Fold, folds};
pub use features::formatting::{TextEdit, format};
pub use features::highlight::{Highlight, highlights};
pub use features::hover::{Hover, hover, hover_as_used_in, is_in_unused_template};
pub use features::inlay_hints::{InlayHint, inlay_hints};
pub use features::quick_fixes::{QuickFix, quick_fixes};
pub use features::references::{Levels, Reference, references};
pub use features::rename::{Rename, prepare_rename, rename};
pub use features::semantic_tokens::{SemanticToken, TokenKind, TokenModifiers, semantic_tokens};
pub use features::signature_help::{
    SIGNATURE_TRIGGERS, Signature, SignatureParameter, signature_help,
};
pub use features::symbols::{
    FlatSymbol, OutlineKind, OutlineSymbol, flat_outline, outline, search_symbols,
};
pub use host::{FolderEntry, Host};
pub use lines::Lines;
pub use markup::MarkupStyle;
pub use wavesmith_compiler::internal::baking::Baker;
pub use wavesmith_compiler::{
    Diagnostic, Edit, FileId, Files, Location, MemoryFiles, Severity, Sources, Span,
};
