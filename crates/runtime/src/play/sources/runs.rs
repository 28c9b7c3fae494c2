//! A run is one start of a `spawn` action. It lasts until it has finished and its members are gone.

use alloc::vec::Vec;

use super::reservations::Reservation;
use super::room::Caps;
use crate::authoring::{Expr, Pacing, Script};
use crate::places::Layout;
use crate::play::members::roster::Origin;
use crate::play::members::tally::Heads;
use crate::play::script::eval::{Between, to_count, to_ticks};
use crate::play::script::frame::{Draws, Frame};
use crate::play::{Game, View};
use crate::reuse::clone_reusing_memory;
use crate::{Ratio, UNCAPPED};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    /// An index into the script's spawns.
    pub spawn: u32,
    /// Numbers the runs as they start.
    pub serial: u64,
    pub frame: Frame,
    /// The members or squads still to give; `None` for endless.
    pub left: Option<u32>,
    /// Those that it has given.
    pub given: u32,
    /// When its next batch is due.
    pub due: u64,
    /// The size of that batch.
    pub batch: u32,
    pub batches: Between,
    pub every: Option<Between>,
    pub over: Option<Spread>,
    pub speed: Between,
    pub cap: u32,
    pub paused: bool,
    /// It was cut short, and wants no member back.
    pub stopped: bool,
    /// Derived.
    pub heads: Heads,
    pub load: u128,
    pub in_use: bool,
}

/// Batches spread over a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spread {
    /// When the first was due, moved on by any pause.
    pub start: u64,
    pub length: u64,
    /// How many batches have come.
    pub done: u32,
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.left == Some(0)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Runs {
    pub slots: Vec<Run>,
    free: Vec<u32>,
    /// The slots of the unfinished runs, oldest first.
    pub active: Vec<u32>,
    /// What each slot's run read when it started, a stride for each.
    pub values: Vec<Ratio>,
    pub next_serial: u64,
    /// In the order they were made.
    pub reservations: Vec<Reservation>,
}

clone_reusing_memory!(Runs {
    slots,
    free,
    active,
    values,
    next_serial,
    reservations
});

impl Runs {
    pub fn unfinished(&self) -> impl Iterator<Item = &Run> {
        self.active
            .iter()
            .map(|&slot| &self.slots[slot as usize])
            .filter(|run| !run.is_finished())
    }

    pub fn live(&self) -> impl Iterator<Item = &Run> {
        self.slots.iter().filter(|run| run.in_use)
    }

    pub fn values_of(&self, slot: u32, stride: usize) -> &[Ratio] {
        &self.values[slot as usize * stride..][..stride]
    }

    pub fn layout<'a>(&self, slot: u32, script: &'a Script, stride: usize) -> Layout<'a> {
        let def = &script.spawns[self.slots[slot as usize].spawn as usize];
        let mut layout = Layout::of(&def.placement);
        for (length, value) in def
            .computed
            .iter()
            .zip(&self.values_of(slot, stride)[def.values.len()..])
        {
            layout.set(length.part, value.round());
        }
        layout
    }

    pub fn insert(&mut self, run: Run, stride: usize) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(run);
            self.values.resize(self.slots.len() * stride, Ratio::ZERO);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Run {
            in_use: true,
            ..run
        };
        self.active.extend((!run.is_finished()).then_some(slot));
        slot
    }

    /// Its contents stay until the slot is taken again, which is never before the next tick's rules.
    pub fn release_if_spent(&mut self, slot: u32) {
        let run = &mut self.slots[slot as usize];
        if run.in_use && run.is_finished() && run.heads.total() == 0 {
            run.in_use = false;
            self.free.push(slot);
        }
    }

    pub fn has_reservation(&self, slot: u32) -> bool {
        self.reservations.iter().any(|it| it.slot == slot)
    }

    pub fn unreserve(&mut self, slot: u32) {
        self.reservations.retain(|it| it.slot != slot);
    }

    pub fn drop_finished(&mut self) {
        self.active
            .retain(|&slot| !self.slots[slot as usize].is_finished());
    }
}

impl View<'_> {
    pub fn caps_of(&self, run: &Run) -> Caps {
        Caps {
            segment: run.frame.owner.segment,
            table: self.plan.script.spawns[run.spawn as usize].table,
        }
    }
}

impl Game<'_> {
    pub fn start_run(&mut self, spawn: u32, frame: &Frame) {
        // Only a forged save gets this far, and no two runs may share a serial.
        if self.play.runs.next_serial == u64::MAX {
            return;
        }
        let (def, plan) = (
            &self.script.spawns[spawn as usize],
            &self.plan.script.spawns[spawn as usize],
        );
        let mut run = Run {
            spawn,
            serial: self.play.runs.next_serial,
            frame: *frame,
            ..Run::default()
        };
        self.play.runs.next_serial += 1;
        run.frame.owner.holds &= !def.is_support();
        run.left = def
            .count
            .exact()
            .map(|count| to_count(self.read(count, frame)));
        let delay = def
            .delay
            .as_ref()
            .map_or(0, |delay| to_ticks(self.read(delay, frame)));
        run.due = self.now().saturating_add(delay);
        self.read_pacing(&mut run);

        let tallies = &mut self.play.tallies;
        if let Some(label) = def.label {
            tallies.labels[label as usize].started = true;
            let mut bosses = self.play.bosses.iter_mut();
            if let Some(boss) = frame
                .boss
                .and_then(|it| bosses.find(|boss| boss.has_ticket(it.ticket)))
                && !boss.started.contains(&label)
            {
                boss.started.push(label);
            }
        }
        let named = plan
            .squad
            .iter()
            .map(|&entry| self.plan.entries[entry as usize].kind.0);
        let picked = plan
            .pool
            .iter()
            .flat_map(|_| &self.plan.script.tables[plan.table as usize].watched);
        named
            .chain(picked.copied())
            .for_each(|kind| tallies.kinds_started[kind as usize] = true);

        if !run.is_finished() {
            let slot = self.play.runs.insert(run, self.plan.script.stride);
            self.count_run(slot, 1);
            self.read_values(slot);
        }
    }

    /// Reads the fields that decide each batch. The run's `left` and `due` are set.
    pub fn read_pacing(&mut self, run: &mut Run) {
        let (def, frame) = (&self.script.spawns[run.spawn as usize], run.frame);
        let between = |game: &mut Self, field: &Option<Expr>, default: Ratio| {
            field.as_ref().map_or(Between::exactly(default), |field| {
                game.read_between(field, &frame)
            })
        };
        (run.every, run.over) = match &def.pacing {
            None => (None, None),
            Some(Pacing::Every(gap)) => (Some(self.read_between(gap, &frame)), None),
            Some(Pacing::Over(length)) => {
                let length = to_ticks(self.read(length, &frame));
                (
                    None,
                    Some(Spread {
                        start: run.due,
                        length,
                        done: 0,
                    }),
                )
            }
        };
        let whole = run.left.filter(|_| def.comes_whole());
        run.batches = between(self, &def.batch, whole.unwrap_or(1).into());
        run.batch = to_count(run.batches.draw(&mut self.play.streams.batches)).max(1);
        if run.over.is_some() {
            run.batches = Between::exactly(run.batch.into());
        }
        run.cap = def
            .cap
            .as_ref()
            .map_or(UNCAPPED, |cap| to_count(self.read(cap, &frame)));
        run.speed = between(self, &def.speed, Ratio::ONE);
    }

    /// Reads the computed values of a run's `with` and placement.
    pub fn read_values(&mut self, slot: u32) {
        let Run { spawn, frame, .. } = self.play.runs.slots[slot as usize];
        let def = &self.script.spawns[spawn as usize];
        let exprs = def
            .values
            .iter()
            .chain(def.computed.iter().map(|length| &length.value));
        for (place, expr) in (slot as usize * self.plan.script.stride..).zip(exprs) {
            self.play.runs.values[place] = self.read(expr, &frame);
        }
    }

    /// Stops runs for good, and forgets what they owe.
    pub fn stop_runs(&mut self, is_meant: impl Fn(&View<'_>, &Run) -> bool) {
        self.cancel_debts(|view, debt| {
            matches!(debt.origin, Origin::Run { slot, .. } if is_meant(view, &view.play.runs.slots[slot as usize]))
        });
        for slot in 0..self.play.runs.slots.len() {
            let run = &self.play.runs.slots[slot];
            if run.in_use && !run.stopped && is_meant(&self.view(), run) {
                let was_finished = run.is_finished();
                self.play.runs.slots[slot].stopped = true;
                if !was_finished {
                    self.finish_run(slot as u32);
                }
            }
        }
        self.play.runs.drop_finished();
    }

    pub fn finish_run(&mut self, slot: u32) {
        self.count_run(slot, -1);
        let runs = &mut self.play.runs;
        runs.slots[slot as usize].left = Some(0);
        runs.unreserve(slot);
        runs.release_if_spent(slot);
    }

    pub fn gate_runs(&mut self) {
        for index in 0..self.play.runs.active.len() {
            let slot = self.play.runs.active[index] as usize;
            let Some(gate) = &self.script.spawns[self.play.runs.slots[slot].spawn as usize].gate
            else {
                continue;
            };
            let frame = self.play.runs.slots[slot].frame;
            let paused = !self.watch(gate, &frame, Draws::EachTime);
            let (now, run) = (self.state.now, &mut self.play.runs.slots[slot]);
            // What fell due during a pause does not all come at its end.
            if let Some(over) = run
                .over
                .as_mut()
                .filter(|_| run.paused && !paused && run.due < now)
            {
                over.start = over.start.saturating_add(now - run.due);
                run.due = now;
            }
            run.paused = paused;
        }
    }
}
