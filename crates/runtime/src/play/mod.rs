//! Plays a level's script, and keeps track of each order by its ticket.
//!
//! As with a plain schedule, a tick is run only when something can happen on it, and running any
//! other is harmless. So whatever changes the state asks for the next tick, whatever waits for a
//! time asks for that tick, and a failed attempt draws nothing unless it is made on every tick.
//!
//! Counts marked "derived" are not saved: a restore works them out again from the rest.

pub(crate) mod members;
pub(crate) mod plan;
mod progress;
pub(crate) mod script;
pub(crate) mod sources;
mod tick;

use alloc::vec;
use alloc::vec::Vec;

use self::members::roster::{Record, Roster};
use self::members::tally::Tallies;
use self::script::bosses::Boss;
use self::script::frame::Owner;
use self::script::log::Log;
use self::script::odometer::Odometer;
use self::script::rules::Rules;
use self::script::segments::Course;
use self::sources::camps::Camps;
use self::sources::phases::Phases;
use self::sources::runs::Runs;
use crate::authoring::{Blueprint, Script};
use crate::plan::Plan;
use crate::random::{GroupStreams, Label, Stream, fork};
use crate::reuse::{Recycled, clone_reusing_memory};
use crate::state::State;
use crate::{Level, Ratio};

/// What a director holds beside its plain [`State`].
#[derive(Debug, Default)]
pub(crate) struct Play {
    pub streams: ScriptStreams,
    pub signals: Vec<Ratio>,
    pub focus: [i32; 3],
    /// The level's, if it is computed and has been read.
    pub cap: Option<u32>,
    pub reached: Vec<bool>,
    pub odometer: Odometer,
    /// The top level's.
    pub rules: Rules,
    pub course: Course,
    /// In the order they spawned.
    pub bosses: Recycled<Boss>,
    pub runs: Runs,
    pub phases: Phases,
    pub camps: Camps,
    pub roster: Roster,
    /// Members that are owed again, oldest first.
    pub debts: Vec<Record>,
    pub tallies: Tallies,
    pub log: Log,
    /// The first tick has run.
    pub begun: bool,
    pub finished: bool,
}

clone_reusing_memory!(Play {
    streams,
    signals,
    focus,
    cap,
    reached,
    odometer,
    rules,
    course,
    bosses,
    runs,
    phases,
    camps,
    roster,
    debts,
    tallies,
    log,
    begun,
    finished
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScriptStreams {
    pub fields: Stream,
    pub conditions: Stream,
    pub salts: Stream,
    pub batches: Stream,
    pub groups: GroupStreams,
    /// Each filling of a camp's slot forks its streams from this.
    pub camps: u64,
}

impl ScriptStreams {
    fn new(seed: u64) -> Self {
        Self {
            fields: Stream::forked(seed, Label::Fields),
            conditions: Stream::forked(seed, Label::Conditions),
            salts: Stream::forked(seed, Label::Salts),
            batches: Stream::forked(seed, Label::Batches),
            groups: GroupStreams::new(fork(seed, Label::Spawns as u64)),
            camps: fork(seed, Label::Camps as u64),
        }
    }
}

impl Play {
    pub fn new(level: &Level, seed: u64) -> Self {
        let (plan, script) = (level.plan(), &level.blueprint().script);
        Self {
            streams: ScriptStreams::new(seed),
            signals: script.signals.clone(),
            reached: vec![false; script.checkpoints as usize],
            course: Course::new(script),
            phases: Phases::new(plan),
            camps: Camps::new(script),
            roster: Roster::new(plan),
            tallies: Tallies::new(level.blueprint()),
            ..Self::default()
        }
    }

    /// Starts keeping track of tickets in a plain level that may be under way.
    pub fn joining(level: &Level, state: &State) -> Self {
        // A plain save does not hold the director's own seed.
        let mut play = Self::new(level, state.group_streams.picks.seed);
        play.begun = state.now > 0;
        play.rules.frame.owner = Owner::LEVEL;
        play.finished = state.now > level.plan().root.end;
        play.roster.inherit(level.plan(), state);
        play.tallies.root_phase_heads = state.ledger.heads();
        play
    }
}

/// A director's parts, to read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub blueprint: &'a Blueprint,
    pub script: &'a Script,
    pub plan: &'a Plan,
    pub state: &'a State,
    pub play: &'a Play,
}

/// A director's parts, to change.
pub(crate) struct Game<'a> {
    pub blueprint: &'a Blueprint,
    pub script: &'a Script,
    pub plan: &'a Plan,
    pub state: &'a mut State,
    pub play: &'a mut Play,
}

impl<'a> View<'a> {
    pub fn new(level: &'a Level, state: &'a State, play: &'a Play) -> Self {
        let (blueprint, plan) = (level.blueprint(), level.plan());
        Self {
            blueprint,
            script: &blueprint.script,
            plan,
            state,
            play,
        }
    }
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level, state: &'a mut State, play: &'a mut Play) -> Self {
        let (blueprint, plan) = (level.blueprint(), level.plan());
        Self {
            blueprint,
            script: &blueprint.script,
            plan,
            state,
            play,
        }
    }

    pub fn view(&self) -> View<'_> {
        View {
            blueprint: self.blueprint,
            script: self.script,
            plan: self.plan,
            state: self.state,
            play: self.play,
        }
    }

    fn now(&self) -> u64 {
        self.state.now
    }

    fn wake_at(&mut self, tick: u64) {
        self.state.wake = self.state.wake.min(tick);
    }

    fn wake_next(&mut self) {
        self.wake_at(self.now().saturating_add(1));
    }
}
