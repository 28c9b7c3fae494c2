//! Compiles `.wave` text to a [`Level`](wavesmith::Level), or says what is wrong with it.
//!
//! Use it where a level's text is not a file on disk: in a level editor, or for a mod. For files, `wavesmith-build`
//! does the reading too.
//!
//! ```
//! use wavesmith_compiler::{Sources, compile};
//!
//! let compilation = compile(&Sources::new("cave.wave", "spawn 12 bat { every: 1s }"));
//! let level = compilation.level.expect("the text has no errors");
//! let director = wavesmith::Director::from_level(&level, 7);
//! ```
//!
//! Any text is safe to compile, and one run finds every mistake. [`render_all`] shows them as `wave check` does:
//!
//! ```
//! use wavesmith_compiler::{Format, Sources, compile, render_all};
//!
//! let sources = Sources::new("cave.wave", "spawn 12 bat { every: 1 }");
//! let compilation = compile(&sources);
//! assert!(compilation.level.is_none());
//! assert_eq!(
//!     render_all(&compilation.diagnostics, &sources, Format::Short),
//!     "cave.wave:1:23: error[missing-unit]: `1` needs a unit to be a duration\n",
//! );
//!
//! // Where the repair is clear, a diagnostic carries it.
//! let edit = &compilation.diagnostics[0].fixes[0].edits[0];
//! let mut text = sources.text(edit.location.file).to_owned();
//! text.replace_range(edit.location.span.range(), &edit.text);
//! assert_eq!(text, "spawn 12 bat { every: 1s }");
//! ```
//!
//! Nesting is limited, so that 1 MiB of stack is enough for any text, even in a debug build.
//!
//! The compiler does no I/O: [`Sources`] lists a text's imports and is handed their text.
//!
//! # Features
//!
//! - `bake`: `Compiler` compiles a level and bakes its volumes in one call, with files that you supply.
//! - `mesh`: the same, and volumes may have a `geometry`, which is a glTF, GLB or OBJ file.

#[cfg(feature = "bake")]
mod baking;
mod checks;
mod compilation;
mod constant;
mod edits;
mod eval;
mod explain;
mod graph;
mod import_cache;
mod index;
#[doc(hidden)]
pub mod internal;
mod item_map;
mod kind_cache;
mod letter_case;
mod limits;
mod lines;
mod lower;
mod origin;
mod overrides;
mod paths;
mod readings;
mod render;
mod report;
mod resolve;
mod source_map;
mod sources;
mod suggest;
mod template_errors;
mod unused_templates;
mod words;

#[cfg(feature = "bake")]
pub use baking::{CompileOutput, Compiler, Files, MemoryFiles, VolumeReport};
pub use compilation::{Compilation, compile};
pub use lines::Position;
pub use render::{Format, render, render_all};
pub use sources::{Import, Sources};
#[doc(inline)]
pub use wavesmith_syntax::{Diagnostic, Edit, FileId, Fix, Label, Location, Severity, Span};

use index::{NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};
use internal::{Code, vocabulary, volume};
use source_map::{Mapped, SourceMap};
