//! Steps 2 to 5 of a tick: rules, actions, segments and bosses, and what their conditions ask.

pub mod actions;
pub mod bosses;
pub mod checkpoints;
pub mod completion;
pub mod eval;
mod functions;
pub mod remaining;
pub mod rules;
pub mod scroll;
pub mod segments;
pub mod subjects;
pub mod timers;
pub mod visit;
