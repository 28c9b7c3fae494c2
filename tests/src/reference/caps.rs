//! Caps, and the room that they leave.

use wavesmith::authoring::{Expr, TableId};
use wavesmith::{Segment, UNCAPPED};

use super::members::{self, Origin, Record};
use super::script::eval::{self, to_count};
use super::script::visit::{LEVEL, VisitId};
use super::world::World;

/// The room under a cap that is no limit.
pub const UNLIMITED: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Cap {
    Level,
    Segment(Segment),
    Table(TableId),
    Entry(usize),
    Run(usize),
}

impl Cap {
    /// Whether other sources compete for it, so that room under it can be reserved.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Level | Self::Segment(_) | Self::Table(_))
    }

    pub fn limit(self, world: &World<'_>) -> u64 {
        let limit = match self {
            Self::Level => world.level_cap,
            Self::Segment(segment) => world.segments.caps[segment],
            Self::Table(table) => world.table_caps[table],
            Self::Entry(entry) => world.entry_caps[entry],
            Self::Run(run) => world.runs[run].cap,
        };
        if limit == UNCAPPED {
            UNLIMITED
        } else {
            limit.into()
        }
    }

    fn covers(self, world: &World<'_>, record: &Record) -> bool {
        match self {
            Self::Level => true,
            Self::Segment(segment) => record.origin.segment(world) == Some(segment),
            Self::Table(table) => record.member.is_from(world.level, table),
            Self::Entry(entry) => record.member.path.contains(&entry),
            Self::Run(run) => record.origin == Origin::Run(run),
        }
    }

    /// What living members leave of it.
    pub fn free(self, world: &World<'_>) -> u64 {
        match self.limit(world) {
            UNLIMITED => UNLIMITED,
            limit => limit.saturating_sub(members::load(world, |it| self.covers(world, it))),
        }
    }

    /// What living members and the largest reservation leave of it.
    pub fn unreserved(self, world: &World<'_>) -> u64 {
        let reservations = world.runs.iter().filter_map(|run| run.reservation.as_ref());
        let reserved = reservations.filter(|it| it.under.contains(&self));
        match self.free(world) {
            UNLIMITED => UNLIMITED,
            free => free.saturating_sub(reserved.map(|it| it.cost).max().unwrap_or(0)),
        }
    }
}

/// The caps that cover all of a source's members from a table, whatever their entries.
pub fn of_source(world: &World<'_>, origin: Origin, table: Option<TableId>) -> Vec<Cap> {
    let mut caps = vec![Cap::Level];
    caps.extend(origin.segment(world).map(Cap::Segment));
    caps.extend(table.map(Cap::Table));
    if let Origin::Run(run) = origin {
        caps.push(Cap::Run(run));
    }
    caps
}

/// The caps of a path's entries, and of its tables but the first.
pub fn inner(world: &World<'_>, path: &[usize]) -> Vec<Cap> {
    let tables = path
        .iter()
        .skip(1)
        .filter_map(|&it| world.level.entries[it].table);
    let entries = path.iter().map(|&it| Cap::Entry(it));
    entries.chain(tables.map(Cap::Table)).collect()
}

/// The caps that cover a source's members of one path.
pub fn of_path(world: &World<'_>, origin: Origin, path: &[usize]) -> Vec<Cap> {
    let mut caps = of_source(world, origin, world.level.entries[path[0]].table);
    caps.extend(inner(world, path));
    caps
}

/// Those of all but spawns.
pub fn read_live(world: &mut World<'_>) {
    let (level, blueprint) = (world.level, &world.level.blueprint);
    let read = |world: &World<'_>, visit: VisitId, cap: &Option<Expr>| {
        let live = cap.as_ref().filter(|it| it.is_live())?;
        Some(to_count(eval::pure(world, visit, live)))
    };
    if let Some(cap) = read(world, LEVEL, &blueprint.computed_cap) {
        world.level_cap = cap;
    }
    if let Some(it) = world.segments.running
        && let Some(cap) = read(world, it.visit, &blueprint.segments[it.segment].cap)
    {
        world.segments.caps[it.segment] = cap;
    }
    for (table, def) in blueprint.tables.enumerate() {
        if let Some(cap) = read(world, LEVEL, &def.live_cap) {
            world.table_caps[table] = cap;
        }
    }
    for (entry, def) in level.entries.iter().enumerate() {
        if let Some(cap) = read(world, LEVEL, &def.live_cap) {
            world.entry_caps[entry] = cap;
        }
    }
}

/// The least that `measure` gives for any of the caps.
pub fn least(world: &World<'_>, caps: &[Cap], measure: fn(Cap, &World<'_>) -> u64) -> u64 {
    caps.iter()
        .map(|&cap| measure(cap, world))
        .min()
        .unwrap_or(UNLIMITED)
}

/// How many things of one cost fit in some room.
pub fn how_many_fit(room: u64, cost: u64) -> u32 {
    let count = room.checked_div(cost).unwrap_or(UNLIMITED);
    u32::try_from(count).unwrap_or(u32::MAX)
}
