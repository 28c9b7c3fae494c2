//! The fields of the top level, and the constants and signals that depend on them.

use wavesmith::Ratio;
use wavesmith::authoring::{Axis, Item, Unit};

use super::builder::Settings;
use super::{Body, Context};
use crate::eval::{Amount, Evaluator, Node};
use crate::vocabulary::fields::FileFields;

pub(super) fn lower_settings<'a>(cx: &mut Context<'a>, top: &mut Body<'a>) {
    let FileFields {
        tick_rate,
        cap,
        overlap,
        up,
        position_scale,
    } = FileFields::NAMES;
    let values = &cx.program.values;
    if top.key(tick_rate).is_some() {
        // The tick rate may use constants, and constants that hold a time depend on the tick rate. So they are
        // evaluated twice, first at the default rate.
        cx.eval.dry_run(|eval| eval.bind_values(values));
    }
    let tick_rate = top.read(&mut cx.eval, tick_rate, Evaluator::whole);
    if let Some(tick_rate @ 1..) = tick_rate {
        cx.eval.units.tick_rate = tick_rate;
    }
    cx.eval.bind_values(values);

    let settings = Settings {
        tick_rate,
        cap: top.formula(cx, cap, Amount::Count(0)),
        // If it has an error, overlaps are allowed, so that they add no errors of their own.
        overlap: top
            .read(&mut cx.eval, overlap, Evaluator::switch)
            .unwrap_or(top.key(overlap).is_some()),
        up: top.read(&mut cx.eval, up, axis).unwrap_or(Axis::Z),
        scale: top.read(&mut cx.eval, position_scale, scale),
    };
    cx.eval.units.scale = settings.scale.unwrap_or(Ratio::ONE);
    cx.eval.units.scale_is_known = settings.scale.is_some() || top.key(position_scale).is_none();
    cx.level.set_settings(settings, &cx.eval.signals);
    cx.level.map(Item::Level, top.close(cx));
}

fn axis<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Axis> {
    Some([Axis::X, Axis::Y, Axis::Z][eval.choice(node, &["x", "y", "z"])?])
}

fn scale<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Ratio> {
    match eval.fixed(node, Unit::Number)? {
        scale if scale > Ratio::ZERO => Some(scale),
        scale => eval.out_of_range(node, node.at(), scale, Unit::Number, "must be above 0"),
    }
}
