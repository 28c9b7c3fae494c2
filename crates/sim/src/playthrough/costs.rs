//! What playing a level costs. Work is counted and not timed, so that a bound on it gives the same result everywhere.

use wavesmith::Segment;
use wavesmith::authoring::{Blueprint, Expr, IdVec, Op, Rule, TableDef, Trigger};

/// An order or an event takes about as long as looking at so many things.
const OUTPUT: usize = 4;

/// About how many of each take as long as one unit of [work](crate::Playthrough::work).
const FORMULA_STEPS: usize = 128;
const ACTIONS: usize = 4;
const ENTRIES: usize = 4;
const PARTS_AT_THE_START: usize = 32;
const THINGS_FOR_EACH_ORDER: usize = 32;

/// What the parts of one level cost.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    /// That of making a director.
    pub start: u64,
    /// For long formulas and busy stages, what the work of a tick is multiplied by.
    factor: usize,
    pick: usize,
    /// That of the rules that may fire on any tick.
    top_level: usize,
    segments: IdVec<Segment, usize>,
}

impl Costs {
    pub(crate) fn of(level: &Blueprint) -> Self {
        let slots: usize = level.camps.iter().map(|it| it.slots as usize).sum();
        let parts = slots + level.spawns.len() + level.phases.len() + level.entries().count();
        let longest_formula = level.exprs().map(steps).max().unwrap_or(0);
        // Every timer is read on every tick, and every boss runs the rules of a stage.
        let timers: usize = level.timers.iter().map(|it| steps(&it.condition)).sum();
        let stages = level.bosses.iter().flat_map(|it| &it.stages);
        let busiest_stage = stages
            .map(|it| repeated_actions(&it.rules))
            .max()
            .unwrap_or(0);
        // The others are picked from by an index.
        let scanned = level.tables.iter().filter(|it| it.is_scripted());
        let largest_table = scanned.map(|it| pick_size(level, it)).max();
        Self {
            start: (parts / PARTS_AT_THE_START) as u64,
            factor: 1 + (longest_formula + timers) / FORMULA_STEPS + busiest_stage / (4 * ACTIONS),
            pick: largest_table.unwrap_or(0) / ENTRIES,
            top_level: repeated_actions(&level.rules) / ACTIONS,
            segments: level
                .segments
                .map(|it| repeated_actions(&it.rules) / ACTIONS),
        }
    }

    /// The work of a tick on which the director had `things` to look at, and gave so many orders and events.
    pub(super) fn of_tick(&self, segment: Option<Segment>, things: usize, output: usize) -> u64 {
        let rules = self.top_level + segment.map_or(0, |it| self.segments[it]);
        let own = (1 + things + rules + OUTPUT * output) as u64 * self.factor as u64;
        own + output as u64 * (self.pick + things / THINGS_FOR_EACH_ORDER) as u64
    }
}

fn steps(expr: &Expr) -> usize {
    let cost = |op: &Op| if *op == Op::Pow { 16 } else { 1 };
    expr.ops.iter().map(cost).sum()
}

/// The rules that can fire again and again, and their actions.
fn repeated_actions(rules: &[Rule]) -> usize {
    let repeated = rules
        .iter()
        .filter(|it| it.repeat.is_some() || it.trigger == Trigger::Whenever);
    repeated.map(|it| 3 + it.actions.len()).sum()
}

/// How many entries one pick looks at, counting their formulas too. The load checks bound tables in tables.
fn pick_size(level: &Blueprint, table: &TableDef) -> usize {
    let entries = table.entries.iter().map(|entry| {
        let inner = entry
            .inner_table()
            .map(|it| pick_size(level, &level.tables[it]));
        let formulas: usize = entry.gate.iter().chain(&entry.live_weight).map(steps).sum();
        1 + inner.unwrap_or(0) + formulas * ENTRIES / FORMULA_STEPS
    });
    entries.sum()
}
