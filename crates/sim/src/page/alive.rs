//! How much is alive over time, across the seeds, against the cap.

use std::collections::BTreeMap;

use super::axis::TimeAxis;
use super::markup::{section, tip};
use super::plot::Plot;
use super::trace::Trace;
use super::{BAND_CAPTION, Page, playtests};
use crate::distribution::Distribution;
use crate::{Progress, Scenario, Spread};

const HEIGHT: usize = 170;
/// A cap more than this many times the highest value is left out, or it would flatten the band.
const MAX_CAP_RATIO: u64 = 4;

/// The peaks of each slice of time, from each seed that lasted that long.
pub(super) struct Band {
    alive: Vec<Spread>,
    load: Vec<Spread>,
}

type Peaks = BTreeMap<usize, (Distribution, Distribution)>;

impl Band {
    pub(super) fn record(
        scenario: &Scenario,
        seeds: u32,
        axis: TimeAxis,
        progress: Progress<'_>,
    ) -> Self {
        let peaks: Peaks = scenario.fold_seeds(0..seeds, progress, |all, seed| {
            record(scenario, seed, axis, all)
        });
        let (alive, load) = peaks
            .values()
            .map(|(alive, load)| (alive.spread(), load.spread()))
            .unzip();
        Self { alive, load }
    }

    fn of(&self, by_cost: bool) -> &[Spread] {
        if by_cost { &self.load } else { &self.alive }
    }
}

fn record(scenario: &Scenario, seed: u64, axis: TimeAxis, all: &mut Peaks) {
    let mut playthrough = scenario.start(seed);
    let (mut now, mut finished) = ((0, 0), false);
    for slice in 0..axis.slices() {
        let ticks = axis.ticks_of(slice);
        let mut peak = now;
        while !finished
            && let Some(step) = playthrough.next_change(ticks.end.min(scenario.length()))
        {
            (now, finished) = ((step.alive, step.load), step.finished);
            // On a slice's first tick, what was alive before belongs to the slice before.
            peak = if step.tick == ticks.start {
                now
            } else {
                (peak.0.max(now.0), peak.1.max(now.1))
            };
        }
        let (alive, load) = all.entry(slice).or_default();
        alive.add(peak.0, seed);
        load.add(peak.1, seed);
        if finished || ticks.end >= scenario.length() {
            break;
        }
    }
}

pub(super) fn draw(
    page: &Page<'_>,
    trace: &Trace,
    axis: TimeAxis,
    progress: Progress<'_>,
) -> String {
    let band = Band::record(page.scenario, page.report.seeds, axis, progress);
    // A cap limits cost, so cost is what can be drawn against it.
    let by_cost = page.report.has_costs() && trace.caps.iter().any(|(_, cap)| cap.is_some());
    let played = Vec::from_iter(playtests::drawn(page).iter().map(|it| {
        (
            Band::record(&it.scenario, 1, axis, &|| ()),
            it.scenario.calls().recording(),
        )
    }));
    let drawn = band.of(by_cost);
    let all = played.iter().flat_map(|it| it.0.of(by_cost)).chain(drawn);
    let highest = all.map(|it| it.p95).max().unwrap_or(0).max(1);
    let near = |cap: Option<u32>| {
        cap.map(u64::from)
            .filter(|&cap| cap <= highest.saturating_mul(MAX_CAP_RATIO))
    };
    let caps = trace.caps.iter().filter_map(|&(_, cap)| near(cap));
    let plot = Plot::fitting(HEIGHT, caps.chain([highest]).map(|it| it as f64));

    let (mut drawing, scale) = plot.scale(1.0);
    drawing += &plot.band("", &steps(drawn, axis));
    for (band, recording) in &played {
        let first = axis.slice_of(recording.map_or(0, |it| it.start));
        let middles = band
            .of(by_cost)
            .iter()
            .enumerate()
            .skip(first)
            .map(|(slice, it)| {
                let ticks = axis.ticks_of(slice);
                (
                    axis.percent(ticks.start.midpoint(ticks.end)),
                    it.median as f64,
                )
            });
        drawing += &plot.line("played", middles);
    }
    let ends = trace
        .caps
        .iter()
        .skip(1)
        .map(|&(tick, _)| tick)
        .chain([axis.length]);
    for (&(start, cap), end) in trace.caps.iter().zip(ends) {
        let Some(cap) = near(cap) else { continue };
        let (x1, x2, y) = (axis.percent(start), axis.percent(end), plot.y(cap as f64));
        drawing += &format!(
            "<line class=\"cap\" x1=\"{x1:.3}%\" x2=\"{x2:.3}%\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>"
        );
        if x2 - x1 > 10.0 {
            drawing += &format!(
                "<text class=\"cap\" x=\"{x1:.3}%\" y=\"{:.1}\" dx=\"4\">cap {cap}</text>",
                y - 4.0
            );
        }
    }
    let told = [("alive", &band.alive[..]), ("their cost", &band.load[..])];
    drawing += &probes(&told[..1 + usize::from(by_cost)], axis);
    let heading = if by_cost { "Alive, by cost" } else { "Alive" };
    section(
        "alive",
        heading,
        BAND_CAPTION,
        &(axis.lane(&scale, HEIGHT, &drawing) + &axis.labels()),
    )
}

/// Draws several bands over each other. Each has a name, which is also its class.
pub(super) fn compare(bands: &[(&str, Band)], axis: TimeAxis) -> String {
    let told = Vec::from_iter(bands.iter().map(|(name, band)| (*name, &band.alive[..])));
    let plot = Plot::fitting(
        HEIGHT,
        told.iter().flat_map(|it| it.1).map(|it| it.p95 as f64),
    );
    let (mut drawing, scale) = plot.scale(1.0);
    drawing.extend(
        told.iter()
            .map(|(name, spreads)| plot.band(name, &steps(spreads, axis))),
    );
    drawing += &probes(&told, axis);
    section(
        "alive",
        "Alive",
        BAND_CAPTION,
        &(axis.lane(&scale, HEIGHT, &drawing) + &axis.labels()),
    )
}

/// Both ends of each slice.
fn steps(spreads: &[Spread], axis: TimeAxis) -> Vec<(f64, Spread)> {
    let corners = spreads.iter().enumerate().flat_map(|(slice, &spread)| {
        let ticks = axis.ticks_of(slice);
        [ticks.start, ticks.end].map(|tick| (axis.percent(tick), spread))
    });
    corners.collect()
}

fn probes(told: &[(&str, &[Spread])], axis: TimeAxis) -> String {
    let probe = |slice: usize| {
        let ticks = axis.ticks_of(slice);
        let values = told.iter().filter_map(|(what, spreads)| {
            let Spread {
                p5, median, p95, ..
            } = spreads.get(slice)?;
            Some(format!("{what}: {median} ({p5} to {p95})"))
        });
        let lines = Vec::from_iter([axis.words(&ticks)].into_iter().chain(values));
        let tip = tip(&Vec::from_iter(lines.iter().map(String::as_str)));
        format!(
            "<rect class=\"probe\" {} height=\"100%\">{tip}</rect>",
            axis.across(&ticks)
        )
    };
    (0..told.iter().map(|it| it.1.len()).max().unwrap_or(0))
        .map(probe)
        .collect()
}
