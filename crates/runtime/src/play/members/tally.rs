//! Running counts of members by label, phase, camp and segment.

use alloc::vec;
use alloc::vec::Vec;

use super::roster::{Origin, Record};
use crate::Ticket;
use crate::authoring::{Blueprint, Subject};
use crate::play::script::frame::Owner;
use crate::play::sources::runs::Run;
use crate::play::{Game, View};
use crate::reuse::clone_reusing_memory;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heads {
    pub alive: u64,
    pub owed: u64,
}

/// A change to some [`Heads`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub alive: i64,
    pub owed: i64,
}

impl Change {
    pub fn alive(alive: impl Into<i64>) -> Self {
        Self {
            alive: alive.into(),
            owed: 0,
        }
    }

    pub fn owed(owed: impl Into<i64>) -> Self {
        Self {
            alive: 0,
            owed: owed.into(),
        }
    }
}

impl Heads {
    pub fn apply(&mut self, change: Change) {
        self.alive = self.alive.saturating_add_signed(change.alive);
        self.owed = self.owed.saturating_add_signed(change.owed);
    }

    pub fn total(self) -> u64 {
        self.alive + self.owed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LabelState {
    /// Runs with an earlier serial came before it was last reset.
    pub since: u64,
    pub started: bool,
    /// Derived.
    pub unfinished: u32,
    pub heads: Heads,
}

/// What holds up a `cleared`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hold {
    pub unfinished: u32,
    pub heads: Heads,
}

impl Hold {
    pub fn is_empty(&self) -> bool {
        self.unfinished == 0 && self.heads.total() == 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tallies {
    pub labels: Vec<LabelState>,
    /// For each kind, whether something that can give it has started since its name was reset.
    pub kinds_started: Vec<bool>,
    /// Derived: of the top level, and of the latest visit to a segment.
    holds: [Hold; 2],
    /// Derived: the living that top-level phases spawned.
    pub root_phase_heads: u64,
}

clone_reusing_memory!(Tallies {
    labels,
    kinds_started,
    holds,
    root_phase_heads
});

impl Tallies {
    pub fn new(blueprint: &Blueprint) -> Self {
        Self {
            labels: vec![LabelState::default(); blueprint.script.labels as usize],
            kinds_started: vec![false; blueprint.kinds.len()],
            ..Self::default()
        }
    }

    pub fn hold(&self, segment: Option<u32>) -> &Hold {
        &self.holds[usize::from(segment.is_some())]
    }

    pub fn begin_visit(&mut self) {
        self.holds[1] = Hold::default();
    }
}

impl<'a> View<'a> {
    pub fn living(&self, ticket: Ticket) -> Option<&'a Record> {
        let roster = &self.play.roster;
        Some(&roster.records[roster.find(ticket, self.state.next_group)?]).filter(|it| it.count > 0)
    }

    /// Its `as` name, unless that has been reset since it started.
    pub fn label_of(&self, run: &Run) -> Option<u32> {
        let label = self.script.spawns[run.spawn as usize].label?;
        (run.serial >= self.play.tallies.labels[label as usize].since).then_some(label)
    }

    /// Whether a phase has not begun again since that visit.
    fn is_latest(&self, phase: u32, visit: u64) -> bool {
        let segment = self.plan.script.phases[phase as usize].segment;
        segment.is_none_or(|segment| self.play.course.each[segment as usize].visit == visit)
    }

    pub fn belongs(&self, record: &Record, subject: Subject) -> bool {
        match (subject, record.origin) {
            (Subject::Kind(kind), _) => self.plan.entries[record.entry as usize].kind.0 == kind,
            (Subject::Label(label), Origin::Run { slot, .. }) => {
                self.label_of(&self.play.runs.slots[slot as usize]) == Some(label)
            }
            (Subject::Phase(it), Origin::Phase { phase, visit }) => {
                it == phase && self.is_latest(phase, visit)
            }
            (Subject::Camp(it), Origin::Camp { camp, .. }) => it == camp,
            _ => false,
        }
    }

    pub fn owner_of(&self, origin: Origin) -> Owner {
        match origin {
            Origin::Run { slot, .. } => self.play.runs.slots[slot as usize].frame.owner,
            Origin::Phase { phase, visit } => Owner {
                segment: self.plan.script.phases[phase as usize].segment,
                visit,
                holds: true,
            },
            Origin::Camp { .. } | Origin::Unknown => Owner::NOBODY,
        }
    }
}

impl Game<'_> {
    pub fn reset_names(&mut self, names: &[Subject]) {
        let (tallies, since) = (&mut self.play.tallies, self.play.runs.next_serial);
        for name in names {
            match *name {
                Subject::Label(label) => {
                    tallies.labels[label as usize] = LabelState {
                        since,
                        ..LabelState::default()
                    };
                }
                Subject::Kind(kind) => tallies.kinds_started[kind as usize] = false,
                Subject::Phase(_) | Subject::Camp(_) => {}
            }
        }
    }

    fn hold_of(&mut self, owner: Owner) -> Option<&mut Hold> {
        let is_latest = owner.segment.is_none() || owner.visit == self.play.course.visits;
        (owner.holds && is_latest)
            .then(|| &mut self.play.tallies.holds[usize::from(owner.segment.is_some())])
    }

    /// Records that a run has started (1) or finished (-1).
    pub fn count_run(&mut self, slot: u32, change: i32) {
        let run = &self.play.runs.slots[slot as usize];
        let (owner, label) = (run.frame.owner, self.view().label_of(run));
        if let Some(label) = label {
            let label = &mut self.play.tallies.labels[label as usize];
            label.unfinished = label.unfinished.saturating_add_signed(change);
        }
        if let Some(hold) = self.hold_of(owner) {
            hold.unfinished = hold.unfinished.saturating_add_signed(change);
        }
    }

    /// Passes a change in a record's members on to all that count them, but for the ledger.
    pub fn count_members(&mut self, origin: Origin, entry: u32, change: Change) {
        let cost = i128::from(change.alive) * i128::from(self.plan.entries[entry as usize].cost);
        let owner = self.view().owner_of(origin);
        if let Some(hold) = self.hold_of(owner) {
            hold.heads.apply(change);
        }
        let mut phase_heads = &mut self.play.tallies.root_phase_heads;
        if let Some(segment) = owner.segment {
            let segment = &mut self.play.course.each[segment as usize];
            segment.load = segment.load.saturating_add_signed(cost);
            phase_heads = &mut segment.phase_heads;
        }
        if matches!(origin, Origin::Phase { .. } | Origin::Unknown) {
            *phase_heads = phase_heads.saturating_add_signed(change.alive);
        }
        match origin {
            Origin::Run { slot, .. } => {
                if let Some(label) = self.view().label_of(&self.play.runs.slots[slot as usize]) {
                    self.play.tallies.labels[label as usize].heads.apply(change);
                }
                let run = &mut self.play.runs.slots[slot as usize];
                run.heads.apply(change);
                run.load = run.load.saturating_add_signed(cost);
                self.play.runs.release_if_spent(slot);
            }
            Origin::Phase { phase, visit } if self.view().is_latest(phase, visit) => {
                self.play.phases.each[phase as usize].heads.apply(change);
            }
            Origin::Camp { camp, slot } => self.count_in_camp(camp, slot, change),
            Origin::Phase { .. } | Origin::Unknown => {}
        }
    }
}
