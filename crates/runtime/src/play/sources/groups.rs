//! Gives each running phase's groups.

use core::mem;

use super::issue::{Group, Outlet, Part};
use super::room::Caps;
use crate::NEVER;
use crate::engine::fitting;
use crate::engine::pace::{Attempt, Host, Pace};
use crate::engine::quiet::Stretch;
use crate::places::Layout;
use crate::play::Game;
use crate::play::members::roster::Origin;

impl Game<'_> {
    pub fn run_phases(&mut self, outlet: &mut Outlet<'_>) {
        for clock in self.view().clocks() {
            let (plan, time) = (self.plan, self.view().time_of(clock));
            let (mut timeline, mut streams) =
                (mem::take(self.timeline_mut(clock)), self.state.pace_streams);
            let wake = timeline.run(
                plan.timeline(clock),
                time,
                true,
                |running, pace, stretch| {
                    let phase = running.phase;
                    let state = self.play.phases.each[phase as usize];
                    let computed = self.play.phases.pace(plan, phase).copied();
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
                            game: self,
                            outlet,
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
                    running.listening |= self
                        .view()
                        .extras_of(phase)
                        .is_some_and(|it| it.gate.is_some());
                    !self.play.phases.each[phase as usize].stopped
                },
            );
            (*self.timeline_mut(clock), self.state.pace_streams) = (timeline, streams);
            self.wake_at(wake.saturating_add(self.now() - time));
        }
    }
}

struct PhaseHost<'host, 'game, 'outlet> {
    game: &'host mut Game<'game>,
    outlet: &'host mut Outlet<'outlet>,
    clock: Option<u32>,
}

impl PhaseHost<'_, '_, '_> {
    /// Makes the same draws, in the same order, as a plain schedule's phase.
    fn try_spawn(&mut self, phase: u32, pace: &Pace, tick: u64) -> Option<u32> {
        let (plan, game) = (self.game.plan, &mut *self.game);
        let (pool, state) = (
            &plan.pools[plan.phase_pools[phase as usize] as usize],
            game.play.phases.each[phase as usize],
        );
        if state.stopped {
            return None;
        }
        if let Err(bound) = game
            .view()
            .headroom(1, plan.script.tables[pool.table as usize].has_boss.into())
        {
            game.wait_at(bound);
            return None;
        }
        let room = game.view().free_room(Caps {
            segment: self.clock,
            table: pool.table,
        });
        let entry =
            game.state
                .ledger
                .pick(plan, pool, room, &mut game.state.group_streams.picks)?;

        let visit = self.clock.map_or(0, |_| game.play.course.visits);
        let mut group = Group::new(
            Origin::Phase { phase, visit },
            pace.speed(tick),
            self.outlet,
        );
        let (layout, mut streams) = (
            game.entry_layout(entry, Layout::default()),
            game.state.group_streams,
        );
        let location = game.locate(&mut group, layout.site, &mut streams, self.outlet);
        let count = location.map(|location| {
            let wanted = game
                .view()
                .entry_size(entry, &mut streams.forms)
                .unwrap_or_else(|| pace.group(tick));
            let room = room.min(game.state.ledger.entry_room(plan, entry));
            let mut count = fitting(wanted, plan.entries[entry].cost.into(), room)
                .min(state.left.unwrap_or(u32::MAX));
            if game.parts_members(entry, &layout) {
                count = count.min(game.view().tickets_left());
            }
            if plan.script.entries[entry].boss.is_some() {
                count = count.min(game.view().bosses_left());
            }
            let whole = Part {
                entry: entry as u32,
                count,
                location,
                offset: [0; 3],
            };
            game.issue_alike(group, whole, &layout, &mut streams, self.outlet);
            count
        });
        game.state.group_streams = streams;
        let state = &mut game.play.phases.each[phase as usize];
        state.left = state.left.map(|left| left - count.unwrap_or(0));
        state.stopped = state.left == Some(0);
        count
    }
}

impl Host for PhaseHost<'_, '_, '_> {
    fn spawn(&mut self, phase: u32, pace: &Pace, tick: u64) -> Attempt {
        self.try_spawn(phase, pace, tick)
            .map_or(Attempt::Blocked, |members| Attempt::Spawned { members })
    }

    fn is_clear(&self) -> bool {
        let play = &self.game.play;
        let of_segment = |segment: u32| play.course.each[segment as usize].phase_heads;
        self.clock.map_or(play.tallies.root_phase_heads, of_segment) == 0
    }
}
