//! What each camp is waiting for.

use super::fill::{self, Unfilled};
use crate::api::{Activity, Reason, Status};
use crate::base::Camp;
use crate::play::DirectorRef;
use crate::play::members::roster::Origin;
use crate::play::script::frame::Frame;
use crate::play::script::read::Draws;
use crate::play::script::reasons::condition;
use crate::play::sources::pick::{self, Planner};
use crate::play::sources::room::CapUsage;

pub(crate) fn statuses(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
) -> impl Iterator<Item = Status> {
    director
        .level
        .def
        .camps
        .enumerate()
        .map(move |(camp, def)| {
            let reason = reason(director, planner, camp);
            let has_spot = || {
                director.level.tables.tables[def.table].is_scripted
                    || planner.table_has_spot(director, def.table, Origin::Camp { camp, slot: 0 })
            };
            Status {
                activity: Activity::Camp(camp),
                reason: reason.or_no_spot(has_spot),
            }
        })
}

pub(crate) fn is_held_by_cap(director: DirectorRef<'_>, planner: &mut Planner<'_>) -> bool {
    let camps = &director.state.camps;
    camps
        .ready
        .iter()
        .any(|&camp| !camps.each[camp].paused && reason(director, planner, camp).is_cap())
}

fn reason(director: DirectorRef<'_>, planner: &mut Planner<'_>, camp: Camp) -> Reason {
    let (level, camps) = (director.level, &director.state.camps);
    let dues = camps
        .slots(level, camp)
        .iter()
        .zip(0..)
        .filter_map(|(it, slot)| Some((it.due()?, slot)));
    let Some((due, slot)) = dues.min() else {
        return Reason::Full;
    };
    let (state, caps) = (&camps.each[camp], fill::caps(level, camp));
    match &level.def.camps[camp].gate {
        _ if state.stopped => Reason::Ended,
        _ if due > director.now() => Reason::NotUntil(due),
        Some(gate) if state.paused => condition(director, gate, &Frame::level(), Draws::EachTime),
        _ => match fill::choose(director, planner, camp, slot) {
            Ok(_) => Reason::Ready,
            Err(Unfilled::Bound(bound)) => Reason::Bound(bound),
            Err(Unfilled::NothingEligible) if level.tables.tables[caps.table].is_scripted => {
                planner.why_nothing(director, caps, None)
            }
            Err(Unfilled::NothingEligible) => pick::why_nothing(director, caps.table),
            Err(Unfilled::NoRoom { entry, need }) => caps
                .obstacle(director, need, None)
                .unwrap_or_else(|| CapUsage::of_entry(director, entry).blame(need)),
        },
    }
}
