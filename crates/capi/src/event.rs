//! What happens on a tick, beside its orders.

use core::ffi::c_char;
use core::ptr;

use wavesmith::{Bound, Event, Ratio};

use crate::level::WavesmithLevel;
use crate::numbers::{WAVESMITH_ABSENT, WavesmithRatio, id};
use crate::order::{WavesmithSpawnOrder, WavesmithTicket};
use crate::values::WavesmithValue;

/// What happened.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WavesmithEventType {
    /// A segment, or one more round of it, began: `segment` and `round`.
    SegmentStarted,
    /// A segment, or a round of it, ended: `segment` and `round`.
    SegmentEnded,
    /// A boss entered a stage: `stage` and `boss`.
    Stage,
    /// A checkpoint was passed: `checkpoint`.
    Checkpoint,
    /// The level went back to a checkpoint: `checkpoint`.
    Restarted,
    /// The scroll speed changed: `from`, `to` and `over`.
    Scroll,
    /// An `emit` ran: `event`, `payload`, and `boss` if it stands in a boss's block.
    Emit,
    /// A `dismiss` ran. The tick lists the dismissed, whom the game should remove.
    Dismiss,
    /// Something began to wait because a limit of the director was reached: `bound`.
    Waiting,
    /// An order will come, because of a `warn`: `order` and `delay`.
    Incoming,
    /// The level finished.
    Finished,
}

/// A limit that keeps a director's work and memory in hand.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WavesmithBound {
    /// Unfinished spawns.
    Spawns,
    /// Living bosses.
    Bosses,
    /// Orders that have living members.
    Tickets,
}

/// Something that happened on a tick. An id that its type does not set is `WAVESMITH_ABSENT`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithEvent {
    /// Ignore a type that you do not know.
    pub r#type: WavesmithEventType,
    /// The name of the segment, stage, checkpoint, emitted event, dismissed thing or incoming kind; otherwise "".
    pub name: *const c_char,
    /// Which segment.
    pub segment: i32,
    /// Which round of it, from 1.
    pub round: u32,
    /// Which stage.
    pub stage: i32,
    /// Which checkpoint.
    pub checkpoint: i32,
    /// Which emitted event, as `wavesmith_level_event` gives it.
    pub event: i32,
    /// Which limit.
    pub bound: WavesmithBound,
    /// The ticket of the boss's order.
    pub boss: WavesmithTicket,
    /// Whether `boss` is set.
    pub has_boss: bool,
    /// The record of an `emit`'s properties; otherwise null.
    pub payload: *const WavesmithValue,
    /// The incoming order, just as it will come; otherwise null.
    pub order: *const WavesmithSpawnOrder,
    /// In how many ticks that order comes.
    pub delay: u64,
    /// The scroll speed now, in the game's lengths a second.
    pub from: WavesmithRatio,
    /// The scroll speed that it keeps.
    pub to: WavesmithRatio,
    /// The ticks that it takes to get there.
    pub over: u64,
    /// For later fields.
    pub reserved: [u64; 4],
}

impl WavesmithEvent {
    /// Without its `payload` and `order`, which point into arrays that may still move.
    pub(crate) fn new(event: Event, level: &WavesmithLevel) -> Self {
        use WavesmithEventType as Type;

        let mut it = Self {
            r#type: Type::Finished,
            name: level.text(level.get().name_in(event).unwrap_or("")),
            segment: WAVESMITH_ABSENT,
            round: 0,
            stage: WAVESMITH_ABSENT,
            checkpoint: WAVESMITH_ABSENT,
            event: WAVESMITH_ABSENT,
            bound: WavesmithBound::Spawns,
            boss: WavesmithTicket::default(),
            has_boss: false,
            payload: ptr::null(),
            order: ptr::null(),
            delay: 0,
            from: Ratio::ZERO.into(),
            to: Ratio::ZERO.into(),
            over: 0,
            reserved: [0; _],
        };
        it.r#type = match event {
            Event::SegmentStarted { segment, round, .. } => {
                (it.segment, it.round) = (id(segment.index()), round);
                Type::SegmentStarted
            }
            Event::SegmentEnded { segment, round, .. } => {
                (it.segment, it.round) = (id(segment.index()), round);
                Type::SegmentEnded
            }
            Event::Stage { boss, stage, .. } => {
                (it.stage, it.boss, it.has_boss) = (id(stage.index()), boss.into(), true);
                Type::Stage
            }
            Event::Checkpoint { checkpoint, .. } => {
                it.checkpoint = id(checkpoint.index());
                Type::Checkpoint
            }
            Event::Restarted { checkpoint, .. } => {
                it.checkpoint = id(checkpoint.index());
                Type::Restarted
            }
            Event::Scroll { from, to, over, .. } => {
                (it.from, it.to, it.over) = (from.into(), to.into(), over);
                Type::Scroll
            }
            Event::Emit { name, payload, .. } => {
                it.event = id(name.index());
                it.boss = payload.boss().map(Into::into).unwrap_or_default();
                it.has_boss = payload.boss().is_some();
                Type::Emit
            }
            Event::Dismiss { .. } => Type::Dismiss,
            Event::Waiting { bound, .. } => {
                it.bound = match bound {
                    Bound::Spawns => WavesmithBound::Spawns,
                    Bound::Bosses => WavesmithBound::Bosses,
                    Bound::Tickets => WavesmithBound::Tickets,
                    _ => unreachable!("a bound that the C ABI lacks"),
                };
                Type::Waiting
            }
            Event::Incoming { delay, .. } => {
                it.delay = delay;
                Type::Incoming
            }
            Event::Finished => Type::Finished,
            _ => unreachable!("an event that the C ABI lacks"),
        };
        it
    }
}
