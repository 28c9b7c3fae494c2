//! What each run is waiting for.

use super::batches::{self, Unready};
use crate::api::{Activity, Reason, Status};
use crate::base::RunSlot;
use crate::model::Spots;
use crate::play::DirectorRef;
use crate::play::script::read::Draws;
use crate::play::script::reasons::condition;
use crate::play::sources::{group, pick};

pub(crate) fn statuses(
    director: DirectorRef<'_>,
    spots: &Spots<'_>,
) -> impl Iterator<Item = Status> {
    let (level, spawns) = (director.level, &director.state.spawns);
    spawns.active.iter().map(move |&slot| {
        let run = &spawns[slot];
        let has_spot = || {
            group::table_has_spot(
                director,
                level.spawns[run.spawn].table,
                spawns.layout(level, slot),
                spots,
            )
        };
        Status {
            activity: Activity::Spawn {
                spawn: run.spawn.0,
                left: run.left,
            },
            reason: reason(director, slot).or_no_spot(has_spot),
        }
    })
}

pub(crate) fn is_held_by_cap(director: DirectorRef<'_>) -> bool {
    let spawns = &director.state.spawns;
    spawns
        .active
        .iter()
        .any(|&slot| !spawns[slot].paused && reason(director, slot).is_cap())
}

fn reason(director: DirectorRef<'_>, slot: RunSlot) -> Reason {
    let run = &director.state.spawns[slot];
    let caps = run.caps(director.level);
    match (
        batches::next(director, run),
        &director.level.def.spawns[run.spawn].gate,
    ) {
        (Err(Unready::Paused), Some(gate)) => {
            condition(director, gate, &run.frame, Draws::EachTime)
        }
        (Err(Unready::Paused | Unready::NotDue), _) => Reason::NotUntil(run.due),
        (Err(Unready::NothingEligible), _) => pick::why_nothing(director, caps.table),
        (Err(Unready::NoRoom { need }), _) if run.usage().room() < need => run.usage().blame(need),
        (Err(Unready::NoRoom { need }), _) => caps
            .obstacle(director, need, Some(slot))
            .unwrap_or(Reason::NothingEligible),
        (Ok(batch), _) => (caps.obstacle(director, batch.need(), Some(slot))).unwrap_or(
            batch
                .check_bounds(director, run)
                .map_or_else(Reason::Bound, |()| Reason::Ready),
        ),
    }
}
