//! Reads the counts that are known before a level plays. Previews leave out a figure that depends on any other.

use wavesmith::authoring::{Blueprint, Expr, Op};

use crate::markup::words::from_ratio;

/// The value of a count that is constant.
pub(super) fn constant_count(expr: &Expr) -> Option<u32> {
    u32::try_from(expr.as_constant()?.floor()).ok()
}

/// The mean of a count that is constant, or a draw between two constants.
pub(super) fn mean_count(count: &Expr) -> Option<f64> {
    match count.ops[..] {
        [Op::Number(value)] => Some(value.floor() as f64),
        [Op::Number(low), Op::Number(high), Op::DrawWhole] => {
            Some(from_ratio(low).midpoint(from_ratio(high)))
        }
        _ => None,
    }
}

/// Whether what some table gives depends on the round.
pub(super) fn tables_read_round(blueprint: &Blueprint) -> bool {
    let mut formulas = blueprint.entries().flat_map(|entry| {
        let counts = entry.squad().iter().map(|it| &it.count);
        entry.gate.iter().chain(&entry.live_weight).chain(counts)
    });
    formulas.any(|it| it.ops.contains(&Op::Round))
}
