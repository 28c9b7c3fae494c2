//! Gives each running phase's groups.

use core::mem;

use super::{fields, held_pick, single_orders, spending, timeline_mut};
use crate::base::{PhaseId, Segment, fitting};
use crate::engine::pace::{Attempt, Host, Pace};
use crate::places::Layout;
use crate::play::DirectorMut;
use crate::play::members::details::Path;
use crate::play::script::{events, segments};
use crate::play::sources::group::{Group, OrderSink};
use crate::play::sources::{pick, room};

#[inline]
pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    if director.level.def.phases.is_empty() {
        return;
    }
    let mut give = |director: &mut DirectorMut<'_>, clock| match sink.planner.spots {
        Some(spots) if single_orders::applies(director.view(), clock) => {
            single_orders::give(director, clock, spots, sink.orders)
        }
        _ => give_on_clock(director.reborrow(), sink, clock),
    };
    give(director, None);
    if let Some(segment) = director.state.segments.current {
        give(director, Some(segment));
    }
}

#[inline(never)]
fn give_on_clock(mut director: DirectorMut<'_>, sink: &mut OrderSink<'_>, clock: Option<Segment>) {
    let (level, time) = (director.level, segments::time(director.view(), clock));
    let (mut timeline, mut streams) = (
        mem::take(timeline_mut(&mut director, clock)),
        director.engine.pace_streams,
    );
    let host = &mut PhaseHost {
        director,
        sink,
        clock,
    };
    let wake = timeline.run(
        level.timeline(clock),
        time,
        true,
        |running, pace, stretch| {
            let (phase, phases) = (PhaseId(running.phase), &host.director.state.phases);
            let (plan, state) = (&level.phases.each[phase], &phases.each[phase]);
            if state.stopped {
                return false;
            }
            let stretch = state.within(stretch);
            let computed;
            let pace = match phases.computed_pace(level, phase) {
                Some(&own) => {
                    computed = own;
                    &computed
                }
                None => pace,
            };
            if plan.prices.is_none() {
                running.visit(pace, time, stretch, &mut streams, host);
            } else {
                let savings = &mut host.director.state.phases.extras[phase].savings;
                *savings = savings.settled(time);
                running.visit_with(pace, stretch, |progress| {
                    spending::advance(
                        &mut host.director,
                        host.sink,
                        phase,
                        pace,
                        progress,
                        time,
                        &mut streams,
                    )
                });
            }
            running.listening |= plan.always_listens;
            !host.director.state.phases.each[phase].stopped
        },
    );
    let director = &mut host.director;
    (*timeline_mut(director, clock), director.engine.pace_streams) = (timeline, streams);
    director.wake_at(wake.saturating_add(director.now() - time));
}

struct PhaseHost<'a, 'director, 'sink> {
    director: DirectorMut<'director>,
    sink: &'a mut OrderSink<'sink>,
    clock: Option<Segment>,
}

impl PhaseHost<'_, '_, '_> {
    /// Makes the same draws, in the same order, as a plain schedule's phase.
    #[inline(never)]
    fn try_spawn(&mut self, phase: PhaseId, pace: &Pace) -> Option<u32> {
        let (level, director) = (self.director.level, &mut self.director);
        let (caps, state) = (super::caps(level, phase), director.state.phases.each[phase]);
        let table = &level.tables.tables[caps.table];
        if state.stopped {
            return None;
        }
        if level.phases.each[phase].holds_pick {
            return held_pick::spawn(director, self.sink, phase, pace);
        }
        if let Err(bound) = room::check_bounds(director.view(), 1, table.has_boss.into()) {
            events::wait_at(director, bound);
            return None;
        }
        let (view, mut streams) = (director.view(), director.engine.group_streams);
        let room = caps.unreserved_room(view);
        let (via, entry, room) = if table.is_scripted {
            let (choice, room) = held_pick::picker(view, &mut self.sink.planner, phase, room)
                .pick(&mut streams.picks, &mut streams.forms)?;
            (choice.outer, choice.entry, room)
        } else {
            let entry = pick::entry(
                view,
                level.pool(level.plan.phase_pools[phase.index()]),
                room,
                &mut streams.picks,
            )?;
            (
                Path::default(),
                entry,
                room.min(room::of_entry(view, entry)),
            )
        };

        let (speed, warn) = (
            fields::speed(view, phase, pace),
            view.state.phases.warn(phase),
        );
        let mut group = Group::new(
            director,
            super::origin(view, phase),
            speed,
            warn,
            &mut streams,
            self.sink,
        );
        let placed = group.place_whole(director, via, entry, Layout::default());
        if let Some(placed) = &placed {
            let view = director.view();
            let wanted = pick::group_size(view, entry, &mut group.streams.forms)
                .unwrap_or_else(|| fields::group(view, phase, pace));
            let count = fitting(wanted, level.entry(entry).cost.into(), room);
            group.give_whole(director, placed, count.min(state.left.unwrap_or(u32::MAX)));
        }
        let given = group.close(director);
        director.engine.group_streams = streams;
        director.state.phases.count_towards_total(phase, given);
        placed.map(|_| given)
    }
}

impl Host for PhaseHost<'_, '_, '_> {
    fn spawn(&mut self, phase: u32, pace: &Pace, _: u64) -> Attempt {
        self.try_spawn(PhaseId(phase), pace)
            .map_or(Attempt::Blocked, |members| Attempt::Spawned { members })
    }

    fn is_clear(&self) -> bool {
        super::is_clear(self.director.view(), self.clock)
    }
}
