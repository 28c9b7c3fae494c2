//! A level, with all that has been handed out of it.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ffi::{c_char, c_void};
use core::iter;
use core::mem::MaybeUninit;

use wavesmith::{Camp, Checkpoint, EventName, Kind, Level, Ratio, Segment, Signal, SpotSet};

use crate::arguments::{ArrayOut, array, first_of, give, index, new_handle, no_such_id};
use crate::buffer::WavesmithBuffer;
use crate::error::{Result, WavesmithResult, guard, some};
use crate::numbers::{WavesmithRatio, id};
use crate::platform::OnceLock;
use crate::spots::{WavesmithRegion, WavesmithSpots};
use crate::texts::TextPool;
use crate::values::{ValueTree, WavesmithValue};

/// What a `.wave` file compiles to. It never changes, and any number of directors and threads may share it.
#[derive(Clone)]
pub struct WavesmithLevel(Arc<Contents>);

struct Contents {
    level: Level,
    texts: TextPool,
    /// Every order needs one, so they do not wait for the pool's lock.
    kind_names: Vec<*const c_char>,
    /// The ids of its tables' entries, and of the kinds that it spawns by name.
    entries: Vec<u32>,
    properties: Vec<OnceLock<ValueTree>>,
    /// For each segment, and then for the whole level.
    spawnable_kinds: Vec<OnceLock<Vec<i32>>>,
    regions: Vec<OnceLock<Vec<WavesmithRegion>>>,
}

// SAFETY: its pointers lead to memory that it owns, and that is never written once they exist.
unsafe impl Send for Contents {}
unsafe impl Sync for Contents {}

fn empty_cells<T>(count: usize) -> Vec<OnceLock<T>> {
    iter::repeat_with(OnceLock::new).take(count).collect()
}

macro_rules! checked_ids {
    ($($name:ident: $type:ident, $what:literal, $all:ident;)*) => {$(
        pub(crate) fn $name(&self, id: i32) -> Result<$type> {
            index($what, id, self.get().$all().len()).map($type::from_index)
        }
    )*};
}

impl WavesmithLevel {
    pub(crate) fn new(level: Level) -> Self {
        let texts = TextPool::default();
        let in_tables = level.blueprint().entries().map(|it| it.plain.id);
        let by_name = level.blueprint().named_entries.iter().map(|it| it.id);
        Self(Arc::new(Contents {
            kind_names: level
                .kinds()
                .map(|it| texts.get(level.kind_name(it)))
                .collect(),
            entries: in_tables.chain(by_name).collect(),
            properties: empty_cells(level.kinds().len()),
            spawnable_kinds: empty_cells(level.segments().len() + 1),
            regions: empty_cells(level.spot_sets().len()),
            texts,
            level,
        }))
    }

    pub(crate) fn into_handle(self) -> *mut Self {
        Box::into_raw(Box::new(self))
    }

    pub(crate) fn get(&self) -> &Level {
        &self.0.level
    }

    /// A copy of one of the level's strings, which lasts as long as the level.
    pub(crate) fn text(&self, text: &str) -> *const c_char {
        self.0.texts.get(text)
    }

    #[inline]
    pub(crate) fn kind_name(&self, kind: Kind) -> *const c_char {
        self.0.kind_names[kind.index()]
    }

    checked_ids! {
        kind: Kind, "kind", kinds;
        signal: Signal, "signal", signals;
        segment: Segment, "segment", segments;
        camp: Camp, "camp", camps;
        checkpoint: Checkpoint, "checkpoint", checkpoints;
        event: EventName, "event", events;
        spot_set: SpotSet, "spot set", spot_sets;
    }

    pub(crate) fn table(&self, id: i32) -> Result<u32> {
        Ok(index("table", id, self.get().schedule().tables.len())? as u32)
    }

    /// This is a search, so it is for after a director has answered as it would for an unknown entry.
    pub(crate) fn check_entry(&self, id: u32) -> Result {
        let exists = self.0.entries.contains(&id);
        exists
            .then_some(())
            .ok_or_else(|| no_such_id("entry", id.into()))
    }
}

/// Loads the bytes of a `.wavec` file, which `wave build` makes. They are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_from_bytes(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut MaybeUninit<*mut WavesmithLevel>>,
) -> WavesmithResult {
    guard(|| {
        let out = new_handle(out)?;
        let level = Level::from_bytes(unsafe { array("bytes", bytes.cast(), length) }?)
            .map_err(|error| WavesmithResult::ErrorAsset.because(&error))?;
        *out = WavesmithLevel::new(level).into_handle();
        Ok(())
    })
}

/// Frees the handle. A director that plays the level keeps the level itself. It does nothing to null.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_free(level: Option<Box<WavesmithLevel>>) {
    drop(level);
}

/// The level as the bytes of a `.wavec` file.
#[cfg(not(small))]
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_to_bytes(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<WavesmithBuffer>>,
) -> WavesmithResult {
    guard(|| WavesmithBuffer::at(out)?.give(need!(level).get().to_bytes()))
}

/// Ticks in a second.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_tick_rate(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    guard(|| give(out, need!(level).get().tick_rate()))
}

/// What every length in the file was multiplied by.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_position_scale(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<WavesmithRatio>>,
) -> WavesmithResult {
    guard(|| {
        give(
            out,
            need!(level)
                .get()
                .blueprint()
                .scale
                .unwrap_or(Ratio::ONE)
                .into(),
        )
    })
}

/// Levels with the same fingerprint can restore each other's saves.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_fingerprint(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    guard(|| give(out, need!(level).get().fingerprint()))
}

/// The record of a kind's own properties. One that is a draw gives its low end.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_properties(
    level: Option<&WavesmithLevel>,
    kind: i32,
    out: Option<&mut MaybeUninit<*const WavesmithValue>>,
) -> WavesmithResult {
    guard(|| {
        let level = need!(level);
        let kind = level.kind(kind)?;
        let tree = level.0.properties[kind.index()].get_or_init(|| {
            let mut tree = ValueTree::default();
            tree.set(iter::once(level.get().properties(kind)), level);
            tree
        });
        give(out, tree.first())
    })
}

/// The points and boxes of one of the file's own spot sets or volumes. `WAVESMITH_NONE` for a set of the game's spots.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_spots(
    level: Option<&WavesmithLevel>,
    spot_set: i32,
    out: Option<&mut MaybeUninit<WavesmithSpots>>,
) -> WavesmithResult {
    guard(|| {
        let (level, out) = (need!(level), need!(out));
        let set = level.spot_set(spot_set)?;
        let spots = some(level.get().spots(set))?;
        let regions = level.0.regions[set.index()].get_or_init(|| {
            Vec::from_iter(spots.regions.iter().map(|it| WavesmithRegion {
                min: it.min.into(),
                max: it.max.into(),
            }))
        });
        out.write(WavesmithSpots {
            points: first_of(spots.points).cast(),
            point_count: spots.points.len(),
            regions: first_of(regions),
            region_count: regions.len(),
        });
        Ok(())
    })
}

/// The kinds that the level can spawn, whatever the seed, signals and weights: those to load before it starts.
#[cfg(not(small))]
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_spawnable_kinds(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<*const i32>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (
            out,
            Contents {
                level,
                spawnable_kinds,
                ..
            },
        ) = (ArrayOut::new(out, count)?, &*need!(level).0);
        let find = || level.spawnable_kinds().map(|it| id(it.index())).collect();
        out.give(spawnable_kinds[level.segments().len()].get_or_init(find))
    })
}

/// The same for a segment's own spawns and phases, and for their bosses.
#[cfg(not(small))]
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_spawnable_kinds_in(
    level: Option<&WavesmithLevel>,
    segment: i32,
    out: Option<&mut MaybeUninit<*const i32>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (out, level) = (ArrayOut::new(out, count)?, need!(level));
        let segment = level.segment(segment)?;
        let find = || {
            level
                .get()
                .spawnable_kinds_in(segment)
                .map(|it| id(it.index()))
                .collect()
        };
        out.give(level.0.spawnable_kinds[segment.index()].get_or_init(find))
    })
}
