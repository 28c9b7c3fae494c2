//! Each order that has living members, and what the game says of them.

pub(crate) mod debts;
pub(crate) mod reports;
pub(crate) mod roster;
pub(crate) mod tally;
