//! The phases and quiet times that share a clock.

use std::ops::Range;

use wavesmith::authoring::preview::{Preview, Totals};
use wavesmith::authoring::{Item, PhaseExtras, PhasePart, RampField};
use wavesmith::{Cycle, Phase, Table, Window};
use wavesmith_compiler::Mapped;
use wavesmith_sim::Clock;

use crate::analysis::Analysis;

/// The end of what never ends.
pub(crate) const NEVER: u64 = u64::MAX;
/// How much of a phase without an end is looked at.
const OPEN_SECONDS: u64 = 600;
/// More quiet times than this would blur in a picture.
const MAX_QUIET_DRAWN: usize = 120;

/// The top level, or a segment.
pub(crate) struct Timeline<'a> {
    pub analysis: &'a Analysis,
    pub segment: Option<usize>,
    pub phases: &'a [Phase],
    pub lulls: &'a [Window],
    pub cycles: &'a [Cycle],
    /// The numbers in the whole level of its first phase, lull and cycle.
    pub first: [usize; 3],
    pub preview: Preview,
}

impl<'a> Timeline<'a> {
    pub fn all(analysis: &'a Analysis) -> impl Iterator<Item = Self> {
        let blueprint = &analysis.compilation.blueprint;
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

    /// The one that holds a phase, lull or cycle, with that item's place in it.
    pub fn holding(analysis: &'a Analysis, item: Item) -> Option<(Self, usize)> {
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

    pub fn phase(&self, place: usize) -> Option<PhaseView<'_>> {
        let compilation = &self.analysis.compilation;
        let index = self.first[0] + place;
        let mut extras = compilation.blueprint.script.phase_extras.iter();
        Some(PhaseView {
            timeline: self,
            place,
            phase: self.phases.get(place)?,
            name: compilation
                .blueprint
                .names
                .phases
                .get(index)
                .map_or("", |name| name),
            mapped: compilation.map.get(Item::Phase(index))?,
            extras: extras.find(|extras| extras.phase as usize == index),
        })
    }

    pub fn views(&self) -> impl Iterator<Item = PhaseView<'_>> {
        (0..self.phases.len()).filter_map(|place| self.phase(place))
    }

    /// The quiet times of `ticks`, or none if they are too many to draw.
    pub fn quiet_to_draw(&self, ticks: Range<u64>) -> Vec<Range<u64>> {
        let spans: Vec<_> = self
            .preview
            .quiet_spans(ticks)
            .take(MAX_QUIET_DRAWN + 1)
            .collect();
        if spans.len() > MAX_QUIET_DRAWN {
            Vec::new()
        } else {
            spans
        }
    }

    /// Ends a sentence that gives a time.
    pub fn whose_clock(&self) -> &'static str {
        if self.segment.is_some() {
            " of its segment"
        } else {
            ""
        }
    }
}

/// A phase, with all that bears on it.
pub(crate) struct PhaseView<'a> {
    pub timeline: &'a Timeline<'a>,
    /// Its place in the timeline.
    pub place: usize,
    pub phase: &'a Phase,
    pub name: &'a str,
    pub mapped: &'a Mapped,
    pub extras: Option<&'a PhaseExtras>,
}

impl<'a> PhaseView<'a> {
    pub fn clock(&self) -> Clock {
        self.timeline.analysis.clock()
    }

    pub fn is_open(&self) -> bool {
        self.phase.end == NEVER
    }

    /// Whether its times were understood.
    pub fn is_timed(&self) -> bool {
        self.mapped.field("span").is_some() && self.phase.start < self.phase.end
    }

    /// Its ticks, or the first of them if it never ends.
    pub fn ticks(&self) -> Range<u64> {
        let Phase { start, end, .. } = *self.phase;
        match self.is_open() {
            true => start..start.saturating_add(self.clock().ticks(OPEN_SECONDS)),
            false => start..end.max(start),
        }
    }

    pub fn table(&self) -> Option<&'a Table> {
        self.mapped.field("table")?;
        let tables = &self.timeline.analysis.compilation.blueprint.schedule.tables;
        tables.get(self.phase.table as usize)
    }

    /// The smallest fixed cap that binds it.
    pub fn cap(&self) -> u32 {
        let blueprint = &self.timeline.analysis.compilation.blueprint;
        let segment = self
            .timeline
            .segment
            .map(|index| &blueprint.script.segments[index]);
        let own = segment.and_then(|it| super::whole(it.cap.as_ref()?));
        let caps = own.into_iter().chain(self.table().map(|table| table.cap));
        caps.fold(blueprint.schedule.cap, u32::min)
    }

    /// Whether a ramp is worked out as the level plays, so that the phase holds only a stand-in for it.
    pub fn computes(&self, field: RampField) -> bool {
        self.parts().any(|part| {
            matches!(part, PhasePart::Flat(it) | PhasePart::From(it) | PhasePart::To(it) if it == field)
        })
    }

    /// What it spawns before the tick `until`, if that can be known before the level plays.
    pub fn totals(&self, until: u64) -> Option<Totals> {
        self.mapped.field("rate")?;
        let rests = |part| matches!(part, PhasePart::AfterSpawns | PhasePart::AfterSpawnsLull);
        let is_computed = self.computes(RampField::Rate)
            || self.computes(RampField::Group)
            || self.parts().any(rests);
        if is_computed || !self.is_timed() {
            return None;
        }
        self.timeline.preview.totals(self.phase, until)
    }

    fn parts(&self) -> impl Iterator<Item = PhasePart> {
        let computed = self.extras.into_iter().flat_map(|extras| &extras.computed);
        computed.map(|field| field.part)
    }
}
