//! The real director and the plain one, given the same calls and compared after each.

use wavesmith::{Director, Region, Schedule, SpawnOrder, Spots};
use wavesmith_tests::generate::Generator;
use wavesmith_tests::plain::{Order, PlainDirector};

/// Where a save keeps its tick, its next group number and its first phase.
pub const NOW_AT: usize = 12;
pub const GROUP_AT: usize = 20;
pub const PHASES_AT: usize = 24;
pub const PHASE_BYTES: usize = 21;

pub struct Pair {
    pub real: Director,
    pub plain: PlainDirector,
    pub ids: Vec<u32>,
    pub orders: Vec<Order>,
    spots: (Vec<[i32; 3]>, Vec<Region>),
    real_orders: Vec<SpawnOrder>,
}

impl Pair {
    /// A random schedule, wound forward to the generator's epoch.
    pub fn generate(dice: &mut Generator) -> Self {
        let mut pair = Self::new(dice.schedule(), dice.below(u64::MAX));
        pair.spots = dice.spots();
        if dice.epoch > 0 {
            let mut save = pair.save();
            save[NOW_AT..GROUP_AT].copy_from_slice(&dice.epoch.to_le_bytes());
            save[GROUP_AT..PHASES_AT].copy_from_slice(&(u32::MAX - 3).to_le_bytes());
            pair.restore(&save);
        }
        pair
    }

    pub fn new(schedule: Schedule, seed: u64) -> Self {
        let entries = schedule.tables.iter().flat_map(|table| &table.entries);
        Self {
            ids: entries.map(|entry| entry.id).collect(),
            plain: PlainDirector::new(schedule.clone(), seed).unwrap(),
            real: Director::new(schedule, seed).unwrap(),
            orders: Vec::new(),
            spots: Default::default(),
            real_orders: Vec::new(),
        }
    }

    pub fn tick(&mut self) {
        let now = self.plain.now();
        let spots = Spots {
            points: &self.spots.0,
            regions: &self.spots.1,
        };
        self.real.tick(&spots, &mut self.real_orders);
        self.plain.tick(&spots, &mut self.orders);
        for (real, plain) in self.real_orders.iter().zip(&self.orders) {
            assert_eq!(Order::from(real), *plain, "an order of tick {now}");
        }
        assert_eq!(
            self.real_orders.len(),
            self.orders.len(),
            "the number of orders in tick {now}"
        );
    }

    pub fn died(&mut self, id: u32, count: u32) {
        assert_eq!(
            self.real.died(id, count),
            self.plain.died(id, count),
            "died({id}, {count})"
        );
    }

    /// What a game might do between two ticks. A death comes one time in `deaths_one_in`.
    pub fn meddle(&mut self, dice: &mut Generator, deaths_one_in: u64) {
        if dice.one_in(deaths_one_in) {
            let living: Vec<u32> = self
                .ids
                .iter()
                .copied()
                .filter(|&id| self.plain.alive(id) > 0)
                .collect();
            let id = if living.is_empty() || dice.one_in(8) {
                self.any_id(dice)
            } else {
                dice.one_of(&living)
            };
            self.died(id, dice.amount(0, 6));
        }
        if dice.one_in(20 * deaths_one_in) {
            self.ids
                .clone()
                .into_iter()
                .for_each(|id| self.died(id, u32::MAX));
        }
        if dice.one_in(50) {
            self.spots = dice.spots();
        }
    }

    pub fn reweigh(&mut self, dice: &mut Generator) {
        let (id, weight) = (self.any_id(dice), dice.amount(0, 4));
        assert_eq!(
            self.real.set_weight(id, weight),
            self.plain.set_weight(id, weight),
            "set_weight({id})"
        );
    }

    pub fn compare_queries(&self) {
        let (real, plain) = (&self.real, &self.plain);
        assert_eq!(
            (real.now(), real.load(), real.is_quiet()),
            (plain.now(), plain.load(), plain.is_quiet()),
            "now, load and quiet"
        );
        for table in 0..=real.schedule().tables.len() {
            assert_eq!(
                real.table_load(table as _),
                plain.table_load(table),
                "load of table {table}"
            );
        }
        for &id in self.ids.iter().chain(&[12_345]) {
            assert_eq!(
                (real.alive(id), real.weight(id)),
                (plain.alive(id), plain.weight(id)),
                "entry {id}"
            );
        }
    }

    pub fn save(&self) -> Vec<u8> {
        let (real, plain) = (self.real.save(), self.plain.save());
        let difference = real.iter().zip(&plain).position(|(a, b)| a != b);
        assert_eq!(
            difference,
            None,
            "first differing byte of the saves at tick {}",
            self.plain.now()
        );
        assert_eq!(real.len(), plain.len(), "length of the saves");
        real
    }

    pub fn restore(&mut self, save: &[u8]) {
        self.real.restore(save).unwrap();
        self.plain.restore(save).unwrap();
        assert_eq!(self.save(), save, "saving again what was restored");
    }

    fn any_id(&self, dice: &mut Generator) -> u32 {
        if dice.one_in(10) {
            dice.amount(0, 1000)
        } else {
            dice.one_of(&self.ids)
        }
    }
}
