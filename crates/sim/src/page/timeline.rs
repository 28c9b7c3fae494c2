//! When segments, phases, lulls and events come.

use std::collections::BTreeSet;
use std::ops::Range;

use super::axis::TimeAxis;
use super::markup::{Text, absent_section, remark, section, tip};
use super::trace::Trace;
use super::{Page, Subject};
use crate::{Measure, Part};

const ROW: usize = 26;
const STRIP: usize = 18;

pub(super) fn draw(page: &Page<'_>, trace: &Trace, axis: TimeAxis) -> String {
    let lulls = trace.lulls.iter().map(|ticks| ("lull".to_owned(), ticks));
    let rests = trace
        .rests
        .iter()
        .map(|(part, ticks)| (format!("lull of {}", page.wording().part(*part)), ticks));
    let held = trace
        .held
        .iter()
        .map(|ticks| ("a spawn is waiting for room under a cap".to_owned(), ticks));
    let warnings = trace
        .warnings
        .iter()
        .map(|ticks| ("members are announced, and still to come".to_owned(), ticks));
    let mut body = [
        visits(page, trace, axis, "segments", |part| {
            matches!(part, Part::Segment(_))
        }),
        visits(page, trace, axis, "rounds", |part| {
            matches!(part, Part::Round(..))
        }),
        visits(page, trace, axis, "phases", |part| {
            matches!(part, Part::Phase(_))
        }),
        stretches(rests.chain(lulls), axis, "lulls", "lull"),
        stretches(held, axis, "at the cap", "held"),
        stretches(warnings, axis, "incoming", "held"),
        events(trace, axis),
    ]
    .concat();
    if body.is_empty() {
        return absent_section("timeline");
    }
    body += &axis.labels();
    if trace.has_more_items {
        body += &remark(
            "There is too much to draw, so some rows stop early. A shorter --for shows it all.",
        );
    }
    section(
        "timeline",
        "Timeline",
        &format!("seed {}", trace.seed),
        &body,
    )
}

/// Visits that overlap in time go on separate rows.
fn visits(
    page: &Page<'_>,
    trace: &Trace,
    axis: TimeAxis,
    label: &str,
    wanted: fn(Part) -> bool,
) -> String {
    let without_spawns =
        (page.report.parts.iter()).filter(|it| it.spread(Measure::Total(None)).max == 0);
    let rests = BTreeSet::from_iter(without_spawns.map(|it| it.part));
    let mut row_ends: Vec<u64> = Vec::new();
    let mut drawing = String::new();
    for (part, ticks) in trace.visits.iter().filter(|(part, _)| wanted(*part)) {
        let row = row_ends
            .iter()
            .position(|&end| end <= ticks.start)
            .unwrap_or_else(|| {
                row_ends.push(0);
                row_ends.len() - 1
            });
        row_ends[row] = ticks.end;
        let name = match part {
            Part::Round(_, round) => round.to_string(),
            _ => page.wording().name(*part),
        };
        let when = format!(
            "{} ({})",
            axis.words(ticks),
            axis.clock.length(ticks.end - ticks.start)
        );
        let rest = if rests.contains(part) { " rest" } else { "" };
        // An inner `svg` clips the name to its bar.
        drawing += &format!(
            "<svg class=\"stay{rest}\" {} y=\"{}\" height=\"{}\"{}{}>{}<rect width=\"100%\" height=\"100%\" rx=\"4\"/><text x=\"4\" y=\"16\">{}</text></svg>",
            axis.across(ticks),
            row * ROW + 1,
            ROW - 2,
            page.source(Subject::Part(*part)),
            super::part_attribute(*part),
            tip(&[&page.wording().part(*part), &when]),
            Text(&name),
        );
    }
    row(label, row_ends.len() * ROW, axis, &drawing)
}

fn stretches<'a>(
    all: impl Iterator<Item = (String, &'a Range<u64>)>,
    axis: TimeAxis,
    label: &str,
    class: &str,
) -> String {
    let bar = |(meaning, ticks): (String, _)| {
        let tip = tip(&[&meaning, &axis.words(ticks)]);
        format!(
            "<rect class=\"{class}\" {} y=\"4\" height=\"{}\">{tip}</rect>",
            axis.across(ticks),
            STRIP - 8
        )
    };
    row(label, STRIP, axis, &all.map(bar).collect::<String>())
}

fn events(trace: &Trace, axis: TimeAxis) -> String {
    let pin = |events: &[(u64, String)]| {
        let (tick, time) = (events[0].0, axis.clock.length(events[0].0));
        let lines: Vec<&str> = events
            .iter()
            .map(|(_, text)| text.as_str())
            .chain([time.as_str()])
            .collect();
        format!(
            "<svg class=\"pin event\" x=\"{:.3}%\" y=\"{}\">{}<path d=\"M0-6L5 0 0 6-5 0z\"/></svg>",
            axis.percent(tick),
            STRIP / 2,
            tip(&lines)
        )
    };
    row(
        "events",
        STRIP,
        axis,
        &trace
            .events
            .chunk_by(|a, b| a.0 == b.0)
            .map(pin)
            .collect::<String>(),
    )
}

fn row(label: &str, height: usize, axis: TimeAxis, drawing: &str) -> String {
    if drawing.is_empty() {
        String::new()
    } else {
        axis.lane(label, height, drawing)
    }
}
