//! Groups the phases, lulls and cycles that share a clock, so that previews treat the top level and segments alike.

use wavesmith::authoring::Item;
use wavesmith::authoring::preview::Preview;
use wavesmith::{Cycle, Phase, Window};

use crate::analysis::Analysis;

/// The end tick of a phase, lull or cycle that has no end.
pub(crate) const NEVER: u64 = u64::MAX;

/// The top level, or a segment.
pub(crate) struct Timeline<'a> {
    pub analysis: &'a Analysis,
    pub segment: Option<usize>,
    pub phases: &'a [Phase],
    pub lulls: &'a [Window],
    pub cycles: &'a [Cycle],
    /// The level-wide indexes of its first phase, lull and cycle.
    pub first: [usize; 3],
    pub preview: Preview,
}

impl<'a> Timeline<'a> {
    pub(crate) fn all(analysis: &'a Analysis) -> impl Iterator<Item = Self> {
        let blueprint = analysis.blueprint();
        let top = &blueprint.schedule;
        let segments = blueprint.script.segments.iter().enumerate();
        let segments = segments.map(|(index, it)| (Some(index), &it.phases, &it.lulls, &it.cycles));
        let parts = [(None, &top.phases, &top.lulls, &top.cycles)]
            .into_iter()
            .chain(segments);
        let mut next = [0; 3];
        parts.map(move |(segment, phases, lulls, cycles)| {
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
