//! The orders that have living members in the simulated game, oldest first.

use std::collections::{HashMap, VecDeque};

use wavesmith::authoring::LivingOrder;
use wavesmith::{Fate, Kind, Ratio, Source, SpawnOrder, Ticket};

use super::property_sums::{PropertySums, Summed};

/// The members of one order.
#[derive(Clone, Copy, Debug)]
pub(super) struct LiveOrder {
    pub(super) ticket: Ticket,
    pub(super) entry: u32,
    pub(super) kind: Kind,
    pub(super) source: Source,
    pub(super) spawn_tick: u64,
    pub(super) left: u32,
    /// The hit points of each member.
    pub(super) hp: Ratio,
    /// The player's effort so far on the next member to die.
    pub(super) effort_spent: u128,
    /// The highest [`rank`] of the orders up to this one. That is its own, unless it is late.
    highest_rank: u64,
}

/// Numbers the orders of a run from 0.
pub(super) type OrderIndex = usize;

#[derive(Clone, Debug)]
pub(super) struct LiveOrders<'a> {
    /// The first has members left; a later one may have none.
    orders: VecDeque<LiveOrder>,
    first: OrderIndex,
    /// By entry: no order before this one has a living member.
    search_from: HashMap<u32, OrderIndex>,
    /// By ticket number, the orders that came after one that was decided later, because of a `warn`.
    late: HashMap<u64, OrderIndex>,
    pub(super) alive_by_kind: Vec<u64>,
    /// By kind.
    pub(super) has_spawned: Vec<bool>,
    pub(super) sums: PropertySums<'a>,
}

/// Sorts tickets as their orders were decided: by group, and then by member. A ticket's number has the member in its
/// high 32 bits.
fn rank(ticket: u64) -> u64 {
    ticket.rotate_left(32)
}

impl<'a> LiveOrders<'a> {
    pub(super) fn new(kinds: usize, summed: &'a [Summed]) -> Self {
        Self {
            orders: VecDeque::new(),
            first: 0,
            search_from: HashMap::new(),
            late: HashMap::new(),
            alive_by_kind: vec![0; kinds],
            has_spawned: vec![false; kinds],
            sums: PropertySums::new(summed),
        }
    }

    /// Counts an order's members. That is enough for those that can never die.
    #[inline]
    pub(super) fn count(&mut self, order: &SpawnOrder) {
        self.alive_by_kind[order.kind.index()] += u64::from(order.count);
        self.has_spawned[order.kind.index()] = true;
    }

    /// Takes back the [`count`](Self::count) of an announced order that was cancelled.
    pub(super) fn uncount(&mut self, order: &SpawnOrder) {
        let alive = &mut self.alive_by_kind[order.kind.index()];
        *alive = alive.saturating_sub(order.count.into());
    }

    #[inline(always)]
    pub(super) fn push(&mut self, order: LivingOrder, spawn_tick: u64, hp: Ratio) {
        let LivingOrder {
            ticket,
            entry,
            kind,
            count,
            source,
        } = order;
        let highest = self.orders.back().map_or(0, |last| last.highest_rank);
        if rank(ticket.number()) < highest {
            self.late
                .insert(ticket.number(), self.first + self.orders.len());
        }
        self.orders.push_back(LiveOrder {
            highest_rank: highest.max(rank(ticket.number())),
            ticket,
            entry,
            kind,
            source,
            spawn_tick,
            left: count,
            hp,
            effort_spent: 0,
        });
    }

    /// Forgets every order, when all that was alive has gone at once.
    pub(super) fn clear(&mut self) {
        self.first += self.orders.len();
        self.orders.clear();
        self.late.clear();
        self.sums.clear();
    }

    #[inline]
    pub(super) fn oldest(&self) -> Option<(OrderIndex, &LiveOrder)> {
        Some((self.first, self.orders.front()?))
    }

    pub(super) fn set_oldest_effort(&mut self, effort_spent: u128) {
        if let Some(order) = self.orders.front_mut() {
            order.effort_spent = effort_spent;
        }
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &LiveOrder> {
        self.orders.iter().filter(|order| order.left > 0)
    }

    /// The order whose ticket has this number, if it has living members.
    pub(super) fn find(&self, ticket: u64) -> Option<(OrderIndex, LiveOrder)> {
        let index = match self.late.get(&ticket) {
            Some(late) => late - self.first,
            None => self
                .orders
                .partition_point(|order| order.highest_rank < rank(ticket)),
        };
        let order = self.orders.get(index)?;
        (order.ticket.number() == ticket && order.left > 0).then_some((self.first + index, *order))
    }

    /// Follows a report about so many members of the order whose ticket has this number.
    pub(super) fn note_fate(&mut self, ticket: u64, fate: Fate, members: u32) {
        match (self.find(ticket), fate) {
            (Some((index, _)), Fate::Split(children @ 1..)) => {
                self.add_members(index, members.saturating_mul(children - 1))
            }
            (Some((index, _)), _) => _ = self.remove(index, members),
            (None, _) => {}
        }
    }

    /// Adds members to an order that still has some.
    pub(super) fn add_members(&mut self, order_index: OrderIndex, more: u32) {
        let order = &mut self.orders[order_index - self.first];
        let more = more.min(u32::MAX - order.left);
        order.left += more;
        self.alive_by_kind[order.kind.index()] += u64::from(more);
        self.sums.change(order_index - self.first, more.into());
    }

    /// Removes up to `count` members from an order, and returns how many were removed.
    #[inline(always)]
    pub(super) fn remove(&mut self, order_index: OrderIndex, count: u32) -> u32 {
        let Some(order) = order_index
            .checked_sub(self.first)
            .and_then(|index| self.orders.get_mut(index))
        else {
            return 0;
        };
        let removed = count.min(order.left);
        order.left -= removed;
        if removed > 0 {
            order.effort_spent = 0;
        }
        let alive = &mut self.alive_by_kind[order.kind.index()];
        *alive = alive.saturating_sub(removed.into());
        self.sums
            .change(order_index - self.first, -i64::from(removed));
        while let Some(gone) = self.orders.front().filter(|order| order.left == 0) {
            if !self.late.is_empty() {
                self.late.remove(&gone.ticket.number());
            }
            self.orders.pop_front();
            self.sums.forget_oldest();
            self.first += 1;
        }
        removed
    }

    /// Takes out the oldest `count` members of an entry, as the director's `died` does.
    pub(super) fn remove_of_entry(&mut self, entry: u32, mut count: u32) {
        if !self.late.is_empty() {
            // The director goes by when they were decided, which is not the order in which they came.
            let of_entry = (self.first..)
                .zip(&self.orders)
                .filter(|(_, it)| it.entry == entry && it.left > 0);
            let mut oldest =
                Vec::from_iter(of_entry.map(|(index, it)| (rank(it.ticket.number()), index)));
            oldest.sort_unstable();
            oldest
                .into_iter()
                .for_each(|(_, index)| count -= self.remove(index, count));
            return;
        }
        let mut order_index = self.search_from.get(&entry).copied().unwrap_or(0);
        while count > 0 {
            order_index = order_index.max(self.first);
            let Some(index) = self
                .orders
                .range(order_index - self.first..)
                .position(|it| it.entry == entry && it.left > 0)
            else {
                break;
            };
            order_index += index;
            count -= self.remove(order_index, count);
        }
        self.search_from.insert(entry, order_index);
    }
}
