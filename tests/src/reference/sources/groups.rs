//! Turns a group that has been decided into orders.

use wavesmith::Spots;
use wavesmith::authoring::Subject;

use super::picks::Pick;
use crate::reference::members::{Member, Numbering, Origin, Record};
use crate::reference::model::GroupSize;
use crate::reference::places::site::Site;
use crate::reference::places::{self, Location, shapes};
use crate::reference::random::Stream;
use crate::reference::script::bosses;
use crate::reference::script::eval::{self, Dice, to_count};
use crate::reference::script::visit::LEVEL;
use crate::reference::world::World;
use crate::reference::{Event, Order, Source, with};

/// Members that come together.
pub struct Group {
    pub origin: Origin,
    pub members: Vec<Placed>,
    pub speed: i32,
    /// Each member has an order of its own, even if they are all alike.
    pub is_parted: bool,
    pub warn: u64,
}

pub struct Placed {
    pub member: Member,
    pub location: Location,
    /// Which place, and of how many.
    pub place_in_shape: (u32, u32),
}

impl Group {
    /// The group of a phase or a camp.
    pub fn of_pick(
        world: &World<'_>,
        origin: Origin,
        pick: &Pick,
        location: Location,
        speed: i32,
        warn: u64,
    ) -> Self {
        let members = (0..).zip(pick.members()).map(|(place, member)| Placed {
            member,
            location,
            place_in_shape: (place, pick.entries.len() as u32),
        });
        Self {
            origin,
            members: members.collect(),
            speed,
            is_parted: world.level.is_squad(pick.path[pick.path.len() - 1]),
            warn,
        }
    }
}

/// The spot for one more pick of a batch, or of a group that comes again. It shares that of the
/// first, if they have the same `spots`, `near` and `pick_spot`.
pub fn locate_member(
    world: &mut World<'_>,
    origin: Origin,
    path: &[usize],
    first: Option<&Placed>,
    spots: &Spots<'_>,
) -> Option<Location> {
    let site = Site::of_path(world, origin, path);
    if let Some(first) = first
        && site.shares_spot_with(&Site::of_path(world, origin, &first.member.path))
    {
        return Some(first.location);
    }
    let mut stream = world.streams.spawns.spots.clone();
    let location = places::locate(world, &site, spots, &mut stream);
    world.streams.spawns.spots = stream;
    location
}

/// The cost of the smallest group that a phase or camp may give of an entry.
pub fn smallest_cost(world: &World<'_>, entry: usize) -> u64 {
    let entry = &world.level.entries[entry];
    let members = match entry.size {
        GroupSize::Line { min, .. } => min,
        _ => 1,
    };
    u64::from(entry.cost) * u64::from(members)
}

/// The size of an entry's group, if it states one.
pub fn draw_size(world: &World<'_>, entry: usize, stream: &mut Stream) -> Option<u32> {
    match &world.level.entries[entry].size {
        GroupSize::Unstated => None,
        &GroupSize::Line { min, max } => Some(stream.fixed_or_between(min, max)),
        GroupSize::Count(count) => {
            Some(to_count(eval::value(world, LEVEL, &count.ops, Dice::Stream(stream))).max(1))
        }
    }
}

pub fn give(world: &mut World<'_>, group: Group, spread: &mut Stream) {
    let chain = |it: &Placed| with::chain(world, group.origin, &it.member.path);
    let chains = Vec::from_iter(group.members.iter().map(chain));
    let members = group.members.len() as u32;
    let is_parted = group.is_parted || members_differ(world, &group, &chains[0]);
    let (orders, count) = if is_parted {
        (members, 1)
    } else {
        (1, members)
    };
    let number = take_number(world);
    for (member, (placed, withs)) in (0..orders).zip(group.members.into_iter().zip(chains)) {
        let entry = placed.member.entry;
        let numbering = Numbering {
            group: number,
            member,
            members,
        };
        let ticket = numbering.ticket(count, world.level.entries[entry].id);
        let owner = group.origin.owner(world);
        let boss = world.level.boss_of_entry(entry);
        let record = Record {
            ticket,
            numbering,
            member: placed.member,
            origin: group.origin,
            born: world.now,
            alive: count,
            owed: 0,
            health: None,
            is_dismissed: false,
            boss: boss.map(|def| bosses::add(world, def, ticket, owner)),
            spot: (None, 0),
            incoming: None,
            speed: group.speed,
            place_in_shape: placed.place_in_shape,
            withs,
            warn: group.warn,
        };
        issue(world, record, placed.location, spread);
    }
}

pub fn take_number(world: &mut World<'_>) -> u32 {
    world.next_group += 1;
    world.next_group - 1
}

fn members_differ(world: &World<'_>, group: &Group, withs: &[with::Step]) -> bool {
    let level = world.level;
    let Member { entry, ref path } = group.members[0].member;
    let label = match group.origin {
        Origin::Run(run) => world.runs[run].def(level).label.map(Subject::Label),
        _ => None,
    };
    group.members.len() > 1
        && (shapes::parts_members(&Site::of_path(world, group.origin, path))
            || withs.iter().any(|it| it.holds_a_draw(level))
            || level.boss_of_entry(entry).is_some()
            || level.asks_health_of_entry(entry)
            || label.is_some_and(|label| level.asks_health_of(label)))
}

/// Hands the game the order for a new record, or announces it.
pub fn issue(world: &mut World<'_>, mut record: Record, location: Location, spread: &mut Stream) {
    let (level, site) = (
        world.level,
        &Site::of_path(world, record.origin, &record.member.path),
    );
    let (member, members) = record.place_in_shape;
    let mut offset = shapes::offset(site, level.blueprint.up, member, members, spread);
    if let Origin::Run(run) = record.origin {
        offset = [0, 1, 2].map(|axis| offset[axis] + i64::from(world.runs[run].shift[axis]));
    }
    let entry = &level.entries[record.member.entry];
    world.started.insert(Subject::Kind(entry.kind));
    let order = Order {
        entry: entry.id,
        kind: entry.kind,
        count: record.alive,
        speed: record.speed,
        position: places::moved(location.position, offset),
        spot: location.spot,
        spot_set: site.spots.map(|spots| places::handle(level, spots)),
        group: record.numbering.group,
        member: record.numbering.member,
        members: record.numbering.members,
        ticket: record.ticket,
        source: source(world, record.origin),
        properties: with::properties(world, &record),
    };
    record.spot = (site.spots, location.spot);
    if record.warn > 0 {
        record.incoming = Some((order.clone(), world.now + record.warn));
        let delay = record.warn;
        world.output.events.push(Event::Incoming { order, delay });
    } else {
        world.output.orders.push(order);
        if let Some(boss) = record.boss {
            bosses::arrive(world, boss, false);
        }
    }
    world.records.push(record);
}

fn source(world: &World<'_>, origin: Origin) -> Source {
    match origin {
        Origin::Run(run) => {
            let run = &world.runs[run];
            let boss = world.visits[run.visit]
                .boss
                .map(|boss| world.bosses[boss].ticket);
            Source::Spawn {
                spawn: run.spawn.index() as u32,
                boss,
            }
        }
        Origin::Adopted(_) => unreachable!("an adoption gives no order"),
        Origin::Phase { phase, .. } => Source::Phase(phase as u32),
        Origin::Camp { camp, slot } => Source::Camp {
            camp: camp as u32,
            slot: slot as u32,
        },
    }
}
