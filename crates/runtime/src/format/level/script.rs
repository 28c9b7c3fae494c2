//! The stored forms of segments, bosses, rules and actions.

use alloc::string::String;
use alloc::vec::Vec;

use super::forms::{enum_forms, stored_structs, struct_forms};
use crate::base::{BossId, Checkpoint, EmitId, EventName, Kind, Segment, Signal, SpawnId, WithId};
use crate::model::{
    Action, BossDef, Count, Cycle, EmitDef, Expr, Phase, Property, Repeat, Rule, Scope, ScrollDef,
    SegmentDef, StageDef, Subject, TimerDef, Trigger, Window,
};

stored_structs! {
    /// A segment holds the plain part of its phases.
    StoredSegment {
        1: rules: Vec<Rule>, 2: phases: Vec<Phase>, 3: lulls: Vec<Window>, 4: cycles: Vec<Cycle>,
        5: length: Option<Expr>, 6: until: Option<Expr>, 7: next: Option<Segment>,
        8: rounds: Option<Count>, 9: cap: Option<Expr>, 10: scroll: Option<ScrollDef>,
        64: outer: Option<Segment>, 65: with: Option<WithId>,
    }
}

struct_forms! {
    Rule { 1: trigger: Trigger, 2: head: Expr, 3: repeat: Option<Repeat>, 4: actions: Vec<Action> }
    Repeat { 1: every: Expr, 2: times: Option<Expr>, 3: until: Option<Expr> }
    ScrollDef { 1: from: Option<Expr>, 2: to: Expr, 3: over: Option<Expr> }
    BossDef { 1: kind: Kind as kind_number, 2: stages: Vec<StageDef>, 3: on_death: Vec<Action> }
    StageDef { 1: when: Option<Expr>, 2: rules: Vec<Rule>; name: String }
    TimerDef { 1: scope: Scope, 2: condition: Expr }
    EmitDef { 1: values: Vec<Expr>; event: EventName, properties: Vec<Property> }
}

enum_forms! {
    Trigger { 0: At, 1: When, 2: Whenever }
    Scope { 0: Level, 1: Segment(segment: Segment), 2: Stage { boss: BossId, stage: u32 }, 3: Death { boss: BossId } }
    Count { 0: Endless, 1: Exactly(count: Expr) }
    Action {
        0: Spawn(spawn: SpawnId), 1: Dismiss(subject: Subject), 2: Emit(emit: EmitId),
        3: Set { signal: Signal, value: Expr }, 4: Weight { entry: u32, value: Expr },
        5: Scroll(scroll: ScrollDef), 6: Checkpoint(checkpoint: Checkpoint),
        7: Goto(segment: Segment), 8: If { condition: Expr, length: u32 }, 64: Else { length: u32 },
    }
}

impl StoredSegment {
    /// Also returns the segment's name. Its phases are added later.
    pub(super) fn split(segment: SegmentDef) -> (Self, String) {
        let SegmentDef {
            name,
            rules,
            lulls,
            cycles,
            length,
            until,
            next,
            rounds,
            cap,
            scroll,
            outer,
            with,
        } = segment;
        let phases = Vec::new();
        (
            Self {
                rules,
                phases,
                lulls,
                cycles,
                length,
                until,
                next,
                rounds,
                cap,
                scroll,
                outer,
                with,
            },
            name,
        )
    }

    pub(super) fn join(self, name: String) -> SegmentDef {
        let Self {
            rules,
            phases: _,
            lulls,
            cycles,
            length,
            until,
            next,
            rounds,
            cap,
            scroll,
            outer,
            with,
        } = self;
        SegmentDef {
            name,
            rules,
            lulls,
            cycles,
            length,
            until,
            next,
            rounds,
            cap,
            scroll,
            outer,
            with,
        }
    }
}
