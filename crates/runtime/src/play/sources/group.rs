//! Places a group, and turns it into orders and records.

use alloc::vec::Vec;

use super::pick::{Choice, Planner};
use super::{announcements, layout, room, spots};
use crate::api::{SpawnOrder, Ticket};
use crate::base::EntryIndex;
use crate::base::random::GroupStreams;
use crate::engine::placer::{self, Location};
use crate::places::{Layout, Site};
use crate::play::DirectorMut;
use crate::play::members::counts::{self, Change};
use crate::play::members::details::{Details, DetailsId, Path, Spot};
use crate::play::members::roster::{Origin, Record};
use crate::play::members::with::{self, ValueSource};
use crate::play::script::{before_group, bosses};

/// Where one tick's orders go.
pub(crate) struct OrderSink<'a> {
    pub(super) orders: &'a mut Vec<SpawnOrder>,
    pub planner: Planner<'a>,
}

impl<'a> OrderSink<'a> {
    pub fn new(orders: &'a mut Vec<SpawnOrder>, planner: Planner<'a>) -> Self {
        Self { orders, planner }
    }

    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty()
    }
}

/// A group whose orders are being given.
pub(super) struct Group<'a, 'sink> {
    sink: &'a mut OrderSink<'sink>,
    pub streams: &'a mut GroupStreams,
    origin: Origin,
    speed: i32,
    /// The ticks between telling the game of its orders and giving them.
    warn: u64,
    first_order: usize,
    /// So far.
    pub members: u32,
    /// Members that are placed alike share the first spot that was chosen.
    spot: Option<(Site, Location)>,
    pub values: ValueSource,
    /// The absent boss that its next order brings back.
    pub returning: Option<usize>,
}

/// An entry that has a spot, and is ready to have orders given for it.
pub(super) struct Placed<'a> {
    via: Path,
    entry: EntryIndex,
    pub layout: Layout<'a>,
    location: Location,
}

impl<'a, 'sink> Group<'a, 'sink> {
    #[inline]
    pub fn new(
        director: &mut DirectorMut<'_>,
        origin: Origin,
        speed: i32,
        warn: u64,
        streams: &'a mut GroupStreams,
        sink: &'a mut OrderSink<'sink>,
    ) -> Self {
        before_group::note(director);
        let values = ValueSource {
            group: director.engine.next_group,
            earlier: None,
        };
        Self {
            origin,
            speed,
            warn,
            first_order: sink.orders.len(),
            members: 0,
            spot: None,
            values,
            returning: None,
            streams,
            sink,
        }
    }

    pub fn planner(&mut self) -> &mut Planner<'sink> {
        &mut self.sink.planner
    }

    /// `own` is the source's layout. If there is no spot, it asks to try again on the next tick.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn place<'layout>(
        &mut self,
        director: &mut DirectorMut<'_>,
        via: Path,
        entry: EntryIndex,
        own: Layout<'layout>,
    ) -> Option<Placed<'layout>> {
        let layout = layout::of_pick(director.view(), own, &via, entry, self.values.group);
        let location = match self.spot {
            Some((first, location)) if first == layout.site => location,
            _ => self.locate(director, layout.site)?,
        };
        Some(Placed {
            via,
            entry,
            layout,
            location,
        })
    }

    fn locate(&mut self, director: &mut DirectorMut<'_>, site: Site) -> Option<Location> {
        director.wake_next();
        let (planner, positions) = (&mut self.sink.planner, &mut self.streams.positions);
        let location = match site.rule {
            None => director
                .view()
                .locator(planner.spots?)
                .locate(&site, positions),
            Some(_) => {
                let placing =
                    (self.members > 0).then(|| director.engine.next_group.wrapping_sub(1));
                spots::locate(
                    director,
                    planner.spots?,
                    site,
                    (&mut planner.buffers().held_spots, placing),
                    positions,
                )
            }
        }?;
        self.spot.get_or_insert((site, location));
        Some(location)
    }

    /// As [`place`](Self::place), for a group that is all of one entry and so may take that entry's shape.
    #[inline]
    pub fn place_whole<'level>(
        &mut self,
        director: &mut DirectorMut<'level>,
        via: Path,
        entry: EntryIndex,
        own: Layout<'level>,
    ) -> Option<Placed<'level>> {
        self.place(
            director,
            via,
            entry,
            layout::with_shape_of(director.level, entry, own),
        )
    }

    /// Whether each member needs an order of its own.
    #[inline]
    pub fn needs_an_order_each(&self, director: &DirectorMut<'_>, placed: &Placed<'_>) -> bool {
        placed.layout.separates_members()
            || director.level.tables.entries[placed.entry].comes_alone
            || with::draws_for_each(director.view(), self.origin, &placed.via, placed.entry)
    }

    /// Gives a group of one entry, cut to what the bounds allow.
    pub fn give_whole(
        &mut self,
        director: &mut DirectorMut<'_>,
        placed: &Placed<'_>,
        mut members: u32,
    ) {
        let is_separate = self.needs_an_order_each(director, placed);
        if is_separate {
            members = members.min(room::tickets_left(director.view()));
        }
        if director.level.tables.entries[placed.entry].boss.is_some() {
            members = members.min(room::bosses_left(director.view()));
        }
        while self.members < members {
            let offset = placed
                .layout
                .offset(self.members, members, director.level.def.up);
            self.give(
                director,
                placed,
                if is_separate { 1 } else { members },
                offset,
            );
        }
    }

    /// Gives an order for each member of a pick, all at one spot. The source's shape is laid out over `planned`
    /// members; without one, a squad has its own. Returns false if there is no spot.
    pub fn give_singly(
        &mut self,
        director: &mut DirectorMut<'_>,
        choice: &Choice,
        own: Layout<'_>,
        planned: u32,
    ) -> bool {
        let level = director.level;
        let Some(mut placed) = self.place(director, choice.outer, choice.entry, own) else {
            return false;
        };
        let (mut first, mut members) = (0, planned);
        if own.shape.is_none() && choice.is_squad(level) {
            (first, members) = (self.members, choice.members());
            placed.layout = layout::with_shape_of(level, choice.entry, placed.layout);
        }
        placed.via = choice.via(level);
        for (entry, count) in choice.parts(level) {
            placed.entry = entry;
            for _ in 0..count {
                let offset = placed
                    .layout
                    .offset(self.members - first, members, level.def.up);
                self.give(director, &placed, 1, offset);
            }
        }
        true
    }

    /// Gives one order. Its members count as alive at once.
    pub fn give(
        &mut self,
        director: &mut DirectorMut<'_>,
        placed: &Placed<'_>,
        count: u32,
        offset: [i128; 3],
    ) {
        if self.members == 0 {
            director
                .state
                .roster
                .open_group(&mut director.engine.next_group);
        }
        let (
            level,
            origin,
            Placed {
                via,
                layout,
                location,
                ..
            },
        ) = (director.level, self.origin, placed);
        let (entry, spot_set) = (
            level.entry(placed.entry),
            layout.site.spots.map(|spots| level.def.spot_set(spots)),
        );
        let ticket = Ticket {
            group: director.engine.next_group.wrapping_sub(1),
            member: self.members as u16,
            count: count as u16,
            entry: entry.id,
        };
        let spread = layout.spread.unwrap_or_default();
        self.sink.orders.push(SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count,
            speed: self.speed,
            position: placer::scatter(location.position, offset, spread, &mut self.streams.spreads),
            spot: location.spot,
            spot_set,
            group: ticket.group,
            member: self.members,
            members: 0,
            ticket,
            source: origin.source(director.view()),
        });
        self.members += count;
        let details = level.has_details.then(|| {
            self.add_details(
                director,
                Details::new(
                    *via,
                    Spot {
                        set: spot_set,
                        index: location.spot,
                    },
                    self.warn,
                ),
                placed.entry,
            )
        });

        let count = counts::add_to_ledger(director, placed.entry, count);
        director.state.counts.kinds_started[entry.kind] = true;
        if count == 0 {
            return;
        }
        let record = Record {
            ticket,
            entry: placed.entry,
            count,
            origin,
            born: director.engine.now,
            speed: self.speed,
            offset: offset.map(placer::clamp),
            dismissed: false,
            announced: false,
            details,
            next: None,
        };
        counts::count_members(director, &record, Change::alive(count));
        director.state.roster.add(record);
        if let Some(index) = self.returning.take() {
            bosses::resume(director, index, ticket, self.warn > 0);
        } else if let Some(boss) = level.tables.entries[placed.entry].boss {
            bosses::start(
                director,
                boss,
                ticket,
                origin.owner(director.view()),
                self.warn > 0,
            );
        }
    }

    fn add_details(
        &mut self,
        director: &mut DirectorMut<'_>,
        details: Details,
        entry: EntryIndex,
    ) -> DetailsId {
        let id = with::add_order(director, details, self.origin, entry, self.values);
        self.values.earlier = Some((id, entry));
        id
    }

    /// Tells the orders how many members the group came to, and returns that.
    #[inline]
    pub fn close(self, director: &mut DirectorMut<'_>) -> u32 {
        before_group::forget(director);
        for order in &mut self.sink.orders[self.first_order..] {
            order.members = self.members;
        }
        if self.warn > 0 {
            self.sink
                .orders
                .drain(self.first_order..)
                .for_each(|order| announcements::add(director, order, self.warn));
        }
        self.members
    }
}
