//! The time scale that the charts share.

use std::ops::{Range, RangeInclusive};

use wavesmith::Level;

use super::markup::lane;
use crate::Clock;

/// A run is cut into about so many slices. One with many waves gets more, so that there is something to zoom in on.
const SLICES: RangeInclusive<u64> = 150..=900;
const SLICES_PER_WAVE: u64 = 12;
const MOST_FRAMES: u64 = 2000;
const MOST_LABELS: u64 = 6;
const ROUND_SECONDS: [u64; 13] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/// Cuts the run into slices of a round length.
#[derive(Clone, Copy)]
pub(super) struct TimeAxis {
    pub(super) clock: Clock,
    pub(super) length: u64,
    pub(super) slice: u64,
    /// The ticks from one frame of the replay to the next.
    pub(super) frame: u64,
    label_gap: u64,
}

impl TimeAxis {
    pub(super) fn new(level: &Level, length: u64, waves: usize) -> Self {
        let (clock, length) = (Clock::of(level), length.max(1));
        let quarter = clock.ticks(1).div_ceil(4);
        let round = |most: u64| {
            let least = length.div_ceil(most);
            let mut steps = [quarter, 2 * quarter]
                .into_iter()
                .chain(ROUND_SECONDS.map(|seconds| clock.ticks(seconds)));
            steps.find(|&step| step >= least).unwrap_or_else(|| {
                least
                    .checked_next_multiple_of(clock.ticks(3600))
                    .unwrap_or(least)
            })
        };
        Self {
            clock,
            length,
            slice: round((waves as u64 * SLICES_PER_WAVE).clamp(*SLICES.start(), *SLICES.end())),
            frame: round(MOST_FRAMES),
            label_gap: round(MOST_LABELS),
        }
    }

    pub(super) fn slices(self) -> usize {
        self.length.div_ceil(self.slice) as usize
    }

    /// The number of the last frame. The first is 0.
    pub(super) fn frames(self) -> u64 {
        self.length.div_ceil(self.frame)
    }

    pub(super) fn slice_of(self, tick: u64) -> usize {
        ((tick / self.slice) as usize).min(self.slices() - 1)
    }

    pub(super) fn ticks_of(self, slice: usize) -> Range<u64> {
        let start = slice as u64 * self.slice;
        start..start.saturating_add(self.slice).min(self.length)
    }

    pub(super) fn percent(self, tick: u64) -> f64 {
        tick as f64 * 100.0 / self.length as f64
    }

    /// The `x` and `width` attributes of a stretch of time.
    pub(super) fn across(self, ticks: &Range<u64>) -> String {
        format!(
            "x=\"{:.3}%\" width=\"{:.3}%\"",
            self.percent(ticks.start),
            self.percent(ticks.end - ticks.start)
        )
    }

    pub(super) fn words(self, ticks: &Range<u64>) -> String {
        format!(
            "{} to {}",
            self.clock.length(ticks.start),
            self.clock.length(ticks.end)
        )
    }

    /// Wraps the charts that share this scale, under the controls that zoom them. `controls` are more of those.
    pub(super) fn with_controls(self, controls: &str, sections: &str) -> String {
        format!(
            "<div id=\"time\" data-seconds=\"{}\"><div class=\"controls\">{controls}\
             <span><button id=\"zoom-in\" aria-label=\"Zoom in\">+</button><button id=\"zoom-out\" aria-label=\"Zoom out\">−</button>\
             <button id=\"zoom-all\">All</button></span>\
             <input id=\"pan\" type=\"range\" max=\"1\" step=\"any\" aria-label=\"Scroll through time\" hidden>\
             <small id=\"view\">Drag across a chart to zoom.</small></div>\n{sections}</div>",
            self.clock.seconds(self.length)
        )
    }

    /// One row of a chart. The script zooms by widening the inner `svg`, in which all is measured in percent.
    pub(super) fn lane(self, label: &str, height: usize, drawing: &str) -> String {
        timed_lane(
            label,
            height,
            &format!("<g class=\"ticks\">{}</g>{drawing}", self.grid()),
        )
    }

    /// Vertical lines at the labelled times.
    fn grid(self) -> String {
        let line = |tick| {
            format!(
                "<line class=\"grid\" x1=\"{0:.3}%\" x2=\"{0:.3}%\" y2=\"100%\"/>",
                self.percent(tick)
            )
        };
        self.labelled().map(line).collect()
    }

    /// The row of times under a chart.
    pub(super) fn labels(self) -> String {
        let label = |tick| {
            let x = self.percent(tick);
            let anchor = if tick == 0 {
                "start"
            } else if x > 96.0 {
                "end"
            } else {
                "middle"
            };
            format!(
                "<text class=\"scale\" x=\"{x:.3}%\" y=\"14\" text-anchor=\"{anchor}\">{}</text>",
                self.clock.length(tick)
            )
        };
        timed_lane(
            "",
            18,
            &format!(
                "<g class=\"times\">{}</g>",
                String::from_iter(self.labelled().map(label))
            ),
        )
    }

    fn labelled(self) -> impl Iterator<Item = u64> {
        (0..=self.length / self.label_gap).map(move |index| index * self.label_gap)
    }
}

fn timed_lane(label: &str, height: usize, drawing: &str) -> String {
    lane(
        label,
        height,
        &format!("<svg class=\"zoom\">{drawing}</svg>"),
    )
}
