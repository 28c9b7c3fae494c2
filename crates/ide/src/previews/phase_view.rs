//! One phase of a timeline.

use std::ops::Range;

use wavesmith::authoring::preview::Totals;
use wavesmith::authoring::{PhaseExtras, PhasePart, RampField};
use wavesmith::{Phase, Table};
use wavesmith_compiler::internal::Mapped;
use wavesmith_sim::Clock;

use super::Timeline;
use super::timeline::NEVER;

/// How much of a phase without an end is looked at.
const OPEN_SECONDS: u64 = 600;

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
        let tables = &self.timeline.analysis.blueprint().schedule.tables;
        tables.get(self.phase.table as usize)
    }

    /// The smallest fixed cap that binds it.
    pub fn cap(&self) -> u32 {
        let blueprint = self.timeline.analysis.blueprint();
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

    /// Likewise for its own lulls.
    pub fn computes_rests(&self) -> bool {
        self.parts().any(|it| {
            matches!(
                it,
                PhasePart::AfterSpawns | PhasePart::AfterSpawnsLull | PhasePart::OnClearLull
            )
        })
    }

    /// The phase to ask what can be picked. An entry's `from` is on the level's clock, and when a segment runs is
    /// not known, so a segment's phase is taken to come after all of them.
    pub fn for_picking(&self) -> Phase {
        match self.timeline.segment {
            None => *self.phase,
            Some(_) => Phase {
                start: NEVER - 1,
                end: NEVER,
                ..*self.phase
            },
        }
    }

    /// What it spawns before the tick `until`, if that can be known before the level plays.
    pub fn totals(&self, until: u64) -> Option<Totals> {
        self.mapped.field("rate")?;

        let is_computed = self.computes(RampField::Rate)
            || self.computes(RampField::Group)
            || self.computes_rests();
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
