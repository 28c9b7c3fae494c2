//! The batch of a spawn whose picks are scripted. It is planned whole before any of it comes.

use wavesmith::{MAX_MEMBERS_PER_TICK, Spots};

use super::budgets;
use super::groups::{self, Placed};
use super::picks::{Deals, Pick, Picker};
use crate::reference::members::Origin;
use crate::reference::random::GroupStreams;
use crate::reference::world::World;

pub struct Plan {
    run: usize,
    picks: Vec<Pick>,
    /// The bags and turns after these picks.
    deals: Deals,
}

impl Plan {
    /// Up to `batch` picks that cost at most `room`.
    pub fn new(world: &World<'_>, spots: &Spots<'_>, index: usize, batch: u32, room: u64) -> Self {
        let (level, run) = (world.level, &world.runs[index]);
        let most = run.left.unwrap_or(u32::MAX).min(MAX_MEMBERS_PER_TICK) as usize;
        let table = level.entries_of_spawn(run.spawn);
        let mut streams = GroupStreams::under(run.salt);
        let mut plan = Self {
            run: index,
            picks: Vec::new(),
            deals: world.deals.clone(),
        };
        while plan.picks.len() < batch as usize && plan.entries().len() < most {
            let so_far = plan.entries();
            let prices = run.def(level).spend.as_deref();
            let picker = Picker {
                budget: (prices.zip(run.budget))
                    .map(|(prices, left)| (prices, left - budgets::price(level, prices, &so_far))),
                earlier: &plan.picks,
                ..Picker::new(world, spots, Origin::Run(index), room - level.cost(&so_far))
            };
            let Some(path) = picker.path(&table, &mut plan.deals, &mut streams.picks) else {
                break;
            };
            let mut pick = picker.group(path, &mut streams.sizes, |_, _| 1);
            pick.entries.truncate(most - so_far.len());
            plan.picks.push(pick);
        }
        plan
    }

    /// The entry of each member.
    pub fn entries(&self) -> Vec<usize> {
        self.picks
            .iter()
            .flat_map(|it| it.entries.clone())
            .collect()
    }

    /// Finds a spot for each pick, up to the first that has none. If any has one, the plan's bags and turns are kept.
    pub fn place(&self, world: &mut World<'_>, spots: &Spots<'_>) -> Vec<Placed> {
        let has_shape = world.runs[self.run].placement.shape.is_some();
        let mut placed: Vec<Placed> = Vec::new();
        for pick in &self.picks {
            let Some(location) = groups::locate_member(
                world,
                Origin::Run(self.run),
                &pick.path,
                placed.first(),
                spots,
            ) else {
                break;
            };
            let (first, places) = match has_shape {
                true => (placed.len(), self.entries().len()),
                false => (0, pick.entries.len()),
            };
            placed.extend((first..).zip(pick.members()).map(|(place, member)| Placed {
                member,
                location,
                place_in_shape: (place as u32, places as u32),
            }));
        }
        if !placed.is_empty() {
            world.deals = self.deals.clone();
        }
        placed
    }
}
