//! The fields that say where members appear: `spots`, `near`, `spread` and the shapes.

use wavesmith::authoring::{
    Axis, Band, ComputedLength, Expr, LiveBand, PickSpot, Placement, PlacementPart, Shape, Unit,
};
use wavesmith::{Anchor, Line, Ratio};
use wavesmith_syntax::ExprKind;

use super::body::at_most_one;
use super::spots::spots_field;
use super::{Body, Context, formulas};
use crate::Code;
use crate::eval::{Amount, Evaluator, Node, Scalar};
use crate::report::Reports;
use crate::resolve::Item;
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::{EntryLineFields, RingFields, SpawnLineFields};

const AXES: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

/// Collects the lengths that the runtime computes. `None` where every length must be fixed.
pub(super) type Computed = Option<Vec<ComputedLength>>;

/// The names of the fields that tables, entries, spawns and camps have in common.
#[derive(Clone, Copy)]
pub(super) struct PlacementFields {
    pub spots: &'static str,
    pub pick_spot: &'static str,
    pub near: &'static str,
    pub spread: &'static str,
    pub offsets: Option<&'static str>,
}

/// Reads all of a placement except a `line`.
pub(super) fn lower_placement<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    fields: PlacementFields,
    computed: &mut Computed,
) -> Placement {
    let shapes = [
        body.keyword_at("line"),
        body.keyword_at("ring"),
        fields.offsets.and_then(|name| body.key(name)),
    ];
    let help = "a group stands in one shape: a line, a ring or offsets";
    at_most_one(&mut cx.eval, &shapes, help);
    let ring = lower_ring(cx, body, computed);
    let spots = body.read(cx, fields.spots, |cx, node| spots_field(cx, node, computed));
    let (near, live_near) = body
        .read(cx, fields.near, |cx, node| band(cx, node, computed))
        .unzip();
    Placement {
        spots,
        near,
        live_near: live_near.flatten(),
        pick_spot: body.read(&mut cx.eval, fields.pick_spot, pick_spot),
        spread: body.read(cx, fields.spread, |cx, node| {
            lower_spread(cx, node, computed)
        }),
        shape: fields
            .offsets
            .and_then(|name| body.read(&mut cx.eval, name, offsets))
            .or(ring),
    }
}

fn lower_ring<'a>(
    cx: &mut Context<'a>,
    owner: &mut Body<'a>,
    computed: &mut Computed,
) -> Option<Shape> {
    let RingFields { radius } = RingFields::NAMES;
    let item = owner.single(&mut cx.eval, "ring")?;
    let mut body = Body::open(cx, item, BlockKind::Ring);
    let radius = body.read(cx, radius, |cx, node| {
        let radius = lower_length(cx, node, PlacementPart::Size, computed)?;
        cx.eval.distance(node, radius).map(|_| radius)
    })?;
    owner.record("ring", body.mapped.whole);
    Some(Shape::Ring { radius })
}

/// The `line` of an entry or a spawn. A spawn's has a count of 1.
pub(super) fn lower_line<'a>(
    cx: &mut Context<'a>,
    owner: &mut Body<'a>,
    item: &'a Item<'a>,
    kind: BlockKind,
    computed: &mut Computed,
) -> Line {
    let (count, [direction, gap, anchor, spread]) = if kind == BlockKind::EntryLine {
        let EntryLineFields {
            count,
            direction,
            gap,
            anchor,
            spread,
        } = EntryLineFields::NAMES;
        (Some(count), [direction, gap, anchor, spread])
    } else {
        let SpawnLineFields {
            direction,
            gap,
            anchor,
            spread,
        } = SpawnLineFields::NAMES;
        (None, [direction, gap, anchor, spread])
    };
    let mut body = Body::open(cx, item, kind);
    at_most_one(
        &mut cx.eval,
        &[owner.key(spread), body.key(spread)],
        "give the spread once",
    );
    let count = count.and_then(|name| body.read(&mut cx.eval, name, line_count));
    let direction = body.read(&mut cx.eval, direction, Evaluator::exact_vector);
    let step = body.read(cx, gap, |cx, node| line_step(cx, node, direction, computed));
    let spread = body.read(cx, spread, |cx, node| lower_spread(cx, node, computed));
    let anchor = body.read(&mut cx.eval, anchor, line_anchor);
    owner.record("line", body.mapped.whole);
    for name in [
        "line.count",
        "line.direction",
        "line.gap",
        "line.spread",
        "line.anchor",
    ] {
        if let Some(at) = body.mapped.field(&name["line.".len()..]) {
            owner.record(name, at);
        }
    }
    // Placeholders for the wrong values let the load checks look at the valid ones.
    let ((min, max), (direction, gap)) = (count.unwrap_or((1, 1)), step.unwrap_or_default());
    Line::new(min, max, direction, gap)
        .spread(spread.unwrap_or_default())
        .anchored(anchor.unwrap_or_default())
}

fn line_count<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<(u32, u32)> {
    let count = eval.amount(node, Amount::Count(0))?;
    let (min, max) = count
        .bounds()
        .or_else(|| eval.require_fixed(node, &count).map(|it| (it, it)))?;
    Some((min.floor() as u32, max.floor() as u32))
}

fn line_anchor<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Anchor> {
    let choice = eval.choice(node, &["start", "centre", "end"])?;
    Some([Anchor::Start, Anchor::Centre, Anchor::End][choice])
}

/// A line's direction and gap in whole numbers. A direction such as `(1, 0.5)` is multiplied by the gap first.
fn line_step<'a>(
    cx: &mut Context<'a>,
    gap: Node<'a>,
    direction: Option<[Ratio; 3]>,
    computed: &mut Computed,
) -> Option<([i32; 3], i32)> {
    let direction = direction.unwrap_or_default();
    let (factor, length) = if direction.iter().all(|it| it.is_whole()) {
        (
            Ratio::ONE,
            lower_length(cx, gap, PlacementPart::Size, computed)?,
        )
    } else {
        (cx.eval.fixed(gap, Unit::Number)? * cx.eval.units.scale, 1)
    };
    let [x, y, z] = direction.map(|part| cx.eval.game_length(gap, part * factor));
    Some(([x?, y?, z?], length))
}

/// A vector, or one length for both axes of the ground.
fn lower_spread<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Computed,
) -> Option<[i32; 3]> {
    let written = cx.eval.follow_constant(node)?;
    if matches!(
        written.kind(),
        ExprKind::Vector(_) | ExprKind::List(_) | ExprKind::Text(_)
    ) {
        return lower_vector(cx, node, PlacementPart::Spread, computed);
    }
    let mut spread = [0; 3];
    for axis in cx.level.so_far().up.ground() {
        spread[axis] = lower_length(cx, node, PlacementPart::Spread(AXES[axis]), computed)?;
    }
    Some(spread)
}

fn pick_spot<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<PickSpot> {
    let choice = eval.choice(node, &["random", "shuffled", "in_turn", "vacant"])?;
    Some(
        [
            PickSpot::Random,
            PickSpot::Shuffled,
            PickSpot::InTurn,
            PickSpot::Vacant,
        ][choice],
    )
}

/// The value of `near`, and its ends if it is live.
fn band<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    computed: &mut Computed,
) -> Option<(Band, Option<LiveBand>)> {
    let written = cx.eval.follow_constant(node)?;
    let (nodes, includes_max) = match written.kind() {
        ExprKind::Range { start, end } => (
            [
                Some(written.child(start)),
                end.as_ref().map(|end| written.child(end)),
            ],
            false,
        ),
        ExprKind::Draw { .. } | ExprKind::Ramp { .. } => {
            return cx
                .eval
                .wrong_range_operator(written, "a span such as `30..80`", &[".."]);
        }
        _ => ([None, Some(node)], true),
    };
    // Both are evaluated first, because a `live` in either applies to both.
    let [min, max] = nodes.map(|end| {
        end.map_or(Some(None), |end| {
            Some(Some((end, cx.eval.scaled_length(end)?)))
        })
    });
    let ends = [
        (min?, 0, PlacementPart::NearMin),
        (max?, u32::MAX, PlacementPart::NearMax),
    ];
    let varies = ends
        .iter()
        .any(|(end, ..)| end.as_ref().is_some_and(|(_, it)| it.value().is_none()));
    let is_live = varies && cx.eval.is_live();
    let [min, max] = ends.map(|(end, default, part)| match end {
        None => Some((default, Expr::constant(default))),
        Some((node, scalar)) => band_end(cx, node, scalar, part, is_live, computed),
    });
    let ((min, live_min), (max, live_max)) = (min?, max?);
    // A live band has only to be valid, and its near end may be beyond any far one that is written.
    let band = Band {
        min: if is_live { 0 } else { min },
        max: if is_live { max.max(1) } else { max },
        includes_max,
    };
    Some((
        band,
        is_live.then_some(LiveBand {
            min: live_min,
            max: live_max,
        }),
    ))
}

/// One end of a band: its value or a placeholder, and the expression for it in a live band.
fn band_end<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    scalar: Scalar,
    part: PlacementPart,
    is_live: bool,
    computed: &mut Computed,
) -> Option<(u32, Expr)> {
    // The placeholder for a far end must not make the load checks find the band empty.
    let placeholder = if part == PlacementPart::NearMax {
        i32::MAX as u32
    } else {
        0
    };
    if scalar.value().is_some() {
        let length = cx.eval.fixed_length(node, &scalar)?;
        cx.eval
            .distance(node, length)
            .map(|it| (it, Expr::constant(it)))
    } else if is_live {
        Some((placeholder, formulas::encode_field(cx, scalar, node.at())?))
    } else {
        place_length(cx, node, scalar, part, computed).map(|_| (placeholder, Expr::default()))
    }
}

fn offsets<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Shape> {
    let items = eval.items(node)?;
    if items.is_empty() {
        let error = Code::EmptyList.error(node.at(), "`offsets` is empty");
        return eval
            .fail(error.with_help("list where each member stands, as in `[(0, 0), (10, 0)]`"));
    }
    let offsets: Vec<_> = items.into_iter().map(|it| eval.position(it)).collect();
    offsets
        .into_iter()
        .collect::<Option<_>>()
        .map(Shape::Offsets)
}

/// A vector in the game's units, with each axis read by [`lower_length`].
pub(super) fn lower_vector<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    part: fn(Axis) -> PlacementPart,
    computed: &mut Computed,
) -> Option<[i32; 3]> {
    let mut vector = [Some(0); 3];
    for ((slot, axis), length) in vector.iter_mut().zip(AXES).zip(cx.eval.coordinates(node)?) {
        *slot = lower_length(cx, length, part(axis), computed);
    }
    Some([vector[0]?, vector[1]?, vector[2]?])
}

/// A length in the game's units. One that is not fixed goes into `computed`, if that is allowed, and gives 0.
fn lower_length<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    part: PlacementPart,
    computed: &mut Computed,
) -> Option<i32> {
    let scalar = cx.eval.scaled_length(node)?;
    place_length(cx, node, scalar, part, computed)
}

fn place_length<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    scalar: Scalar,
    part: PlacementPart,
    computed: &mut Computed,
) -> Option<i32> {
    match computed {
        Some(computed) if scalar.value().is_none() => {
            let value = formulas::encode(cx, scalar, node.at())?;
            computed.push(ComputedLength { part, value });
            Some(0)
        }
        _ => cx.eval.fixed_length(node, &scalar),
    }
}
