//! Previews lulls and cycles. They are written apart from the phases that they silence, so this shows which those are.

use std::ops::Range;

use wavesmith::authoring::Item;
use wavesmith::authoring::preview::Preview;
use wavesmith::{Cycle, Lull, Window};
use wavesmith_syntax::LullTrigger;

use super::phase_view::PhaseView;
use super::timeline::{NEVER, Timeline};
use super::timeline_chart;
use crate::analysis::Analysis;
use crate::markup::words::{counted, listed, percent};
use crate::markup::{HoverBuilder, code};

/// How many of a cycle's quiet times are spelled out.
const LISTED: usize = 4;

pub(super) fn describe_lull(out: &mut HoverBuilder, timeline: &Timeline<'_>, place: usize) {
    let (clock, lull @ Window { start, end }) = (timeline.analysis.clock(), timeline.lulls[place]);
    if start >= end || timeline.is_faulty(Item::Window(timeline.first[1] + place)) {
        return;
    }
    let (from, suffix) = (clock.length(start), timeline.clock_suffix());
    out.paragraph(match end {
        NEVER => format!("Quiet from **{from}**{suffix}, for good."),
        _ => format!(
            "Quiet from **{from}** to **{}**{suffix}: {} long.",
            clock.length(end),
            clock.length(end - start)
        ),
    });
    effect(
        out,
        timeline,
        &Preview::new(timeline.analysis.tick_rate(), &[lull], &[]),
        start..end,
    );
}

pub(super) fn describe_cycle(out: &mut HoverBuilder, timeline: &Timeline<'_>, place: usize) {
    let (
        clock,
        cycle @ Cycle {
            start,
            every,
            length,
            end,
        },
    ) = (timeline.analysis.clock(), timeline.cycles[place]);
    if start >= end || timeline.is_faulty(Item::Cycle(timeline.first[2] + place)) {
        return;
    }
    let alone = Preview::new(timeline.analysis.tick_rate(), &[], &[cycle]);
    let spans = alone.quiet_spans(start..end).take(LISTED + 1);
    let mut spans: Vec<_> = spans
        .map(|it| format!("{}..{}", clock.length(it.start), clock.length(it.end)))
        .collect();
    if spans.len() > LISTED {
        spans[LISTED] = match end {
            NEVER => "so on".to_owned(),
            _ => format!("so on until {}", clock.length(end)),
        };
    }
    out.paragraph(format!(
        "Quiet for **{}** in every **{}**: {}{}.",
        clock.length(length),
        clock.length(every),
        listed(spans, LISTED + 1),
        timeline.clock_suffix()
    ));
    effect(out, timeline, &alone, start..end);
}

/// A lull that is written inside a phase.
pub(crate) fn describe_phase_lull(
    out: &mut HoverBuilder,
    analysis: &Analysis,
    phase: Item,
    trigger: &LullTrigger,
) {
    let Some((timeline, place)) = Timeline::containing(analysis, phase) else {
        return;
    };
    let Some(view) = PhaseView::new(&timeline, place).filter(|view| !view.computes_lulls()) else {
        return;
    };
    let length = |lull: Lull| match [lull.min, lull.max]
        .map(|ticks| analysis.clock().length(ticks.into()))
    {
        [min, max] if min == max => min,
        [min, max] => format!("{min} to {max}"),
    };
    let name = code(view.name);
    match (trigger, view.phase.after_spawns, view.phase.on_clear) {
        (LullTrigger::After(_), Some(after), _) => {
            let (length, members) = (length(after.lull), counted(after.spawns.into(), "member"));
            out.paragraph(format!("{name} rests for **{length}** each time it has spawned {members}."));
        }
        (LullTrigger::OnClear(_), _, Some(lull)) => out.paragraph(format!(
            "{name} rests for **{}** each time the last member dies. When that is depends on the player.",
            length(lull)
        )),
        _ => {}
    }
}

/// Lists the phases that one lull or cycle silences. `alone` has only that lull or cycle, and `own` is its ticks.
fn effect(out: &mut HoverBuilder, timeline: &Timeline<'_>, alone: &Preview, own: Range<u64>) {
    let near = PhaseView::all(timeline)
        .filter(|it| it.is_timed() && it.phase.start < own.end && own.start < it.phase.end);
    let (mut shown, mut rows, mut places) = (own.start..own.start, Vec::new(), Vec::new());
    for view in near.take(crate::markup::MAX_ROWS) {
        let ticks = view.ticks();
        let Some(quiet) = alone.quiet_ticks(ticks.clone()).filter(|&quiet| quiet > 0) else {
            continue;
        };
        let share = percent(quiet as f64 / (ticks.end - ticks.start) as f64);
        rows.push(match view.is_open() {
            true => {
                let first = view.clock().length(ticks.end - ticks.start);
                vec![
                    view.name.to_owned(),
                    view.clock().length(quiet),
                    format!("{share} of its first {first}"),
                ]
            }
            false => vec![view.name.to_owned(), view.clock().length(quiet), share],
        });
        shown = shown.start.min(ticks.start)..shown.end.max(ticks.end);
        places.push(view.place);
    }
    if rows.is_empty() {
        return out.paragraph("It silences no phase.");
    }
    timeline_chart::draw(out, timeline, shown, alone, |view| {
        places.contains(&view.place)
    });
    out.table(&["It silences", "For", "Share of the phase"], rows);
}
