//! How each signal changes over one seed.

use std::iter::once;

use wavesmith::authoring::Unit;
use wavesmith::{Ratio, Signal};

use super::Page;
use super::axis::TimeAxis;
use super::markup::{Text, absent_section, remark, section, tip};
use super::plot::Plot;
use super::trace::Trace;

const HEIGHT: usize = 56;
const MOST_ROWS: usize = 12;

/// The values of one signal in one slice of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Values {
    pub(super) slice: usize,
    pub(super) lowest: Ratio,
    pub(super) highest: Ratio,
    pub(super) last: Ratio,
}

pub(super) fn draw(page: &Page<'_>, trace: &Trace, axis: TimeAxis) -> String {
    let changes =
        |values: &[Values]| values.len() > 1 || values.iter().any(|it| it.lowest != it.highest);
    let changing = Vec::from_iter(
        trace
            .signals
            .iter()
            .enumerate()
            .filter(|(_, values)| changes(values)),
    );
    if changing.is_empty() {
        return absent_section("signals");
    }
    let rows = changing
        .iter()
        .take(MOST_ROWS)
        .map(|(index, values)| row(page, Signal::from_index(*index), values, trace.end, axis));
    let mut body = String::from_iter(rows) + &axis.labels();
    if changing.len() > MOST_ROWS {
        body += &remark(&format!(
            "These are the first {MOST_ROWS} of the {} signals that change.",
            changing.len()
        ));
    }
    section("signals", "Signals", &format!("seed {}", trace.seed), &body)
}

fn row(page: &Page<'_>, signal: Signal, slices: &[Values], end: u64, axis: TimeAxis) -> String {
    let level = &page.report.level;
    let (name, unit) = (
        level.signal_name(signal),
        level.blueprint().signals[signal].unit,
    );
    let (factor, suffix) = match unit {
        Unit::Duration => (1.0 / f64::from(level.tick_rate()), ", in seconds"),
        Unit::Rate => (f64::from(level.tick_rate()), ", a second"),
        Unit::Number | Unit::Condition => (1.0, ""),
    };
    let number = |value: Ratio| value.to_f64() * factor;
    let plot = Plot::fitting(
        HEIGHT,
        slices
            .iter()
            .flat_map(|it| [it.lowest, it.highest])
            .map(number),
    );
    let is_whole = factor == 1.0
        && slices
            .iter()
            .all(|it| it.highest.is_whole() && it.last.is_whole());
    let (mut drawing, scale) = plot.scale(if is_whole { 1.0 } else { 1e-6 });
    let (mut points, mut probes) = (Vec::new(), String::new());
    let starts = slices.iter().map(|it| axis.ticks_of(it.slice).start);
    for (values, (start, until)) in slices
        .iter()
        .zip(starts.clone().zip(starts.skip(1).chain(once(end))))
    {
        let ticks = start..until.max(start);
        let [from, to] = [ticks.start, ticks.end].map(|tick| axis.percent(tick));
        let corners = [
            (from, values.lowest),
            (from, values.highest),
            (from, values.last),
            (to, values.last),
        ];
        points.extend(corners.map(|(x, value)| (x, number(value))));
        let [lowest, highest, last] =
            [values.lowest, values.highest, values.last].map(|it| page.wording().amount(it, unit));
        let range = if lowest == highest {
            String::new()
        } else {
            format!(", after {lowest} to {highest}")
        };
        let tip = tip(&[&format!("{name}: {last}{range}"), &axis.words(&ticks)]);
        probes += &format!(
            "<rect class=\"probe\" {} height=\"100%\">{tip}</rect>",
            axis.across(&ticks)
        );
    }
    points.dedup();
    drawing += &(plot.line("", points.into_iter()) + &probes);
    format!(
        "<h4>{}{suffix}</h4>{}",
        Text(name),
        axis.lane(&scale, HEIGHT, &drawing)
    )
}
