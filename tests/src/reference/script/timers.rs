//! `held`.

use wavesmith::Ratio;
use wavesmith::authoring::{Scope, TimerId};

use super::eval;
use super::visit::{LEVEL, VisitId};
use crate::reference::world::World;

/// Tests the condition of each of a visit's timers. Inner ones come first in the list.
pub fn sample(world: &mut World<'_>, visit: VisitId) {
    for (timer, def) in world.level.blueprint.timers.enumerate() {
        if def.scope == world.visits[visit].scope {
            let holds = eval::pure(world, visit, &def.condition) != Ratio::ZERO;
            let since = &mut world.visits[visit].held_since;
            match holds {
                true => _ = since.entry(timer).or_insert(world.now),
                false => _ = since.remove(&timer),
            }
        }
    }
}

/// `None` where the timer's round or stage has ended.
pub fn read(world: &World<'_>, visit: VisitId, timer: TimerId) -> Option<u64> {
    let scope = world.level.blueprint.timers[timer].scope;
    let visit = &world.visits[if scope == Scope::Level { LEVEL } else { visit }];
    (visit.scope == scope && !visit.has_ended).then(|| {
        visit
            .held_since
            .get(&timer)
            .map_or(0, |since| world.now - since)
    })
}
