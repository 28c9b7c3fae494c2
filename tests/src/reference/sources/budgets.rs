//! Prices, and when a spawn's budget is spent.

use wavesmith::Ratio;
use wavesmith::authoring::{Contents, Price};

use super::picks;
use crate::reference::Model;
use crate::reference::members::Origin;
use crate::reference::world::World;

/// What one member of each of these entries comes to.
pub fn price(level: &Model, prices: &[Price], entries: &[usize]) -> Ratio {
    entries.iter().fold(Ratio::ZERO, |sum, &entry| {
        let found = prices
            .iter()
            .find(|it| it.kind == level.entries[entry].kind);
        sum + found.expect("each kind has a price").price
    })
}

pub fn dearest(prices: &[Price]) -> Ratio {
    let prices = prices.iter().map(|it| it.price);
    prices.max().expect("a table gives something")
}

/// Finishes a spawn whose budget can buy nothing more.
pub fn finish_if_spent(world: &mut World<'_>, index: usize) {
    let (level, run) = (world.level, &world.runs[index]);
    let (Some(budget), Some(prices)) = (run.budget, &run.def(level).spend) else {
        return;
    };
    let mut paths = paths(level, &level.entries_of_spawn(run.spawn));
    let is_open = |path: &Vec<usize>| path.iter().all(|&entry| picks::is_open(world, entry));
    if paths.iter().any(is_open) {
        paths.retain(is_open);
    }
    let smallest = |path: &[usize]| picks::smallest_group(world, Origin::Run(index), path);
    if paths
        .iter()
        .all(|it| price(level, prices, &smallest(it)) > budget)
    {
        world.runs[index].left = Some(0);
    }
}

/// Every path that begins with one of these entries.
fn paths(level: &Model, entries: &[usize]) -> Vec<Vec<usize>> {
    let from = |&entry: &usize| match level.entries[entry].contents {
        Some(Contents::Table(table)) => {
            let rests = paths(level, &level.entries_of_table(table)).into_iter();
            rests.map(|rest| [vec![entry], rest].concat()).collect()
        }
        _ => vec![vec![entry]],
    };
    entries.iter().flat_map(from).collect()
}
