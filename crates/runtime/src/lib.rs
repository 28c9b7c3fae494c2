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
//! - `std`: recordings that are written to a file as the game plays.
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
#[cfg(feature = "std")]
extern crate std;

// Each of these imports only from those above it. A test holds the order.
mod base;

mod model;

mod api;

mod check;

mod format;

mod engine;

mod places;

mod play;

mod forecast;

mod level;

mod director;

#[doc(hidden)]
pub mod authoring;

#[cfg(feature = "serde")]
pub use api::PropertyError;
pub use api::{
    Activity, AdoptError, Bound, CapOwner, DirectorError, Event, Fate, Filler, Forecast, Leash,
    LeashState, LeashVerdict, List, Loss, Payload, Progress, Properties, Reason, Role, Source,
    SpawnOrder, Status, Target, Ticket, Value, Wave,
};
pub use base::{
    Camp, Checkpoint, EventName, Kind, MAX_BOSSES, MAX_MEMBERS_PER_TICK, MAX_ORDERS_PER_TICK,
    MAX_SPAWNS, MAX_TICKETS, NO_SPOT, ONE, Ratio, Segment, Signal, SpotSet, Stage, UNCAPPED,
};
pub use director::{DIRECTOR_PLAIN_VERSION, DIRECTOR_VERSION, Director, Lookahead, RecordingError};
pub use format::AssetError;
pub use level::{Level, PropertyCheckError, UnknownName};
pub use model::{
    Anchor, Cycle, Entry, Line, Lull, Phase, Ramp, RampShape, Region, Schedule, SpawnLull, Spots,
    Table, Window,
};
