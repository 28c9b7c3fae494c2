//! A scripted director without its derived counts, timers and free slots. Two directors that will
//! behave alike have equal snapshots, however they came to be.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::Phase;
use crate::director::Moment;
use crate::engine::pace::{Pace, Progress};
use crate::engine::timeline::Timeline;
use crate::play::members::roster::{Heritage, Origin, Record, Wound};
use crate::play::members::tally::{Change, Heads, LabelState};
use crate::play::script::frame::Frame;
use crate::play::script::log::Replay;
use crate::play::script::odometer::Odometer;
use crate::play::script::rules::{RuleState, Rules, RulesPlan, Which};
use crate::play::script::segments::{Jump, SegmentState};
use crate::play::sources::camps::Slot;
use crate::play::sources::phases::PhaseState;
use crate::play::sources::reservations::Reservation;
use crate::play::sources::runs::Run;
use crate::play::{Game, Play, ScriptStreams, View};
use crate::random::{GroupStreams, PaceStreams};
use crate::state::State;
use crate::{Level, Ratio};

#[derive(Debug, Default)]
pub(crate) struct Snapshot {
    pub now: u64,
    pub next_group: u32,
    pub begun: bool,
    pub finished: bool,
    pub pace_streams: PaceStreams,
    pub group_streams: GroupStreams,
    pub script_streams: ScriptStreams,
    pub entries: Vec<SavedEntry>,
    pub signals: Vec<Ratio>,
    pub focus: [i32; 3],
    pub cap: Option<u32>,
    pub reached: Vec<bool>,
    pub odometer: Odometer,
    pub rules: SavedRules,
    pub course: SavedCourse,
    pub bosses: Vec<SavedBoss>,
    /// Oldest first. A record's slot is an index into this.
    pub runs: Vec<SavedRun>,
    pub next_serial: u64,
    pub reserved_for: Vec<u32>,
    pub phases: Vec<SavedPhase>,
    pub camps: Vec<SavedCamp>,
    pub records: Vec<Record>,
    pub debts: Vec<Record>,
    pub wounds: Vec<Wound>,
    pub heritage: Heritage,
    pub labels: Vec<LabelState>,
    pub kinds_started: Vec<u32>,
    pub waiting: u32,
    pub replay: Option<Replay>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SavedEntry {
    pub alive: u32,
    pub weight: u32,
    pub inherited: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedRules {
    pub frame: Frame,
    pub salt: u64,
    pub states: Vec<RuleState>,
}

#[derive(Debug, Default)]
pub(crate) struct SavedCourse {
    pub current: Option<u32>,
    pub round: u32,
    pub rounds: Option<u32>,
    pub ends: Option<u64>,
    pub visits: u64,
    pub jump: Option<Jump>,
    pub rules: SavedRules,
    pub each: Vec<SegmentState>,
}

#[derive(Debug, Default)]
pub(crate) struct SavedBoss {
    pub rules: SavedRules,
    pub ended: bool,
    pub killed: bool,
    pub started: Vec<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct SavedRun {
    pub run: Run,
    pub values: Vec<Ratio>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SavedPhase {
    pub state: PhaseState,
    pub progress: Progress,
    pub computed: Option<Phase>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedCamp {
    pub stopped: bool,
    pub slots: Vec<Slot>,
}

impl SavedRules {
    fn of(rules: &Rules) -> Self {
        Self {
            frame: rules.frame,
            salt: rules.salt,
            states: rules.states.clone(),
        }
    }
}

impl Snapshot {
    pub fn of(view: View<'_>) -> Self {
        let View {
            state,
            play,
            script,
            ..
        } = view;
        let mut slots: Vec<_> = (0..)
            .zip(&play.runs.slots)
            .filter(|(_, run)| run.in_use)
            .collect();
        slots.sort_unstable_by_key(|(_, run)| run.serial);
        let place = |serial| slots.partition_point(|(_, run)| run.serial < serial) as u32;
        let renumbered = |record: &Record| match record.origin {
            Origin::Run { serial, .. } => Record {
                origin: Origin::Run {
                    slot: place(serial),
                    serial,
                },
                ..*record
            },
            _ => *record,
        };
        let saved_run = |&(slot, &run): &(u32, &Run)| {
            let def = &script.spawns[run.spawn as usize];
            let values = &play.runs.values_of(slot, view.plan.script.stride)
                [..def.values.len() + def.computed.len()];
            SavedRun {
                run,
                values: values.to_vec(),
            }
        };
        let course = &play.course;
        Self {
            now: state.now,
            next_group: state.next_group,
            begun: play.begun,
            finished: play.finished,
            pace_streams: state.pace_streams,
            group_streams: state.group_streams,
            script_streams: play.streams,
            entries: (state.ledger.entries().iter().zip(&play.roster.chains))
                .map(|(it, chain)| SavedEntry {
                    alive: it.alive,
                    weight: it.weight,
                    inherited: chain.inherited,
                })
                .collect(),
            signals: play.signals.clone(),
            focus: play.focus,
            cap: play.cap,
            reached: play.reached.clone(),
            odometer: play.odometer,
            rules: SavedRules::of(&play.rules),
            course: SavedCourse {
                current: course.current,
                round: course.round,
                rounds: course.rounds,
                ends: course.ends,
                visits: course.visits,
                jump: course.jump,
                rules: SavedRules::of(&course.rules),
                each: course.each.clone(),
            },
            bosses: (play.bosses.iter())
                .map(|it| SavedBoss {
                    rules: SavedRules::of(&it.rules),
                    ended: it.ended,
                    killed: it.killed,
                    started: it.started.clone(),
                })
                .collect(),
            runs: slots.iter().map(saved_run).collect(),
            next_serial: play.runs.next_serial,
            reserved_for: (play.runs.reservations.iter())
                .map(|it| place(play.runs.slots[it.slot as usize].serial))
                .collect(),
            phases: saved_phases(view),
            camps: ((0..).zip(&play.camps.each))
                .map(|(camp, it)| SavedCamp {
                    stopped: it.stopped,
                    slots: view.slots_of(camp).to_vec(),
                })
                .collect(),
            records: play
                .roster
                .records
                .iter()
                .filter(|it| it.count > 0)
                .map(renumbered)
                .collect(),
            debts: play.debts.iter().map(renumbered).collect(),
            wounds: play.roster.wounds.clone(),
            heritage: play.roster.heritage.clone(),
            labels: play.tallies.labels.clone(),
            kinds_started: (0..)
                .zip(&play.tallies.kinds_started)
                .filter(|it| *it.1)
                .map(|it| it.0)
                .collect(),
            waiting: play.log.waiting,
            replay: play.log.replay.clone(),
        }
    }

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
        for &kind in &self.kinds_started {
            // Kinds that nothing spawns may come and go without a change of fingerprint.
            if let Some(started) = play.tallies.kinds_started.get_mut(kind as usize) {
                *started = true;
            }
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

fn saved_phases(view: View<'_>) -> Vec<SavedPhase> {
    let phases = &view.play.phases;
    let saved = |(phase, &state)| SavedPhase {
        state,
        progress: Progress::default(),
        computed: phases.pace(view.plan, phase).map(|pace| pace.phase),
    };
    let mut saved: Vec<_> = (0..).zip(&phases.each).map(saved).collect();
    for clock in view.clocks() {
        for running in view.timeline(clock).running() {
            let pace = view.pace_of(running.phase);
            saved[running.phase as usize].progress = running.progress(pace, view.time_of(clock));
        }
    }
    saved
}
