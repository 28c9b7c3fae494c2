//! What `time`, `dead(x)`, `cleared` and the like are at present.

use super::eval::{Sample, steady};
use super::frame::{BossRef, Frame};
use super::rules::Rules;
use crate::authoring::{Op, Subject};
use crate::play::View;
use crate::{Ratio, Ticket, places};

impl View<'_> {
    /// The flag says that it changes unevenly.
    pub(super) fn input(&self, op: Op, frame: &Frame) -> (Sample, bool) {
        let (play, now) = (self.play, self.state.now);
        let value = match op {
            Op::Time => {
                let value = now.saturating_sub(frame.began).into();
                return (
                    Sample {
                        value,
                        slope: Ratio::ONE,
                    },
                    false,
                );
            }
            Op::Distance => {
                let value = play.odometer.distance(now) - frame.odometer;
                let slope = play.odometer.speed(now);
                return (Sample { value, slope }, play.odometer.curve_left(now) > 0);
            }
            Op::Signal(signal) => play.signals[signal as usize],
            Op::Round => frame.round.unwrap_or(play.course.round.max(1)).into(),
            Op::Cleared => self.is_cleared(frame).into(),
            Op::AliveInLevel => self.state.ledger.heads().into(),
            Op::Alive(subject) => self.alive(subject).into(),
            Op::Spawned(subject) => (self.own_boss(subject, frame).is_some()
                || self.has_spawned(subject) && !self.is_to_come(subject, frame))
            .into(),
            Op::Dead(subject) => self.is_dead(subject, frame).into(),
            Op::Health(subject) => self.health(subject, frame),
            Op::Reached(checkpoint) => play.reached[checkpoint as usize].into(),
            Op::Inside(set) => {
                let mut boxes = self.script.places[set as usize].regions.iter();
                boxes
                    .any(|region| places::is_inside(region, play.focus))
                    .into()
            }
            _ => Ratio::ZERO,
        };
        (steady(value), false)
    }

    /// Within a boss's block, its own kind means that one boss.
    pub fn own_boss(&self, subject: Subject, frame: &Frame) -> Option<Ticket> {
        let is_own =
            |it: &BossRef| subject == Subject::Kind(self.script.bosses[it.boss as usize].kind);
        frame.boss.filter(is_own).map(|boss| boss.ticket)
    }

    pub fn alive(&self, subject: Subject) -> u64 {
        match subject {
            Subject::Label(label) => self.play.tallies.labels[label as usize].heads.alive,
            Subject::Phase(phase) => self.play.phases.each[phase as usize].heads.alive,
            Subject::Camp(camp) => self.play.camps.each[camp as usize].heads.alive,
            Subject::Kind(kind) => (self.plan.script.kinds[kind as usize].iter())
                .map(|&entry| u64::from(self.state.ledger.entries()[entry as usize].alive))
                .sum(),
        }
    }

    fn has_spawned(&self, subject: Subject) -> bool {
        let play = self.play;
        match subject {
            Subject::Label(label) => {
                let label = &play.tallies.labels[label as usize];
                label.started && label.unfinished == 0 && label.heads.owed == 0
            }
            Subject::Phase(phase) => {
                self.phase_has_ended(phase) && play.phases.each[phase as usize].heads.owed == 0
            }
            Subject::Camp(camp) => {
                let camp = &play.camps.each[camp as usize];
                (camp.stopped || camp.never_filled == 0) && camp.heads.owed == 0
            }
            Subject::Kind(kind) => {
                play.tallies.kinds_started[kind as usize]
                    && !play
                        .runs
                        .unfinished()
                        .any(|run| self.spawn_may_give(run.spawn, kind))
                    && !play.debts.iter().any(|debt| self.belongs(debt, subject))
                    && !self
                        .running_phases()
                        .any(|phase| self.phase_may_give(phase, kind))
            }
        }
    }

    /// Whether a boss has yet to start its own instance of a name that another of its kind has.
    fn is_to_come(&self, subject: Subject, frame: &Frame) -> bool {
        let (Subject::Label(label), Some(it)) = (subject, frame.boss) else {
            return false;
        };
        let mut bosses = self.play.bosses.iter();
        self.plan.script.bosses[it.boss as usize]
            .names
            .contains(&subject)
            && bosses.any(|boss| boss.has_ticket(it.ticket) && !boss.started.contains(&label))
    }

    fn spawn_may_give(&self, spawn: u32, kind: u32) -> bool {
        let spawn = &self.plan.script.spawns[spawn as usize];
        self.plan.script.kinds[kind as usize]
            .iter()
            .any(|entry| match spawn.pool {
                Some(_) => self.plan.entries[*entry as usize].table == spawn.table,
                None => spawn.squad.contains(entry),
            })
    }

    fn is_dead(&self, subject: Subject, frame: &Frame) -> bool {
        match self.own_boss(subject, frame) {
            Some(ticket) => self.living(ticket).is_none(),
            None => {
                self.alive(subject) == 0
                    && self.has_spawned(subject)
                    && !self.is_to_come(subject, frame)
            }
        }
    }

    fn health(&self, subject: Subject, frame: &Frame) -> Ratio {
        if self.is_dead(subject, frame) {
            return Ratio::ZERO;
        }
        let own = self.own_boss(subject, frame);
        let counts = |ticket| match own {
            Some(boss) => ticket == boss,
            None => self
                .living(ticket)
                .is_some_and(|record| self.belongs(record, subject)),
        };
        let wounds = self
            .play
            .roster
            .wounds
            .iter()
            .filter(|wound| counts(wound.ticket));
        wounds.map(|wound| wound.share).min().unwrap_or(Ratio::ONE)
    }

    /// In a stage it is about that stage's spawns, and at the top level about the running segment.
    pub fn is_cleared(&self, frame: &Frame) -> bool {
        let (play, course) = (self.play, &self.play.course);
        match (frame.boss, course.current) {
            (Some(boss), _) => self.is_stage_cleared(boss),
            (None, _) if self.script.segments.is_empty() => self.is_scope_cleared(&play.rules),
            (None, None) => course.visits > 0,
            (None, Some(_)) => {
                let is_past = frame.owner.segment.is_some() && frame.owner.visit != course.visits;
                is_past || self.is_scope_cleared(&course.rules)
            }
        }
    }

    fn is_scope_cleared(&self, rules: &Rules) -> bool {
        let owner = rules.frame.owner;
        !rules.holds_cleared()
            && self.play.tallies.hold(owner.segment).is_empty()
            && self.phases_have_ended(owner.segment)
            // A boss that has just died still has its `on death` to run.
            && !self.play.bosses.iter().any(|boss| boss.rules.frame.owner == owner)
    }

    fn is_stage_cleared(&self, stage: BossRef) -> bool {
        let mut bosses = self.play.bosses.iter();
        let mut runs = self.play.runs.live();
        !bosses.any(|boss| boss.rules.frame.boss == Some(stage) && boss.rules.holds_cleared())
            && !runs.any(|run| {
                run.frame.boss == Some(stage)
                    && !self.script.spawns[run.spawn as usize].is_support()
            })
    }
}
