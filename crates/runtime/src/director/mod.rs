mod jumps;
mod queries;
mod reports;
mod tooling;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::play::{Game, Play};
use crate::random::mix;
use crate::reuse::clone_reusing_memory;
use crate::state::State;
use crate::{DirectorError, Level, Schedule, SpawnOrder, Spots, save};

/// Plays a [`Level`]: call [`tick`](Self::tick) once each fixed step, spawn what it orders, and
/// [`report`](Self::report) what dies.
///
/// For rollback, keep copies: [`clone_from`](Clone::clone_from) reuses the memory of the old one.
///
#[doc = crate::example::example!()]
/// use wavesmith::{Director, Fate, Spots};
///
/// let level = compile("segment skirmish { spawn 3 grunt { every: 1s } }");
/// let mut director = Director::from_level(&level, 42);
/// let (mut orders, mut spawned_on) = (Vec::new(), Vec::new());
/// while !director.is_finished() {
///     let tick = director.now();
///     director.tick(&Spots::points(&[[0, 0, 0], [100, 0, 0]]), &mut orders);
///     for order in &orders {
///         spawned_on.push(tick);
///         // A game would keep the ticket with the enemy, until it dies.
///         director.report(order.ticket, Fate::Killed);
///     }
/// }
/// assert_eq!(spawned_on, [0, 60, 120]);
/// ```
pub struct Director {
    pub(crate) level: Level,
    pub(crate) live: Moment,
    /// The end of the tick that passed the last checkpoint.
    pub(crate) checkpoint: Option<Box<Moment>>,
}

clone_reusing_memory!(Director {
    level,
    live,
    checkpoint
});

/// All that changes as a level plays.
#[derive(Debug)]
pub(crate) struct Moment {
    pub state: State,
    /// `None` while the level and the game's calls are all plain.
    pub play: Option<Box<Play>>,
}

clone_reusing_memory!(Moment { state, play });

impl Director {
    /// Shorthand for [`Level::from_schedule`] and [`from_level`](Self::from_level).
    ///
    /// # Errors
    ///
    /// As [`Schedule::check`].
    pub fn new(schedule: Schedule, seed: u64) -> Result<Self, DirectorError> {
        Ok(Self::from_level(&Level::from_schedule(schedule)?, seed))
    }

    /// A director at the start of `level`. The seed decides every random choice.
    pub fn from_level(level: &Level, seed: u64) -> Self {
        let live = Moment {
            state: State::new(level.plan(), seed),
            play: level
                .is_scripted()
                .then(|| Box::new(Play::new(level, seed))),
        };
        Self {
            level: level.clone(),
            live,
            checkpoint: None,
        }
    }

    /// Runs one tick; the first is tick 0. Afterwards, `orders` holds just that tick's orders, and
    /// [`events`](Self::events) its events.
    #[inline]
    pub fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        orders.clear();
        let state = &mut self.live.state;
        if state.now >= state.wake {
            if self.live.play.is_some() {
                return self.tick_scripted(spots, orders);
            }
            state.run_tick(self.level.plan(), spots, orders);
        }
        state.now = state.now.saturating_add(1);
    }

    #[inline(never)]
    fn tick_scripted(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        let Moment {
            state,
            play: Some(play),
        } = &mut self.live
        else {
            return;
        };
        Game::new(&self.level, state, play).run_tick(spots, orders);
        state.now = state.now.saturating_add(1);
        if play.log.marked.is_some() {
            match &mut self.checkpoint {
                Some(checkpoint) => (**checkpoint).clone_from(&self.live),
                None => self.checkpoint = Some(Box::new(self.live.clone())),
            }
        }
    }

    /// All that [`restore`](Self::restore) needs to go on from here, the same on every platform.
    /// It does not hold the last tick's orders and events: act on those first.
    pub fn save(&self) -> Vec<u8> {
        save::write(self)
    }

    /// Goes on from a [`save`](Self::save) of the same level, whatever this director's seed.
    ///
    /// # Errors
    ///
    /// [`Version`](DirectorError::Version), [`Mismatch`](DirectorError::Mismatch),
    /// [`Length`](DirectorError::Length) or [`Corrupt`](DirectorError::Corrupt). A refused save
    /// changes nothing.
    ///
    #[doc = crate::example::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let level = compile("spawn 5 to 500 grunt");
    /// let mut saved = Director::from_level(&level, 42);
    /// let mut loaded = Director::from_level(&level, 0);
    /// loaded.restore(&saved.save())?;
    ///
    /// let (mut orders, mut again) = (Vec::new(), Vec::new());
    /// saved.tick(&Spots::EMPTY, &mut orders);
    /// loaded.tick(&Spots::EMPTY, &mut again);
    /// assert_eq!(orders, again);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore(&mut self, save: &[u8]) -> Result<(), DirectorError> {
        *self = save::read(&self.level, save)?;
        Ok(())
    }

    /// A hash of all that a save holds, the same on every platform. Peers in lockstep can compare
    /// it to find that they have drifted apart, as long as they run the same release.
    pub fn checksum(&self) -> u64 {
        crate::fingerprint::Fingerprint(mix(4)).bytes(&self.save())
    }
}

impl fmt::Debug for Director {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Director")
            .field("level", &self.level)
            .field("now", &self.now())
            .field("load", &self.load())
            .finish_non_exhaustive()
    }
}
