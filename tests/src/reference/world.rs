//! All that changes as a level plays.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::{IdVec, Places, Scope, Subject, TableId, WithId};
use wavesmith::{Ratio, Signal, SpotSet, UNCAPPED};

use super::members::{Member, Origin, Record};
use super::places::turns::SpotTurns;
use super::random::Streams;
use super::script::bosses::Boss;
use super::script::checkpoints::Checkpoints;
use super::script::scroll::Scroll;
use super::script::segments::Segments;
use super::script::visit::{Visit, VisitId};
use super::sources::camps::Camp;
use super::sources::phases::PhaseRun;
use super::sources::picks::Deals;
use super::sources::spawns::Run;
use super::{Model, Output};

#[derive(Clone)]
pub struct World<'a> {
    pub level: &'a Model,
    /// The tick that is running, or between ticks the next one.
    pub now: u64,
    pub streams: Streams,
    pub output: Output,

    pub signals: IdVec<Signal, Ratio>,
    /// One for each of the model's entries.
    pub weights: Vec<u32>,
    pub foci: Vec<[i32; 3]>,
    /// Those that the game has replaced.
    pub spot_sets: BTreeMap<SpotSet, Places>,
    pub scroll: Scroll,
    pub level_cap: u32,
    pub table_caps: IdVec<TableId, u32>,
    /// One for each of the model's entries.
    pub entry_caps: Vec<u32>,
    pub deals: Deals,
    pub spot_turns: SpotTurns,
    /// What each `with` read as its level, segment or phase last started.
    pub with_values: IdVec<WithId, Vec<Ratio>>,
    pub checkpoints: Checkpoints,
    pub finished: bool,

    /// Every visit so far; the first is the level's. Lists that keep everything can be referred to
    /// by index.
    pub visits: Vec<Visit>,
    pub segments: Segments,
    /// The rule that is having its turn.
    pub turn: Option<(VisitId, usize)>,
    /// The fields of the level or of a segment are being read.
    pub is_entering: bool,
    /// Every boss so far.
    pub bosses: Vec<Boss>,
    /// Every start of a `spawn` so far.
    pub runs: Vec<Run>,
    /// One for each of the model's phases, for its segment's latest round.
    pub phases: Vec<PhaseRun>,
    pub camps: Vec<Camp>,
    /// The names whose spawning has begun since they last started afresh.
    pub started: BTreeSet<Subject>,

    /// The orders that have living or owed members, oldest first.
    pub records: Vec<Record>,
    pub next_group: u32,
    /// Each member that has been killed, and what gave it.
    pub kills: Vec<(Member, Origin)>,
    /// The entry of each death that `died` has reported since the last tick.
    pub deaths_by_entry: Vec<usize>,
}

impl<'a> World<'a> {
    pub fn new(level: &'a Model, seed: u64) -> Self {
        let blueprint = &level.blueprint;
        Self {
            level,
            now: 0,
            streams: Streams::new(seed),
            output: Output::default(),
            signals: blueprint.signals.map(|signal| signal.initial),
            weights: level.entries.iter().map(|entry| entry.weight).collect(),
            foci: vec![[0; 3]],
            spot_sets: BTreeMap::new(),
            scroll: Scroll::default(),
            level_cap: level.blueprint.cap,
            table_caps: blueprint.tables.map(|table| table.cap),
            entry_caps: level.entries.iter().map(|entry| entry.cap).collect(),
            deals: Deals::new(level),
            spot_turns: SpotTurns::new(seed),
            with_values: blueprint.withs.map(|_| Vec::new()),
            turn: None,
            is_entering: false,
            kills: Vec::new(),
            checkpoints: Checkpoints::default(),
            finished: false,
            visits: vec![Visit::blank(Scope::Level)],
            segments: Segments {
                caps: blueprint.segments.map(|_| UNCAPPED),
                ..Segments::default()
            },
            bosses: Vec::new(),
            runs: Vec::new(),
            phases: level.phases.iter().map(PhaseRun::new).collect(),
            camps: blueprint.camps.iter().map(Camp::new).collect(),
            started: BTreeSet::new(),
            records: Vec::new(),
            next_group: 0,
            deaths_by_entry: Vec::new(),
        }
    }
}
