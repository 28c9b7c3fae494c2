//! Draws phases and quiet times along a clock, to show where the hovered one falls among its neighbours.

use std::ops::Range;

use wavesmith::authoring::preview::Preview;

use super::phase_view::PhaseView;
use super::timeline::Timeline;
use crate::markup::{HoverBuilder, TimelineChart};

/// More quiet times than this would blur in a picture.
const MAX_QUIET_DRAWN: usize = 120;
const MAX_BARS: usize = 6;
/// The width of a timeline in text.
const CELLS: u128 = 48;

/// Draws the phases around `ticks`, with the quiet times of `quiet`. In text, only `ticks` are drawn.
pub(super) fn draw(
    out: &mut HoverBuilder,
    timeline: &Timeline<'_>,
    ticks: Range<u64>,
    quiet: &Preview,
    is_highlighted: impl Fn(&PhaseView<'_>) -> bool,
) {
    let clock = timeline.analysis.clock();
    if !out.has_images() {
        let (start, end) = (clock.length(ticks.start), clock.length(ticks.end));
        let cells = cells(ticks.clone(), &quiet_spans(quiet, ticks));
        if cells.contains('▁') {
            out.preformatted(&format!("{start} {cells} {end}   ▁ quiet"));
        }
        return;
    }
    let views: Vec<_> = PhaseView::all(timeline)
        .filter(PhaseView::is_timed)
        .collect();
    let first = views.iter().position(&is_highlighted).unwrap_or(0);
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
            is_highlighted(view),
        )
    };
    let chart = TimelineChart {
        clock,
        bars: views.map(bar).collect(),
        quiet: quiet_spans(quiet, ticks.clone()),
        ticks,
    };
    out.image("a timeline of the phases", || chart.svg());
}

/// The quiet times within `ticks`, or none if they are too many to draw.
pub(super) fn quiet_spans(quiet: &Preview, ticks: Range<u64>) -> Vec<Range<u64>> {
    let spans: Vec<_> = quiet.quiet_spans(ticks).take(MAX_QUIET_DRAWN + 1).collect();
    if spans.len() > MAX_QUIET_DRAWN {
        Vec::new()
    } else {
        spans
    }
}

/// A cell is drawn as quiet if it contains the middle of a quiet time, or a quiet time contains the cell's middle.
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
