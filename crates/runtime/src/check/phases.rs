//! The load checks of phases.

use alloc::vec::Vec;

use super::reach::Reach;
use super::{Field, Item, Problem, RampPart, constant_cap};
use crate::api::DirectorError;
use crate::base::{ONE, PhaseId, Segment, limit, sort, sorted};
use crate::model::{Blueprint, Phase, RampField, RampShape};

pub(super) struct PhaseChecks<'a> {
    blueprint: &'a Blueprint,
    /// `None` for a table with faults of its own, which its phases would only repeat.
    reaches: Vec<Option<Reach<'a>>>,
}

impl<'a> PhaseChecks<'a> {
    pub fn new(blueprint: &'a Blueprint, valid_tables: &[bool]) -> Self {
        let tables = blueprint.tables.iter().zip(valid_tables);
        Self {
            blueprint,
            reaches: tables
                .map(|(table, is_valid)| is_valid.then(|| Reach::new(table)))
                .collect(),
        }
    }

    /// Checks the phases of a segment, or of the top level.
    pub fn check(&self, clock: Option<Segment>, problems: &mut Vec<Problem>) {
        let ids = self.blueprint.phases_of(clock);
        for id in ids.clone() {
            check_values(id.index(), &self.blueprint.phases[id].plain, problems);
            problems.extend(self.table_problem(id));
        }
        if !self.blueprint.allow_overlap {
            let phases = ids.map(|id| (id.index(), &self.blueprint.phases[id].plain));
            check_overlaps(phases, problems);
        }
    }

    fn table_problem(&self, id: PhaseId) -> Option<Problem> {
        let (blueprint, index) = (self.blueprint, id.index());
        let (def, phase) = (&blueprint.phases[id], &blueprint.phases[id].plain);
        let problem = |error, field| Problem::new(error, Item::Phase(index), field);
        let Some(table) = blueprint.tables.get(def.table()) else {
            let error = DirectorError::UnknownTable {
                phase: index,
                table: phase.table,
            };
            let is_reported = blueprint.tables.is_empty() && blueprint.phases_of(None).len() > 0;
            return (!is_reported).then(|| problem(error, Field::Table));
        };
        if !phase.has_rate() {
            return None;
        }
        let of_segment = def.segment.map(|segment| {
            let cap = constant_cap(blueprint.segments[segment].cap.as_ref());
            (cap, Item::Segment(segment.index()))
        });
        let caps = [
            (blueprint.cap, Item::Level),
            (table.cap, Item::Table(def.table().index())),
        ];
        let (cap, owner) = caps.into_iter().chain(of_segment).min_by_key(|it| it.0)?;
        if cap == 0 {
            return Some(
                problem(DirectorError::ZeroCap { phase: index }, Field::Whole).against(owner),
            );
        }
        // An entry opens on the level's clock, and a segment may begin at any time.
        let before = def.segment.map_or(phase.end, |_| u64::MAX);
        let reach = self.reaches[def.table().index()].as_ref()?;
        (!reach.has_entry(phase.tag_filter, before, limit(cap)) && phase.start < phase.end)
            .then(|| problem(DirectorError::Unspawnable { phase: index }, Field::Whole))
    }
}

pub(crate) fn has_valid_values(phase: &Phase) -> bool {
    let mut problems = Vec::new();
    check_values(0, phase, &mut problems);
    problems.is_empty()
}

fn check_values(index: usize, phase: &Phase, problems: &mut Vec<Problem>) {
    let mut require = |is_valid: bool, error, field| {
        if !is_valid {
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
fn check_overlaps<'a>(
    phases: impl Iterator<Item = (usize, &'a Phase)>,
    problems: &mut Vec<Problem>,
) {
    let valid = phases.filter(|(_, it)| it.start < it.end);
    let by_start = sorted(valid.map(|(index, it)| (it.start, index, it.end)));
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
