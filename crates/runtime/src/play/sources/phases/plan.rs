//! What is worked out once for the phases of a scripted level.

use crate::base::{IdVec, PhaseId};
use crate::model::{Blueprint, RampField};
use crate::play::sources::pick::Prices;
use crate::play::sources::tables::TablesPlan;

#[derive(Debug)]
pub(crate) struct PhasesPlan {
    pub(super) each: IdVec<PhaseId, PhasePlan>,
    pub(super) computed_count: usize,
    /// Some phase holds its pick or has a `warn`.
    pub(super) has_extras: bool,
}

#[derive(Debug)]
pub(super) struct PhasePlan {
    /// Its place among the phases that have computed fields.
    pub computed: Option<usize>,
    pub prices: Option<Prices>,
    pub holds_pick: bool,
    pub has_live_rate: bool,
    /// It has a live `group` or `speed`.
    pub has_live_group_fields: bool,
    /// It is visited on every tick that runs.
    pub always_listens: bool,
}

impl PhasesPlan {
    pub fn new(def: &Blueprint, tables: &TablesPlan) -> Self {
        let mut places = 0..;
        let each = def.phases.map(|phase| {
            let table = &tables.tables[phase.table()];
            let mut live = phase
                .computed
                .iter()
                .filter(|it| it.value.is_live())
                .filter_map(|it| it.part.ramp());
            PhasePlan {
                computed: if phase.computed.is_empty() {
                    None
                } else {
                    places.next()
                },
                prices: phase.spend.as_deref().map(Prices::new),
                holds_pick: phase.spend.is_some() || table.has_squad || table.has_order,
                has_live_rate: live.clone().any(|ramp| ramp == RampField::Rate),
                has_live_group_fields: live.any(|ramp| ramp != RampField::Rate),
                always_listens: phase.gate.is_some() || phase.spend.is_some(),
            }
        });
        let has_extras =
            each.iter().any(|it| it.holds_pick) || def.phases.iter().any(|it| it.warn.is_some());
        Self {
            each,
            computed_count: places.start,
            has_extras,
        }
    }
}
