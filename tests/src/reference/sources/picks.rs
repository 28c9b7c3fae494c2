//! One pick from a table that is not plain. See "Scripted picks" in the manual.

use wavesmith::authoring::{self, Contents, IdVec, Price, SquadMember, TableId};
use wavesmith::{Ratio, Spots};

use super::budgets;
use crate::reference::Model;
use crate::reference::caps;
use crate::reference::members::{Member, Origin};
use crate::reference::model::GroupSize;
use crate::reference::places::{self, site::Site};
use crate::reference::random::{Stream, by_weight, fork};
use crate::reference::script::eval::{self, Dice, to_count};
use crate::reference::script::visit::LEVEL;
use crate::reference::world::World;

/// The bags and turns of all tables.
#[derive(Clone)]
pub struct Deals {
    /// How many copies each of the model's entries has dealt from its table's present bag.
    dealt: Vec<u32>,
    deals: IdVec<TableId, u64>,
    /// The entry that came last, and how often in a row.
    turns: IdVec<TableId, (usize, u32)>,
}

/// A path, and the entry of each member that it gives.
#[derive(Clone)]
pub struct Pick {
    pub path: Vec<usize>,
    pub entries: Vec<usize>,
}

/// What one pick is made for.
#[derive(Clone, Copy)]
pub struct Picker<'p> {
    pub world: &'p World<'p>,
    pub spots: &'p Spots<'p>,
    pub origin: Origin,
    pub room: u64,
    pub budget: Option<(&'p [Price], Ratio)>,
    /// The earlier picks of the same batch.
    pub earlier: &'p [Pick],
}

impl Deals {
    pub fn new(level: &Model) -> Self {
        let tables = &level.blueprint.tables;
        let mut turns = tables.map(|_| (0, 0));
        for (table, _) in tables.enumerate() {
            turns[table].0 = level.entries_of_table(table)[0];
        }
        Self {
            dealt: vec![0; level.entries.len()],
            deals: tables.map(|_| 0),
            turns,
        }
    }

    /// One of the entries of a table that can be picked.
    fn choose(
        &mut self,
        world: &World<'_>,
        entries: &[usize],
        stream: &mut Stream,
    ) -> Option<usize> {
        let table = world.level.entries[*entries.first()?].table?;
        match world.level.blueprint.tables[table].pick {
            authoring::Pick::Random => by_weight(entries, |it| weight(world, it), stream),
            authoring::Pick::Shuffled => {
                if entries
                    .iter()
                    .all(|&it| self.dealt[it] >= world.weights[it])
                {
                    for entry in world.level.entries_of_table(table) {
                        self.dealt[entry] = 0;
                    }
                }
                let copies = |it: usize| world.weights[it].saturating_sub(self.dealt[it]).into();
                let labels = [table.index() as u64, self.deals[table]];
                let entry = by_weight(entries, copies, &mut fork(world.streams.bag_seed, labels))?;
                self.dealt[entry] += 1;
                self.deals[table] += 1;
                Some(entry)
            }
            authoring::Pick::InTurn => {
                let (last, given) = self.turns[table];
                self.turns[table] = if entries.contains(&last) && given < world.weights[last] {
                    (last, given + 1)
                } else {
                    (
                        *entries.iter().find(|&&it| it > last).unwrap_or(&entries[0]),
                        1,
                    )
                };
                Some(self.turns[table].0)
            }
        }
    }
}

impl Pick {
    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.entries.iter().map(|&entry| Member {
            entry,
            path: self.path.clone(),
        })
    }
}

impl<'p> Picker<'p> {
    /// For a phase or a camp, which pick one group at a time and have no budget.
    pub fn new(world: &'p World<'p>, spots: &'p Spots<'p>, origin: Origin, room: u64) -> Self {
        Self {
            world,
            spots,
            origin,
            room,
            budget: None,
            earlier: &[],
        }
    }

    /// A path that begins with one of `entries`.
    pub fn path(
        &self,
        entries: &[usize],
        deals: &mut Deals,
        stream: &mut Stream,
    ) -> Option<Vec<usize>> {
        let level = self.world.level;
        let (mut path, mut entries) = (Vec::new(), entries.to_vec());
        loop {
            entries.retain(|&entry| self.can_be_picked(&path, entry));
            let entry = deals.choose(self.world, &entries, stream)?;
            path.push(entry);
            match level.entries[entry].contents {
                Some(Contents::Table(table)) => entries = level.entries_of_table(table),
                _ => return Some(path),
            }
        }
    }

    fn can_be_picked(&self, before: &[usize], entry: usize) -> bool {
        let (level, path) = (self.world.level, [before, &[entry]].concat());
        is_open(self.world, entry)
            && match level.entries[entry].contents {
                Some(Contents::Table(table)) => {
                    let mut inner = level.entries_of_table(table).into_iter();
                    inner.any(|entry| self.can_be_picked(&path, entry))
                }
                _ => {
                    self.fits(&path, &smallest_group(self.world, self.origin, &path))
                        && self.has_spot(&path)
                }
            }
    }

    pub fn has_spot(&self, path: &[usize]) -> bool {
        places::has_spot(
            self.world,
            &Site::of_path(self.world, self.origin, path),
            self.spots,
        )
    }

    pub fn allowance(&self, path: &[usize]) -> u64 {
        let world = self.world;
        let free = caps::inner(world, path).into_iter().map(|cap| {
            let under = self
                .earlier
                .iter()
                .filter(|it| caps::inner(world, &it.path).contains(&cap));
            cap.free(world)
                .saturating_sub(under.map(|it| world.level.cost(&it.entries)).sum())
        });
        free.fold(self.room, u64::min)
    }

    /// Whether the allowance and the budget are enough for these members.
    pub fn fits(&self, path: &[usize], entries: &[usize]) -> bool {
        let level = self.world.level;
        level.cost(entries) <= self.allowance(path)
            && (self.budget)
                .is_none_or(|(prices, left)| budgets::price(level, prices, entries) <= left)
    }

    /// Draws the counts of a squad. For a kind's entry, `size` is cut to the allowance.
    pub fn group(
        &self,
        path: Vec<usize>,
        sizes: &mut Stream,
        size: impl FnOnce(usize, &mut Stream) -> u32,
    ) -> Pick {
        let (world, last) = (self.world, path[path.len() - 1]);
        let entries = match &world.level.entries[last].contents {
            Some(Contents::Squad(squad)) => {
                let drawn = squad_of(world, squad, Some(sizes));
                match self.fits(&path, &drawn) {
                    true => drawn,
                    false => squad_of(world, squad, None),
                }
            }
            _ => {
                let most = caps::how_many_fit(self.allowance(&path), world.level.cost(&[last]));
                vec![last; size(last, sizes).min(most) as usize]
            }
        };
        Pick { path, entries }
    }
}

/// In 16.16.
fn weight(world: &World<'_>, entry: usize) -> u64 {
    match &world.level.entries[entry].live_weight {
        Some(live) => eval::pure(world, LEVEL, live)
            .to_fixed()
            .clamp(0, i64::from(u32::MAX) << 16) as u64,
        None => u64::from(world.weights[entry]) << 16,
    }
}

/// Whether an entry has weight, its `from` has come and its `while` holds.
pub fn is_open(world: &World<'_>, entry: usize) -> bool {
    let def = &world.level.entries[entry];
    weight(world, entry) > 0
        && def.from <= world.now
        && (def.gate.as_ref()).is_none_or(|it| eval::pure(world, LEVEL, it) != Ratio::ZERO)
}

/// The entry of each member.
pub fn smallest_group(world: &World<'_>, origin: Origin, path: &[usize]) -> Vec<usize> {
    let last = path[path.len() - 1];
    let def = &world.level.entries[last];
    match (&def.contents, &def.size, origin) {
        (Some(Contents::Squad(squad)), ..) => squad_of(world, squad, None),
        (_, &GroupSize::Line { min, .. }, Origin::Phase { .. } | Origin::Camp { .. }) => {
            vec![last; min as usize]
        }
        _ => vec![last],
    }
}

/// Without a stream, each draw is at its low end.
fn squad_of(
    world: &World<'_>,
    squad: &[SquadMember],
    mut stream: Option<&mut Stream>,
) -> Vec<usize> {
    let mut entries = Vec::new();
    for line in squad {
        let dice = stream.as_deref_mut().map_or(Dice::Lowest, Dice::Stream);
        let count = to_count(eval::value(world, LEVEL, &line.count.ops, dice));
        entries.extend(vec![world.level.named_entry(line.entry); count as usize]);
    }
    if entries.is_empty() {
        entries.push(world.level.named_entry(squad[0].entry));
    }
    entries
}
