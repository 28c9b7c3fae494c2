//! What a level will spawn, worked out without playing it.
//!
//! Every answer is a bound that holds for any seed and any player. Nothing here allocates once a level is loaded, so
//! each question is about one kind, and walks the level again.

mod counter;
mod facts;
mod interval;
mod rules;
mod sources;
mod tally;
pub(crate) mod waves;

pub(crate) use counter::{Counter, Part};
pub(crate) use facts::{Assumptions, Facts};
