//! `near` places a group's spot, from which `spread` or a shape may carry members right up to the focus.

use wavesmith::Ratio;
use wavesmith::authoring::{Band, Cast, Item, Placement, PlacementPart, Shape, TableId};

use super::Traps;
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// A block that may have placement fields, with the spread of its `line` if it is an entry.
type Layer<'l> = (Item, &'l Placement, Option<[i32; 3]>);

pub(super) fn check(traps: &Traps<'_, '_, '_>) -> Vec<Diagnostic> {
    let level = traps.level;
    let spawns = level
        .spawns
        .iter()
        .enumerate()
        .filter_map(|(index, spawn)| {
            let table = match spawn.cast {
                Cast::Table(table) => Some(table),
                Cast::Named(_) => None,
            };
            let mut computed = spawn.computed.iter();
            let is_fixed = !computed
                .any(|it| matches!(it.part, PlacementPart::NearMin | PlacementPart::NearMax));
            is_fixed.then_some((Some((Item::Spawn(index), &spawn.placement, None)), table))
        });
    let camps = level.camps.iter().enumerate();
    let camps = camps.map(|(index, it)| {
        (
            Some((Item::Camp(index), &it.placement, None)),
            Some(it.table),
        )
    });
    let phases = level.phases.iter().map(|it| (None, Some(it.table())));
    let sources = spawns.chain(camps).chain(phases);
    sources
        .filter_map(|(own, table)| check_source(traps, own, table))
        .collect()
}

fn check_source(
    traps: &Traps<'_, '_, '_>,
    own: Option<Layer<'_>>,
    table: Option<TableId>,
) -> Option<Diagnostic> {
    let Some(id) = table else {
        return check_layers(traps, own.as_slice());
    };
    let (table, def) = (id.index(), &traps.level.tables[id]);
    let entries = def.entries.iter().enumerate();
    entries
        .take_while(|_| traps.spend(1))
        .find_map(|(entry, it)| {
            let line = it.plain.line.map(|line| line.spread);
            let inner = [
                (Item::Entry { table, entry }, &it.placement, line),
                (Item::Table(table), &def.placement, None),
            ];
            check_layers(traps, &Vec::from_iter(own.into_iter().chain(inner)))
        })
}

/// Each field comes from the first of `layers` that has it.
fn check_layers(traps: &Traps<'_, '_, '_>, layers: &[Layer<'_>]) -> Option<Diagnostic> {
    let &(near_owner, placement, _) = layers.iter().find(|it| it.1.near.is_some())?;
    let band = placement
        .near
        .filter(|it| it.min > 0 && placement.live_near.is_none())?;
    let field = |item, names: &[&str]| {
        names
            .iter()
            .find_map(|name| traps.checker.field(item, name))
    };
    let spread = layers.iter().find_map(|&(item, placement, line)| {
        let spread = line.filter(|it| *it != [0; 3]).or(placement.spread)?;
        Some((field(item, &["spread", "line.spread"])?, length(spread)))
    });
    let shape = layers.iter().find_map(|&(item, placement, _)| {
        let reach = match placement.shape.as_ref()? {
            // One that is much wider than the band surrounds the focus.
            &Shape::Ring { radius } => Some(u64::from(radius.unsigned_abs()))
                .filter(|&it| it < 5 * u64::from(band.max) / 4)?,
            Shape::Offsets(offsets) if traps.spend(offsets.len()) => {
                offsets.iter().map(|&it| length(it)).max()?
            }
            _ => return None,
        };
        Some((field(item, &["ring", "offsets"])?, reach))
    });
    let (at, _) = spread.into_iter().chain(shape).max_by_key(|it| it.1)?;
    let reach: u64 = spread.iter().chain(&shape).map(|it| it.1).sum();
    let near = traps.checker.field(near_owner, "near")?;
    let mut warning =
        (4 * reach > 3 * u64::from(band.min)).then(|| warning(traps, at, reach, near, band))?;
    // There may be no spot further out.
    if layers.iter().any(|it| field(it.0, &["spots"]).is_some()) {
        warning.fixes.clear();
        warning = warning
            .with_help("keep them closer together, or use spots that are further from the focus");
    }
    Some(warning)
}

fn length(vector: [i32; 3]) -> u64 {
    let squares = vector.map(|it| u64::from(it.unsigned_abs()).pow(2));
    let sum: u64 = squares.iter().sum();
    sum.isqrt() + u64::from(sum.isqrt().pow(2) < sum)
}

fn warning(
    traps: &Traps<'_, '_, '_>,
    at: Location,
    reach: u64,
    near: Location,
    band: Band,
) -> Diagnostic {
    let scale = traps.level.scale.unwrap_or(Ratio::ONE);
    let written = |length: u64| (Ratio::from(length) / scale).ceil();
    let min = (u64::from(band.min) + reach).max((4 * reach).div_ceil(3));
    let wider = match band.max {
        u32::MAX => format!("{}..", written(min)),
        max => format!(
            "{}..{}",
            written(min),
            written(min + u64::from(max - band.min)).max(written(min) + 1)
        ),
    };
    let message = format!(
        "members may land next to the focus, although `near` is {}",
        quoted(traps.text(near))
    );
    Code::StraysClose
        .warning(at, message)
        .with_label(
            near,
            format!(
                "this places the group's spot, and members are then moved by up to {}",
                written(reach)
            ),
        )
        .with_help(format!(
            "keep them closer together, or write `near: {wider}`"
        ))
        .with_fix(format!("write `near: {wider}`"), near, wider)
}
