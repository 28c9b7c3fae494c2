//! How much is alive over time, across the seeds, against the cap.

use std::collections::BTreeMap;

use super::Page;
use super::axis::TimeAxis;
use super::markup::{lane, section, tip};
use super::trace::Trace;
use crate::distribution::{Distribution, Merge};
use crate::{Progress, Scenario, Spread};

const HEIGHT: usize = 170;
/// Room above the highest value, for the cap's label.
const HEADROOM: f64 = 18.0;
/// A cap more than this many times the highest value is left out, or it would flatten the band.
const MAX_CAP_RATIO: u64 = 4;

/// The peaks of one slice of time, from each seed that lasted that long.
#[derive(Default)]
struct Peaks {
    alive: Distribution,
    load: Distribution,
}

impl Merge for Peaks {
    fn merge_from(&mut self, other: Self) {
        self.alive.merge_from(other.alive);
        self.load.merge_from(other.load);
    }
}

pub(super) fn draw(
    page: &Page<'_>,
    trace: &Trace,
    axis: TimeAxis,
    progress: Progress<'_>,
) -> String {
    let scenario = page.scenario;
    let peaks = scenario.fold_seeds(0..page.report.seeds, progress, |all, seed| {
        record(scenario, seed, axis, all)
    });
    // A cap limits cost, so cost is what can be drawn against it.
    let by_cost = page.report.has_costs() && trace.caps.iter().any(|(_, cap)| cap.is_some());
    let band: Vec<Spread> = peaks
        .values()
        .map(|it| {
            if by_cost {
                it.load.spread()
            } else {
                it.alive.spread()
            }
        })
        .collect();
    let highest = band
        .iter()
        .map(|spread| spread.p95)
        .max()
        .unwrap_or(0)
        .max(1);
    let near = |cap: Option<u32>| {
        cap.map(u64::from)
            .filter(|&cap| cap <= highest.saturating_mul(MAX_CAP_RATIO))
    };
    let top = trace
        .caps
        .iter()
        .filter_map(|&(_, cap)| near(cap))
        .fold(highest, u64::max);
    let y = |value: u64| HEIGHT as f64 - value as f64 / top as f64 * (HEIGHT as f64 - HEADROOM);

    let mut drawing = axis.grid() + &scale(top, y) + &curves(&band, axis, y);
    let ends = trace
        .caps
        .iter()
        .skip(1)
        .map(|&(tick, _)| tick)
        .chain([axis.length]);
    for (&(start, cap), end) in trace.caps.iter().zip(ends) {
        let Some(cap) = near(cap) else { continue };
        let (x1, x2, y) = (axis.percent(start), axis.percent(end), y(cap));
        drawing += &format!(
            "<line class=\"cap\" x1=\"{x1:.3}%\" x2=\"{x2:.3}%\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>"
        );
        if x2 - x1 > 10.0 {
            drawing += &format!(
                "<text class=\"cap\" x=\"{x1:.3}%\" y=\"{:.1}\" dx=\"4\">cap {cap}</text>",
                y - 5.0
            );
        }
    }
    for (&slice, peaks) in &peaks {
        let ticks = axis.ticks_of(slice);
        let says = |what: &str,
                    Spread {
                        p5, median, p95, ..
                    }| format!("{what}: {median} ({p5} to {p95})");
        let lines = [
            axis.words(&ticks),
            says("alive", peaks.alive.spread()),
            says("their cost", peaks.load.spread()),
        ];
        let lines: Vec<&str> = lines
            .iter()
            .take(if by_cost { 3 } else { 2 })
            .map(String::as_str)
            .collect();
        drawing += &format!(
            "<rect class=\"probe\" {} height=\"100%\">{}</rect>",
            axis.across(&ticks),
            tip(&lines)
        );
    }
    let heading = if by_cost { "Alive, by cost" } else { "Alive" };
    let caption = "the line is the median; the band holds 90% of the seeds";
    section(
        "alive",
        heading,
        caption,
        &(lane("", HEIGHT, &drawing) + &axis.labels()),
    )
}

fn record(scenario: &Scenario, seed: u64, axis: TimeAxis, all: &mut BTreeMap<usize, Peaks>) {
    let mut playthrough = scenario.start(seed);
    let (mut now, mut finished) = ((0, 0), false);
    for slice in 0..axis.slices() {
        let ticks = axis.ticks_of(slice);
        let mut peak = now;
        while !finished && let Some(step) = playthrough.next_change(ticks.end) {
            (now, finished) = ((step.alive, step.load), step.finished);
            // On a slice's first tick, what was alive before belongs to the slice before.
            peak = if step.tick == ticks.start {
                now
            } else {
                (peak.0.max(now.0), peak.1.max(now.1))
            };
        }
        let peaks = all.entry(slice).or_default();
        peaks.alive.add(peak.0, seed);
        peaks.load.add(peak.1, seed);
        if finished {
            break;
        }
    }
}

/// Horizontal lines at round values, labelled to the left of the drawing.
fn scale(top: u64, y: impl Fn(u64) -> f64) -> String {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|step| top / step <= 4).unwrap_or(top);
    let line = |value: u64| {
        let y = y(value);
        format!(
            "<line class=\"grid\" x2=\"100%\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>\
             <text class=\"scale\" x=\"-8\" y=\"{y:.1}\" dy=\"4\" text-anchor=\"end\">{value}</text>"
        )
    };
    (0..=top / step).map(|index| line(index * step)).collect()
}

/// A path cannot be measured in percent, so the curves are stretched by a view box of their own.
fn curves(band: &[Spread], axis: TimeAxis, y: impl Fn(u64) -> f64) -> String {
    let points = |value: fn(&Spread) -> u64| -> Vec<String> {
        let corners = band.iter().enumerate().flat_map(|(slice, spread)| {
            let ticks = axis.ticks_of(slice);
            [ticks.start, ticks.end]
                .map(|tick| format!("{:.2},{:.1}", axis.percent(tick), y(value(spread))))
        });
        corners.collect()
    };
    let outline: Vec<_> = points(|it| it.p95)
        .into_iter()
        .chain(points(|it| it.p5).into_iter().rev())
        .collect();
    format!(
        "<svg viewBox=\"0 0 100 {HEIGHT}\" preserveAspectRatio=\"none\"><polygon class=\"band\" points=\"{}\"/>\
         <polyline class=\"median\" points=\"{}\"/></svg>",
        outline.join(" "),
        points(|it| it.median).join(" ")
    )
}
