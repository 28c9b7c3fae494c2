//! Reads a phase's fields when it starts.

use crate::base::{ONE, PhaseId, Ratio, to_fixed, to_ticks};
use crate::engine::pace::Pace;
use crate::model::{ComputedField, Lull, Phase, PhaseDef, PhasePart, Ramp, RampField};
use crate::play::DirectorMut;
use crate::play::script::frame::Frame;

pub(super) fn start(director: &mut DirectorMut<'_>, phase: PhaseId, frame: &Frame) {
    let (level, def) = (director.level, &director.level.def.phases[phase]);
    let PhaseDef {
        name: _,
        segment: _,
        plain,
        computed,
        total,
        gate,
    } = def;
    director.state.phases.each[phase].started = true;
    for &kind in &level.tables.tables[def.table()].watched {
        director.state.counts.kinds_started[kind] |= super::may_give(level, phase, kind);
    }
    if total.is_none() && gate.is_none() && computed.is_empty() {
        return;
    }
    let left = total
        .as_ref()
        .map(|total| director.read_count(total, frame));
    let state = &mut director.state.phases.each[phase];
    (state.left, state.stopped) = (left, left == Some(0));
    if let Some(place) = level.phases.computed[phase] {
        let mut values = *plain;
        computed
            .iter()
            .for_each(|field| read(director, &mut values, field, frame));
        director.state.phases.computed[place] = Some(Pace::new(values, level.def.tick_rate));
    }
    director.wake_next();
}

fn read(
    director: &mut DirectorMut<'_>,
    phase: &mut Phase,
    ComputedField { part, value }: &ComputedField,
    frame: &Frame,
) {
    let lull = |director: &mut DirectorMut<'_>| {
        let ends = director.read_between(value, frame);
        let ticks = |end| to_ticks(end).min(u32::MAX.into()) as u32;
        Lull::between(ticks(ends.low), ticks(ends.high.max(ends.low)))
    };
    match (*part, &mut phase.after_spawns) {
        (PhasePart::Flat(field) | PhasePart::From(field) | PhasePart::To(field), _) => {
            let ticks_a_minute = Ratio::from(60 * u64::from(director.level.def.tick_rate));
            let (ramp, scale) = match field {
                RampField::Rate => (&mut phase.rate, ticks_a_minute),
                RampField::Group => (&mut phase.group, Ratio::ONE),
                RampField::Speed => (&mut phase.speed, Ratio::ONE),
            };
            let value = to_fixed(director.read(value, frame) * scale);
            match part {
                PhasePart::From(_) => ramp.from = value,
                PhasePart::To(_) => ramp.to = value,
                _ => *ramp = Ramp::flat(value),
            }
        }
        (PhasePart::Jitter, _) => {
            phase.rate_jitter = to_fixed(director.read(value, frame)).min(ONE - 1)
        }
        (PhasePart::AfterSpawns, Some(after)) => after.spawns = director.read_count(value, frame),
        (PhasePart::AfterSpawnsLull, Some(after)) => after.lull = lull(director),
        (PhasePart::AfterSpawns | PhasePart::AfterSpawnsLull, None) => {}
        (PhasePart::OnClearLull, _) => phase.on_clear = Some(lull(director)),
    }
}
