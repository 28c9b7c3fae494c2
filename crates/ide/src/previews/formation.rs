//! Sketches a `line` of members around its spot, which is hard to picture from a direction and a gap.

use wavesmith::authoring::{Cast, Item, Pacing, Shape, SpawnId, TableId, preview};
use wavesmith::{Anchor, Line};

use super::counts::constant_count;
use crate::analysis::Analysis;
use crate::markup::words::{counted, decimal, from_ratio, grouped};
use crate::markup::{HoverBuilder, formation_svg};

const AXES: [&str; 3] = ["x", "y", "z"];
/// How many members are drawn when a spawn's batch size is not known.
const SAMPLE: u32 = 5;
const MAX_DRAWN: u32 = 200;
/// The half width and half height of the sketch in text.
const TEXT_RADIUS: (f64, f64) = (16.0, 4.0);

/// The line of an entry or a spawn.
pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, item: Item) {
    let is_valid = analysis.map().get(item).is_some_and(|it| {
        it.field("line.direction")
            .and(it.field("line.gap"))
            .is_some()
    });
    let Some((line, size)) = line_of(analysis, item).filter(|_| is_valid) else {
        return;
    };
    let scale = analysis.blueprint().scale.map_or(1.0, from_ratio);
    let written = |point: [i32; 3]| {
        let axes = if point[2] == 0 && line.direction[2] == 0 {
            2
        } else {
            3
        };
        let parts: Vec<_> = point[..axes]
            .iter()
            .map(|&it| decimal(f64::from(it) / scale))
            .collect();
        format!("({})", parts.join(", "))
    };
    let positions = preview::line_positions(&line, line.max);
    let (Some(&first), Some(&last)) = (positions.first(), positions.last()) else {
        return;
    };
    out.paragraph(format!(
        "**A line of {size}.** With {}, it runs from {} to {}, measured from the spot.",
        grouped(positions.len() as u64),
        written(first),
        written(last)
    ));
    draw(out, &line);
    if line.spread != [0; 3] {
        out.paragraph(format!(
            "Each member strays by up to {} either way.",
            written(line.spread)
        ));
    }
}

fn line_of(analysis: &Analysis, item: Item) -> Option<(Line, String)> {
    let blueprint = analysis.blueprint();
    let line = match item {
        Item::Entry { table, entry } => {
            let table = blueprint.tables.get(TableId::from_index(table))?;
            table.entries.get(entry)?.plain.line?
        }
        Item::Spawn(index) => {
            let spawn = blueprint
                .spawns
                .get(SpawnId::from_index(index))
                .filter(|it| it.computed.is_empty())?;
            let Some(Shape::Line {
                direction,
                gap,
                anchor,
            }) = spawn.placement.shape
            else {
                return None;
            };
            let batch = match (&spawn.batch, &spawn.pacing) {
                (Some(batch), _) => constant_count(batch),
                (None, Some(Pacing::Every(_) | Pacing::Over(_))) => Some(1),
                (None, None) => spawn.count.exact().map_or(Some(1), constant_count),
            };
            let squad = match &spawn.cast {
                Cast::Named(kinds) => kinds.len() as u32,
                Cast::Table(_) => 1,
            };
            let members = batch.unwrap_or(SAMPLE).saturating_mul(squad);
            let line = Line::new(members, members, direction, gap).anchored(anchor);
            let line = line.spread(spawn.placement.spread.unwrap_or_default());
            if batch.is_none() {
                return Some((line, "each batch".to_owned()));
            }
            line
        }
        _ => return None,
    };
    let most = counted(line.max.into(), "member");
    Some((
        line,
        if line.min == line.max {
            most
        } else {
            format!("{} to {most}", line.min)
        },
    ))
}

fn draw(out: &mut HoverBuilder, line: &Line) {
    // The two axes along which it reaches furthest, in their own order.
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| std::cmp::Reverse(line.direction[axis].unsigned_abs()));
    let (across, up) = (axes[0].min(axes[1]), axes[0].max(axes[1]));
    let positions = preview::line_positions(line, line.max.min(MAX_DRAWN));
    let reach = positions
        .iter()
        .flat_map(|it| [it[across], it[up]])
        .map(i32::unsigned_abs)
        .max();
    let reach = f64::from(reach.unwrap_or(0).max(1));
    let members: Vec<_> = positions
        .iter()
        .map(|it| (f64::from(it[across]) / reach, f64::from(it[up]) / reach))
        .collect();

    // With another anchor, a shorter line stands elsewhere, so no position belongs only to the longer lines.
    let certain = if line.anchor == Anchor::Start {
        line.min as usize
    } else {
        members.len()
    };
    let axes = [AXES[across], AXES[up]];
    if out.has_images() {
        out.image("a sketch of the line", || {
            formation_svg(&members, certain, axes)
        });
    } else {
        out.preformatted(&in_text(&members, certain, axes));
    }
}

fn in_text(members: &[(f64, f64)], certain: usize, [across, up]: [&str; 2]) -> String {
    let is_level = members.iter().all(|&(_, y)| y == 0.0);
    let width = if is_level {
        TEXT_RADIUS.0
    } else {
        2.0 * TEXT_RADIUS.1
    };
    let cell = |(x, y): (f64, f64)| {
        (
            ((1.0 - y) * TEXT_RADIUS.1).round() as usize,
            ((1.0 + x) * width).round() as usize,
        )
    };
    let mut grid = vec![vec![' '; 2 * width as usize + 1]; 2 * TEXT_RADIUS.1 as usize + 1];
    for (index, &member) in members.iter().enumerate().rev() {
        let (row, column) = cell(member);
        grid[row][column] = if index < certain { '●' } else { '○' };
    }
    let (row, column) = cell((0.0, 0.0));
    let spot = if grid[row][column] == ' ' { '+' } else { '◉' };
    grid[row][column] = spot;

    let rows: Vec<_> = grid
        .iter()
        .map(|row| String::from_iter(row).trim_end().to_owned())
        .collect();
    let drawn = rows.iter().filter(|row| !row.is_empty());
    let margin = drawn
        .map(|row| row.len() - row.trim_start().len())
        .min()
        .unwrap_or(0);
    let rows: Vec<_> = rows
        .iter()
        .map(|row| row.get(margin..).unwrap_or_default())
        .collect();
    let maybe = if certain < members.len() {
        "   ○ only sometimes"
    } else {
        ""
    };
    format!(
        "{}\n\n{spot} the spot{maybe}   {across} →  {up} ↑",
        rows.join("\n").trim_matches('\n')
    )
}
