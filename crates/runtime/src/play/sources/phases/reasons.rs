//! What each phase is waiting for.

use crate::api::{Activity, Reason, Status};
use crate::base::PhaseId;
use crate::engine::pace::{Pace, PhaseProgress, full_need};
use crate::engine::plan::Plan;
use crate::engine::quiet::Stretch;
use crate::engine::state::EngineState;
use crate::model::Spots;
use crate::places::Layout;
use crate::play::DirectorRef;
use crate::play::script::read::Draws;
use crate::play::script::reasons::condition;
use crate::play::script::segments;
use crate::play::sources::room::{self, Caps};
use crate::play::sources::{group, pick};

pub(crate) fn statuses(
    director: DirectorRef<'_>,
    spots: &Spots<'_>,
) -> impl Iterator<Item = Status> {
    let def = &director.level.def;
    director
        .state
        .segments
        .clocks()
        .flat_map(|clock| def.phases_of(clock))
        .map(move |phase| {
            let has_spot = || {
                group::table_has_spot(
                    director,
                    def.phases[phase].table(),
                    Layout::default(),
                    spots,
                )
            };
            Status {
                activity: Activity::Phase(phase.0),
                reason: reason(director, phase).or_no_spot(has_spot),
            }
        })
}

pub(crate) fn is_held_by_cap(director: DirectorRef<'_>) -> bool {
    super::running(director)
        .any(|phase| !director.state.phases.each[phase].paused && reason(director, phase).is_cap())
}

/// As [`is_held_by_cap`], for a director that has no script.
pub(crate) fn plain_is_held_by_cap(plan: &Plan, engine: &EngineState) -> bool {
    let (now, ledger) = (engine.now, &engine.ledger);
    engine
        .root
        .running()
        .iter()
        .filter(|running| running.listening)
        .any(|running| {
            let (pace, pool) = (
                plan.root.pace(running.phase),
                &plan.pools[plan.phase_pools[running.phase as usize] as usize],
            );
            (pace.phase.start..pace.phase.end).contains(&now)
                && ledger
                    .smallest(plan, pool)
                    .is_some_and(|need| need > ledger.room(plan, pool.table))
                && why_idle(
                    pace,
                    running.progress(pace, now),
                    plan.root.quiet.stretch(now),
                    now,
                    0,
                    plan.tick_rate,
                )
                .is_none()
        })
}

pub(crate) fn reason(director: DirectorRef<'_>, phase: PhaseId) -> Reason {
    let (level, def) = (director.level, &director.level.def.phases[phase]);
    let (clock, pace) = (def.segment, super::pace(director, phase));
    let (time, frame) = (
        segments::time(director, clock),
        segments::frame(director, clock),
    );
    if super::has_ended(director, phase) {
        return Reason::Ended;
    }
    if time < pace.phase.start {
        return Reason::NotUntil(frame.began.saturating_add(pace.phase.start));
    }
    if let Some(gate) = def
        .gate
        .as_ref()
        .filter(|_| director.state.phases.each[phase].paused)
    {
        return condition(director, gate, &frame, Draws::EachTime);
    }
    let running = super::timeline(director, clock).running();
    let place = running.binary_search_by_key(&phase.0, |it| it.phase);
    let progress = place
        .map(|place| running[place].progress(pace, time))
        .unwrap_or_default();
    if let Some(reason) = why_idle(
        pace,
        progress,
        super::stretch(director, clock),
        time,
        frame.began,
        level.def.tick_rate,
    ) {
        return reason;
    }
    let Some(need) = pick::least_need(director, level.pool(level.plan.phase_pools[phase.index()]))
    else {
        return pick::why_nothing(director, def.table());
    };
    let bounds = room::check_bounds(
        director,
        1,
        level.tables.tables[def.table()].has_boss.into(),
    );
    let obstacle = Caps {
        segment: clock,
        table: def.table(),
    }
    .obstacle(director, need, None);
    obstacle.unwrap_or(bounds.map_or_else(Reason::Bound, |()| Reason::Ready))
}

/// Why a running phase has no spawn to make on `time`, if it has none. `began` is its clock's 0.
fn why_idle(
    pace: &Pace,
    progress: PhaseProgress,
    stretch: Stretch,
    time: u64,
    began: u64,
    tick_rate: u32,
) -> Option<Reason> {
    let need = if progress.need > 0 {
        progress.need
    } else {
        full_need(tick_rate)
    };
    let rate = pace
        .phase
        .rate
        .at(time - pace.phase.start, pace.phase.end - pace.phase.start);
    if stretch.quiet {
        Some(Reason::Quiet(began.saturating_add(stretch.until)))
    } else if time < progress.resume {
        Some(Reason::Resting(began.saturating_add(progress.resume)))
    } else {
        (progress.charge.saturating_add(rate as u64) < need).then_some(Reason::Charging)
    }
}
