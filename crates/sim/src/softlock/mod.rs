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

use wavesmith_compiler::{Compilation, FileId, Sources};

use suspects::Suspects;

/// Plays a level that compiled, and adds a `softlock` warning for each place where a player gets stuck. The
/// work is bounded by a count, so the result is the same everywhere.
pub fn check_softlocks(sources: &Sources, compilation: &mut Compilation) {
    let Some(level) = &compilation.level else {
        return;
    };
    let suspects = Suspects::of(level.blueprint());
    let found = search::find(level, &suspects, sources.text(FileId::ROOT).len());
    for softlock in found {
        let warning = report::warning(&softlock, sources, compilation);
        compilation.diagnostics.extend(warning);
        (compilation.diagnostics).sort_by_key(|it| (it.location.file, it.location.span.start));
    }
}

/// Whether [`check_softlocks`] has anything to play in a level. It takes next to no time.
pub fn may_have_softlock(compilation: &Compilation) -> bool {
    !compilation.has_errors() && Suspects::of(&compilation.internal.blueprint).any()
}
