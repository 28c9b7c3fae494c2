//! Charts a formula against `time`, `round` or whatever else it follows. The runtime's own evaluator gives every value.

mod axis;
mod corners;
mod function;
mod inputs;
mod plot;
mod scale;

use wavesmith::authoring::{Cast, Expr, Item, Op, Unit};
use wavesmith::{Ratio, Segment};
use wavesmith_compiler::internal::Formula;

use self::axis::Bounds;
use self::function::Function;
use self::inputs::Input;
use self::plot::Plot;
use self::scale::Scale;
use super::rounds::round_count;
use crate::analysis::Analysis;
use crate::markup::words::listed;
use crate::markup::{HoverBuilder, MAX_ROWS, capitalised, code};
use crate::templates::Place;

/// A formula with more steps or inputs than this is not previewed.
const MAX_STEPS: usize = 5000;
const MAX_INPUTS: usize = 32;

/// `name` is what the value is called, if anything, and `place` is where it is read. Returns whether it said anything.
pub(crate) fn describe(
    out: &mut HoverBuilder,
    analysis: &Analysis,
    formula: &Formula,
    name: Option<&str>,
    place: Place,
) -> bool {
    let parts: Vec<_> = place.parts(analysis).collect();
    let inputs = Input::first(
        analysis,
        formula,
        spawned_kind(analysis, &parts),
        MAX_INPUTS + 1,
    );
    if formula.expr.ops.len() > MAX_STEPS || inputs.len() > MAX_INPUTS {
        out.paragraph("This formula is too long to preview.");
        return true;
    }
    let scale = Scale::new(analysis, formula.unit, &units_written(analysis, formula));
    let function = Function::new(formula, &inputs, scale);
    let axis = function.axis(&bounds(analysis, &parts));
    let subject = name.map_or("it".to_owned(), code);
    let held = inputs
        .iter()
        .filter(|it| axis.as_ref().is_none_or(|axis| axis.input.op != it.op));
    let mut assumptions: Vec<_> = held.map(Input::assumption).collect();
    if function.has_inner_draws() {
        assumptions.push("each draw at its low end".to_owned());
    }
    let is_certain = assumptions.is_empty();
    let assumptions = match listed(assumptions, 5) {
        none if none.is_empty() => none,
        some => format!(", with {some}"),
    };
    match (axis, formula.unit) {
        (Some(axis), Unit::Condition)
            if axis.input.op == Op::Round && is_certain && plot::samples_every_round(&function) =>
        {
            let range = axis.range_in_words().replacen("over", "of", 1);
            out.paragraph(
                match listed(Plot::new(&function, axis).true_runs(), MAX_ROWS) {
                    none if none.is_empty() => format!("**It is true in none** {range}."),
                    some => format!("**It is true in {some}**, {range}."),
                },
            );
        }
        (_, Unit::Condition) => return false,
        (Some(axis), _) => {
            let plot = Plot::new(&function, axis);
            let (course, range) = plot.course();
            out.paragraph(format!(
                "**{} {course}** {range}{assumptions}.",
                capitalised(&subject)
            ));
            if !plot.is_flat() {
                plot.draw(out, name.unwrap_or("Value"));
            }
        }
        (None, _) if formula.expr.ops.len() == 1 && !inputs.is_empty() => return false,
        (None, _) => {
            let value = function.label(function.ends(None));
            out.paragraph(format!(
                "**{} comes to {value}**{assumptions}.",
                capitalised(&subject)
            ));
        }
    }
    true
}

/// A formula's value as the level starts, with each draw at its low end.
pub(super) fn starting_value(analysis: &Analysis, expr: &Expr) -> Ratio {
    expr.value(|op| match op {
        Op::Signal(it) => analysis
            .blueprint()
            .signals
            .get(it)
            .map_or(Ratio::ZERO, |it| it.initial),
        Op::Round | Op::Health(_) => Ratio::ONE,
        _ => Ratio::ZERO,
    })
}

/// For a rate, text that shows whether it was written by the second or the minute: its own, and that of its constants.
fn units_written(analysis: &Analysis, formula: &Formula) -> String {
    if formula.unit != Unit::Rate {
        return String::new();
    }
    let (names, at) = (analysis.names(), formula.at);
    let occurrences = names.occurrences().iter();
    let inside = occurrences
        .filter(|it| it.location.file == at.file && at.span.touches(it.location.span.start));
    let values = inside.filter_map(|it| names.symbol(it.symbol).value.as_deref());
    values
        .take(MAX_INPUTS)
        .chain([analysis.sources.slice(at)])
        .collect()
}

/// `parts` are those around a formula, the innermost first.
fn bounds(analysis: &Analysis, parts: &[Item]) -> Bounds {
    let blueprint = analysis.blueprint();
    let ticks = parts.iter().find_map(|part| match *part {
        Item::Phase(index) => {
            let phase = blueprint.phases.as_slice().get(index)?.plain;
            Some(phase.start..phase.end).filter(|it| !it.is_empty())
        }
        Item::Segment(index) => {
            let length = blueprint.segments.as_slice().get(index)?.length.as_ref()?;
            Some(0..length.as_constant()?.round().unsigned_abs())
        }
        _ => None,
    });
    let segment = parts.iter().find_map(|part| match *part {
        Item::Segment(index) => Some(Segment::from_index(index)),
        _ => None,
    });
    // Outside a segment, `round` is that of whichever is running.
    let longest = || {
        blueprint
            .segments
            .ids()
            .map(|it| round_count(blueprint, Some(it)))
            .max()
            .filter(|&it| it > 1)
    };
    let rounds = segment
        .map(|it| round_count(blueprint, Some(it)))
        .or_else(longest);
    Bounds {
        ticks,
        rounds: rounds.filter(|&it| it != u32::MAX),
    }
}

/// The kind that the innermost spawn or entry gives, if that is plain from its text.
fn spawned_kind<'a>(analysis: &'a Analysis, parts: &[Item]) -> Option<&'a str> {
    let blueprint = analysis.blueprint();
    let kind = match *parts.first()? {
        Item::Entry { table, entry } => {
            blueprint
                .tables
                .as_slice()
                .get(table)?
                .entries
                .get(entry)?
                .kind
        }
        Item::Spawn(index) => match &blueprint.spawns.as_slice().get(index)?.cast {
            Cast::Named(entries) => blueprint.named_entries.get(*entries.first()?)?.kind,
            Cast::Table(table) => blueprint.tables.get(*table)?.entries.first()?.kind,
        },
        _ => return None,
    };
    Some(&blueprint.kinds.get(kind)?.name)
}
