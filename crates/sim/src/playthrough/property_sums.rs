//! Adds up numeric properties, such as `hp`, over the members that come and go.

use std::collections::VecDeque;

use wavesmith::{Director, Properties, Ratio, SpawnOrder};

/// A property to add up: its number in a [`Measure`](crate::Measure), and its name.
pub(crate) type Summed = (u32, String);

/// Each list has a value for every property in turn.
#[derive(Clone, Debug)]
pub(crate) struct PropertySums<'a> {
    pub(crate) properties: &'a [Summed],
    /// Over the living members.
    pub(crate) alive: Vec<Ratio>,
    /// For each order of the last tick, over its members.
    ordered: Vec<Ratio>,
    /// For each of the [`LiveOrders`](super::LiveOrders), of one member.
    each: VecDeque<Ratio>,
}

impl<'a> PropertySums<'a> {
    pub(super) fn new(properties: &'a [Summed]) -> Self {
        Self {
            properties,
            alive: vec![Ratio::ZERO; properties.len()],
            ordered: Vec::new(),
            each: VecDeque::new(),
        }
    }

    /// The sums of one of the last tick's orders.
    pub(crate) fn of_order(&self, position: usize) -> &[Ratio] {
        let count = self.properties.len();
        &self.ordered[position * count..][..count]
    }

    /// Adds a tick's orders. A kind that lacks a property adds nothing to it.
    #[inline]
    pub(super) fn add_orders(&mut self, orders: &[SpawnOrder], director: &Director, can_die: bool) {
        self.ordered.clear();
        if self.properties.is_empty() {
            return;
        }
        for order in orders {
            self.add(Some(director.properties(order)), order.count, can_die);
        }
    }

    /// Adds the members of one order. If they can die, it must also become the newest live order.
    pub(super) fn add(&mut self, properties: Option<Properties<'_>>, count: u32, can_die: bool) {
        for ((_, name), alive) in self.properties.iter().zip(&mut self.alive) {
            let each = properties
                .and_then(|it| it.get(name)?.as_number())
                .unwrap_or_default();
            let all = each * count.into();
            *alive = *alive + all;
            self.ordered.push(all);
            self.each.extend(can_die.then_some(each));
        }
    }

    pub(super) fn clear(&mut self) {
        self.alive.fill(Ratio::ZERO);
        self.each.clear();
    }

    /// Notes that the live order at this position has so many members more, or fewer.
    #[inline]
    pub(super) fn change(&mut self, position: usize, members: i64) {
        let first = position * self.properties.len();
        for (offset, alive) in self.alive.iter_mut().enumerate() {
            *alive = *alive + self.each[first + offset] * members.into();
        }
    }

    #[inline]
    pub(super) fn forget_oldest(&mut self) {
        (0..self.properties.len()).for_each(|_| _ = self.each.pop_front());
    }
}
