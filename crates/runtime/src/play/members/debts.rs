//! Members that are owed again, because the game could not place them or has restarted.

use super::roster::{Origin, Record, age};
use super::tally::Change;
use crate::engine::{fitting, room};
use crate::places::Layout;
use crate::play::sources::issue::{Group, Outlet, Part};
use crate::play::sources::room::Caps;
use crate::play::{Game, View};
use crate::{Bound, MAX_MEMBERS_PER_TICK};

impl View<'_> {
    /// Whether what gave a record would give it again.
    pub fn is_still_wanted(&self, record: &Record) -> bool {
        let play = self.play;
        !record.dismissed
            && match record.origin {
                Origin::Run { slot, .. } => !play.runs.slots[slot as usize].stopped,
                Origin::Phase { phase, visit } => (self.plan.script.phases[phase as usize].segment)
                    .is_none_or(|segment| play.course.is_current(segment, visit)),
                Origin::Camp { .. } | Origin::Unknown => true,
            }
    }

    /// How many of a debt's members every cap has room for.
    fn room_for_debt(&self, debt: &Record) -> u32 {
        let entry = &self.plan.entries[debt.entry as usize];
        let caps = Caps {
            segment: self.owner_of(debt.origin).segment,
            table: entry.table,
        };
        let mut free = self
            .room(caps)
            .min(self.state.ledger.entry_room(self.plan, debt.entry as usize));
        if let Origin::Run { slot, .. } = debt.origin {
            let run = &self.play.runs.slots[slot as usize];
            free = free.min(room(run.cap, run.load));
        }
        fitting(debt.count, entry.cost.into(), free)
    }
}

impl<'a> Game<'a> {
    /// Debts are kept by age, so that the order of reports does not matter.
    pub fn owe(&mut self, debt: Record) {
        self.count_members(debt.origin, debt.entry, Change::owed(debt.count));
        let (debts, next_group) = (&mut self.play.debts, self.state.next_group);
        let key = |debt: &Record| age(debt.ticket, next_group);
        match debts.binary_search_by_key(&key(&debt), key) {
            Ok(place) if (debts[place].origin, debts[place].entry) == (debt.origin, debt.entry) => {
                debts[place].count = debts[place].count.saturating_add(debt.count);
            }
            Ok(place) | Err(place) => debts.insert(place, Record { next: None, ..debt }),
        }
    }

    pub fn cancel_debts(&mut self, is_meant: impl Fn(&View<'_>, &Record) -> bool) {
        for index in 0..self.play.debts.len() {
            let debt = self.play.debts[index];
            if is_meant(&self.view(), &debt) {
                self.pay(index, debt.count);
            }
        }
        self.play.debts.retain(|debt| debt.count > 0);
    }

    fn pay(&mut self, index: usize, count: u32) {
        self.play.debts[index].count -= count;
        let Record { origin, entry, .. } = self.play.debts[index];
        self.count_members(origin, entry, Change::owed(-i64::from(count)));
    }

    /// Those of one group come as one group again, at a spot that is chosen afresh.
    pub fn pay_debts(&mut self, outlet: &mut Outlet<'_>) {
        let mut first = 0;
        while let Some(debt) = self.play.debts.get(first) {
            let mates = self.play.debts[first..].iter();
            let count = mates
                .take_while(|it| (it.ticket.group, it.origin) == (debt.ticket.group, debt.origin))
                .count();
            self.pay_group(first..first + count, outlet);
            first += count;
        }
        self.play.debts.retain(|debt| debt.count > 0);
    }

    fn pay_group(&mut self, debts: core::ops::Range<usize>, outlet: &mut Outlet<'_>) {
        let Record { origin, speed, .. } = self.play.debts[debts.start];
        let mut group = Group::new(origin, speed, outlet);
        let mut streams = self.play.streams.groups;
        for index in debts {
            let debt = self.play.debts[index];
            let entry = &self.plan.script.entries[debt.entry as usize];
            let most = if entry.boss.is_some() {
                1
            } else {
                MAX_MEMBERS_PER_TICK - group.members
            };
            let count = self.view().room_for_debt(&debt).min(most);
            if count == 0 || group.members == MAX_MEMBERS_PER_TICK {
                continue;
            }
            group.returning = entry.boss.and_then(|_| self.absent_boss(debt.ticket));
            let is_new_boss = entry.boss.is_some() && group.returning.is_none();
            if let Err(bound) = self.view().headroom(1, is_new_boss.into()) {
                self.wait_at(bound);
                if bound == Bound::Tickets {
                    break;
                }
                continue;
            }
            let layout = self.layout_of(origin).or(&entry.placement);
            let Some(location) = self.locate(&mut group, layout.site, &mut streams, outlet) else {
                continue;
            };
            let part = Part {
                entry: debt.entry,
                count,
                location,
                offset: debt.offset.map(Into::into),
            };
            self.issue(&mut group, part, &layout, &mut streams, outlet);
            self.pay(index, count);
        }
        self.play.streams.groups = streams;
        self.close(&group, outlet);
    }

    fn layout_of(&self, origin: Origin) -> Layout<'a> {
        match origin {
            Origin::Run { slot, .. } => {
                self.play
                    .runs
                    .layout(slot, self.script, self.plan.script.stride)
            }
            Origin::Camp { camp, .. } => Layout::of(&self.script.camps[camp as usize].placement),
            Origin::Phase { .. } | Origin::Unknown => Layout::default(),
        }
    }
}
