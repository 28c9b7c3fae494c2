//! What the compiler and the other tools share with the runtime. Games have no need of it, and it
//! may change in any release.

pub mod expectation;
pub mod preview;

pub use crate::base::{
    BossId, EmitId, GameSpotsId, Id, IdRange, IdVec, LabelId, NamedEntryId, PhaseId, PlacesId,
    Ratio, SharedList, SpawnId, TableId, TimerId, WithId, text,
};
pub use crate::check::{Field, Item, Problem, RampPart};
pub use crate::director::LivingOrder;
pub use crate::director::{Context, Inspection, Wait};
pub use crate::model::{
    Action, Axis, Band, Blueprint, BossDef, CampDef, Cast, ComputedField, ComputedLength, Contents,
    Count, EmitDef, EntryDef, Expr, Formula, GameSpots, KindDef, LeashDef, LiveBand, NamedEntry,
    Op, Pacing, PhaseDef, PhasePart, Pick, PickSpot, Placement, PlacementPart, Places, Price,
    Property, PropertyValue, RampField, Repeat, Rule, Scope, ScrollDef, SegmentDef, Shape,
    SignalDef, SpawnDef, SpotsRef, SquadMember, StageDef, Subject, TableDef, Term, TimerDef,
    Trigger, Unit, WithDef,
};
