//! The wire forms of a script and its details.

use alloc::vec::Vec;

use super::{Damage, Reader, Wire, Writer, choices, records};
use crate::Region;
use crate::authoring::*;

records! {
    Script {
        1: rules, 2: segments, 3: bosses, 4: spawns, 5: emits, 6: camps, 7: signals, 8: labels,
        9: checkpoints, 10: named_entries, 11: entry_extras, 12: table_extras, 13: phase_extras,
        14: places, 15: up, 16: scale, 17: cap,
    }
    SegmentDef {
        1: rules, 2: phases, 3: lulls, 4: cycles, 5: length, 6: until, 7: next, 8: rounds, 9: cap,
        10: scroll,
    }
    Rule { 1: trigger, 2: head, 3: repeat, 4: actions }
    Repeat { 1: every, 2: times, 3: until }
    ScrollDef { 1: from, 2: to, 3: over }
    BossDef { 1: kind as kind_number, 2: stages, 3: on_death }
    StageDef { 1: when, 2: rules }
    EmitDef { 1: values }
    TableExtras { 1: table, 2: placement }
    PhaseExtras { 1: phase, 2: total, 3: gate, 4: computed }
    ComputedField { 1: part, 2: value }
    SpawnDef {
        1: count, 2: cast, 3: label, 4: delay, 5: pacing, 6: batch, 7: cap, 8: support, 9: gate,
        10: speed, 11: placement, 12: computed, 13: values,
    }
    ComputedLength { 1: part, 2: value }
    NamedEntry { 1: id, 2: kind as kind_number, 3: cost }
    EntryExtras { 1: entry, 2: count, 3: cap, 4: placement }
    CampDef { 1: table, 2: slots, 3: respawn, 4: gate, 5: placement, 6: leash }
    LeashDef { 1: tether, 2: limit, 3: patience, 4: heals }
    Places { 1: points, 2: regions }
    Region { 1: min, 2: max }
    Placement { 1: spots, 2: near, 3: spread, 4: shape }
    Band { 1: min, 2: max, 3: includes_max }
    Details { 1: overrides, 2: emits, 3: signal_units }
    EmitDetails { 1: event, 2: properties }
    Property { 1: name, 2: value }
}

choices! {
    Op {
        0: Number(value), 1: Signal(signal), 2: Time, 3: Distance, 4: Round, 5: Cleared,
        6: AliveInLevel, 7: Alive(subject), 8: Spawned(subject), 9: Dead(subject),
        10: Health(subject), 11: Reached(checkpoint), 12: Inside(places), 13: Negate, 14: Not,
        15: Floor, 16: Ceil, 17: Chance, 18: Add, 19: Subtract, 20: Multiply, 21: Divide,
        22: Modulo, 23: Min, 24: Max, 25: Less, 26: LessOrEqual, 27: Equal, 28: NotEqual,
        29: GreaterOrEqual, 30: Greater, 31: And, 32: Or, 33: DrawWhole, 34: DrawFine,
    }
    Subject { 0: Label(index), 1: Phase(index), 2: Camp(index), 3: Kind(index as kind_number) }
    Trigger { 0: At, 1: When, 2: Whenever }
    Count { 0: Endless, 1: Exactly(count) }
    Action {
        0: Spawn(spawn), 1: Dismiss(subject), 2: Emit(emit), 3: Set { signal, value },
        4: Weight { entry, value }, 5: Scroll(scroll), 6: Checkpoint(checkpoint), 7: Goto(segment),
        8: If { condition, length },
    }
    PhasePart {
        0: Flat(ramp), 1: From(ramp), 2: To(ramp), 3: Jitter, 4: AfterSpawns, 5: AfterSpawnsLull,
        6: OnClearLull,
    }
    RampField { 0: Rate, 1: Group, 2: Speed }
    Cast { 0: Named(entries), 1: Table(table) }
    Pacing { 0: Every(time), 1: Over(time) }
    PlacementPart { 0: Shift(axis), 1: Spread(axis), 2: NearMin, 3: NearMax, 4: Size }
    SpotsRef { 0: Game(set), 1: Own(set) }
    Shape { 0: Line { direction, gap, anchor }, 1: Ring { radius }, 2: Offsets(offsets) }
    Axis { 0: X, 1: Y, 2: Z }
    PropertyValue {
        0: Scalar(unit, term), 1: Draw { unit, low, high, fine }, 2: Text(text), 3: Name(name),
        4: Vector(items), 5: List(items), 6: Record(properties),
    }
    Term { 0: Fixed(value), 1: Read(index) }
    Unit { 0: Number, 1: Condition, 2: Duration, 3: Rate }
}

impl Wire for Expr {
    fn write(&self, out: &mut Writer<'_>) {
        self.ops.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage> {
        Vec::read(input).map(Self::from)
    }
}
