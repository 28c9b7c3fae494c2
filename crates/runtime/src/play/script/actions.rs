//! What a rule does.

use super::eval::{to_count, to_ticks};
use super::frame::Frame;
use super::odometer::Odometer;
use crate::authoring::{Action, ScrollDef, Subject};
use crate::play::members::roster::Record;
use crate::play::{Game, View};
use crate::{Checkpoint, Event, MAX_SPAWNS, Ratio, Target};

impl View<'_> {
    /// Whether some actions spawn, and too many spawns are unfinished.
    pub fn must_wait(&self, actions: &[Action]) -> bool {
        self.play.runs.active.len() >= MAX_SPAWNS as usize
            && actions
                .iter()
                .any(|action| matches!(action, Action::Spawn(_)))
    }

    /// A scroll speed as the game is told it.
    pub fn per_second(&self, speed: Ratio) -> Ratio {
        self.scaled(speed * self.blueprint.schedule.tick_rate.into())
    }

    pub fn scaled(&self, length: Ratio) -> Ratio {
        self.script.scale.map_or(length, |scale| length * scale)
    }
}

impl Game<'_> {
    pub fn act(&mut self, mut actions: &[Action], frame: &Frame) {
        self.wake_next();
        while let Some(action) = actions.split_off_first() {
            match *action {
                Action::Spawn(spawn) => self.start_run(spawn, frame),
                Action::Dismiss(subject) => self.dismiss(subject, frame),
                Action::Emit(emit) => self.emit(emit, frame),
                Action::Set { signal, ref value } => {
                    self.play.signals[signal as usize] = self.read(value, frame);
                }
                Action::Weight { entry, ref value } => {
                    let weight = to_count(self.read(value, frame));
                    if let Some(index) = self.plan.ids.index(entry) {
                        self.state.ledger.set_weight(self.plan, index, weight);
                    }
                }
                Action::Scroll(ref scroll) => self.scroll(Some(scroll), frame),
                Action::Checkpoint(checkpoint) => {
                    self.play.reached[checkpoint as usize] = true;
                    self.play.log.marked = Some(self.play.log.events.len());
                    self.announce(Event::Checkpoint {
                        checkpoint: Checkpoint(checkpoint),
                    });
                }
                Action::Goto(segment) => self.play.course.go_to(segment),
                Action::If {
                    ref condition,
                    length,
                } => {
                    if self.read(condition, frame) == Ratio::ZERO {
                        actions = actions.get(length as usize..).unwrap_or_default();
                    }
                }
            }
        }
    }

    fn emit(&mut self, emit: u32, frame: &Frame) {
        let first = self.play.log.values.len();
        for value in &self.script.emits[emit as usize].values {
            let value = self.read(value, frame);
            self.play.log.values.push(value);
        }
        self.announce_emit(emit, first, frame.boss.map(|boss| boss.ticket));
    }

    /// `None` stops it.
    pub fn scroll(&mut self, scroll: Option<&ScrollDef>, frame: &Frame) {
        let (now, old) = (self.now(), self.play.odometer);
        let mut new = Odometer {
            since: now,
            base: old.distance(now),
            ..Odometer::default()
        };
        match scroll {
            None if old.is_still(now) => return,
            None => {}
            Some(ScrollDef { from, to, over }) => {
                new.from = from
                    .as_ref()
                    .map_or(old.speed(now), |from| self.read(from, frame));
                new.to = self.read(to, frame);
                new.over = over
                    .as_ref()
                    .map_or(0, |over| to_ticks(self.read(over, frame)));
            }
        }
        self.play.odometer = new;
        self.announce_scroll();
    }

    fn dismiss(&mut self, subject: Subject, frame: &Frame) {
        let own = self.view().own_boss(subject, frame);
        let is_meant = |view: &View<'_>, record: &Record| match own {
            Some(ticket) => record.ticket == ticket,
            None => view.belongs(record, subject),
        };
        for index in 0..self.play.roster.records.len() {
            let record = self.play.roster.records[index];
            if record.count > 0 && !record.dismissed && is_meant(&self.view(), &record) {
                self.play.roster.records[index].dismissed = true;
                self.play.log.dismissed.push(record.ticket);
                self.end_boss(&record, false);
            }
        }
        self.cancel_debts(is_meant);
        match subject {
            _ if own.is_some() => {}
            Subject::Label(label) => self.stop_runs(|view, run| view.label_of(run) == Some(label)),
            Subject::Phase(phase) => self.stop_phase(phase),
            Subject::Camp(camp) => self.play.camps.each[camp as usize].stopped = true,
            Subject::Kind(kind) => self.stop_runs(|view, run| {
                let mut squad = view.plan.script.spawns[run.spawn as usize].squad.iter();
                squad.any(|&entry| view.plan.entries[entry as usize].kind.0 == kind)
            }),
        }
        self.announce(Event::Dismiss {
            target: Target(subject),
        });
    }
}
