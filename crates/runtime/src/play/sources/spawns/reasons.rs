//! What each run is waiting for.

use super::batches::{self, Unready};
use crate::api::{Activity, Reason, Status};
use crate::base::RunSlot;
use crate::play::DirectorRef;
use crate::play::script::read::Draws;
use crate::play::script::reasons::condition;
use crate::play::sources::pick::{self, Planner};

pub(crate) fn statuses(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
) -> impl Iterator<Item = Status> {
    let (level, spawns) = (director.level, &director.state.spawns);
    spawns.active.iter().map(move |&slot| {
        let (run, reason) = (&spawns[slot], reason(director, planner, slot));
        let plan = &level.spawns[run.spawn];
        Status {
            activity: Activity::Spawn {
                spawn: run.spawn.0,
                left: run.left.map(|_| run.units_to_come(level)),
                budget: plan.prices.as_ref().map(|_| run.budget - run.spent),
            },
            reason: reason.or_no_spot(|| {
                plan.is_scripted || planner.table_has_spot(director, plan.table, run.origin(slot))
            }),
        }
    })
}

pub(crate) fn is_held_by_cap(director: DirectorRef<'_>, planner: &mut Planner<'_>) -> bool {
    let spawns = &director.state.spawns;
    let is_due = |slot| !spawns[slot].paused && spawns[slot].due <= director.now();
    (spawns.active.iter()).any(|&slot| is_due(slot) && reason(director, planner, slot).is_cap())
}

fn reason(director: DirectorRef<'_>, planner: &mut Planner<'_>, slot: RunSlot) -> Reason {
    let (level, run) = (director.level, &director.state.spawns[slot]);
    let caps = run.caps(level);
    match (
        batches::next(director, planner, slot),
        &level.def.spawns[run.spawn].gate,
    ) {
        (Err(Unready::Paused), Some(gate)) => {
            condition(director, gate, &run.frame, Draws::EachTime)
        }
        (Err(Unready::Paused | Unready::NotDue), _) => Reason::NotUntil(run.due),
        (Err(Unready::NothingEligible), _) if level.spawns[run.spawn].is_scripted => {
            planner.why_nothing(director, caps, Some((slot, run.usage())))
        }
        (Err(Unready::NothingEligible), _) => pick::why_nothing(director, caps.table),
        (Err(Unready::NoRoom { need }), _) if run.usage().room() < need => run.usage().blame(need),
        (Err(Unready::NoRoom { need }), _) => caps
            .obstacle(director, need, Some(slot))
            .unwrap_or(Reason::NothingEligible),
        (Ok(batch), _) => (caps.obstacle(director, batch.need, Some(slot))).unwrap_or(
            batch
                .check_bounds(director, slot)
                .map_or_else(Reason::Bound, |()| Reason::Ready),
        ),
    }
}
