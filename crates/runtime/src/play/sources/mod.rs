//! What gives orders: spawns, phases, camps, and members that come again.
//!
//! Each owns its state, its reasons for waiting and its saved form. All of them go the same way to an
//! order: [`room`] says how much may be added, [`pick`] chooses an entry, and [`group`] places it.

pub(crate) mod announcements;
pub(crate) mod camps;
pub(crate) mod group;
mod layout;
pub(crate) mod phases;
pub(crate) mod pick;
pub(crate) mod respawns;
pub(crate) mod room;
pub(crate) mod spawns;
pub(crate) mod spots;
pub(crate) mod tables;
