//! What the arena shows of a run's past, which neither the director nor the playthrough keeps.

use std::collections::{BTreeMap, HashSet, VecDeque};

use serde::Serialize;
use wavesmith::{Event, Source, SpawnOrder};
use wavesmith_sim::why::SpawnHistory;
use wavesmith_sim::{Boundary, Part, Playthrough, Step, Wording};

use super::run::MemberId;

const MAX_LOG_LINES: usize = 200;
const MAX_FRESH_SOURCES: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Watcher {
    /// By the number of the ticket. Some may be dead.
    pub(super) orders: BTreeMap<u64, Seen>,
    /// How many were left when the dead were last forgotten.
    orders_kept: usize,
    pub(super) spawned: u64,
    pub(super) history: SpawnHistory,
    pub(super) log: VecDeque<LogLine>,
    /// What has given orders since the last frame.
    pub(super) fresh_sources: Vec<Source>,
    pub(super) part: String,
}

#[derive(Clone)]
pub(super) struct Seen {
    pub(super) order: SpawnOrder,
    /// The ticks on which it was announced and on which it comes.
    pub(super) warning: Option<[u64; 2]>,
    /// The members that the user has killed. The player takes the others from the first on.
    pub(super) killed: Vec<u32>,
}

#[derive(Clone, Serialize)]
pub(super) struct LogLine {
    tick: u64,
    /// `spawn`, `part` or `event`.
    sort: &'static str,
    text: String,
    alive: u64,
}

impl Watcher {
    pub(super) fn record(&mut self, step: &Step<'_>) {
        self.history.record(step.tick, step.orders);
        if !step.boundaries.is_empty() {
            self.part = part_name(step);
        }
        let announced = step
            .incoming()
            .map(|(order, delay)| (order, Some([step.tick, step.tick.saturating_add(delay)])));
        for (&order, warning) in announced.chain(step.orders.iter().map(|it| (it, None))) {
            self.orders.insert(
                order.ticket.number(),
                Seen {
                    order,
                    warning,
                    killed: Vec::new(),
                },
            );
            if self.fresh_sources.len() < MAX_FRESH_SOURCES
                && !self.fresh_sources.contains(&order.source)
            {
                self.fresh_sources.push(order.source);
            }
        }
        self.spawned += members(step.orders);
        self.write_log(step);
    }

    fn write_log(&mut self, step: &Step<'_>) {
        let level = step.director.level();
        let mut write = |sort, text| {
            if self.log.len() == MAX_LOG_LINES {
                self.log.pop_front();
            }
            self.log.push_back(LogLine {
                tick: step.tick,
                sort,
                text,
                alive: step.alive,
            });
        };
        for &boundary in step.boundaries {
            match boundary {
                Boundary::Began(Part::Segment(it))
                    if step
                        .boundaries
                        .contains(&Boundary::Began(Part::Round(it, 1))) => {}
                Boundary::Began(part) if part != Part::Level => {
                    write("part", Wording(level).part(part))
                }
                _ => {}
            }
        }
        for &event in step.events {
            if let Some(text) = Wording(level).event(event, step.director) {
                write("event", text);
            }
        }
        for orders in step.orders.chunk_by(|a, b| a.kind == b.kind) {
            write(
                "spawn",
                format!("{} {}", members(orders), level.kind_name(orders[0].kind)),
            );
        }
        if step.events.contains(&Event::Finished) {
            write("part", "finished".to_owned());
        }
    }

    pub(super) fn can_kill(&self, (ticket, index): MemberId) -> bool {
        (self.orders.get(&ticket))
            .is_some_and(|it| index < it.order.count && !it.killed.contains(&index))
    }

    pub(super) fn note_kill(&mut self, (ticket, index): MemberId) {
        self.orders
            .entry(ticket)
            .and_modify(|it| it.killed.push(index));
    }

    /// It waits until the orders have doubled, so that the cost for each stays constant.
    pub(super) fn forget_the_dead(&mut self, playthrough: &Playthrough<'_>) {
        if self.orders.len() > 2 * self.orders_kept + 64 {
            let living: HashSet<_> = playthrough.members().map(|it| it.ticket).collect();
            (self.orders).retain(|_, it| {
                living.contains(&it.order.ticket) || playthrough.is_announced(it.order.ticket)
            });
            self.orders_kept = self.orders.len();
        }
    }
}

fn members(orders: &[SpawnOrder]) -> u64 {
    orders.iter().map(|it| u64::from(it.count)).sum()
}

/// The segment and round that are running, or else the phases.
pub(super) fn part_name(step: &Step<'_>) -> String {
    let (level, progress) = (step.director.level(), step.director.progress());
    match progress.segment.map(|it| level.segment_name(it)) {
        Some(name) if progress.rounds == Some(1) => name.to_owned(),
        Some(name) => format!("{name} {}", progress.round),
        None => {
            let names = step
                .phases()
                .iter()
                .take(3)
                .map(|&it| Wording(level).name(Part::Phase(it)));
            Vec::from_iter(names).join(" + ")
        }
    }
}
