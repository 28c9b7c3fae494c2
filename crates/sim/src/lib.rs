//! An internal crate of Wavesmith: it plays a level without a game, and measures it.
//!
//! Nothing here is promised: any release may change or remove it. Use `wave sim` and `wave test`.
//!
//! A [`Scenario`] is a level with a simulated [`Player`], signals and recorded [`Calls`]. It can be
//! played once, tick by tick; simulated over many seeds, for a [`Report`]; or checked against an
//! [`Expectation`]. All of it runs on the real director, and the crate does no I/O.
//!
//! ```
//! use wavesmith::{Entry, Level, ONE, Phase, Ramp, Schedule, Table};
//! use wavesmith_sim::{Measure, Player, Scenario};
//!
//! let level = Level::from_schedule(Schedule {
//!     tables: vec![Table::new(vec![Entry::new(1, 1)])],
//!     // One spawn a second, for a minute of 60 ticks a second.
//!     phases: vec![Phase { rate: Ramp::flat(60 * ONE), ..Phase::new(0, 3600, 0) }],
//!     ..Schedule::default()
//! })?;
//! let report = Scenario::new(&level).with_player(Player::Lifetime(5 * 60))?.simulate(100, &|| ());
//! assert_eq!(report.parts[0].spread(Measure::Total(None)).median, 60);
//! assert_eq!(report.parts[0].spread(Measure::PeakAlive(None)).max, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(unreachable_pub)]

mod calls;
mod campaign;
mod check_eval;
mod check_wording;
mod clock;
mod command;
mod diff;
mod distribution;
mod effort;
mod expect;
mod margin;
mod names;
mod page;
mod part_keys;
mod parts;
mod playtests;
mod playthrough;
mod printable;
mod render;
mod report;
mod scenario;
mod segment_preview;
mod signal_text;
mod softlock;
pub mod tune;
mod visits;
mod waves;
pub mod why;
mod wording;

pub use calls::{Calls, CallsError, Recording};
pub use campaign::Campaign;
pub use clock::Clock;
pub use command::Replay;
pub use diff::{Change, Diff, PartDiff};
pub use distribution::Spread;
pub use effort::{Runs, Seeds};
pub use expect::{CheckFailure, CheckResult};
pub use margin::{Comparison, Margin};
pub use page::{Location, Page, Subject, locate};
pub use parts::{has_something_to_play, item_of_part, phases};
pub use playtests::Playtests;
pub use playthrough::{Boundary, Members, Playthrough, Step};
pub use printable::{printable, printable_json};
pub use report::{PartReport, Report};
pub use scenario::{DEFAULT_SEEDS, Progress, Scenario, ScenarioError, default_player};
pub use segment_preview::{RoundEnd, RoundPreview, SegmentPreview, Selection};
pub use signal_text::parse_signal_value;
pub use softlock::{add_softlocks, check_softlocks, may_have_softlock};
pub use wavesmith::authoring::expectation::{Expectation, Measure, Part, Player};
pub use wording::Wording;
