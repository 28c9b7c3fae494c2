//! Groups the phases, lulls and cycles that share a clock, so that previews treat the top level and segments alike.

use wavesmith::authoring::preview::Preview;
use wavesmith::authoring::{Item, PhaseDef};
use wavesmith::{Cycle, Segment, Window};

use crate::analysis::Analysis;

/// The end tick of a phase, lull or cycle that has no end.
pub(crate) const NEVER: u64 = u64::MAX;

/// The top level, or a segment.
pub(crate) struct Timeline<'a> {
    pub analysis: &'a Analysis,
    pub segment: Option<Segment>,
    pub phases: &'a [PhaseDef],
    pub lulls: &'a [Window],
    pub cycles: &'a [Cycle],
    /// The level-wide indexes of its first phase, lull and cycle.
    pub first: [usize; 3],
    pub preview: Preview,
}

impl<'a> Timeline<'a> {
    pub(crate) fn all(analysis: &'a Analysis) -> impl Iterator<Item = Self> {
        let blueprint = analysis.blueprint();
        let mut next = [0; 3];
        blueprint.clocks().map(move |segment| {
            let phases = &blueprint.phases.as_slice()[blueprint.phases_of(segment).indexes()];
            let (lulls, cycles) = blueprint.quiet_times_of(segment);
            let first = next;
            next = [
                first[0] + phases.len(),
                first[1] + lulls.len(),
                first[2] + cycles.len(),
            ];
            let preview = Preview::new(analysis.tick_rate(), lulls, cycles);
            Self {
                analysis,
                segment,
                phases,
                lulls,
                cycles,
                first,
                preview,
            }
        })
    }

    /// The timeline that contains a phase, lull or cycle, and that item's index in it.
    pub(crate) fn containing(analysis: &'a Analysis, item: Item) -> Option<(Self, usize)> {
        Self::all(analysis).find_map(|timeline| {
            let (index, first, count) = match item {
                Item::Phase(index) => (index, timeline.first[0], timeline.phases.len()),
                Item::Window(index) => (index, timeline.first[1], timeline.lulls.len()),
                Item::Cycle(index) => (index, timeline.first[2], timeline.cycles.len()),
                _ => return None,
            };
            let place = index.checked_sub(first).filter(|&place| place < count)?;
            Some((timeline, place))
        })
    }

    pub(crate) fn is_faulty(&self, item: Item) -> bool {
        self.analysis
            .map()
            .get(item)
            .is_none_or(|mapped| mapped.faulty)
    }

    /// The words to put after a time, to say which clock it is on.
    pub(crate) fn clock_suffix(&self) -> &'static str {
        if self.segment.is_some() {
            " of its segment"
        } else {
            ""
        }
    }
}
