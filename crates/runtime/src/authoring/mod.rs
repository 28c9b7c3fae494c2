//! What the compiler and the other tools share with the runtime. Games have no need of it, and it
//! may change in any release.

mod blueprint;
mod details;
pub mod expectation;
mod expr;
mod model;
mod places;
pub mod preview;
mod problem;
mod script;
mod spawn;
pub mod text;

pub use blueprint::Blueprint;
pub use details::{Details, EmitDetails, KindDef, Names, Property, PropertyValue, Term, Unit};
pub use expr::{Expr, Op, Subject};
pub use places::{Axis, Band, Placement, Places, Shape, SpotsRef};
pub use problem::{Field, Item, Problem, RampField, RampPart};
pub use script::{
    Action, BossDef, ComputedField, Count, EmitDef, PhaseExtras, PhasePart, Repeat, Rule, Scope,
    Script, ScrollDef, SegmentDef, StageDef, TableExtras, Trigger,
};
pub use spawn::{
    CampDef, Cast, ComputedLength, EntryExtras, LeashDef, NamedEntry, Pacing, PlacementPart,
    SpawnDef,
};

pub use crate::Ratio;
