//! Ties a save to the level that it was made with. Names and properties never enter.

use alloc::vec::Vec;

use crate::authoring::Blueprint;
use crate::plan::Plan;
use crate::random::mix;
use crate::{Entry, Phase, RampShape, Schedule, wire};

pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn of(schedule: &Schedule) -> Self {
        let mut print = Self(mix(2));
        print.all([
            schedule.tick_rate,
            schedule.cap,
            schedule.allow_overlap.into(),
        ]);
        print.list(&schedule.tables, |print, table| {
            print.one(table.cap);
            print.list(&table.entries, Self::entry);
        });
        print.list(&schedule.phases, Self::phase);
        print.list(&schedule.lulls, |print, window| {
            print.all([window.start, window.end])
        });

        let jitters = schedule.phases.iter().any(|phase| phase.rate_jitter != 0);
        if jitters || !schedule.cycles.is_empty() || !schedule.spot_sets.is_empty() {
            print.one(3u32);
            print.list(&schedule.cycles, |print, it| {
                print.all([it.start, it.every, it.length, it.end])
            });
            print.list(&schedule.spot_sets, |print, set| {
                print.list(set, |print, &spot| print.one(spot))
            });
            schedule
                .entries()
                .for_each(|entry| print.optional(entry.spots));
            print.all(schedule.phases.iter().map(|phase| phase.rate_jitter as u32));
        }
        print
    }

    /// Adds what lies beyond a plain schedule. A kind enters as its first entry, so that a shared
    /// list of kinds may grow or be put in another order.
    pub fn script(&mut self, blueprint: &Blueprint, plan: &Plan) {
        let kinds = 0..blueprint.kinds.len() as u32;
        let numbers: Vec<_> = kinds
            .map(|kind| plan.first_entry(kind).map_or(0, |it| it + 1))
            .collect();
        self.one(4u32);
        self.all(
            blueprint
                .entry_kinds
                .iter()
                .map(|&kind| numbers[kind as usize]),
        );
        self.bytes(&wire::encode_with_kinds(&blueprint.script, &numbers));
    }

    /// Adds their number, and then the bytes as little-endian words, the last padded with zeros.
    pub fn bytes(&mut self, bytes: &[u8]) -> u64 {
        self.one(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.one(u64::from_le_bytes(word));
        }
        self.0
    }

    fn entry(&mut self, entry: &Entry) {
        self.all([entry.id, entry.weight, entry.tags, entry.cost]);
        self.one(entry.from);
        self.optional(entry.line.map(|line| line.min));
        if let Some(line) = entry.line {
            self.one(line.max);
            for axis in 0..3 {
                self.all([line.direction[axis] as u32, line.spread[axis] as u32]);
            }
            self.all([line.gap as u32, line.anchor as u32]);
        }
    }

    fn phase(&mut self, phase: &Phase) {
        self.all([
            phase.start,
            phase.end,
            phase.table.into(),
            phase.tag_filter.into(),
        ]);
        for ramp in [phase.rate, phase.group, phase.speed] {
            self.all([ramp.from as u32, ramp.to as u32]);
            self.optional(match ramp.shape {
                RampShape::Linear => None,
                RampShape::Stepped(steps) => Some(steps),
            });
        }
        self.optional(phase.after_spawns.map(|after| after.spawns));
        self.all(
            phase
                .after_spawns
                .iter()
                .flat_map(|after| [after.lull.min, after.lull.max]),
        );
        self.optional(phase.on_clear.map(|lull| lull.min));
        self.all(phase.on_clear.map(|lull| lull.max));
    }

    pub fn one(&mut self, value: impl Into<u64>) {
        let value = value.into();
        self.0 = mix(self.0 ^ value).wrapping_add(value);
    }

    pub fn all<T: Into<u64>>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.one(value));
    }

    fn optional(&mut self, value: Option<u32>) {
        self.one(value.map_or(0, |value| 1 + u64::from(value)));
    }

    fn list<T>(&mut self, items: &[T], mut add: impl FnMut(&mut Self, &T)) {
        self.one(items.len() as u64);
        items.iter().for_each(|item| add(self, item));
    }
}
