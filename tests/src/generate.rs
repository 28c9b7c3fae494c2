//! Seeded random schedules and spots, from the everyday to the edges of each type.

use wavesmith::{
    Anchor, Cycle, Entry, Line, Lull, ONE, Phase, Ramp, Region, Schedule, SpawnLull, Table,
    UNCAPPED, Window,
};

use crate::plain::faults;
use crate::plain::stream::Stream;

/// Everyday phases, windows and late entries fall within this many ticks of [`Generator::epoch`].
pub const HORIZON: u64 = 300;

/// What sort of schedule to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Values that a designer might write.
    Everyday,
    /// Many entries, phases, distinct costs and distinct filters.
    Crowded,
    /// One value in five is at an edge of its type, and the clock may be close to its end.
    Extreme,
}

/// A source of schedules, spots and dice. The same seed gives the same ones everywhere.
pub struct Generator {
    stream: Stream,
    style: Style,
    /// The tick around which things happen.
    pub epoch: u64,
}

impl Generator {
    /// A generator of one style.
    pub fn new(style: Style, seed: u64) -> Self {
        let mut generator = Self {
            stream: Stream::fork(seed, 100 + style as u64),
            style,
            epoch: 0,
        };
        if style == Style::Extreme {
            generator.epoch = generator.one_of(&[
                0,
                0,
                (1 << 32) - 100,
                (1 << 63) - 100,
                u64::MAX - HORIZON / 2,
            ]);
        }
        generator
    }

    /// A number from 0 to `n - 1`.
    pub fn below(&mut self, n: u64) -> u64 {
        self.stream.below(n)
    }

    /// True one time in `n`.
    pub fn one_in(&mut self, n: u64) -> bool {
        self.below(n) == 0
    }

    /// One of the choices.
    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// From `low` to `high`; in the extreme style, sometimes far above.
    pub fn amount(&mut self, low: u32, high: u32) -> u32 {
        if self.goes_to_an_edge() {
            let any = self.stream.next() as u32 | 1;
            return self.one_of(&[u32::MAX, u32::MAX - 1, 1 << 31, (1 << 31) - 1, 1 << 16, any]);
        }
        self.within(low, high)
    }

    /// Points and regions, sometimes none; some regions are flat or inside out.
    pub fn spots(&mut self) -> (Vec<[i32; 3]>, Vec<Region>) {
        (
            self.several(0, 3, Self::vector),
            self.several(0, 2, |this| {
                let (min, mut max) = (this.vector(), this.vector());
                if this.one_in(3) {
                    max[2] = min[2];
                }
                Region::new(min, max)
            }),
        )
    }

    /// A schedule that passes the load checks.
    pub fn schedule(&mut self) -> Schedule {
        loop {
            let schedule = self.draft();
            if faults(&schedule).is_empty() {
                return schedule;
            }
        }
    }

    /// Moves one value to, or just over, the edge of what the load checks allow.
    pub fn endanger(&mut self, schedule: &mut Schedule) {
        let step = self.within(0, 1);
        let (tables, sets) = (schedule.tables.len(), schedule.spot_sets.len());
        let phase = self.below(schedule.phases.len() as u64) as usize;
        let phase = &mut schedule.phases[phase];
        let table = &mut schedule.tables[phase.table as usize];
        let entry = self.below(table.entries.len() as u64) as usize;
        let line = Line::new(2, 2, [1, 0, 0], 1);
        match self.below(24) {
            0 => schedule.tick_rate = step,
            1 => schedule.tables.clear(),
            2 => table
                .entries
                .iter_mut()
                .for_each(|entry| entry.weight = step),
            3 => table.entries.clear(),
            4 => schedule.tables[0].entries[0].id = table.entries[entry].id,
            5 => phase.end = phase.start.saturating_add(step.into()),
            6 => schedule.lulls.push(Window {
                start: 5,
                end: 5 + u64::from(step),
            }),
            7 => phase.table = (tables - step as usize) as _,
            8 => table.entries[entry].spots = Some(sets.saturating_sub(step as usize) as _),
            9 => schedule.spot_sets.push(vec![0; step as usize]),
            10 => {
                schedule.allow_overlap = false;
                phase.end = phase.end.saturating_add(step.into());
            }
            11 => table.cap = step,
            12 => schedule.cap = step,
            13 => phase.tag_filter = 1 << self.below(32),
            14 => table
                .entries
                .iter_mut()
                .for_each(|entry| entry.from = phase.end - u64::from(step)),
            15 => phase.speed = Ramp::linear(ONE, step as i32 - 1),
            16 => phase.group = Ramp::stepped(ONE, 2 * ONE, self.within(0, 2)),
            17 => {
                phase.on_clear = Some(Lull {
                    min: 3,
                    max: 2 + step,
                })
            }
            18 => {
                phase.after_spawns = Some(SpawnLull {
                    spawns: 0,
                    lull: Lull {
                        min: 3,
                        max: 2 + step,
                    },
                })
            }
            19 => {
                let (min, max) = self.one_of(&[(0, 2), (3, 2), (1, 4096), (1, 4097)]);
                table.entries[entry].line = Some(Line { min, max, ..line });
            }
            20 => {
                table.entries[entry].line = Some(Line {
                    spread: [0, 0, step as i32 - 1],
                    ..line
                })
            }
            21 => schedule
                .cycles
                .push(Cycle::new(1, self.below(4), self.below(3)).until(self.below(4))),
            22 => phase.rate_jitter = self.one_of(&[-1, i32::MIN, ONE - 1, ONE]),
            _ => phase.rate = Ramp::linear(step as i32 - 1, ONE),
        }
    }

    fn draft(&mut self) -> Schedule {
        let scale = if self.style == Style::Crowded { 6 } else { 1 };
        let spot_sets = self.several(0, 2, |this| this.several(1, 4, |this| this.amount(0, 5)));
        let spot_sets = if self.one_in(3) {
            Vec::new()
        } else {
            spot_sets
        };
        let mut tables = self.several(1, 3, |this| Table {
            entries: this.several(1, 5 * scale * scale, |this| this.entry(spot_sets.len())),
            cap: this.cap(),
        });
        // Distinct, and neither dense nor in table order.
        let stride = self.one_of(&[1, 7, u32::MAX, 0x9e37_79b9]);
        for (entry, n) in tables
            .iter_mut()
            .flat_map(|table| &mut table.entries)
            .zip(0u32..)
        {
            entry.id = n.wrapping_mul(stride);
        }
        let allow_overlap = self.one_in(2);
        let jitters = self.one_in(2);
        let mut phases = self.several(1, 4 * scale, |this| this.phase(tables.len(), jitters));
        if !allow_overlap {
            self.put_in_sequence(&mut phases);
        }
        Schedule {
            tick_rate: self.amount(1, 60),
            cap: self.cap(),
            allow_overlap,
            tables,
            phases,
            lulls: self.several(0, 2 * scale, |this| {
                let start = this.moment();
                Window {
                    start,
                    end: start.saturating_add(this.length(40 / u64::from(scale))),
                }
            }),
            cycles: if self.one_in(2) {
                Vec::new()
            } else {
                self.several(1, 3, Self::cycle)
            },
            spot_sets,
        }
    }

    fn entry(&mut self, spot_sets: usize) -> Entry {
        let crowded = self.style == Style::Crowded;
        Entry {
            id: 0,
            weight: self.amount(0, 9),
            tags: self.tags(),
            cost: self.amount(0, if crowded { 40 } else { 4 }),
            from: if self.one_in(4) { self.moment() } else { 0 },
            line: self.one_in(4).then(|| self.line()),
            spots: (spot_sets > 0 && self.one_in(2)).then(|| self.below(spot_sets as u64) as _),
        }
    }

    fn line(&mut self) -> Line {
        let min = self.within(1, 4);
        let longest = self.goes_to_an_edge() && self.one_in(20);
        Line {
            min,
            max: if longest {
                4096
            } else {
                min + self.within(0, 3)
            },
            direction: self.vector(),
            gap: self.coordinate(),
            spread: [(); 3].map(|()| {
                if self.one_in(2) {
                    0
                } else {
                    self.coordinate().saturating_abs()
                }
            }),
            anchor: self.one_of(&[Anchor::Start, Anchor::Centre, Anchor::End]),
        }
    }

    fn phase(&mut self, tables: usize, jitters: bool) -> Phase {
        let start = self.moment();
        let fastest = self.one_of(&[300, 3_000, 3_000, 30_000]);
        let jitter = self.within(1, ONE as u32 - 1) as i32;
        Phase {
            start,
            end: start.saturating_add(self.length(HORIZON)),
            table: self.below(tables as u64) as _,
            tag_filter: if self.one_in(2) { 0 } else { self.tags() },
            rate: self.ramp(fastest),
            rate_jitter: if jitters {
                self.one_of(&[0, 1, ONE - 1, jitter, jitter])
            } else {
                0
            },
            group: self.ramp(5),
            speed: self.ramp(3),
            after_spawns: self.one_in(3).then(|| SpawnLull {
                spawns: self.amount(0, 12),
                lull: self.lull(),
            }),
            on_clear: self.one_in(3).then(|| self.lull()),
        }
    }

    /// Back to back or with small gaps, and then listed out of order.
    fn put_in_sequence(&mut self, phases: &mut [Phase]) {
        let longest = 2 * HORIZON / phases.len() as u64;
        let mut free = self.epoch;
        for phase in phases.iter_mut() {
            phase.start = free.saturating_add(self.one_of(&[0, 0, 1, 9]));
            phase.end = phase.start.saturating_add(self.length(longest));
            free = phase.end;
        }
        phases.rotate_left(self.below(phases.len() as u64) as usize);
    }

    fn ramp(&mut self, most: u32) -> Ramp {
        let [from, to] = [(); 2].map(|()| match self.goes_to_an_edge() {
            true => self.one_of(&[0, 1, ONE - 1, i32::MAX]),
            false => self.within(0, most * ONE as u32) as i32,
        });
        match self.below(4) {
            0 => Ramp::flat(from),
            1 => Ramp::stepped(from, to, self.amount(2, 9)),
            _ => Ramp::linear(from, to),
        }
    }

    fn lull(&mut self) -> Lull {
        let min = self.amount(0, 12);
        Lull {
            min,
            max: if self.one_in(2) {
                min
            } else {
                min.saturating_add(self.amount(1, 12))
            },
        }
    }

    fn cycle(&mut self) -> Cycle {
        let length = self.length(10);
        let cycle = Cycle::new(
            self.moment(),
            length.saturating_add(self.length(60)),
            length,
        );
        if self.one_in(2) {
            cycle
        } else {
            cycle.until(cycle.start.saturating_add(self.length(HORIZON)))
        }
    }

    fn cap(&mut self) -> u32 {
        let most = if self.style == Style::Crowded {
            300
        } else {
            40
        };
        if self.one_in(3) {
            UNCAPPED
        } else {
            self.amount(1, most)
        }
    }

    fn tags(&mut self) -> u32 {
        self.amount(0, if self.style == Style::Crowded { 255 } else { 7 })
    }

    fn moment(&mut self) -> u64 {
        if self.goes_to_an_edge() {
            return self.one_of(&[0, self.epoch / 2, self.epoch, u64::MAX - 1]);
        }
        self.epoch
            .saturating_add(self.below(HORIZON).saturating_sub(HORIZON / 4))
    }

    fn length(&mut self, most: u64) -> u64 {
        if self.goes_to_an_edge() {
            return self.one_of(&[1, 1 << 32, (1 << 33) + 1, 1 << 63, u64::MAX]);
        }
        1 + self.below(most)
    }

    fn vector(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.coordinate())
    }

    fn coordinate(&mut self) -> i32 {
        if self.goes_to_an_edge() {
            return self.one_of(&[i32::MIN, i32::MIN + 1, i32::MAX]);
        }
        self.stream.between(-50, 50) as i32
    }

    fn several<T>(
        &mut self,
        fewest: u32,
        most: u32,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.within(fewest, most)).map(|_| make(self)).collect()
    }

    fn within(&mut self, low: u32, high: u32) -> u32 {
        self.stream.fixed_or_between(low, high)
    }

    fn goes_to_an_edge(&mut self) -> bool {
        self.style == Style::Extreme && self.one_in(5)
    }
}
