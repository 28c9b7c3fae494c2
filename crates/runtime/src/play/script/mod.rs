//! Rules, and the segments and bosses that hold them.

pub(crate) mod actions;
pub(crate) mod bosses;
pub(crate) mod eval;
pub(crate) mod frame;
pub(crate) mod inputs;
pub(crate) mod log;
pub(crate) mod odometer;
pub(crate) mod rules;
pub(crate) mod segments;
