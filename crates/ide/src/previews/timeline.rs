//! The phases and quiet times that share a clock.

use std::ops::Range;

use wavesmith::authoring::Item;
use wavesmith::authoring::preview::Preview;
use wavesmith::{Cycle, Phase, Window};

use super::PhaseView;
use crate::analysis::Analysis;
use crate::card::{Card, Strip};

/// The end of what never ends.
pub(crate) const NEVER: u64 = u64::MAX;

/// More quiet times than this would blur in a picture.
const MAX_QUIET_DRAWN: usize = 120;
const MAX_BARS: usize = 6;
/// The width of a timeline in text.
const CELLS: u128 = 48;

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
        let extras = &self.analysis.blueprint().script.phase_extras;
        let found = extras.binary_search_by_key(&index, |it| it.phase as usize);
        Some(PhaseView {
            timeline: self,
            place,
            phase: self.phases.get(place)?,
            name: compilation
                .internal
                .blueprint
                .names
                .phases
                .get(index)
                .map_or("", |name| name),
            mapped: compilation.internal.map.get(Item::Phase(index))?,
            extras: found.ok().map(|place| &extras[place]),
        })
    }

    pub fn views(&self) -> impl Iterator<Item = PhaseView<'_>> {
        (0..self.phases.len()).filter_map(|place| self.phase(place))
    }

    pub fn is_faulty(&self, item: Item) -> bool {
        self.analysis
            .map()
            .get(item)
            .is_none_or(|mapped| mapped.faulty)
    }

    /// The quiet times of `ticks`, or none if they are too many to draw.
    pub fn quiet_to_draw(&self, ticks: Range<u64>) -> Vec<Range<u64>> {
        drawable(&self.preview, ticks)
    }

    /// Draws the phases around `ticks`, with all quiet times.
    pub fn draw(
        &self,
        card: &mut Card,
        ticks: Range<u64>,
        stands_out: impl Fn(&PhaseView<'_>) -> bool,
    ) {
        self.draw_with(card, ticks, &self.preview, stands_out);
    }

    /// The same, with the quiet times of `quiet`. In text, only `ticks` are drawn.
    pub fn draw_with(
        &self,
        card: &mut Card,
        ticks: Range<u64>,
        quiet: &Preview,
        stands_out: impl Fn(&PhaseView<'_>) -> bool,
    ) {
        let clock = self.analysis.clock();
        if !card.draws() {
            let (start, end) = (clock.length(ticks.start), clock.length(ticks.end));
            let cells = cells(ticks.clone(), &drawable(quiet, ticks));
            if cells.contains('▁') {
                card.fixed(&format!("{start} {cells} {end}   ▁ quiet"));
            }
            return;
        }
        let views: Vec<_> = self.views().filter(PhaseView::is_timed).collect();
        let first = views.iter().position(&stands_out).unwrap_or(0);
        let first = first
            .saturating_sub(2)
            .min(views.len().saturating_sub(MAX_BARS));
        let views = &views[first..views.len().min(first + MAX_BARS)];
        // Far longer neighbours are cut off, so that what was asked about does not shrink to a sliver.
        let margin = (ticks.end - ticks.start).saturating_mul(3);
        let widest = ticks.start.saturating_sub(margin)..ticks.end.saturating_add(margin);
        let views = views
            .iter()
            .filter(|it| it.phase.start < widest.end && widest.start < it.phase.end);
        let closed = views
            .clone()
            .filter(|view| !view.is_open())
            .map(PhaseView::ticks);
        let all = closed.fold(ticks, |all, one| {
            all.start.min(one.start)..all.end.max(one.end)
        });
        let ticks = all.start.max(widest.start)..all.end.min(widest.end);
        let bar = |view: &PhaseView<'_>| {
            (
                view.name.to_owned(),
                view.phase.start..view.phase.end,
                stands_out(view),
            )
        };
        let strip = Strip {
            clock,
            bars: views.map(bar).collect(),
            quiet: drawable(quiet, ticks.clone()),
            ticks,
        };
        card.picture("a timeline of the phases", || strip.svg());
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

fn drawable(quiet: &Preview, ticks: Range<u64>) -> Vec<Range<u64>> {
    let spans: Vec<_> = quiet.quiet_spans(ticks).take(MAX_QUIET_DRAWN + 1).collect();
    if spans.len() > MAX_QUIET_DRAWN {
        Vec::new()
    } else {
        spans
    }
}

/// A cell is quiet if the middle of a quiet time falls in it, or its own middle in one.
fn cells(ticks: Range<u64>, quiet: &[Range<u64>]) -> String {
    let length = u128::from(ticks.end - ticks.start);
    let edge = |cell: u128| ticks.start + (length * cell / CELLS) as u64;
    let holds_middle =
        |outer: &Range<u64>, inner: &Range<u64>| outer.contains(&inner.start.midpoint(inner.end));
    let cell = |cell: Range<u64>| match quiet
        .iter()
        .any(|it| holds_middle(it, &cell) || holds_middle(&cell, it))
    {
        true => '▁',
        false => '▇',
    };
    (0..CELLS)
        .map(|index| cell(edge(index)..edge(index + 1)))
        .collect()
}
