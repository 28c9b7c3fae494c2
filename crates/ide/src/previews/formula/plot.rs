//! Samples a formula along an axis, and draws the same chart and table as for a ramp.

use wavesmith::Ratio;

use super::axis::Axis;
use super::function::Function;
use super::scale::Scale;
use crate::markup::words::{from_ratio, listed};
use crate::markup::{HoverBuilder, LineChart, MAX_ROWS, sparkline};

const PLOT_WIDTH: u64 = 32;
const MAX_SAMPLES: u64 = 240;
/// The most steps of the formula that are run for its samples. A long formula gets fewer of them.
const SAMPLE_WORK: u64 = 100_000;
/// With more rounds than this, dots would run together.
const MAX_DOTS: u64 = 40;

/// The two ends of a draw, which are the same for any other value.
type Ends = [Ratio; 2];

pub(super) struct Plot<'a> {
    function: &'a Function<'a>,
    axis: Axis<'a>,
    /// In order of position, with both ends of the axis.
    samples: Vec<(u64, Ends)>,
    /// Where each new value begins, if the formula only jumps, and not often.
    steps: Option<Vec<(u64, Ends)>>,
}

impl<'a> Plot<'a> {
    pub(super) fn new(function: &'a Function<'a>, axis: Axis<'a>) -> Self {
        let count = (SAMPLE_WORK / function.length())
            .clamp(4, MAX_SAMPLES)
            .min(axis.last);
        let even = (0..=count).map(|it| axis.part(it, count));
        let corners = axis
            .corners
            .iter()
            .take(count as usize)
            .flat_map(|&it| [it.saturating_sub(1), it]);
        let mut positions: Vec<_> = even.chain(corners).collect();
        positions.sort_unstable();
        positions.dedup();
        let mut plot = Self {
            function,
            axis,
            samples: Vec::new(),
            steps: None,
        };
        plot.samples = positions.into_iter().map(|it| (it, plot.at(it))).collect();
        plot.steps = plot.find_steps();
        plot
    }

    pub(super) fn is_flat(&self) -> bool {
        self.samples.iter().all(|(_, it)| *it == self.samples[0].1)
    }

    /// `rises from 2 to 40`, and then its range.
    pub(super) fn course(&self) -> (String, String) {
        // Without brackets, the `to` of a draw would run into the sentence's own.
        let [first, last] =
            [self.samples[0].1, self.at(self.axis.last)].map(|it| match it[0] == it[1] {
                true => self.label(it),
                false => format!("({})", self.label(it)),
            });
        let heights: Vec<_> = self.samples.iter().map(|(_, it)| height(*it)).collect();
        let mut range = self.axis.range_in_words();
        let course = if self.is_flat() {
            format!("stays at {first}")
        } else if heights.is_sorted() {
            format!("rises from {first} to {last}")
        } else if heights.iter().rev().is_sorted() {
            format!("falls from {first} to {last}")
        } else {
            let [(low_at, low), (high_at, high)] = self.extremes();
            let inner = [("low", low_at, low), ("peak", high_at, high)].into_iter();
            let inner = inner
                .filter(|(_, _, it)| *it != self.samples[0].1 && *it != self.at(self.axis.last));
            let inner = inner.map(|(what, at, it)| {
                format!(
                    "a {what} of {} {}",
                    self.label(it),
                    self.axis.place_in_words(at)
                )
            });
            let inner = listed(inner, 2);
            if !inner.is_empty() {
                range += &format!(", with {inner}");
            }
            format!("goes from {first} to {last}")
        };
        (course, range)
    }

    /// For a condition, the labels of the positions at which it holds, with runs of them joined.
    pub(super) fn true_runs(&self) -> Vec<String> {
        let runs = self.samples.chunk_by(|left, right| left.1 == right.1);
        let labels = runs
            .filter(|run| run[0].1[0] != Ratio::ZERO)
            .map(|run| match run {
                [(first, _), .., (last, _)] => {
                    format!("{} to {}", self.axis.label(*first), self.axis.label(*last))
                }
                _ => self.axis.label(run[0].0),
            });
        labels.collect()
    }

    pub(super) fn draw(&self, out: &mut HoverBuilder, heading: &str) {
        if out.has_images() {
            out.image("a chart of the formula", || self.chart().svg());
            self.table(out, heading);
            out.preformatted(&self.in_text());
        } else {
            out.preformatted(&self.in_text());
            self.table(out, heading);
        }
    }

    fn at(&self, position: u64) -> Ends {
        self.function
            .ends(Some((self.axis.input.op, self.axis.value(position))))
    }

    fn label(&self, ends: Ends) -> String {
        self.function.label(ends)
    }

    /// The first lowest and the first highest sample.
    fn extremes(&self) -> [(u64, Ends); 2] {
        let mut found = [self.samples[0]; 2];
        for &(position, ends) in &self.samples {
            if height(ends) < height(found[0].1) {
                found[0] = (position, ends);
            } else if height(ends) > height(found[1].1) {
                found[1] = (position, ends);
            }
        }
        found
    }

    fn find_steps(&self) -> Option<Vec<(u64, Ends)>> {
        let mut steps = vec![self.samples[0]];
        for pair in self.samples.windows(2).filter(|it| it[0].1 != it[1].1) {
            let [(mut same, before), (mut other, after)] = [pair[0], pair[1]];
            while other - same > 1 {
                match same.midpoint(other) {
                    middle if self.at(middle) == before => same = middle,
                    middle => other = middle,
                }
            }
            if steps.len() == MAX_ROWS || self.at(other) != after {
                return None;
            }
            steps.push((other, after));
        }
        Some(steps)
    }

    fn chart(&self) -> LineChart {
        let is_discrete = self.axis.is_discrete();
        let points = match self.steps.as_ref().filter(|_| !is_discrete) {
            Some(steps) => {
                let jumps = steps
                    .windows(2)
                    .flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
                let end = (self.axis.last, steps[steps.len() - 1].1);
                [steps[0]].into_iter().chain(jumps).chain([end]).collect()
            }
            None => self.samples.clone(),
        };
        let [(_, low), (_, high)] = self.extremes();
        let marks = [high, low, self.samples[0].1, self.at(self.axis.last)];
        let label = |position: u64| match (self.axis.input.scale, position) {
            (Scale::Duration(clock), _) => {
                clock.rough_length(self.axis.value(position).round().unsigned_abs())
            }
            (Scale::Number, 0) => format!("{} {}", self.axis.input.name, self.axis.label(0)),
            _ => self.axis.label(position),
        };
        LineChart {
            across: 0..self.axis.last,
            labels: [0, 1, 2, 3, 4]
                .map(|it| self.axis.part(it, 4))
                .map(|it| (it, label(it))),
            points: points
                .into_iter()
                .map(|(position, it)| (position, height(it)))
                .collect(),
            has_dots: is_discrete && self.axis.last < MAX_DOTS,
            marks: marks
                .into_iter()
                .map(|it| (height(it), self.label(it)))
                .collect(),
            quiet: Vec::new(),
        }
    }

    fn in_text(&self) -> String {
        let count = self.axis.last.saturating_add(1);
        let positions: Vec<_> = match count <= PLOT_WIDTH {
            true => (0..count)
                .flat_map(|it| std::iter::repeat_n(it, (PLOT_WIDTH / count).min(3) as usize))
                .collect(),
            false => (0..PLOT_WIDTH)
                .map(|bar| self.axis.part(bar, PLOT_WIDTH - 1))
                .collect(),
        };
        let heights: Vec<_> = positions
            .into_iter()
            .map(|it| height(self.at(it)))
            .collect();
        let (first, last) = (
            self.label(self.samples[0].1),
            self.label(self.at(self.axis.last)),
        );
        format!("{first} {} {last}", sparkline(&heights))
    }

    /// Each step if there are few, and otherwise the corners or some even spread.
    fn table(&self, out: &mut HoverBuilder, heading: &str) {
        let axis = &self.axis;
        let (first_head, rows) = match &self.steps {
            Some(steps) if steps.len() as u64 <= axis.last => {
                let from = match axis.heading() {
                    "Time" => "From".to_owned(),
                    _ => format!("From {}", axis.input.name),
                };
                (from, steps.clone())
            }
            _ => (
                axis.heading().to_owned(),
                self.listed()
                    .into_iter()
                    .map(|it| (it, self.at(it)))
                    .collect(),
            ),
        };
        let rows = rows
            .into_iter()
            .map(|(position, it)| vec![axis.label(position), self.label(it)]);
        out.series(&[&first_head, heading], rows.collect());
    }

    fn listed(&self) -> Vec<u64> {
        let axis = &self.axis;
        let mut positions = vec![0, axis.last];
        if axis.is_discrete() && axis.last < MAX_ROWS as u64 {
            positions.extend(0..axis.last);
        } else if axis.is_discrete() {
            // The early rounds are those that every player meets.
            let stride = [5, 10, 25, 50]
                .into_iter()
                .find(|it| axis.last / it < 6)
                .unwrap_or(50);
            let is_round = |it: &u64| {
                *it < 5
                    || axis
                        .value(*it)
                        .floor()
                        .unsigned_abs()
                        .is_multiple_of(stride)
            };
            positions.extend((0..axis.last).filter(is_round));
        } else {
            if axis.corners.len() <= MAX_ROWS - 2 {
                positions.extend(&axis.corners);
            }
            if positions
                .iter()
                .filter(|&&it| it != 0 && it != axis.last)
                .count()
                < 2
            {
                positions.extend((1..4).map(|it| axis.part(it, 4)));
            }
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

/// A draw is plotted at its mean.
fn height([low, high]: Ends) -> f64 {
    from_ratio(low).midpoint(from_ratio(high))
}

/// Whether a formula is short enough to be worked out for every round that an axis can have.
pub(super) fn samples_every_round(function: &Function<'_>) -> bool {
    SAMPLE_WORK / function.length() >= MAX_SAMPLES
}
