//! Ties a save to the level that it was made with. Names and properties never enter.

use alloc::vec;

use super::{StoredLevel, wire};
use crate::base::Kind;
use crate::base::random::mix;
use crate::model::{Entry, Phase, RampShape, Schedule};

impl StoredLevel {
    /// It may be asked of a level that fails its load checks.
    pub fn fingerprint(&self) -> u64 {
        let mut print = Fingerprint::of(&self.schedule);
        if self.is_scripted() {
            print.script(self);
        }
        print.0
    }
}

struct Fingerprint(u64);

impl Fingerprint {
    fn of(schedule: &Schedule) -> Self {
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
    fn script(&mut self, level: &StoredLevel) {
        let named = level.script.named_entries.iter().map(|entry| &entry.kind);
        let mut numbers = vec![Kind(0); level.kinds.len()];
        for (kind, number) in level.entry_kinds.iter().chain(named).zip(1..) {
            if let Some(first @ Kind(0)) = numbers.get_mut(kind.index()) {
                *first = Kind(number);
            }
        }
        self.one(4u32);
        let kinds = level.entry_kinds.iter();
        self.all(kinds.filter_map(|kind| Some(numbers.get(kind.index())?.0)));
        self.bytes(&wire::encode_with_kinds(&level.script, &numbers));
    }

    /// Adds their number, and then the bytes as little-endian words, the last padded with zeros.
    fn bytes(&mut self, bytes: &[u8]) {
        self.one(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.one(u64::from_le_bytes(word));
        }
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

    fn one(&mut self, value: impl Into<u64>) {
        let value = value.into();
        self.0 = mix(self.0 ^ value).wrapping_add(value);
    }

    fn all<T: Into<u64>>(&mut self, values: impl IntoIterator<Item = T>) {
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
