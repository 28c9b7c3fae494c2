//! The saved form of the runs, and how they follow an edit.

use alloc::vec::Vec;

use super::fields;
use super::reservations::Reservation;
use super::runs::{Run, Spread};
use crate::api::Loss;
use crate::base::random::Stream;
use crate::base::{Between, Damage, IdVec, Ratio, RunSlot, require, sorted, to_ticks};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::model::SpawnDef;
use crate::play::members::counts::{self, MemberCounts};
use crate::play::reload::Matching;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct SavedSpawns {
    /// Oldest first.
    runs: IdVec<RunSlot, SavedRun>,
    next_serial: u64,
    reserved_for: Vec<RunSlot>,
    pub salts: Option<Stream>,
}

#[derive(Debug)]
struct SavedRun {
    run: Run,
    values: Vec<Ratio>,
}

records! {
    SavedSpawns { 16: runs, 17: next_serial, 18: reserved_for, 64: salts }
    SavedRun { 1: run, 2: values }
    Run {
        1: spawn, 2: serial, 3: frame, 4: left, 5: given, 6: due, 7: batch, 8: batches, 9: every,
        10: over, 11: speed, 12: cap, 13: paused, 14: stopped, 64: budget, 65: spent, 66: salt,
        67: last_batch, 68: warn; members, load, in_use
    }
    Between { 1: low, 2: high, 3: fine }
    Spread { 1: start, 2: length, 3: done }
}

impl SavedSpawns {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let (level, spawns) = (director.level, &director.state.spawns);
        let in_use = spawns.slots.enumerate().filter(|(_, run)| run.in_use);
        let runs = sorted(in_use.map(|(slot, run)| (run.serial, slot)))
            .into_iter()
            .map(|(_, slot)| {
                let run = spawns[slot];
                SavedRun {
                    run,
                    values: spawns.values(level, slot)[..level.def.spawns[run.spawn].value_count()]
                        .to_vec(),
                }
            });
        let mut saved = Self {
            runs: runs.collect(),
            next_serial: spawns.next_serial,
            salts: spawns.salts,
            reserved_for: Vec::new(),
        };
        saved.reserved_for = spawns
            .reservations
            .iter()
            .map(|it| saved.place_of(spawns[it.slot].serial))
            .collect();
        saved
    }

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        let (level, spawns) = (director.level, &director.state.spawns);
        let in_use = spawns.slots.enumerate().filter(|(_, run)| run.in_use);
        sum.add_unordered(in_use, |sum, (slot, run)| {
            sum.add(run);
            sum.add_list(&spawns.values(level, slot)[..level.def.spawns[run.spawn].value_count()]);
        });
        sum.add(&[spawns.next_serial, spawns.reservations.len() as u64]);
        sum.add(&spawns.salts);
        (spawns.reservations.iter()).for_each(|it| sum.add(&spawns[it.slot].serial));
    }

    /// The slot that the run with this serial has, or would have, after a restore.
    pub fn place_of(&self, serial: u64) -> RunSlot {
        RunSlot::from_index(self.runs.partition_point(|it| it.run.serial < serial))
    }

    pub fn has(&self, slot: RunSlot, serial: u64) -> bool {
        self.runs
            .get(slot)
            .is_some_and(|it| it.run.serial == serial)
    }

    pub fn check(&self, level: &CompiledLevel, now: u64) -> Result<(), Damage> {
        let is_valid = |SavedRun { run, values }: &SavedRun| {
            level
                .def
                .spawns
                .get(run.spawn)
                .is_some_and(|def| values.len() == def.value_count())
                && run.frame.is_valid(&level.def, now)
                && run.serial < self.next_serial
                && run.batch > 0
        };
        require(
            self.runs.iter().all(is_valid)
                && self.runs.is_sorted_by(|a, b| a.run.serial < b.run.serial)
                && (self.reserved_for.iter())
                    .all(|&slot| self.runs.get(slot).is_some_and(|it| !it.run.is_finished())),
            "a spawn is not the level's",
        )
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>) {
        let (
            level,
            Self {
                runs,
                next_serial,
                reserved_for,
                salts,
            },
        ) = (director.level, self);
        (
            director.state.spawns.next_serial,
            director.state.spawns.salts,
        ) = (*next_serial, *salts);
        for SavedRun { run, values } in runs {
            let slot = director.state.spawns.insert(
                level,
                Run {
                    members: MemberCounts::default(),
                    load: 0,
                    ..*run
                },
            );
            director.state.spawns.values_mut(level, slot)[..values.len()].copy_from_slice(values);
            if !run.is_finished() {
                counts::count_run(director, slot, 1);
            }
        }
        let reservations = reserved_for.iter().map(|&slot| Reservation {
            slot,
            caps: runs[slot].run.caps(level),
            need: 0,
        });
        director.state.spawns.reservations = reservations.collect();
    }

    pub fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Self {
        let runs = self.runs.iter().filter_map(|SavedRun { run, values }| {
            let Some(spawn) = matching.spawns.get(run.spawn) else {
                losses.extend((!run.is_finished()).then(|| Loss::Spawn {
                    name: matching.old.def.spawn_name(run.spawn),
                }));
                return None;
            };
            let (def, mut values) = (&matching.new.def.spawns[spawn], values.clone());
            values.resize(def.value_count(), Ratio::ZERO);
            let mut frame = run.frame.renumber(matching);
            frame.owner.holds &= !def.is_support();
            Some(SavedRun {
                run: Run {
                    spawn,
                    frame,
                    paused: run.paused && def.gate.is_some(),
                    ..*run
                },
                values,
            })
        });
        let mut new = Self {
            runs: runs.collect(),
            next_serial: self.next_serial,
            salts: self.salts,
            reserved_for: Vec::new(),
        };
        let serials = self
            .reserved_for
            .iter()
            .map(|&slot| self.runs[slot].run.serial);
        new.reserved_for = serials
            .filter_map(|serial| Some(new.place_of(serial)).filter(|&slot| new.has(slot, serial)))
            .collect();
        new
    }
}

/// Each run whose `spawn` was edited reads its fields again.
pub(crate) fn refresh(director: &mut DirectorMut<'_>, matching: &Matching<'_>) {
    let old_spawns = matching.spawns.inverse();
    // A constant in `with` is looked up afresh for each order, so editing one changes nothing here.
    let without_with = |def: &SpawnDef| SpawnDef {
        use_name: Default::default(),
        with: Vec::new(),
        ..def.clone()
    };
    for slot in director.state.spawns.slots.ids() {
        let Run { spawn, in_use, .. } = director.state.spawns[slot];
        let is_edited = |old| {
            without_with(&matching.old.def.spawns[old])
                != without_with(&matching.new.def.spawns[spawn])
        };
        if in_use && old_spawns.get(spawn).is_some_and(is_edited) {
            read_again(director, slot);
        }
    }
    director.state.spawns.drop_finished();
}

fn read_again(director: &mut DirectorMut<'_>, slot: RunSlot) {
    fields::read_values(director, slot);
    let mut run = director.state.spawns[slot];
    if run.is_finished() {
        return;
    }
    let (plan, frame) = (&director.level.spawns[run.spawn], run.frame);
    fields::read_count(director, &mut run, &frame);
    run.last_batch = run
        .last_batch
        .or(Some(director.now()))
        .filter(|_| plan.has_live_gap && run.given > 0);
    if plan.has_salt && run.salt == 0 {
        run.salt = fields::next_salt(director);
    }
    fields::read_pacing(director, &mut run);
    // A gap that was shortened does not wait out the old one.
    if let Some(every) = run.every.filter(|_| run.given > 0) {
        run.due = run
            .due
            .min(director.now().saturating_add(to_ticks(every.high)));
    }
    director.state.spawns.slots[slot] = run;
    if run.is_finished() {
        super::finish(director, slot);
    }
}
