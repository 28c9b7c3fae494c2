//! A snapshot of one level, rewritten with the indexes of another.

use alloc::vec;
use alloc::vec::Vec;

use super::Loss;
use super::matching::{Map, Matching};
use crate::authoring::Scope;
use crate::play::members::roster::{Origin, Record};
use crate::play::script::frame::{BossRef, Frame, Owner};
use crate::play::script::log::{Replay, ReplayedEmit};
use crate::play::script::segments::{Jump, SegmentState};
use crate::play::sources::runs::Run;
use crate::save::snapshot::{
    SavedBoss, SavedCamp, SavedCourse, SavedEntry, SavedPhase, SavedRules, SavedRun, Snapshot,
};
use crate::why::spawn_name;
use crate::{Camp, Kind, Ratio, Segment, Signal, UNCAPPED};

/// `fresh`, with each item that has a partner in `old` replaced by it.
fn moved<T: Clone>(old: &[T], map: &Map, mut fresh: Vec<T>) -> Vec<T> {
    map.pairs()
        .for_each(|(before, after)| fresh[after] = old[before].clone());
    fresh
}

/// Also returns the old spawn of each run.
pub(super) fn renumber(
    old: &Snapshot,
    matching: &Matching<'_>,
    losses: &mut Vec<Loss>,
) -> (Snapshot, Vec<u32>) {
    let script = &matching.new.blueprint().script;
    let mut it = Renumbering {
        matching,
        losses,
        old,
        slots: Vec::new(),
        old_spawns: Vec::new(),
    };
    let runs = it.runs();
    let records: Vec<_> = old
        .records
        .iter()
        .filter_map(|record| it.record(record))
        .collect();
    let mut heritage = old.heritage.clone();
    heritage.ids.retain_mut(|[_, entry]| {
        matching
            .heirs
            .get(*entry)
            .map(|heir| *entry = heir)
            .is_some()
    });
    let new = Snapshot {
        entries: it.entries(),
        signals: it.signals(),
        reached: moved(
            &old.reached,
            &matching.checkpoints,
            vec![false; script.checkpoints as usize],
        ),
        rules: it.rules(&old.rules, old.begun.then_some(Scope::Level)),
        course: it.course(),
        bosses: old.bosses.iter().filter_map(|boss| it.boss(boss)).collect(),
        reserved_for: (old.reserved_for.iter())
            .filter_map(|&slot| it.slots[slot as usize])
            .collect(),
        runs,
        phases: it.phases(),
        camps: it.camps(),
        debts: old
            .debts
            .iter()
            .filter_map(|debt| it.record(debt))
            .collect(),
        records,
        wounds: old.wounds.clone(),
        heritage,
        labels: moved(
            &old.labels,
            &matching.labels,
            vec![Default::default(); script.labels as usize],
        ),
        kinds_started: (old.kinds_started.iter())
            .filter_map(|&entry| {
                let kind = matching.old.plan().entries[entry as usize].kind;
                matching.new.plan().first_entry(matching.kinds.get(kind.0)?)
            })
            .collect(),
        replay: old.replay.as_ref().and_then(|replay| it.replay(replay)),
        ..*old
    };
    (new, it.old_spawns)
}

struct Renumbering<'a> {
    matching: &'a Matching<'a>,
    losses: &'a mut Vec<Loss>,
    old: &'a Snapshot,
    /// The new slot of each old run.
    slots: Vec<Option<u32>>,
    old_spawns: Vec<u32>,
}

impl Renumbering<'_> {
    /// An `emit` is left out if the values that it read no longer fit it.
    fn replay(&self, old: &Replay) -> Option<Replay> {
        let emits = old.emits.iter().filter_map(|old| {
            let emit = self.matching.emits.get(old.emit)?;
            let def = &self.matching.new.blueprint().script.emits[emit as usize];
            (def.values.len() == old.values.len()).then(|| ReplayedEmit {
                emit,
                values: old.values.clone(),
            })
        });
        Some(Replay {
            checkpoint: self.matching.checkpoints.get(old.checkpoint)?,
            emits: emits.collect(),
        })
    }

    /// A weight that nothing has changed takes the edit.
    fn entries(&mut self) -> Vec<SavedEntry> {
        let Matching {
            old,
            new,
            entries,
            heirs,
            ..
        } = self.matching;
        let fresh = new.plan().entries.iter().map(|it| SavedEntry {
            weight: it.weight,
            ..SavedEntry::default()
        });
        let mut fresh: Vec<_> = fresh.collect();
        for (index, (saved, written)) in (0..).zip(self.old.entries.iter().zip(&old.plan().entries))
        {
            if let Some(entry) = entries
                .get(index)
                .filter(|_| saved.weight != written.weight)
            {
                fresh[entry as usize].weight = saved.weight;
            }
            match heirs.get(index).map(|heir| &mut fresh[heir as usize]) {
                Some(heir) => {
                    heir.alive = heir.alive.saturating_add(saved.alive);
                    heir.inherited = heir.inherited.saturating_add(saved.inherited);
                }
                None if saved.alive > 0 => {
                    self.losses.push(Loss::Members {
                        kind: old.kind_name(written.kind).into(),
                        count: saved.alive.into(),
                    });
                }
                None => {}
            }
        }
        fresh
    }

    /// So does a signal that nothing has changed.
    fn signals(&mut self) -> Vec<Ratio> {
        let Matching {
            old, new, signals, ..
        } = self.matching;
        let mut fresh = new.blueprint().script.signals.clone();
        for (index, (&value, &written)) in
            (0..).zip(self.old.signals.iter().zip(&old.blueprint().script.signals))
        {
            match signals.get(index) {
                _ if value == written => {}
                Some(signal) => fresh[signal as usize] = value,
                None => self.losses.push(Loss::Signal {
                    name: old.signal_name(Signal(index)).into(),
                }),
            }
        }
        fresh
    }

    fn frame(&self, frame: Frame) -> Frame {
        let owner = frame.owner.segment.map_or(Some(frame.owner), |segment| {
            Some(Owner {
                segment: Some(self.matching.segments.get(segment)?),
                ..frame.owner
            })
        });
        let boss = frame.boss.and_then(|it| {
            let Some(stage) = it.stage else {
                return Some(BossRef {
                    boss: self.matching.bosses.get(it.boss)?,
                    ..it
                });
            };
            match self.matching.scopes.get(&Scope::Stage {
                boss: it.boss,
                stage,
            })? {
                &(Scope::Stage { boss, stage }, _) => Some(BossRef {
                    boss,
                    stage: Some(stage),
                    ..it
                }),
                _ => None,
            }
        });
        Frame {
            owner: owner.unwrap_or(Owner::NOBODY),
            boss,
            ..frame
        }
    }

    fn rules(&self, saved: &SavedRules, scope: Option<Scope>) -> SavedRules {
        let states = scope
            .and_then(|scope| self.matching.scopes.get(&scope))
            .map(|(scope, rules)| {
                let count = self.matching.new.blueprint().script.rules_of(*scope).len();
                moved(&saved.states, rules, vec![Default::default(); count])
            });
        SavedRules {
            frame: self.frame(saved.frame),
            salt: saved.salt,
            states: states.unwrap_or_default(),
        }
    }

    fn course(&mut self) -> SavedCourse {
        let (old, segments, count) = (
            &self.old.course,
            &self.matching.segments,
            self.matching.new.segments().len(),
        );
        let current = old.current.and_then(|segment| segments.get(segment));
        let mut jump = old.jump.and_then(|jump| {
            Some(Jump {
                segment: segments.get(jump.segment)?,
                ..jump
            })
        });
        if let (Some(gone), None) = (old.current, current) {
            self.losses.push(Loss::Segment {
                name: self.matching.old.segment_name(Segment(gone)).into(),
            });
            let last = (count as u32).checked_sub(1);
            jump = jump.or(last.map(|last| Jump {
                segment: gone.min(last),
                round: 1,
            }));
        }
        SavedCourse {
            current,
            ends: current.and(old.ends),
            jump,
            rules: current
                .map(|_| self.rules(&old.rules, old.current.map(Scope::Segment)))
                .unwrap_or_default(),
            each: moved(
                &old.each,
                segments,
                vec![
                    SegmentState {
                        cap: UNCAPPED,
                        ..SegmentState::default()
                    };
                    count
                ],
            ),
            ..*old
        }
    }

    fn boss(&mut self, saved: &SavedBoss) -> Option<SavedBoss> {
        let it = saved.rules.frame.boss?;
        let rules = self.rules(
            &saved.rules,
            it.stage.map(|stage| Scope::Stage {
                boss: it.boss,
                stage,
            }),
        );
        if rules.frame.boss.is_none() {
            let kind = Kind(self.matching.old.blueprint().script.bosses[it.boss as usize].kind);
            self.losses.push(Loss::Boss {
                name: self.matching.old.kind_name(kind).into(),
            });
        }
        let started = saved.started.iter();
        rules.frame.boss.map(|_| SavedBoss {
            rules,
            started: started
                .filter_map(|&it| self.matching.labels.get(it))
                .collect(),
            ..*saved
        })
    }

    fn runs(&mut self) -> Vec<SavedRun> {
        let mut runs = Vec::new();
        for SavedRun { run, values } in &self.old.runs {
            let spawn = self.matching.spawns.get(run.spawn);
            self.slots.push(spawn.map(|_| runs.len() as u32));
            let Some(spawn) = spawn else {
                let name = spawn_name(self.matching.old, run.spawn);
                self.losses
                    .extend((!run.is_finished()).then_some(Loss::Spawn { name }));
                continue;
            };
            let (def, mut values) = (
                &self.matching.new.blueprint().script.spawns[spawn as usize],
                values.clone(),
            );
            values.resize(def.values.len() + def.computed.len(), Ratio::ZERO);
            let mut frame = self.frame(run.frame);
            frame.owner.holds &= !def.is_support();
            runs.push(SavedRun {
                run: Run {
                    spawn,
                    frame,
                    paused: run.paused && def.gate.is_some(),
                    ..*run
                },
                values,
            });
            self.old_spawns.push(run.spawn);
        }
        runs
    }

    /// A phase that was edited keeps its charge, and reads its fields again.
    fn phases(&self) -> Vec<SavedPhase> {
        let described = |level: &'_ crate::Level, index: usize| {
            let it = &level.plan().script.phases[index];
            let extras = it
                .extras
                .map(|extras| &level.blueprint().script.phase_extras[extras]);
            (
                it.phase,
                extras.map(|it| (it.total.clone(), it.gate.clone(), it.computed.clone())),
            )
        };
        let mut fresh = vec![SavedPhase::default(); self.matching.new.plan().script.phases.len()];
        for (before, after) in self.matching.phases.pairs() {
            let saved = self.old.phases[before];
            if described(self.matching.old, before) == described(self.matching.new, after) {
                fresh[after] = saved;
            } else {
                fresh[after].progress = saved.progress;
                fresh[after].progress.need = 0;
            }
        }
        fresh
    }

    fn camps(&mut self) -> Vec<SavedCamp> {
        let defs = &self.matching.new.blueprint().script.camps;
        let mut camps = moved(
            &self.old.camps,
            &self.matching.camps,
            vec![SavedCamp::default(); defs.len()],
        );
        for (camp, def) in camps.iter_mut().zip(defs) {
            camp.slots.resize(def.slots as usize, Default::default());
        }
        let gone = (0..self.old.camps.len() as u32)
            .filter(|&camp| self.matching.camps.get(camp).is_none());
        self.losses.extend(gone.map(|camp| Loss::Camp {
            name: self.matching.old.camp_name(Camp(camp)).into(),
        }));
        camps
    }

    fn record(&self, record: &Record) -> Option<Record> {
        let origin = match record.origin {
            Origin::Run { slot, serial } => {
                self.slots[slot as usize].map(|slot| Origin::Run { slot, serial })
            }
            Origin::Phase { phase, visit } => self
                .matching
                .phases
                .get(phase)
                .map(|phase| Origin::Phase { phase, visit }),
            Origin::Camp { camp, slot } => (self.matching.camps.get(camp))
                .filter(|&camp| {
                    slot < self.matching.new.blueprint().script.camps[camp as usize].slots
                })
                .map(|camp| Origin::Camp { camp, slot }),
            Origin::Unknown => None,
        };
        Some(Record {
            entry: self.matching.heirs.get(record.entry)?,
            origin: origin.unwrap_or(Origin::Unknown),
            ..*record
        })
    }
}
