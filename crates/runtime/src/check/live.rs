//! Values that are read again and again must not draw, or the orders would depend on how often the director wakes.

use crate::base::{Damage, require};
use crate::model::{Blueprint, Expr, Pacing, Pick, RampField};

pub(super) fn check(def: &Blueprint) -> Result<(), Damage> {
    const DRAWS: Damage = "a live value or a condition that is timed holds a draw";
    let is_valid = |expr: &Expr| !(expr.is_live() && expr.draws());
    let caps = (def
        .segments
        .iter()
        .map(|it| &it.cap)
        .chain(def.spawns.iter().map(|it| &it.cap)))
    .chain([&def.computed_cap]);
    let mut gaps = def
        .spawns
        .iter()
        .flat_map(|it| &it.pacing)
        .map(|(Pacing::Every(gap) | Pacing::Over(gap))| gap);
    let mut repeats = def
        .scopes()
        .flat_map(|scope| def.rules_of(scope))
        .flat_map(|rule| &rule.repeat);
    let mut rates = def
        .phases
        .iter()
        .flat_map(|it| &it.computed)
        .filter(|it| it.part.ramp() == Some(RampField::Rate));
    require(
        caps.flatten().all(is_valid)
            && gaps.all(is_valid)
            && repeats.all(|it| is_valid(&it.every))
            && rates.all(|it| is_valid(&it.value)),
        DRAWS,
    )?;
    let of_entries = def
        .entries()
        .flat_map(|it| [&it.gate, &it.live_weight, &it.live_cap]);
    let of_tables = def
        .tables
        .iter()
        .map(|it| &it.live_cap)
        .chain(of_entries)
        .flatten();
    require(
        !of_tables
            .chain(def.timers.iter().map(|it| &it.condition))
            .any(Expr::draws),
        DRAWS,
    )?;
    let mut ordered = def
        .tables
        .iter()
        .filter(|it| it.pick != Pick::Random)
        .flat_map(|it| &it.entries);
    require(
        ordered.all(|it| it.live_weight.is_none()),
        "a table that is not random has a live weight",
    )
}
