//! The ways to another point of a level.

use super::WavesmithDirector;
use crate::error::{WavesmithResult, done, guard};
use crate::spots::WavesmithSpots;

/// Goes back to the last checkpoint. Remove every member from the game: those that were alive there come again.
/// `WAVESMITH_NONE` if no checkpoint has been passed.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_restart_at_checkpoint(
    director: Option<&mut WavesmithDirector>,
) -> WavesmithResult {
    guard(|| done(need!(director).director.restart_at_checkpoint()))
}

/// Enters a round of a segment on the next tick, as a `goto` would. `WAVESMITH_NONE` if it has no such round.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_start_at(
    director: Option<&mut WavesmithDirector>,
    segment: i32,
    round: u32,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        done(it.director.start_at(it.level.segment(segment)?, round))
    })
}

/// Runs so many ticks unseen, as if a player killed everything at once. `spots` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_fast_forward(
    director: Option<&mut WavesmithDirector>,
    ticks: u64,
    spots: Option<&WavesmithSpots>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        it.director
            .fast_forward(ticks, &unsafe { it.spots.read(spots) }?);
        Ok(())
    })
}
