//! The handle that a game holds. Its methods only pass calls on: to the engine while the level and the
//! game's calls are all plain, and otherwise to `play`.

mod describe;
mod forecasts;
mod inspection;
mod jumps;
mod queries;
mod recording;
mod reload;
mod reports;
mod save;
mod scene;
mod tooling;
mod why;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

pub use self::forecasts::Lookahead;
pub use self::inspection::{Context, Inspection, Wait};
use self::recording::Recorder;
pub use self::recording::RecordingError;
pub use self::save::{DIRECTOR_PLAIN_VERSION, DIRECTOR_VERSION};
pub use self::tooling::LivingOrder;
use crate::api::{DirectorError, Loss, SpawnOrder};
use crate::level::Level;
use crate::model::{Schedule, Spots};
use crate::play::{DirectorMut, DirectorRef, DirectorState, Snapshot, tick};

/// Plays a [`Level`]: call [`tick`](Self::tick) once each fixed step, spawn what it orders, and
/// [`report`](Self::report) what dies.
///
/// For rollback, keep copies: [`clone_from`](Clone::clone_from) reuses the memory of the old one.
///
#[doc = crate::base::example!()]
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
    level: Level,
    live: DirectorState,
    /// The end of the tick that passed the last checkpoint.
    checkpoint: Option<Box<DirectorState>>,
    /// The one that it was made with. Only a recording reads it.
    seed: u64,
    recorder: Option<Box<Recorder>>,
}

/// A recording belongs to one director. A copy does not record, and copying into a director that does is recorded as
/// a restore.
impl Clone for Director {
    fn clone(&self) -> Self {
        Self {
            seed: self.seed,
            ..Self::with_state(&self.level, self.live.clone(), self.checkpoint.clone())
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let recorded_level = self.recorder.is_some().then(|| self.level.clone());
        self.level.clone_from(&source.level);
        self.live.clone_from(&source.live);
        self.checkpoint.clone_from(&source.checkpoint);
        self.seed = source.seed;
        if let Some(level) = recorded_level {
            self.record_copy(&level);
        }
    }
}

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
        Self {
            seed,
            ..Self::with_state(level, DirectorState::new(level.compiled(), seed), None)
        }
    }

    fn with_state(
        level: &Level,
        live: DirectorState,
        checkpoint: Option<Box<DirectorState>>,
    ) -> Self {
        Self {
            level: level.clone(),
            live,
            checkpoint,
            seed: 0,
            recorder: None,
        }
    }

    /// Becomes another director, but goes on with its own recording.
    fn take_state(&mut self, other: Self) {
        (self.level, self.live, self.checkpoint) = (other.level, other.live, other.checkpoint);
    }

    /// Runs one tick; the first is tick 0. Afterwards, `orders` holds just that tick's orders, and
    /// [`events`](Self::events) its events.
    #[inline]
    pub fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        orders.clear();
        // A director that records is always awake, so that the others' idle ticks need not ask.
        if self.live.engine.now >= self.live.engine.wake {
            if !self.is_plain_and_unrecorded() {
                return self.tick_otherwise(spots, orders);
            }
            self.live.engine.run_tick(self.level.plan(), spots, orders);
        }
        self.live.engine.now = self.live.engine.now.saturating_add(1);
    }

    /// One test for both, since it is on the fast path.
    #[inline]
    fn is_plain_and_unrecorded(&self) -> bool {
        self.live.script.is_none() & self.recorder.is_none()
    }

    #[inline(never)]
    fn tick_otherwise(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        if self.recorder.is_some() {
            return self.tick_recorded(spots, orders);
        }
        let director = &mut self.edit();
        tick::run(director, spots, orders);
        director.engine.now = director.now().saturating_add(1);
        if director.state.log.has_checkpoint() {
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
    #[doc = crate::base::example!()]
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
        self.take_state(save::read(&self.level, save)?);
        self.record_restore();
        Ok(())
    }

    /// A save that [`restore_patchable`](Self::restore_patchable) can open after the level has been edited. Use it for
    /// players' saves. It is larger than a [`save`](Self::save) by the level's asset, less the level's spots.
    pub fn save_patchable(&self) -> Vec<u8> {
        save::patchable::write(self)
    }

    /// Goes on from a [`save_patchable`](Self::save_patchable) of this level or of an earlier edition of it, as
    /// [`reload`](Self::reload) would, and returns what could not be carried over. Tickets stay valid. Unlike a reload,
    /// it also recognises things that were renamed: [`kind_of`](Self::kind_of) says what a ticket's kind is now.
    ///
    /// It opens a strict save too, if [`restore`](Self::restore) would.
    ///
    /// # Errors
    ///
    /// If the save is damaged, or comes from a newer release. A refused save changes nothing.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let mut before = Director::from_level(&compile("spawn 5 grunt { every: 1s }"), 42);
    /// let mut orders = Vec::new();
    /// before.tick(&Spots::EMPTY, &mut orders);
    ///
    /// let patched = compile("spawn 9 soldier { every: 1s }");
    /// let mut after = Director::from_level(&patched, 0);
    /// assert_eq!(after.restore_patchable(&before.save_patchable())?, []);
    /// assert_eq!(after.kind_of(orders[0].ticket), Some(patched.kind("soldier")?));
    /// assert_eq!(after.progress().remaining, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore_patchable(&mut self, save: &[u8]) -> Result<Vec<Loss>, DirectorError> {
        let (restored, losses) = save::patchable::read(&self.level, save)?;
        self.take_state(restored);
        self.record_restore();
        Ok(losses)
    }

    /// A hash of all that a save holds, the same on every platform. Peers in lockstep can compare
    /// it to find that they have drifted apart, as long as they run the same release. It allocates nothing.
    pub fn checksum(&self) -> u64 {
        save::checksum(self)
    }

    /// `None` while the level and the game's calls are all plain.
    #[inline]
    fn view(&self) -> Option<DirectorRef<'_>> {
        self.live.view(self.level.compiled())
    }

    /// For a change that the next tick has to look at.
    #[inline]
    fn edit(&mut self) -> DirectorMut<'_> {
        self.live.edit(self.level.compiled())
    }

    /// For a change that wakes the director by itself, if it must.
    #[inline]
    fn edit_asleep(&mut self) -> DirectorMut<'_> {
        self.live.edit_asleep(self.level.compiled())
    }

    fn checkpoint_snapshot(&self) -> Option<Snapshot> {
        self.checkpoint
            .as_ref()?
            .view(self.level.compiled())
            .map(Snapshot::of_checkpoint)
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
