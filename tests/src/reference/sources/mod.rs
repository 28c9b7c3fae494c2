//! Steps 6 and 7 of a tick: all that gives orders.

pub mod announced;
pub mod batches;
pub mod budgets;
pub mod camps;
pub mod groups;
pub mod owed;
pub mod phases;
pub mod picks;
mod planned;
pub mod reservations;
pub mod spawns;
