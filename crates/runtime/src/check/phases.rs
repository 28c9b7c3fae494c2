use alloc::vec::Vec;

use super::reach::Reach;
use crate::authoring::{Field, Item, Problem, RampField, RampPart};
use crate::engine::limit;
use crate::sort::{sort, sorted};
use crate::{DirectorError, ONE, Phase, RampShape, Schedule};

pub(super) struct PhaseChecks<'a> {
    schedule: &'a Schedule,
    /// `None` for a table with faults of its own, which would only echo in its phases.
    reaches: Vec<Option<Reach>>,
}

impl<'a> PhaseChecks<'a> {
    pub fn new(schedule: &'a Schedule, sound_tables: &[bool]) -> Self {
        let tables = schedule.tables.iter().zip(sound_tables);
        Self {
            schedule,
            reaches: tables
                .map(|(table, sound)| sound.then(|| Reach::new(table)))
                .collect(),
        }
    }

    /// Checks phases that share a clock. `first` is the index that the first has in its level.
    pub fn check(
        &self,
        phases: &[Phase],
        first: usize,
        segment_cap: (u32, Item),
        problems: &mut Vec<Problem>,
    ) {
        for (index, phase) in (first..).zip(phases) {
            check_values(index, phase, problems);
            problems.extend(self.table_problem(index, phase, segment_cap));
        }
        if !self.schedule.allow_overlap {
            check_overlaps(phases, first, problems);
        }
    }

    fn table_problem(
        &self,
        index: usize,
        phase: &Phase,
        segment_cap: (u32, Item),
    ) -> Option<Problem> {
        let problem = |error, field| Problem::new(error, Item::Phase(index), field);
        let table = phase.table as usize;
        let Some(contents) = self.schedule.tables.get(table) else {
            let error = DirectorError::UnknownTable {
                phase: index,
                table: phase.table,
            };
            // Otherwise `NoTables` has said it.
            let news = !self.schedule.tables.is_empty() || self.schedule.phases.is_empty();
            return news.then(|| problem(error, Field::Table));
        };
        if !phase.has_rate() {
            return None;
        }
        let caps = [
            (self.schedule.cap, Item::Level),
            (contents.cap, Item::Table(table)),
            segment_cap,
        ];
        if let Some(&(_, owner)) = caps.iter().find(|(cap, _)| *cap == 0) {
            return Some(
                problem(DirectorError::ZeroCap { phase: index }, Field::Whole).against(owner),
            );
        }
        let room = limit(self.schedule.cap.min(contents.cap).min(segment_cap.0));
        // An entry opens on the level's clock, and a segment may begin at any time.
        let before = if segment_cap.1 == Item::Level {
            phase.end
        } else {
            u64::MAX
        };
        let spawnable = self.reaches[table]
            .as_ref()?
            .has_entry(phase.tag_filter, before, room);
        (!spawnable && phase.start < phase.end)
            .then(|| problem(DirectorError::Unspawnable { phase: index }, Field::Whole))
    }
}

pub(crate) fn has_sound_values(phase: &Phase) -> bool {
    let mut problems = Vec::new();
    check_values(0, phase, &mut problems);
    problems.is_empty()
}

fn check_values(index: usize, phase: &Phase, problems: &mut Vec<Problem>) {
    let mut require = |sound: bool, error, field| {
        if !sound {
            problems.push(Problem::new(error, Item::Phase(index), field));
        }
    };
    require(
        phase.start < phase.end,
        DirectorError::BadPhase { phase: index },
        Field::Span,
    );
    for (name, ramp) in [
        (RampField::Rate, phase.rate),
        (RampField::Group, phase.group),
        (RampField::Speed, phase.speed),
    ] {
        let error = DirectorError::BadRamp { phase: index };
        let end = if ramp.from < 0 {
            RampPart::From
        } else {
            RampPart::To
        };
        require(
            ramp.from.min(ramp.to) >= 0,
            error.clone(),
            Field::Ramp(name, end),
        );
        require(
            !matches!(ramp.shape, RampShape::Stepped(0 | 1)),
            error,
            Field::Ramp(name, RampPart::Steps),
        );
    }
    for (field, lull) in [
        (
            Field::AfterSpawns,
            phase.after_spawns.map(|after| after.lull),
        ),
        (Field::OnClear, phase.on_clear),
    ] {
        require(
            lull.is_none_or(|lull| lull.min <= lull.max),
            DirectorError::BadLull { phase: index },
            field,
        );
    }
    require(
        (0..ONE).contains(&phase.rate_jitter),
        DirectorError::BadJitter { phase: index },
        Field::Jitter,
    );
}

/// Blames the later phase of each pair, and each phase once.
fn check_overlaps(phases: &[Phase], first: usize, problems: &mut Vec<Problem>) {
    let sound = (first..).zip(phases).filter(|(_, it)| it.start < it.end);
    let by_start = sorted(sound.map(|(index, it)| (it.start, index, it.end)));
    let mut pairs = Vec::new();
    let mut furthest = (0, 0);
    for (start, index, end) in by_start {
        let (reached, holder) = furthest;
        if start < reached {
            pairs.push((index.max(holder), index.min(holder)));
        }
        if end > reached {
            furthest = (end, index);
        }
    }
    sort(&mut pairs);
    pairs.dedup_by_key(|&mut (second, _)| second);
    problems.extend(pairs.into_iter().map(|(second, first)| {
        Problem::new(
            DirectorError::Overlap { first, second },
            Item::Phase(second),
            Field::Span,
        )
        .against(Item::Phase(first))
    }));
}
