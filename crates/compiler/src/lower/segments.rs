//! Segments, and the scrolling that they and the `scroll` action set.

use wavesmith::Segment;
use wavesmith::authoring::{Count, Scope, ScrollDef, SegmentDef, Unit};
use wavesmith_syntax::{ExprKind, Repeat};

use super::formulas::formula;
use super::nesting::{check_inner, check_outer, inner_segments};
use super::rules::lower_rules;
use super::timeline::{QuietTimes, lower_timeline};
use super::{Body, Context, withs};
use crate::Code;
use crate::eval::{Amount, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, Space};
use crate::vocabulary::fields::SegmentFields;
use crate::vocabulary::{BlockKind, ReadAt};

/// Lowers a segment of the top level, and those that it holds.
pub(super) fn lower_segment<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    repeat: Option<&'a Repeat>,
) {
    let scope = |item: &Item<'_>| Scope::Segment(Segment::from_index(item.index));
    let body = cx.in_scope(scope(item), |cx| lower_one(cx, item, repeat, None));
    for (inner, repeat) in inner_segments(&body) {
        cx.in_scope(scope(inner), |cx| lower_one(cx, inner, repeat, Some(item)));
    }
}

/// `outer` is the segment that holds it.
fn lower_one<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    repeat: Option<&'a Repeat>,
    outer: Option<&'a Item<'a>>,
) -> Body<'a> {
    let SegmentFields {
        r#for,
        until,
        next,
        cap,
        scroll,
    } = SegmentFields::NAMES;
    let mut body = Body::open(cx, item, BlockKind::Segment);
    match outer {
        Some(outer) => check_inner(cx, outer, item, repeat, &body),
        None => check_outer(cx, item, &body),
    }
    let rounds = match repeat {
        Some(Repeat::Times(times)) => {
            body.add_head(
                item,
                "repeat",
                times,
                Role::Word("repeat"),
                ReadAt::SegmentStart.only(),
            );
            body.formula(cx, "repeat", Amount::Count(1))
                .map(Count::Exactly)
        }
        Some(Repeat::Forever(span)) => {
            body.record("repeat", item.site.at(*span));
            Some(Count::Endless)
        }
        None => None,
    };
    let id = Segment::from_index(item.index);
    let QuietTimes { lulls, cycles } = lower_timeline(cx, Some(id), &item.block, &body);
    withs::defer_with(cx, id, &body);
    let segment = SegmentDef {
        outer: outer.map(|it| Segment::from_index(it.index)),
        with: None,
        name: item.full_name.to_owned(),
        lulls,
        cycles,
        rounds,
        length: body.formula(cx, r#for, Amount::Wait),
        until: body.formula(cx, until, Amount::CONDITION),
        next: body.read(&mut cx.eval, next, |eval, node| {
            eval.reference(node, Space::Segment)
        }),
        cap: body.formula(cx, cap, Amount::Count(0)),
        scroll: body.read(cx, scroll, lower_scroll),
        rules: lower_rules(cx, Scope::Segment(id), &body),
    };
    cx.level.set_segment(item.index, segment, body.close(cx));
    body
}

/// A speed, or a ramp from one speed to another.
pub(super) fn lower_scroll<'a>(cx: &mut Context<'a>, written: Node<'a>) -> Option<ScrollDef> {
    const SPEED: Amount = Amount::Any(Unit::Rate);
    let node = cx.eval.follow_constant(written)?;
    let ExprKind::Ramp {
        from,
        to,
        steps,
        over,
    } = node.kind()
    else {
        let to = formula(cx, written, SPEED)?;
        return Some(ScrollDef {
            from: None,
            to,
            over: None,
        });
    };
    let (from, to) = (node.child(from), node.child(to));
    cx.eval.ends([from, to], Unit::Rate)?;
    let (None, Some(over)) = (steps, over) else {
        let message = match steps {
            Some(_) => "a scroll changes smoothly, not in steps",
            None => "this scroll does not say how long it takes to change",
        };
        let error = Code::BadRamp.error(node.at(), message);
        return cx.fail(error.with_help("write it like `0/s -> 60/s over 3s`"));
    };
    let over = node.child(over).in_role(Role::Word("over"));
    Some(ScrollDef {
        over: Some(formula(cx, over, Amount::Wait)?),
        from: Some(formula(cx, from, SPEED)?),
        to: formula(cx, to, SPEED)?,
    })
}
