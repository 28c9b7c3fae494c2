//! `why`, and recordings.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use wavesmith::{Activity, Reason};

use super::WavesmithDirector;
use crate::arguments::ArrayOut;
use crate::buffer::WavesmithBuffer;
use crate::error::{WavesmithResult, done, guard, some};
use crate::numbers::count_or_absent;
use crate::spots::WavesmithSpots;
use crate::texts::ArrayWithTexts;

/// Something in a level that spawns, or that leads to spawns.
#[repr(C)]
pub enum WavesmithActivity {
    /// A phase of the top level or of the running segment.
    Phase,
    /// A `spawn` that has started and has not finished.
    Spawn,
    /// A camp.
    Camp,
    /// A rule that may still fire.
    Rule,
    /// The end of the running segment.
    SegmentEnd,
    /// The next stage of a boss.
    Stage,
}

/// What an activity is waiting for.
#[repr(C)]
pub enum WavesmithReason {
    /// Nothing holds it back.
    Ready,
    /// Its start, delay, gap, respawn timer or `for` has not run out.
    NotUntil,
    /// A phase is building up to its next spawn.
    Charging,
    /// A phase with `spend` is saving up for the group that it has picked.
    Saving,
    /// A phase lies in a `lull` span or a cycle's quiet time.
    Quiet,
    /// A phase is in its own lull.
    Resting,
    /// Its `while`, `when` or `until` does not hold.
    Condition,
    /// A segment is not cleared.
    NotCleared,
    /// It does not fit a cap.
    Cap,
    /// There is room, but it is kept for another spawn.
    Reserved,
    /// It has no entry that it may pick.
    NothingEligible,
    /// It has no spot that it may use.
    NoSpot,
    /// One of the director's limits is reached.
    Bound,
    /// Every slot of a camp is filled.
    Full,
    /// It has ended, or was dismissed.
    Ended,
}

/// What one thing will do on the next tick, as matters stand.
#[repr(C)]
pub struct WavesmithStatus {
    /// One line for a debug overlay, such as "spawn tank: waits 12.5s".
    pub description: *const c_char,
    /// What sort of thing it is.
    pub activity: WavesmithActivity,
    /// What it is waiting for, if anything.
    pub reason: WavesmithReason,
    /// The tick until which it waits, or `WAVESMITH_ABSENT` if that is no matter of time.
    pub until: i64,
    /// For later fields.
    pub reserved: [u64; 4],
}

fn activity_of(activity: Activity) -> WavesmithActivity {
    match activity {
        Activity::Phase(_) => WavesmithActivity::Phase,
        Activity::Spawn { .. } => WavesmithActivity::Spawn,
        Activity::Camp(_) => WavesmithActivity::Camp,
        Activity::Rule { .. } => WavesmithActivity::Rule,
        Activity::SegmentEnd(_) => WavesmithActivity::SegmentEnd,
        Activity::Stage { .. } => WavesmithActivity::Stage,
        _ => unreachable!("an activity that the C ABI lacks"),
    }
}

fn reason_of(reason: &Reason) -> (WavesmithReason, Option<u64>) {
    match *reason {
        Reason::Ready => (WavesmithReason::Ready, None),
        Reason::NotUntil(tick) => (WavesmithReason::NotUntil, Some(tick)),
        Reason::Charging => (WavesmithReason::Charging, None),
        Reason::Saving { .. } => (WavesmithReason::Saving, None),
        Reason::Quiet(tick) => (WavesmithReason::Quiet, Some(tick)),
        Reason::Resting(tick) => (WavesmithReason::Resting, Some(tick)),
        Reason::Condition { .. } => (WavesmithReason::Condition, None),
        Reason::NotCleared => (WavesmithReason::NotCleared, None),
        Reason::Cap { .. } => (WavesmithReason::Cap, None),
        Reason::Reserved(_) => (WavesmithReason::Reserved, None),
        Reason::NothingEligible => (WavesmithReason::NothingEligible, None),
        Reason::NoSpot => (WavesmithReason::NoSpot, None),
        Reason::Bound(_) => (WavesmithReason::Bound, None),
        Reason::Full => (WavesmithReason::Full, None),
        Reason::Ended => (WavesmithReason::Ended, None),
        _ => unreachable!("a reason that the C ABI lacks"),
    }
}

/// What each phase, spawn, camp, rule, boss and the running segment is waiting for. `spots` may be null. The array
/// lasts until the next such call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_why(
    director: Option<&mut WavesmithDirector>,
    spots: Option<&WavesmithSpots>,
    out: Option<&mut MaybeUninit<*const WavesmithStatus>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> WavesmithResult {
    guard(|| {
        let (out, it) = (ArrayOut::new(out, count)?, need!(director));
        let statuses = it.director.why(&unsafe { it.spots.read(spots) }?);
        it.statuses = ArrayWithTexts::default();
        for status in &statuses {
            let description = it.statuses.keep(&it.director.describe(status));
            let (reason, until) = reason_of(&status.reason);
            it.statuses.items.push(WavesmithStatus {
                description,
                activity: activity_of(status.activity),
                reason,
                until: count_or_absent(until),
                reserved: [0; _],
            });
        }
        out.give(&it.statuses.items)
    })
}

/// Starts to record the seed and every call, in about `max_bytes` of memory. Past that, it drops the older half.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_record(
    director: Option<&mut WavesmithDirector>,
    max_bytes: usize,
) -> WavesmithResult {
    guard(|| {
        need!(director).director.record(max_bytes);
        Ok(())
    })
}

/// The recording so far, as the text that `wave run --calls` replays. `WAVESMITH_NONE` if it is not recording.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_recording(
    director: Option<&WavesmithDirector>,
    out: Option<&mut MaybeUninit<WavesmithBuffer>>,
) -> WavesmithResult {
    guard(|| {
        WavesmithBuffer::at(out)?.give(some(need!(director).director.recording())?.into_bytes())
    })
}

/// Ends the recording, if there is one, and drops it.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_director_stop_recording(
    director: Option<&mut WavesmithDirector>,
) -> WavesmithResult {
    guard(|| done(need!(director).director.stop_recording().is_ok()))
}
