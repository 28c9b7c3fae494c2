//! What a level is made of, in memory. It is free to change: the frozen formats convert to and from it.
//!
//! Code that must look at every field of a struct takes the struct apart without `..`, so that adding
//! a field stops the build wherever the field needs a decision.

mod blueprint;
mod camp;
pub(crate) mod eval;
mod expr;
mod names;
mod phase;
mod places;
mod properties;
mod schedule;
mod script;
mod spawn;
mod spots;
mod table;
mod with;

pub use blueprint::Blueprint;
pub use camp::{CampDef, LeashDef};
pub use expr::{Expr, Op, Subject, TimerDef};
pub(crate) use names::or_number;
pub use phase::{ComputedField, PhaseDef, PhasePart, RampField};
pub use places::{Axis, Band, GameSpots, LiveBand, PickSpot, Placement, Places, Shape, SpotsRef};
pub use properties::{KindDef, Property, PropertyValue, Term, Unit};
pub use schedule::{
    Anchor, Cycle, Entry, Line, Lull, Phase, Ramp, RampShape, Schedule, SpawnLull, Table, Window,
};
pub use script::{
    Action, BossDef, Count, EmitDef, Repeat, Rule, Scope, ScrollDef, SegmentDef, SignalDef,
    StageDef, Trigger,
};
pub use spawn::{Cast, ComputedLength, Pacing, PlacementPart, SpawnDef};
pub use spots::{Region, Spots};
pub use table::{Contents, EntryDef, NamedEntry, Pick, Price, SquadMember, TableDef};
pub use with::{Formula, WithDef};
pub(crate) use with::{WithRef, WithStep};
