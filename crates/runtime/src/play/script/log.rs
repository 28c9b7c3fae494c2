//! The events of the last tick.

use alloc::vec::Vec;
use core::mem;

use crate::authoring::Script;
use crate::play::Game;
use crate::reuse::clone_reusing_memory;
use crate::{Bound, Checkpoint, Event, EventName, Payload, Ratio, Ticket};

#[derive(Debug, Default)]
pub(crate) struct Log {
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
    pub marked: Option<usize>,
}

clone_reusing_memory!(Log {
    events,
    values,
    dismissed,
    waiting,
    waiting_now,
    replay,
    marked
});

/// A checkpoint, and what was emitted after it on its tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Replay {
    pub checkpoint: u32,
    pub emits: Vec<ReplayedEmit>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReplayedEmit {
    pub emit: u32,
    pub values: Vec<Ratio>,
}

impl Log {
    pub fn clear(&mut self) {
        self.events.clear();
        self.values.clear();
        self.dismissed.clear();
        self.marked = None;
    }

    /// What a restart from this moment says again.
    pub fn since_checkpoint(&self, script: &Script) -> Option<Replay> {
        let Some([Event::Checkpoint { checkpoint }, later @ ..]) =
            self.marked.map(|at| &self.events[at..])
        else {
            return self.replay.clone();
        };
        let emits = later.iter().filter_map(|event| {
            let &Event::Emit {
                payload: Payload {
                    emit, first_value, ..
                },
                ..
            } = event
            else {
                return None;
            };
            let count = script.emits[emit as usize].values.len();
            Some(ReplayedEmit {
                emit,
                values: self.values[first_value as usize..][..count].to_vec(),
            })
        });
        Some(Replay {
            checkpoint: checkpoint.0,
            emits: emits.collect(),
        })
    }
}

impl Game<'_> {
    pub fn open_log(&mut self) {
        let log = &mut self.play.log;
        log.clear();
        if let Some(Replay { checkpoint, emits }) = log.replay.take() {
            self.announce(Event::Restarted {
                checkpoint: Checkpoint(checkpoint),
            });
            self.announce_scroll();
            for ReplayedEmit { emit, values } in emits {
                let first = self.play.log.values.len();
                self.play.log.values.extend(values);
                self.announce_emit(emit, first, None);
            }
        }
    }

    pub fn close_log(&mut self) {
        self.play.log.waiting = mem::take(&mut self.play.log.waiting_now);
    }

    pub fn announce(&mut self, event: Event) {
        self.play.log.events.push(event);
        self.wake_next();
    }

    /// Its values are those from `first_value` on.
    pub fn announce_emit(&mut self, emit: u32, first_value: usize, boss: Option<Ticket>) {
        self.announce(Event::Emit {
            name: EventName(self.blueprint.details.emits[emit as usize].event),
            payload: Payload {
                tick: self.now(),
                emit,
                first_value: first_value as u32,
                boss,
                place: self.play.log.events.len() as u32,
            },
        });
    }

    pub fn announce_scroll(&mut self) {
        let (odometer, view) = (&self.play.odometer, self.view());
        self.announce(Event::Scroll {
            from: view.per_second(odometer.speed(self.now())),
            to: view.per_second(odometer.to),
            over: odometer.curve_left(self.now()),
        });
    }

    /// Tells the game when waiting begins.
    pub fn wait_at(&mut self, bound: Bound) {
        let (log, bit) = (&mut self.play.log, 1 << bound as u32);
        let is_news = (log.waiting | log.waiting_now) & bit == 0;
        log.waiting_now |= bit;
        if is_news {
            self.announce(Event::Waiting { bound });
        }
    }
}
