//! Steps 6 and 7 of a tick: all that gives orders.

pub mod batches;
pub mod camps;
pub mod groups;
pub mod owed;
pub mod phases;
pub mod reservations;
pub mod spawns;
