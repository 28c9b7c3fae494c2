//! Checks that a snapshot could have come from its level. A checksum finds accidents; this makes
//! sure that not even a forged save can cause a panic.

use alloc::vec;

use super::snapshot::{SavedPhase, SavedRules, SavedRun, Snapshot};
use crate::authoring::{Scope, Script};
use crate::play::members::roster::{Origin, Record, age};
use crate::play::script::frame::Frame;
use crate::wire::{Damage, require};
use crate::{Level, check};

impl Snapshot {
    pub fn check(&self, level: &Level) -> Result<(), Damage> {
        let (plan, script) = (level.plan(), &level.blueprint().script);
        let (own, paces) = (&self.script_streams, &self.pace_streams);
        let groups = [self.group_streams, own.groups]
            .map(|it| [it.picks, it.positions, it.forms, it.spreads]);
        let others = [
            paces.timing,
            paces.jitters,
            own.fields,
            own.conditions,
            own.salts,
            own.batches,
        ];
        require(
            !groups
                .iter()
                .flatten()
                .chain(&others)
                .any(|it| it.is_stuck()),
            "a random stream is all zeros",
        )?;

        let mut camps = self.camps.iter().zip(&script.camps);
        require(
            self.entries.len() == plan.entries.len()
                && self.signals.len() == script.signals.len()
                && self.reached.len() == script.checkpoints as usize
                && self.labels.len() == script.labels as usize
                && self.course.each.len() == script.segments.len()
                && self.phases.len() == plan.script.phases.len()
                && self.camps.len() == script.camps.len()
                && camps.all(|(saved, camp)| saved.slots.len() == camp.slots as usize),
            "a list has another length than in the level",
        )?;
        require(
            (self.kinds_started.iter()).all(|&entry| (entry as usize) < plan.entries.len()),
            "a kind is not the level's",
        )?;
        let is_sound = |(saved, it): (&SavedPhase, &crate::play::plan::PhasePlan)| {
            let fixed =
                |phase: &crate::Phase| (phase.start, phase.end, phase.table, phase.tag_filter);
            (saved.state.stopped || saved.state.left != Some(0))
                && saved.computed.is_none_or(|phase| {
                    fixed(&phase) == fixed(&it.phase) && check::has_sound_values(&phase)
                })
        };
        require(
            self.phases.iter().zip(&plan.script.phases).all(is_sound),
            "a phase is not the level's",
        )?;
        require(
            self.has_sound_scopes(script),
            "a segment, stage or rule is not the level's",
        )?;
        require(self.has_sound_runs(script), "a spawn is not the level's")?;
        require(self.has_sound_members(level), "its tickets do not add up")
    }

    fn is_sound_frame(&self, frame: &Frame, script: &Script) -> bool {
        frame.began <= self.now
            && frame
                .owner
                .segment
                .is_none_or(|segment| (segment as usize) < script.segments.len())
            && frame.boss.is_none_or(|it| {
                let boss = script.bosses.get(it.boss as usize);
                boss.is_some_and(|boss| {
                    it.stage
                        .is_none_or(|stage| (stage as usize) < boss.stages.len())
                })
            })
    }

    fn has_sound_scopes(&self, script: &Script) -> bool {
        let fits = |rules: &SavedRules, scope: Option<Scope>| {
            self.is_sound_frame(&rules.frame, script)
                && rules.states.len() == scope.map_or(0, |scope| script.rules_of(scope).len())
        };
        let course = &self.course;
        let mut segments = course
            .current
            .into_iter()
            .chain(course.jump.map(|jump| jump.segment));
        let mut replayed = self.replay.iter().flat_map(|replay| &replay.emits);
        segments.all(|segment| (segment as usize) < script.segments.len())
            && self.rules.frame.owner.segment.is_none()
            && course.rules.frame.owner.segment == course.current
            && (course.current.is_none() || course.visits > 0)
            && fits(&self.rules, self.begun.then_some(Scope::Level))
            && fits(&course.rules, course.current.map(Scope::Segment))
            && self.bosses.iter().all(|saved| {
                saved.rules.frame.boss.is_some_and(|it| {
                    fits(
                        &saved.rules,
                        it.stage.map(|stage| Scope::Stage {
                            boss: it.boss,
                            stage,
                        }),
                    )
                })
            })
            && replayed.all(|it| {
                script
                    .emits
                    .get(it.emit as usize)
                    .is_some_and(|emit| emit.values.len() == it.values.len())
            })
    }

    fn has_sound_runs(&self, script: &Script) -> bool {
        let is_sound = |SavedRun { run, values }: &SavedRun| {
            let def = script.spawns.get(run.spawn as usize);
            def.is_some_and(|def| values.len() == def.values.len() + def.computed.len())
                && self.is_sound_frame(&run.frame, script)
                && run.serial < self.next_serial
                && run.batch > 0
        };
        let mut reservers = (self.reserved_for.iter()).map(|&slot| self.runs.get(slot as usize));
        self.runs.iter().all(is_sound)
            && self.runs.is_sorted_by(|a, b| a.run.serial < b.run.serial)
            && reservers.all(|it| it.is_some_and(|it| !it.run.is_finished()))
    }

    fn has_sound_members(&self, level: &Level) -> bool {
        let is_sound = |record: &Record| {
            record.count > 0
                && (record.entry as usize) < self.entries.len()
                && match record.origin {
                    Origin::Run { slot, serial } => self
                        .runs
                        .get(slot as usize)
                        .is_some_and(|it| it.run.serial == serial),
                    Origin::Phase { phase, .. } => {
                        (phase as usize) < level.plan().script.phases.len()
                    }
                    Origin::Camp { camp, slot } => self
                        .camps
                        .get(camp as usize)
                        .is_some_and(|it| (slot as usize) < it.slots.len()),
                    Origin::Unknown => true,
                }
        };
        let older = |a, b| age(a, self.next_group) < age(b, self.next_group);
        if !self.records.iter().chain(&self.debts).all(is_sound) {
            return false;
        }
        let mut recorded = vec![0u64; self.entries.len()];
        self.records
            .iter()
            .for_each(|record| recorded[record.entry as usize] += u64::from(record.count));
        self.entries.iter().zip(recorded).all(|(entry, recorded)| {
            (entry.alive.into()..=u32::MAX.into())
                .contains(&(recorded + u64::from(entry.inherited)))
        }) && self.records.is_sorted_by(|a, b| older(a.ticket, b.ticket))
            && self.wounds.is_sorted_by(|a, b| older(a.ticket, b.ticket))
            && self
                .heritage
                .ids
                .iter()
                .all(|&[_, entry]| (entry as usize) < self.entries.len())
    }
}
