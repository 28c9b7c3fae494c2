//! A director, with the memory that its answers point into.

mod tick;

mod reports;

mod scene;

mod queries;

mod waves;

#[cfg(not(small))]
mod forecasts;

#[cfg(not(small))]
mod saves;

mod jumps;

#[cfg(not(small))]
mod debugging;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use wavesmith::{Director, Lookahead};

use crate::arguments::{give, new_handle};
use crate::error::{Result, WavesmithResult, guard};
use crate::level::WavesmithLevel;
use crate::spots::SpotReader;
use crate::texts::ArrayWithTexts;
use crate::values::ValueTree;

/// Plays a level. One thread at a time may use it.
pub struct WavesmithDirector {
    director: Director,
    level: WavesmithLevel,
    spots: SpotReader,
    last_tick: tick::LastTick,
    properties: ValueTree,
    #[cfg(not(small))]
    lookahead: Lookahead,
    #[cfg(not(small))]
    forecasts: Vec<forecasts::WavesmithForecast>,
    #[cfg(not(small))]
    losses: ArrayWithTexts<saves::WavesmithLoss>,
    #[cfg(not(small))]
    statuses: ArrayWithTexts<debugging::WavesmithStatus>,
}

impl WavesmithDirector {
    fn new_handle(director: Director, level: &WavesmithLevel) -> *mut Self {
        Box::into_raw(Box::new(Self {
            director,
            level: level.clone(),
            spots: SpotReader::default(),
            last_tick: tick::LastTick::default(),
            properties: ValueTree::default(),
            #[cfg(not(small))]
            lookahead: Lookahead::default(),
            #[cfg(not(small))]
            forecasts: Vec::new(),
            #[cfg(not(small))]
            losses: ArrayWithTexts::default(),
            #[cfg(not(small))]
            statuses: ArrayWithTexts::default(),
        }))
    }

    /// The last tick's orders and events point to names in the old level, which the game may have freed.
    fn change_level(&mut self, level: &WavesmithLevel) {
        let old = core::mem::replace(&mut self.level, level.clone());
        self.last_tick.earlier_level.get_or_insert(old);
    }
}

/// The whole of a function that only reads a director.
#[inline]
fn answer<T>(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<T>>,
    ask: impl FnOnce(&WavesmithDirector) -> Result<T>,
) -> WavesmithResult {
    guard(|| give(Some(need!(out)), ask(need!(director))?))
}

/// Makes a director at the start of a level. The seed decides every random choice.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_from_level(
    level: Option<&WavesmithLevel>,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut WavesmithDirector>>,
) -> WavesmithResult {
    guard(|| {
        let (out, level) = (new_handle(out)?, need!(level));
        *out = WavesmithDirector::new_handle(Director::from_level(level.get(), seed), level);
        Ok(())
    })
}

/// Frees a director. It does nothing to null.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_free(director: Option<Box<WavesmithDirector>>) {
    drop(director);
}

/// Makes a copy, which does not record.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_clone(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<*mut WavesmithDirector>>,
) -> WavesmithResult {
    guard(|| {
        let (out, it) = (new_handle(out)?, need!(director));
        *out = WavesmithDirector::new_handle(it.director.clone(), &it.level);
        Ok(())
    })
}

/// Makes `director` a copy of `source`, for rollback. It reuses its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_clone_from(
    director: *mut WavesmithDirector,
    source: *const WavesmithDirector,
) -> WavesmithResult {
    guard(|| {
        if !source.is_null() && ptr::eq(director, source) {
            return Ok(());
        }
        // SAFETY: each is null or a handle, and they are not the same one.
        let (director, source) = unsafe { (director.as_mut(), source.as_ref()) };
        let (it, source) = (need!(director), need!(source));
        it.director.clone_from(&source.director);
        it.change_level(&source.level);
        Ok(())
    })
}

/// A new handle to the level that it plays. Free it like any other.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_level(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<*mut WavesmithLevel>>,
) -> WavesmithResult {
    guard(|| {
        let out = new_handle(out)?;
        *out = need!(director).level.clone().into_handle();
        Ok(())
    })
}
