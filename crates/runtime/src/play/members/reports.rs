//! What the game says of its members.

use super::roster::{Heirloom, Origin, Record, Wound};
use super::tally::Change;
use crate::play::Game;
use crate::{Fate, ONE, Ratio, Ticket};

impl Game<'_> {
    /// Reports on up to `most` members, and returns on how many: none, for a stale ticket.
    pub fn report(&mut self, ticket: Ticket, fate: Fate, most: u32) -> u32 {
        let Some(index) = self.play.roster.find(ticket, self.state.next_group) else {
            return self.report_inherited(ticket, fate, most);
        };
        let record = self.play.roster.records[index];
        let alive = self.state.ledger.entries()[record.entry as usize].alive;
        let count = most.min(record.count).min(alive);
        if count == 0 {
            return 0;
        }
        if let Fate::Split(children @ 1..) = fate {
            self.play.roster.records[index].count += self.multiply(&record, count, children);
        } else {
            self.take_from_ledger(record.entry, count);
            self.depart(index, count, fate);
        }
        count
    }

    /// Returns how many more members there are.
    fn multiply(&mut self, record: &Record, parents: u32, children: u32) -> u32 {
        let entry = record.entry as usize;
        let counted =
            self.state.ledger.entries()[entry].alive + self.play.roster.chains[entry].unclaimed;
        let more = parents.saturating_mul(children - 1);
        let added = self.add_to_ledger(record.entry, more.min(u32::MAX - counted));
        self.count_members(record.origin, record.entry, Change::alive(added));
        added
    }

    /// A ticket from before records were kept says for itself what it stands for.
    fn report_inherited(&mut self, ticket: Ticket, fate: Fate, most: u32) -> u32 {
        let (roster, next_group) = (&mut self.play.roster, self.state.next_group);
        let heritage = &mut roster.heritage;
        let Some(entry) = heritage.entry_of(ticket, next_group) else {
            return 0;
        };
        let place = heritage.seen.binary_search_by_key(&ticket, |it| it.ticket);
        let left = place.map_or(ticket.count.into(), |place| heritage.seen[place].alive);
        let alive = self.state.ledger.entries()[entry as usize].alive;
        let count = (most.min(left)).min(alive.min(roster.chains[entry as usize].inherited));
        if count == 0 {
            return 0;
        }
        let record = Record {
            ticket,
            entry,
            count,
            origin: Origin::Unknown,
            born: 0,
            speed: ONE,
            offset: [0; 3],
            dismissed: false,
            next: None,
        };
        let alive = if let Fate::Split(children @ 1..) = fate {
            let added = self.multiply(&record, count, children);
            self.play.roster.chains[entry as usize].inherited += added;
            left.saturating_add(added)
        } else {
            self.take_from_ledger(entry, count);
            if fate == Fate::NotPlaced {
                self.owe(record);
            }
            self.drop_inherited(entry, count);
            left - count
        };
        let seen = &mut self.play.roster.heritage.seen;
        match place {
            Ok(place) => seen[place].alive = alive,
            Err(place) => seen.insert(place, Heirloom { ticket, alive }),
        }
        count
    }

    /// Returns how many there were to drop.
    fn drop_inherited(&mut self, entry: u32, count: u32) -> u32 {
        let inherited = &mut self.play.roster.chains[entry as usize].inherited;
        let count = count.min(*inherited);
        *inherited -= count;
        self.count_members(Origin::Unknown, entry, Change::alive(-i64::from(count)));
        count
    }

    /// Returns how many there were to remove.
    pub fn died(&mut self, entry: u32, count: u32) -> u32 {
        let removed = self.take_from_ledger(entry, count);
        let roster = &mut self.play.roster;
        let unclaimed = &mut roster.chains[entry as usize].unclaimed;
        if *unclaimed == 0 && removed > 0 {
            roster.bereaved.push(entry);
        }
        *unclaimed += removed;
        removed
    }

    /// Puts the deaths that were reported by entry down to its oldest orders.
    pub fn settle_reports(&mut self) {
        while let Some(entry) = self.play.roster.bereaved.pop() {
            let mut left = core::mem::take(&mut self.play.roster.chains[entry as usize].unclaimed);
            left -= self.drop_inherited(entry, left);
            while left > 0
                && let Some(index) = self.play.roster.oldest(entry as usize)
            {
                let count = left.min(self.play.roster.records[index].count);
                self.depart(index, count, Fate::Killed);
                left -= count;
            }
        }
        self.play.roster.tidy();
    }

    /// Of several reports for one tick, the lowest stands. Returns false for a stale ticket.
    pub fn report_health(&mut self, ticket: Ticket, share: Ratio) -> bool {
        if self.view().living(ticket).is_none() {
            return false;
        }
        let (tick, roster) = (self.state.now, &mut self.play.roster);
        let wound = Wound {
            ticket,
            share,
            tick,
        };
        match roster.wound(ticket, self.state.next_group) {
            Ok(place)
                if roster.wounds[place].tick == tick && roster.wounds[place].share < share => {}
            Ok(place) => roster.wounds[place] = wound,
            Err(place) => roster.wounds.insert(place, wound),
        }
        true
    }

    /// Takes every living member away. With `again`, each that was not dismissed is owed again.
    pub fn remove_all(&mut self, again: bool) {
        self.settle_reports();
        for index in 0..self.play.roster.records.len() {
            let record = self.play.roster.records[index];
            if record.count > 0 {
                self.take_from_ledger(record.entry, record.count);
                if again && !record.dismissed {
                    self.owe(record);
                }
                self.end_boss(&record, false);
                self.depart(index, record.count, Fate::Despawned);
            }
        }
        for entry in 0..self.plan.entries.len() as u32 {
            let count = self.drop_inherited(entry, u32::MAX);
            self.take_from_ledger(entry, count);
        }
    }

    /// Takes members, already gone from the ledger, from their record.
    fn depart(&mut self, index: usize, count: u32, fate: Fate) {
        let (now, roster) = (self.state.now, &mut self.play.roster);
        roster.records[index].count -= count;
        let record = roster.records[index];
        if record.count == 0 {
            roster.live -= 1;
            if let Ok(place) = roster.wound(record.ticket, self.state.next_group) {
                roster.wounds.remove(place);
            }
        }
        if let Some(boss) = self.boss_of(&record) {
            boss.killed |= !boss.ended && !matches!(fate, Fate::Despawned | Fate::NotPlaced);
            boss.ended |= record.count == 0;
        }
        match (fate, record.origin) {
            (Fate::NotPlaced, _) if self.view().is_still_wanted(&record) => {
                self.owe(Record { count, ..record })
            }
            (Fate::KilledAt(tick), Origin::Camp { camp, slot }) => {
                self.note_death(camp, slot, tick.max(record.born).min(now));
            }
            (_, Origin::Camp { camp, slot }) => self.note_death(camp, slot, now),
            _ => {}
        }
        self.count_members(
            record.origin,
            record.entry,
            Change::alive(-i64::from(count)),
        );
    }

    /// Returns how many were added.
    pub fn add_to_ledger(&mut self, entry: u32, count: u32) -> u32 {
        let added = self.state.ledger.add(self.plan, entry as usize, count);
        self.state.ledger.refresh_capped(self.plan, entry as usize);
        added
    }

    fn take_from_ledger(&mut self, entry: u32, count: u32) -> u32 {
        let removed = self.state.ledger.remove(self.plan, entry as usize, count);
        self.state.ledger.refresh_capped(self.plan, entry as usize);
        removed
    }
}
