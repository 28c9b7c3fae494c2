//! Where the players are, and where things may spawn.

use super::WavesmithDirector;
use crate::arguments::array;
use crate::error::{WavesmithResult, done, guard};
use crate::spots::{WavesmithPosition, WavesmithSpots, as_arrays};

/// Moves the position that `near` and `inside` are measured from: usually the player's.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_set_focus(
    director: Option<&mut WavesmithDirector>,
    x: i32,
    y: i32,
    z: i32,
) -> WavesmithResult {
    guard(|| {
        need!(director).director.set_focus([x, y, z]);
        Ok(())
    })
}

/// The same for several players. With none, whatever has a `near` waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_set_foci(
    director: Option<&mut WavesmithDirector>,
    foci: *const WavesmithPosition,
    count: usize,
) -> WavesmithResult {
    guard(|| {
        let foci = unsafe { array("foci", foci, count) }?;
        need!(director).director.set_foci(as_arrays(foci));
        Ok(())
    })
}

/// Replaces the spots of one of the level's sets or volumes by a copy of these. While a set is empty, whatever spawns
/// there waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_set_spot_set(
    director: Option<&mut WavesmithDirector>,
    spot_set: i32,
    spots: Option<&WavesmithSpots>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        let spots = unsafe { it.spots.read(Some(need!(spots))) }?;
        done(
            it.director
                .set_spot_set(it.level.spot_set(spot_set)?, &spots),
        )
    })
}

/// Goes back to the spots that the level itself gives a set.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_reset_spot_set(
    director: Option<&mut WavesmithDirector>,
    spot_set: i32,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        done(it.director.reset_spot_set(it.level.spot_set(spot_set)?))
    })
}
