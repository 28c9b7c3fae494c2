//! Plays a level without a game.
//!
//! A [`Playthrough`] stands in for the game: it ticks a director, replays recorded [`Calls`], and can
//! kill each member after a fixed lifetime. The crate does no I/O.
//!
//! ```
//! use wavesmith::{Director, Entry, ONE, Phase, Ramp, Schedule, Table};
//! use wavesmith_sim::{Calls, Playthrough};
//!
//! let schedule = Schedule {
//!     cap: 1,
//!     tables: vec![Table::new(vec![Entry::new(1, 1)])],
//!     phases: vec![Phase { rate: Ramp::flat(3600 * ONE), ..Phase::new(0, 60, 0) }],
//!     ..Schedule::default()
//! };
//! let calls = Calls::parse(r#"{"tick":2,"died":{"entry":1,"count":1}}"#)?;
//! let mut game = Playthrough::new(Director::new(schedule, 7)?).with_calls(&calls);
//! let orders: Vec<usize> = (0..4).map(|_| game.step().orders.len()).collect();
//! assert_eq!(orders, [1, 0, 1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
mod clock;
mod lifetimes;
mod playthrough;
mod stall;

pub use calls::{Calls, CallsError};
pub use clock::Clock;
pub use playthrough::{Playthrough, Step};
pub use stall::first_tick_held_by_a_cap;
