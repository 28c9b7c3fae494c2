//! Turns a group into orders and records.

use alloc::vec::Vec;

use crate::engine::placer::{self, Location};
use crate::places::{Layout, Site, Surroundings};
use crate::play::members::roster::{Origin, Record};
use crate::play::members::tally::Change;
use crate::play::script::eval::{Luck, to_count};
use crate::play::{Game, View};
use crate::random::{GroupStreams, Stream};
use crate::{Camp, MAX_MEMBERS_PER_TICK, Source, SpawnOrder, Ticket};

/// Where one tick's orders go.
pub(crate) struct Outlet<'a> {
    pub orders: &'a mut Vec<SpawnOrder>,
    pub surroundings: Surroundings<'a>,
}

/// A group whose orders are being given.
pub(crate) struct Group {
    origin: Origin,
    speed: i32,
    first_order: usize,
    /// So far.
    pub members: u32,
    /// Members that are placed alike share the first spot that was chosen.
    spot: Option<(Site, Location)>,
    /// The absent boss that its next order brings back.
    pub returning: Option<usize>,
}

/// What one order is for.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub entry: u32,
    pub count: u32,
    pub location: Location,
    pub offset: [i128; 3],
}

impl Group {
    pub fn new(origin: Origin, speed: i32, outlet: &Outlet<'_>) -> Self {
        Self {
            origin,
            speed,
            first_order: outlet.orders.len(),
            members: 0,
            spot: None,
            returning: None,
        }
    }
}

impl View<'_> {
    pub fn source_of(&self, origin: Origin) -> Source {
        match origin {
            Origin::Run { slot, .. } => {
                let run = &self.play.runs.slots[slot as usize];
                Source::Spawn {
                    spawn: run.spawn,
                    boss: run.frame.boss.map(|boss| boss.ticket),
                }
            }
            Origin::Phase { phase, .. } => Source::Phase { phase },
            Origin::Camp { camp, slot } => Source::Camp {
                camp: Camp(camp),
                slot,
            },
            Origin::Unknown => Source::Unknown,
        }
    }

    /// The size that an entry gives its groups, if it does.
    pub fn entry_size(&self, entry: usize, forms: &mut Stream) -> Option<u32> {
        if let Some(line) = self.plan.entries[entry].line {
            return Some(forms.vary(line.min, line.max));
        }
        let count = self.plan.script.entries[entry].count.as_ref()?;
        let count = self
            .evaluate(&count.ops, &self.level_frame(), Luck::Fresh(forms))
            .value;
        Some(to_count(count).clamp(1, MAX_MEMBERS_PER_TICK))
    }
}

impl<'a> Game<'a> {
    /// With no spot near enough, it asks to try again on the next tick.
    pub fn locate(
        &mut self,
        group: &mut Group,
        site: Site,
        streams: &mut GroupStreams,
        outlet: &Outlet<'_>,
    ) -> Option<Location> {
        if let Some((_, location)) = group.spot.filter(|&(first, _)| first == site) {
            return Some(location);
        }
        self.wake_next();
        let location = outlet.surroundings.locate(site, &mut streams.positions)?;
        group.spot.get_or_insert((site, location));
        Some(location)
    }

    /// The layout of a group that a phase or camp picked. `own` is the camp's.
    pub fn entry_layout(&self, entry: usize, own: Layout<'a>) -> Layout<'a> {
        let placement = &self.plan.script.entries[entry].placement;
        let mut layout = own.or(placement);
        layout.shape = layout.shape.or(placement.shape.as_ref());
        layout
    }

    /// Whether each member of a group of one entry needs an order of its own.
    pub fn parts_members(&self, entry: usize, layout: &Layout<'_>) -> bool {
        layout.parts_members() || self.plan.script.entries[entry].comes_alone
    }

    /// Gives a whole group of one entry.
    pub fn issue_alike(
        &mut self,
        mut group: Group,
        whole: Part,
        layout: &Layout<'_>,
        streams: &mut GroupStreams,
        outlet: &mut Outlet<'_>,
    ) {
        let parted = self.parts_members(whole.entry as usize, layout);
        while group.members < whole.count {
            let count = if parted { 1 } else { whole.count };
            let offset = layout.offset(group.members, whole.count, self.script.up);
            self.issue(
                &mut group,
                Part {
                    count,
                    offset,
                    ..whole
                },
                layout,
                streams,
                outlet,
            );
        }
        self.close(&group, outlet);
    }

    /// Gives one order. Its members count as alive at once.
    pub fn issue(
        &mut self,
        group: &mut Group,
        part: Part,
        layout: &Layout<'_>,
        streams: &mut GroupStreams,
        outlet: &mut Outlet<'_>,
    ) {
        if group.members == 0 {
            self.play.roster.open_group(&mut self.state.next_group);
        }
        let (entry, origin) = (&self.plan.entries[part.entry as usize], group.origin);
        let ticket = Ticket {
            group: self.state.next_group.wrapping_sub(1),
            member: group.members as u16,
            count: part.count as u16,
            entry: entry.id,
        };
        let spread = layout.spread.unwrap_or_default();
        outlet.orders.push(SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count: part.count,
            speed: group.speed,
            position: placer::scatter(
                part.location.position,
                part.offset,
                spread,
                &mut streams.spreads,
            ),
            spot: part.location.spot,
            spot_set: outlet.surroundings.set_of(layout.site),
            group: ticket.group,
            member: group.members,
            members: 0,
            ticket,
            source: self.view().source_of(origin),
        });
        group.members += part.count;

        let count = self.add_to_ledger(part.entry, part.count);
        self.play.tallies.kinds_started[entry.kind.index()] = true;
        if count == 0 {
            return;
        }
        self.count_members(origin, part.entry, Change::alive(count));
        self.play.roster.add(Record {
            ticket,
            entry: part.entry,
            count,
            origin,
            born: self.state.now,
            speed: group.speed,
            offset: part.offset.map(placer::clamp),
            dismissed: false,
            next: None,
        });
        if let Some(index) = group.returning.take() {
            self.resume_boss(index, ticket);
        } else if let Some(boss) = self.plan.script.entries[part.entry as usize].boss {
            self.start_boss(boss, ticket, self.view().owner_of(origin));
        }
    }

    /// Tells a group's orders how many members it came to.
    pub fn close(&mut self, group: &Group, outlet: &mut Outlet<'_>) {
        for order in &mut outlet.orders[group.first_order..] {
            order.members = group.members;
        }
    }
}
