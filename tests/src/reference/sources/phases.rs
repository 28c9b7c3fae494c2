//! Phases, on the level's clock or a segment's.

use wavesmith::authoring::{ComputedField, PhaseDef, PhasePart, RampField};
use wavesmith::{Lull, MAX_ORDERS_PER_TICK, ONE, Phase, Ramp, RampShape, Segment, Spots};

use super::groups::{self, Group};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{self, Origin};

use crate::reference::random::by_weight;
use crate::reference::script::eval::{self, to_count, to_fixed, to_ticks};
use crate::reference::script::subjects;
use crate::reference::script::visit::{LEVEL, VisitId};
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
            world.phases[phase].left = def
                .total
                .as_ref()
                .map(|it| to_count(eval::read(world, visit, it)));
            for field in &def.computed {
                read_field(world, phase, visit, field);
            }
            world.phases[phase].has_begun = true;
            world.started.extend(subjects::kinds(
                world.level,
                world.level.entries_of_phase(phase),
            ));
        }
        if let Some(gate) = &def.gate {
            world.phases[phase].is_paused = !eval::test(world, visit, gate);
        }
    }
}

fn read_field(world: &mut World<'_>, phase: usize, visit: VisitId, field: &ComputedField) {
    let mut fields = world.phases[phase].fields;
    match field.part {
        PhasePart::Flat(which) | PhasePart::From(which) | PhasePart::To(which) => {
            let value = eval::read(world, visit, &field.value);
            let (ramp, value) = match which {
                RampField::Rate => (
                    &mut fields.rate,
                    value * (60 * world.level.tick_rate()).into(),
                ),
                RampField::Group => (&mut fields.group, value),
                RampField::Speed => (&mut fields.speed, value),
            };
            if !matches!(field.part, PhasePart::To(_)) {
                ramp.from = to_fixed(value);
            }
            if !matches!(field.part, PhasePart::From(_)) {
                ramp.to = to_fixed(value);
            }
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

pub fn give_all(world: &mut World<'_>, spots: &Spots<'_>) {
    for phase in 0..world.phases.len() {
        if let Some(visit) = running(world, phase)
            && !world.phases[phase].is_paused
            && !is_quiet(world, visit)
        {
            let mut run = world.phases[phase].clone();
            Turn {
                world,
                phase,
                visit,
                run: &mut run,
            }
            .take(spots);
            world.phases[phase] = run;
        }
    }
}

/// One phase's share of a tick that is neither quiet nor paused.
struct Turn<'t, 'a> {
    world: &'t mut World<'a>,
    phase: usize,
    visit: VisitId,
    run: &'t mut PhaseRun,
}

impl Turn<'_, '_> {
    /// The five steps of "Phases" in the manual.
    fn take(&mut self, spots: &Spots<'_>) {
        let (now, fields) = (self.world.now, self.run.fields);
        if let Some(lull) = fields.on_clear
            && self.run.has_spawned_since_clear
            && self.is_clear()
        {
            (
                self.run.has_spawned_since_clear,
                self.run.members_since_lull,
            ) = (false, 0);
            self.run.rests_until = now + self.draw_lull(lull);
        }
        if now < self.run.rests_until {
            return;
        }
        let mut need = self.run.need.unwrap_or_else(|| self.draw_need());
        self.run.charge += self.value_of(fields.rate) as u64;
        for _ in 0..MAX_ORDERS_PER_TICK {
            if self.run.charge < need || self.run.left == Some(0) {
                break;
            }
            let Some(members) = self.spawn(spots) else {
                break;
            };
            self.run.charge -= need;
            need = self.draw_need();
            self.run.left = self.run.left.map(|left| left - members);
            self.run.has_spawned_since_clear = true;
            self.run.members_since_lull += members;
            if let Some(after) = fields.after_spawns
                && (1..=self.run.members_since_lull).contains(&after.spawns)
            {
                self.run.members_since_lull = 0;
                self.run.rests_until = now + 1 + self.draw_lull(after.lull);
                break;
            }
        }
        (self.run.charge, self.run.need) = (self.run.charge.min(need), Some(need));
    }

    fn is_clear(&self) -> bool {
        let segment = |phase: usize| self.world.level.phases[phase].segment;
        let is_sibling = |origin| matches!(origin, Origin::Phase { phase, .. } if segment(phase) == segment(self.phase));
        members::alive(self.world, |record| is_sibling(record.origin)) == 0
    }

    fn draw_lull(&mut self, lull: Lull) -> u64 {
        self.world
            .streams
            .lulls
            .fixed_or_between(lull.min, lull.max)
            .into()
    }

    fn draw_need(&mut self) -> u64 {
        let change = match i64::from(self.run.fields.rate_jitter) {
            0 => 0,
            jitter => self.world.streams.jitter.between(-jitter, jitter),
        };
        (60 * i64::from(self.world.level.tick_rate()) * (i64::from(ONE) + change)) as u64
    }

    fn value_of(&self, ramp: Ramp) -> i32 {
        let Phase { start, end, .. } = self.run.fields;
        let (elapsed, length) = (
            i128::from(time(self.world, self.visit) - start),
            i128::from(end - start),
        );
        let (from, rise) = (
            i128::from(ramp.from),
            i128::from(ramp.to) - i128::from(ramp.from),
        );
        let value = match ramp.shape {
            RampShape::Linear => from + rise * elapsed / length,
            RampShape::Stepped(steps) => {
                let steps = i128::from(steps);
                from + rise * (elapsed * steps / length).min(steps - 1) / (steps - 1)
            }
        };
        value as i32
    }

    /// Gives one group, and returns its size.
    fn spawn(&mut self, spots: &Spots<'_>) -> Option<u32> {
        let (level, world) = (self.world.level, &*self.world);
        let origin = Origin::Phase {
            phase: self.phase,
            visit: self.visit,
        };
        let room = |entry| {
            caps::least(
                world,
                &caps::of_entry(world, origin, entry),
                Cap::unreserved,
            )
        };
        let mut entries = level.entries_of_phase(self.phase);
        entries.retain(|&it| {
            groups::can_be_picked(world, it) && groups::smallest_cost(world, it) <= room(it)
        });

        let mut streams = world.streams.phases.clone();
        let entry = by_weight(&entries, &world.weights, &mut streams.picks)?;
        let def = &level.entries[entry];
        let Some(location) =
            groups::surroundings(world, spots).locate(&def.placement, &mut streams.spots)
        else {
            self.world.streams.phases = streams;
            return None;
        };
        let size = groups::draw_size(world, entry, &mut streams.sizes)
            .unwrap_or((self.value_of(self.run.fields.group) / ONE).max(1) as u32)
            .min(caps::how_many_fit(room(entry), def.cost.into()))
            .min(self.run.left.unwrap_or(u32::MAX));
        let group = Group {
            origin,
            members: vec![(entry, location); size as usize],
            speed: self.value_of(self.run.fields.speed),
            places_in_shape: size,
            is_parted: false,
        };
        groups::give(self.world, group, &mut streams.spread);
        self.world.streams.phases = streams;
        Some(size)
    }
}
