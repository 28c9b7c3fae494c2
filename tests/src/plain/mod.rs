//! A director that follows the specification step by step, with no cleverness.
//!
//! It shares only plain data types with the runtime, so it serves as an oracle. It is also the
//! benchmarks' baseline, and so keeps to the method of `pfx_core::sim::director`: running totals
//! for the loads, a binary search from id to entry, quiet times cached to the next boundary,
//! 128-bit ramps worked out each tick, and two passes over the table for a pick. Make it neither
//! faster nor slower than that.

mod check;
mod fingerprint;
mod quiet;
mod save;
mod spawn;
pub mod stream;

use wavesmith::{Phase, Ramp, RampShape, Schedule, Spots};

pub use check::{Fault, faults};
use quiet::QuietCache;
pub use save::{Refusal, STREAM_BYTES};
use stream::Stream;

const ONE: i128 = 65_536;
const NO_LIMIT: u32 = u32::MAX;
const SPAWNS_PER_TICK: usize = 16;

// Indexes into `State::streams`: each stream's label, less one.
const TIMING: usize = 0;
const PICKS: usize = 1;
const POSITIONS: usize = 2;
const FORMS: usize = 3;
const SPREADS: usize = 4;
const JITTERS: usize = 5;

/// The fields of a [`wavesmith::SpawnOrder`] that a plain schedule fixes, under the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Order {
    pub entry: u32,
    pub count: u32,
    pub speed: i32,
    pub position: [i32; 3],
    pub spot: u32,
    pub group: u32,
    pub member: u32,
    pub members: u32,
}

impl From<&wavesmith::SpawnOrder> for Order {
    fn from(order: &wavesmith::SpawnOrder) -> Self {
        let wavesmith::SpawnOrder {
            entry,
            count,
            speed,
            position,
            spot,
            group,
            member,
            members,
            ..
        } = *order;
        Self {
            entry,
            count,
            speed,
            position,
            spot,
            group,
            member,
            members,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct PhaseState {
    charge: u64,
    /// Stays 0 in a phase without jitter.
    jittered_need: u64,
    spawned: u32,
    open: bool,
    resume: u64,
}

/// All that a save holds.
#[derive(Clone, Debug)]
struct State {
    now: u64,
    next_group: u32,
    phases: Vec<PhaseState>,
    /// By table, then entry; so is `weights`.
    alive: Vec<Vec<u32>>,
    weights: Vec<Vec<u32>>,
    streams: [Stream; 6],
}

#[derive(Clone, Debug, Default)]
struct Totals {
    members: u64,
    load: u128,
    table_loads: Vec<u128>,
}

/// The plain director. Its methods mean what those of [`wavesmith::Director`] do.
#[derive(Clone, Debug)]
pub struct PlainDirector {
    schedule: Schedule,
    /// Id, table and place in the table, sorted by id.
    ids: Vec<(u32, usize, usize)>,
    state: State,
    totals: Totals,
    quiet: QuietCache,
}

impl PlainDirector {
    /// A director at tick 0, or every fault of the schedule.
    pub fn new(schedule: Schedule, seed: u64) -> Result<Self, Vec<Fault>> {
        let faults = faults(&schedule);
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut ids = Vec::new();
        for (t, table) in schedule.tables.iter().enumerate() {
            ids.extend(
                table
                    .entries
                    .iter()
                    .enumerate()
                    .map(|(e, entry)| (entry.id, t, e)),
            );
        }
        ids.sort_unstable();
        let state = State {
            now: 0,
            next_group: 0,
            phases: vec![PhaseState::default(); schedule.phases.len()],
            alive: schedule
                .tables
                .iter()
                .map(|table| vec![0; table.entries.len()])
                .collect(),
            weights: scheduled_weights(&schedule),
            streams: [1, 2, 3, 4, 5, 6].map(|label| Stream::fork(seed, label)),
        };
        let totals = Totals::count(&schedule, &state);
        Ok(Self {
            schedule,
            ids,
            state,
            totals,
            quiet: QuietCache::default(),
        })
    }

    /// Runs one tick, leaving just its orders in `orders`.
    pub fn tick(&mut self, spots: &Spots<'_>, orders: &mut Vec<Order>) {
        orders.clear();
        let now = self.state.now;
        let quiet = self.quiet.at(&self.schedule, now);
        for (index, phase) in self.schedule.phases.iter().enumerate() {
            if now < phase.start || now >= phase.end {
                self.state.phases[index] = PhaseState::default();
            } else if !quiet {
                let mut turn = Turn {
                    schedule: &self.schedule,
                    phase,
                    state: &mut self.state,
                    totals: &mut self.totals,
                    spots,
                    orders,
                };
                turn.run(index);
            }
        }
        self.state.now = now.saturating_add(1);
    }

    /// Removes up to `count` living members, and says how many it did.
    pub fn died(&mut self, id: u32, count: u32) -> u32 {
        let Some((table, entry)) = self.find(id) else {
            return 0;
        };
        let removed = count.min(self.state.alive[table][entry]);
        let load =
            u128::from(removed) * u128::from(self.schedule.tables[table].entries[entry].cost);
        self.state.alive[table][entry] -= removed;
        self.totals.members -= u64::from(removed);
        self.totals.load -= load;
        self.totals.table_loads[table] -= load;
        removed
    }

    /// Sets a live weight and returns the old one.
    pub fn set_weight(&mut self, id: u32, weight: u32) -> Option<u32> {
        let (table, entry) = self.find(id)?;
        Some(std::mem::replace(
            &mut self.state.weights[table][entry],
            weight,
        ))
    }

    /// An entry's live weight.
    pub fn weight(&self, id: u32) -> Option<u32> {
        self.find(id)
            .map(|(table, entry)| self.state.weights[table][entry])
    }

    /// How many members of an entry live.
    pub fn alive(&self, id: u32) -> u32 {
        self.find(id)
            .map_or(0, |(table, entry)| self.state.alive[table][entry])
    }

    /// The next tick to run.
    pub fn now(&self) -> u64 {
        self.state.now
    }

    /// The summed cost of all that lives.
    pub fn load(&self) -> u64 {
        self.totals.load.try_into().unwrap_or(u64::MAX)
    }

    /// The summed cost of one table's living members.
    pub fn table_load(&self, table: usize) -> u64 {
        self.totals
            .table_loads
            .get(table)
            .map_or(0, |&load| load.try_into().unwrap_or(u64::MAX))
    }

    /// Whether the next tick is quiet.
    pub fn is_quiet(&self) -> bool {
        self.quiet.clone().at(&self.schedule, self.state.now)
    }

    fn find(&self, id: u32) -> Option<(usize, usize)> {
        let found = self.ids.binary_search_by_key(&id, |&(id, ..)| id).ok()?;
        Some((self.ids[found].1, self.ids[found].2))
    }
}

impl Totals {
    fn count(schedule: &Schedule, state: &State) -> Self {
        let mut totals = Self {
            table_loads: vec![0; schedule.tables.len()],
            ..Self::default()
        };
        for (t, table) in schedule.tables.iter().enumerate() {
            for (entry, &alive) in table.entries.iter().zip(&state.alive[t]) {
                totals.add(t, alive, entry.cost);
            }
        }
        totals
    }

    fn add(&mut self, table: usize, members: u32, cost: u32) {
        let load = u128::from(members) * u128::from(cost);
        self.members += u64::from(members);
        self.load += load;
        self.table_loads[table] += load;
    }
}

/// One running phase's share of a tick that is not quiet.
struct Turn<'a> {
    schedule: &'a Schedule,
    phase: &'a Phase,
    state: &'a mut State,
    totals: &'a mut Totals,
    spots: &'a Spots<'a>,
    orders: &'a mut Vec<Order>,
}

impl Turn<'_> {
    fn run(&mut self, index: usize) {
        let now = self.state.now;
        let mut own = self.state.phases[index];
        if let Some(lull) = self.phase.on_clear
            && own.open
            && self.totals.members == 0
        {
            own.open = false;
            own.spawned = 0;
            own.resume = now.saturating_add(self.lull(lull));
        }
        if now >= own.resume {
            self.charge_and_spawn(&mut own);
        }
        self.state.phases[index] = own;
    }

    fn charge_and_spawn(&mut self, own: &mut PhaseState) {
        let mut need = if own.jittered_need == 0 {
            self.draw_need()
        } else {
            own.jittered_need
        };
        own.charge = own
            .charge
            .saturating_add(self.ramp(&self.phase.rate) as u64);
        for _ in 0..SPAWNS_PER_TICK {
            if own.charge < need {
                break;
            }
            let Some(members) = self.spawn() else { break };
            own.charge -= need;
            need = self.draw_need();
            own.open = true;
            own.spawned = own.spawned.saturating_add(members);
            if let Some(after) = self.phase.after_spawns
                && after.spawns > 0
                && own.spawned >= after.spawns
            {
                own.spawned = 0;
                own.resume = self.state.now.saturating_add(1 + self.lull(after.lull));
                break;
            }
        }
        own.charge = own.charge.min(need);
        own.jittered_need = if self.phase.rate_jitter == 0 { 0 } else { need };
    }

    fn draw_need(&mut self) -> u64 {
        let full = 60 * u64::from(self.schedule.tick_rate) * ONE as u64;
        let jitter = i64::from(self.phase.rate_jitter);
        if jitter == 0 {
            return full;
        }
        let drawn = self.state.streams[JITTERS].between(-jitter, jitter);
        (i128::from(full) * (ONE + i128::from(drawn)) / ONE).max(1) as u64
    }

    fn lull(&mut self, lull: wavesmith::Lull) -> u64 {
        self.state.streams[TIMING]
            .fixed_or_between(lull.min, lull.max)
            .into()
    }

    fn ramp(&self, ramp: &Ramp) -> i32 {
        let elapsed = i128::from(self.state.now - self.phase.start);
        let length = i128::from(self.phase.end - self.phase.start);
        let (from, rise) = (
            i128::from(ramp.from),
            i128::from(ramp.to) - i128::from(ramp.from),
        );
        let value = match steps(ramp).map(i128::from) {
            None => from + rise * elapsed / length,
            Some(steps) => from + rise * (elapsed * steps / length).min(steps - 1) / (steps - 1),
        };
        value as i32
    }
}

fn steps(ramp: &Ramp) -> Option<u32> {
    match ramp.shape {
        RampShape::Linear => None,
        RampShape::Stepped(steps) => Some(steps),
    }
}

fn scheduled_weights(schedule: &Schedule) -> Vec<Vec<u32>> {
    let weights =
        |table: &wavesmith::Table| table.entries.iter().map(|entry| entry.weight).collect();
    schedule.tables.iter().map(weights).collect()
}

fn jitters(schedule: &Schedule) -> bool {
    schedule.phases.iter().any(|phase| phase.rate_jitter != 0)
}
