//! Orders that the game has been warned of. See "Announced orders" in the manual.

use wavesmith::Fate;

use crate::reference::reports;
use crate::reference::script::bosses;
use crate::reference::world::World;

pub fn give_due(world: &mut World<'_>) {
    for index in 0..world.records.len() {
        let record = &mut world.records[index];
        if let Some((order, _)) = record.incoming.take_if(|it| it.1 <= world.now) {
            world.output.orders.push(order);
            if let Some(boss) = record.boss {
                bosses::arrive(world, boss, true);
            }
        }
    }
}

pub fn cancel_dismissed(world: &mut World<'_>) {
    while let Some(index) =
        (world.records.iter()).position(|it| it.is_dismissed && it.incoming.is_some())
    {
        reports::meet_fate(world, index, Fate::Despawned);
    }
}
