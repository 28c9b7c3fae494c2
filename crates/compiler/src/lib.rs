//! Compiles `.wave` text to a [`Level`], with diagnostics, a source map and an index of names.
//!
//! The compiler does no I/O: [`Sources`] lists a text's imports and is handed their text.

mod diagnostic;
mod explain;
mod index;
mod lines;
mod render;
mod source_map;
mod sources;
pub mod volume;

use wavesmith::Level;
use wavesmith::authoring::Blueprint;

pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use explain::{Explanation, explain, explanations};
pub use index::{NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};
pub use lines::Position;
pub use render::{Format, render, render_all};
pub use source_map::{Mapped, SourceMap};
pub use sources::{FileId, Import, Location, Sources};
pub use wavesmith_syntax::Span;

/// All that the compiler found out about a file and its imports.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    /// The level, unless there are errors.
    pub level: Option<Level>,
    /// Every mistake, file by file in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// As much of the level as could be understood, with stand-ins for values that are wrong.
    pub blueprint: Blueprint,
    /// Where each part of the blueprint was written.
    pub map: SourceMap,
    /// Where each name is declared and used.
    pub names: NameIndex,
    /// The bakes to carry out. If there are any, there is no level until
    /// [`provide_points`](Self::provide_points).
    pub volumes: Vec<volume::Volume>,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Compiles the root file of `sources`. An import that was never answered is an error.
pub fn compile(sources: &Sources) -> Compilation {
    let errors = |file| {
        let errors = sources.parse(file).errors.iter();
        errors.map(move |error| Diagnostic::from_syntax(file, error))
    };
    Compilation {
        diagnostics: sources.files().flat_map(errors).collect(),
        ..Compilation::default()
    }
}

/// Reads a duration such as `1min30s`, as on a command line, to the nearest tick.
pub fn parse_duration(text: &str, _tick_rate: u32) -> Result<u64, String> {
    Err(format!("cannot read `{text}`"))
}
