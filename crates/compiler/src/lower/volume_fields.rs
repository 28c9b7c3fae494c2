//! A volume's shape, and the values of its fields. The bake checks their ranges.

use wavesmith::Ratio;
use wavesmith::authoring::{Axis, Unit};
use wavesmith_syntax::ExprKind;

use super::body::at_most_one;
use super::spots::region;
use super::{Body, Context};
use crate::Code;
use crate::eval::copies::text_size;
use crate::eval::{Evaluator, Node, Role};
use crate::report::Reports;
use crate::resolve::Item;
use crate::vocabulary::BlockKind;
use crate::vocabulary::fields::{PrismFields, SphereFields};
use crate::volume::{Layout, Shape, Written};

pub(super) fn lower_shape<'a>(
    cx: &mut Context<'a>,
    body: &mut Body<'a>,
    box_field: &'static str,
) -> Option<Shape> {
    let [sphere, prism] = ["sphere", "prism"].map(|keyword| body.single(&mut cx.eval, keyword));
    let written = [
        body.key(box_field),
        sphere.map(Item::keyword_at),
        prism.map(Item::keyword_at),
    ];
    at_most_one(
        &mut cx.eval,
        &written,
        "a volume has one shape; make a volume for each",
    );

    let corners = located(&mut cx.eval, body, box_field, |eval, node| {
        region(eval, node).map(|region| [region.min, region.max])
    });
    let sphere = sphere.and_then(|item| lower_sphere(cx, item));
    let prism = prism.and_then(|item| lower_prism(cx, item));
    corners.map(Shape::Box).or(sphere).or(prism)
}

fn lower_sphere<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Option<Shape> {
    let SphereFields { centre, radius } = SphereFields::NAMES;
    let body = &mut Body::open(cx, item, BlockKind::Sphere);
    let centre = body.read(&mut cx.eval, centre, Evaluator::position);
    let radius = located(&mut cx.eval, body, radius, exact_length);
    Some(Shape::Sphere {
        centre: centre?,
        radius: radius?,
    })
}

fn lower_prism<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Option<Shape> {
    let PrismFields {
        outline,
        bottom,
        top,
    } = PrismFields::NAMES;
    let body = &mut Body::open(cx, item, BlockKind::Prism);
    let (eval, up) = (&mut cx.eval, cx.level.so_far().up);
    let outline = located(eval, body, outline, |eval, node| corners(eval, node, up));
    let bottom = body.read(eval, bottom, Evaluator::length);
    let top = located(eval, body, top, Evaluator::length);
    Some(Shape::Prism {
        outline: outline?,
        bottom: bottom?,
        top: top?,
    })
}

/// A prism's corners on the ground plane. One with three numbers is a position, whose height is ignored.
fn corners<'a>(eval: &mut Evaluator<'a>, node: Node<'a>, up: Axis) -> Option<Vec<[i32; 2]>> {
    let items = eval.items(node)?;
    let corner = |corner: Node<'a>| {
        let corner = corner.in_role(Role::Phrase("a corner of an outline"));
        let axes = match eval.coordinates(corner)?.len() {
            2 => Axis::Z.ground(),
            _ => up.ground(),
        };
        let position = eval.position(corner)?;
        Some(axes.map(|axis| position[axis]))
    };
    let corners: Vec<_> = items.into_iter().map(corner).collect();
    corners.into_iter().collect()
}

/// Reads a field, and keeps its location for the bake's errors.
pub(super) fn located<'a, T>(
    eval: &mut Evaluator<'a>,
    body: &mut Body<'a>,
    name: &'static str,
    read: impl FnOnce(&mut Evaluator<'a>, Node<'a>) -> Option<T>,
) -> Option<Written<T>> {
    body.read(eval, name, |eval, node| {
        let location = node.at();
        read(eval, node).map(|value| Written { value, location })
    })
}

pub(super) fn layout_of<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Layout> {
    let choice = eval.choice(node, &["grid", "surface", "ground"])?;
    Some([Layout::Grid, Layout::Surface, Layout::Ground][choice])
}

pub(super) fn number<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<f64> {
    eval.fixed(node, Unit::Number).map(float)
}

/// A length in the game's units that is not rounded.
pub(super) fn exact_length<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<f64> {
    Some(float(eval.fixed(node, Unit::Number)? * eval.units.scale))
}

pub(super) fn degrees<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<f64> {
    let degrees = number(eval, node)?;
    let written = eval.follow_constant(node)?.written_at();
    if eval.sources.slice(written).ends_with('%') {
        let error = Code::WrongUnit.error(node.at(), "`max_slope` is in degrees, not a percentage");
        return eval.fail(
            error.with_help("write a number from 0, which is level, to 90, which is a wall"),
        );
    }
    Some(degrees)
}

/// A path is relative to the file that it is written in, even when a constant brings it to another.
pub(super) fn mesh_path<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Written<String>> {
    let node = eval.follow_constant(node)?;
    let ExprKind::Text(path) = node.kind() else {
        return eval.wrong_form(node, "a path in quotes, such as `\"reef.glb\"`");
    };
    eval.count_copies_if_named(node, text_size(path))?;
    Some(Written {
        value: path.clone(),
        location: node.written_at(),
    })
}

/// The same on every machine: both conversions and the division round as IEEE 754 says.
pub(super) fn float(value: Ratio) -> f64 {
    value.numerator() as f64 / value.denominator() as f64
}
