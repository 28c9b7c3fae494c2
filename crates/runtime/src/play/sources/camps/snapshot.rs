//! The saved form of the camps.

use alloc::vec::Vec;

use super::Slot;
use crate::api::Loss;
use crate::base::{Camp, Damage, IdVec};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::play::reload::Matching;
use crate::play::snapshot::require_length;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct SavedCamps {
    each: IdVec<Camp, SavedCamp>,
}

#[derive(Clone, Debug, Default)]
struct SavedCamp {
    stopped: bool,
    slots: Vec<Slot>,
}

records! {
    SavedCamps { 20: each }
    SavedCamp { 1: stopped, 2: slots }
    Slot { 1: tries, 2: has_filled, 3: respawn, 4: last_death; members }
}

impl SavedCamps {
    pub fn of(director: DirectorRef<'_>) -> Self {
        let camps = &director.state.camps;
        let each = camps.each.enumerate().map(|(camp, it)| SavedCamp {
            stopped: it.stopped,
            slots: camps.slots(director.level, camp).to_vec(),
        });
        Self {
            each: each.collect(),
        }
    }

    pub fn hash(director: DirectorRef<'_>, sum: &mut Checksum) {
        let camps = &director.state.camps;
        camps.each.iter().for_each(|it| sum.add(&it.stopped));
        sum.add(&camps.slots);
    }

    pub fn check(&self, level: &CompiledLevel) -> Result<(), Damage> {
        require_length(self.each.len(), level.def.camps.len())?;
        (self.each.iter().zip(&level.def.camps))
            .try_for_each(|(saved, def)| require_length(saved.slots.len(), def.slots as usize))
    }

    pub fn restore(&self, director: &mut DirectorMut<'_>) {
        let camps = &mut director.state.camps;
        for (slot, saved) in camps
            .slots
            .iter_mut()
            .zip(self.each.iter().flat_map(|camp| &camp.slots))
        {
            *slot = Slot {
                members: 0,
                ..*saved
            };
        }
        for (camp, saved) in camps.each.iter_mut().zip(&self.each) {
            camp.stopped = saved.stopped;
        }
    }

    pub fn renumber(&self, matching: &Matching<'_>, losses: &mut Vec<Loss>) -> Self {
        let defs = &matching.new.def.camps;
        let mut each = matching
            .camps
            .carry(&self.each, defs.map(|_| SavedCamp::default()));
        for (camp, def) in each.iter_mut().zip(defs) {
            camp.slots.resize(def.slots as usize, Slot::default());
        }
        let gone = matching
            .old
            .def
            .camps
            .enumerate()
            .filter(|&(camp, _)| matching.camps.get(camp).is_none());
        losses.extend(gone.map(|(_, def)| Loss::Camp {
            name: def.name.clone(),
        }));
        Self { each }
    }
}
