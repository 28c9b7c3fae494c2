//! What a game asks its director.

use core::iter;
use core::mem::MaybeUninit;

use super::{WavesmithDirector, answer};
use crate::arguments::give;
use crate::error::{WavesmithResult, guard, some};
use crate::numbers::{WAVESMITH_ABSENT, WavesmithRatio, count_or_absent, id};
use crate::order::{WavesmithSpawnOrder, WavesmithTicket};
use crate::values::WavesmithValue;

/// How far a level has come, for a HUD.
#[repr(C)]
pub struct WavesmithProgress {
    /// The segment that is running, or `WAVESMITH_ABSENT`.
    pub segment: i32,
    /// Counts from 1.
    pub round: u32,
    /// How many rounds the segment has; `WAVESMITH_ABSENT` if it repeats for ever.
    pub rounds: i64,
    /// The members that are alive or sure to come, and are not support.
    pub remaining: u64,
    /// Ticks since the segment began, or else the level.
    pub time: u64,
    /// Ticks until the segment's `for` runs out, or `WAVESMITH_ABSENT`.
    pub time_left: i64,
    /// In the game's lengths a second.
    pub scroll: WavesmithRatio,
    /// Scrolled since the segment began, in the game's lengths.
    pub distance: WavesmithRatio,
    /// Whether the level has finished.
    pub finished: bool,
    /// For later fields.
    pub reserved: [u64; 4],
}

/// The record of an order's properties: its kind's, with each `with` over them and each draw made. Ask on the tick of
/// the order, or while any of its members lives. It lasts until the director is next asked for properties.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_properties(
    director: Option<&mut WavesmithDirector>,
    order: Option<&WavesmithSpawnOrder>,
    out: Option<&mut MaybeUninit<*const WavesmithValue>>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        let properties = it.director.properties(&need!(order).in_level(&it.level)?);
        give(out, it.properties.set(iter::once(properties), &it.level))
    })
}

/// The same for a ticket. `WAVESMITH_NONE` if it has no living members.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_properties_of(
    director: Option<&mut WavesmithDirector>,
    ticket: Option<&WavesmithTicket>,
    out: Option<&mut MaybeUninit<*const WavesmithValue>>,
) -> WavesmithResult {
    guard(|| {
        let it = need!(director);
        let out = need!(out);
        let properties = some(it.director.properties_of(need!(ticket).into()))?;
        out.write(it.properties.set(iter::once(properties), &it.level));
        Ok(())
    })
}

/// How far the level has come.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_progress(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithProgress>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        let progress = it.director.progress();
        Ok(WavesmithProgress {
            segment: progress
                .segment
                .map_or(WAVESMITH_ABSENT, |it| id(it.index())),
            round: progress.round,
            rounds: count_or_absent(progress.rounds),
            remaining: progress.remaining,
            time: progress.time,
            time_left: count_or_absent(progress.time_left),
            scroll: progress.scroll.into(),
            distance: progress.distance.into(),
            finished: progress.finished,
            reserved: [0; _],
        })
    })
}

/// The next tick to run. The first is 0.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_now(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.now()))
}

/// Whether the level has finished.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_is_finished(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.is_finished()))
}

/// How many members are alive in all.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_head_count(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.head_count()))
}

/// The summed cost of all that is alive.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_load(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.load()))
}

/// Whether the next tick lies in a quiet window or cycle.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_is_quiet(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.is_quiet()))
}

/// Whether something that would spawn is held back by a cap.
#[cfg(not(small))]
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_is_held_by_cap(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    answer(director, out, |it| Ok(it.director.is_held_by_cap()))
}

/// The level's cap or the running segment's, whichever is lower. `WAVESMITH_NONE` if there is neither.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_cap(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    answer(director, out, |it| some(it.director.cap()))
}

/// The summed cost of what is alive from one table.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_table_load(
    director: Option<&WavesmithDirector>,
    table: i32,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(it.director.table_load(it.level.table(table)?))
    })
}

/// How many members that came from an entry are alive.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_alive(
    director: Option<&WavesmithDirector>,
    entry: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    answer(director, out, |it| match it.director.alive(entry) {
        0 => it.level.check_entry(entry).and(Ok(0)),
        alive => Ok(alive),
    })
}

/// An entry's present weight. `WAVESMITH_NONE` if it has none to set, as with a `live` one.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_weight(
    director: Option<&WavesmithDirector>,
    entry: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> WavesmithResult {
    answer(director, out, |it| match it.director.weight(entry) {
        Some(weight) => Ok(weight),
        None => it.level.check_entry(entry).and(some(None)),
    })
}

/// A signal's value.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_signal(
    director: Option<&WavesmithDirector>,
    signal: i32,
    out: Option<&mut MaybeUninit<WavesmithRatio>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        some(it.director.signal(it.level.signal(signal)?)).map(Into::into)
    })
}

/// Whether a checkpoint has been passed.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_reached(
    director: Option<&WavesmithDirector>,
    checkpoint: i32,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(it.director.reached(it.level.checkpoint(checkpoint)?))
    })
}

/// The stage that a living boss is in. `WAVESMITH_NONE` before its first, and for any other ticket.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_stage(
    director: Option<&WavesmithDirector>,
    boss: Option<&WavesmithTicket>,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(id(some(it.director.stage(need!(boss).into()))?.index()))
    })
}

/// The kind that a ticket's members have now, even after a reload. `WAVESMITH_NONE` if none of them lives.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_kind_of(
    director: Option<&WavesmithDirector>,
    ticket: Option<&WavesmithTicket>,
    out: Option<&mut MaybeUninit<i32>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(id(some(it.director.kind_of(need!(ticket).into()))?.index()))
    })
}

/// How many of a camp's members are alive.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_camp_alive(
    director: Option<&WavesmithDirector>,
    camp: i32,
    out: Option<&mut MaybeUninit<u64>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(it.director.camp_alive(it.level.camp(camp)?))
    })
}

/// Whether every slot of a camp has a member.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_camp_is_full(
    director: Option<&WavesmithDirector>,
    camp: i32,
    out: Option<&mut MaybeUninit<bool>>,
) -> WavesmithResult {
    answer(director, out, |it| {
        Ok(it.director.camp_is_full(it.level.camp(camp)?))
    })
}
