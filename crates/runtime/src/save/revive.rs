//! From a snapshot back to a director, with all that the snapshot leaves out worked out again.

use alloc::boxed::Box;

use super::snapshot::{SavedRun, Snapshot};
use crate::Level;
use crate::director::Moment;
use crate::engine::pace::Pace;
use crate::engine::timeline::Timeline;
use crate::play::members::roster::Origin;
use crate::play::members::tally::{Change, Heads};
use crate::play::script::rules::{Rules, RulesPlan, Which};
use crate::play::sources::camps::Slot;
use crate::play::sources::phases::PhaseState;
use crate::play::sources::reservations::Reservation;
use crate::play::sources::runs::Run;
use crate::play::{Game, Play};
use crate::state::State;

impl Snapshot {
    /// It has passed [`check`](Self::check).
    pub fn revive(self, level: &Level) -> Moment {
        let plan = level.plan();
        let (mut state, mut play) = (State::new(plan, 0), Box::new(Play::new(level, 0)));
        (state.now, state.next_group) = (self.now, self.next_group);
        (state.pace_streams, state.group_streams) = (self.pace_streams, self.group_streams);
        let mut game = Game::new(level, &mut state, &mut play);
        self.revive_script(&mut game);
        self.revive_sources(&mut game);
        self.revive_members(&mut game);
        Moment {
            state,
            play: Some(play),
        }
    }

    fn revive_script(&self, game: &mut Game<'_>) {
        let (play, saved) = (&mut *game.play, &self.course);
        (play.begun, play.finished, play.streams) =
            (self.begun, self.finished, self.script_streams);
        (play.focus, play.odometer, play.cap) = (self.focus, self.odometer, self.cap);
        play.signals.clone_from(&self.signals);
        play.reached.clone_from(&self.reached);
        (play.log.waiting, play.log.replay) = (self.waiting, self.replay.clone());
        let course = &mut play.course;
        (course.current, course.round, course.rounds) = (saved.current, saved.round, saved.rounds);
        (course.ends, course.visits, course.jump) = (saved.ends, saved.visits, saved.jump);
        for (segment, saved) in course.each.iter_mut().zip(&saved.each) {
            (segment.visit, segment.cap) = (saved.visit, saved.cap);
        }
        for (label, saved) in play.tallies.labels.iter_mut().zip(&self.labels) {
            (label.since, label.started) = (saved.since, saved.started);
        }
        for &entry in &self.kinds_started {
            play.tallies.kinds_started[game.plan.entries[entry as usize].kind.index()] = true;
        }
        for saved in &self.bosses {
            let boss = play.bosses.push_recycled();
            (boss.ended, boss.killed) = (saved.ended, saved.killed);
            boss.started.clone_from(&saved.started);
        }
        let bosses = self
            .bosses
            .iter()
            .enumerate()
            .map(|(index, boss)| (Which::Boss(index), &boss.rules));
        for (which, saved) in [(Which::Level, &self.rules), (Which::Segment, &saved.rules)]
            .into_iter()
            .chain(bosses)
        {
            play.rules_of_mut(which).frame = saved.frame;
            let none = RulesPlan::default();
            let plan = play
                .scope_of(which)
                .map_or(&none, |scope| game.plan.rules_of(scope));
            *play.rules_of_mut(which) =
                Rules::restored(saved.frame, saved.salt, &saved.states, plan);
        }
    }

    fn revive_sources(&self, game: &mut Game<'_>) {
        let (plan, stride) = (game.plan, game.plan.script.stride);
        game.play.runs.next_serial = self.next_serial;
        for SavedRun { run, values } in &self.runs {
            let slot = game.play.runs.insert(
                Run {
                    heads: Heads::default(),
                    load: 0,
                    ..*run
                },
                stride,
            );
            game.play.runs.values[slot as usize * stride..][..values.len()].copy_from_slice(values);
            if !run.is_finished() {
                game.count_run(slot, 1);
            }
        }
        let reservations = self.reserved_for.iter().map(|&slot| Reservation {
            slot,
            caps: game.view().caps_of(&self.runs[slot as usize].run),
            need: 0,
        });
        game.play.runs.reservations = reservations.collect();

        for (index, (saved, it)) in self.phases.iter().zip(&plan.script.phases).enumerate() {
            game.play.phases.each[index] = PhaseState {
                heads: Heads::default(),
                ..saved.state
            };
            if let Some(place) = it.computed {
                let tick_rate = game.blueprint.schedule.tick_rate;
                game.play.phases.computed[place] =
                    saved.computed.map(|phase| Pace::new(phase, tick_rate));
            }
        }
        for clock in game.view().clocks() {
            let timeline = plan.timeline(clock);
            let progress = self.phases[timeline.phases()]
                .iter()
                .map(|saved| saved.progress);
            *game.timeline_mut(clock) =
                Timeline::resume(timeline, game.view().time_of(clock), progress);
        }

        let saved_slots = self.camps.iter().flat_map(|camp| &camp.slots);
        for (slot, saved) in game.play.camps.slots.iter_mut().zip(saved_slots) {
            *slot = Slot {
                members: 0,
                ..*saved
            };
        }
        for (camp, saved) in game.play.camps.each.iter_mut().zip(&self.camps) {
            camp.stopped = saved.stopped;
        }
    }

    fn revive_members(&self, game: &mut Game<'_>) {
        game.play.roster.wounds.clone_from(&self.wounds);
        game.play.roster.heritage.clone_from(&self.heritage);
        for record in &self.records {
            game.play.roster.add(*record);
            game.play.roster.chains[record.entry as usize].unclaimed += record.count;
            game.count_members(record.origin, record.entry, Change::alive(record.count));
        }
        for debt in &self.debts {
            game.play.debts.push(*debt);
            game.count_members(debt.origin, debt.entry, Change::owed(debt.count));
        }
        for (entry, saved) in (0..).zip(&self.entries) {
            game.add_to_ledger(entry, saved.alive);
            game.state
                .ledger
                .set_weight(game.plan, entry as usize, saved.weight);
            game.count_members(Origin::Unknown, entry, Change::alive(saved.inherited));
            let chain = &mut game.play.roster.chains[entry as usize];
            chain.inherited = saved.inherited;
            chain.unclaimed = chain.unclaimed + saved.inherited - saved.alive;
            game.play
                .roster
                .bereaved
                .extend((chain.unclaimed > 0).then_some(entry));
        }
        (0..self.runs.len() as u32).for_each(|slot| game.play.runs.release_if_spent(slot));
        game.recount_camps();
        game.state.ledger.open_entries(game.plan, self.now);
    }
}
