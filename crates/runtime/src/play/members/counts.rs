//! Running counts of members by label, source and segment.

use super::adoption;
use super::roster::{Origin, Record};
use crate::api::Ticket;
use crate::base::{
    EntryIndex, IdVec, Kind, LabelId, PhaseId, RunSlot, Segment, clone_reusing_memory,
};
use crate::model::{Blueprint, Subject};
use crate::play::script::frame::Owner;
use crate::play::sources::{phases, tables};
use crate::play::{DirectorMut, ScriptState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MemberCounts {
    pub alive: u64,
    /// Waiting to respawn.
    pub pending: u64,
}

/// A change to some [`MemberCounts`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub alive: i64,
    pub pending: i64,
}

impl Change {
    pub fn alive(alive: impl Into<i64>) -> Self {
        Self {
            alive: alive.into(),
            pending: 0,
        }
    }

    pub fn pending(pending: impl Into<i64>) -> Self {
        Self {
            alive: 0,
            pending: pending.into(),
        }
    }
}

/// It stops at 0. No count comes near 2^63, so this is `saturating_add_signed` in a third of the instructions.
#[inline]
fn changed(count: u64, change: i64) -> u64 {
    (count as i64).wrapping_add(change).max(0) as u64
}

impl MemberCounts {
    #[inline]
    pub fn apply(&mut self, change: Change) {
        self.alive = changed(self.alive, change.alive);
        if change.pending != 0 {
            self.pending = changed(self.pending, change.pending);
        }
    }

    pub fn total(self) -> u64 {
        self.alive + self.pending
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LabelState {
    /// Runs with an earlier serial came before it was last reset.
    pub since: u64,
    pub started: bool,
    /// Derived.
    pub unfinished: u32,
    pub members: MemberCounts,
}

/// What holds up a `cleared`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hold {
    unfinished: u32,
    pub members: MemberCounts,
}

impl Hold {
    pub fn is_empty(&self) -> bool {
        self.unfinished == 0 && self.members.total() == 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub labels: IdVec<LabelId, LabelState>,
    /// For each kind, whether something that can give it has started since its name was reset.
    pub kinds_started: IdVec<Kind, bool>,
    /// Derived: of the top level, and of the latest visit to a segment.
    holds: [Hold; 2],
    /// Derived: the living that top-level phases spawned.
    pub root_phase_members: u64,
}

clone_reusing_memory!(Counts {
    labels,
    kinds_started,
    holds,
    root_phase_members
});

impl Counts {
    pub fn new(def: &Blueprint) -> Self {
        Self {
            labels: def.labels.map(|_| LabelState::default()),
            kinds_started: def.kinds.map(|_| false),
            ..Self::default()
        }
    }

    pub fn hold(&self, segment: Option<Segment>) -> &Hold {
        &self.holds[usize::from(segment.is_some())]
    }

    pub fn begin_visit(&mut self) {
        self.holds[1] = Hold::default();
    }
}

pub(crate) fn reset_names(state: &mut ScriptState, names: &[Subject]) {
    let (counts, since) = (&mut state.counts, state.spawns.next_serial());
    for name in names {
        match *name {
            Subject::Label(label) => {
                counts.labels[label] = LabelState {
                    since,
                    ..LabelState::default()
                }
            }
            Subject::Kind(kind) => counts.kinds_started[kind] = state.adopted.alive(kind) > 0,
            Subject::Phase(_) | Subject::Camp(_) | Subject::Table(_) => {}
        }
    }
}

#[inline]
fn hold_of(state: &mut ScriptState, owner: Owner) -> Option<&mut Hold> {
    let is_latest = owner.segment.is_none() || owner.visit == state.segments.visits;
    (owner.holds && is_latest)
        .then(|| &mut state.counts.holds[usize::from(owner.segment.is_some())])
}

/// Records that a run has started (1) or finished (-1).
pub(crate) fn count_run(director: &mut DirectorMut<'_>, slot: RunSlot, change: i32) {
    let run = &director.state.spawns[slot];
    let (owner, label) = (run.frame.owner, run.label(director.view()));
    if let Some(label) = label {
        let label = &mut director.state.counts.labels[label];
        label.unfinished = label.unfinished.saturating_add_signed(change);
    }
    if let Some(hold) = hold_of(director.state, owner) {
        hold.unfinished = hold.unfinished.saturating_add_signed(change);
    }
}

/// Passes a change in a record's members on to all that count them, except the ledger.
pub(crate) fn count_members(director: &mut DirectorMut<'_>, record: &Record, change: Change) {
    let Record { origin, entry, .. } = *record;
    let cost = i128::from(change.alive) * i128::from(director.level.entry(entry).cost);
    if let Some(id) = record.details {
        let via = director.state.details[id].via;
        via.iter()
            .for_each(|&entry| tables::count_indirect(director, entry, change.alive, cost));
    }
    if let Origin::Phase { phase, visit } = origin {
        return count_phase_members(director, phase, visit, change, cost);
    }
    let owner = origin.owner(director.view());
    count_for_owner(director.state, owner, change, cost);
    match origin {
        Origin::Run { slot, .. } => {
            if let Some(label) = director.state.spawns[slot].label(director.view()) {
                director.state.counts.labels[label].members.apply(change);
            }
            director.state.spawns.count_members(slot, change, cost);
        }
        Origin::Camp { camp, slot } => {
            director
                .state
                .camps
                .count_members(director.level, camp, slot, change)
        }
        Origin::Unknown => count_for_lulls(director.state, None, change),
        Origin::Phase { .. } | Origin::Adopted { .. } => {}
    }
}

/// As [`count_members`], for those that a phase gave directly.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn count_phase_members(
    director: &mut DirectorMut<'_>,
    phase: PhaseId,
    visit: u64,
    change: Change,
    cost: i128,
) {
    let segment = director.level.def.phases[phase].segment;
    if phases::is_latest_visit(director.view(), phase, visit) {
        director.state.phases.count_members(phase, change);
    }
    count_on_clock(director.state, segment, visit, change, cost);
}

/// The part of that which all the phases of the top level, or of one visit to a segment, share.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn count_on_clock(
    state: &mut ScriptState,
    segment: Option<Segment>,
    visit: u64,
    change: Change,
    cost: i128,
) {
    count_for_owner(
        state,
        Owner {
            segment,
            visit,
            holds: true,
        },
        change,
        cost,
    );
    count_for_lulls(state, segment, change);
}

#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn count_for_owner(state: &mut ScriptState, owner: Owner, change: Change, cost: i128) {
    if let Some(hold) = hold_of(state, owner) {
        hold.members.apply(change);
    }
    if let Some(segment) = owner.segment {
        let load = &mut state.segments.each[segment].load;
        *load = load.saturating_add_signed(cost);
    }
}

/// For the living that a lull on clear waits for.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn count_for_lulls(state: &mut ScriptState, clock: Option<Segment>, change: Change) {
    let members = match clock {
        Some(segment) => &mut state.segments.each[segment].phase_members,
        None => &mut state.counts.root_phase_members,
    };
    *members = changed(*members, change.alive);
}

/// Returns how many were added.
#[inline]
pub(crate) fn add_to_ledger(director: &mut DirectorMut<'_>, entry: EntryIndex, count: u32) -> u32 {
    let (plan, ledger) = (&director.level.plan, &mut director.engine.ledger);
    if entry.index() >= plan.entries.len() {
        return adoption::count(director, director.level.entry(entry).kind, count.into());
    }
    let added = ledger.add(plan, entry.index(), count);
    ledger.refresh_capped(plan, entry.index());
    added
}

/// Returns how many there were to remove.
#[inline]
pub(super) fn take_from_ledger(
    director: &mut DirectorMut<'_>,
    entry: EntryIndex,
    count: u32,
) -> u32 {
    let (plan, ledger) = (&director.level.plan, &mut director.engine.ledger);
    if entry.index() >= plan.entries.len() {
        return adoption::count(
            director,
            director.level.entry(entry).kind,
            -i64::from(count),
        );
    }
    let removed = ledger.remove(plan, entry.index(), count);
    ledger.refresh_capped(plan, entry.index());
    removed
}

/// For members that have no record.
pub(super) fn count_untracked(director: &mut DirectorMut<'_>, entry: EntryIndex, alive: i64) {
    count_members(
        director,
        &Record::untracked(Ticket::from_bytes([0; _]), entry, 0),
        Change::alive(alive),
    );
}
