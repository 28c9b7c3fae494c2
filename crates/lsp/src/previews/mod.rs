//! What a level will do, worded for a designer. The figures come from the runtime.

mod mix;
pub(crate) mod ramp;
mod timeline;

pub(crate) use timeline::{PhaseView, Timeline};

use wavesmith::authoring::Expr;

/// The value of a count that is constant.
fn whole(expr: &Expr) -> Option<u32> {
    u32::try_from(expr.as_constant()?.floor()).ok()
}
