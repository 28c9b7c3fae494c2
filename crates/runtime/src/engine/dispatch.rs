//! Makes the orders of a plain schedule's phases.

use alloc::vec::Vec;

use super::ledger::Ledger;
use super::pace::{Attempt, Host, Pace};
use super::placer;
use crate::api::{Source, SpawnOrder, Ticket};
use crate::base::random::{GroupStreams, Stream};
use crate::base::{SpotSet, fitting};
use crate::engine::plan::Plan;
use crate::model::{Line, Spots};

pub(crate) struct Dispatch<'a> {
    pub plan: &'a Plan,
    pub ledger: &'a mut Ledger,
    pub streams: &'a mut GroupStreams,
    pub next_group: &'a mut u32,
    pub spots: &'a Spots<'a>,
    pub orders: &'a mut Vec<SpawnOrder>,
}

impl Host for Dispatch<'_> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn spawn(&mut self, phase: u32, pace: &Pace, tick: u64) -> Attempt {
        let plan = self.plan;
        let pool = &plan.pools[plan.phase_pools[phase as usize] as usize];
        let room = self.ledger.room(plan, pool.table);
        let Some(index) = self.ledger.pick(plan, pool, room, &mut self.streams.picks) else {
            return Attempt::Blocked;
        };
        let entry = &plan.entries[index];
        let set = entry
            .spots
            .map(|set| plan.spot_sets[set as usize].as_slice());
        let location = placer::locate(self.spots, set, &mut self.streams.positions);
        let wanted = match &entry.line {
            None => pace.group(tick),
            Some(line) => self.streams.forms.vary(line.min, line.max),
        };
        let members = fitting(wanted, entry.cost.into(), room);
        self.ledger.add(plan, index, members);

        let group = *self.next_group;
        *self.next_group = group.wrapping_add(1);
        let order = SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count: members,
            speed: pace.speed(tick),
            position: location.position,
            spot: location.spot,
            spot_set: entry.spots.map(SpotSet),
            source: Source::Phase { phase },
            group,
            member: 0,
            members,
            ticket: Ticket {
                group,
                member: 0,
                count: members as u16,
                entry: entry.id,
            },
        };
        self.orders.push(order);
        if let Some(line) = &entry.line {
            line_up(self.orders, line, &mut self.streams.spreads);
        }
        Attempt::Spawned { members }
    }

    #[inline]
    fn is_clear(&self) -> bool {
        self.ledger.heads() == 0
    }
}

/// Turns the last order, for a whole group, into an order for each member of a line.
#[inline(never)]
fn line_up(orders: &mut Vec<SpawnOrder>, line: &Line, spreads: &mut Stream) {
    let Some(whole) = orders.pop() else { return };
    orders.extend((0..whole.members).map(|member| {
        let offset = placer::line_offset(line, member, whole.members);
        SpawnOrder {
            count: 1,
            member,
            position: placer::scatter(whole.position, offset, line.spread, spreads),
            ticket: Ticket {
                member: member as u16,
                count: 1,
                ..whole.ticket
            },
            ..whole
        }
    }));
}
