//! Each living boss, and its way through its stages.

use alloc::vec::Vec;

use super::frame::{BossRef, Draws, Frame, Owner};
use super::rules::{Rules, Which};
use crate::play::Game;
use crate::play::members::roster::Record;
use crate::reuse::clone_reusing_memory;
use crate::{Bound, Event, Ticket};

#[derive(Debug, Default)]
pub(crate) struct Boss {
    /// Those of its stage. Their frame says which boss it is.
    pub rules: Rules,
    /// It is gone, and leaves the list on its next step unless it is owed again.
    pub ended: bool,
    pub killed: bool,
    /// The `as` names of the spawns that it has started.
    pub started: Vec<u32>,
}

clone_reusing_memory!(Boss {
    rules,
    ended,
    killed,
    started
});

impl Boss {
    pub fn has_ticket(&self, ticket: Ticket) -> bool {
        self.rules.frame.boss.is_some_and(|it| it.ticket == ticket)
    }
}

impl Game<'_> {
    pub fn start_boss(&mut self, boss: u32, ticket: Ticket, owner: Owner) {
        let is_twin = |other: &Boss| other.rules.frame.boss.is_some_and(|it| it.boss == boss);
        if !self.play.bosses.iter().any(is_twin) {
            self.reset_names(&self.plan.script.bosses[boss as usize].names);
        }
        let boss = Some(BossRef {
            ticket,
            boss,
            stage: None,
        });
        let frame = Frame {
            boss,
            ..self.view().new_frame(owner)
        };
        let fresh = self.play.bosses.push_recycled();
        (fresh.ended, fresh.killed) = (false, false);
        fresh.started.clear();
        self.enter_rules(Which::Boss(self.play.bosses.len() - 1), frame);
    }

    /// The boss that waits to come again in place of this ticket.
    pub fn absent_boss(&self, ticket: Ticket) -> Option<usize> {
        let mut bosses = self.play.bosses.iter();
        bosses.position(|boss| boss.ended && !boss.killed && boss.has_ticket(ticket))
    }

    /// An absent boss goes on from where it was, and its minions know it by its fresh ticket.
    pub fn resume_boss(&mut self, index: usize, ticket: Ticket) {
        let boss = &mut self.play.bosses[index];
        boss.ended = false;
        let Some(it) = &mut boss.rules.frame.boss else {
            return;
        };
        let (old, it) = (core::mem::replace(&mut it.ticket, ticket), *it);
        let of_runs = self
            .play
            .runs
            .slots
            .iter_mut()
            .flat_map(|run| &mut run.frame.boss);
        of_runs
            .filter(|boss| boss.ticket == old)
            .for_each(|boss| boss.ticket = ticket);
        if let Some(stage) = it.stage {
            self.announce_stage(it, stage);
        }
    }

    fn announce_stage(&mut self, it: BossRef, stage: u32) {
        self.announce(Event::Stage {
            boss: it.ticket,
            stage: self.plan.script.bosses[it.boss as usize].stage(stage),
        });
    }

    /// The boss of a record, if it has one.
    pub fn boss_of(&mut self, record: &Record) -> Option<&mut Boss> {
        self.plan.script.entries[record.entry as usize].boss?;
        self.play
            .bosses
            .iter_mut()
            .find(|boss| boss.has_ticket(record.ticket))
    }

    /// A boss that is sent away has no `on death`, however it goes.
    pub fn end_boss(&mut self, record: &Record, may_die: bool) {
        if let Some(boss) = self.boss_of(record) {
            boss.ended = true;
            boss.killed &= may_die;
        }
    }

    pub fn run_bosses(&mut self) {
        let mut index = 0;
        while let Some(boss) = self.play.bosses.get(index) {
            let is_owed = || self.play.debts.iter().any(|it| boss.has_ticket(it.ticket));
            if !boss.ended {
                self.step_stage(index);
                self.run_rules(Which::Boss(index));
            } else if (boss.killed || !is_owed()) && self.bury_boss(index) {
                self.play.bosses.recycle(index);
                continue;
            }
            index += 1;
        }
    }

    fn step_stage(&mut self, index: usize) {
        let Rules { frame, salt, .. } = self.play.bosses[index].rules;
        let Some(it) = frame.boss else { return };
        let next = it.stage.map_or(0, |stage| stage + 1);
        let Some(stage) = self.script.bosses[it.boss as usize]
            .stages
            .get(next as usize)
        else {
            return;
        };
        if stage
            .when
            .as_ref()
            .is_none_or(|when| self.watch(when, &frame, Draws::of_ending(salt)))
        {
            self.stop_support(it);
            self.announce_stage(it, next);
            let boss = Some(BossRef {
                stage: Some(next),
                ..it
            });
            self.enter_rules(
                Which::Boss(index),
                Frame {
                    boss,
                    ..self.view().new_frame(frame.owner)
                },
            );
        }
    }

    /// Runs its `on death` if it was killed. Returns false if that has to wait.
    fn bury_boss(&mut self, index: usize) -> bool {
        let (frame, killed) = (
            self.play.bosses[index].rules.frame,
            self.play.bosses[index].killed,
        );
        let Some(it) = frame.boss else { return true };
        let on_death = &self.script.bosses[it.boss as usize].on_death;
        self.stop_support(it);
        self.wake_next();
        if killed && self.view().must_wait(on_death) {
            self.wait_at(Bound::Spawns);
            return false;
        }
        if killed {
            self.act(
                on_death,
                &Frame {
                    boss: Some(BossRef { stage: None, ..it }),
                    ..frame
                },
            );
        }
        true
    }

    fn stop_support(&mut self, stage: BossRef) {
        self.stop_runs(|view, run| {
            run.frame.boss == Some(stage) && view.script.spawns[run.spawn as usize].is_support()
        });
    }
}
