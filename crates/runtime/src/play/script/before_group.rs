//! An entry's `near` and `with` are read as each pick is placed, when earlier members of the group already count as
//! alive. So what they ask about the living is noted as the group opens, and they read that.

use alloc::vec::Vec;

use super::frame::Frame;
use super::inputs;
use crate::base::random::Stream;
use crate::base::{Ratio, sort_by};
use crate::model::eval::{DrawSource, evaluate, steady};
use crate::model::{Blueprint, Expr, Op, Subject};
use crate::play::{DirectorMut, DirectorRef};

/// `None` for an op that giving an order does not change.
fn key(op: Op) -> Option<(u8, Option<Subject>)> {
    Some(match op {
        Op::AliveInLevel => (0, None),
        Op::Remaining => (1, None),
        Op::Cleared => (2, None),
        Op::Alive(it) => (3, Some(it)),
        Op::Spawned(it) => (4, Some(it)),
        Op::Dead(it) => (5, Some(it)),
        Op::Health(it) => (6, Some(it)),
        _ => return None,
    })
}

/// The ops to note, sorted by their keys.
pub(crate) fn plan(def: &Blueprint) -> Vec<Op> {
    let of_tables = def.tables.iter().map(|it| &it.placement);
    let placements = of_tables.chain(def.entries().map(|it| &it.placement));
    let ends = placements
        .flat_map(|it| &it.live_near)
        .flat_map(|it| [&it.min, &it.max]);
    let values = def
        .entries()
        .filter_map(|it| it.with)
        .flat_map(|it| &def.withs[it].values);
    let all = ends.chain(values).flat_map(|it| it.ops.iter().copied());
    let mut ops = Vec::from_iter(all.filter(|&op| key(op).is_some()));
    sort_by(&mut ops, |&a, &b| key(a).cmp(&key(b)));
    ops.dedup();
    ops
}

#[inline]
pub(crate) fn note(director: &mut DirectorMut<'_>) {
    for &op in &director.level.before_group {
        let (sample, _) = inputs::input(director.view(), op, &Frame::level());
        director.state.before_group.push(sample.value);
    }
}

#[inline]
pub(crate) fn forget(director: &mut DirectorMut<'_>) {
    director.state.before_group.clear();
}

/// Reads a value for a group. Only one in the level's frame can be read after the group's first order.
pub(crate) fn read(
    director: DirectorRef<'_>,
    expr: &Expr,
    frame: &Frame,
    stream: &mut Stream,
) -> Ratio {
    let noted = |op| {
        let place = (director.level.before_group).binary_search_by_key(&key(op), |&it| key(it));
        let value = director.state.before_group.get(place.ok()?)?;
        (*frame == Frame::level()).then(|| (steady(*value), false))
    };
    let input = |op| noted(op).unwrap_or_else(|| inputs::input(director, op, frame));
    evaluate(&expr.ops, DrawSource::Fresh(stream), input).value
}
