//! What Wavesmith's own tools need from the compiler. **None of it is promised**: any release may change it.

pub mod vocabulary;
pub mod volume;

use wavesmith::authoring::Blueprint;
use wavesmith::authoring::expectation::Expectation;
use wavesmith_syntax::Parse;

use crate::{Compilation, Diagnostic, FileId, Location, Sources};

#[cfg(feature = "bake")]
pub use crate::baking::internal as baking;
pub use crate::checks::flow::bounds::Bounds;
pub use crate::compilation::compile_for_editor;
pub use crate::constant::{Constant, parse_constant, parse_duration, parse_player};
pub use crate::explain::{Explanation, explain, explanations};
pub use crate::import_cache::ImportCache;
pub use crate::index::{NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};
pub use crate::letter_case::check_letter_case;
pub use crate::origin::{Origin, TemplateUse, UseId};
pub use crate::overrides::Overrides;
pub use crate::readings::{FieldReading, Formula, Readings};
pub use crate::render::printable;
pub use crate::source_map::{Mapped, MappedExpectation, SourceMap};
pub use wavesmith_syntax::Code;

/// All that the compiler understood of a file and its imports, with or without errors.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// As much of the level as could be understood, with stand-ins for values that are wrong.
    pub blueprint: Blueprint,
    /// Where each part of the blueprint was written.
    pub map: SourceMap,
    /// Where each name is declared and used.
    pub names: NameIndex,
    /// The bakes to carry out. If there are any, there is no level until [`volume::provide_points`].
    pub volumes: Vec<volume::Volume>,
    /// The root file's `expect` blocks, for the simulator to carry out.
    pub expectations: Vec<Expectation>,
    /// What each value came to. It is empty unless the model is from [`compile_for_editor`].
    pub readings: Readings,
}

/// The compilation of a file that never reached the compiler.
pub fn refused(error: Diagnostic) -> Compilation {
    Compilation {
        level: None,
        diagnostics: vec![error],
        internal: Model::default(),
    }
}

/// As [`Sources::new`], but the trees of unchanged imports will come from `cache`.
pub fn sources_with_cache(name: String, text: String, cache: &ImportCache) -> Sources {
    Sources::with_cache(name, text, cache)
}

/// The name and value of each constant that was [set](Sources::set_constant).
pub fn overridden(sources: &Sources) -> impl Iterator<Item = (&str, &str)> {
    let overrides = sources.overrides().iter();
    overrides.map(|it| (it.name.as_str(), sources.text(it.file)))
}

/// A file's tree.
pub fn parsed(sources: &Sources, file: FileId) -> &Parse {
    sources.parse(file)
}

/// The file that the quoted path of an `import` names.
pub fn imported(sources: &Sources, path: Location) -> Option<FileId> {
    sources.imported(path).ok()
}
