//! The saved form of what is alive.

use alloc::vec::Vec;

use super::counts::{Change, LabelState, add_to_ledger, count_members};
use super::roster::{HealthReport, Origin, Record, UntrackedOrders, UntrackedTicket, age};
use crate::api::{Loss, Ticket};
use crate::base::{Damage, EntryIndex, IdVec, LabelId, require, sorted};
use crate::format::wire::{choices, records};
use crate::play::reload::Matching;
use crate::play::snapshot::require_length;
use crate::play::sources::respawns;
use crate::play::sources::spawns::SavedSpawns;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef, Snapshot};

#[derive(Debug)]
pub(crate) struct SavedEntries {
    each: IdVec<EntryIndex, SavedEntry>,
}

#[derive(Clone, Copy, Debug, Default)]
struct SavedEntry {
    alive: u32,
    weight: u32,
    untracked: u32,
}

#[derive(Debug)]
pub(crate) struct SavedMembers {
    /// The slot of a run is its place among the saved runs.
    records: Vec<Record>,
    respawns: Vec<Record>,
    health: Vec<HealthReport>,
    untracked: UntrackedOrders,
    labels: IdVec<LabelId, LabelState>,
    /// Each kind by its first entry, as in the fingerprint.
    kinds_started: Vec<EntryIndex>,
}

records! {
    SavedEntries { 8: each }
    SavedEntry { 1: alive, 2: weight, 3: untracked }
    SavedMembers { 21: records, 22: respawns, 23: health, 24: untracked, 25: labels, 26: kinds_started }
    Ticket { 1: group, 2: member, 3: count, 4: entry }
    Record { 1: ticket, 2: entry, 3: count, 4: origin, 5: born, 6: speed, 7: offset, 8: dismissed; next }
    HealthReport { 1: ticket, 2: share, 3: tick }
    UntrackedOrders { 1: until, 2: ids, 3: seen }
    UntrackedTicket { 1: ticket, 2: alive }
    LabelState { 1: since, 2: started; unfinished, members }
}

choices! {
    Origin { 0: Run { slot, serial }, 1: Phase { phase, visit }, 2: Camp { camp, slot }, 3: Unknown }
}

impl SavedEntries {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let each = director
            .engine
            .ledger
            .entries()
            .iter()
            .zip(&director.state.roster.chains);
        Self {
            each: each
                .map(|(it, chain)| SavedEntry {
                    alive: it.alive,
                    weight: it.weight,
                    untracked: chain.untracked,
                })
                .collect(),
        }
    }

    pub fn check(&self, level: &CompiledLevel) -> Result<(), Damage> {
        require_length(self.each.len(), level.plan.entries.len())
    }

    /// A weight that nothing has changed takes the edit.
    pub fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Self {
        let fresh = matching.new.plan.entries.iter().map(|it| SavedEntry {
            weight: it.weight,
            ..SavedEntry::default()
        });
        let mut each: IdVec<_, _> = fresh.collect();
        for (old, saved) in self.each.enumerate() {
            let written = matching.old.entry(old);
            if let Some(new) = matching
                .entries
                .get(old)
                .filter(|_| saved.weight != written.weight)
            {
                each[new].weight = saved.weight;
            }
            match matching.successors.get(old).map(|new| &mut each[new]) {
                Some(new) => {
                    new.alive = new.alive.saturating_add(saved.alive);
                    new.untracked = new.untracked.saturating_add(saved.untracked);
                }
                None if saved.alive > 0 => {
                    let kind = matching.old.def.kinds[written.kind].name.clone();
                    losses.push(Loss::Members {
                        kind,
                        count: saved.alive.into(),
                    });
                }
                None => {}
            }
        }
        Self { each }
    }
}

impl SavedMembers {
    pub fn of(director: DirectorRef<'_>, spawns: &SavedSpawns) -> Self {
        let (roster, counts) = (&director.state.roster, &director.state.counts);
        let saved = |record: &Record| match record.origin {
            Origin::Run { serial, .. } => Record {
                origin: Origin::Run {
                    slot: spawns.place_of(serial),
                    serial,
                },
                ..*record
            },
            _ => *record,
        };
        let started = counts
            .kinds_started
            .enumerate()
            .filter(|(_, started)| **started);
        Self {
            records: roster
                .records
                .iter()
                .filter(|it| it.count > 0)
                .map(saved)
                .collect(),
            respawns: director
                .state
                .respawns
                .pending()
                .iter()
                .map(saved)
                .collect(),
            health: roster.health.clone(),
            untracked: roster.untracked.clone(),
            labels: counts.labels.clone(),
            kinds_started: sorted(
                started.filter_map(|(kind, _)| director.level.tables.first_entry(kind)),
            ),
        }
    }

    pub fn check(&self, level: &CompiledLevel, whole: &Snapshot) -> Result<(), Damage> {
        const MISMATCH: Damage = "its tickets do not add up";
        let (def, entries) = (&level.def, &whole.entries.each);
        require_length(self.labels.len(), def.labels.len())?;
        require(
            self.kinds_started.iter().all(|&entry| entries.has(entry)),
            "a kind is not the level's",
        )?;
        let is_valid = |record: &Record| {
            record.count > 0
                && entries.has(record.entry)
                && match record.origin {
                    Origin::Run { slot, serial } => whole.spawns.has(slot, serial),
                    Origin::Phase { phase, .. } => def.phases.has(phase),
                    Origin::Camp { camp, slot } => {
                        def.camps.get(camp).is_some_and(|it| slot < it.slots)
                    }
                    Origin::Unknown => true,
                }
        };
        require(
            self.records.iter().chain(&self.respawns).all(is_valid),
            MISMATCH,
        )?;
        let older = |a, b| age(a, whole.next_group) < age(b, whole.next_group);
        let mut counted = entries.iter().zip(self.counted(entries));
        require(
            counted
                .all(|(entry, counted)| (entry.alive.into()..=u32::MAX.into()).contains(&counted))
                && self.records.is_sorted_by(|a, b| older(a.ticket, b.ticket))
                && self.health.is_sorted_by(|a, b| older(a.ticket, b.ticket))
                && self
                    .untracked
                    .ids
                    .iter()
                    .all(|&[_, entry]| entries.has(EntryIndex(entry))),
            MISMATCH,
        )
    }

    /// Each entry's living members, and those whose deaths have not been assigned to orders yet.
    fn counted(&self, entries: &IdVec<EntryIndex, SavedEntry>) -> IdVec<EntryIndex, u64> {
        let mut counted = entries.map(|entry| u64::from(entry.untracked));
        self.records
            .iter()
            .for_each(|record| counted[record.entry] += u64::from(record.count));
        counted
    }

    /// This comes before the sources are restored, because they count towards the names.
    pub fn restore_names(&self, director: &mut DirectorMut<'_>) {
        let counts = &mut director.state.counts;
        counts.labels = self
            .labels
            .map(|&LabelState { since, started, .. }| LabelState {
                since,
                started,
                ..LabelState::default()
            });
        for &entry in &self.kinds_started {
            counts.kinds_started[director.level.entry(entry).kind] = true;
        }
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>, entries: &SavedEntries) {
        let Self {
            records,
            respawns,
            health,
            untracked,
            labels: _,
            kinds_started: _,
        } = self;
        director.state.roster.health.clone_from(health);
        director.state.roster.untracked.clone_from(untracked);
        for record in records {
            director.state.roster.add(*record);
            count_members(
                director,
                record.origin,
                record.entry,
                Change::alive(record.count),
            );
        }
        respawns::restore(director, respawns);
        for ((entry, saved), counted) in entries.each.enumerate().zip(self.counted(&entries.each)) {
            add_to_ledger(director, entry, saved.alive);
            director
                .engine
                .ledger
                .set_weight(&director.level.plan, entry.index(), saved.weight);
            count_members(
                director,
                Origin::Unknown,
                entry,
                Change::alive(saved.untracked),
            );
            director.state.roster.chains[entry].untracked = saved.untracked;
            director
                .state
                .roster
                .add_pending_deaths(entry, counted as u32 - saved.alive);
        }
    }

    /// `spawns` are the renumbered ones.
    pub fn renumber(&self, matching: &Matching<'_>, spawns: &SavedSpawns) -> Self {
        let (old, new) = (matching.old, matching.new);
        let renumber = |record: &Record| {
            let origin = match record.origin {
                Origin::Run { serial, .. } => {
                    let slot = spawns.place_of(serial);
                    spawns
                        .has(slot, serial)
                        .then_some(Origin::Run { slot, serial })
                }
                Origin::Phase { phase, visit } => matching
                    .phases
                    .get(phase)
                    .map(|phase| Origin::Phase { phase, visit }),
                Origin::Camp { camp, slot } => (matching.camps.get(camp))
                    .filter(|&camp| slot < new.def.camps[camp].slots)
                    .map(|camp| Origin::Camp { camp, slot }),
                Origin::Unknown => None,
            };
            Some(Record {
                entry: matching.successors.get(record.entry)?,
                origin: origin.unwrap_or(Origin::Unknown),
                ..*record
            })
        };
        let ids = (self.untracked.ids.iter())
            .filter_map(|&[id, entry]| Some([id, matching.successors.get(EntryIndex(entry))?.0]));
        let kinds = self
            .kinds_started
            .iter()
            .filter_map(|&entry| matching.kinds.get(old.entry(entry).kind));
        Self {
            records: self.records.iter().filter_map(renumber).collect(),
            respawns: self.respawns.iter().filter_map(renumber).collect(),
            health: self.health.clone(),
            untracked: UntrackedOrders {
                ids: ids.collect(),
                ..self.untracked.clone()
            },
            labels: matching
                .labels
                .carry(&self.labels, new.def.labels.map(|_| LabelState::default())),
            kinds_started: kinds
                .filter_map(|kind| new.tables.first_entry(kind))
                .collect(),
        }
    }
}
