//! Places a group, and turns it into orders and records.

use alloc::vec::Vec;

use crate::api::{SpawnOrder, Ticket};
use crate::base::random::GroupStreams;
use crate::base::{EntryIndex, TableId};
use crate::engine::placer::{self, Location};
use crate::model::Spots;
use crate::places::{Layout, Locator, Site};
use crate::play::members::counts::{self, Change};
use crate::play::members::roster::{Origin, Record};
use crate::play::script::bosses;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

/// Where one tick's orders go, and what their spots are chosen from.
pub(crate) struct OrderSink<'a> {
    orders: &'a mut Vec<SpawnOrder>,
    pub(super) locator: Locator<'a>,
}

impl<'a> OrderSink<'a> {
    pub fn new(
        level: &'a CompiledLevel,
        spots: &'a Spots<'a>,
        focus: [i32; 3],
        orders: &'a mut Vec<SpawnOrder>,
    ) -> Self {
        Self {
            orders,
            locator: level.locator(spots, focus),
        }
    }
}

/// A group whose orders are being given.
pub(super) struct Group<'a, 'sink> {
    sink: &'a mut OrderSink<'sink>,
    pub streams: &'a mut GroupStreams,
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
pub(super) struct Part {
    pub entry: EntryIndex,
    pub count: u32,
    pub location: Location,
    pub offset: [i128; 3],
}

impl<'a, 'sink> Group<'a, 'sink> {
    pub fn new(
        origin: Origin,
        speed: i32,
        streams: &'a mut GroupStreams,
        sink: &'a mut OrderSink<'sink>,
    ) -> Self {
        Self {
            origin,
            speed,
            first_order: sink.orders.len(),
            members: 0,
            spot: None,
            returning: None,
            streams,
            sink,
        }
    }

    /// With no spot near enough, it asks to try again on the next tick.
    pub fn locate(&mut self, director: &mut DirectorMut<'_>, site: Site) -> Option<Location> {
        if let Some((_, location)) = self.spot.filter(|&(first, _)| first == site) {
            return Some(location);
        }
        director.wake_next();
        let location = self
            .sink
            .locator
            .locate(site, &mut self.streams.positions)?;
        self.spot.get_or_insert((site, location));
        Some(location)
    }

    /// Gives the whole of a group of one entry.
    pub fn give_whole(
        mut self,
        director: &mut DirectorMut<'_>,
        entry: EntryIndex,
        members: u32,
        location: Location,
        layout: &Layout<'_>,
    ) {
        let count = if needs_an_order_each(director.level, entry, layout) {
            1
        } else {
            members
        };
        while self.members < members {
            let offset = layout.offset(self.members, members, director.level.def.up);
            self.give(
                director,
                Part {
                    entry,
                    count,
                    location,
                    offset,
                },
                layout,
            );
        }
        self.close();
    }

    /// Gives one order. Its members count as alive at once.
    pub fn give(&mut self, director: &mut DirectorMut<'_>, part: Part, layout: &Layout<'_>) {
        if self.members == 0 {
            director
                .state
                .roster
                .open_group(&mut director.engine.next_group);
        }
        let (level, origin) = (director.level, self.origin);
        let entry = level.entry(part.entry);
        let ticket = Ticket {
            group: director.engine.next_group.wrapping_sub(1),
            member: self.members as u16,
            count: part.count as u16,
            entry: entry.id,
        };
        let spread = layout.spread.unwrap_or_default();
        self.sink.orders.push(SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count: part.count,
            speed: self.speed,
            position: placer::scatter(
                part.location.position,
                part.offset,
                spread,
                &mut self.streams.spreads,
            ),
            spot: part.location.spot,
            spot_set: layout.site.spots.map(|spots| level.def.spot_set(spots)),
            group: ticket.group,
            member: self.members,
            members: 0,
            ticket,
            source: origin.source(director.view()),
        });
        self.members += part.count;

        let count = counts::add_to_ledger(director, part.entry, part.count);
        director.state.counts.kinds_started[entry.kind] = true;
        if count == 0 {
            return;
        }
        counts::count_members(director, origin, part.entry, Change::alive(count));
        director.state.roster.add(Record {
            ticket,
            entry: part.entry,
            count,
            origin,
            born: director.engine.now,
            speed: self.speed,
            offset: part.offset.map(placer::clamp),
            dismissed: false,
            next: None,
        });
        if let Some(index) = self.returning.take() {
            bosses::resume(director, index, ticket);
        } else if let Some(boss) = level.tables.entries[part.entry].boss {
            bosses::start(director, boss, ticket, origin.owner(director.view()));
        }
    }

    /// Tells the orders how many members the group came to, and returns that.
    pub fn close(self) -> u32 {
        for order in &mut self.sink.orders[self.first_order..] {
            order.members = self.members;
        }
        self.members
    }
}

/// The layout of a whole group that a phase or camp picked. `own` is the camp's.
pub(super) fn layout_of_pick<'a>(
    level: &'a CompiledLevel,
    entry: EntryIndex,
    own: Layout<'a>,
) -> Layout<'a> {
    let placement = &level.tables.entries[entry].placement;
    let mut layout = own.or(placement);
    layout.shape = layout.shape.or(placement.shape.as_ref());
    layout
}

/// Whether each member of a group of one entry needs an order of its own.
pub(super) fn needs_an_order_each(
    level: &CompiledLevel,
    entry: EntryIndex,
    layout: &Layout<'_>,
) -> bool {
    layout.separates_members() || level.tables.entries[entry].comes_alone
}

/// Whether any entry of a table has a spot near enough. It draws from a copy of the stream.
pub(super) fn table_has_spot(
    director: DirectorRef<'_>,
    table: TableId,
    own: Layout<'_>,
    spots: &Spots<'_>,
) -> bool {
    let (level, mut positions) = (director.level, director.engine.group_streams.positions);
    let locator = level.locator(spots, director.state.focus);
    let mut sites = level
        .entries_of(table)
        .map(|entry| own.or(&level.tables.entries[entry].placement).site);
    sites.any(|site| locator.locate(site, &mut positions).is_some())
}
