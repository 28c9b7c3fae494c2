//! A seeded game that makes every call that a game may, on any level.

use wavesmith::{Director, Fate, Level, Ratio, Region, SpawnOrder, Spots};

use crate::protocol::note;
use crate::{Answer, Dice, text};

/// Play stops once the results are this long, since an edit can make a level flood.
const MOST_BYTES: usize = 1 << 20;

/// The game forgets members beyond this many.
const MOST_LIVING: usize = 200;

const POINTS: &[[i32; 3]] = &[[1, 2, 0], [10, 0, 0], [-40, 7, 3]];
const REGIONS: &[Region] = &[Region::new([-9, -9, 0], [20, 30, 5])];

pub struct Game {
    director: Director,
    pub dice: Dice,
    /// One item for each member, oldest first.
    pub living: Vec<SpawnOrder>,
    spots: Spots<'static>,
    /// It acts on one tick in so many, which leaves the director time to sleep.
    laziness: usize,
    /// A game that only calls `died` keeps a plain schedule on its fast path.
    uses_tickets: bool,
}

impl Game {
    pub fn new(director: Director, living: Vec<SpawnOrder>, seed: u64) -> Self {
        let mut dice = Dice(seed);
        Self {
            director,
            living,
            spots: Spots::points(POINTS),
            laziness: dice.one_of(&[1, 3, 12, 40]),
            uses_tickets: !dice.one_in(3),
            dice,
        }
    }

    pub fn play(&mut self, ticks: u32, out: &mut Answer) {
        let mut orders = Vec::new();
        for _ in 0..ticks {
            if out.results.len() > MOST_BYTES {
                return;
            }
            if self.dice.one_in(self.laziness) {
                self.report(out);
                self.set_inputs(out);
            }
            self.jump(out);
            self.director.tick(&self.spots, &mut orders);
            text::tick(&self.director, &orders, &mut out.results);
            for &order in &orders {
                let room = MOST_LIVING.saturating_sub(self.living.len());
                self.living
                    .extend(std::iter::repeat_n(order, room.min(order.count as usize)));
            }
            if self.dice.one_in(if orders.is_empty() { 16 } else { 4 }) {
                self.query(out);
            }
            self.remove_dismissed(out);
        }
    }

    pub fn reload(&mut self, level: &Level, out: &mut Answer) {
        // Reports that the director has not yet acted on must cross the reload too.
        if self.dice.one_in(3) {
            self.report(out);
            self.set_inputs(out);
        }
        for loss in self.director.reload(level) {
            note!(out.results, "loss {}", text::loss(&loss));
            note!(out.wording, "{loss}");
        }
        self.living.retain_mut(|order| {
            let counts = self.director.refresh_order(order);
            note!(
                out.results,
                "refresh {counts} {}",
                text::order(&self.director, order)
            );
            counts
        });
        text::tick(&self.director, &[], &mut out.results);
        self.query(out);
        self.save(out);
    }

    pub fn save(&self, out: &mut Answer) -> Vec<u8> {
        let (bytes, now) = (self.director.save(), self.director.now());
        // The bytes of versions 2 and 3 are promised. Of later ones, the version and fingerprint are.
        let promised = if bytes[0] < 4 { &bytes } else { &bytes[..12] };
        note!(out.results, "{now} save {}", text::hex(promised));
        note!(
            out.save_bytes,
            "{now} checksum {:x} save {}",
            self.director.checksum(),
            text::hex(&bytes)
        );
        bytes
    }

    pub fn restart(&mut self, out: &mut Answer) -> bool {
        let restarted = self.director.restart_at_checkpoint();
        note!(out.results, "> restart {restarted}");
        if restarted {
            self.living.clear();
        }
        restarted
    }

    fn query(&self, out: &mut Answer) {
        text::state(&self.director, &self.living, &mut out.results);
        for status in self.director.why(&self.spots) {
            note!(out.results, "why {}", text::status(&self.director, &status));
            note!(out.wording, "{}", self.director.describe(&status));
        }
    }

    fn remove_dismissed(&mut self, out: &mut Answer) {
        for ticket in self.director.dismissed().to_vec() {
            if !self.dice.one_in(4) {
                note!(
                    out.results,
                    "> remove {}",
                    self.director.report_all(ticket, Fate::Despawned)
                );
                self.living.retain(|member| member.ticket != ticket);
            }
        }
    }

    fn report(&mut self, out: &mut Answer) {
        let Self {
            director,
            dice,
            living,
            ..
        } = self;
        let most = dice.one_of(&[2, 4, 4, 12]);
        for _ in 0..dice.below(most) {
            let Some(index) = dice.pick(0..living.len()) else {
                return;
            };
            let SpawnOrder { ticket, entry, .. } = living[index];
            if !self.uses_tickets || dice.one_in(8) {
                note!(out.results, "> died {entry} {}", director.died(entry, 1));
                living.remove(
                    living
                        .iter()
                        .position(|it| it.entry == entry)
                        .unwrap_or(index),
                );
                continue;
            }
            let (number, roll) = (ticket.number(), dice.below(14));
            let fate = match roll {
                0 => Fate::Despawned,
                1 => Fate::NotPlaced,
                2 => Fate::KilledAt(director.now().saturating_sub(dice.below(9) as u64)),
                3 => Fate::Split(dice.below(3) as u32),
                4..=7 => {
                    let health = dice.below(101) as u32;
                    note!(
                        out.results,
                        "> health {number} {health} {}",
                        director.report_health(ticket, health, 100)
                    );
                    continue;
                }
                _ => Fate::Killed,
            };
            let fate_text = text::json(&fate);
            if dice.one_in(8) {
                note!(
                    out.results,
                    "> report all {number} {fate_text} {}",
                    director.report_all(ticket, fate)
                );
                // Split members are kept, and if they have no children, reports on them are stale.
                living.retain(|it| it.ticket != ticket || matches!(fate, Fate::Split(_)));
                continue;
            }
            note!(
                out.results,
                "> report {number} {fate_text} {}",
                director.report(ticket, fate)
            );
            let member = living.remove(index);
            if let Fate::Split(children) = fate {
                living.extend((0..children).map(|_| member));
            }
        }
    }

    fn set_inputs(&mut self, out: &mut Answer) {
        let Self { director, dice, .. } = self;
        match dice.below(16) {
            0..=4 => {
                if let Some(signal) = dice.pick(director.level().signals()) {
                    let value = Ratio::new(dice.one_of(&[0, 0, 2, 2, 3, 4, 6]), 2);
                    let old = director.set_signal(signal, value);
                    note!(
                        out.results,
                        "> signal {} {value} {}",
                        signal.index(),
                        text::optional(old)
                    );
                }
            }
            5 | 6 => {
                let x = dice.one_of(&[0, 0, 5, 80, 500]);
                director.set_focus([x, 0, 0]);
                note!(out.results, "> focus {x}");
            }
            7 if dice.one_in(2) => {
                let table = dice.pick(&director.schedule().tables);
                if let Some(id) = table.and_then(|it| dice.pick(&it.entries)).map(|it| it.id) {
                    let weight = dice.below(4) as u32;
                    note!(
                        out.results,
                        "> weight {id} {weight} {}",
                        text::optional(director.set_weight(id, weight))
                    );
                }
            }
            8 => {
                let (points, regions) =
                    (dice.below(POINTS.len() + 1), dice.below(REGIONS.len() + 1));
                self.spots = Spots {
                    points: &POINTS[..points],
                    regions: &REGIONS[..regions],
                };
                note!(out.results, "> spots {points} {regions}");
            }
            _ => {}
        }
    }

    fn jump(&mut self, out: &mut Answer) {
        match self.dice.below(500) {
            0 => {
                note!(out.results, "> despawn all");
                self.director.despawn_all();
                self.living.clear();
            }
            1..=4 => _ = self.restart(out),
            5 | 6 => {
                if let Some(segment) = self.dice.pick(self.director.level().segments()) {
                    let round = self.dice.below(4) as u32;
                    let started = self.director.start_at(segment, round);
                    note!(
                        out.results,
                        "> start at {} {round} {started}",
                        segment.index()
                    );
                }
            }
            7 => {
                let ticks = self.dice.one_of(&[0, 1, 7, 40, 200]);
                note!(out.results, "> fast forward {ticks}");
                self.director.fast_forward(ticks, &self.spots);
                self.query(out);
            }
            8 | 9 => {
                note!(out.results, "> roll back into a fresh director");
                let mut copy = Director::from_level(self.director.level(), 0);
                copy.clone_from(&self.director);
                self.director = copy;
            }
            10 | 11 => {
                let save = self.save(out);
                note!(
                    out.results,
                    "> restore {}",
                    self.director.restore(&save).is_ok()
                );
            }
            _ => {}
        }
    }
}
