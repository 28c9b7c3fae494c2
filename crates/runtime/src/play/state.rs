//! All that changes as a level plays.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::CompiledLevel;
use super::members::adoption::Adopted;
use super::members::counts::Counts;
use super::members::details::DetailsList;
use super::members::reports::Deaths;
use super::members::roster::Roster;
use super::progress::Reader;
use super::script::bosses::Boss;
use super::script::events::EventLog;
use super::script::frame::Owner;
use super::script::rules::Rules;
use super::script::scroll::ScrollState;
use super::script::segments::SegmentState;
use super::sources::announcements::Announcements;
use super::sources::camps::Camps;
use super::sources::phases::Phases;
use super::sources::pick::Scratch;
use super::sources::respawns::Respawns;
use super::sources::spawns::Spawns;
use super::sources::spots::SpotPicks;
use super::sources::tables::Tables;
use crate::base::random::{GroupStreams, Label, Stream, fork};
use crate::base::{
    Checkpoint, EntryIndex, IdVec, NEVER, Ratio, Recycled, Signal, clone_reusing_memory,
};
use crate::engine::state::EngineState;
use crate::model::Spots;
use crate::places::{Locator, Scene, Site};

#[derive(Debug)]
pub(crate) struct DirectorState {
    pub engine: EngineState,
    /// `None` while the level and the game's calls are all plain.
    pub script: Option<Box<ScriptState>>,
}

clone_reusing_memory!(DirectorState { engine, script });

impl DirectorState {
    pub fn new(level: &CompiledLevel, seed: u64) -> Self {
        Self {
            engine: EngineState::new(&level.plan, seed),
            script: level
                .is_scripted
                .then(|| Box::new(ScriptState::new(level, seed))),
        }
    }

    #[inline]
    pub fn view<'a>(&'a self, level: &'a CompiledLevel) -> Option<DirectorRef<'a>> {
        Some(DirectorRef {
            level,
            engine: &self.engine,
            state: self.script.as_ref()?,
        })
    }

    /// For a change that the next tick has to look at. A plain level starts to keep records.
    #[inline]
    pub fn edit<'a>(&'a mut self, level: &'a CompiledLevel) -> DirectorMut<'a> {
        self.engine.wake = 0;
        self.edit_asleep(level)
    }

    /// As [`edit`](Self::edit), for a caller that wakes the director only if it must.
    #[inline]
    pub fn edit_asleep<'a>(&'a mut self, level: &'a CompiledLevel) -> DirectorMut<'a> {
        let engine = &mut self.engine;
        let state = self
            .script
            .get_or_insert_with(|| ScriptState::joining(level, engine));
        DirectorMut {
            level,
            engine,
            state,
        }
    }
}

/// What a director holds beside its [`EngineState`].
#[derive(Debug, Default)]
pub(crate) struct ScriptState {
    pub streams: ScriptStreams,
    pub signals: IdVec<Signal, Ratio>,
    pub scene: Scene,
    /// The level's, if it is computed and has been read.
    pub cap: Option<u32>,
    pub reached: IdVec<Checkpoint, bool>,
    pub scroll: ScrollState,
    /// The top level's.
    pub rules: Rules,
    pub segments: SegmentState,
    /// In the order they spawned.
    pub bosses: Recycled<Boss>,
    pub spawns: Spawns,
    pub phases: Phases,
    pub camps: Camps,
    pub respawns: Respawns,
    pub announcements: Announcements,
    pub tables: Tables,
    pub spot_picks: SpotPicks,
    pub roster: Roster,
    pub adopted: Adopted,
    pub details: DetailsList,
    /// What the `with`s of the level, segments and phases read as those started, end to end.
    pub with_values: Vec<Ratio>,
    /// One for each subject that `killed` asks about.
    pub kills: Vec<u64>,
    /// Only while a group is being given: the value of each of the level's `before_group`.
    pub before_group: Vec<Ratio>,
    /// Only during a tick.
    pub reader: Reader,
    /// Only during a tick: a condition or live value has been read that a spawn or a death could change.
    pub watches_members: bool,
    pub scratch: Scratch,
    pub counts: Counts,
    pub log: EventLog,
    /// Derived, at the end of each tick that runs.
    pub deaths: Deaths,
    /// The first tick has run.
    pub begun: bool,
    pub finished: bool,
}

clone_reusing_memory!(ScriptState {
    streams,
    signals,
    scene,
    cap,
    reached,
    scroll,
    rules,
    segments,
    bosses,
    spawns,
    phases,
    camps,
    respawns,
    roster,
    adopted,
    counts,
    log,
    deaths,
    begun,
    finished,
    announcements,
    tables,
    spot_picks,
    details,
    with_values,
    kills,
    before_group,
    reader,
    watches_members,
    scratch
});

impl ScriptState {
    pub fn new(level: &CompiledLevel, seed: u64) -> Self {
        let def = &level.def;
        Self {
            streams: ScriptStreams::new(seed),
            signals: def.signals.map(|signal| signal.initial),
            reached: def.checkpoints.map(|_| false),
            segments: SegmentState::new(def),
            phases: Phases::new(level),
            camps: Camps::new(def),
            tables: Tables::new(level),
            with_values: vec![Ratio::ZERO; level.withs.value_count],
            kills: vec![0; level.killed.len()],
            roster: Roster::new(&level.plan),
            counts: Counts::new(def),
            ..Self::default()
        }
    }

    /// Starts keeping track of tickets in a plain level that may be under way.
    #[cold]
    fn joining(level: &CompiledLevel, engine: &mut EngineState) -> Box<Self> {
        engine.wake = 0;
        // A plain save does not hold the director's own seed.
        let mut state = Self::new(level, engine.group_streams.picks.seed);
        state.begun = engine.now > 0;
        state.rules.frame.owner = Owner::LEVEL;
        state.finished = engine.now > level.plan.root.end;
        state.roster.add_untracked(&level.plan, engine);
        state.counts.root_phase_members = engine.ledger.heads();
        Box::new(state)
    }
}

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

/// A director's parts, to read.
#[derive(Clone, Copy)]
pub(crate) struct DirectorRef<'a> {
    pub level: &'a CompiledLevel,
    pub engine: &'a EngineState,
    pub state: &'a ScriptState,
}

/// A director's parts, to change.
pub(crate) struct DirectorMut<'a> {
    pub level: &'a CompiledLevel,
    pub engine: &'a mut EngineState,
    pub state: &'a mut ScriptState,
}

impl<'a> DirectorRef<'a> {
    pub fn now(self) -> u64 {
        self.engine.now
    }

    /// What the streams that are made on demand fork from. Unlike the director's own seed, it is in every save.
    pub fn root_seed(self) -> u64 {
        self.engine.group_streams.picks.seed
    }

    #[inline]
    pub fn alive(self, entry: EntryIndex) -> u32 {
        match self.engine.ledger.entries().get(entry.index()) {
            Some(count) => count.alive,
            None => self.state.adopted.alive(self.level.entry(entry).kind),
        }
    }

    #[inline]
    pub fn locator(self, spots: &'a Spots<'a>) -> Locator<'a> {
        self.level.locator(spots, &self.state.scene)
    }

    pub fn always_has_spot(self, site: Site) -> bool {
        self.state.scene.always_has_spot(&self.level.def, site)
    }
}

impl DirectorMut<'_> {
    /// For a call that is not inlined, so that the caller's own parts can stay in registers.
    pub fn reborrow(&mut self) -> DirectorMut<'_> {
        DirectorMut {
            level: self.level,
            engine: self.engine,
            state: self.state,
        }
    }

    pub fn view(&self) -> DirectorRef<'_> {
        DirectorRef {
            level: self.level,
            engine: self.engine,
            state: self.state,
        }
    }

    pub fn now(&self) -> u64 {
        self.engine.now
    }

    /// Between ticks: makes the coming one run.
    pub fn wake(&mut self) {
        self.engine.wake = 0;
    }

    /// Does some work, and also returns the first tick that it asked for.
    #[inline]
    pub fn with_wake<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let earlier = mem::replace(&mut self.engine.wake, NEVER);
        let (result, asked) = (work(self), self.engine.wake);
        self.wake_at(earlier);
        (result, asked)
    }

    pub fn wake_at(&mut self, tick: u64) {
        self.engine.wake = self.engine.wake.min(tick);
    }

    pub fn wake_next(&mut self) {
        self.wake_at(self.now().saturating_add(1));
    }
}
