//! What a HUD shows.

use super::View;
use super::script::eval::{Luck, to_count};
use super::script::frame::Frame;
use super::script::rules::Rules;
use crate::authoring::{Action, Expr, Scope};
use crate::{Progress, Segment};

impl View<'_> {
    pub fn progress(&self) -> Progress {
        let (now, course, odometer) = (self.state.now, &self.play.course, &self.play.odometer);
        let frame = self.frame_of(course.current);
        Progress {
            segment: course.current.map(Segment),
            round: course.round.max(1),
            rounds: course
                .current
                .map_or(Some(course.round.max(1)), |_| course.rounds),
            remaining: self.remaining(),
            time: self.time_of(course.current),
            time_left: course.ends.map(|ends| ends.saturating_sub(now)),
            scroll: self.per_second(odometer.speed(now)),
            distance: self.scaled(odometer.distance(now) - frame.odometer),
            finished: self.play.finished,
        }
    }

    /// What holds up `cleared` and is alive, owed, or sure to come.
    fn remaining(&self) -> u64 {
        let (play, segment) = (self.play, self.play.course.current);
        if self.script.is_empty() {
            return self.state.ledger.heads();
        }
        let (scope, rules) = match segment {
            Some(segment) => (Scope::Segment(segment), &play.course.rules),
            None => (Scope::Level, &play.rules),
        };
        let frame = self.frame_of(segment);
        let runs = play
            .runs
            .unfinished()
            .filter(|run| run.frame.owner == frame.owner);
        let of_runs = runs.map(|run| self.members(run.spawn, run.left.unwrap_or(0)));

        let (timeline, plan) = (self.timeline(segment), self.plan.timeline(segment));
        let phases = timeline
            .listed()
            .chain(timeline.to_come(plan))
            .filter(|&it| !self.phase_has_ended(it));
        let of_phases = phases.filter_map(|phase| {
            let total = self.extras_of(phase)?.total.as_ref()?;
            Some(
                play.phases.each[phase as usize]
                    .left
                    .unwrap_or_else(|| self.least(total, &frame)),
            )
        });
        (of_runs
            .chain(of_phases.map(u64::from))
            .chain(self.promised_by_rules(scope, rules)))
        .fold(
            play.tallies.hold(segment).heads.total(),
            u64::saturating_add,
        )
    }

    /// For each rule that is due to fire, what it will surely spawn.
    fn promised_by_rules(&self, scope: Scope, rules: &Rules) -> impl Iterator<Item = u64> {
        let pending = self
            .script
            .rules_of(scope)
            .iter()
            .zip(&rules.states)
            .filter(|(_, state)| state.due.is_some());
        pending.map(|(rule, state)| {
            let firings = match &rule.repeat {
                Some(repeat) if repeat.until.is_some() => 0,
                _ if state.running => state.left.unwrap_or(0),
                Some(repeat) => repeat
                    .times
                    .as_ref()
                    .map_or(0, |times| self.least(times, &rules.frame)),
                None => 1,
            };
            self.promised_by(&rule.actions, &rules.frame)
                .saturating_mul(firings.into())
        })
    }

    fn promised_by(&self, mut actions: &[Action], frame: &Frame) -> u64 {
        let mut members = 0u64;
        while let Some(action) = actions.split_off_first() {
            match *action {
                Action::If { length, .. } => {
                    actions = actions.get(length as usize..).unwrap_or_default()
                }
                Action::Spawn(spawn) => {
                    let def = &self.script.spawns[spawn as usize];
                    let count = def.count.exact().filter(|_| !def.support);
                    members = members.saturating_add(
                        self.members(spawn, count.map_or(0, |it| self.least(it, frame))),
                    );
                }
                _ => {}
            }
        }
        members
    }

    fn members(&self, spawn: u32, units: u32) -> u64 {
        u64::from(units) * u64::from(self.plan.script.spawns[spawn as usize].unit())
    }

    fn least(&self, count: &Expr, frame: &Frame) -> u32 {
        to_count(self.evaluate(&count.ops, frame, Luck::Least).value)
    }
}
