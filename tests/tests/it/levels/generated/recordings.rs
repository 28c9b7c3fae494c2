//! A recording of any game replays to the same state.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use wavesmith::{
    Director, Fate, Kind, Level, Ratio, Region, Role, Segment, SpawnOrder, SpotSet, Spots, Ticket,
};
use wavesmith_sim::{Calls, Scenario};
use wavesmith_tests::generate::{Generator, Style};

use super::{TICKS, for_each_level};
use crate::levels::game::level;

/// Makes every call that a game can, sensible or not, on a director that records and on one that does not.
struct Game {
    directors: [Director; 2],
    tickets: Vec<Ticket>,
    earlier: Director,
    points: Vec<[i32; 3]>,
    /// The orders of each step.
    orders: Vec<Vec<SpawnOrder>>,
}

fn some_points(dice: &mut Generator) -> Vec<[i32; 3]> {
    (0..dice.below(4))
        .map(|_| [dice.one_of(&[0, 5, -80, 500]), dice.below(9) as i32, 0])
        .collect()
}

impl Game {
    fn new(level: &Level, seed: u64) -> Self {
        let director = Director::from_level(level, seed);
        Self {
            directors: [director.clone(), director.clone()],
            tickets: vec![Ticket::from_bytes([7; 12])],
            earlier: director,
            points: Vec::new(),
            orders: Vec::new(),
        }
    }

    fn call<T: PartialEq + std::fmt::Debug>(&mut self, call: impl Fn(&mut Director) -> T) -> T {
        let [recording, other] = self.directors.each_mut().map(call);
        assert_eq!(recording, other);
        recording
    }

    fn any_call(&mut self, dice: &mut Generator) {
        let level = self.earlier.level().clone();
        let ticket = dice.one_of(&self.tickets[self.tickets.len().saturating_sub(6)..]);
        let (small, points) = (dice.below(4) as u32, some_points(dice));
        let fate = dice.one_of(&[
            Fate::Killed,
            Fate::KilledAt(3),
            Fate::Despawned,
            Fate::NotPlaced,
            Fate::Split(small),
        ]);
        let entry = dice.one_of(&[0, 1, 2, 10, 11, 21]);
        let set = SpotSet::from_index(dice.below(level.spot_sets().len() as u64 + 1) as usize);
        match dice.below(40) {
            0..=9 => _ = self.call(|it| it.report(ticket, fate)),
            10..=12 => _ = self.call(|it| it.report_all(ticket, fate)),
            13..=16 => _ = self.call(|it| it.died(entry, small)),
            17..=19 => _ = self.call(|it| it.report_health(ticket, 1, small)),
            20..=21 => _ = self.call(|it| it.set_weight(entry, small)),
            22..=24 => {
                let value = Ratio::new(dice.below(9) as i64, dice.one_of(&[1, 3, i64::MAX]));
                if let Some(signal) = level.signals().nth(dice.below(6) as usize) {
                    self.call(|it| it.set_signal(signal, value));
                }
            }
            25..=26 => self.call(|it| it.set_foci(&points)),
            27..=28 => {
                let regions = &[Region::flat([0, 0], [9, 9])][..small as usize % 2];
                self.call(|it| {
                    it.set_spot_set(
                        set,
                        &Spots {
                            points: &points,
                            regions,
                        },
                    )
                });
            }
            29 => _ = self.call(|it| it.reset_spot_set(set)),
            30..=31 => {
                let (kind, role) = (
                    Kind::from_index(dice.below(6) as usize),
                    dice.one_of(&[Role::Required, Role::Support]),
                );
                let adopted = self.call(|it| it.adopt(kind, small, role));
                self.tickets.extend(adopted);
            }
            32 => self.points = points,
            33 => self.earlier = self.directors[0].clone(),
            _ => self.jump(dice, &points),
        }
    }

    fn jump(&mut self, dice: &mut Generator, points: &[[i32; 3]]) {
        let (earlier, small) = (self.earlier.clone(), dice.below(4) as u32);
        match dice.below(24) {
            0 => self.call(Director::despawn_all),
            1..=2 => _ = self.call(Director::restart_at_checkpoint),
            3 => _ = self.call(|it| it.start_at(Segment::from_index(small as usize % 2), small)),
            4 => self.call(|it| it.fast_forward(small.into(), &Spots::points(points))),
            5 => self.call(|it| it.restore(&earlier.save()).unwrap()),
            6 => _ = self.call(|it| it.restore_patchable(&earlier.save_patchable()).unwrap()),
            7 => self.call(|it| it.clone_from(&earlier)),
            _ => {}
        }
    }

    fn play(&mut self, steps: u64, dice: &mut Generator) {
        for _ in 0..steps {
            let points = self.points.clone();
            let orders = self.call(|director| {
                let mut orders = Vec::new();
                director.tick(&Spots::points(&points), &mut orders);
                orders
            });
            self.tickets.extend(orders.iter().map(|it| it.ticket));
            self.orders.push(orders);
            (0..dice.one_of(&[0, 0, 1, 4])).for_each(|_| self.any_call(dice));
        }
    }

    /// Replays a recording that ends now. `first_step` is the number that it gives the first of `orders`.
    #[track_caller]
    fn assert_replays(&self, text: &str, first_step: u64) {
        let calls = Calls::parse(text).unwrap();
        let scenario = Scenario::new(self.directors[1].level())
            .with_calls(calls)
            .unwrap();
        let (recording, mut replay) =
            (scenario.calls().recording().unwrap(), scenario.start(12345));
        let mut orders = vec![Vec::new(); self.orders.len()];
        while let Some(step) = replay.next_change(recording.end) {
            assert_eq!(step.alive_by_kind.iter().sum::<u64>(), step.alive);
            orders[(step.tick - first_step) as usize] = step.orders.to_vec();
        }
        let kept = (recording.start - first_step) as usize..;
        assert!(
            orders[kept.clone()] == self.orders[kept],
            "the orders differ:\n{text}"
        );
        assert_eq!(replay.finish_recording(), Some(true), "{text}");
        assert_eq!(replay.director().checksum(), self.directors[1].checksum());
        // The report walks the same parts, however the clock jumped.
        assert_eq!(scenario.simulate(1, &|| {}).seeds, 1);
    }

    /// Plays a while, starts to record, and plays on. Returns the recording.
    fn record_and_replay(level: &Level, dice: &mut Generator) -> String {
        let mut game = Self::new(level, dice.below(u64::MAX));
        game.play(dice.one_of(&[0, 0, 20]), dice);
        game.orders.clear();
        let first_step = game.directors[0].now();
        game.directors[0].record(dice.one_of(&[1 << 30, 1 << 30, 2000, 0]));
        game.play(TICKS, dice);
        let text = game.directors[0].recording().unwrap();
        game.assert_replays(&text, first_step);
        text
    }
}

#[test]
fn a_game_that_uses_every_call_replays_to_the_same_checksum() {
    let mut keys = BTreeSet::new();
    for_each_level(41, 30, |generated, dice| {
        let text = Game::record_and_replay(&generated.level, dice);
        keys.extend(
            text.lines()
                .map(|line| line.split('"').nth(3).unwrap().to_owned()),
        );
    });
    let all = "adopt despawn_all despawned died end fast_forward foci focus health killed reset_spot_set restart restore \
        set_weight signal split spot_set spots start start_at unplaced";
    assert_eq!(Vec::from_iter(keys).join(" "), all);
}

#[test]
fn so_does_a_schedule_that_was_written_in_code() {
    let mut played = 0;
    for seed in 0..40 * crate::effort() {
        let dice = &mut Generator::new(Style::Everyday, seed);
        if let Ok(level) = Level::from_schedule(dice.schedule()) {
            Game::record_and_replay(&level, dice);
            played += 1;
        }
    }
    assert!(played > 20, "only {played} schedules");
}

const ENDLESS: &str = "signal dial: 0, spawn endless z { every: 1t, cap: 9 }";

#[test]
fn memory_stays_bounded_and_the_end_of_the_game_is_kept() {
    let (mut game, dice) = (
        Game::new(&level(ENDLESS), 1),
        &mut Generator::new(Style::Everyday, 1),
    );
    game.directors[0].record(40_000);
    game.play(4000, dice);
    let text = game.directors[0].recording().unwrap();
    let longest_save = text.lines().map(str::len).max().unwrap();
    assert!(
        (20_000..40_000 + 4 * longest_save).contains(&text.len()),
        "{} bytes",
        text.len()
    );
    assert!(Calls::parse(&text).unwrap().recording().unwrap().start > 2000);
    game.assert_replays(&text, 0);
}

/// A file that the test can read while a director holds it. It is full after so many bytes.
#[derive(Clone)]
struct SharedFile(Arc<Mutex<Vec<u8>>>, usize);

impl Write for SharedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap();
        if file.len() > self.1 {
            return Err(io::Error::other("the disk is full"));
        }
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl SharedFile {
    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

#[test]
fn a_writer_gets_each_tick_and_a_part_for_each_level() {
    let (old, new) = (level(ENDLESS), level(&ENDLESS.replace("cap: 9", "cap: 5")));
    let (mut game, dice) = (Game::new(&old, 1), &mut Generator::new(Style::Everyday, 2));
    let file = SharedFile(Arc::default(), usize::MAX);
    game.directors[0].record_to(file.clone());
    game.play(50, dice);
    assert!(file.text().lines().count() > 20 && game.directors[0].recording().is_none());
    game.call(|it| it.reload(&new));
    game.earlier = game.directors[1].clone();
    game.play(50, dice);
    assert_eq!(game.directors[0].stop_recording(), Ok(()));
    game.assert_replays(&file.text(), 0);

    let part_of = |level| Scenario::new(level).with_calls(Calls::parse(&file.text()).unwrap());
    let before = part_of(&old).unwrap().calls().recording().unwrap();
    assert_eq!((before.start, before.end), (0, 50));
    assert!(
        part_of(&level("spawn 1 z"))
            .unwrap_err()
            .cause
            .contains("another level")
    );
}

#[test]
fn a_writer_that_fails_does_not_stop_the_game() {
    let mut game = Game::new(&level(ENDLESS), 1);
    game.directors[0].record_to(SharedFile(Arc::default(), 100));
    game.play(50, &mut Generator::new(Style::Everyday, 3));
    let error = game.directors[0].stop_recording().unwrap_err();
    assert_eq!(
        error.to_string(),
        "the recording could not be written: the disk is full"
    );
}
