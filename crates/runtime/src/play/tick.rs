//! The order of things within one tick.

use alloc::vec::Vec;

use super::script::rules::Which;
use super::sources::issue::Outlet;
use super::{Game, View};
use crate::places::Surroundings;
use crate::{Event, NEVER, SpawnOrder, Spots};

impl Game<'_> {
    pub fn run_tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        self.state.wake = NEVER;
        self.state.ledger.open_entries(self.plan, self.now());
        self.wake_at(self.state.ledger.next_opening(self.plan));
        let outlet = &mut Outlet {
            orders,
            surroundings: Surroundings {
                blueprint: self.blueprint,
                atlas: &self.plan.script.atlas,
                spots,
                focus: self.play.focus,
            },
        };
        let has_restarted = self.play.log.replay.is_some();
        self.open_log();
        self.settle_reports();
        // The rules go on from the checkpoint, so they must not find the level empty.
        if has_restarted {
            self.pay_debts(outlet);
        }

        if !self.play.begun {
            self.play.begun = true;
            self.read_level_cap();
            self.enter_rules(Which::Level, self.view().level_frame());
        }
        self.run_rules(Which::Level);
        self.begin_course();
        self.run_rules(Which::Segment);
        self.run_bosses();
        self.step_course();

        // Every `while` is tested before any order, which conditions see only on the next tick.
        self.gate_runs();
        self.gate_phases();
        self.gate_camps();
        self.pay_debts(outlet);
        self.give_batches(outlet);
        self.run_phases(outlet);
        self.fill_camps(outlet);

        if !self.play.finished && self.view().has_finished() {
            self.play.finished = true;
            self.announce(Event::Finished);
        }
        self.close_log();
    }
}

impl View<'_> {
    pub fn has_finished(&self) -> bool {
        let play = self.play;
        let mut unfinished = play.runs.unfinished();
        if !play.debts.is_empty() {
            false
        } else if self.script.segments.is_empty() {
            unfinished.next().is_none()
                && self.script.camps.is_empty()
                && play.bosses.is_empty()
                && !play.rules.has_timers()
                && self.phases_have_ended(None)
        } else {
            play.course.current.is_none()
                && unfinished.all(|run| self.script.spawns[run.spawn as usize].is_support())
        }
    }
}
