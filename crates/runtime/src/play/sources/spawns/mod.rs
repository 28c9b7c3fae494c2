//! The `spawn` action. A run is one start of it, and lasts until it has finished and its members are gone.

mod batches;
mod fields;
mod plan;
mod reasons;
mod reservations;
mod runs;
mod scripted;
mod snapshot;

pub(crate) use self::batches::give;
pub(crate) use self::plan::{SpawnFacts, SpawnPlan};
pub(crate) use self::reasons::{is_held_by_cap, statuses};
pub(crate) use self::reservations::renew as renew_reservations;
pub(crate) use self::runs::{Run, Spawns};
pub(crate) use self::snapshot::{SavedSpawns, refresh};
use super::respawns;
use crate::base::{Kind, Ratio, RunSlot, SpawnId};
use crate::model::Expr;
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
    fields::read_count(director, &mut run, frame);
    let delay = def
        .delay
        .as_ref()
        .map_or(0, |delay| director.read_ticks(delay, frame));
    run.due = director.now().saturating_add(delay);
    fields::read_pacing(director, &mut run);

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
        fields::read_values(director, slot);
        if plan.has_salt {
            director.state.spawns.slots[slot].salt = fields::next_salt(director);
        }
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

/// Reads each live field, and tests each `while`.
pub(crate) fn prepare(director: &mut DirectorMut<'_>) {
    for index in 0..director.state.spawns.active.len() {
        let slot = director.state.spawns.active[index];
        if director.level.spawns[director.state.spawns[slot].spawn].follows_play {
            fields::follow(director, slot);
        }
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
        Some(_) if plan.is_scripted => level
            .entries_of(plan.table)
            .any(|entry| level.entry_may_give(entry, kind)),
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
    runs.map(|run| director.level.spawns[run.spawn].members(run.units_to_come(director.level)))
}

/// The fewest members holding up `cleared` that a spawn would give if it started now.
pub(crate) fn sure_to_give(
    level: &CompiledLevel,
    spawn: SpawnId,
    least: &dyn Fn(&Expr) -> Ratio,
) -> u64 {
    let def = &level.def.spawns[spawn];
    let count = def.count.exact().filter(|_| !def.support);
    let plan = &level.spawns[spawn];
    plan.members(count.map_or(0, |count| plan.units_in(least(count))))
}
