//! Plays a level's script, and keeps track of each order by its ticket.
//!
//! As with a plain schedule, a tick is run only when something can happen on it, and running any
//! other is harmless. So whatever changes the state asks for the next tick, whatever waits for a
//! time asks for that tick, and a failed attempt draws nothing unless it is made on every tick.
//!
//! Each module owns one part of the [`ScriptState`], and offers functions that take the whole
//! director. Counts marked "derived" are not saved: a restore works them out again from the rest.

pub(crate) mod changes;
pub(crate) mod members;
mod plan;
pub(crate) mod progress;
pub(crate) mod reload;
mod saved_scene;
pub(crate) mod script;
mod snapshot;
pub(crate) mod sources;
mod state;
pub(crate) mod tick;

pub(crate) use plan::CompiledLevel;
pub(crate) use snapshot::Snapshot;
pub(crate) use state::{DirectorMut, DirectorRef, DirectorState, ScriptState};
