//! Gives each running phase's groups.

use core::mem;

use super::timeline_mut;
use crate::base::{NEVER, PhaseId, Segment, TableId, fitting};
use crate::engine::pace::{Attempt, Host, Pace};
use crate::engine::quiet::Stretch;
use crate::places::Layout;
use crate::play::DirectorMut;
use crate::play::members::roster::Origin;
use crate::play::script::{events, segments};
use crate::play::sources::group::{self, Group, OrderSink};
use crate::play::sources::pick;
use crate::play::sources::room::{self, Caps};

pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    let level = director.level;
    for clock in director.state.segments.clocks() {
        let time = segments::time(director.view(), clock);
        let (mut timeline, mut streams) = (
            mem::take(timeline_mut(director, clock)),
            director.engine.pace_streams,
        );
        let wake = timeline.run(
            level.timeline(clock),
            time,
            true,
            |running, pace, stretch| {
                let phase = PhaseId(running.phase);
                let state = director.state.phases.each[phase];
                let computed = director.state.phases.computed_pace(level, phase).copied();
                let stretch = if state.paused {
                    Stretch {
                        quiet: true,
                        until: NEVER,
                    }
                } else {
                    stretch
                };
                if !state.stopped {
                    let host = &mut PhaseHost {
                        director,
                        sink,
                        clock,
                    };
                    running.visit(
                        computed.as_ref().unwrap_or(pace),
                        time,
                        stretch,
                        &mut streams,
                        host,
                    );
                }
                running.listening |= level.def.phases[phase].gate.is_some();
                !director.state.phases.each[phase].stopped
            },
        );
        (*timeline_mut(director, clock), director.engine.pace_streams) = (timeline, streams);
        director.wake_at(wake.saturating_add(director.now() - time));
    }
}

struct PhaseHost<'a, 'director, 'sink> {
    director: &'a mut DirectorMut<'director>,
    sink: &'a mut OrderSink<'sink>,
    clock: Option<Segment>,
}

impl PhaseHost<'_, '_, '_> {
    /// Makes the same draws, in the same order, as a plain schedule's phase.
    fn try_spawn(&mut self, phase: PhaseId, pace: &Pace, tick: u64) -> Option<u32> {
        let (level, director) = (self.director.level, &mut *self.director);
        let (pool, state) = (
            level.pool(level.plan.phase_pools[phase.index()]),
            director.state.phases.each[phase],
        );
        if state.stopped {
            return None;
        }
        let table = TableId(pool.table);
        if let Err(bound) = room::check_bounds(
            director.view(),
            1,
            level.tables.tables[table].has_boss.into(),
        ) {
            events::wait_at(director, bound);
            return None;
        }
        let room = Caps {
            segment: self.clock,
            table,
        }
        .unreserved_room(director.view());
        let mut picks = director.engine.group_streams.picks;
        let entry = pick::entry(director.view(), pool, room, &mut picks)?;
        director.engine.group_streams.picks = picks;

        let visit = self.clock.map_or(0, |_| director.state.segments.visits);
        let mut streams = director.engine.group_streams;
        let mut group = Group::new(
            Origin::Phase { phase, visit },
            pace.speed(tick),
            &mut streams,
            self.sink,
        );
        let layout = group::layout_of_pick(level, entry, Layout::default());
        let count = group.locate(director, layout.site).map(|location| {
            let view = director.view();
            let wanted = pick::group_size(view, entry, &mut group.streams.forms)
                .unwrap_or_else(|| pace.group(tick));
            let room = room.min(room::of_entry(view, entry));
            let mut count = fitting(wanted, level.entry(entry).cost.into(), room)
                .min(state.left.unwrap_or(u32::MAX));
            if group::needs_an_order_each(level, entry, &layout) {
                count = count.min(room::tickets_left(view));
            }
            if level.tables.entries[entry].boss.is_some() {
                count = count.min(room::bosses_left(view));
            }
            group.give_whole(director, entry, count, location, &layout);
            count
        });
        director.engine.group_streams = streams;
        let state = &mut director.state.phases.each[phase];
        state.left = state.left.map(|left| left - count.unwrap_or(0));
        state.stopped = state.left == Some(0);
        count
    }
}

impl Host for PhaseHost<'_, '_, '_> {
    fn spawn(&mut self, phase: u32, pace: &Pace, tick: u64) -> Attempt {
        self.try_spawn(PhaseId(phase), pace, tick)
            .map_or(Attempt::Blocked, |members| Attempt::Spawned { members })
    }

    fn is_clear(&self) -> bool {
        let state = &self.director.state;
        self.clock.map_or(state.counts.root_phase_members, |it| {
            state.segments.each[it].phase_members
        }) == 0
    }
}
