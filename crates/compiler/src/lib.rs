//! Compiles `.wave` text to a [`Level`], with diagnostics, a source map and an index of names.
//!
//! The compiler does no I/O: [`Sources`] lists a text's imports and is handed their text.

mod checks;
mod constant;
mod diagnostic;
mod eval;
mod explain;
mod graph;
mod index;
mod lines;
mod lower;
mod render;
mod report;
mod source_map;
mod sources;
mod suggest;
pub mod vocabulary;
pub mod volume;
mod words;

use wavesmith::Level;
use wavesmith::authoring::Blueprint;
use wavesmith::authoring::expectation::Expectation;

use crate::lower::Lowerer;

pub use constant::{Constant, parse_constant, parse_duration, parse_player};
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use explain::{Explanation, explain, explanations};
pub use index::{NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};
pub use lines::Position;
pub use render::{Format, render, render_all};
pub use source_map::{Mapped, SourceMap};
pub use sources::{FileId, Import, Location, Sources};
pub use wavesmith_syntax::Span;
pub use words::format_duration;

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
    /// The root file's `expect` blocks, for the simulator to carry out.
    pub expectations: Vec<Expectation>,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Compiles the root file of `sources`. An import that was never answered is an error.
pub fn compile(sources: &Sources) -> Compilation {
    let mut lowered = Lowerer::new(sources);
    lowered.lower();
    let level = checks::check(&mut lowered).filter(|_| lowered.volumes.is_empty());
    Compilation {
        level,
        diagnostics: lowered.diagnostics.finish(),
        blueprint: lowered.blueprint,
        map: lowered.map,
        names: lowered.symbols.into_index(),
        volumes: lowered.volumes,
        expectations: lowered.expectations,
    }
}
