//! Counts the work of a preview. A run's own count takes formulas, tables and rules to be small, which a preview that
//! must answer within a keystroke cannot assume.

use wavesmith::authoring::{Blueprint, Expr, Op, Rule, Scope, TableDef, Trigger};

use super::Selection;
use crate::Playthrough;

/// About how many of each take as long as one unit of [`Playthrough::work`].
const FORMULA_STEPS: usize = 128;
const ACTIONS: usize = 4;
const ENTRIES: usize = 4;
const PARTS_AT_THE_START: usize = 32;
const THINGS_FOR_EACH_ORDER: usize = 32;

/// What the parts of one level cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    start: u64,
    /// What a run's own count is multiplied by.
    factor: u64,
    pick: u64,
}

/// The work of one run so far.
pub(super) struct Meter {
    costs: Costs,
    each_tick: u64,
    extra: u64,
}

impl Costs {
    pub(super) fn of(level: &Blueprint) -> Self {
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
        let largest_table = level.tables.iter().map(|it| pick_size(level, it)).max();
        Self {
            start: (parts / PARTS_AT_THE_START) as u64,
            factor: (1 + (longest_formula + timers) / FORMULA_STEPS + busiest_stage / (4 * ACTIONS))
                as u64,
            pick: (largest_table.unwrap_or(0) / ENTRIES) as u64,
        }
    }

    pub(super) fn meter(self, level: &Blueprint, selection: &Selection) -> Meter {
        let segments = selection.segments(level).map(Scope::Segment);
        let actions = segments
            .chain([Scope::Level])
            .map(|it| repeated_actions(level.rules_of(it)));
        Meter {
            costs: self,
            each_tick: (actions.sum::<usize>() / ACTIONS) as u64,
            extra: self.start,
        }
    }
}

impl Meter {
    /// Counts a tick that gave so many orders and events, and returns the total.
    pub(super) fn add_tick(&mut self, game: &Playthrough<'_>, orders: usize) -> u64 {
        let each_order =
            self.costs.pick + (game.director().workload() / THINGS_FOR_EACH_ORDER) as u64;
        self.extra += self.each_tick * self.costs.factor + orders as u64 * each_order;
        game.work() * self.costs.factor + self.extra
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
