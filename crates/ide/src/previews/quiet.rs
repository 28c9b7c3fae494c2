//! Lulls and cycles: where they fall.

use std::ops::Range;

use wavesmith::authoring::Item;
use wavesmith::authoring::preview::Preview;
use wavesmith::{Cycle, Lull, Window};
use wavesmith_syntax::LullTrigger;

use super::Timeline;
use super::timeline::NEVER;
use crate::analysis::Analysis;
use crate::card::words::{counted, listed, percent};
use crate::card::{Card, code};

/// How many of a cycle's quiet times are spelled out.
const LISTED: usize = 4;

pub(super) fn describe_lull(card: &mut Card, timeline: &Timeline<'_>, place: usize) {
    let (clock, lull @ Window { start, end }) = (timeline.analysis.clock(), timeline.lulls[place]);
    if start >= end || timeline.is_faulty(Item::Window(timeline.first[1] + place)) {
        return;
    }
    let (from, whose) = (clock.length(start), timeline.whose_clock());
    card.say(match end {
        NEVER => format!("Quiet from **{from}**{whose}, for good."),
        _ => format!(
            "Quiet from **{from}** to **{}**{whose}: {} long.",
            clock.length(end),
            clock.length(end - start)
        ),
    });
    effect(
        card,
        timeline,
        &Preview::new(timeline.analysis.tick_rate(), &[lull], &[]),
        start..end,
    );
}

pub(super) fn describe_cycle(card: &mut Card, timeline: &Timeline<'_>, place: usize) {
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
    card.say(format!(
        "Quiet for **{}** in every **{}**: {}{}.",
        clock.length(length),
        clock.length(every),
        listed(spans, LISTED + 1),
        timeline.whose_clock()
    ));
    effect(card, timeline, &alone, start..end);
}

/// A lull in a phase.
pub(crate) fn describe_rest(
    card: &mut Card,
    analysis: &Analysis,
    phase: Item,
    trigger: &LullTrigger,
) {
    let Some((timeline, place)) = Timeline::holding(analysis, phase) else {
        return;
    };
    let Some(view) = timeline.phase(place).filter(|view| !view.computes_rests()) else {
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
            card.say(format!("{name} rests for **{length}** each time it has spawned {members}."));
        }
        (LullTrigger::OnClear(_), _, Some(lull)) => card.say(format!(
            "{name} rests for **{}** each time the last member dies. When that is depends on the player.",
            length(lull)
        )),
        _ => {}
    }
}

/// What one quiet time, taken `alone`, does to the phases on its clock.
fn effect(card: &mut Card, timeline: &Timeline<'_>, alone: &Preview, own: Range<u64>) {
    let near = timeline
        .views()
        .filter(|it| it.is_timed() && it.phase.start < own.end && own.start < it.phase.end);
    let (mut shown, mut rows, mut places) = (own.start..own.start, Vec::new(), Vec::new());
    for view in near.take(crate::card::MAX_ROWS) {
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
        return card.say("It silences no phase.");
    }
    timeline.draw_with(card, shown, alone, |view| places.contains(&view.place));
    card.table(&["It silences", "For", "Share of the phase"], rows);
}
