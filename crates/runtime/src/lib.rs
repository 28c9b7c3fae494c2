//! A deterministic spawn director for games.
//!
//! Each tick, a [`Director`] hands the game [`SpawnOrder`]s: what to spawn, how many, how fast and
//! where. The game reports deaths back. The orders depend on nothing but the level, the seed and
//! those calls, so they are the same, bit for bit, on every platform.
//!
//! A [`Level`] usually comes from a `.wave` file, compiled by the `wave` command and loaded with
//! [`Level::from_bytes`]; [`Director`] has an example of playing one. A [`Schedule`] can also be
//! written in code:
//!
//! ```
//! use wavesmith::{Director, Entry, ONE, Phase, Ramp, Schedule, Spots, Table};
//!
//! const GRUNT: u32 = 1;
//! let schedule = Schedule {
//!     cap: 3,
//!     tables: vec![Table::new(vec![Entry::new(GRUNT, 1)])],
//!     // One spawn a second, for a minute of 60 ticks a second.
//!     phases: vec![Phase { rate: Ramp::flat(60 * ONE), ..Phase::new(0, 3600, 0) }],
//!     ..Schedule::default()
//! };
//! let mut director = Director::new(schedule, 42)?;
//!
//! let mut orders = Vec::new();
//! for _ in 0..600 {
//!     director.tick(&Spots::points(&[[0, 0, 0], [100, 0, 0]]), &mut orders);
//! }
//! assert_eq!(director.alive(GRUNT), 3, "the cap holds until something dies");
//!
//! director.died(GRUNT, 1);
//! director.tick(&Spots::EMPTY, &mut orders);
//! assert_eq!(orders.len(), 1);
//! # Ok::<(), wavesmith::DirectorError>(())
//! ```
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for schedules and orders, and properties read into a
//!   struct of your own.
//! - `json`: levels to and from their JSON form.
//!
//! # What stays as it is
//!
//! Later releases keep all that is documented here, give the same orders, and open the assets and
//! saves of earlier ones. Items that are hidden from these pages are for Wavesmith's own tools, and
//! may change in any release; so may `Debug` output and the wording of messages.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod asset;
#[doc(hidden)]
pub mod authoring;
mod check;
mod director;
mod engine;
mod error;
mod event;
mod example;
mod fingerprint;
mod ids;
#[cfg(feature = "json")]
mod json;
mod leash;
mod level;
mod names;
#[cfg(feature = "serde")]
mod omit;
mod order;
mod places;
mod plan;
mod play;
mod progress;
mod properties;
mod random;
mod ratio;
mod reload;
mod reuse;
mod save;
mod schedule;
mod sort;
mod spots;
mod state;
mod why;
mod wire;

pub use asset::AssetError;
pub use director::Director;
pub use error::DirectorError;
pub use event::{Bound, Event, Payload, Target};
pub use ids::{Camp, Checkpoint, EventName, Kind, Segment, Signal, SpotSet, Stage};
pub use leash::{Leash, LeashState, LeashVerdict};
pub use level::Level;
pub use names::UnknownName;
pub use order::{Fate, Source, SpawnOrder, Ticket};
pub use progress::Progress;
#[cfg(feature = "serde")]
pub use properties::PropertyError;
pub use properties::{List, Properties, Value};
pub use ratio::Ratio;
pub use reload::Loss;
pub use save::{DIRECTOR_PLAIN_VERSION, DIRECTOR_VERSION};
pub use schedule::{
    Anchor, Cycle, Entry, Line, Lull, Phase, Ramp, RampShape, Schedule, SpawnLull, Table, Window,
};
pub use spots::{Region, Spots};
pub use why::{Activity, CapOwner, Filler, Reason, Status};

/// 1 in the 16.16 fixed point of ramps, speeds and jitter.
pub const ONE: i32 = 1 << 16;

/// A cap that is no limit at all.
pub const UNCAPPED: u32 = u32::MAX;

/// The [`SpawnOrder::spot`] of an order that had no spot to choose from.
pub const NO_SPOT: u32 = u32::MAX;

/// The most spawns that one phase makes in one tick. A line is one spawn.
pub const MAX_ORDERS_PER_TICK: usize = 16;

/// The most members that one `spawn` gives in one tick.
pub const MAX_MEMBERS_PER_TICK: u32 = 4096;

/// With this many `spawn`s unfinished, rules that spawn wait.
pub const MAX_SPAWNS: u32 = 1024;

/// With this many bosses alive, spawns that could give another wait.
pub const MAX_BOSSES: u32 = 256;

/// With this many orders that have living members, spawns wait.
pub const MAX_TICKETS: u32 = 1 << 16;

/// A tick that never comes.
const NEVER: u64 = u64::MAX;
