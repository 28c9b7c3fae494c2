//! Members that have to come again, after a restart or because the game could not place them.

use wavesmith::{MAX_MEMBERS_PER_TICK, Spots};

use super::groups::{self, Placed};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{self, Numbering, Origin, Record};
use crate::reference::script::bosses;
use crate::reference::world::World;

/// Drops what the chosen orders are owed.
pub fn cancel(world: &mut World<'_>, chosen: impl Fn(&Record) -> bool) {
    for record in world.records.iter_mut().filter(|record| chosen(record)) {
        record.owed = 0;
    }
    members::forget_empty_records(world);
}

/// Drops what is owed to any source that has stopped.
pub fn cancel_unwanted(world: &mut World<'_>) {
    let unwanted = world
        .records
        .iter()
        .filter(|it| !is_still_wanted(world, it));
    let tickets: Vec<_> = unwanted.map(|record| record.ticket).collect();
    cancel(world, |record| tickets.contains(&record.ticket));
}

pub fn give_all(world: &mut World<'_>, spots: &Spots<'_>) {
    let owed = world.records.iter().filter(|record| record.owed > 0);
    let mut groups: Vec<_> = owed.map(|record| record.numbering.group).collect();
    groups.dedup();
    for group in groups {
        give_group(world, group, spots);
    }
    members::forget_empty_records(world);
}

/// Whether a member that the game could not place is to come again.
pub fn is_still_wanted(world: &World<'_>, record: &Record) -> bool {
    !record.is_dismissed
        && match record.origin {
            Origin::Run(run) => !world.runs[run].is_stopped,
            Origin::Phase { visit, .. } => !world.visits[visit].has_ended,
            Origin::Camp { .. } => true,
            Origin::Adopted(_) => false,
        }
}

/// The owed members of one group come as a new group, at one new spot, as far as the caps allow.
fn give_group(world: &mut World<'_>, group: u32, spots: &Spots<'_>) {
    let coming = those_that_can_come(world, group, spots);
    if coming.is_empty() {
        return;
    }
    let members = coming.iter().map(|it| it.1).sum();
    let mut numbering = Numbering {
        group: groups::take_number(world),
        member: 0,
        members,
    };
    let mut spread = world.streams.spawns.spread.clone();
    for (index, count, placed) in coming {
        let entry = placed.member.entry;
        world.records[index].owed -= count;
        let ticket = numbering.ticket(count, world.level.entries[entry].id);
        let boss = world
            .level
            .boss_of_entry(entry)
            .map(|def| bosses::resume(world, index, def, ticket));
        let record = Record {
            ticket,
            numbering,
            born: world.now,
            alive: count,
            owed: 0,
            health: None,
            boss,
            ..world.records[index].clone()
        };
        groups::issue(world, record, placed.location, &mut spread);
        numbering.member += count;
    }
    world.streams.spawns.spread = spread;
}

/// The records of a group that find room and a spot, each with how many of its owed members there is room for.
fn those_that_can_come(
    world: &mut World<'_>,
    group: u32,
    spots: &Spots<'_>,
) -> Vec<(usize, u32, Placed)> {
    let (mut coming, mut allowance) = (Vec::<(usize, u32, Placed)>::new(), MAX_MEMBERS_PER_TICK);
    let mut taken: Vec<(Cap, u64)> = Vec::new();
    for index in 0..world.records.len() {
        if world.records[index].numbering.group != group {
            continue;
        }
        let record = world.records[index].clone();
        let cost = u64::from(world.level.entries[record.member.entry].cost);
        let caps = caps::of_path(world, record.origin, &record.member.path);
        let room = |&cap: &Cap| {
            let taken = taken.iter().filter(|it| it.0 == cap).map(|it| it.1).sum();
            cap.free(world).saturating_sub(taken)
        };
        let room = caps
            .iter()
            .map(room)
            .min()
            .expect("the level's cap covers everything");
        // Each boss needs an order of its own.
        let wanted = if world.level.boss_of_entry(record.member.entry).is_some() {
            record.owed.min(1)
        } else {
            record.owed
        };
        let count = wanted.min(caps::how_many_fit(room, cost)).min(allowance);
        let first = coming.first().map(|it| &it.2);
        if count > 0
            && let Some(location) =
                groups::locate_member(world, record.origin, &record.member.path, first, spots)
        {
            allowance -= count;
            taken.extend(caps.iter().map(|&cap| (cap, u64::from(count) * cost)));
            coming.push((
                index,
                count,
                Placed {
                    member: record.member,
                    location,
                    place_in_shape: record.place_in_shape,
                },
            ));
        }
    }
    coming
}
