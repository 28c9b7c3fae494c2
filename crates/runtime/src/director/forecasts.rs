//! What a game asks about the future. None of it allocates, and none changes the director.

use alloc::vec::Vec;

use super::Director;
use crate::api::{Forecast, SpawnOrder, Wave};
use crate::base::{Kind, NEVER, Segment};
use crate::forecast::{Counter, Part, waves};
use crate::model::Spots;

impl Director {
    /// The wave that is running or, between waves, the last one. `None` before the first, and in a level without
    /// segments.
    pub fn wave(&self) -> Option<Wave> {
        waves::latest(
            self.level.assuming(Some(&self.live)),
            &self.view()?.state.segments,
        )
    }

    /// The wave that comes next, unless a `goto` leads elsewhere. `None` if there is no other.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let level = compile(
    ///     "segment scouts { spawn 3 grunt }
    ///      segment rest { for: 10s }
    ///      segment siege repeat 4 { spawn 5 * round grunt, spawn 1 to 2 ogre }",
    /// );
    /// let mut director = Director::from_level(&level, 42);
    /// director.tick(&Spots::EMPTY, &mut Vec::new());
    ///
    /// let next = director.next_wave().unwrap();
    /// assert_eq!((next.number, next.total), (2, Some(5)));
    /// let panel: Vec<_> = (director.forecast(next.segment, next.round))
    ///     .map(|(kind, count)| (level.kind_name(kind), count.fewest, count.most))
    ///     .collect();
    /// assert_eq!(panel, [("grunt", 5, Some(5)), ("ogre", 1, Some(2))]);
    /// ```
    pub fn next_wave(&self) -> Option<Wave> {
        waves::next(
            self.level.assuming(Some(&self.live)),
            &self.view()?.state.segments,
        )
    }

    /// Each kind that one round of a segment can spawn, with the fewest and the most. Its bosses' minions count.
    ///
    /// It holds for every seed and player, as long as the game leaves signals and weights as they are now.
    pub fn forecast(&self, segment: Segment, round: u32) -> impl Iterator<Item = (Kind, Forecast)> {
        let each = self.level.kinds();
        let each = each.map(move |kind| {
            (
                kind,
                self.counter()
                    .orders(Part::Round(segment, round), Some(kind)),
            )
        });
        each.filter(|(_, count)| count.most > 0)
            .map(|(kind, count)| (kind, count.into()))
    }

    /// As [`forecast`](Self::forecast), for all kinds together. Of `spawn 20 from horde` it says 20, though each kind
    /// may have anything from none to 20.
    pub fn forecast_total(&self, segment: Segment, round: u32) -> Forecast {
        self.counter()
            .orders(Part::Round(segment, round), None)
            .into()
    }

    /// The most members of a kind that the level can have alive at once, for the size of a pool. `None` if no limit is
    /// known.
    ///
    /// It holds for every seed and player, if signals and weights are as they are now from the start. Members that the
    /// game splits or adopts come on top, and so do those that [`start_at`](Self::start_at) leaves alive.
    pub fn most_alive(&self, kind: Kind) -> Option<u64> {
        self.counter().alive(kind).bounded_most()
    }

    fn counter(&self) -> Counter<'_> {
        Counter::new(self.level.assuming(Some(&self.live)))
    }
}

/// Finds the time to a director's next order, by playing ahead on a copy. Keep it, so that it reuses its memory.
///
#[doc = crate::base::example!()]
/// use wavesmith::{Director, Lookahead, Spots};
///
/// let level = compile("segment build { for: 10s }, segment attack { spawn 5 grunt { delay: 2s } }");
/// let (director, mut lookahead) = (Director::from_level(&level, 42), Lookahead::default());
/// assert_eq!(lookahead.ticks_to_next_spawn(&director, &Spots::EMPTY), Some(12 * 60));
/// ```
#[derive(Debug, Default)]
pub struct Lookahead {
    copy: Option<Director>,
    orders: Vec<SpawnOrder>,
}

impl Lookahead {
    /// The most ticks on which something happens that one question plays. The others cost nothing.
    const MAX_TICKS: u32 = 4096;

    /// How many ticks pass before the one that gives the next order, if the game reports nothing until then; 0 if it
    /// comes on the next. `None` if it waits for the game, such as for a death, or lies over 4,096 busy ticks ahead.
    pub fn ticks_to_next_spawn(&mut self, director: &Director, spots: &Spots<'_>) -> Option<u64> {
        let copy = match &mut self.copy {
            Some(copy) => {
                copy.clone_from(director);
                copy
            }
            None => self.copy.insert(director.clone()),
        };
        for _ in 0..Self::MAX_TICKS {
            let tick = Some(copy.next_wake()).filter(|&tick| tick != NEVER)?;
            copy.sleep_until(tick);
            copy.tick(spots, &mut self.orders);
            if !self.orders.is_empty() {
                return Some(tick - director.now());
            }
        }
        None
    }
}
