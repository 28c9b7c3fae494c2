//! The search along one constant, with the others held still.

use std::rc::Rc;

use super::trials::{Point, Trial, Trials};
use super::variable::roundest;

/// The most trials that one search for a passing value adds.
const MAX_TRIALS: usize = 70;

/// How many of those may go where the margins give no reason to look, in case a check is not monotonic.
const MAX_GUESSES: usize = 20;

/// The edges of a band are found to within one part in so many of its width.
const EDGE_PRECISION: i64 = 10;

/// How often a round value may turn out to fail, which luck near an edge can cause.
const MAX_ROUNDINGS: usize = 6;

type Sample = (i64, Rc<Trial>);

pub(super) struct Line<'t, 'a> {
    trials: &'t mut Trials<'a>,
    origin: Point,
    axis: usize,
}

impl<'t, 'a> Line<'t, 'a> {
    pub(super) fn through(trials: &'t mut Trials<'a>, origin: &Point, axis: usize) -> Self {
        Self {
            trials,
            origin: origin.clone(),
            axis,
        }
    }

    /// Looks for a point that passes.
    pub(super) fn find(&mut self) -> Option<Point> {
        let (low, high) = self.ends();
        let mut first = [self.origin[self.axis], low, high].into_iter();
        let mut guesses = 0..MAX_GUESSES;
        for _ in 0..MAX_TRIALS {
            let next = first.next().or_else(|| {
                let samples = self.samples();
                promising(&samples).or_else(|| guess(&samples, guesses.next()?))
            })?;
            if self.passes(next) {
                return Some(self.point(next));
            }
        }
        None
    }

    /// The lowest and highest values that pass, with none between them and the origin that is known to fail. The
    /// origin must pass.
    pub(super) fn band(&mut self) -> (i64, i64) {
        let ends = self.ends();
        loop {
            let samples = self.samples();
            let origin = samples.partition_point(|it| it.0 < self.origin[self.axis]);
            let fails = |it: &Sample| !it.1.passed();
            let first = samples[..origin]
                .iter()
                .rposition(fails)
                .map_or(0, |it| it + 1);
            let count = samples[first..].iter().take_while(|it| !fails(it)).count();
            let (low, high) = (&samples[first], &samples[first + count - 1]);
            let (below, above) = (samples[..first].last(), samples.get(first + count));
            let next = match (below, above) {
                (None, _) if low.0 > ends.0 => Some(ends.0),
                (_, None) if high.0 < ends.1 => Some(ends.1),
                _ => {
                    let edges = below
                        .map(|it| (it, low))
                        .into_iter()
                        .chain(above.map(|it| (high, it)));
                    let widest = edges.max_by_key(|(left, right)| right.0 - left.0);
                    let precision = ((high.0 - low.0) / EDGE_PRECISION).max(1);
                    widest
                        .filter(|(left, right)| right.0 - left.0 > precision)
                        .map(|(left, right)| split(left, right))
                }
            };
            match next {
                Some(value) => drop(self.passes(value)),
                None => return (low.0, high.0),
            }
        }
    }

    /// The roundest value in the middle half of the band. The origin must pass, and so does the result.
    pub(super) fn round_value(&mut self) -> Point {
        for _ in 0..MAX_ROUNDINGS {
            let (low, high) = self.band();
            let quarter = ((high - low) / 4).max((high - low >= 2).into());
            let value = roundest(low + quarter, high - quarter);
            let value = self.trials.variables[self.axis]
                .whole_near(value, low, high)
                .unwrap_or(value);
            if self.passes(value) {
                return self.point(value);
            }
        }
        self.origin.clone()
    }

    fn ends(&self) -> (i64, i64) {
        let variable = &self.trials.variables[self.axis];
        (variable.low(), variable.high())
    }

    fn point(&self, value: i64) -> Point {
        let mut point = self.origin.clone();
        point[self.axis] = value;
        point
    }

    fn passes(&mut self, value: i64) -> bool {
        self.trials.at(&self.point(value)).passed()
    }

    /// The trials on this line so far, from the lowest value up.
    fn samples(&self) -> Vec<Sample> {
        let on_line = self
            .trials
            .done
            .iter()
            .filter(|(point, _)| **point == self.point(point[self.axis]));
        on_line
            .map(|(point, trial)| (point[self.axis], trial.clone()))
            .collect()
    }
}

/// The neighbours that have an untried value between them.
fn gaps(samples: &[Sample]) -> impl Iterator<Item = (&Sample, &Sample)> {
    let pairs = samples.iter().zip(&samples[1..]);
    pairs.filter(|(left, right)| right.0 - left.0 > 1)
}

/// A value between two neighbours of which no check fails in the same way at both. A band must lie in such a gap if the
/// checks are monotonic, however narrow the band is.
fn promising(samples: &[Sample]) -> Option<i64> {
    let is_open = |(left, right): &(&Sample, &Sample)| {
        let (left, right) = (&left.1.0, &right.1.0);
        let compiles = !left.is_empty() || !right.is_empty();
        compiles && !left.iter().zip(right).any(|(a, b)| a.fails_like(b))
    };
    let nearest = gaps(samples).filter(is_open).min_by(|a, b| {
        let distance = |(left, right): &(&Sample, &Sample)| left.1.distance() + right.1.distance();
        distance(a).total_cmp(&distance(b))
    });
    nearest.map(|(left, right)| split(left, right))
}

/// The middle of the widest gap, and in turn that of the wider gap beside the best value so far.
fn guess(samples: &[Sample], turn: usize) -> Option<i64> {
    let best = samples
        .iter()
        .min_by(|a, b| a.1.distance().total_cmp(&b.1.distance()))?
        .0;
    let (left, right) = gaps(samples).max_by_key(|(left, right)| {
        let is_beside_best = left.0 == best || right.0 == best;
        (
            turn >= MAX_GUESSES / 3 && turn % 2 == 1 && is_beside_best,
            right.0 - left.0,
        )
    })?;
    Some(round_near(left.0, right.0, 0.5))
}

/// Where, between two trials, the margins would be best if each changed in a straight line.
fn split(left: &Sample, right: &Sample) -> i64 {
    let (mut from, mut to) = (None::<f64>, None::<f64>);
    for (a, b) in left.1.0.iter().zip(&right.1.0) {
        let crossing = a.slack.abs() / (a.slack.abs() + b.slack.abs()).max(f64::MIN_POSITIVE);
        // A check that fails at both ends does so on opposite sides, as `==` can.
        if !a.holds {
            from = Some(from.map_or(crossing, |it| it.max(crossing)));
        }
        if !b.holds {
            to = Some(to.map_or(crossing, |it| it.min(crossing)));
        }
    }
    let share = from
        .zip(to)
        .map(|(from, to)| from.midpoint(to))
        .or(from)
        .or(to);
    // Margins are noisy and may be far from straight, so each split must take a fair piece off the gap.
    round_near(left.0, right.0, share.unwrap_or(0.5).clamp(0.2, 0.8))
}

/// A round value strictly between two, about so far from the first to the second.
fn round_near(left: i64, right: i64, share: f64) -> i64 {
    let at = |share: f64| {
        (left + ((right - left) as f64 * share).round() as i64).clamp(left + 1, right - 1)
    };
    roundest(at(share - 0.08), at(share + 0.08))
}
