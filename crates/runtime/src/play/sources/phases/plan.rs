//! What is worked out once for the phases of a scripted level.

use crate::base::{EntryIndex, IdVec, PhaseId, Segment, TableId};
use crate::model::{Expr, RampField};
use crate::places::Layout;
use crate::play::CompiledLevel;
use crate::play::sources::pick::Prices;

#[derive(Debug, Default)]
pub(crate) struct PhasesPlan {
    pub(super) each: IdVec<PhaseId, PhasePlan>,
    pub(super) computed_count: usize,
    /// Some phase holds its pick or has a `warn`.
    pub(super) has_extras: bool,
    /// Some phase has a `total`.
    pub(super) has_totals: bool,
    /// When a phase's member goes, and it is no boss, there is nothing to do but count.
    pub only_counts_deaths: bool,
    /// For the top level and each segment, whether its phases may take the [short way](super::single_orders).
    pub(super) root_gives_single_orders: bool,
    pub(super) gives_single_orders: IdVec<Segment, bool>,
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
    pub fn new(level: &CompiledLevel) -> Self {
        let (def, tables) = (&level.def, &level.tables);
        let is_single = |entry: EntryIndex| {
            let it = &tables.entries[entry];
            !it.comes_alone
                && !Layout::of(&it.placement).separates_members()
                && !it.count.as_ref().is_some_and(Expr::reads_play)
        };
        let has_single_entries = IdVec::<TableId, _>::from_iter(def.tables.ids().map(|table| {
            !tables.tables[table].is_scripted && level.entries_of(table).all(is_single)
        }));
        let mut places = 0..;
        let each = def.phases.map(|phase| {
            let table = &tables.tables[phase.table()];
            let mut live = phase
                .computed
                .iter()
                .filter(|it| it.value.is_live())
                .filter_map(|it| it.part.ramp());
            let has_live_group_fields = live.clone().any(|ramp| ramp != RampField::Rate);
            PhasePlan {
                computed: if phase.computed.is_empty() {
                    None
                } else {
                    places.next()
                },
                prices: phase.spend.as_deref().map(Prices::new),
                holds_pick: phase.spend.is_some() || table.has_squad || table.has_order,
                has_live_rate: live.any(|ramp| ramp == RampField::Rate),
                has_live_group_fields,
                always_listens: phase.gate.is_some() || phase.spend.is_some(),
            }
        });
        let has_extras =
            each.iter().any(|it| it.holds_pick) || def.phases.iter().any(|it| it.warn.is_some());
        let gives_single_orders = |clock| {
            let is_single = |phase: PhaseId| {
                let it = &def.phases[phase];
                has_single_entries[it.table()] && !it.acts_on_each_group()
            };
            !level.has_details && !level.has_placement_rules && def.phases_of(clock).all(is_single)
        };
        Self {
            root_gives_single_orders: gives_single_orders(None),
            gives_single_orders: def
                .segments
                .ids()
                .map(Some)
                .map(gives_single_orders)
                .collect(),
            each,
            computed_count: places.start,
            has_extras,
            has_totals: def.phases.iter().any(|it| it.total.is_some()),
            only_counts_deaths: !level.has_details && level.killed.is_empty(),
        }
    }
}
