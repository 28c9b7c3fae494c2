//! Positions, and the places that a game offers.

use alloc::vec::Vec;
use core::slice;

use wavesmith::{Region, Spots};

use crate::arguments::array;
use crate::error::Result;

/// A position, in the game's lengths.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithPosition {
    /// Its first coordinate.
    pub x: i32,
    /// Its second.
    pub y: i32,
    /// Its third, which is 0 in a flat game.
    pub z: i32,
}

/// A box from `min` up to, but not including, `max`. An axis with no extent stays at `min`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithRegion {
    /// The lowest corner.
    pub min: WavesmithPosition,
    /// The opposite corner.
    pub max: WavesmithPosition,
}

/// Places where things may spawn. They are numbered points first, then regions.
#[repr(C)]
pub struct WavesmithSpots {
    /// Exact positions.
    pub points: *const WavesmithPosition,
    /// How many points there are.
    pub point_count: usize,
    /// Boxes, in which a position is drawn.
    pub regions: *const WavesmithRegion,
    /// How many regions there are.
    pub region_count: usize,
}

impl From<[i32; 3]> for WavesmithPosition {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<WavesmithPosition> for [i32; 3] {
    fn from(WavesmithPosition { x, y, z }: WavesmithPosition) -> Self {
        [x, y, z]
    }
}

pub(crate) fn as_arrays(points: &[WavesmithPosition]) -> &[[i32; 3]] {
    // SAFETY: a `repr(C)` struct of three `i32`s has the layout of an array of them.
    unsafe { slice::from_raw_parts(points.as_ptr().cast(), points.len()) }
}

/// The runtime does not promise the layout of a `Region`, so those are copied, into memory that is reused.
#[derive(Default)]
pub(crate) struct SpotReader(Vec<Region>);

impl SpotReader {
    /// # Safety
    ///
    /// The arrays are as long as `spots` says.
    #[inline]
    pub(crate) unsafe fn read<'a>(
        &'a mut self,
        spots: Option<&'a WavesmithSpots>,
    ) -> Result<Spots<'a>> {
        let Some(spots) = spots else {
            return Ok(Spots::EMPTY);
        };
        // SAFETY: the caller vouches for both.
        let points = unsafe { array("spots->points", spots.points, spots.point_count) }?;
        let regions = unsafe { array("spots->regions", spots.regions, spots.region_count) }?;
        self.0.clear();
        self.0.extend(
            regions
                .iter()
                .map(|it| Region::new(it.min.into(), it.max.into())),
        );
        Ok(Spots {
            points: as_arrays(points),
            regions: &self.0,
        })
    }
}
