//! What is worked out once for each `spawn`.

use alloc::vec::Vec;

use crate::base::{EntryIndex, TableId};
use crate::engine::plan::Plan;
use crate::model::{Cast, Property, PropertyValue, SpawnDef, Subject};
use crate::play::plan::Watched;
use crate::play::sources::tables::TablesPlan;

#[derive(Debug)]
pub(crate) struct SpawnPlan {
    /// For a squad, the table that named entries share.
    pub table: TableId,
    /// `None` for a squad.
    pub pool: Option<u32>,
    pub squad: Vec<EntryIndex>,
    pub(super) squad_cost: u64,
    /// The most bosses in one squad, or in one pick.
    pub(super) bosses: u32,
    /// Its members differ in more than position, so that each needs an order of its own.
    pub(super) varied: bool,
}

impl SpawnPlan {
    pub fn new(def: &SpawnDef, plan: &mut Plan, tables: &TablesPlan, watched: &Watched) -> Self {
        match def.cast {
            Cast::Table(table) => Self {
                table,
                pool: Some(plan.pool(table.0, 0, true)),
                squad: Vec::new(),
                squad_cost: 0,
                bosses: tables.tables[table].has_boss.into(),
                varied: true,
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
                        || any_draws(&def.with)
                        || def
                            .label
                            .is_some_and(|label| watched.health_of(Subject::Label(label)))
                        || squad.iter().any(|&entry| tables.entries[entry].comes_alone),
                    squad,
                }
            }
        }
    }

    /// How many members one of its count stands for.
    pub(super) fn unit(&self) -> u32 {
        self.squad.len().clamp(1, u32::MAX as usize) as u32
    }

    pub(super) fn members(&self, units: u32) -> u64 {
        u64::from(units) * u64::from(self.unit())
    }
}

fn any_draws(properties: &[Property]) -> bool {
    fn draws(value: &PropertyValue) -> bool {
        match value {
            PropertyValue::Draw { .. } => true,
            PropertyValue::Vector(items) | PropertyValue::List(items) => items.iter().any(draws),
            PropertyValue::Record(fields) => any_draws(fields),
            PropertyValue::Scalar(..) | PropertyValue::Text(_) | PropertyValue::Name(_) => false,
        }
    }
    properties.iter().any(|property| draws(&property.value))
}
