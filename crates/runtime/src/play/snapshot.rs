//! A scripted director without its derived counts, timers and free slots. Two directors that will
//! behave alike have equal snapshots, however they came to be. Saves and reloads both go through one.
//!
//! Each part is taken, checked, restored and renumbered by the module that owns the state.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::members::snapshot::{SavedEntries, SavedMembers};
use super::reload::Matching;
use super::saved_scene::SavedScene;
use super::script::events::Replay;
use super::script::snapshot::SavedScript;
use super::sources::camps::SavedCamps;
use super::sources::phases::SavedPhases;
use super::sources::spawns::SavedSpawns;
use super::sources::spots::SpotPicks;
use super::sources::tables::SavedTables;
use super::state::ScriptStreams;
use super::{CompiledLevel, DirectorMut, DirectorRef, DirectorState, ScriptState};
use crate::api::Loss;
use crate::base::random::{GroupStreams, PaceStreams};
use crate::base::{Damage, EmitId, Ratio, require};
use crate::engine::state::EngineState;
use crate::format::Checksum;
use crate::format::wire::records;

#[derive(Debug)]
pub(crate) struct Snapshot {
    pub(super) now: u64,
    pub(super) next_group: u32,
    pub(super) begun: bool,
    finished: bool,
    pace_streams: PaceStreams,
    group_streams: GroupStreams,
    script_streams: ScriptStreams,
    pub(super) entries: SavedEntries,
    script: SavedScript,
    pub(super) spawns: SavedSpawns,
    phases: SavedPhases,
    camps: SavedCamps,
    pub(super) members: SavedMembers,
    tables: SavedTables,
    spot_picks: SpotPicks,
    waiting: u32,
    pub replay: Option<Replay>,
    cap: Option<u32>,
}

records! {
    Snapshot {
        1: now, 2: next_group, 3: begun, 4: finished, 5: pace_streams, 6: group_streams,
        7: script_streams, _: entries, _: script, _: spawns, _: phases, _: camps, _: members,
        27: waiting, 28: replay, 29: cap, _: tables, _: spot_picks
    }
    PaceStreams { 1: timing, 2: jitters }
    GroupStreams { 1: picks, 2: positions, 3: forms, 4: spreads }
    ScriptStreams { 1: fields, 2: conditions, 3: salts, 4: batches, 5: groups, 6: camps }
}

impl Snapshot {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let DirectorRef { engine, state, .. } = director;
        // A new part of the state has to be saved and hashed too.
        let ScriptState {
            streams,
            cap,
            log,
            begun,
            finished,
            signals: _,
            scene: _,
            adopted: _,
            reached: _,
            scroll: _,
            rules: _,
            segments: _,
            bosses: _,
            spawns: _,
            phases: _,
            camps: _,
            respawns: _,
            roster: _,
            counts: _,
            spot_picks,
            announcements: _,
            tables: _,
            details: _,
            with_values: _,
            kills: _,
            reader: _,
            watches_members: _,
            deaths: _,
            before_group: _,
            scratch: _,
        } = state;
        let spawns = SavedSpawns::of(director);
        Self {
            now: engine.now,
            next_group: engine.next_group,
            begun: *begun,
            finished: *finished,
            pace_streams: engine.pace_streams,
            group_streams: engine.group_streams,
            script_streams: *streams,
            entries: SavedEntries::of(director),
            script: SavedScript::of(state),
            phases: SavedPhases::of(director),
            camps: SavedCamps::of(director),
            tables: SavedTables::of(director),
            spot_picks: spot_picks.clone(),
            members: SavedMembers::of(director, &spawns),
            spawns,
            waiting: log.waiting,
            replay: log.replay.clone(),
            cap: *cap,
        }
    }

    /// For the state at the end of a tick that passed a checkpoint.
    pub fn of_checkpoint(director: DirectorRef<'_>) -> Self {
        let mut snapshot = Self::of(director);
        snapshot.replay = director.state.log.since_checkpoint(&director.level.def);
        snapshot.script.scene.trim_for_checkpoint();
        snapshot
    }

    /// Hashes what [`of`](Self::of) would hold, except the stream for jitter, without taking a copy.
    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        Self::hash_shared_parts(director, sum);
        SavedScene::hash(&director.state.scene, sum);
        sum.add(&director.state.log.replay);
    }

    /// The same for [`of_checkpoint`](Self::of_checkpoint).
    pub fn hash_checkpoint(director: DirectorRef<'_>, sum: &mut Checksum) {
        Self::hash_shared_parts(director, sum);
        sum.add(&director.engine.pace_streams.jitters);
        sum.add(&SavedScene::only_focus(&director.state.scene).unwrap_or_default());
        let log = &director.state.log;
        let mut add = |checkpoint, emits: &mut dyn Iterator<Item = (EmitId, &[Ratio])>| {
            sum.add(&checkpoint);
            for (emit, values) in emits {
                sum.add(&emit);
                sum.add_list(values);
            }
        };
        if let Some((checkpoint, mut emits)) = log.after_checkpoint(&director.level.def) {
            add(checkpoint, &mut emits);
        } else if let Some(replay) = &log.replay {
            add(
                replay.checkpoint,
                &mut replay.emits.iter().map(|it| (it.emit, &it.values[..])),
            );
        }
    }

    /// Each part has a `hash` beside its `of`, and a test holds the two to the same contents.
    fn hash_shared_parts(director: DirectorRef<'_>, sum: &mut Checksum) {
        let DirectorRef { engine, state, .. } = director;
        sum.add(&[
            engine.now,
            engine.next_group.into(),
            state.log.waiting.into(),
        ]);
        sum.add(&[state.begun, state.finished]);
        sum.add(&engine.pace_streams.timing);
        sum.add(&engine.group_streams);
        sum.add(&state.streams);
        sum.add(&state.cap);
        sum.add(&state.spot_picks);
        SavedEntries::hash(director, sum);
        SavedScript::hash(state, sum);
        SavedSpawns::hash(director, sum);
        SavedPhases::hash(director, sum);
        SavedCamps::hash(director, sum);
        SavedTables::hash(director, sum);
        SavedMembers::hash(director, sum);
    }

    /// Makes it ready to be stored, in a form that does not depend on the order of the level's kinds.
    pub fn pack(mut self, level: &CompiledLevel) -> Self {
        self.members.pack_adopted(level);
        self
    }

    /// Undoes [`pack`](Self::pack). `None` if the level lacks a kind that the game had adopted.
    pub fn unpack(mut self, level: &CompiledLevel) -> Option<Self> {
        self.members.unpack_adopted(level)?;
        Some(self)
    }

    /// Checks that it could have come from this level. A checksum finds accidents; this makes sure that
    /// not even a forged save can cause a panic.
    fn check(&self, level: &CompiledLevel) -> Result<(), Damage> {
        let (own, paces) = (&self.script_streams, &self.pace_streams);
        let groups = [self.group_streams, own.groups]
            .map(|it| [it.picks, it.positions, it.forms, it.spreads]);
        let others = [
            paces.timing,
            paces.jitters,
            own.fields,
            own.conditions,
            own.salts,
            own.batches,
        ];
        require(
            !groups
                .iter()
                .flatten()
                .chain(&others)
                .chain(&self.spawns.salts)
                .chain(self.spot_picks.streams())
                .any(|it| it.is_stuck()),
            "a random stream is all zeros",
        )?;

        self.entries.check(level)?;
        self.camps.check(level)?;
        self.tables.check(level)?;
        self.phases.check(level)?;
        self.script.check(level, self)?;
        self.spawns.check(level, self.now)?;
        self.members.check(level, self)
    }

    pub fn restore(&self, level: &CompiledLevel) -> Result<DirectorState, Damage> {
        self.check(level)?;
        let Self {
            now,
            next_group,
            begun,
            finished,
            pace_streams,
            group_streams,
            script_streams,
            entries,
            script,
            spawns,
            phases,
            camps,
            members,
            waiting,
            replay,
            cap,
            tables,
            spot_picks,
        } = self;
        let mut engine = EngineState::new(&level.plan, 0);
        (engine.now, engine.next_group) = (*now, *next_group);
        (engine.pace_streams, engine.group_streams) = (*pace_streams, *group_streams);
        let mut state = Box::new(ScriptState::new(level, 0));
        (state.begun, state.finished, state.streams, state.cap) =
            (*begun, *finished, *script_streams, *cap);
        (state.log.waiting, state.log.replay) = (*waiting, replay.clone());

        let director = &mut DirectorMut {
            level,
            engine: &mut engine,
            state: &mut state,
        };
        script.restore(director);
        members.restore_names(director);
        spawns.restore(director);
        phases.restore(director);
        camps.restore(director);
        tables.restore(director);
        director.state.spot_picks.clone_from(spot_picks);
        members.restore(director, entries);
        // These depend on the counts of members.
        director.state.spawns.release_spent();
        director.state.camps.recount(level);
        engine.ledger.open_entries(&level.plan, *now);
        Ok(DirectorState {
            engine,
            script: Some(state),
        })
    }

    /// The same snapshot, with the ids of an edited level.
    pub(super) fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Self {
        let spawns = self.spawns.renumber(matching, losses);
        Self {
            entries: self.entries.renumber(matching, losses),
            script: self.script.renumber(matching, self.begun, losses),
            phases: self.phases.renumber(matching),
            tables: self.tables.renumber(matching),
            spot_picks: self.spot_picks.renumber(matching),
            camps: self.camps.renumber(matching, losses),
            members: self.members.renumber(matching, &spawns, losses),
            spawns,
            replay: self
                .replay
                .as_ref()
                .and_then(|replay| replay.renumber(matching)),
            ..*self
        }
    }
}

/// Refuses a saved list that does not match the level's.
pub(super) fn require_length(saved: usize, in_level: usize) -> Result<(), Damage> {
    require(
        saved == in_level,
        "a list has another length than in the level",
    )
}
