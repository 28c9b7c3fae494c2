//! One batch of a spawn: its size, its room and its picks.

use wavesmith::authoring::Cast;
use wavesmith::{MAX_MEMBERS_PER_TICK, Spots};

use super::groups::{self, Group, Placed};
use super::planned::Plan;
use super::spawns::{self, squad_size};
use super::{budgets, picks};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{Member, Origin};
use crate::reference::random::by_weight;
use crate::reference::script::eval::{self, Dice, GroupField, to_fixed};
use crate::reference::world::World;

/// A batch that only the shared caps could hold back.
pub struct Batch {
    run: usize,
    /// The caps that cover all of it.
    pub caps: Vec<Cap>,
    pub members: u32,
    /// The least that it can cost.
    pub cost: u64,
    contents: Contents,
}

enum Contents {
    /// These entries, over and over.
    Named(Vec<usize>),
    /// A pick among these for each member, as it comes.
    Table(Vec<usize>),
    Planned(Plan),
}

impl Batch {
    pub fn ready(world: &World<'_>, index: usize, spots: &Spots<'_>) -> Option<Self> {
        let (level, run) = (world.level, &world.runs[index]);
        if !run.is_due(world.now) {
            return None;
        }
        let def = run.def(level);
        let table = match def.cast {
            Cast::Named(_) => None,
            Cast::Table(table) => Some(table),
        };
        let caps = caps::of_source(world, Origin::Run(index), table);
        let limit = caps::least(world, &caps, Cap::limit);
        let wanted = spawns::next_batch(world, run);
        let squad = squad_size(def) as u32;
        let size = (wanted.min(run.left.unwrap_or(u32::MAX))).min(MAX_MEMBERS_PER_TICK / squad);
        let mut entries = level.entries_of_spawn(run.spawn);

        let (members, cost, contents) = match table {
            None => {
                let size = size.min(caps::how_many_fit(limit, level.cost(&entries)));
                (
                    size * squad,
                    u64::from(size) * level.cost(&entries),
                    Contents::Named(entries),
                )
            }
            Some(table) if def.spend.is_some() || level.is_scripted(table) => {
                let plan = Plan::new(world, spots, index, wanted, limit);
                let entries = plan.entries();
                (
                    entries.len() as u32,
                    level.cost(&entries),
                    Contents::Planned(plan),
                )
            }
            Some(_) => {
                entries.retain(|&entry| picks::is_open(world, entry));
                let size = size.min(fit_in_own_caps(world, &entries, Cap::limit));
                let fit_now = fit_in_own_caps(world, &entries, Cap::free);
                entries
                    .retain(|&it| Cap::Entry(it).free(world) >= groups::smallest_cost(world, it));
                let cheapest = entries.iter().map(|&it| level.cost(&[it])).min()?;
                let size = size.min(caps::how_many_fit(limit, cheapest));
                if size > fit_now {
                    return None;
                }
                (size, u64::from(size) * cheapest, Contents::Table(entries))
            }
        };
        (members > 0 && cost <= Cap::Run(index).free(world)).then_some(Self {
            run: index,
            caps,
            members,
            cost,
            contents,
        })
    }

    pub fn is_planned(&self) -> bool {
        matches!(self.contents, Contents::Planned(_))
    }

    /// A spawn that holds a reservation may take any reserved room.
    pub fn room(&self, world: &World<'_>) -> u64 {
        let has_reservation = world.runs[self.run].reservation.is_some();
        caps::least(
            world,
            &self.caps,
            if has_reservation {
                Cap::free
            } else {
                Cap::unreserved
            },
        )
    }

    /// Returns how many members came, if any did. That is fewer than all if one found no spot.
    pub fn give(&self, world: &mut World<'_>, spots: &Spots<'_>) -> Option<u32> {
        let room = self.room(world);
        if self.cost > room {
            return None;
        }
        let (level, run) = (world.level, &world.runs[self.run]);
        let (def, warn) = (run.def(level), run.warn);
        let speed = to_fixed(match def.speed.as_ref().filter(|it| it.is_live()) {
            Some(live) => {
                let stream = &mut GroupField::Speed.stream(world);
                eval::value(world, run.visit, &live.ops, Dice::Stream(stream))
            }
            None => run.speed.make(&mut world.streams.batches),
        });
        let members = match &self.contents {
            Contents::Named(squad) => self.place(world, spots, |_, earlier| {
                Some(squad[earlier.len() % squad.len()])
            }),
            Contents::Table(entries) => self.place(world, spots, |world, earlier| {
                self.pick(world, entries, room, earlier)
            }),
            Contents::Planned(plan) => plan.place(world, spots),
        };
        let entries = Vec::from_iter(members.iter().map(|it| it.member.entry));
        if entries.is_empty() {
            return None;
        }
        let group = Group {
            origin: Origin::Run(self.run),
            members,
            speed,
            is_parted: !matches!(&self.contents, Contents::Named(squad) if squad.len() == 1),
            warn,
        };
        let mut spread = world.streams.spawns.spread.clone();
        groups::give(world, group, &mut spread);
        world.streams.spawns.spread = spread;
        if let (Some(budget), Some(prices)) = (&mut world.runs[self.run].budget, &def.spend) {
            *budget = *budget - budgets::price(level, prices, &entries);
        }
        Some(entries.len() as u32)
    }

    /// Finds the entry and the spot of each member in turn, up to the first that lacks either.
    fn place(
        &self,
        world: &mut World<'_>,
        spots: &Spots<'_>,
        entry: impl Fn(&mut World<'_>, &[Placed]) -> Option<usize>,
    ) -> Vec<Placed> {
        let (origin, mut placed) = (Origin::Run(self.run), Vec::new());
        while placed.len() < self.members as usize
            && let Some(entry) = entry(world, &placed)
            && let Some(location) =
                groups::locate_member(world, origin, &[entry], placed.first(), spots)
        {
            placed.push(Placed {
                member: Member::of(entry),
                location,
                place_in_shape: (placed.len() as u32, self.members),
            });
        }
        placed
    }

    /// Picks among the entries that leave room for the rest of the batch.
    fn pick(
        &self,
        world: &mut World<'_>,
        entries: &[usize],
        room: u64,
        earlier: &[Placed],
    ) -> Option<usize> {
        let cost = |entry: usize| world.level.cost(&[entry]);
        let taken: u64 = earlier.iter().map(|it| cost(it.member.entry)).sum();
        let cheapest = self.cost / u64::from(self.members);
        let for_the_rest = (u64::from(self.members) - earlier.len() as u64 - 1) * cheapest;
        let mut fitting = entries.to_vec();
        fitting.retain(|&entry| {
            let alike = earlier.iter().filter(|it| it.member.entry == entry).count() as u64;
            taken + cost(entry) + for_the_rest <= room
                && alike * cost(entry) + groups::smallest_cost(world, entry)
                    <= Cap::Entry(entry).free(world)
        });
        by_weight(
            &fitting,
            |it| world.weights[it].into(),
            &mut world.streams.spawns.picks,
        )
    }
}

/// How many members the entries' own caps allow in all.
fn fit_in_own_caps(
    world: &World<'_>,
    entries: &[usize],
    measure: fn(Cap, &World<'_>) -> u64,
) -> u32 {
    let fit = |&entry: &usize| {
        caps::how_many_fit(
            measure(Cap::Entry(entry), world),
            world.level.entries[entry].cost.into(),
        )
    };
    entries.iter().map(fit).fold(0, u32::saturating_add)
}
