//! Whether a spawn, phase or camp could give more members, given an [`Outlook`].

use wavesmith::authoring::{
    Cast, Context, EntryDef, Expr, PhaseId, PhasePart, RampField, SpawnId, TableId, Wait,
};
use wavesmith::{Activity, CapOwner, Ratio, Reason};

use super::inputs::reads_game;
use super::outlook::Outlook;

impl Outlook<'_> {
    pub(super) fn could_give(&self, wait: &Wait) -> bool {
        let (def, context) = (self.def, wait.context);
        let (gate, table, spends) = match wait.status.activity {
            Activity::Spawn { spawn, .. } => {
                let spawn = &def.spawns[SpawnId::from_index(spawn as usize)];
                let table = match spawn.cast {
                    Cast::Table(table) => Some(table),
                    Cast::Named(_) => None,
                };
                (&spawn.gate, table, spawn.spend.is_some())
            }
            Activity::Phase(phase) => {
                let phase = &def.phases[PhaseId::from_index(phase as usize)];
                (&phase.gate, Some(phase.table()), false)
            }
            Activity::Camp(camp) => (&def.camps[camp].gate, Some(def.camps[camp].table), false),
            _ => return false,
        };
        let is_scripted = table.is_some_and(|table| def.tables[table].is_scripted());
        let could_pick = || table.is_none_or(|table| self.could_pick_from(table));
        let is_paused_for_good = |gate| match wait.status.reason {
            Reason::Condition { .. } => !self.could_turn_true(gate, context),
            _ => !self.bounds(gate, context).can_hold(),
        };
        !gate.as_ref().is_some_and(is_paused_for_good)
            && match wait.status.reason {
                Reason::Ended => false,
                // A budget runs out if the entries that it can afford close.
                Reason::Cap { .. } if spends && is_scripted => true,
                // Such a cap binds only some entries.
                Reason::Cap {
                    owner: CapOwner::Entry(_),
                    ..
                } => could_pick(),
                Reason::Cap {
                    owner: CapOwner::Table(inner),
                    ..
                } if table.is_some_and(|it| it.index() != inner as usize) => could_pick(),
                Reason::Cap {
                    owner, cap, need, ..
                } => {
                    let need = table.map_or(need, |table| self.cheapest(table).min(need));
                    let could_widen = |(cap, context)| self.could_reach(cap, need, context);
                    u64::from(cap) >= need || self.live_cap(owner, context).is_some_and(could_widen)
                }
                Reason::NothingEligible => {
                    (!self.is_at_rest || self.tables_read_game()) && could_pick()
                }
                // It may pick something cheaper.
                Reason::Saving { .. } if is_scripted => true,
                Reason::Charging | Reason::Saving { .. } => self.could_charge(wait),
                _ => true,
            }
    }

    /// Whether a value is at least `least`, or could come to be.
    fn could_reach(&self, value: &Expr, least: u64, context: Context) -> bool {
        let most = if self.is_at_rest && !reads_game(self.def, value) {
            self.now.read(&value.ops, context)
        } else {
            self.bounds(value, context).high
        };
        most >= Ratio::from(least)
    }

    /// A cap that follows play, and where it is read. `asker` is the context of the source that waits for it.
    fn live_cap(&self, owner: CapOwner, asker: Context) -> Option<(&Expr, Context)> {
        let (def, top_level) = (self.def, self.now.top_level());
        let (cap, context) = match owner {
            CapOwner::Segment(segment) => (&def.segments[segment].cap, self.now.running()),
            CapOwner::Spawn(spawn) => (&def.spawns[SpawnId::from_index(spawn as usize)].cap, asker),
            CapOwner::Table(table) => {
                let table = &def.tables[TableId::from_index(table as usize)];
                (&table.live_cap, top_level)
            }
            _ => (&def.computed_cap, top_level),
        };
        Some((cap.as_ref().filter(|cap| cap.is_live())?, context))
    }

    fn could_charge(&self, wait: &Wait) -> bool {
        let Activity::Phase(phase) = wait.status.activity else {
            return true;
        };
        let phase = &self.def.phases[PhaseId::from_index(phase as usize)];
        let mut live_rates = (phase.computed.iter())
            .filter(|it| it.part.ramp() == Some(RampField::Rate) && it.value.is_live());
        if self.is_at_rest && !live_rates.clone().any(|it| reads_game(self.def, &it.value)) {
            return false;
        }
        !live_rates.any(|it| {
            it.part == PhasePart::Flat(RampField::Rate)
                && self.bounds(&it.value, wait.context).high <= Ratio::ZERO
        })
    }

    fn cheapest(&self, table: TableId) -> u64 {
        let entries = &self.def.tables[table].entries;
        self.spend(entries.len());
        let costs = entries.iter().map(|it| it.plain.cost);
        costs.min().unwrap_or(0).into()
    }

    fn tables_read_game(&self) -> bool {
        let entries = self.def.entries();
        let mut values = entries.flat_map(|it| [&it.gate, &it.live_weight, &it.live_cap]);
        values.any(|value| !self.spend(1) || value.iter().any(|it| reads_game(self.def, it)))
    }

    fn could_pick_from(&self, table: TableId) -> bool {
        let mut entries = self.def.tables[table].entries.iter();
        entries.any(|entry| !self.spend(1) || self.could_pick(entry))
    }

    fn could_pick(&self, entry: &EntryDef) -> bool {
        let reaches = |value, least| self.bounds(value, self.now.top_level()).high >= least;
        let id = entry.plain.id;
        let has_weight = match &entry.live_weight {
            // The least that does not round to 0.
            Some(weight) => reaches(weight, Ratio::new(1, 1 << 17)),
            None => self.director.weight(id) != Some(0) || self.possible.weights.contains(&id),
        };
        has_weight
            && (entry.gate.iter()).all(|gate| reaches(gate, Ratio::ONE))
            && (entry.live_cap.iter()).all(|cap| entry.plain.cost == 0 || reaches(cap, Ratio::ONE))
            && entry
                .inner_table()
                .is_none_or(|inner| self.could_pick_from(inner))
    }
}
