//! From the names in a `.wave` file to ids, and back.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use wavesmith::{Level, Stage, UnknownName};

use crate::arguments::{give, index, string};
use crate::error::{Result, WavesmithResult, guard};
use crate::level::WavesmithLevel;
use crate::numbers::id;

fn known<T>(found: core::result::Result<T, UnknownName>) -> Result<T> {
    found.map_err(|error| WavesmithResult::ErrorUnknownName.because(&error))
}

/// # Safety
///
/// `name` is null or a C string.
unsafe fn look_up(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
    find: fn(&Level, &str) -> core::result::Result<usize, UnknownName>,
) -> WavesmithResult {
    guard(|| {
        give(
            out,
            id(known(find(need!(level).get(), unsafe {
                string("name", name)
            }?))?),
        )
    })
}

fn name_of(
    level: Option<&WavesmithLevel>,
    id: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
    name: fn(&WavesmithLevel, i32) -> Result<&str>,
) -> WavesmithResult {
    guard(|| {
        let level = need!(level);
        give(Some(need!(out)), level.text(name(level, id)?))
    })
}

fn stage_count(level: &Level) -> usize {
    level
        .blueprint()
        .bosses
        .iter()
        .map(|it| it.stages.len())
        .sum()
}

/// How many of each thing a level has. The ids of each run from 0 up to that.
#[repr(C)]
pub struct WavesmithCounts {
    /// Kinds.
    pub kinds: i32,
    /// Signals.
    pub signals: i32,
    /// Segments.
    pub segments: i32,
    /// Camps.
    pub camps: i32,
    /// Checkpoints.
    pub checkpoints: i32,
    /// Names of emitted events.
    pub events: i32,
    /// Spot sets and volumes.
    pub spot_sets: i32,
    /// Stages, of all bosses.
    pub stages: i32,
    /// Phases.
    pub phases: i32,
    /// Tables.
    pub tables: i32,
    /// For later fields.
    pub reserved: [i32; 6],
}

/// How many kinds, signals and so on the level has.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_counts(
    level: Option<&WavesmithLevel>,
    out: Option<&mut MaybeUninit<WavesmithCounts>>,
) -> WavesmithResult {
    guard(|| {
        let level = need!(level).get();
        let counts = WavesmithCounts {
            kinds: id(level.kinds().len()),
            signals: id(level.signals().len()),
            segments: id(level.segments().len()),
            camps: id(level.camps().len()),
            checkpoints: id(level.checkpoints().len()),
            events: id(level.events().len()),
            spot_sets: id(level.spot_sets().len()),
            stages: id(stage_count(level)),
            phases: id(level.blueprint().phases.len()),
            tables: id(level.schedule().tables.len()),
            reserved: [0; _],
        };
        give(out, counts)
    })
}

/// The id of the kind of this name. Look each id up once, and again after a reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_kind(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.kind(name)?.index())
        })
    }
}

/// What a kind is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_kind_name(
    level: Option<&WavesmithLevel>,
    kind: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, kind, out, |level, id| {
        Ok(level.get().kind_name(level.kind(id)?))
    })
}

/// The id of the signal of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_signal(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.signal(name)?.index())
        })
    }
}

/// What a signal is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_signal_name(
    level: Option<&WavesmithLevel>,
    signal: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, signal, out, |level, id| {
        Ok(level.get().signal_name(level.signal(id)?))
    })
}

/// The id of the segment of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_segment(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.segment(name)?.index())
        })
    }
}

/// What a segment is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_segment_name(
    level: Option<&WavesmithLevel>,
    segment: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, segment, out, |level, id| {
        Ok(level.get().segment_name(level.segment(id)?))
    })
}

/// The id of the camp of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_camp(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.camp(name)?.index())
        })
    }
}

/// What a camp is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_camp_name(
    level: Option<&WavesmithLevel>,
    camp: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, camp, out, |level, id| {
        Ok(level.get().camp_name(level.camp(id)?))
    })
}

/// The id of the checkpoint of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_checkpoint(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.checkpoint(name)?.index())
        })
    }
}

/// What a checkpoint is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_checkpoint_name(
    level: Option<&WavesmithLevel>,
    checkpoint: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, checkpoint, out, |level, id| {
        Ok(level.get().checkpoint_name(level.checkpoint(id)?))
    })
}

/// The id of the emitted event of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_event(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.event(name)?.index())
        })
    }
}

/// What an emitted event is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_event_name(
    level: Option<&WavesmithLevel>,
    event: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, event, out, |level, id| {
        Ok(level.get().event_name(level.event(id)?))
    })
}

/// The id of the spot set or volume of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_spot_set(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.spot_set(name)?.index())
        })
    }
}

/// What a spot set or volume is called; "" for spots that are written in place.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_spot_set_name(
    level: Option<&WavesmithLevel>,
    spot_set: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, spot_set, out, |level, id| {
        Ok(level.get().spot_set_name(level.spot_set(id)?))
    })
}

/// The id of the table of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_table(
    level: Option<&WavesmithLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    unsafe {
        look_up(level, name, out, |level, name| {
            Ok(level.table(name)? as usize)
        })
    }
}

/// What a table is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_table_name(
    level: Option<&WavesmithLevel>,
    table: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, table, out, |level, id| {
        Ok(level.get().table_name(level.table(id)?))
    })
}

/// What a phase is called; "" if it has no name.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_phase_name(
    level: Option<&WavesmithLevel>,
    phase: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, phase, out, |level, id| {
        Ok(level
            .get()
            .phase_name(index("phase", id, level.get().blueprint().phases.len())? as u32))
    })
}

/// The id of the stage of this name, of the boss of that kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_stage(
    level: Option<&WavesmithLevel>,
    boss: i32,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    guard(|| {
        let (level, name) = (need!(level), unsafe { string("name", name) }?);
        give(
            out,
            id(known(level.get().stage(level.kind(boss)?, name))?.index()),
        )
    })
}

/// What a boss's stage is called.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_stage_name(
    level: Option<&WavesmithLevel>,
    stage: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WavesmithResult {
    name_of(level, stage, out, |level, id| {
        Ok(level.get().stage_name(Stage::from_index(index(
            "stage",
            id,
            stage_count(level.get()),
        )?)))
    })
}

/// The id of an entry of a table. Unlike other ids, a level may choose these freely.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_level_entry(
    level: Option<&WavesmithLevel>,
    table: *const c_char,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    guard(|| {
        let (table, name) = unsafe { (string("table", table)?, string("name", name)?) };
        give(out, known(need!(level).get().entry(table, name))?)
    })
}
