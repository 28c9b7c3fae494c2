//! The reasons of phases, spawns and camps.

use super::{Activity, CapOwner, Reason};
use crate::engine::pace::{Pace, PhaseProgress, full_need};
use crate::engine::quiet::Stretch;
use crate::engine::room;
use crate::places::{Layout, Surroundings};
use crate::plan::Plan;
use crate::play::script::frame::Draws;
use crate::play::sources::batches::Unready;
use crate::play::sources::camps::{Slot, Unfilled};
use crate::play::sources::room::{Caps, Gauge};
use crate::play::{Game, View};
use crate::state::State;
use crate::{Spots, UNCAPPED};

/// Why a running phase has no spawn to make on `time`, if it has none. `began` is its clock's 0.
fn idleness(
    pace: &Pace,
    progress: PhaseProgress,
    stretch: Stretch,
    time: u64,
    began: u64,
    tick_rate: u32,
) -> Option<Reason> {
    let need = if progress.need > 0 {
        progress.need
    } else {
        full_need(tick_rate)
    };
    let rate = pace
        .phase
        .rate
        .at(time - pace.phase.start, pace.phase.end - pace.phase.start);
    if stretch.quiet {
        Some(Reason::Quiet(began.saturating_add(stretch.until)))
    } else if time < progress.resume {
        Some(Reason::Resting(began.saturating_add(progress.resume)))
    } else {
        (progress.charge.saturating_add(rate as u64) < need).then_some(Reason::Charging)
    }
}

pub(super) fn plain_is_held_by_cap(plan: &Plan, state: &State) -> bool {
    let (now, ledger) = (state.now, &state.ledger);
    state
        .root
        .running()
        .iter()
        .filter(|running| running.listening)
        .any(|running| {
            let (pace, pool) = (
                plan.root.pace(running.phase),
                &plan.pools[plan.phase_pools[running.phase as usize] as usize],
            );
            (pace.phase.start..pace.phase.end).contains(&now)
                && ledger
                    .smallest(plan, pool)
                    .is_some_and(|need| need > ledger.room(plan, pool.table))
                && idleness(
                    pace,
                    running.progress(pace, now),
                    plan.root.quiet.stretch(now),
                    now,
                    0,
                    plan.tick_rate,
                )
                .is_none()
        })
}

fn over(gauge: Gauge, need: u64) -> Reason {
    let Gauge {
        owner, cap, load, ..
    } = gauge;
    Reason::Cap {
        owner,
        cap,
        load: load.try_into().unwrap_or(u64::MAX),
        need,
    }
}

impl Game<'_> {
    /// Takes the next tick's first steps, and tests each `while`, on a copy that is only looked at.
    pub(super) fn look_ahead(&mut self) {
        self.state.ledger.open_entries(self.plan, self.state.now);
        self.settle_reports();
        self.gate_runs();
        self.gate_phases();
        self.gate_camps();
        self.renew_reservations();
    }
}

impl View<'_> {
    pub(super) fn is_held_by_cap(&self) -> bool {
        let is_cap = |reason: Reason| matches!(reason, Reason::Cap { .. } | Reason::Reserved(_));
        let (runs, camps) = (&self.play.runs, &self.play.camps);
        let mut spawns = runs
            .active
            .iter()
            .filter(|&&slot| !runs.slots[slot as usize].paused);
        let mut phases = self
            .running_phases()
            .filter(|&it| !self.play.phases.each[it as usize].paused);
        let mut ready = camps
            .ready()
            .filter(|&camp| !camps.each[camp as usize].paused);
        spawns.any(|&slot| is_cap(self.run_reason(slot)))
            || phases.any(|phase| is_cap(self.phase_reason(phase)))
            || ready.any(|camp| is_cap(self.camp_reason(camp)))
    }

    /// What keeps something that needs so much room from having it.
    fn crowding(&self, caps: Caps, need: u64, slot: Option<u32>) -> Option<Reason> {
        let full = self
            .gauges(caps)
            .into_iter()
            .find(|gauge| gauge.room() < need);
        let runs = &self.play.runs;
        let is_kept_out =
            self.free_room(caps) < need && !slot.is_some_and(|it| runs.has_reservation(it));
        let reserver = (runs.reservations.iter().filter(|_| is_kept_out)).max_by_key(|it| it.need);
        (full.map(|gauge| over(gauge, need)))
            .or(reserver.map(|it| Reason::Reserved(runs.slots[it.slot as usize].spawn)))
    }

    pub fn phase_reason(&self, phase: u32) -> Reason {
        let (clock, pace) = (
            self.plan.script.phases[phase as usize].segment,
            self.pace_of(phase),
        );
        let (time, frame) = (self.time_of(clock), self.frame_of(clock));
        if self.phase_has_ended(phase) {
            return Reason::Ended;
        }
        if time < pace.phase.start {
            return Reason::NotUntil(frame.began.saturating_add(pace.phase.start));
        }
        if let Some(gate) = self.extras_of(phase).and_then(|it| it.gate.as_ref())
            && self.play.phases.each[phase as usize].paused
        {
            return self.condition(gate, &frame, Draws::EachTime);
        }
        let running = self.timeline(clock).running();
        let running = running
            .binary_search_by_key(&phase, |it| it.phase)
            .map(|place| &running[place]);
        let progress = running
            .map(|it| it.progress(pace, time))
            .unwrap_or_default();
        if let Some(reason) = idleness(
            pace,
            progress,
            self.stretch(clock),
            time,
            frame.began,
            self.plan.tick_rate,
        ) {
            return reason;
        }
        let pool = &self.plan.pools[self.plan.phase_pools[phase as usize] as usize];
        let Some(need) = self.state.ledger.smallest(self.plan, pool) else {
            return self.nothing_on_offer(pool.table);
        };
        let headroom = self.headroom(
            1,
            self.plan.script.tables[pool.table as usize].has_boss.into(),
        );
        (self.crowding(
            Caps {
                segment: clock,
                table: pool.table,
            },
            need,
            None,
        ))
        .unwrap_or(headroom.map_or_else(Reason::Bound, |()| Reason::Ready))
    }

    /// Blames an entry's own cap, if one is reached.
    fn nothing_on_offer(&self, table: u32) -> Reason {
        let ledger = &self.state.ledger;
        let mut entries = self.plan.tables[table as usize].entries.clone();
        let full = entries.find(|&index| {
            let (entry, count) = (&self.plan.entries[index], ledger.entries()[index]);
            entry.cap != UNCAPPED
                && count.weight > 0
                && count.alive > 0
                && ledger.entry_room(self.plan, index) < entry.footprint
        });
        full.map_or(Reason::NothingEligible, |index| {
            self.over_entry_cap(index, self.plan.entries[index].footprint)
        })
    }

    fn over_entry_cap(&self, index: usize, need: u64) -> Reason {
        let (entry, alive) = (
            &self.plan.entries[index],
            self.state.ledger.entries()[index].alive,
        );
        Reason::Cap {
            owner: CapOwner::Entry(entry.id),
            cap: entry.cap,
            load: u64::from(alive) * u64::from(entry.cost),
            need,
        }
    }

    pub(super) fn run_reason(&self, slot: u32) -> Reason {
        let run = &self.play.runs.slots[slot as usize];
        let own = Gauge {
            owner: CapOwner::Spawn(run.spawn),
            cap: run.cap,
            load: run.load,
            reserved: 0,
        };
        let caps = self.caps_of(run);
        match (
            self.next_batch(run),
            &self.script.spawns[run.spawn as usize].gate,
        ) {
            (Err(Unready::Paused), Some(gate)) => self.condition(gate, &run.frame, Draws::EachTime),
            (Err(Unready::Paused | Unready::NotDue), _) => Reason::NotUntil(run.due),
            (Err(Unready::NothingEligible), _) => self.nothing_on_offer(caps.table),
            (Err(Unready::OwnCap { need } | Unready::NeverFits { need }), _)
                if room(run.cap, run.load) < need =>
            {
                over(own, need)
            }
            (Err(Unready::OwnCap { need } | Unready::NeverFits { need }), _) => self
                .crowding(caps, need, Some(slot))
                .unwrap_or(Reason::NothingEligible),
            (Ok(batch), _) => (self.crowding(caps, batch.need(), Some(slot))).unwrap_or(
                self.headroom_for(run, batch)
                    .map_or_else(Reason::Bound, |()| Reason::Ready),
            ),
        }
    }

    pub(super) fn camp_reason(&self, camp: u32) -> Reason {
        let (state, slots) = (&self.play.camps.each[camp as usize], self.slots_of(camp));
        let Some((due, slot)) = slots
            .iter()
            .map(Slot::due)
            .zip(0..)
            .filter_map(|(due, slot)| Some((due?, slot)))
            .min()
        else {
            return Reason::Full;
        };
        match &self.script.camps[camp as usize].gate {
            _ if state.stopped => Reason::Ended,
            _ if due > self.state.now => Reason::NotUntil(due),
            Some(gate) if state.paused => {
                self.condition(gate, &self.level_frame(), Draws::EachTime)
            }
            _ => match self.filling(camp, slot) {
                Ok(_) => Reason::Ready,
                Err(Unfilled::Bound(bound)) => Reason::Bound(bound),
                Err(Unfilled::NothingEligible) => self.nothing_on_offer(self.camp_caps(camp).table),
                Err(Unfilled::NoRoom { entry, need }) => self
                    .crowding(self.camp_caps(camp), need, None)
                    .unwrap_or_else(|| self.over_entry_cap(entry, need)),
            },
        }
    }

    /// Whether none of the entries that something may give has a spot near enough.
    pub(super) fn lacks_spot(&self, activity: Activity, spots: &Spots<'_>) -> bool {
        let of_table = |table: u32| self.plan.tables[table as usize].entries.clone();
        let (own, entries) = match activity {
            Activity::Phase(phase) => {
                (Layout::default(), of_table(self.pace_of(phase).phase.table))
            }
            Activity::Camp(camp) => {
                let camp = &self.script.camps[camp.index()];
                (Layout::of(&camp.placement), of_table(camp.table))
            }
            Activity::Spawn { spawn, .. } => {
                let runs = &self.play.runs;
                let slot = runs
                    .active
                    .iter()
                    .find(|&&slot| runs.slots[slot as usize].spawn == spawn);
                let layout = slot
                    .map(|&slot| {
                        self.play
                            .runs
                            .layout(slot, self.script, self.plan.script.stride)
                    })
                    .unwrap_or_default();
                (
                    layout,
                    of_table(self.plan.script.spawns[spawn as usize].table),
                )
            }
            _ => return false,
        };
        let around = Surroundings {
            blueprint: self.blueprint,
            atlas: &self.plan.script.atlas,
            spots,
            focus: self.play.focus,
        };
        let mut positions = self.state.group_streams.positions;
        let mut sites =
            entries.map(|entry| own.or(&self.plan.script.entries[entry].placement).site);
        sites.all(|site| around.locate(site, &mut positions).is_none())
    }
}
