//! A scripted director without its derived counts, timers and free slots. Two directors that will
//! behave alike have equal snapshots, however they came to be.

use alloc::vec::Vec;

use crate::engine::pace::PhaseProgress;
use crate::play::members::roster::{Heritage, Origin, Record, Wound};
use crate::play::members::tally::LabelState;
use crate::play::script::frame::Frame;
use crate::play::script::log::Replay;
use crate::play::script::odometer::Odometer;
use crate::play::script::rules::{RuleState, Rules};
use crate::play::script::segments::{Jump, SegmentState};
use crate::play::sources::camps::Slot;
use crate::play::sources::phases::PhaseState;
use crate::play::sources::runs::Run;
use crate::play::{ScriptStreams, View};
use crate::random::{GroupStreams, PaceStreams};
use crate::sort::sorted;
use crate::{Phase, Ratio};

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
    /// Each by its first entry, as in the fingerprint.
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
    pub progress: PhaseProgress,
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
        let in_use = play.runs.slots.iter().zip(0u32..).filter(|it| it.0.in_use);
        let slots = sorted(in_use.map(|(run, slot)| (run.serial, slot)));
        let place = |serial| slots.partition_point(|it| it.0 < serial) as u32;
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
        let saved_run = |&(_, slot): &(u64, u32)| {
            let run = play.runs.slots[slot as usize];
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
            kinds_started: sorted(
                ((0..).zip(&play.tallies.kinds_started))
                    .filter_map(|(kind, &started)| view.plan.first_entry(kind).filter(|_| started)),
            ),
            waiting: play.log.waiting,
            replay: play.log.replay.clone(),
        }
    }
}

fn saved_phases(view: View<'_>) -> Vec<SavedPhase> {
    let phases = &view.play.phases;
    let saved = |(phase, &state)| SavedPhase {
        state,
        progress: PhaseProgress::default(),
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
