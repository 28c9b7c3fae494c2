//! Room that is kept for an exact count, so that cheaper things cannot starve it.

use super::issue::Outlet;
use super::room::Caps;
use crate::places::Site;
use crate::play::{Game, View};

/// Room that is kept for a spawn's next batch. Whoever holds one may use all the room there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reservation {
    /// The run's slot.
    pub slot: u32,
    /// Derived, on each tick.
    pub caps: Caps,
    pub need: u64,
}

impl View<'_> {
    /// What the shared caps have left for a run.
    pub fn room_for(&self, slot: u32) -> u64 {
        let caps = self.caps_of(&self.play.runs.slots[slot as usize]);
        if self.play.runs.has_reservation(slot) {
            self.room(caps)
        } else {
            self.free_room(caps)
        }
    }

    fn claim(&self, slot: u32) -> Option<Reservation> {
        let run = &self.play.runs.slots[slot as usize];
        let need = self.next_batch(run).ok()?.need();
        Some(Reservation {
            slot,
            caps: self.caps_of(run),
            need,
        })
    }

    /// A holder that waits on its own table or segment is ahead only of those who share that.
    fn is_ahead_of(&self, holder: Reservation, caps: Caps) -> bool {
        let [_, segment, table] = self.gauges(holder.caps).map(|it| it.room() < holder.need);
        (holder.caps.table == caps.table || !table)
            && (holder.caps.segment == caps.segment || !segment)
    }

    /// Where each entry that a run may give would go.
    pub fn sites_of(&self, slot: u32) -> impl Iterator<Item = Site> + Clone {
        let (runs, script) = (&self.play.runs, &self.plan.script);
        let plan = &script.spawns[runs.slots[slot as usize].spawn as usize];
        let layout = runs.layout(slot, self.script, script.stride);
        let picked = plan.pool.map_or(0..0, |_| {
            self.plan.tables[plan.table as usize].entries.clone()
        });
        (picked.chain(plan.squad.iter().map(|&entry| entry as usize)))
            .map(move |entry| layout.or(&script.entries[entry].placement).site)
    }
}

impl Game<'_> {
    /// A reservation lasts only while its run has a batch ready.
    pub fn renew_reservations(&mut self) {
        for index in (0..self.play.runs.reservations.len()).rev() {
            match self.view().claim(self.play.runs.reservations[index].slot) {
                Some(renewed) => self.play.runs.reservations[index] = renewed,
                None => _ = self.play.runs.reservations.remove(index),
            }
        }
    }

    /// Whether a run is an exact count that waits on nothing but shared caps.
    pub fn is_starved(&mut self, slot: u32, outlet: &Outlet<'_>) -> bool {
        let (view, run) = (self.view(), &self.play.runs.slots[slot as usize]);
        if run.is_finished()
            || self.script.spawns[run.spawn as usize].is_support()
            || (view.claim(slot)).is_none_or(|claim| claim.need <= view.room_for(slot))
        {
            return false;
        }
        let mut sites = view.sites_of(slot);
        if (sites.clone()).any(|site| site.near.is_none() || site.spots.is_none()) {
            return true;
        }
        let mut positions = self.play.streams.groups.positions;
        let has_spot = sites.any(|site| outlet.surroundings.locate(site, &mut positions).is_some());
        drop(sites);
        // The game's spots and focus may change without a word.
        self.wake_next();
        has_spot
    }

    /// Keeps room for a starved run, unless another is ahead of it.
    pub fn reserve(&mut self, slot: u32) {
        let view = self.view();
        let mut holders = self.play.runs.reservations.iter();
        if let Some(claim) = view.claim(slot)
            && !holders.any(|&it| it.slot == slot || view.is_ahead_of(it, claim.caps))
        {
            self.play.runs.reservations.push(claim);
            self.wake_next();
        }
    }
}
