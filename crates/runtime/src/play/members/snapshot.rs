//! The saved form of what is alive.

use alloc::vec::Vec;
use core::mem;

use super::adoption;
use super::counts::count_untracked;
use super::counts::{Change, LabelState, add_to_ledger, count_members};
use super::kills::SavedKills;
use super::roster::{HealthReport, Record, UntrackedOrders, UntrackedTicket, age};
use super::saved_kinds::{self, SavedKind};
use super::saved_record::SavedRecord;
use crate::api::{Loss, Ticket};
use crate::base::{Damage, EntryIndex, IdVec, Kind, LabelId, require, sorted};
use crate::base::{Ratio, WithId};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::play::reload::Matching;
use crate::play::snapshot::require_length;
use crate::play::sources::announcements::Announcement;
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
    records: Vec<SavedRecord>,
    respawns: Vec<SavedRecord>,
    health: Vec<HealthReport>,
    untracked: UntrackedOrders,
    labels: IdVec<LabelId, LabelState>,
    /// Each kind by its first entry, as in the fingerprint.
    kinds_started: Vec<EntryIndex>,
    announcements: Vec<Announcement>,
    kills: Vec<SavedKills>,
    withs: IdVec<WithId, Vec<Ratio>>,
    /// Only while it is packed.
    adopted_kinds: Vec<SavedKind>,
}

records! {
    SavedEntries { 8: each }
    SavedEntry { 1: alive, 2: weight, 3: untracked }
    SavedMembers {
        21: records, 22: respawns, 23: health, 24: untracked, 25: labels, 26: kinds_started,
        73: announcements, 74: kills, 75: withs, 78: adopted_kinds
    }
    Ticket { 1: group, 2: member, 3: count, 4: entry }
    HealthReport { 1: ticket, 2: share, 3: tick }
    UntrackedOrders { 1: until, 2: ids, 3: seen }
    UntrackedTicket { 1: ticket, 2: alive }
    LabelState { 1: since, 2: started; unfinished, members }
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

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        for (it, chain) in director
            .engine
            .ledger
            .entries()
            .iter()
            .zip(&director.state.roster.chains)
        {
            sum.add(&[it.alive, it.weight, chain.untracked]);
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
        let (def, roster, counts) = (
            &director.level.def,
            &director.state.roster,
            &director.state.counts,
        );
        let saved = |record: &Record| SavedRecord::of(director, record, spawns);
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
            announcements: Announcement::all(director).collect(),
            kills: sorted(SavedKills::each(director)),
            withs: def
                .withs
                .ids()
                .map(|it| director.state.with_values[director.level.withs.range(def, it)].to_vec())
                .collect(),
            kinds_started: sorted(started.map(|(kind, _)| director.level.entry_for(kind))),
            adopted_kinds: Vec::new(),
        }
    }

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        let (level, state) = (director.level, director.state);
        SavedRecord::hash_all(director, &state.roster.records, sum);
        SavedRecord::hash_all(director, state.respawns.pending(), sum);
        sum.add(&state.roster.health);
        sum.add(&state.roster.untracked);
        sum.add(&state.counts.labels);
        let started = state
            .counts
            .kinds_started
            .enumerate()
            .filter(|(_, started)| **started);
        sum.add_unordered(started, |sum, (kind, _)| sum.add(&level.entry_for(kind)));
        Announcement::all(director).for_each(|it| sum.add(&it));
        sum.add_unordered(SavedKills::each(director), |sum, it| sum.add(&it));
        sum.add(&state.with_values);
    }

    /// The number of each entry that may be an adoption entry.
    fn entries_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        (self.records.iter_mut().map(|it| &mut it.record.entry.0))
            .chain(self.kinds_started.iter_mut().map(|it| &mut it.0))
            .chain(self.kills.iter_mut().filter_map(SavedKills::entry_mut))
    }

    pub fn pack_adopted(&mut self, level: &CompiledLevel) {
        self.adopted_kinds = saved_kinds::pack(level, self.entries_mut());
    }

    pub fn unpack_adopted(&mut self, level: &CompiledLevel) -> Option<()> {
        saved_kinds::unpack(
            level,
            &mem::take(&mut self.adopted_kinds),
            self.entries_mut(),
        )
    }

    pub fn check(&self, level: &CompiledLevel, whole: &Snapshot) -> Result<(), Damage> {
        const MISMATCH: Damage = "its tickets do not add up";
        let (def, entries) = (&level.def, &whole.entries.each);
        require_length(self.labels.len(), def.labels.len())?;
        require(
            self.kinds_started
                .iter()
                .all(|&entry| level.has_entry(entry)),
            "a kind is not the level's",
        )?;
        require_length(self.withs.len(), def.withs.len())?;
        (self.withs.iter().zip(&def.withs))
            .try_for_each(|(saved, def)| require_length(saved.len(), def.values.len()))?;
        let is_valid = |saved: &SavedRecord| saved.is_valid(level, &whole.spawns);
        require(
            self.records.iter().chain(&self.respawns).all(is_valid)
                && !self.respawns.iter().any(|it| it.record.is_adopted())
                && self.adopted(level).iter().all(|&it| it <= u32::MAX.into()),
            MISMATCH,
        )?;
        let older = |a, b| age(a, whole.next_group) < age(b, whole.next_group);
        let mut counted = entries.iter().zip(self.counted(entries));
        require(
            counted
                .all(|(entry, counted)| (entry.alive.into()..=u32::MAX.into()).contains(&counted))
                && self
                    .records
                    .is_sorted_by(|a, b| older(a.record.ticket, b.record.ticket))
                && self.health.is_sorted_by(|a, b| older(a.ticket, b.ticket))
                && self
                    .untracked
                    .ids
                    .iter()
                    .all(|&[_, entry]| entries.has(EntryIndex(entry))),
            MISMATCH,
        )?;
        let count_of = |ticket| self.count_of(ticket, whole.next_group);
        require(
            self.announcements.iter().all(|it| it.is_valid(count_of)),
            MISMATCH,
        )
    }

    /// The records must be in order.
    fn count_of(&self, ticket: Ticket, next_group: u32) -> u32 {
        self.records
            .binary_search_by_key(&age(ticket, next_group), |it| {
                age(it.record.ticket, next_group)
            })
            .map_or(0, |index| self.records[index].record.count)
    }

    /// Each entry's living members, and those whose deaths have not been assigned to orders yet.
    fn counted(&self, entries: &IdVec<EntryIndex, SavedEntry>) -> IdVec<EntryIndex, u64> {
        let mut counted = entries.map(|entry| u64::from(entry.untracked));
        for SavedRecord { record, .. } in self.records.iter().filter(|it| !it.record.is_adopted()) {
            counted[record.entry] += u64::from(record.count);
        }
        counted
    }

    /// The adopted members of each kind; empty if there are none.
    fn adopted(&self, level: &CompiledLevel) -> IdVec<Kind, u64> {
        let mut counts = IdVec::<Kind, u64>::default();
        for SavedRecord { record, .. } in self.records.iter().filter(|it| it.record.is_adopted()) {
            counts.resize(level.def.kinds.len(), 0);
            counts[level.entry(record.entry).kind] += u64::from(record.count);
        }
        counts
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
            announcements,
            kills,
            withs,
            adopted_kinds: _,
        } = self;
        director.state.roster.health.clone_from(health);
        director.state.roster.untracked.clone_from(untracked);
        for saved in records {
            let record = saved.restore(director);
            if record.is_adopted() {
                adoption::make_room(director);
                add_to_ledger(director, record.entry, record.count);
            }
            director.state.roster.add(record);
            count_members(director, &record, Change::alive(record.count));
        }
        let pending = respawns.iter().map(|it| it.restore(director)).collect();
        respawns::restore(director, pending);
        announcements.iter().for_each(|it| it.restore(director));
        kills.iter().for_each(|it| it.restore(director));
        director.state.with_values = withs.concat();
        for ((entry, saved), counted) in entries.each.enumerate().zip(self.counted(&entries.each)) {
            add_to_ledger(director, entry, saved.alive);
            director
                .engine
                .ledger
                .set_weight(&director.level.plan, entry.index(), saved.weight);
            count_untracked(director, entry, saved.untracked.into());
            director.state.roster.chains[entry].untracked = saved.untracked;
            director
                .state
                .roster
                .add_pending_deaths(entry, counted as u32 - saved.alive);
        }
    }

    /// `spawns` are the renumbered ones.
    pub fn renumber(
        &self,
        matching: &Matching<'_>,
        spawns: &SavedSpawns,
        losses: &mut Vec<Loss>,
    ) -> Self {
        let (old, new) = (matching.old, matching.new);
        for (kind, &count) in self.adopted(old).enumerate() {
            if count > 0 && matching.kinds.get(kind).is_none() {
                let kind = old.def.kinds[kind].name.clone();
                losses.push(Loss::Members { kind, count });
            }
        }
        let renumber = |saved: &SavedRecord| saved.renumber(matching, spawns);
        let mut withs = matching
            .withs
            .carry(&self.withs, new.def.withs.map(|_| Vec::new()));
        withs
            .iter_mut()
            .zip(&new.def.withs)
            .for_each(|(values, def)| values.resize(def.values.len(), Ratio::ZERO));
        let ids = (self.untracked.ids.iter())
            .filter_map(|&[id, entry]| Some([id, matching.successors.get(EntryIndex(entry))?.0]));
        let kinds = self.kinds_started.iter().filter_map(|&entry| {
            let kind = matching.kinds.get(old.entry(entry).kind)?;
            // What the level no longer spawns has not started, unless the game adopted it.
            (new.tables.first_entry(kind)).or(old
                .is_adoption_entry(entry)
                .then(|| new.adoption_entry(kind)))
        });
        Self {
            records: self.records.iter().filter_map(renumber).collect(),
            respawns: self.respawns.iter().filter_map(renumber).collect(),
            health: self.health.clone(),
            announcements: self
                .announcements
                .iter()
                .map(|it| it.renumber(matching))
                .collect(),
            kills: self
                .kills
                .iter()
                .filter_map(|it| it.renumber(matching))
                .collect(),
            withs,
            untracked: UntrackedOrders {
                ids: ids.collect(),
                ..self.untracked.clone()
            },
            labels: matching
                .labels
                .carry(&self.labels, new.def.labels.map(|_| LabelState::default())),
            kinds_started: kinds.collect(),
            adopted_kinds: Vec::new(),
        }
    }

    /// A group whose `with`s now read other values than they did takes them afresh. `self` is from before the edit.
    pub fn refresh(&self, director: &mut DirectorMut<'_>, matching: &Matching<'_>) {
        let saved = Vec::from_iter(self.records.iter().chain(&self.respawns));
        let by_ticket = sorted(saved.iter().map(|it| it.record.ticket).zip(0_usize..));
        let records = director
            .state
            .roster
            .records
            .iter()
            .chain(director.state.respawns.pending());
        for record in Vec::from_iter(records.filter(|it| it.details.is_some()).copied()) {
            let up_to = by_ticket.partition_point(|it| it.0 <= record.ticket);
            if let Some(&(ticket, place)) = by_ticket[..up_to].last()
                && ticket == record.ticket
            {
                saved[place].refresh(director, &record, matching);
            }
        }
    }
}
