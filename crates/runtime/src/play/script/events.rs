//! The events of the last tick.

use alloc::vec::Vec;
use core::mem;

use super::scroll;
use crate::api::{Bound, Event, Payload, Ticket};
use crate::base::{Checkpoint, EmitId, Ratio, clone_reusing_memory};
use crate::model::Blueprint;
use crate::play::DirectorMut;
use crate::play::reload::Matching;

#[derive(Debug, Default)]
pub(crate) struct EventLog {
    pub events: Vec<Event>,
    /// What each `emit` read, end to end.
    pub values: Vec<Ratio>,
    pub dismissed: Vec<Ticket>,
    /// The bounds that something waited at on the last tick run, a bit each.
    pub waiting: u32,
    waiting_now: u32,
    /// What the next tick says first, after a restart.
    pub replay: Option<Replay>,
    /// Where in `events` the last tick's last checkpoint is.
    checkpoint: Option<usize>,
}

clone_reusing_memory!(EventLog {
    events,
    values,
    dismissed,
    waiting,
    waiting_now,
    replay,
    checkpoint
});

/// A checkpoint, and what was emitted after it on its tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Replay {
    pub checkpoint: Checkpoint,
    pub emits: Vec<ReplayedEmit>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReplayedEmit {
    pub emit: EmitId,
    pub values: Vec<Ratio>,
}

impl EventLog {
    pub fn clear(&mut self) {
        self.events.clear();
        self.values.clear();
        self.dismissed.clear();
        self.checkpoint = None;
    }

    pub fn end_tick(&mut self) {
        self.waiting = mem::take(&mut self.waiting_now);
    }

    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The last tick's last checkpoint, and each `emit` after it with what it read.
    pub fn after_checkpoint<'a>(
        &'a self,
        def: &'a Blueprint,
    ) -> Option<(Checkpoint, impl Iterator<Item = (EmitId, &'a [Ratio])>)> {
        let &[Event::Checkpoint { checkpoint }, ref later @ ..] = &self.events[self.checkpoint?..]
        else {
            return None;
        };
        let emits = later.iter().filter_map(|event| {
            let &Event::Emit { payload, .. } = event else {
                return None;
            };
            let length = def.emits[payload.emit].values.len();
            Some((
                payload.emit,
                &self.values[payload.first_value as usize..][..length],
            ))
        });
        Some((checkpoint, emits))
    }

    /// What a restart from this moment says again.
    pub fn since_checkpoint(&self, def: &Blueprint) -> Option<Replay> {
        let Some((checkpoint, emits)) = self.after_checkpoint(def) else {
            return self.replay.clone();
        };
        let emits = emits.map(|(emit, values)| ReplayedEmit {
            emit,
            values: values.to_vec(),
        });
        Some(Replay {
            checkpoint,
            emits: emits.collect(),
        })
    }

    /// Makes the next tick say again what followed the checkpoint.
    pub fn replay_checkpoint(&mut self, def: &Blueprint) {
        self.replay = self.since_checkpoint(def);
        self.clear();
    }
}

impl Replay {
    pub fn fits(&self, def: &Blueprint) -> bool {
        self.emits.iter().all(|it| it.fits(def))
    }

    /// An `emit` is left out if the values that it read no longer fit it.
    pub fn renumber(&self, matching: &Matching<'_>) -> Option<Self> {
        let emits = self.emits.iter().filter_map(|old| {
            let new = ReplayedEmit {
                emit: matching.emits.get(old.emit)?,
                values: old.values.clone(),
            };
            new.fits(&matching.new.def).then_some(new)
        });
        Some(Self {
            checkpoint: matching.checkpoints.get(self.checkpoint)?,
            emits: emits.collect(),
        })
    }
}

impl ReplayedEmit {
    fn fits(&self, def: &Blueprint) -> bool {
        def.emits
            .get(self.emit)
            .is_some_and(|emit| emit.values.len() == self.values.len())
    }
}

/// Returns whether this is the first tick after a restart.
#[inline]
pub(crate) fn begin_tick(director: &mut DirectorMut<'_>) -> bool {
    director.state.log.clear();
    let has_restarted = director.state.log.replay.is_some();
    if has_restarted {
        announce_restart(director);
    }
    has_restarted
}

#[cold]
fn announce_restart(director: &mut DirectorMut<'_>) {
    let Some(Replay { checkpoint, emits }) = director.state.log.replay.take() else {
        return;
    };
    announce(director, Event::Restarted { checkpoint });
    scroll::announce(director);
    for ReplayedEmit { emit, values } in emits {
        let first = director.state.log.values.len();
        director.state.log.values.extend(values);
        announce_emit(director, emit, first, None);
    }
}

pub(crate) fn announce(director: &mut DirectorMut<'_>, event: Event) {
    director.state.log.events.push(event);
    director.wake_next();
}

pub(super) fn announce_checkpoint(director: &mut DirectorMut<'_>, checkpoint: Checkpoint) {
    director.state.log.checkpoint = Some(director.state.log.events.len());
    announce(director, Event::Checkpoint { checkpoint });
}

/// Its values are those from `first_value` on.
pub(super) fn announce_emit(
    director: &mut DirectorMut<'_>,
    emit: EmitId,
    first_value: usize,
    boss: Option<Ticket>,
) {
    let payload = Payload {
        tick: director.now(),
        emit,
        first_value: first_value as u32,
        boss,
        place: director.state.log.events.len() as u32,
    };
    announce(
        director,
        Event::Emit {
            name: director.level.def.emits[emit].event,
            payload,
        },
    );
}

/// Tells the game when something begins to wait at a bound.
pub(crate) fn wait_at(director: &mut DirectorMut<'_>, bound: Bound) {
    let (log, bit) = (&mut director.state.log, 1 << bound as u32);
    let is_new = (log.waiting | log.waiting_now) & bit == 0;
    log.waiting_now |= bit;
    if is_new {
        announce(director, Event::Waiting { bound });
    }
}
