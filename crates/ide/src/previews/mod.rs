//! Describes what each part of a level will do, for hovers and inlay hints. The figures come from the runtime and the
//! simulator, so they cannot disagree with the game.

pub(crate) mod budget;
mod counts;
pub(crate) mod duration;
pub(crate) mod entry;
pub(crate) mod formation;
pub(crate) mod formula;
pub(crate) mod kind;
mod mix;
pub(crate) mod phase;
pub(crate) mod phase_view;
pub(crate) mod played_phase;
pub(crate) mod quiet;
pub(crate) mod ramp;
pub(crate) mod rounds;
pub(crate) mod segment;
pub(crate) mod template_use;
pub(crate) mod timeline;
mod timeline_chart;
pub(crate) mod volume;

use wavesmith::authoring::Item;

use self::phase_view::PhaseView;
use self::timeline::Timeline;
use crate::analysis::Analysis;
use crate::markup::HoverBuilder;

/// The preview of one part of a level, if it has one.
pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, item: Item) {
    match (item, Timeline::containing(analysis, item)) {
        (Item::Table(table), _) => entry::describe_table(out, analysis, table),
        (Item::Entry { table, entry }, _) => entry::describe(out, analysis, table, entry),
        (Item::Segment(index), _) => segment::describe(out, analysis, index),
        (Item::Spawn(index), _) => budget::describe(out, analysis, index),
        (Item::Window(_), Some((timeline, place))) => quiet::describe_lull(out, &timeline, place),
        (Item::Cycle(_), Some((timeline, place))) => quiet::describe_cycle(out, &timeline, place),
        (Item::Phase(_), Some((timeline, place))) => {
            if let Some(view) = PhaseView::new(&timeline, place) {
                phase::describe(out, &view);
            }
        }
        _ => {}
    }
}
