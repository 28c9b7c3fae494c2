//! The stored forms of expressions and properties.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::forms::{enum_forms, json_form, struct_forms};
use crate::base::{
    Camp, Checkpoint, Kind, LabelId, PhaseId, PlacesId, Ratio, SharedList, Signal, TableId, TimerId,
};
use crate::format::wire::{Reader, Wire, Writer};
use crate::model::{
    Expr, Formula, KindDef, Op, Property, PropertyValue, Subject, Term, Unit, WithDef,
};

struct_forms! {
    KindDef { 1: name: String, 2: properties: SharedList<Property> }
    Property { 1: name: String, 2: value: PropertyValue }
    Formula { 1: expr: Expr, 2: bases: Vec<String> }
    WithDef { 1: values: Vec<Expr>; properties: Vec<Property> }
}

enum_forms! {
    Op {
        0: Number(value: Ratio), 1: Signal(signal: Signal), 2: Time, 3: Distance, 4: Round,
        5: Cleared, 6: AliveInLevel, 7: Alive(subject: Subject), 8: Spawned(subject: Subject),
        9: Dead(subject: Subject), 10: Health(subject: Subject),
        11: Reached(checkpoint: Checkpoint), 12: Inside(places: PlacesId), 13: Negate, 14: Not,
        15: Floor, 16: Ceil, 17: Chance, 18: Add, 19: Subtract, 20: Multiply, 21: Divide,
        22: Modulo, 23: Min, 24: Max, 25: Less, 26: LessOrEqual, 27: Equal, 28: NotEqual,
        29: GreaterOrEqual, 30: Greater, 31: And, 32: Or, 33: DrawWhole, 34: DrawFine,
        64: Killed(subject: Subject), 65: Remaining, 66: Held(timer: TimerId), 67: Base(index: u32),
        68: Value(index: u32), 69: Live, 70: Pow, 71: If, 72: Nth(items: u32), 73: Curve(points: u32),
    }
    Subject {
        0: Label(label: LabelId), 1: Phase(phase: PhaseId), 2: Camp(camp: Camp),
        3: Kind(kind: Kind as kind_number), 64: Table(table: TableId),
    }
    PropertyValue {
        0: Scalar(unit: Unit, term: Term),
        1: Draw { unit: Unit, low: Term, high: Term, fine: bool },
        2: Text(text: String), 3: Name(name: String), 4: Vector(items: Vec<PropertyValue>),
        5: List(items: Vec<PropertyValue>), 6: Record(properties: Vec<Property>),
    }
    Term { 0: Fixed(value: Ratio), 1: Read(index: u32), 64: Formula(formula: Box<Formula>) }
    Unit { 0: Number, 1: Condition, 2: Duration, 3: Rate }
}

impl Wire for Expr {
    fn write(&self, out: &mut Writer<'_>) {
        self.ops.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Self {
        Vec::read(input).into()
    }
}

json_form! {
    Expr,
    #[serde(transparent)]
    struct Json { ops: Vec<Op> }
}
