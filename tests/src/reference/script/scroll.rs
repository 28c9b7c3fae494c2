//! The scroll speed, and the distance that it adds up to.

use wavesmith::Ratio;
use wavesmith::authoring::ScrollDef;

use super::eval::{self, to_ticks};
use super::visit::VisitId;
use crate::reference::Event;
use crate::reference::world::World;

/// Lengths are as written, and speeds are lengths a tick.
#[derive(Clone, Default)]
pub struct Scroll {
    /// Since the level began.
    pub distance: Ratio,
    from: Ratio,
    to: Ratio,
    since: u64,
    over: u64,
}

impl Scroll {
    pub fn speed(&self, now: u64) -> Ratio {
        let elapsed = now - self.since;
        if elapsed >= self.over {
            return self.to;
        }
        self.from + (self.to - self.from) * Ratio::from(elapsed) / Ratio::from(self.over)
    }

    pub fn advance(&mut self, now: u64) {
        self.distance = self.distance + self.speed(now);
    }
}

pub fn change(world: &mut World<'_>, visit: VisitId, def: &ScrollDef) {
    let from = match &def.from {
        Some(from) => eval::read(world, visit, from),
        None => world.scroll.speed(world.now),
    };
    let to = eval::read(world, visit, &def.to);
    let over = def
        .over
        .as_ref()
        .map_or(0, |over| to_ticks(eval::read(world, visit, over)));
    set(world, from, to, over);
}

pub fn stop(world: &mut World<'_>) {
    let speed = world.scroll.speed(world.now);
    if speed != Ratio::ZERO || world.scroll.to != Ratio::ZERO {
        set(world, speed, Ratio::ZERO, 0);
    }
}

fn set(world: &mut World<'_>, from: Ratio, to: Ratio, over: u64) {
    world.scroll = Scroll {
        from,
        to,
        over,
        since: world.now,
        ..world.scroll
    };
    announce(world);
}

pub fn announce(world: &mut World<'_>) {
    let scroll = &world.scroll;
    world.output.events.push(Event::Scroll {
        from: for_the_game(world, scroll.speed(world.now)),
        to: for_the_game(world, scroll.to),
        over: (scroll.since + scroll.over).saturating_sub(world.now),
    });
}

/// A speed in the game's lengths a second.
pub fn for_the_game(world: &World<'_>, speed: Ratio) -> Ratio {
    speed * Ratio::from(world.level.tick_rate()) * world.level.scale()
}
