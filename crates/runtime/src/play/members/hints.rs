//! Finds a ticket's record without a search.

use alloc::vec::Vec;

use crate::api::Ticket;

/// For each hash of a ticket, the index of the newest record that has it. A record whose place was taken has to be
/// searched for. Groups are numbered in turn, so that only happens to one that has outlived many others.
#[derive(Debug, Default)]
pub(super) struct Hints {
    /// Its length is 0 or a power of two.
    indexes: Vec<u32>,
}

impl Clone for Hints {
    fn clone(&self) -> Self {
        Self {
            indexes: self.indexes.clone(),
        }
    }

    /// A rollback leaves most hints right, and a wrong one only costs a search, so they are not copied.
    fn clone_from(&mut self, source: &Self) {
        if self.indexes.len() < source.indexes.len() {
            self.indexes.clone_from(&source.indexes);
        }
    }
}

impl Hints {
    #[inline]
    fn place(&self, ticket: Ticket) -> usize {
        // An odd factor moves a group's later members away from the groups that follow it.
        let hash = ticket
            .group
            .wrapping_add(u32::from(ticket.member).wrapping_mul(0x9e37));
        hash as usize & self.indexes.len().wrapping_sub(1)
    }

    /// It may be another ticket's, or out of range.
    #[inline]
    pub fn get(&self, ticket: Ticket) -> Option<usize> {
        self.indexes.get(self.place(ticket)).map(|&it| it as usize)
    }

    #[inline]
    pub fn set(&mut self, ticket: Ticket, index: usize) {
        let place = self.place(ticket);
        if let Some(hint) = self.indexes.get_mut(place) {
            *hint = index as u32;
        }
    }

    #[inline]
    pub fn has_room_for(&self, records: usize) -> bool {
        records <= self.indexes.len()
    }

    /// Starts again from the tickets of all the records.
    #[cold]
    pub fn grow(&mut self, tickets: impl ExactSizeIterator<Item = Ticket>) {
        self.indexes
            .resize((2 * tickets.len()).next_power_of_two(), 0);
        tickets
            .enumerate()
            .for_each(|(index, ticket)| self.set(ticket, index));
    }
}
