//! A phase's `rate`, `group` and `speed`.

use wavesmith::authoring::{ComputedField, PhasePart, RampField, RampPart, Unit};
use wavesmith::{ONE, Ramp, RampShape, Ratio};
use wavesmith_syntax::ExprKind;

use super::phases::add_computed;
use super::{Body, Context};
use crate::eval::{Amount, Node, Role};
use crate::report::Reports;
use crate::{Code, Diagnostic, Location, Sources, Span, edits};

/// What the source map calls a ramp, or one of its parts.
pub(crate) fn ramp_key(field: RampField, part: Option<RampPart>) -> &'static str {
    let keys = match field {
        RampField::Rate => ["rate", "rate.from", "rate.to", "rate.steps"],
        RampField::Group => ["group", "group.from", "group.to", "group.steps"],
        RampField::Speed => ["speed", "speed.from", "speed.to", "speed.steps"],
    };
    keys[part.map_or(0, |part| 1 + part as usize)]
}

/// What a phase's ramps have in common.
pub(super) struct PhaseRamps<'c> {
    /// The phase's span, if that has no end.
    pub endless_span: Option<Location>,
    /// Whether it has `spend`, so that its rate is no number of groups.
    pub has_income: bool,
    pub computed: &'c mut Vec<ComputedField>,
}

pub(super) fn lower_ramp<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    name: &'static str,
    field: RampField,

    phase: &mut PhaseRamps<'_>,
) -> Option<Ramp> {
    let (ramp, locations) = body.read(cx, name, |cx, node| ramp(cx, node, field, phase))?;
    for (part, at) in [RampPart::From, RampPart::To, RampPart::Steps]
        .into_iter()
        .zip(locations)
    {
        if let Some(at) = at {
            body.record(ramp_key(field, Some(part)), at);
        }
    }
    Some(ramp)
}

/// Also returns where its start, its end and its number of steps are written.
fn ramp<'a>(
    cx: &mut Context<'a>,
    written: Node<'a>,
    field: RampField,
    phase: &mut PhaseRamps<'_>,
) -> Option<(Ramp, [Option<Location>; 3])> {
    let (unit, wanted) = match field {
        RampField::Rate => (Unit::Rate, "a rate or a ramp"),
        _ => (Unit::Number, "a number or a ramp"),
    };
    let node = cx.eval.follow_constant(written)?;
    let (ends, steps) = match node.kind() {
        ExprKind::Ramp {
            over: Some(over), ..
        } => return cx.fail(ramp_with_duration(cx.eval.sources, node.child(over))),
        ExprKind::Ramp {
            from, to, steps, ..
        } => (
            [node.child(from), node.child(to)],
            steps
                .as_deref()
                .map(|it| node.child(it).in_role(Role::Word("steps"))),
        ),
        ExprKind::Range { .. } => return cx.eval.wrong_range_operator(node, wanted, &["->"]),
        _ => {
            let value = ramp_value(cx, written, field, PhasePart::Flat(field), phase)?;
            return Some((Ramp::flat(value), [None; 3]));
        }
    };
    let checked_ends = cx.eval.ends(ends, unit);
    let shape = steps.map_or(Some(RampShape::Linear), |it| {
        cx.eval.whole(it).map(RampShape::Stepped)
    });
    checked_ends?;
    let from = ramp_value(cx, ends[0], field, PhasePart::From(field), phase);
    let to = ramp_value(cx, ends[1], field, PhasePart::To(field), phase);
    if let Some(span) = phase.endless_span {
        return cx.fail(ramp_without_end(node, span));
    }
    let ramp = Ramp {
        from: from?,
        to: to?,
        shape: shape?,
    };
    Some((
        ramp,
        [Some(ends[0].at()), Some(ends[1].at()), steps.map(Node::at)],
    ))
}

fn ramp_with_duration(sources: &Sources, over: Node<'_>) -> Diagnostic {
    let error = Code::BadRamp.error(over.at(), "a phase's ramp lasts as long as the phase");
    // A constant's ramp may also be a scroll's, which needs its `over`.
    let Some(word) = edits::word_before(sources, over.at(), "over").filter(|_| over.via.is_none())
    else {
        return error.with_help("to ramp for part of the time, split the phase in two");
    };
    let start = sources.text(word.file)[..word.span.start].trim_end().len();
    error
        .with_help("remove `over …`; to ramp for part of the time, split the phase in two")
        .with_fix(
            "remove `over …`",
            word.file.at(Span::new(start, over.at().span.end)),
            "",
        )
}

fn ramp_without_end(ramp: Node<'_>, span: Location) -> Diagnostic {
    let message = format!("{} cannot ramp in a phase that never ends", ramp.role);
    Code::OpenRamp
        .error(ramp.at(), message)
        .with_label(span, "this span has no end")
        .with_help("give the phase an end, and follow it with an endless one at the last value")
}

/// One value in 16.16 fixed point, or a placeholder for one that is computed.
fn ramp_value<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    field: RampField,
    part: PhasePart,
    phase: &mut PhaseRamps<'_>,
) -> Option<i32> {
    let ticks_a_minute = Ratio::from(u64::from(cx.eval.units.tick_rate) * 60);
    let (unit, factor, limit) = match field {
        RampField::Rate => (Unit::Rate, ticks_a_minute, "must be below 32,768/min"),
        _ => (Unit::Number, Ratio::ONE, "must be below 32,768"),
    };
    let scalar = cx.eval.typed(node, unit)?;
    if field == RampField::Group {
        cx.eval.record_count(node, 1);
    }
    let Some(value) = scalar.value() else {
        let scalar = match field {
            RampField::Speed => cx.eval.amount(node, Amount::Factor)?,
            _ => scalar,
        };
        return add_computed(cx, node, scalar, part, phase.computed).map(|()| ONE);
    };
    let exact = value * factor;
    if exact >= Ratio::from(32_768) {
        if field == RampField::Rate && phase.has_income {
            return add_computed(cx, node, scalar, part, phase.computed).map(|()| ONE);
        }
        return cx.eval.out_of_range(node, node.at(), value, unit, limit);
    }
    Some(exact.to_fixed().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
