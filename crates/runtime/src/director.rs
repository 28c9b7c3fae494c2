use alloc::vec::Vec;
use core::fmt;

use crate::reuse::clone_reusing_memory;
use crate::state::State;
use crate::{DirectorError, Level, Schedule, SpawnOrder, Spots, save};

/// Plays a [`Level`]: call [`tick`](Self::tick) once each fixed step, spawn what it orders, and
/// report what dies.
pub struct Director {
    level: Level,
    state: State,
}

clone_reusing_memory!(Director { level, state });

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
            state: State::new(level.plan(), seed),
            level: level.clone(),
        }
    }

    /// Runs one tick; the first is tick 0. Afterwards, `orders` holds just that tick's orders.
    #[inline]
    pub fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        orders.clear();
        if self.state.now >= self.state.wake {
            self.state.run_tick(self.level.plan(), spots, orders);
        }
        self.state.now = self.state.now.saturating_add(1);
    }

    /// Reports that `count` members of an entry are gone. Returns how many that removed: at most
    /// those alive, and 0 for an unknown id.
    #[inline]
    pub fn died(&mut self, entry: u32, count: u32) -> u32 {
        let plan = self.level.plan();
        let removed = plan
            .ids
            .index(entry)
            .map_or(0, |index| self.state.ledger.remove(plan, index, count));
        if removed > 0 {
            self.state.stir();
        }
        removed
    }

    /// Changes an entry's weight from the next tick on, and returns the one it had; `None` for an
    /// unknown id. The [`schedule`](Self::schedule) keeps its own.
    pub fn set_weight(&mut self, entry: u32, weight: u32) -> Option<u32> {
        let plan = self.level.plan();
        let old = self
            .state
            .ledger
            .set_weight(plan, plan.ids.index(entry)?, weight);
        self.state.stir();
        Some(old)
    }

    /// An entry's live weight; `None` for an unknown id.
    pub fn weight(&self, entry: u32) -> Option<u32> {
        Some(self.state.ledger.entries()[self.level.plan().ids.index(entry)?].weight)
    }

    /// The next tick to run.
    #[inline]
    pub fn now(&self) -> u64 {
        self.state.now
    }

    /// How many members of an entry are alive; 0 for an unknown id.
    pub fn alive(&self, entry: u32) -> u32 {
        self.level
            .plan()
            .ids
            .index(entry)
            .map_or(0, |index| self.state.ledger.entries()[index].alive)
    }

    /// The summed cost of all that is alive.
    pub fn load(&self) -> u64 {
        self.state.ledger.load().try_into().unwrap_or(u64::MAX)
    }

    /// The summed cost of what is alive from one table; 0 for an unknown table.
    pub fn table_load(&self, table: u32) -> u64 {
        self.state
            .ledger
            .table_load(table)
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// Whether the next tick lies in a quiet window or cycle.
    pub fn is_quiet(&self) -> bool {
        self.level.plan().root.quiet.stretch(self.state.now).quiet
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The plain part of the level being played.
    pub fn schedule(&self) -> &Schedule {
        self.level.schedule()
    }

    /// All that [`restore`](Self::restore) needs to go on from here, the same on every platform.
    pub fn save(&self) -> Vec<u8> {
        save::write(&self.level, &self.state)
    }

    /// Goes on from a [`save`](Self::save) of the same level, whatever this director's seed.
    ///
    /// # Errors
    ///
    /// [`Version`](DirectorError::Version), [`Mismatch`](DirectorError::Mismatch),
    /// [`Length`](DirectorError::Length) or [`Corrupt`](DirectorError::Corrupt). A refused save
    /// changes nothing.
    pub fn restore(&mut self, save: &[u8]) -> Result<(), DirectorError> {
        self.state = save::read(&self.level, save)?;
        Ok(())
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
