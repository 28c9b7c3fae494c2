//! The scroll speed, and the distance that it adds up to.

use super::events;
use super::frame::Frame;
use crate::api::Event;
use crate::base::Ratio;
use crate::model::{Blueprint, ScrollDef};
use crate::play::DirectorMut;
use crate::play::changes::{self, Input};

/// The level's scroll speed and distance, in lengths as written and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScrollState {
    /// The tick on which the speed was set.
    pub since: u64,
    /// The distance on that tick.
    pub base: Ratio,
    pub from: Ratio,
    pub to: Ratio,
    /// The ticks that it takes to get from one to the other.
    pub over: u64,
}

impl ScrollState {
    /// What `tick` adds to the distance.
    pub fn speed(&self, tick: u64) -> Ratio {
        match self.curve_left(tick) {
            0 => self.to,
            left => self.to - (self.to - self.from) * left.into() / self.over.into(),
        }
    }

    pub fn curve_left(&self, tick: u64) -> u64 {
        self.over.saturating_sub(tick.saturating_sub(self.since))
    }

    /// The sum of the speeds on all ticks before `tick`.
    pub fn distance(&self, tick: u64) -> Ratio {
        let ticks = tick.saturating_sub(self.since);
        let curved = ticks.min(self.over);
        let mut distance = self.base + self.to * (ticks - curved).into();
        if curved > 0 {
            let mean = (self.from + self.speed(self.since + curved - 1)) / 2.into();
            distance = distance + mean * curved.into();
        }
        distance
    }

    fn is_still(&self, tick: u64) -> bool {
        self.to == Ratio::ZERO && self.curve_left(tick) == 0
    }
}

/// `None` stops it.
pub(crate) fn set(director: &mut DirectorMut<'_>, scroll: Option<&ScrollDef>, frame: &Frame) {
    let (now, old) = (director.now(), director.state.scroll);
    let mut new = ScrollState {
        since: now,
        base: old.distance(now),
        ..ScrollState::default()
    };
    match scroll {
        None if old.is_still(now) => return,
        None => {}
        Some(ScrollDef { from, to, over }) => {
            new.from = from
                .as_ref()
                .map_or(old.speed(now), |from| director.read(from, frame));
            new.to = director.read(to, frame);
            new.over = over
                .as_ref()
                .map_or(0, |over| director.read_ticks(over, frame));
        }
    }
    director.state.scroll = new;
    changes::note(director, Input::Scroll);
    announce(director);
}

pub(super) fn announce(director: &mut DirectorMut<'_>) {
    let (def, scroll, now) = (&director.level.def, director.state.scroll, director.now());
    let (from, to) = (
        per_second(def, scroll.speed(now)),
        per_second(def, scroll.to),
    );
    events::announce(
        director,
        Event::Scroll {
            from,
            to,
            over: scroll.curve_left(now),
        },
    );
}

/// A scroll speed as the game is told it.
pub(crate) fn per_second(def: &Blueprint, speed: Ratio) -> Ratio {
    scaled(def, speed * def.tick_rate.into())
}

/// A length in the game's units.
pub(crate) fn scaled(def: &Blueprint, length: Ratio) -> Ratio {
    def.scale.map_or(length, |scale| length * scale)
}
