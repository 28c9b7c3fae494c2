//! What gives orders: spawns, phases and camps. They share the ledger, the picker and the placer.

pub(crate) mod batches;
pub(crate) mod camps;
mod groups;
pub(crate) mod issue;
pub(crate) mod phases;
pub(crate) mod reservations;
pub(crate) mod room;
pub(crate) mod runs;
