//! What each phase is waiting for.

use super::held_pick;
use crate::api::{Activity, Reason, Status};
use crate::base::PhaseId;
use crate::engine::pace::{Pace, PhaseProgress, full_need};
use crate::engine::plan::Plan;
use crate::engine::quiet::Stretch;
use crate::engine::state::EngineState;
use crate::engine::timeline::Timeline;
use crate::play::DirectorRef;
use crate::play::script::read::Draws;
use crate::play::script::reasons::condition;
use crate::play::script::segments;
use crate::play::sources::pick::{self, Choice, Planner};
use crate::play::sources::room;

pub(crate) fn statuses(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
) -> impl Iterator<Item = Status> {
    let level = director.level;
    director
        .state
        .segments
        .clocks()
        .flat_map(|clock| level.def.phases_of(clock))
        .map(move |phase| {
            let (table, reason) = (
                level.def.phases[phase].table(),
                reason(director, planner, phase),
            );
            let has_spot = || {
                level.tables.tables[table].is_scripted
                    || planner.table_has_spot(director, table, super::origin(director, phase))
            };
            Status {
                activity: Activity::Phase(phase.0),
                reason: reason.or_no_spot(has_spot),
            }
        })
}

pub(crate) fn is_held_by_cap(director: DirectorRef<'_>, planner: &mut Planner<'_>) -> bool {
    let level = director.level;
    // The simulator asks after every tick, and mostly there is room.
    let has_room = |phase: PhaseId| {
        let (caps, pool) = (
            super::caps(level, phase),
            level.plan.phase_pools[phase.index()],
        );
        !level.phases.each[phase].holds_pick
            && !level.tables.tables[caps.table].is_scripted
            && pick::least_need(director, level.pool(pool))
                .is_some_and(|need| need <= caps.unreserved_room(director))
    };
    let mut is_held = |phase| {
        !director.state.phases.each[phase].paused
            && !has_room(phase)
            && reason(director, planner, phase).is_cap()
    };
    let mut is_any_held = |timeline: &Timeline| timeline.listed().map(PhaseId).any(&mut is_held);
    is_any_held(&director.engine.root) || is_any_held(&director.state.phases.timeline)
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

pub(crate) fn reason(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    phase: PhaseId,
) -> Reason {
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
    let plan = &level.phases.each[phase];
    let idle = why_idle(
        pace,
        progress,
        super::stretch(director, clock),
        time,
        frame.began,
        level.def.tick_rate,
    );
    if let Some(reason) = idle.filter(|it| plan.prices.is_none() || *it != Reason::Charging) {
        return reason;
    }
    let (caps, mut streams) = (super::caps(level, phase), director.engine.group_streams);
    let need = if plan.holds_pick {
        let extras = &director.state.phases.extras[phase];
        let saving = |choice: &Choice| {
            plan.prices
                .as_ref()
                .and_then(|_| extras.savings.shortfall(level, phase, pace, time, choice))
        };
        let held = extras.pick.filter(|it| match saving(it) {
            Some(_) => held_pick::is_open(director, planner, phase, it),
            None => held_pick::fit(director, planner, phase, it).is_some(),
        });
        let Some(choice) =
            held.or_else(|| held_pick::preview(director, planner, phase, pace, &mut streams))
        else {
            return planner.why_nothing(director, caps, None);
        };
        if let Some(reason) = saving(&choice) {
            return reason;
        }
        held_pick::fit(director, planner, phase, &choice).map_or(0, |fit| fit.need)
    } else if level.tables.tables[caps.table].is_scripted {
        let mut picker =
            held_pick::picker(director, planner, phase, caps.unreserved_room(director));
        let Some((choice, _)) = picker.pick(&mut streams.picks, &mut streams.forms) else {
            return planner.why_nothing(director, caps, None);
        };
        choice.cost(level)
    } else {
        let Some(need) =
            pick::least_need(director, level.pool(level.plan.phase_pools[phase.index()]))
        else {
            return pick::why_nothing(director, caps.table);
        };
        need
    };
    let bounds = room::check_bounds(
        director,
        1,
        level.tables.tables[def.table()].has_boss.into(),
    );
    let obstacle = caps.obstacle(director, need, None);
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
