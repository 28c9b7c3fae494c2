//! Room that is kept for an exact count, so that cheaper things cannot starve it.

use super::batches;
use crate::base::RunSlot;
use crate::places::Site;
use crate::play::sources::layout;
use crate::play::sources::pick::Planner;
use crate::play::sources::room::Caps;
use crate::play::{DirectorMut, DirectorRef};

/// Room that is kept for a run's next batch. Whoever holds one may use all the room there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play::sources) struct Reservation {
    pub slot: RunSlot,
    /// Derived, on each tick.
    pub caps: Caps,
    pub need: u64,
}

impl Reservation {
    /// The one that a run would make, if it has a batch ready.
    fn wanted_by(
        director: DirectorRef<'_>,
        planner: &mut Planner<'_>,
        slot: RunSlot,
    ) -> Option<Self> {
        Some(Self {
            slot,
            need: batches::next(director, planner, slot).ok()?.need,
            caps: director.state.spawns[slot].caps(director.level),
        })
    }

    /// A holder that waits on its own table or segment is ahead only of those who share that.
    fn is_ahead_of(self, director: DirectorRef<'_>, caps: Caps) -> bool {
        let [_, segment, table] = self.caps.usage(director).map(|it| it.room() < self.need);
        (self.caps.table == caps.table || !table) && (self.caps.segment == caps.segment || !segment)
    }
}

/// What the shared caps have left for a run.
pub(super) fn room_for(director: DirectorRef<'_>, slot: RunSlot) -> u64 {
    let caps = director.state.spawns[slot].caps(director.level);
    if director.state.spawns.has_reservation(slot) {
        caps.room(director)
    } else {
        caps.unreserved_room(director)
    }
}

/// A reservation lasts only while its run has a batch ready.
pub(crate) fn renew(director: &mut DirectorMut<'_>, planner: &mut Planner<'_>) {
    for index in (0..director.state.spawns.reservations.len()).rev() {
        match Reservation::wanted_by(
            director.view(),
            planner,
            director.state.spawns.reservations[index].slot,
        ) {
            Some(renewed) => director.state.spawns.reservations[index] = renewed,
            None => _ = director.state.spawns.reservations.remove(index),
        }
    }
}

/// Whether a run is an exact count that waits on nothing but shared caps.
pub(super) fn is_starved(
    director: &mut DirectorMut<'_>,
    planner: &mut Planner<'_>,
    slot: RunSlot,
) -> bool {
    let (view, run) = (director.view(), &director.state.spawns[slot]);
    if run.is_finished()
        || run.due > view.now()
        || view.level.def.spawns[run.spawn].is_support()
        || Reservation::wanted_by(view, planner, slot)
            .is_none_or(|it| it.need <= room_for(view, slot))
    {
        return false;
    }
    // A scripted batch holds only picks that have a spot.
    if view.level.spawns[run.spawn].is_scripted
        || sites(view, slot).any(|site| view.always_has_spot(site))
    {
        return true;
    }
    let mut positions = view.state.streams.groups.positions;
    let has_spot = sites(view, slot).any(|site| planner.could_locate(view, site, &mut positions));
    // The game's spots and focus may change without a call that wakes the director.
    director.wake_next();
    has_spot
}

/// Where each entry that a run may give would go.
fn sites(director: DirectorRef<'_>, slot: RunSlot) -> impl Iterator<Item = Site> {
    let (level, spawns) = (director.level, &director.state.spawns);
    let (plan, layout) = (
        &level.spawns[spawns[slot].spawn],
        layout::of_source(level, director, spawns[slot].origin(slot)),
    );
    let picked = plan
        .pool
        .into_iter()
        .flat_map(|_| level.entries_of(plan.table));
    (picked.chain(plan.squad.iter().copied())).map(move |entry| {
        layout::of_pick(director, layout, &[], entry, director.engine.next_group).site
    })
}

/// Keeps room for a starved run, unless another is ahead of it.
pub(super) fn reserve(director: &mut DirectorMut<'_>, planner: &mut Planner<'_>, slot: RunSlot) {
    let view = director.view();
    let mut holders = view.state.spawns.reservations.iter();
    if let Some(wanted) = Reservation::wanted_by(view, planner, slot)
        && !holders.any(|it| it.slot == slot || it.is_ahead_of(view, wanted.caps))
    {
        director.state.spawns.reservations.push(wanted);
        director.wake_next();
    }
}

/// Whether every run that is newer than one would find no room, and could not reserve any. They then need no visit,
/// however many have piled up.
#[inline]
pub(super) fn shut_out_runs_after(director: DirectorRef<'_>, slot: RunSlot) -> bool {
    let spawns = &director.state.spawns;
    let (run, holders) = (&spawns[slot], &spawns.reservations);
    let shuts_out = |holder: &Reservation| {
        let [level, segment, table] = holder.caps.usage(director);
        let all_share_its_segment =
            holder.caps.segment == run.frame.owner.segment && spawns.one_segment_from <= run.serial;
        match (table.room() < holder.need, segment.room() < holder.need) {
            (true, _) => false,
            (false, true) => all_share_its_segment,
            (false, false) => level.room() < holder.need,
        }
    };
    !holders.is_empty()
        && director.level.spawn_facts.all_need_room
        && spawns.active.last() != Some(&slot)
        && holders
            .iter()
            .all(|it| spawns[it.slot].serial <= run.serial)
        && holders.iter().any(shuts_out)
}
