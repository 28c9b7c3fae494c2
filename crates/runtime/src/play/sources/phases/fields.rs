//! Reads a phase's fields as it starts or, if they are live, as it goes.

use crate::base::{ONE, PhaseId, Ratio, to_fixed, to_ticks};
use crate::engine::pace::Pace;
use crate::engine::pace::group_size;
use crate::model::eval::DrawSource;
use crate::model::{ComputedField, Lull, Phase, PhaseDef, PhasePart, Ramp, RampField};
use crate::play::DirectorMut;
use crate::play::DirectorRef;
use crate::play::members::with;
use crate::play::script::frame::Frame;
use crate::play::script::read::GroupField;
use crate::play::script::segments;

pub(super) fn start(director: &mut DirectorMut<'_>, phase: PhaseId, frame: &Frame) {
    let (level, def) = (director.level, &director.level.def.phases[phase]);
    let PhaseDef {
        name: _,
        segment: _,
        plain,
        computed,
        total,
        gate,
        spend,
        with,
        warn,
    } = def;
    director.state.phases.each[phase].started = true;
    let watched = &level.tables.tables[def.table()].watched;
    for &kind in watched {
        director.state.counts.kinds_started[kind] |= super::may_give(level, phase, kind);
    }
    if spend.is_some() {
        director.state.phases.extras[phase].savings.income =
            [plain.rate.from.into(), plain.rate.to.into()];
    }
    let left = total
        .as_ref()
        .map(|total| director.read_count(total, frame));
    let state = &mut director.state.phases.each[phase];
    (state.left, state.stopped) = (left, left == Some(0));
    if let Some(place) = level.phases.each[phase].computed {
        let mut values = *plain;
        computed
            .iter()
            .filter(|it| !it.value.is_live())
            .for_each(|field| read(director, phase, &mut values, field, frame));
        director.state.phases.computed[place] = Some(Pace::new(values, level.def.tick_rate));
    }
    with::start(director, *with, frame);
    if let Some(warn) = warn {
        director.state.phases.extras[phase].warn = director.read_ticks(warn, frame);
    }
    if total.is_some() || gate.is_some() || !computed.is_empty() || !watched.is_empty() {
        director.wake_next();
    }
}

/// Reads a live rate. `place` is the phase's among those running on its clock.
pub(super) fn follow_rate(director: &mut DirectorMut<'_>, phase: PhaseId, place: usize) {
    let (level, def) = (director.level, &director.level.def.phases[phase]);
    let (frame, time) = (
        segments::frame(director.view(), def.segment),
        segments::time(director.view(), def.segment),
    );
    let old = *super::pace(director.view(), phase);
    let mut values = old.phase;
    if let Some(extras) = director.state.phases.extras.get_mut(phase) {
        extras.savings = extras.savings.settled(time);
    }
    for field in def
        .computed
        .iter()
        .filter(|it| it.value.is_live() && it.part.ramp() == Some(RampField::Rate))
    {
        let rate = director.follow(&field.value, &frame);
        set_rate(director, phase, &mut values, field.part, rate);
    }
    if let Some(computed) = level.phases.each[phase]
        .computed
        .filter(|_| values != old.phase)
    {
        super::timeline_mut(director, def.segment).running_mut()[place].settle(&old, time);
        director.state.phases.computed[computed] = Some(Pace::new(values, level.def.tick_rate));
    }
}

/// `rate` counts spawns, or income, a tick.
fn set_rate(
    director: &mut DirectorMut<'_>,
    phase: PhaseId,
    values: &mut Phase,
    part: PhasePart,
    rate: Ratio,
) {
    let a_minute = rate * Ratio::from(60 * u64::from(director.level.def.tick_rate));
    if director.level.def.phases[phase].spend.is_some() {
        part.set_ends(
            director.state.phases.extras[phase]
                .savings
                .income
                .each_mut(),
            a_minute.to_fixed().max(0),
        );
    } else {
        set_ends(&mut values.rate, part, to_fixed(a_minute));
    }
}

fn set_ends(ramp: &mut Ramp, part: PhasePart, value: i32) {
    part.set_ends([&mut ramp.from, &mut ramp.to], value);
    if matches!(part, PhasePart::Flat(_)) {
        *ramp = Ramp::flat(value);
    }
}

/// The size of a group that comes now, unless its entry has one.
#[inline]
pub(super) fn group(director: DirectorRef<'_>, phase: PhaseId, pace: &Pace) -> u32 {
    let time = segments::time(director, director.level.def.phases[phase].segment);
    if director.level.phases.each[phase].has_live_group_fields {
        return group_size(live_ramp(
            director,
            phase,
            (RampField::Group, GroupField::Size),
            pace.phase.group,
            time,
        ) as u32);
    }
    pace.group(time)
}

/// The speed of a group that comes now.
#[inline]
pub(super) fn speed(director: DirectorRef<'_>, phase: PhaseId, pace: &Pace) -> i32 {
    let time = segments::time(director, director.level.def.phases[phase].segment);
    if director.level.phases.each[phase].has_live_group_fields {
        return live_ramp(
            director,
            phase,
            (RampField::Speed, GroupField::Speed),
            pace.phase.speed,
            time,
        );
    }
    pace.speed(time)
}

/// A ramp's value at `time`, with its live ends read now.
fn live_ramp(
    director: DirectorRef<'_>,
    phase: PhaseId,
    (name, field): (RampField, GroupField),
    mut ramp: Ramp,
    time: u64,
) -> i32 {
    let def = &director.level.def.phases[phase];
    let (frame, mut stream) = (
        segments::frame(director, def.segment),
        field.stream(director, director.engine.next_group),
    );
    for it in def
        .computed
        .iter()
        .filter(|it| it.value.is_live() && it.part.ramp() == Some(name))
    {
        let value = director
            .evaluate(&it.value.ops, &frame, DrawSource::Fresh(&mut stream))
            .value;
        set_ends(&mut ramp, it.part, to_fixed(value));
    }
    ramp.at(time - def.plain.start, def.plain.end - def.plain.start)
}

fn read(
    director: &mut DirectorMut<'_>,
    id: PhaseId,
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
            let value = director.read(value, frame);
            match field {
                RampField::Rate => set_rate(director, id, phase, *part, value),
                RampField::Group => set_ends(&mut phase.group, *part, to_fixed(value)),
                RampField::Speed => set_ends(&mut phase.speed, *part, to_fixed(value)),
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
