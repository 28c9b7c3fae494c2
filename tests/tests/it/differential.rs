//! The real director agrees with the plain one on random schedules, calls and restores.

use std::collections::BTreeMap;

use wavesmith::{Director, Entry, MAX_ORDERS_PER_TICK, NO_SPOT, ONE, Phase, Ramp, Schedule, Table};
use wavesmith_tests::generate::{Generator, HORIZON};

use crate::for_each_case;
use crate::pair::{PHASE_BYTES, PHASES_AT, Pair};

/// How often each state worth testing came up.
#[derive(Default)]
struct Reached(BTreeMap<&'static str, u32>);

impl Reached {
    fn note(&mut self, state: &'static str, reached: bool) {
        *self.0.entry(state).or_default() += u32::from(reached);
    }

    fn note_orders(&mut self, pair: &Pair) {
        let schedule = pair.real.schedule();
        let spawns = pair.orders.iter().filter(|order| order.member == 0).count();
        self.note(
            "the most spawns in a tick",
            !schedule.allow_overlap && spawns == MAX_ORDERS_PER_TICK,
        );
        self.note("several phases at once", spawns > MAX_ORDERS_PER_TICK);
        self.note(
            "the overall cap full",
            pair.plain.load() == u64::from(schedule.cap),
        );
        self.note("a load past 32 bits", pair.plain.load() > u32::MAX.into());
        self.note("a quiet tick", pair.plain.is_quiet());
        self.note("the last tick there is", pair.plain.now() == u64::MAX);
        let Some(order) = pair.orders.last() else {
            return;
        };
        let mut entries = schedule
            .tables
            .iter()
            .enumerate()
            .flat_map(|(t, table)| table.entries.iter().map(move |entry| (t, entry)));
        let (table, entry) = entries.find(|(_, entry)| entry.id == order.entry).unwrap();
        self.note(
            "a table's cap full",
            pair.plain.table_load(table) == u64::from(schedule.tables[table].cap),
        );
        self.note("a line", order.member > 0);
        self.note("a group", order.count > 1);
        self.note("no spot", order.spot == NO_SPOT);
        self.note(
            "a spot from a set",
            entry.spots.is_some() && order.spot != NO_SPOT,
        );
        self.note(
            "a clamped position",
            order.member > 0 && order.position.contains(&i32::MAX),
        );
        self.note("a free entry", entry.cost == 0);
        self.note("a late entry", entry.from > 0);
        self.note("an entry woken by its live weight", entry.weight == 0);
        self.note("a huge weight", entry.weight >= 1 << 31);
        self.note("a spawn past tick 2^63", pair.plain.now() > 1 << 63);
        self.note("a wrapped group number", pair.orders[0].group > order.group);
    }

    fn note_save(&mut self, pair: &Pair, save: &[u8]) {
        let phases = &pair.real.schedule().phases;
        let jitters = phases.iter().any(|phase| phase.rate_jitter > 0);
        self.note("a save of version 2", save[0] == 2);
        self.note("a save with live weights", save[0] == 3 && !jitters);
        self.note("a save with jitter", jitters);
        for (phase, state) in phases.iter().zip(save[PHASES_AT..].chunks(PHASE_BYTES)) {
            let resting = u64::from_le_bytes(state[13..].try_into().unwrap()) > pair.plain.now();
            self.note(
                "a save in a lull after spawns",
                resting && phase.on_clear.is_none(),
            );
            self.note(
                "a save in a lull on clear",
                resting && phase.after_spawns.is_none(),
            );
        }
    }
}

fn play(dice: &mut Generator, reached: &mut Reached) {
    let mut pair = Pair::generate(dice);
    let deaths_one_in = dice.one_of(&[1, 2, 10, 100]);
    let reweighs_one_in = dice.one_of(&[1, 30, u64::MAX, u64::MAX]);
    // Some runs are never restored, so that state which a restore rebuilds has time to drift.
    let restores_one_in = dice.one_of(&[15, 100, u64::MAX]);
    let mut saves = vec![pair.save()];
    for _ in 0..HORIZON + 50 {
        pair.meddle(dice, deaths_one_in);
        if dice.one_in(reweighs_one_in) {
            pair.reweigh(dice);
        }
        pair.tick();
        reached.note_orders(&pair);
        if dice.one_in(8) {
            pair.compare_queries();
            saves.push(pair.save());
            reached.note_save(&pair, saves.last().unwrap());
        }
        if dice.one_in(restores_one_in) {
            let present = pair.save();
            match dice.below(4) {
                0 => {
                    pair.real =
                        Director::new(pair.real.schedule().clone(), dice.below(1000)).unwrap()
                }
                1 => pair.real = pair.real.clone(),
                _ => pair.restore(&saves[dice.below(saves.len() as u64) as usize]),
            }
            // Mostly come back to the present, or the run would never reach its late phases.
            if pair.real.now() != pair.plain.now() || pair.real.now() == 0 || !dice.one_in(6) {
                pair.restore(&present);
            }
            pair.compare_queries();
        }
    }
    pair.save();
}

#[test]
fn orders_queries_and_saves_agree() {
    let mut reached = Reached::default();
    for_each_case(240, |dice| play(dice, &mut reached));
    assert!(reached.0.len() > 20, "no order was ever given");
    for (state, times) in reached.0 {
        assert!(
            times >= 5,
            "the generated cases reached `{state}` only {times} times"
        );
    }
}

#[test]
fn ramps_agree_on_every_tick_of_a_long_phase() {
    // A director that steps its ramps instead of dividing would drift only over many ticks.
    let phase = Phase {
        rate: Ramp::linear(9_001 * ONE + 1, 7),
        group: Ramp::stepped(9 * ONE, ONE / 3, 7),
        speed: Ramp::linear(3, i32::MAX),
        ..Phase::new(13, 100_003, 0)
    };
    let tables = vec![Table::new(vec![Entry::new(1, 1)])];
    let mut pair = Pair::new(
        Schedule {
            tables,
            phases: vec![phase],
            ..Schedule::default()
        },
        1,
    );
    let mut spawns = 0;
    for _ in 0..100_010 {
        pair.tick();
        spawns += pair.orders.len();
    }
    pair.save();
    assert!(spawns > 100_000, "only {spawns} spawns");
}

#[test]
fn living_counts_saturate_alike() {
    let phase = Phase {
        rate: Ramp::flat(i32::MAX),
        group: Ramp::flat(i32::MAX),
        ..Phase::new(0, 20_000, 0)
    };
    let tables = vec![Table::new(vec![
        Entry::new(1, 1).costing(u32::MAX),
        Entry::new(2, 1).costing(u32::MAX),
    ])];
    let mut pair = Pair::new(
        Schedule {
            tick_rate: 1,
            tables,
            phases: vec![phase],
            ..Schedule::default()
        },
        1,
    );
    for _ in 0..20_000 {
        pair.tick();
    }
    assert_eq!((pair.real.alive(1), pair.real.load()), (u32::MAX, u64::MAX));
    for id in [1, 2] {
        pair.compare_queries();
        pair.died(id, u32::MAX);
    }
    pair.compare_queries();
    assert_eq!(pair.real.load(), 0);
}
