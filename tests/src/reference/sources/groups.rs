//! Turns a group that has been decided into orders.

use wavesmith::Spots;
use wavesmith::authoring::{Placement, Property, Subject};

use crate::reference::members::{Numbering, Origin, Record};
use crate::reference::model::{GroupSize, placement_or};
use crate::reference::places::{self, Location, Surroundings, shapes};
use crate::reference::properties::{Resolver, holds_a_draw};
use crate::reference::random::{Stream, fork};
use crate::reference::script::bosses;
use crate::reference::script::eval::{self, Dice, to_count};
use crate::reference::script::visit::LEVEL;
use crate::reference::world::World;
use crate::reference::{Order, Properties, Source};

/// Members that come together, at one spot.
pub struct Group {
    pub origin: Origin,
    /// The entry of each member, and its spot.
    pub members: Vec<(usize, Location)>,
    /// How many its shape is laid out for.
    pub places_in_shape: u32,
    pub speed: i32,
    /// Each member has an order of its own, even if they are all alike.
    pub is_parted: bool,
}

pub fn surroundings<'a>(world: &World<'a>, game_spots: &'a Spots<'a>) -> Surroundings<'a> {
    Surroundings {
        level: world.level,
        game_spots,
        focus: world.focus,
    }
}

/// Where a source puts an entry: by its own fields, or else the entry's, or else the table's.
pub fn placement(world: &World<'_>, origin: Origin, entry: usize) -> Placement {
    let of_entry = world.level.entries[entry].placement.clone();
    match origin {
        Origin::Phase { .. } => of_entry,
        Origin::Camp { camp, .. } => placement_or(
            &world.level.blueprint.camps.as_slice()[camp].placement,
            &of_entry,
        ),
        Origin::Run(run) => placement_or(
            &world.runs[run].placement,
            &Placement {
                shape: None,
                ..of_entry
            },
        ),
    }
}

/// The spot for one more member of a batch, or of a group that comes again. It shares that of the
/// first member, if they have the same `spots` and `near`.
pub fn locate_member(
    world: &mut World<'_>,
    origin: Origin,
    entry: usize,
    earlier: &[(usize, Location)],
    spots: &Spots<'_>,
) -> Option<Location> {
    let own = placement(world, origin, entry);
    if let Some(&(first, location)) = earlier.first() {
        let first = placement(world, origin, first);
        if (first.spots, first.near) == (own.spots, own.near) {
            return Some(location);
        }
    }
    surroundings(world, spots).locate(&own, &mut world.streams.spawns.spots)
}

/// Whether an entry has weight, and its `from` has come.
pub fn can_be_picked(world: &World<'_>, entry: usize) -> bool {
    world.weights[entry] > 0 && world.level.entries[entry].from <= world.now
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
    let number = take_number(world);
    let members = group.members.len() as u32;
    let is_parted = group.is_parted || members_differ(world, &group);
    let (orders, count) = if is_parted {
        (members, 1)
    } else {
        (1, members)
    };
    for member in 0..orders {
        let (entry, location) = group.members[member as usize];
        let def = &world.level.entries[entry];
        let numbering = Numbering {
            group: number,
            member,
            members,
        };
        let ticket = numbering.ticket(count, def.id);
        let owner = group.origin.owner(world);
        let boss = world.level.boss_of_entry(entry);
        let record = Record {
            ticket,
            numbering,
            entry,
            origin: group.origin,
            born: world.now,
            alive: count,
            owed: 0,
            health: None,
            is_dismissed: false,
            boss: boss.map(|def| bosses::add(world, def, ticket, owner)),
            speed: group.speed,
            place_in_shape: (member, group.places_in_shape),
        };
        issue(world, record, location, spread);
    }
}

pub fn take_number(world: &mut World<'_>) -> u32 {
    world.next_group += 1;
    world.next_group - 1
}

fn members_differ(world: &World<'_>, group: &Group) -> bool {
    let level = world.level;
    let (entry, _) = group.members[0];
    let label = match group.origin {
        Origin::Run(run) => world.runs[run].def(level).label.map(Subject::Label),
        _ => None,
    };
    group.members.len() > 1
        && (shapes::parts_members(&placement(world, group.origin, entry))
            || overrides(world, group.origin)
                .iter()
                .any(|it| holds_a_draw(&it.value))
            || level.boss_of_entry(entry).is_some()
            || level.asks_health_of_entry(entry)
            || label.is_some_and(|label| level.asks_health_of(label)))
}

/// Hands the game the order for a new record.
pub fn issue(world: &mut World<'_>, record: Record, location: Location, spread: &mut Stream) {
    let (level, placement) = (world.level, &placement(world, record.origin, record.entry));
    let (member, members) = record.place_in_shape;
    let mut offset = shapes::offset(placement, level.blueprint.up, member, members, spread);
    if let Origin::Run(run) = record.origin {
        offset = [0, 1, 2].map(|axis| offset[axis] + i64::from(world.runs[run].shift[axis]));
    }
    let entry = &level.entries[record.entry];
    world.started.insert(Subject::Kind(entry.kind));
    world.output.orders.push(Order {
        entry: entry.id,
        kind: entry.kind,
        count: record.alive,
        speed: record.speed,
        position: places::moved(location.position, offset),
        spot: location.spot,
        spot_set: placement.spots.map(|spots| places::handle(level, spots)),
        group: record.numbering.group,
        member: record.numbering.member,
        members: record.numbering.members,
        ticket: record.ticket,
        source: source(world, record.origin),
        properties: properties(world, &record),
    });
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
        Origin::Phase { phase, .. } => Source::Phase(phase as u32),
        Origin::Camp { camp, slot } => Source::Camp {
            camp: camp as u32,
            slot: slot as u32,
        },
    }
}

/// The `with` of a spawn.
fn overrides<'a>(world: &World<'a>, origin: Origin) -> &'a [Property] {
    match origin {
        Origin::Run(run) => &world.runs[run].def(world.level).with,
        _ => &[],
    }
}

fn properties(world: &World<'_>, record: &Record) -> Properties {
    let level = world.level;
    let with = overrides(world, record.origin);
    let of_kind = level.blueprint.kinds[level.entries[record.entry].kind]
        .properties
        .iter();
    let kept = of_kind.filter(|property| with.iter().all(|it| it.name != property.name));
    let values = match record.origin {
        Origin::Run(run) => &world.runs[run].values[..],
        _ => &[],
    };
    let seed = fork(world.streams.property_seed, [0, record.ticket.number()]).seed;
    Resolver {
        values,
        tick_rate: level.tick_rate(),
    }
    .properties(kept.chain(with), seed)
}
