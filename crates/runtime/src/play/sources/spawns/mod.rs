//! The `spawn` action. A run is one start of it, and lasts until it has finished and its members are gone.

mod batches;
mod plan;
mod reasons;
mod reservations;
mod runs;
mod snapshot;

pub(crate) use self::batches::give;
pub(crate) use self::plan::SpawnPlan;
pub(crate) use self::reasons::{is_held_by_cap, statuses};
pub(crate) use self::reservations::renew as renew_reservations;
use self::runs::Spread;
pub(crate) use self::runs::{Run, Spawns};
pub(crate) use self::snapshot::{SavedSpawns, refresh};
use super::respawns;
use crate::base::{Between, Kind, Ratio, RunSlot, SpawnId, to_count};
use crate::model::{Expr, Pacing};
use crate::play::members::counts;
use crate::play::members::roster::Origin;
use crate::play::script::bosses;
use crate::play::script::frame::{Frame, Owner};
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

pub(crate) fn start(director: &mut DirectorMut<'_>, spawn: SpawnId, frame: &Frame) {
    let Some(serial) = director.state.spawns.take_serial() else {
        return;
    };
    let level = director.level;
    let (def, plan) = (&level.def.spawns[spawn], &level.spawns[spawn]);
    let mut run = Run {
        spawn,
        serial,
        frame: *frame,
        ..Run::default()
    };
    run.frame.owner.holds &= !def.is_support();
    run.left = def
        .count
        .exact()
        .map(|count| director.read_count(count, frame));
    let delay = def
        .delay
        .as_ref()
        .map_or(0, |delay| director.read_ticks(delay, frame));
    run.due = director.now().saturating_add(delay);
    read_pacing(director, &mut run);

    if let Some(label) = def.label {
        director.state.counts.labels[label].started = true;
        bosses::note_started(director, label, frame);
    }
    let named = plan.squad.iter().map(|&entry| level.entry(entry).kind);
    let picked = plan
        .pool
        .iter()
        .flat_map(|_| &level.tables.tables[plan.table].watched);
    named
        .chain(picked.copied())
        .for_each(|kind| director.state.counts.kinds_started[kind] = true);

    if !run.is_finished() {
        let slot = director.state.spawns.insert(level, run);
        counts::count_run(director, slot, 1);
        read_values(director, slot);
    }
}

/// Reads the fields that decide each batch. The run's `left` and `due` are set.
fn read_pacing(director: &mut DirectorMut<'_>, run: &mut Run) {
    let (def, frame) = (&director.level.def.spawns[run.spawn], run.frame);
    let between = |director: &mut DirectorMut<'_>, field: &Option<Expr>, default: Ratio| {
        field.as_ref().map_or(Between::exactly(default), |field| {
            director.read_between(field, &frame)
        })
    };
    (run.every, run.over) = match &def.pacing {
        None => (None, None),
        Some(Pacing::Every(gap)) => (Some(director.read_between(gap, &frame)), None),
        Some(Pacing::Over(length)) => (
            None,
            Some(Spread {
                start: run.due,
                length: director.read_ticks(length, &frame),
                done: 0,
            }),
        ),
    };
    let whole = run.left.filter(|_| def.comes_whole());
    run.batches = between(director, &def.batch, whole.unwrap_or(1).into());
    run.batch = to_count(run.batches.draw(&mut director.state.streams.batches)).max(1);
    if run.over.is_some() {
        run.batches = Between::exactly(run.batch.into());
    }
    run.cap = director.read_cap(def.cap.as_ref(), &frame);
    run.speed = between(director, &def.speed, Ratio::ONE);
}

/// Reads the computed values of a run's `with` and placement.
fn read_values(director: &mut DirectorMut<'_>, slot: RunSlot) {
    let (level, Run { spawn, frame, .. }) = (director.level, director.state.spawns[slot]);
    let def = &level.def.spawns[spawn];
    for (place, expr) in def
        .values
        .iter()
        .chain(def.computed.iter().map(|length| &length.value))
        .enumerate()
    {
        director.state.spawns.values_mut(level, slot)[place] = director.read(expr, &frame);
    }
}

/// Stops runs for good, with their pending respawns.
pub(crate) fn stop(
    director: &mut DirectorMut<'_>,
    is_meant: impl Fn(DirectorRef<'_>, &Run) -> bool,
) {
    respawns::cancel(
        director,
        |director, record| matches!(record.origin, Origin::Run { slot, .. } if is_meant(director, &director.state.spawns[slot])),
    );
    for slot in director.state.spawns.slots.ids() {
        let run = &director.state.spawns[slot];
        if run.in_use && !run.stopped && is_meant(director.view(), run) {
            let was_finished = run.is_finished();
            director.state.spawns.slots[slot].stopped = true;
            if !was_finished {
                finish(director, slot);
            }
        }
    }
    director.state.spawns.drop_finished();
}

fn finish(director: &mut DirectorMut<'_>, slot: RunSlot) {
    counts::count_run(director, slot, -1);
    director.state.spawns.finish(slot);
}

/// Tests each `while`.
pub(crate) fn prepare(director: &mut DirectorMut<'_>) {
    for index in 0..director.state.spawns.active.len() {
        let slot = director.state.spawns.active[index];
        let Some(gate) = &director.level.def.spawns[director.state.spawns[slot].spawn].gate else {
            continue;
        };
        let frame = director.state.spawns[slot].frame;
        let paused = director.is_paused(gate, &frame);
        let (now, run) = (director.engine.now, &mut director.state.spawns.slots[slot]);
        // What fell due during a pause does not all come at its end.
        if let Some(over) = run
            .over
            .as_mut()
            .filter(|_| run.paused && !paused && run.due < now)
        {
            over.start = over.start.saturating_add(now - run.due);
            run.due = now;
        }
        run.paused = paused;
    }
}

pub(crate) fn may_give(level: &CompiledLevel, spawn: SpawnId, kind: Kind) -> bool {
    let plan = &level.spawns[spawn];
    match plan.pool {
        None => plan
            .squad
            .iter()
            .any(|&entry| level.entry(entry).kind == kind),
        Some(_) => level.tables.of_kinds[kind]
            .iter()
            .any(|&entry| level.entry(entry).table == plan.table.0),
    }
}

/// For each unfinished run of an owner, the members that it has left.
pub(crate) fn still_to_give(director: DirectorRef<'_>, owner: Owner) -> impl Iterator<Item = u64> {
    let runs = director
        .state
        .spawns
        .unfinished()
        .filter(move |run| run.frame.owner == owner);
    runs.map(|run| director.level.spawns[run.spawn].members(run.left.unwrap_or(0)))
}

/// The fewest members holding up `cleared` that a spawn would give if it started now.
pub(crate) fn sure_to_give(director: DirectorRef<'_>, spawn: SpawnId, frame: &Frame) -> u64 {
    let def = &director.level.def.spawns[spawn];
    let count = def.count.exact().filter(|_| !def.support);
    director.level.spawns[spawn].members(count.map_or(0, |count| director.least(count, frame)))
}
