//! Gathers what is known about one phase from the blueprint and the source map, and says which of its values can be
//! trusted while the file has errors.

use std::ops::Range;

use wavesmith::Phase;
use wavesmith::authoring::preview::Totals;
use wavesmith::authoring::{Item, PhaseDef, PhasePart, RampField, TableDef};
use wavesmith_compiler::internal::Mapped;
use wavesmith_sim::Clock;

use super::counts::constant_count;
use super::timeline::{NEVER, Timeline};

/// How much of a phase without an end is looked at.
const OPEN_SECONDS: u64 = 600;

/// A phase, with its name, its source and its timeline.
pub(crate) struct PhaseView<'a> {
    pub timeline: &'a Timeline<'a>,
    /// Its index in the timeline.
    pub place: usize,
    pub phase: &'a Phase,
    pub name: &'a str,
    pub mapped: &'a Mapped,
    pub def: &'a PhaseDef,
}

impl<'a> PhaseView<'a> {
    pub(crate) fn new(timeline: &'a Timeline<'a>, place: usize) -> Option<Self> {
        let compilation = &timeline.analysis.compilation;
        let index = timeline.first[0] + place;
        let def = timeline.phases.get(place)?;
        Some(Self {
            timeline,
            place,
            phase: &def.plain,
            name: &def.name,
            mapped: compilation.internal.map.get(Item::Phase(index))?,
            def,
        })
    }

    pub(crate) fn all(timeline: &'a Timeline<'a>) -> impl Iterator<Item = Self> {
        (0..timeline.phases.len()).filter_map(|place| Self::new(timeline, place))
    }

    pub(crate) fn item(&self) -> Item {
        Item::Phase(self.timeline.first[0] + self.place)
    }

    /// Whether what it spawns depends on more than its rate and its table's weights.
    pub(crate) fn needs_playing(&self) -> bool {
        self.def.spend.is_some()
            || self.def.computed.iter().any(|it| it.value.is_live())
            || self.table().is_some_and(TableDef::is_scripted)
    }

    pub(crate) fn clock(&self) -> Clock {
        self.timeline.analysis.clock()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.phase.end == NEVER
    }

    /// Whether its start and end compiled without errors.
    pub(crate) fn is_timed(&self) -> bool {
        self.mapped.field("span").is_some() && self.phase.start < self.phase.end
    }

    /// Its ticks, or the first of them if it never ends.
    pub(crate) fn ticks(&self) -> Range<u64> {
        let Phase { start, end, .. } = *self.phase;
        match self.is_open() {
            true => start..start.saturating_add(self.clock().ticks(OPEN_SECONDS)),
            false => start..end.max(start),
        }
    }

    pub(crate) fn table(&self) -> Option<&'a TableDef> {
        self.mapped.field("table")?;
        let tables = &self.timeline.analysis.blueprint().tables;
        tables.get(self.def.table())
    }

    /// The smallest fixed cap that applies to it.
    pub(crate) fn cap(&self) -> u32 {
        let blueprint = self.timeline.analysis.blueprint();
        let segment = self
            .timeline
            .segment
            .map(|index| &blueprint.segments[index]);
        let own = segment.and_then(|it| constant_count(it.cap.as_ref()?));
        let caps = own.into_iter().chain(self.table().map(|table| table.cap));
        caps.fold(blueprint.cap, u32::min)
    }

    /// Whether a ramp is worked out as the level plays, so that the phase holds only a placeholder for it.
    pub(crate) fn computes(&self, field: RampField) -> bool {
        self.parts().any(|part| {
            matches!(part, PhasePart::Flat(it) | PhasePart::From(it) | PhasePart::To(it) if it == field)
        })
    }

    /// Whether its own lulls are worked out as the level plays.
    pub(crate) fn computes_lulls(&self) -> bool {
        self.parts().any(|it| {
            matches!(
                it,
                PhasePart::AfterSpawns | PhasePart::AfterSpawnsLull | PhasePart::OnClearLull
            )
        })
    }

    /// The phase to use when asking which entries can be picked. An entry's `from` is on the level's clock, and when a segment runs is
    /// not known, so a segment's phase is taken to come after all of them.
    pub(crate) fn for_picking(&self) -> Phase {
        match self.timeline.segment {
            None => *self.phase,
            Some(_) => Phase {
                start: NEVER - 1,
                end: NEVER,
                ..*self.phase
            },
        }
    }

    /// What it spawns before the tick `until`, if that can be known before the level plays. It takes at most `effort`
    /// steps, and the totals say how far they got.
    pub(crate) fn totals(&self, until: u64, effort: usize) -> Option<Totals> {
        self.mapped.field("rate")?;

        let is_computed = self.computes(RampField::Rate)
            || self.computes(RampField::Group)
            || self.computes_lulls();
        if is_computed || !self.is_timed() {
            return None;
        }
        self.timeline
            .preview
            .totals_within(self.phase, until, effort)
    }

    fn parts(&self) -> impl Iterator<Item = PhasePart> {
        self.def.computed.iter().map(|field| field.part)
    }
}
