//! A phase is stored in three places: its plain part in the schedule or its segment, its name among
//! the names, and the rest as extras in the script.

use alloc::vec::Vec;
use core::mem;

use super::forms::{enum_forms, stored_structs, struct_forms};
use super::{BAD_EXTRAS, StoredLevel, next_name};
use crate::base::{Damage, IdVec, PhaseId, Segment, WithId, require};
use crate::model::{ComputedField, Expr, PhaseDef, PhasePart, Price, RampField};

stored_structs! {
    /// What a phase has beyond a plain one.
    PhaseExtras {
        1: phase: PhaseId, 2: total: Option<Expr>, 3: gate: Option<Expr>,
        4: computed: Vec<ComputedField>, 64: spend: Option<Vec<Price>>, 65: with: Option<WithId>,
        66: warn: Option<Expr>,
    }
}

struct_forms! {
    ComputedField { 1: part: PhasePart, 2: value: Expr }
}

enum_forms! {
    PhasePart {
        0: Flat(ramp: RampField), 1: From(ramp: RampField), 2: To(ramp: RampField), 3: Jitter,
        4: AfterSpawns, 5: AfterSpawnsLull, 6: OnClearLull,
    }
    RampField { 0: Rate, 1: Group, 2: Speed }
}

/// The level's segments are already stored.
pub(super) fn store(phases: IdVec<PhaseId, PhaseDef>, level: &mut StoredLevel) {
    for (phase, def) in phases.ids().zip(phases) {
        let PhaseDef {
            name,
            segment,
            plain,
            computed,
            total,
            gate,
            spend,
            with,
            warn,
        } = def;
        level.names.phases.push(name);
        match segment {
            None => level.schedule.phases.push(plain),
            Some(segment) => level.script.segments[segment.index()].phases.push(plain),
        }
        let extras = PhaseExtras {
            phase,
            total,
            gate,
            spend,
            with,
            warn,
            computed,
        };
        if extras
            != (PhaseExtras {
                phase,
                ..PhaseExtras::default()
            })
        {
            level.script.phase_extras.push(extras);
        }
    }
}

pub(super) fn load(level: &mut StoredLevel) -> Result<IdVec<PhaseId, PhaseDef>, Damage> {
    let mut names = mem::take(&mut level.names.phases).into_iter();
    let of_level = level.schedule.phases.iter().map(|plain| (None, plain));
    let of_segments = (level.script.segments.iter().zip(0..)).flat_map(|(it, index)| {
        it.phases
            .iter()
            .map(move |plain| (Some(Segment(index)), plain))
    });
    let mut phases: IdVec<PhaseId, _> = (of_level.chain(of_segments))
        .map(|(segment, &plain)| PhaseDef {
            name: next_name(&mut names),
            segment,
            ..plain.into()
        })
        .collect();

    let mut has_extras = phases.map(|_| false);
    for PhaseExtras {
        phase,
        total,
        gate,
        spend,
        with,
        warn,
        computed,
    } in mem::take(&mut level.script.phase_extras)
    {
        let def = phases.get_mut(phase).ok_or(BAD_EXTRAS)?;
        require(!mem::replace(&mut has_extras[phase], true), BAD_EXTRAS)?;
        let PhaseDef { segment, plain, .. } = *def;
        *def = PhaseDef {
            name: mem::take(&mut def.name),
            segment,
            plain,
            computed,
            total,
            gate,
            spend,
            with,
            warn,
        };
    }
    Ok(phases)
}
