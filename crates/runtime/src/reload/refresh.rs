//! Reads again the fields that an edit changed in things that have already started.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Loss;
use super::matching::{Matching, spawns};
use crate::Level;
use crate::authoring::{Rule, Scope, Trigger};
use crate::play::Game;
use crate::play::script::eval::{to_count, to_ticks};
use crate::play::script::frame::Frame;
use crate::play::script::rules::{RuleState, Rules, Which};
use crate::why::scope_name;

impl Game<'_> {
    /// `old_spawns` has the old spawn of each run.
    pub(super) fn refresh(
        &mut self,
        matching: &Matching<'_>,
        old_spawns: &[u32],
        losses: &mut Vec<Loss>,
    ) {
        let old = &matching.old.blueprint().script;
        for (slot, &before) in (0..).zip(old_spawns) {
            let run = self.play.runs.slots[slot as usize];
            if run.in_use && old.spawns[before as usize] != self.script.spawns[run.spawn as usize] {
                self.refresh_run(slot);
            }
        }
        self.play.runs.drop_finished();

        if let Some(segment) = self.play.course.current
            && let Some(before) = matching.segments.inverse().get(segment)
        {
            let (before, after) = (
                &old.segments[before as usize],
                &self.script.segments[segment as usize],
            );
            let frame = self.play.course.rules.frame;
            if (&before.length, &before.cap, &before.rounds)
                != (&after.length, &after.cap, &after.rounds)
            {
                self.read_segment(segment, &frame, true);
            }
            if before.scroll != after.scroll {
                self.scroll(after.scroll.as_ref(), &frame);
            }
        }
        if self.play.begun {
            if old.cap != self.script.cap {
                self.read_level_cap();
            }
            let bosses = (0..self.play.bosses.len()).map(Which::Boss);
            for which in [Which::Level, Which::Segment].into_iter().chain(bosses) {
                self.refresh_rules(which, matching, losses);
            }
        }
        // Only an edit can give a finished level more to do.
        self.play.finished &=
            matching.old.fingerprint() == matching.new.fingerprint() || self.view().has_finished();
    }

    fn refresh_run(&mut self, slot: u32) {
        self.read_values(slot);
        let mut run = self.play.runs.slots[slot as usize];
        if run.is_finished() {
            return;
        }
        let count = self.script.spawns[run.spawn as usize].count.exact();
        run.left =
            count.map(|count| to_count(self.read(count, &run.frame)).saturating_sub(run.given));
        self.read_pacing(&mut run);
        // A gap that was shortened does not wait out the old one.
        if let Some(every) = run.every.filter(|_| run.given > 0) {
            run.due = run
                .due
                .min(self.state.now.saturating_add(to_ticks(every.high)));
        }
        self.play.runs.slots[slot as usize] = run;
        if run.is_finished() {
            self.finish_run(slot);
        }
    }

    fn refresh_rules(&mut self, which: Which, matching: &Matching<'_>, losses: &mut Vec<Loss>) {
        let Some(scope) = self.play.scope_of(which) else {
            return;
        };
        let Some((&old_scope, (_, map))) =
            matching.scopes.iter().find(|(_, (new, _))| *new == scope)
        else {
            return;
        };
        let (old_rules, old_indexes) = (
            matching.old.blueprint().script.rules_of(old_scope),
            map.inverse(),
        );
        let (rules, known_spawns) = (self.play.rules_of(which), matching.spawns.inverse());
        let (frame, salt, mut states) = (rules.frame, rules.salt, rules.states.clone());
        for (index, (rule, state)) in (0..).zip(self.script.rules_of(scope).iter().zip(&mut states))
        {
            let before = old_indexes
                .get(index)
                .map(|before| &old_rules[before as usize]);
            *state = self.refreshed(rule, before, *state, &frame);
            let is_new = before.is_none()
                || spawns(rule.actions.iter()).any(|it| known_spawns.get(it).is_none());
            if is_new && rule.trigger == Trigger::At && state.due.is_none() {
                losses.push(Loss::Missed {
                    place: place(matching.new, scope),
                });
            }
        }
        *self.play.rules_of_mut(which) =
            Rules::restored(frame, salt, &states, self.plan.rules_of(scope));
    }

    fn refreshed(
        &mut self,
        rule: &Rule,
        before: Option<&Rule>,
        mut state: RuleState,
        frame: &Frame,
    ) -> RuleState {
        let now = self.state.now;
        if state.running && before.is_some_and(|before| before.repeat != rule.repeat) {
            let Some(repeat) = &rule.repeat else {
                return RuleState {
                    held: state.held,
                    ..RuleState::default()
                };
            };
            let times = repeat
                .times
                .as_ref()
                .map(|times| to_count(self.read(times, frame)));
            state.left = times.map(|times| times.min(state.left.unwrap_or(times)));
            state.due = state
                .due
                .min(now.checked_add(to_ticks(self.read(&repeat.every, frame))));
        } else if rule.trigger == Trigger::At
            && !state.running
            && before.is_none_or(|it| it.head != rule.head)
        {
            let time = frame
                .began
                .saturating_add(to_ticks(self.read(&rule.head, frame)));
            // One that was still to fire keeps its promise, and a new repeating one joins in.
            let is_owed = state.due.is_some() || (before.is_none() && rule.repeat.is_some());
            state.due = (time >= now || is_owed).then_some(time.max(now));
        }
        state
    }
}

fn place(level: &Level, scope: Scope) -> String {
    scope_name(level, scope).map_or("the level".into(), |(sort, name)| {
        format!("{sort} `{name}`")
    })
}
