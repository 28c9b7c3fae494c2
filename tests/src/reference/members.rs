//! The record of each order that has living or owed members.

use wavesmith::authoring::{SpotsRef, TableId};
use wavesmith::{Ratio, Segment, Ticket};

use super::script::visit::{LEVEL, VisitId};
use super::with::Step;
use super::world::World;
use super::{Model, Order};

/// What a member is, and how it was picked. Both index the model's entries.
#[derive(Clone)]
pub struct Member {
    pub entry: usize,
    /// Any entries that name tables, and then its own or its squad's.
    pub path: Vec<usize>,
}

impl Member {
    /// One that was spawned by name, or picked in the first table.
    pub fn of(entry: usize) -> Self {
        let path = vec![entry];
        Self { entry, path }
    }

    pub fn is_from(&self, level: &Model, table: TableId) -> bool {
        let mut path = self.path.iter();
        path.any(|&entry| level.entries[entry].table == Some(table))
    }
}

/// What gave an order.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// An index into [`World::runs`].
    Run(usize),
    Phase {
        phase: usize,
        visit: VisitId,
    },
    Camp {
        camp: usize,
        slot: usize,
    },
    Adopted(Owner),
}

/// Whose caps and whose `cleared` a member counts towards.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner {
    /// The visit of the level or of a segment.
    pub visit: VisitId,
    pub is_support: bool,
}

/// An order's place in its group.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub group: u32,
    pub member: u32,
    pub members: u32,
}

#[derive(Clone)]
pub struct Record {
    pub ticket: Ticket,
    pub numbering: Numbering,
    pub member: Member,
    pub origin: Origin,
    pub born: u64,
    pub alive: u32,
    /// Members that have to come again.
    pub owed: u32,
    /// The last report, and the tick before which it was made.
    pub health: Option<(Ratio, u64)>,
    pub is_dismissed: bool,
    /// An index into [`World::bosses`].
    pub boss: Option<usize>,
    pub spot: (Option<SpotsRef>, u32),
    /// While it is announced, its order and the tick of that.
    pub incoming: Option<(Order, u64)>,

    // What a member that comes again keeps.
    pub speed: i32,
    /// Which place, and of how many.
    pub place_in_shape: (u32, u32),
    pub withs: Vec<Step>,
    pub warn: u64,
}

impl Origin {
    pub fn owner(self, world: &World<'_>) -> Owner {
        match self {
            Self::Run(run) => world.runs[run].owner,
            Self::Adopted(owner) => owner,
            Self::Phase { visit, .. } => Owner {
                visit,
                is_support: false,
            },
            Self::Camp { .. } => Owner {
                visit: LEVEL,
                is_support: true,
            },
        }
    }

    /// Where its fields are read.
    pub fn visit(self, world: &World<'_>) -> VisitId {
        match self {
            Self::Run(run) => world.runs[run].visit,
            Self::Phase { visit, .. } => visit,
            Self::Camp { .. } | Self::Adopted(_) => LEVEL,
        }
    }

    /// The segment whose cap covers its members.
    pub fn segment(self, world: &World<'_>) -> Option<Segment> {
        world.visits[self.owner(world).visit].segment()
    }
}

/// How many members of the chosen orders are alive.
pub fn alive(world: &World<'_>, chosen: impl Fn(&Record) -> bool) -> u64 {
    let records = world.records.iter().filter(|record| chosen(record));
    records.map(|record| u64::from(record.alive)).sum()
}

/// How many members of the chosen orders are alive or owed.
pub fn alive_or_owed(world: &World<'_>, chosen: impl Fn(&Record) -> bool) -> u64 {
    let records = world.records.iter().filter(|record| chosen(record));
    records
        .map(|record| u64::from(record.alive + record.owed))
        .sum()
}

/// The cost of the living members of the chosen orders.
pub fn load(world: &World<'_>, chosen: impl Fn(&Record) -> bool) -> u64 {
    let cost = |record: &Record| u64::from(world.level.entries[record.member.entry].cost);
    let records = world.records.iter().filter(|record| chosen(record));
    records
        .map(|record| u64::from(record.alive) * cost(record))
        .sum()
}

pub fn forget_empty_records(world: &mut World<'_>) {
    world
        .records
        .retain(|record| record.alive + record.owed > 0);
}

impl Numbering {
    /// The layout is that of "Tickets" in `docs/formats.md`.
    pub fn ticket(self, count: u32, entry: u32) -> Ticket {
        let bytes = [
            &self.group.to_le_bytes()[..],
            &(self.member as u16).to_le_bytes(),
            &u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes(),
            &entry.to_le_bytes(),
        ];
        Ticket::from_bytes(bytes.concat().try_into().expect("these are 12 bytes"))
    }
}
