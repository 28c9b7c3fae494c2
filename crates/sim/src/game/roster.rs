//! What is alive in the stand-in game, oldest first.

use std::collections::{HashMap, VecDeque};

use wavesmith::{Kind, Ratio, Source, SpawnOrder, Ticket};

/// The members of one order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cohort {
    pub(super) ticket: Ticket,
    pub(super) entry: u32,
    pub(super) kind: Kind,
    pub(super) source: Source,
    pub(super) born: u64,
    pub(super) left: u32,
    /// What each member can take.
    pub(super) hp: Ratio,
    /// The player's effort so far on the next member to die.
    pub(super) wound: u128,
}

/// Numbers the cohorts of a run from 0.
pub(super) type Serial = usize;

#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// The first has members left; a later one may have none.
    cohorts: VecDeque<Cohort>,
    first: Serial,
    /// By entry: no cohort before this one has a living member.
    searched: HashMap<u32, Serial>,
    pub(super) alive_by_kind: Vec<u64>,
}

impl Roster {
    pub(super) fn new(kinds: usize) -> Self {
        Self {
            cohorts: VecDeque::new(),
            first: 0,
            searched: HashMap::new(),
            alive_by_kind: vec![0; kinds],
        }
    }

    /// Counts an order's members. That is enough for those that can never die.
    pub(super) fn count(&mut self, order: &SpawnOrder) {
        self.alive_by_kind[order.kind.index()] += u64::from(order.count);
    }

    pub(super) fn enlist(&mut self, order: &SpawnOrder, born: u64, hp: Ratio) {
        let SpawnOrder {
            ticket,
            entry,
            kind,
            count,
            source,
            ..
        } = *order;
        self.cohorts.push_back(Cohort {
            ticket,
            entry,
            kind,
            source,
            born,
            left: count,
            hp,
            wound: 0,
        });
    }

    pub(super) fn oldest(&self) -> Option<(Serial, &Cohort)> {
        Some((self.first, self.cohorts.front()?))
    }

    pub(super) fn wound_oldest(&mut self, wound: u128) {
        if let Some(cohort) = self.cohorts.front_mut() {
            cohort.wound = wound;
        }
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &Cohort> {
        self.cohorts.iter().filter(|cohort| cohort.left > 0)
    }

    /// The cohort whose ticket has this number, if any of it lives.
    pub(super) fn find(&self, ticket: u64) -> Option<(Serial, Cohort)> {
        // Orders come by group and then by member, and a ticket's number has the member on top.
        let place = |number: u64| number.rotate_left(32);
        let index = self
            .cohorts
            .binary_search_by_key(&place(ticket), |cohort| place(cohort.ticket.number()))
            .ok()?;
        Some((self.first + index, self.cohorts[index])).filter(|(_, cohort)| cohort.left > 0)
    }

    /// Adds members to a cohort that has some.
    pub(super) fn multiply(&mut self, serial: Serial, more: u32) {
        let cohort = &mut self.cohorts[serial - self.first];
        let more = more.min(u32::MAX - cohort.left);
        cohort.left += more;
        self.alive_by_kind[cohort.kind.index()] += u64::from(more);
    }

    /// Takes up to `count` members out of a cohort, and says how many it had to give.
    pub(super) fn remove(&mut self, serial: Serial, count: u32) -> u32 {
        let Some(cohort) = serial
            .checked_sub(self.first)
            .and_then(|index| self.cohorts.get_mut(index))
        else {
            return 0;
        };
        let removed = count.min(cohort.left);
        cohort.left -= removed;
        cohort.wound = 0;
        self.alive_by_kind[cohort.kind.index()] -= u64::from(removed);
        while self
            .cohorts
            .pop_front_if(|cohort| cohort.left == 0)
            .is_some()
        {
            self.first += 1;
        }
        removed
    }

    /// Takes out the oldest `count` members of an entry, as the director's `died` does.
    pub(super) fn remove_of_entry(&mut self, entry: u32, mut count: u32) {
        let mut serial = self.searched.get(&entry).copied().unwrap_or(0);
        while count > 0 {
            serial = serial.max(self.first);
            let Some(index) = self
                .cohorts
                .range(serial - self.first..)
                .position(|it| it.entry == entry && it.left > 0)
            else {
                break;
            };
            serial += index;
            count -= self.remove(serial, count);
        }
        self.searched.insert(entry, serial);
    }
}
