//! Runs the passes in turn, and holds what they found.

use bumpalo::Bump;
use wavesmith::Level;

use crate::internal::Model;
use crate::origin::in_text;
use crate::report::Reporter;
use crate::{
    Diagnostic, FileId, Sources, checks, lower, resolve, template_errors, unused_templates,
};

/// What [`compile`] made of a file and its imports.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// The level, unless there are errors or it [needs a bake](Self::needs_bake).
    pub level: Option<Level>,
    /// The errors and warnings, file by file in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// Not promised: see [`internal`](crate::internal).
    #[doc(hidden)]
    pub internal: Model,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether all that the level lacks is the points of its volumes, which [`compile`] does not bake.
    /// `Compiler`, with the `bake` feature, bakes them in memory, and `wavesmith-build` from files on disk.
    ///
    /// ```
    /// use wavesmith_compiler::{Sources, compile};
    ///
    /// let text = "volume pond { box: (0, 0)..(40, 40), spacing: 5 }, spawn 3 frog { spots: pond }";
    /// let compilation = compile(&Sources::new("pond.wave", text));
    /// assert!(compilation.level.is_none() && compilation.needs_bake());
    /// ```
    pub fn needs_bake(&self) -> bool {
        self.level.is_none() && !self.has_errors()
    }
}

/// Compiles the root file of `sources`. An import that was never answered is an error.
pub fn compile(sources: &Sources) -> Compilation {
    run_passes(sources, false)
}

/// As [`compile`], and the model has its [readings](Model::readings).
pub fn compile_for_editor(sources: &Sources) -> Compilation {
    run_passes(sources, true)
}

fn run_passes(sources: &Sources, keeps_readings: bool) -> Compilation {
    let mut reporter = Reporter::default();
    for file in sources.files() {
        for error in &sources.parse(file).errors {
            reporter.diagnostics.add(in_file(file, error.clone()));
        }
    }
    let arena = Bump::new();
    let (program, symbols) = resolve::resolve(sources, &arena, &mut reporter);
    let mut lowered = lower::lower(sources, &program, symbols, reporter, keeps_readings);
    let level = checks::check(&mut lowered).filter(|_| lowered.volumes.is_empty());
    let mut diagnostics = lowered.diagnostics;
    let arguments = lowered.symbols.arguments_by_mention();
    let mut model = Model {
        blueprint: lowered.blueprint,
        map: lowered.map,
        names: lowered.symbols.into_index(),
        volumes: lowered.volumes,
        expectations: lowered.expectations,
        readings: lowered.readings.unwrap_or_default(),
    };
    if !program.templates.is_empty() {
        template_errors::place(&mut diagnostics, &program, &model.names, &arguments);
        unused_templates::check(
            sources,
            &program,
            &mut model,
            &mut diagnostics,
            keeps_readings,
        );
        model.map.move_to_text();
        model.names.move_to_text();
        for volume in &mut model.volumes {
            volume.name.location = in_text(volume.name.location);
        }
    }
    Compilation {
        level: level.filter(|_| !diagnostics.has_errors()),
        diagnostics: diagnostics.finish(),
        internal: model,
    }
}

/// Moves a syntax error to its file. The parser sees one text at a time, and takes each for the root.
fn in_file(file: FileId, mut error: Diagnostic) -> Diagnostic {
    let labels = error.labels.iter_mut().map(|label| &mut label.location);
    let edits = error.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
    let others = labels.chain(edits.map(|edit| &mut edit.location));
    others
        .chain([&mut error.location])
        .for_each(|at| at.file = file);
    error
}
