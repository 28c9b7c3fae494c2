//! What the compiler and the other tools share with the runtime. Games have no need of it, and it
//! may change in any release.

pub mod expectation;
pub mod preview;

pub use crate::base::{
    BossId, EmitId, GameSpotsId, Id, IdRange, IdVec, LabelId, NamedEntryId, PhaseId, PlacesId,
    Ratio, SpawnId, TableId, text,
};
pub use crate::check::{Field, Item, Problem, RampPart};
pub use crate::model::{
    Action, Axis, Band, Blueprint, BossDef, CampDef, Cast, ComputedField, ComputedLength, Count,
    EmitDef, EntryDef, Expr, GameSpots, KindDef, LeashDef, NamedEntry, Op, Pacing, PhaseDef,
    PhasePart, Placement, PlacementPart, Places, Property, PropertyValue, RampField, Repeat, Rule,
    Scope, ScrollDef, SegmentDef, Shape, SignalDef, SpawnDef, SpotsRef, StageDef, Subject,
    TableDef, Term, Trigger, Unit,
};
