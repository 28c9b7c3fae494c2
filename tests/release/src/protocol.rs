//! What passes between `compare` and a probe, as one line of JSON each way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wavesmith::{Schedule, SpawnOrder};
use wavesmith_compiler::Sources;

/// A level, before it is checked.
#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    /// Text in the language.
    Source {
        /// The root file's path.
        name: String,
        /// The root file.
        text: String,
        /// The files that it may import, by path.
        imports: BTreeMap<String, String>,
    },
    /// A plain schedule.
    Schedule(Schedule),
    /// A `.wavec` asset.
    Asset(Vec<u8>),
}

impl Input {
    /// A file that imports nothing.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Source {
            name: "level.wave".into(),
            text: text.into(),
            imports: BTreeMap::new(),
        }
    }

    /// What the compiler takes, if this is text.
    pub fn sources(&self) -> Option<Sources> {
        let Self::Source {
            name,
            text,
            imports,
        } = self
        else {
            return None;
        };
        let read = |path: &str| {
            imports
                .get(path)
                .cloned()
                .ok_or("there is no such file".into())
        };
        Some(Sources::load(name, text, read))
    }
}

/// A level and how to play it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    /// Seeds the director and the game.
    pub seed: u64,
    /// How many ticks to play of each version.
    pub ticks: u32,
    /// The level, and then the edits of it that are reloaded in turn.
    pub versions: Vec<Input>,
}

/// All that a game might keep on disk.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    /// Seeds the game that goes on from the saves.
    pub seed: u64,
    /// Each version of the level as an asset.
    pub assets: Vec<Vec<u8>>,
    /// Each version of the level as JSON.
    pub json: Vec<String>,
    /// Saves taken during play.
    pub saves: Vec<Save>,
}

/// A director's save, and the game's part of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub version: usize,
    pub bytes: Vec<u8>,
    /// One item for each member.
    pub living: Vec<SpawnOrder>,
}

/// A job for a probe.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Compile and play a case.
    Play(Case),
    /// Open stored files, and play on from each save.
    Resume(Stored),
}

/// What a probe saw. Each string is lines of text.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    /// Whether the level passed the compiler, or the load checks.
    pub accepted: bool,
    /// All that is promised to stay the same.
    pub results: String,
    /// The compiler's errors and warnings.
    pub diagnostics: String,
    /// The runtime's messages for people.
    pub wording: String,
    /// Version 4 saves, and checksums.
    pub save_bytes: String,
    /// What it wrote.
    pub stored: Stored,
}

/// Adds a line to a string.
macro_rules! note {
    ($lines:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        _ = writeln!($lines, $($format)*);
    }};
}
pub(crate) use note;
