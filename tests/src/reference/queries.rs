//! What the game may ask between ticks.

use wavesmith::authoring::TableId;
use wavesmith::{Checkpoint, Ratio, Segment, Signal, Ticket, UNCAPPED};

use super::members::{self, Origin, Record};
use super::script::visit::LEVEL;
use super::script::{remaining, scroll};
use super::sources::phases;
use super::world::World;

/// A [`wavesmith::Progress`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the runtime's fields")]
pub struct Progress {
    pub segment: Option<Segment>,
    pub round: u32,
    pub rounds: Option<u32>,
    pub remaining: u64,
    pub time: u64,
    pub time_left: Option<u64>,
    pub scroll: Ratio,
    pub distance: Ratio,
    pub finished: bool,
}

/// The state after a tick, before any report.
pub struct Queries<'w>(pub(super) &'w World<'w>);

#[allow(missing_docs, reason = "each is a method of `Director`")]
impl Queries<'_> {
    pub fn now(&self) -> u64 {
        self.0.now
    }

    pub fn progress(&self) -> Progress {
        let (world, running) = (self.0, self.0.segments.running);
        let visit = running.map_or(LEVEL, |it| it.visit);
        let time = world.now - world.visits[visit].began;
        let distance = world.scroll.distance - world.visits[visit].distance_before;
        Progress {
            segment: running.map(|it| it.segment),
            round: world.segments.round(),
            rounds: running.map_or(Some(world.segments.round()), |it| it.rounds),
            remaining: remaining::of(world),
            time,
            time_left: running
                .and_then(|it| it.length)
                .map(|it| it.saturating_sub(time)),
            scroll: scroll::for_the_game(world, world.scroll.speed(world.now)),
            distance: distance * world.level.scale(),
            finished: world.finished,
        }
    }

    pub fn stage(&self, boss: Ticket) -> Option<u32> {
        let mut bosses = self.0.bosses.iter();
        let boss = bosses.find(|it| it.ticket == boss && !it.has_ended && !it.is_dismissed)?;
        Some(self.0.level.stage_number(boss.def, boss.stage?))
    }

    pub fn signal(&self, signal: Signal) -> Option<Ratio> {
        self.0.signals.get(signal).copied()
    }

    pub fn reached(&self, checkpoint: Checkpoint) -> bool {
        self.0.checkpoints.reached.contains(&checkpoint)
    }

    pub fn weight(&self, id: u32) -> Option<u32> {
        let entry = self.0.level.entry_with_id(id)?;
        let def = &self.0.level.entries[entry];
        (def.table.is_some() && def.live_weight.is_none()).then_some(self.0.weights[entry])
    }

    pub fn alive(&self, id: u32) -> u64 {
        members::alive(self.0, |Record { member, .. }| {
            let mut entries = member.path.iter().chain([&member.entry]);
            entries.any(|&entry| self.0.level.entries[entry].id == id)
        })
    }

    pub fn head_count(&self) -> u64 {
        members::alive(self.0, |_| true)
    }

    pub fn camp_alive(&self, index: usize) -> u64 {
        members::alive(
            self.0,
            |it| matches!(it.origin, Origin::Camp { camp, .. } if camp == index),
        )
    }

    pub fn camp_is_full(&self, camp: usize) -> bool {
        let has_member = |slot| {
            members::alive_or_owed(self.0, |it| it.origin == Origin::Camp { camp, slot }) > 0
        };
        (0..self.0.camps[camp].slots.len()).all(has_member)
    }

    pub fn cap(&self) -> Option<u32> {
        let segments = &self.0.segments;
        let of_segment = segments
            .running
            .map_or(UNCAPPED, |it| segments.caps[it.segment]);
        Some(self.0.level_cap.min(of_segment)).filter(|&cap| cap != UNCAPPED)
    }

    pub fn load(&self) -> u64 {
        members::load(self.0, |_| true)
    }

    pub fn table_load(&self, table: TableId) -> u64 {
        members::load(self.0, |record| record.member.is_from(self.0.level, table))
    }

    pub fn is_quiet(&self) -> bool {
        let running = self.0.segments.running;
        phases::is_quiet(self.0, LEVEL)
            || running.is_some_and(|it| phases::is_quiet(self.0, it.visit))
    }
}
