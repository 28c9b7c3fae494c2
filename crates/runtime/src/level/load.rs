//! Every way to make a level runs the same load checks.

#[cfg(feature = "json")]
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Contents, Level};
use crate::api::DirectorError;
use crate::forecast::Facts;
use crate::format::{AssetError, StoredLevel};
use crate::model::{Blueprint, Schedule};
use crate::play::CompiledLevel;

impl Level {
    /// The level that plays a plain schedule. Each entry is a kind of its own.
    ///
    /// # Errors
    ///
    /// As [`Schedule::check`].
    pub fn from_schedule(schedule: Schedule) -> Result<Self, DirectorError> {
        Self::load(schedule.into(), Blueprint::check)
    }

    /// Loads a `.wavec` asset, and runs the load checks on it again.
    ///
    /// # Errors
    ///
    /// If the bytes are not an asset, are damaged, or come from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AssetError> {
        Self::load(StoredLevel::from_bytes(bytes)?, Blueprint::check).map_err(AssetError::Invalid)
    }

    /// The level as a `.wavec` asset. Equal levels give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        StoredLevel::from(self.blueprint().clone()).to_bytes()
    }

    /// Loads the JSON form of a level, and runs the load checks on it.
    ///
    /// # Errors
    ///
    /// If the text is not a level, has an unknown field, or comes from a newer release.
    ///
    /// # Example
    ///
    /// ```
    /// let level = wavesmith::Level::from_json(r#"{ "version": 1, "schedule": { "cap": 30 } }"#)?;
    /// assert_eq!(level.schedule().cap, 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "json")]
    pub fn from_json(text: &str) -> Result<Self, AssetError> {
        Self::load(StoredLevel::from_json(text)?, Blueprint::check).map_err(AssetError::Invalid)
    }

    /// The level as indented JSON with a final line end. Defaults are left out.
    #[cfg(feature = "json")]
    pub fn to_json(&self) -> String {
        StoredLevel::from(self.blueprint().clone()).into_json()
    }

    fn load(
        stored: StoredLevel,
        check: fn(&Blueprint) -> Result<(), DirectorError>,
    ) -> Result<Self, DirectorError> {
        let (fingerprint, is_scripted) = (stored.fingerprint(), stored.is_scripted());
        let (blueprint, schedule) = unpack(stored)?;
        check(&blueprint)?;
        Ok(Self(Arc::new(Contents {
            facts: Facts::new(&blueprint),
            compiled: CompiledLevel::new(blueprint, is_scripted),
            schedule,
            fingerprint,
        })))
    }
}

fn unpack(stored: StoredLevel) -> Result<(Blueprint, Schedule), DirectorError> {
    stored
        .into_blueprint()
        .map_err(|cause| DirectorError::Malformed { cause })
}

impl Blueprint {
    /// Checks the blueprint and makes it ready to run.
    ///
    /// # Errors
    ///
    /// The first of [`problems`](Self::problems).
    pub fn build(self) -> Result<Level, DirectorError> {
        self.check()?;
        // By way of the stored form, which the fingerprint is made from. This also makes sure that a level
        // never holds what its asset would lose.
        Level::load(self.into(), |_| Ok(()))
    }
}

impl Schedule {
    /// Runs the load checks.
    ///
    /// # Errors
    ///
    /// The first problem that would make [`Director::new`](crate::Director::new) refuse the schedule.
    ///
    /// # Example
    ///
    /// ```
    /// use wavesmith::{DirectorError, Entry, Schedule, Table};
    ///
    /// let tables = vec![Table::new(vec![Entry::new(7, 1), Entry::new(7, 3)])];
    /// let schedule = Schedule { tables, ..Schedule::default() };
    /// assert_eq!(schedule.check(), Err(DirectorError::DuplicateEntry { id: 7 }));
    /// ```
    pub fn check(&self) -> Result<(), DirectorError> {
        unpack(self.clone().into())?.0.check()
    }
}
