//! Chooses the input that a formula is drawn against, and the range of it that is worth showing.

use std::ops::Range;

use wavesmith::Ratio;
use wavesmith::authoring::Op;

use super::inputs::Input;
use super::scale::Scale;
use crate::markup::code;
use crate::markup::words::from_ratio;

/// How much is shown where the level does not say.
const OPEN_SECONDS: u64 = 600;
const OPEN_ROUNDS: i64 = 20;
const OPEN_WHOLE_STEPS: i64 = 9;
const OPEN_DISTANCE: i64 = 1000;
/// No more rounds than this are shown.
const MAX_ROUNDS: i64 = 200;

/// What the level says about the time and the rounds in which a formula applies.
pub(super) struct Bounds {
    pub ticks: Option<Range<u64>>,
    pub rounds: Option<u32>,
}

/// Evenly spaced values of an input, numbered from 0 to `last`.
pub(super) struct Axis<'a> {
    pub input: &'a Input,
    start: Ratio,
    step: Ratio,
    pub last: u64,
    /// The positions at which the formula changes course, in order.
    pub corners: Vec<u64>,
}

impl<'a> Axis<'a> {
    /// `None` if there is no range to show.
    pub(super) fn new(input: &'a Input, corners: &[Ratio], bounds: &Bounds) -> Option<Self> {
        let furthest = corners.last().copied().filter(|it| *it > Ratio::ZERO);
        let is_whole = input.start.is_whole()
            && corners.iter().all(|it| it.is_whole())
            && furthest.is_none_or(|it| it > Ratio::ONE);
        let (start, end, step): (Ratio, Ratio, Ratio) = match (input.op, input.scale) {
            (_, Scale::Switch) => return None,
            (Op::Round, _) => {
                let open = furthest
                    .map_or(0, |it| it.ceil().saturating_add(1))
                    .max(OPEN_ROUNDS);
                let last = bounds.rounds.map_or(open, i64::from).min(MAX_ROUNDS);
                (Ratio::ONE, last.into(), Ratio::ONE)
            }
            (op, Scale::Duration(clock)) => {
                let known = bounds.ticks.clone().filter(|_| op == Op::Time);
                let start = known.as_ref().map_or(0, |it| it.start);
                // A little past the last corner shows how it goes on.
                let past_corners = furthest
                    .map(|it| it.ceil().unsigned_abs())
                    .filter(|&it| it > start);
                let open = past_corners.map_or(clock.ticks(OPEN_SECONDS), |it| {
                    (it - start).saturating_mul(4) / 3
                });
                let end = known
                    .map(|it| it.end)
                    .filter(|&it| it != u64::MAX)
                    .unwrap_or(start.saturating_add(open));
                (start.into(), end.into(), Ratio::ONE)
            }
            (_, scale) => {
                let start = corners
                    .first()
                    .map_or(input.start, |it| input.start.min(*it));
                let end = corners
                    .last()
                    .map_or(input.start, |it| input.start.max(*it));
                let (start, end) = match scale {
                    Scale::Percent => (start.min(Ratio::ZERO), end.max(Ratio::ONE)),
                    _ if start < end => (start, end),
                    _ if input.op == Op::Distance => (start, OPEN_DISTANCE.into()),
                    _ => (start, start + OPEN_WHOLE_STEPS.into()),
                };
                (
                    start,
                    end,
                    if is_whole && scale == Scale::Number {
                        Ratio::ONE
                    } else {
                        decimal_step(end - start)
                    },
                )
            }
        };
        let position = |value: Ratio| u64::try_from(((value - start) / step).ceil()).ok();
        let last = position(end).filter(|&it| it > 0)?;
        let mut corners: Vec<_> = corners
            .iter()
            .filter_map(|&it| position(it))
            .filter(|&it| it <= last)
            .collect();
        corners.dedup();
        Some(Self {
            input,
            start,
            step,
            last,
            corners,
        })
    }

    pub(super) fn value(&self, position: u64) -> Ratio {
        self.start + self.step * position.into()
    }

    pub(super) fn label(&self, position: u64) -> String {
        self.input.scale.label(self.value(position))
    }

    /// The position that is `part / whole` of the way along.
    pub(super) fn part(&self, part: u64, whole: u64) -> u64 {
        (u128::from(self.last) * u128::from(part) / u128::from(whole)) as u64
    }

    /// Whether there is nothing between its positions, as with rounds.
    pub(super) fn is_discrete(&self) -> bool {
        self.step == Ratio::ONE
            && self.input.scale == Scale::Number
            && self.last < MAX_ROUNDS as u64
    }

    pub(super) fn heading(&self) -> &str {
        match self.input.op {
            Op::Time => "Time",
            Op::Round => "Round",
            _ => &self.input.name,
        }
    }

    pub(super) fn place_in_words(&self, position: u64) -> String {
        let preposition = if self.input.op == Op::Round {
            "in round"
        } else {
            "at"
        };
        format!("{preposition} {}", self.label(position))
    }

    /// Its range, to end a sentence.
    pub(super) fn range_in_words(&self) -> String {
        let (first, last) = (self.label(0), self.label(self.last));
        match self.input.op {
            Op::Round => format!("over rounds {first} to {last}"),
            Op::Time if self.start == Ratio::ZERO => format!("over the first {last}"),
            _ => format!("as {} goes from {first} to {last}", code(&self.input.name)),
        }
    }
}

/// A power of ten that cuts a range into one to ten thousand steps, so that what is written as a decimal falls on one.
fn decimal_step(range: Ratio) -> Ratio {
    let mut step = Ratio::ONE / Ratio::from(1_000_000_000_u32);
    while from_ratio(range) / from_ratio(step) >= 10_000.0 {
        step = step * Ratio::from(10_u32);
    }
    step
}
