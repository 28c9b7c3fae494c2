//! Properties that only a damaged or edited asset could hold.

use super::references::check_expr;
use crate::base::{Damage, require};
use crate::model::{Blueprint, Formula, Op, Property, PropertyValue, Term};

pub(super) fn check(blueprint: &Blueprint) -> Result<(), Damage> {
    let Blueprint {
        kinds,
        spawns,
        emits,
        events,
        withs,
        ..
    } = blueprint;
    require(
        emits.iter().all(|emit| events.has(emit.event)),
        "the details do not match the script",
    )?;
    require(
        kinds.iter().all(|it| are_valid(&it.properties, 0, 0))
            && spawns
                .iter()
                .all(|it| are_valid(&it.with, it.values.len(), Formula::MAX_BASES))
            && withs
                .iter()
                .all(|it| are_valid(&it.properties, it.values.len(), Formula::MAX_BASES))
            && emits
                .iter()
                .all(|it| are_valid(&it.properties, it.values.len(), 0)),
        "a property is nested too deeply, or reads a value that does not exist",
    )
}

/// `values` is how many values the properties' owner works out, and `bases` how many each property may ask for.
fn are_valid(properties: &[Property], values: usize, bases: usize) -> bool {
    properties
        .iter()
        .all(|property| is_valid(&property.value, values, &mut { bases }, 0))
}

fn is_valid(value: &PropertyValue, values: usize, bases_left: &mut usize, depth: usize) -> bool {
    let mut exists = |term: &Term| match term {
        Term::Fixed(_) => true,
        &Term::Read(index) => (index as usize) < values,
        Term::Formula(formula) => {
            let is_allowed = |op: Op| match op {
                Op::Value(index) => (index as usize) < values,
                Op::Base(index) => (index as usize) < formula.bases.len(),
                Op::Number(_) => true,
                _ => op.arity() > 0 && !op.is_draw(),
            };
            bases_left
                .checked_sub(formula.bases.len())
                .map(|left| *bases_left = left)
                .is_some()
                && check_expr(&formula.expr, is_allowed).is_ok()
        }
    };
    let may_nest = depth < PropertyValue::MAX_DEPTH;
    match value {
        PropertyValue::Scalar(_, term) => exists(term),
        PropertyValue::Draw { low, high, .. } => exists(low) && exists(high),
        PropertyValue::Text(_) | PropertyValue::Name(_) => true,
        PropertyValue::Vector(items) | PropertyValue::List(items) => {
            may_nest
                && items
                    .iter()
                    .all(|item| is_valid(item, values, bases_left, depth + 1))
        }
        PropertyValue::Record(fields) => {
            may_nest
                && fields
                    .iter()
                    .all(|it| is_valid(&it.value, values, bases_left, depth + 1))
        }
    }
}
