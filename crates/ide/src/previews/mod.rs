//! What a level will do, worded for a designer. The figures come from the runtime.

pub(crate) mod duration;
pub(crate) mod entry;
pub(crate) mod formation;
pub(crate) mod kind;
mod mix;
pub(crate) mod phase;
mod phase_view;
pub(crate) mod quiet;
pub(crate) mod ramp;
mod rehearsal;
mod salvage;
pub(crate) mod segment;
mod timeline;
pub(crate) mod volume;

use wavesmith::authoring::{Expr, Item};

use crate::analysis::Analysis;
use crate::card::Card;

pub(crate) use phase_view::PhaseView;
pub(crate) use rehearsal::Rehearsal;
pub(crate) use timeline::Timeline;

/// The preview of one part of a level, if it has one.
pub(crate) fn describe(card: &mut Card, analysis: &Analysis, item: Item) {
    match (item, Timeline::holding(analysis, item)) {
        (Item::Table(table), _) => entry::describe_table(card, analysis, table),
        (Item::Entry { table, entry }, _) => entry::describe(card, analysis, table, entry),
        (Item::Segment(index), _) => segment::describe(card, analysis, index),
        (Item::Window(_), Some((timeline, place))) => quiet::describe_lull(card, &timeline, place),
        (Item::Cycle(_), Some((timeline, place))) => quiet::describe_cycle(card, &timeline, place),
        (Item::Phase(_), Some((timeline, place))) => {
            if let Some(view) = timeline.phase(place) {
                phase::describe(card, &view);
            }
        }
        _ => {}
    }
}

/// The value of a count that is constant.
fn whole(expr: &Expr) -> Option<u32> {
    u32::try_from(expr.as_constant()?.floor()).ok()
}
