//! One seed, recorded for drawing. Each list has a bound, so that no level makes the page huge.

use std::collections::BTreeMap;
use std::ops::Range;

use wavesmith::{Kind, NO_SPOT, Ratio};

use super::axis::TimeAxis;
use super::replay::{Place, Replay};
use super::signals::Values;
use crate::{Boundary, Part, Scenario, Step, Wording, parts};

const MAX_ITEMS: usize = 1000;
const MAX_PLACES: usize = 2000;

#[derive(Default)]
pub(super) struct Trace {
    pub(super) seed: u64,
    /// The tick up to which it was played.
    pub(super) end: u64,
    /// In the order of their starts.
    pub(super) visits: Vec<(Part, Range<u64>)>,
    pub(super) lulls: Vec<Range<u64>>,
    /// The lulls of single phases.
    pub(super) rests: Vec<(Part, Range<u64>)>,
    pub(super) held: Vec<Range<u64>>,
    /// While some order is announced.
    pub(super) warnings: Vec<Range<u64>>,
    pub(super) events: Vec<(u64, String)>,
    /// The overall cap, from each tick at which it changes.
    pub(super) caps: Vec<(u64, Option<u32>)>,
    /// Members, by kind and slice.
    pub(super) spawns: BTreeMap<Kind, Vec<u64>>,
    /// Members, by kind and position.
    pub(super) places: BTreeMap<Place, u64>,
    pub(super) replay: Replay,
    /// By signal: its first slice, and each in which it changed.
    pub(super) signals: Vec<Vec<Values>>,
    /// Members that had no spot.
    pub(super) unplaced: u64,
    pub(super) has_more_items: bool,
    pub(super) has_more_places: bool,
}

/// The end of a range that is still open.
const OPEN: u64 = u64::MAX;

impl Trace {
    pub(super) fn record(scenario: &Scenario, seed: u64, axis: TimeAxis) -> Self {
        let (mut trace, mut playthrough) = (Self::default(), scenario.start(seed).watching_lulls());
        let (limit, mut finished) = (scenario.length().min(axis.length.saturating_add(1)), false);
        for frame in 0..=axis.frames() {
            let until = limit.min(frame.saturating_mul(axis.frame).saturating_add(1));
            while !finished && let Some(step) = playthrough.next_change(until) {
                trace.note_times(&step);
                trace.note_signals(&step, axis);
                trace.note_orders(&step, axis);
                finished = step.finished;
            }
            trace.replay.note_frame(frame, &playthrough);
        }
        let end = playthrough.now().min(axis.length);
        (trace.seed, trace.end) = (seed, end);
        let visits = trace
            .visits
            .iter_mut()
            .chain(&mut trace.rests)
            .map(|(_, ticks)| ticks);
        for ticks in visits
            .chain(&mut trace.lulls)
            .chain(&mut trace.held)
            .chain(&mut trace.warnings)
        {
            ticks.end = ticks.end.min(end).max(ticks.start);
        }
        trace
    }

    pub(super) fn shows_the_same_as(&self, other: &Self) -> bool {
        (&self.visits, &self.spawns, &self.places, &self.signals)
            == (&other.visits, &other.spawns, &other.places, &other.signals)
    }

    fn note_signals(&mut self, step: &Step<'_>, axis: TimeAxis) {
        let (signals, slice) = (step.director.level().signals(), axis.slice_of(step.tick));
        self.signals.resize_with(signals.len(), Vec::new);
        for (signal, slices) in signals.zip(&mut self.signals) {
            let value: Ratio = step.director.signal(signal).unwrap_or_default();
            match slices.last_mut() {
                Some(it) if it.last == value => {}
                Some(it) if it.slice == slice => {
                    *it = Values {
                        slice,
                        lowest: it.lowest.min(value),
                        highest: it.highest.max(value),
                        last: value,
                    }
                }
                _ => slices.push(Values {
                    slice,
                    lowest: value,
                    highest: value,
                    last: value,
                }),
            }
        }
    }

    fn note_times(&mut self, step: &Step<'_>) {
        let (tick, mut fits) = (step.tick, true);
        for &boundary in step.boundaries {
            match boundary {
                Boundary::Began(part) if !parts::is_reported(step.director.level(), part) => {}
                Boundary::Began(part) => fits &= push_if_room(&mut self.visits, (part, tick..OPEN)),
                Boundary::Ended(part) => {
                    if let Some((_, ticks)) =
                        self.rests.iter_mut().rfind(|(resting, _)| *resting == part)
                    {
                        ticks.end = ticks.end.min(tick);
                    }
                    if let Some((_, ticks)) = self
                        .visits
                        .iter_mut()
                        .rfind(|(open, ticks)| *open == part && ticks.end == OPEN)
                    {
                        ticks.end = tick;
                    }
                }
            }
        }
        fits &= track_ranges(&mut self.lulls, step.quiet, tick);
        fits &= track_ranges(&mut self.held, step.held_by_a_cap, tick);
        fits &= track_ranges(&mut self.warnings, step.has_announced, tick);
        for (phase, until) in step.rests() {
            let part = Part::Phase(phase);
            match self.rests.iter_mut().rfind(|(resting, _)| *resting == part) {
                Some((_, ticks)) if ticks.end > tick => ticks.end = until,
                _ => fits &= push_if_room(&mut self.rests, (part, tick..until)),
            }
        }
        let wording = Wording(step.director.level());
        for text in step
            .events
            .iter()
            .filter_map(|&event| wording.event(event, step.director))
        {
            fits &= push_if_room(&mut self.events, (tick, text));
        }
        let cap = step.cap();
        if self.caps.last().is_none_or(|&(_, last)| last != cap) {
            fits &= push_if_room(&mut self.caps, (tick, cap));
        }
        self.has_more_items |= !fits;
    }

    fn note_orders(&mut self, step: &Step<'_>, axis: TimeAxis) {
        for order in step.orders {
            let slices = self
                .spawns
                .entry(order.kind)
                .or_insert_with(|| vec![0; axis.slices()]);
            slices[axis.slice_of(step.tick)] += u64::from(order.count);
            if order.spot == NO_SPOT && order.position == [0; 3] {
                self.unplaced += u64::from(order.count);
                continue;
            }
            let place = (order.kind, order.position);
            if self.places.len() < MAX_PLACES || self.places.contains_key(&place) {
                *self.places.entry(place).or_default() += u64::from(order.count);
                self.replay.note_order(order);
            } else {
                self.has_more_places = true;
            }
        }
    }
}

/// Returns false if the list is full.
fn push_if_room<T>(list: &mut Vec<T>, item: T) -> bool {
    let fits = list.len() < MAX_ITEMS;
    list.extend(fits.then_some(item));
    fits
}

/// Records the ranges of ticks in which something is `on`. Returns false if the list is full.
fn track_ranges(ranges: &mut Vec<Range<u64>>, on: bool, tick: u64) -> bool {
    match ranges.last_mut().filter(|ticks| ticks.end == OPEN) {
        Some(ticks) if !on => ticks.end = tick,
        None if on => return push_if_room(ranges, tick..OPEN),
        _ => {}
    }
    true
}
