//! Phases, on the level's clock or a segment's.

mod turn;

use wavesmith::authoring::{ComputedField, PhaseDef, PhasePart, RampField};
use wavesmith::{Lull, ONE, Phase, Ratio, Segment, Spots};

use self::turn::Turn;
use super::picks::Pick;
use crate::reference::script::eval::{self, to_count, to_fixed, to_ticks};
use crate::reference::script::subjects;
use crate::reference::script::visit::{LEVEL, VisitId};
use crate::reference::with;
use crate::reference::world::World;

#[derive(Clone)]
pub struct PhaseRun {
    /// Whose clock it is on. `None` until its segment is first entered.
    pub visit: Option<VisitId>,
    pub has_begun: bool,
    /// By a `dismiss`.
    pub is_stopped: bool,
    /// What is left of its `total`.
    pub left: Option<u32>,
    /// With the computed ones filled in, once it has begun.
    fields: Phase,
    /// The two ends of its rate, which as income may need 64 bits.
    rate: [i64; 2],
    warn: u64,
    /// The group that it has chosen and not yet given.
    pick: Option<Pick>,
    is_paused: bool,
    charge: u64,
    /// The charge that its next spawn needs, once that has been drawn.
    need: Option<u64>,
    members_since_lull: u32,
    has_spawned_since_clear: bool,
    rests_until: u64,
}

impl PhaseRun {
    pub fn new(def: &PhaseDef) -> Self {
        Self {
            visit: def.segment.is_none().then_some(LEVEL),
            has_begun: false,
            is_stopped: false,
            left: None,
            fields: def.plain,
            rate: [def.plain.rate.from.into(), def.plain.rate.to.into()],
            warn: 0,
            pick: None,
            is_paused: false,
            charge: 0,
            need: None,
            members_since_lull: 0,
            has_spawned_since_clear: false,
            rests_until: 0,
        }
    }
}

/// Sets a segment's phases up for a new round.
pub fn reset(world: &mut World<'_>, segment: Segment, visit: VisitId) {
    for (index, def) in world.level.phases.iter().enumerate() {
        if def.segment == Some(segment) {
            world.phases[index] = PhaseRun {
                visit: Some(visit),
                ..PhaseRun::new(def)
            };
        }
    }
}

fn time(world: &World<'_>, visit: VisitId) -> u64 {
    world.now - world.visits[visit].began
}

pub fn has_ended(world: &World<'_>, phase: usize) -> bool {
    let run = &world.phases[phase];
    run.visit.is_some_and(|visit| {
        run.is_stopped
            || run.left == Some(0)
            || world.visits[visit].has_ended
            || time(world, visit) >= run.fields.end
    })
}

pub fn have_ended(world: &World<'_>, visit: VisitId) -> bool {
    (0..world.phases.len())
        .all(|phase| world.phases[phase].visit != Some(visit) || has_ended(world, phase))
}

/// The phase's visit, if this tick lies in its span and it has not ended.
fn running(world: &World<'_>, phase: usize) -> Option<VisitId> {
    let run = &world.phases[phase];
    run.visit
        .filter(|&visit| time(world, visit) >= run.fields.start && !has_ended(world, phase))
}

pub fn is_quiet(world: &World<'_>, visit: VisitId) -> bool {
    let blueprint = &world.level.blueprint;
    let (lulls, cycles) = match world.visits[visit].segment() {
        None => (&blueprint.lulls, &blueprint.cycles),
        Some(segment) => {
            let segment = &blueprint.segments[segment];
            (&segment.lulls, &segment.cycles)
        }
    };
    let time = time(world, visit);
    lulls
        .iter()
        .any(|lull| (lull.start..lull.end).contains(&time))
        || cycles.iter().any(|it| {
            (it.start..it.end).contains(&time) && (time - it.start) % it.every < it.length
        })
}

pub fn begin_and_test(world: &mut World<'_>) {
    for (phase, def) in world.level.phases.iter().enumerate() {
        let Some(visit) = running(world, phase) else {
            continue;
        };
        if !world.phases[phase].has_begun {
            world.phases[phase].has_begun = true;
            world.started.extend(subjects::kinds(
                world.level,
                world.level.entries_of_phase(phase),
            ));
            world.phases[phase].left = def
                .total
                .as_ref()
                .map(|it| to_count(eval::read(world, visit, it)));
            for field in def.computed.iter().filter(|it| !it.value.is_live()) {
                read_field(world, phase, visit, field);
            }
            with::start(world, visit, def.with);
            world.phases[phase].warn =
                (def.warn.as_ref()).map_or(0, |it| to_ticks(eval::read(world, visit, it)));
        }
        if let Some(gate) = &def.gate {
            world.phases[phase].is_paused = !eval::test(world, visit, gate);
        }
        for field in &def.computed {
            if field.value.is_live() && ramp_of(field) == Some(RampField::Rate) {
                read_field(world, phase, visit, field);
            }
        }
    }
}

fn ramp_of(field: &ComputedField) -> Option<RampField> {
    match field.part {
        PhasePart::Flat(which) | PhasePart::From(which) | PhasePart::To(which) => Some(which),
        _ => None,
    }
}

fn set_ends<T: Copy>(part: PhasePart, [from, to]: [&mut T; 2], value: T) {
    if !matches!(part, PhasePart::To(_)) {
        *from = value;
    }
    if !matches!(part, PhasePart::From(_)) {
        *to = value;
    }
}

fn read_field(world: &mut World<'_>, phase: usize, visit: VisitId, field: &ComputedField) {
    let mut fields = world.phases[phase].fields;
    match field.part {
        PhasePart::Flat(which) | PhasePart::From(which) | PhasePart::To(which) => {
            let value = eval::read(world, visit, &field.value);
            let ramp = match which {
                RampField::Rate => return set_rate(world, phase, field.part, value),
                RampField::Group => &mut fields.group,
                RampField::Speed => &mut fields.speed,
            };
            set_ends(field.part, [&mut ramp.from, &mut ramp.to], to_fixed(value));
        }
        PhasePart::Jitter => {
            fields.rate_jitter = to_fixed(eval::read(world, visit, &field.value)).min(ONE - 1)
        }
        PhasePart::AfterSpawns => {
            let after = fields
                .after_spawns
                .as_mut()
                .expect("the phase has this lull");
            after.spawns = to_count(eval::read(world, visit, &field.value));
        }
        PhasePart::AfterSpawnsLull | PhasePart::OnClearLull => {
            let ends = eval::read_ends(world, visit, &field.value);
            let [a, b] = [ends.low, ends.high].map(|end| to_ticks(end) as u32);
            let lull = Lull::between(a, a.max(b));
            match field.part {
                PhasePart::OnClearLull => fields.on_clear = Some(lull),
                _ => {
                    fields
                        .after_spawns
                        .as_mut()
                        .expect("the phase has this lull")
                        .lull = lull
                }
            }
        }
    }
    world.phases[phase].fields = fields;
}

fn set_rate(world: &mut World<'_>, phase: usize, part: PhasePart, each_tick: Ratio) {
    let each_minute = each_tick * (60 * world.level.tick_rate()).into();
    let rate = match world.level.phases[phase].spend {
        Some(_) => each_minute.to_fixed().max(0),
        None => to_fixed(each_minute).into(),
    };
    set_ends(part, world.phases[phase].rate.each_mut(), rate);
}

pub fn give_all(world: &mut World<'_>, spots: &Spots<'_>) {
    for phase in 0..world.phases.len() {
        if let Some(visit) = running(world, phase)
            && !world.phases[phase].is_paused
            && !is_quiet(world, visit)
        {
            Turn {
                world,
                phase,
                visit,
                spots,
            }
            .take();
        }
    }
}
