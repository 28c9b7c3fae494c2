//! Members that the game made itself. See "Adopted members" in the manual.

use wavesmith::authoring::Subject;
use wavesmith::{Kind, NO_SPOT, ONE, Role, Ticket};

use super::members::{Member, Numbering, Origin, Owner, Record};
use super::script::{bosses, segments};
use super::sources::groups;
use super::world::World;

pub fn adopt(world: &mut World<'_>, kind: Kind, count: u32, role: Role) -> Ticket {
    let entry = world.level.adoption_entry(kind);
    let numbering = Numbering {
        group: groups::take_number(world),
        member: 0,
        members: count,
    };
    let ticket = numbering.ticket(count, world.level.entries[entry].id);
    let owner = Owner {
        visit: segments::innermost(world),
        is_support: role == Role::Support,
    };
    let boss = world.level.boss_of_entry(entry);
    let record = Record {
        ticket,
        numbering,
        member: Member::of(entry),
        origin: Origin::Adopted(owner),
        born: world.now,
        alive: count,
        owed: 0,
        health: None,
        is_dismissed: false,
        boss: boss.map(|def| bosses::add(world, def, ticket, owner)),
        spot: (None, NO_SPOT),
        incoming: None,
        speed: ONE,
        place_in_shape: (0, count),
        withs: Vec::new(),
        warn: 0,
    };
    world.records.push(record);
    world.started.insert(Subject::Kind(kind));
    ticket
}

/// Nothing else has a record yet.
pub fn join_first_segment(world: &mut World<'_>) {
    let visit = segments::innermost(world);
    for record in &mut world.records {
        if let Origin::Adopted(owner) = &mut record.origin {
            owner.visit = visit;
            world
                .started
                .insert(Subject::Kind(world.level.entries[record.member.entry].kind));
            if let Some(boss) = record.boss {
                world.bosses[boss].owner = *owner;
            }
        }
    }
}
