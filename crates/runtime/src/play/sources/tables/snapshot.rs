//! The saved form of the tables' own state.

use super::{Deals, Tables, Turn};
use crate::base::{Damage, EntryIndex, IdVec, TableId};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::play::reload::Matching;
use crate::play::snapshot::require_length;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct SavedTables {
    entry_caps: IdVec<EntryIndex, Option<u32>>,
    table_caps: IdVec<TableId, Option<u32>>,
    deals: Deals,
}

records! {
    SavedTables { 66: entry_caps, 67: table_caps, _: deals }
    Deals { 68: dealt, 69: turns }
    Turn { 1: deals, 2: place, 3: given }
}

impl SavedTables {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let Tables {
            entry_caps,
            table_caps,
            deals,
            indirect: _,
        } = &director.state.tables;
        Self {
            entry_caps: entry_caps.clone(),
            table_caps: table_caps.clone(),
            deals: deals.clone(),
        }
    }

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        let Tables {
            entry_caps,
            table_caps,
            deals,
            indirect: _,
        } = &director.state.tables;
        sum.add(entry_caps);
        sum.add(table_caps);
        sum.add(deals);
    }

    pub fn check(&self, level: &CompiledLevel) -> Result<(), Damage> {
        let fresh = Tables::new(level);
        require_length(self.entry_caps.len(), fresh.entry_caps.len())?;
        require_length(self.table_caps.len(), fresh.table_caps.len())?;
        require_length(self.deals.dealt.len(), fresh.deals.dealt.len())?;
        require_length(self.deals.turns.len(), fresh.deals.turns.len())
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>) {
        let tables = &mut director.state.tables;
        tables.entry_caps.clone_from(&self.entry_caps);
        tables.table_caps.clone_from(&self.table_caps);
        tables.deals.clone_from(&self.deals);
    }

    /// A table keeps its bag or turn if it still picks in the same way.
    pub fn renumber(&self, matching: &Matching<'_>) -> Self {
        let (old, new) = (matching.old, matching.new);
        let Tables {
            mut entry_caps,
            mut table_caps,
            mut deals,
            ..
        } = Tables::new(new);
        let both_have_state = old.tables.has_scripted_picks && new.tables.has_scripted_picks;
        for (before, after) in matching.tables.pairs().filter(|_| both_have_state) {
            let (def, turn) = (&new.def.tables[after], self.deals.turns[before]);
            let picks_alike = old.def.tables[before].pick == def.pick;
            table_caps[after] = self.table_caps[before].filter(|_| def.live_cap.is_some());
            deals.turns[after].deals = if picks_alike { turn.deals } else { 0 };
            for (place, was) in (0..).zip(old.entries_of(before)) {
                let Some(is) = matching
                    .entries
                    .get(was)
                    .filter(|&it| new.entry(it).table == after.0)
                else {
                    continue;
                };
                let new_place = is.index() - new.entries_of(after).indexes().start;
                entry_caps[is] =
                    self.entry_caps[was].filter(|_| def.entries[new_place].live_cap.is_some());
                deals.dealt[is] = if picks_alike {
                    self.deals.dealt[was]
                } else {
                    0
                };
                if picks_alike && place == turn.place && turn.given > 0 {
                    deals.turns[after] = Turn {
                        place: new_place as u32,
                        ..turn
                    };
                }
            }
        }
        Self {
            entry_caps,
            table_caps,
            deals,
        }
    }
}
