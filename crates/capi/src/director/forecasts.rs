//! What a game asks about the future.

use core::mem::MaybeUninit;

use wavesmith::Forecast;

use super::{WavesmithDirector, answer};
use crate::arguments::ArrayOut;
use crate::error::{WavesmithResult, guard, some};
use crate::numbers::{WAVESMITH_ABSENT, count_or_absent, id};
use crate::spots::WavesmithSpots;

/// How many members are to come, for every seed and player, if signals and weights stay as they are.
#[repr(C)]
pub struct WavesmithForecast {
    /// Of which kind; `WAVESMITH_ABSENT` for all together.
    pub kind: i32,
    /// At least so many.
    pub fewest: u64,
    /// At most so many; `WAVESMITH_ABSENT` if no limit is known.
    pub most: i64,
    /// For later fields.
    pub reserved: [u64; 2],
}

impl WavesmithForecast {
    fn new(kind: i32, forecast: Forecast) -> Self {
        Self {
            kind,
            fewest: forecast.fewest,
            most: count_or_absent(forecast.most),
            reserved: [0; _],
        }
    }
}

/// Each kind that one round of a segment can spawn. The array lasts until the director's next forecast.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_forecast(
    director: Option<&mut WavesmithDirector>,
    segment: i32,
    round: u32,
    out: Option<&mut MaybeUninit<*const WavesmithForecast>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (out, it) = (ArrayOut::new(out, count)?, need!(director));
        let each = it.director.forecast(it.level.segment(segment)?, round);
        it.forecasts.clear();
        it.forecasts
            .extend(each.map(|(kind, count)| WavesmithForecast::new(id(kind.index()), count)));
        out.give(&it.forecasts)
    })
}

/// The same for all kinds together.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_forecast_total(
    director: Option<&WavesmithDirector>,
    segment: i32,
    round: u32,
    out: Option<&mut MaybeUninit<WavesmithForecast>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        let total = it
            .director
            .forecast_total(it.level.segment(segment)?, round);
        Ok(WavesmithForecast::new(WAVESMITH_ABSENT, total))
    })
}

/// The most members of a kind that can be alive at once, for the size of a pool. `WAVESMITH_NONE` if no limit is known.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_most_alive(
    director: Option<&WavesmithDirector>,
    kind: i32,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        some(it.director.most_alive(it.level.kind(kind)?))
    })
}

/// How many ticks pass before the one that gives the next order, if the game reports nothing until then.
/// `WAVESMITH_NONE` if that waits for the game. `spots` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_ticks_to_next_spawn(
    director: Option<&mut WavesmithDirector>,
    spots: Option<&WavesmithSpots>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        let (out, spots) = (need!(out), unsafe { it.spots.read(spots) }?);
        out.write(some(
            it.lookahead.ticks_to_next_spawn(&it.director, &spots),
        )?);
        Ok(())
    })
}
