//! Rules, and the segments and bosses that hold them.

mod actions;
pub(crate) mod before_group;
pub(crate) mod bosses;
pub(crate) mod events;
pub(crate) mod frame;
mod inputs;
pub(crate) mod read;
pub(crate) mod reasons;
pub(crate) mod rules;
pub(crate) mod scroll;
pub(crate) mod segments;
pub(crate) mod snapshot;
pub(crate) mod timers;
