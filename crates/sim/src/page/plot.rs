//! The vertical scale of a chart, and the lines and bands that are drawn on it.

use std::fmt::Write;

use crate::Spread;

/// Room above the highest value, for a label.
const HEADROOM: f64 = 14.0;

/// Across, a point is measured in percent of the drawing.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub(super) height: usize,
    low: f64,
    high: f64,
}

impl Plot {
    /// A scale that holds 0 and all these values.
    pub(super) fn fitting(height: usize, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = (values.into_iter()).fold((0.0_f64, 0.0_f64), |(low, high), it| {
            (low.min(it), high.max(it))
        });
        Self {
            height,
            low,
            high: if high > low { high } else { 1.0 },
        }
    }

    pub(super) fn y(self, value: f64) -> f64 {
        self.height as f64
            - (value - self.low) / (self.high - self.low) * (self.height as f64 - HEADROOM)
    }

    /// Lines across the drawing at round values, which are no closer than `least_step`, and their labels for the
    /// margin.
    pub(super) fn scale(self, least_step: f64) -> (String, String) {
        let least = ((self.high - self.low) / (self.height / 36).max(3) as f64).max(least_step);
        let power = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|&it| it >= least)
            .unwrap_or(10.0 * power);
        let (mut lines, mut labels) = (String::new(), String::new());
        for index in (self.low / step).ceil() as i64..=(self.high / step).floor() as i64 {
            let value = index as f64 * step;
            let y = self.y(value);
            lines += &format!("<line class=\"grid\" x2=\"100%\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>");
            labels += &format!(
                "<text class=\"scale\" x=\"100%\" y=\"{y:.1}\" dy=\"4\" text-anchor=\"end\">{}</text>",
                short(value)
            );
        }
        (
            lines,
            format!(
                "<svg class=\"axis\" height=\"{}\">{labels}</svg>",
                self.height
            ),
        )
    }

    /// The median as a line, in a band from the 5th to the 95th percentile.
    pub(super) fn band(self, class: &str, points: &[(f64, Spread)]) -> String {
        let edge =
            |value: fn(&Spread) -> u64| points.iter().map(move |(x, it)| (*x, value(it) as f64));
        let outline = self.points(edge(|it| it.p95).chain(edge(|it| it.p5).rev()));
        let median = self.points(edge(|it| it.median));
        self.stretched(class, &format!("<polygon class=\"band\" points=\"{outline}\"/><polyline class=\"median\" points=\"{median}\"/>"))
    }

    pub(super) fn line(self, class: &str, points: impl Iterator<Item = (f64, f64)>) -> String {
        self.stretched(
            class,
            &format!(
                "<polyline class=\"median\" points=\"{}\"/>",
                self.points(points)
            ),
        )
    }

    fn points(self, points: impl Iterator<Item = (f64, f64)>) -> String {
        points.fold(String::new(), |mut text, (x, value)| {
            let _ = write!(text, "{x:.3},{:.1} ", self.y(value));
            text
        })
    }

    /// A path cannot be measured in percent, so it is stretched by a view box of its own.
    fn stretched(self, class: &str, shapes: &str) -> String {
        format!(
            "<svg class=\"curve {class}\" viewBox=\"0 0 100 {}\" preserveAspectRatio=\"none\">{shapes}</svg>",
            self.height
        )
    }
}

/// A round number in a few characters: `0.25`, `5000`, `20k`, `1.5M`.
fn short(value: f64) -> String {
    let units = [
        (1e12, 1e12, "T"),
        (1e9, 1e9, "G"),
        (1e6, 1e6, "M"),
        (1e4, 1e3, "k"),
    ];
    let (_, size, suffix) = units
        .into_iter()
        .find(|it| value.abs() >= it.0)
        .unwrap_or((0.0, 1.0, ""));
    format!("{}{suffix}", (value / size * 1e6).round() / 1e6)
}
