//! What is worked out once for each `spawn`.

use alloc::vec::Vec;

use crate::base::{EntryIndex, MAX_BOSSES, MAX_MEMBERS_PER_TICK, TableId};
use crate::base::{Ratio, to_count};
use crate::engine::plan::Plan;
use crate::model::{Cast, Expr, Pacing, SpawnDef, Subject};
use crate::play::CompiledLevel;
use crate::play::plan::Watched;
use crate::play::sources::pick::Prices;
use crate::play::sources::tables::TablesPlan;

#[derive(Debug, Default)]
pub(crate) struct SpawnPlan {
    /// For a squad, the table that named entries share.
    pub table: TableId,
    /// `None` for a squad.
    pub pool: Option<u32>,
    pub squad: Vec<EntryIndex>,
    pub(super) squad_cost: u64,
    /// The most bosses in one squad, or in one pick.
    pub(super) bosses: u32,
    /// The most members or squads that the bounds allow in one batch.
    pub(super) most_units: u32,
    /// Its members differ in more than position, so that each needs an order of its own.
    pub(super) varied: bool,
    pub(super) prices: Option<Prices>,
    /// Its picks are made by the scripted picker.
    pub(super) is_scripted: bool,
    /// It needs a salt for each batch.
    pub(super) has_salt: bool,
    pub(super) has_live_gap: bool,
    /// Its `cap` or `every` is live.
    pub(super) follows_play: bool,
}

impl SpawnPlan {
    pub fn new(def: &SpawnDef, plan: &mut Plan, tables: &TablesPlan, watched: &Watched) -> Self {
        let is_scripted = def.spend.is_some()
            || matches!(def.cast, Cast::Table(table) if tables.tables[table].is_scripted);
        let has_live_gap = matches!(&def.pacing, Some(Pacing::Every(gap)) if gap.is_live());
        let common = Self {
            prices: def.spend.as_deref().map(Prices::new),
            is_scripted,
            has_salt: is_scripted || def.batch.as_ref().is_some_and(Expr::is_live),
            has_live_gap,
            follows_play: has_live_gap || def.cap.as_ref().is_some_and(Expr::is_live),
            ..Self::default()
        };
        let mut this = match def.cast {
            Cast::Table(table) => Self {
                table,
                pool: Some(plan.pool(table.0, 0, true)),

                bosses: tables.tables[table].has_boss.into(),
                varied: true,
                ..common
            },
            Cast::Named(ref squad) => {
                let table = TableId::from_index(plan.tables.len() - 1);
                let first = plan.tables[table.index()].entries.start;
                let squad: Vec<_> = squad
                    .iter()
                    .map(|entry| EntryIndex::from_index(first + entry.index()))
                    .collect();
                Self {
                    table,
                    pool: None,
                    squad_cost: squad
                        .iter()
                        .map(|it| u64::from(plan.entries[it.index()].cost))
                        .sum(),
                    bosses: squad
                        .iter()
                        .filter(|&&it| tables.entries[it].boss.is_some())
                        .count() as u32,
                    varied: squad.len() > 1
                        || def.with.iter().any(|it| it.value.is_drawn())
                        || def
                            .label
                            .is_some_and(|label| watched.health_of(Subject::Label(label)))
                        || squad.iter().any(|&entry| tables.entries[entry].comes_alone),
                    squad,
                    ..common
                }
            }
        };
        this.most_units = (MAX_MEMBERS_PER_TICK / this.unit())
            .min(MAX_BOSSES.checked_div(this.bosses).unwrap_or(u32::MAX));
        this
    }

    /// How many members one of its count stands for.
    pub(super) fn unit(&self) -> u32 {
        self.squad.len().clamp(1, u32::MAX as usize) as u32
    }

    /// How many members or squads a count or budget is sure to give.
    pub(super) fn units_in(&self, amount: Ratio) -> u32 {
        to_count(
            self.prices
                .as_ref()
                .map_or(amount, |prices| amount / prices.dearest),
        )
    }

    pub(super) fn members(&self, units: u32) -> u64 {
        u64::from(units) * u64::from(self.unit())
    }
}

/// What holds for all of a level's spawns, and lets a tick pass over their runs.
#[derive(Debug, Default)]
pub(crate) struct SpawnFacts {
    /// One has a `while`, or a live `cap` or `every`.
    pub any_follows_play: bool,
    /// No run can do anything without room: nothing is free of cost, and no budget can run out.
    pub(super) all_need_room: bool,
}

impl SpawnFacts {
    pub fn new(level: &CompiledLevel) -> Self {
        let mut spawns = level.def.spawns.iter().zip(&level.spawns);
        Self {
            all_need_room: level.plan.entries.iter().all(|entry| entry.cost > 0)
                && level.def.spawns.iter().all(|def| def.spend.is_none()),
            any_follows_play: spawns.any(|(def, plan)| def.gate.is_some() || plan.follows_play),
        }
    }
}
