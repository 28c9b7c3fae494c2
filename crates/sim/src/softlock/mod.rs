//! Finds softlocks by playing.
//!
//! A level is played against a few players. Whenever a run has stayed in one segment for a while, the search
//! tries to prove that it can never leave, whatever the game does from then on: either nothing that could
//! still happen would end the segment ([`outlook`]), or the run has come back to an earlier state
//! ([`cycle`]). Only a proof gives a warning, so whatever the search does not understand makes it silent and
//! never wrong.

mod cycle;
mod inputs;
mod outlook;
mod report;
mod search;
mod signals;
mod sources;
mod stall;
mod suspects;

use wavesmith::Level;
use wavesmith_compiler::{Compilation, Diagnostic, Sources};

use suspects::Suspects;

/// Plays a level that compiled, and adds a `softlock` warning for each place where a player gets stuck. The
/// work is bounded by a count, so the result is the same everywhere.
pub fn check_softlocks(sources: &Sources, compilation: &mut Compilation) {
    let mut diagnostics = std::mem::take(&mut compilation.diagnostics);
    if let Some(level) = &compilation.level {
        add_softlocks(level, sources, compilation, &mut diagnostics);
    }
    compilation.diagnostics = diagnostics;
}

/// As [`check_softlocks`], for a caller that keeps the baked level and its diagnostics apart from the compilation.
pub fn add_softlocks(
    level: &Level,
    sources: &Sources,
    compilation: &Compilation,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let suspects = Suspects::of(level.blueprint());
    for softlock in search::find(level, &suspects) {
        if let Some(warning) = report::warning(&softlock, sources, compilation, diagnostics) {
            let key = |it: &Diagnostic| (it.location.file, it.location.span.start);
            let place = diagnostics.partition_point(|it| key(it) <= key(&warning));
            diagnostics.insert(place, warning);
        }
    }
}

/// Whether [`check_softlocks`] has anything to play in a level. It takes next to no time.
pub fn may_have_softlock(compilation: &Compilation) -> bool {
    !compilation.has_errors() && Suspects::of(&compilation.internal.blueprint).any()
}
