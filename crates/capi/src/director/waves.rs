//! Which wave is running, and which comes next.

use core::mem::MaybeUninit;

use wavesmith::Wave;

use super::{WavesmithDirector, answer};
use crate::error::{WavesmithResult, some};
use crate::numbers::{count_or_absent, id};

/// One round of a segment that spawns.
#[repr(C)]
pub struct WavesmithWave {
    /// Its segment. Of segments within a segment, this is the outer one.
    pub segment: i32,
    /// Its round of that segment, from 1.
    pub round: u32,
    /// Its place among the level's waves in the order of the file, from 1.
    pub number: u32,
    /// How many waves the level has; `WAVESMITH_ABSENT` if it has no end, or that is not known yet.
    pub total: i64,
    /// For later fields.
    pub reserved: [u64; 2],
}

impl From<Wave> for WavesmithWave {
    fn from(wave: Wave) -> Self {
        Self {
            segment: id(wave.segment.index()),
            round: wave.round,
            number: wave.number,
            total: count_or_absent(wave.total),
            reserved: [0; _],
        }
    }
}

/// The wave that is running or, between waves, the last one. `WAVESMITH_NONE` before the first.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_wave(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithWave>>,
) -> WavesmithResult {
    answer(director, out, |it| some(it.director.wave()).map(Into::into))
}

/// The wave that comes next, unless a `goto` leads elsewhere. `WAVESMITH_NONE` if there is no other.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_next_wave(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithWave>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        some(it.director.next_wave()).map(Into::into)
    })
}
