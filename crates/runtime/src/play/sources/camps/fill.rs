//! Fills the slots that are due.

use core::mem;

use super::CampState;
use crate::api::Bound;
use crate::base::random::{GroupStreams, Label, Stream, fork};
use crate::base::{Camp, EntryIndex, MAX_BOSSES, ONE, fitting, limit, to_ticks};
use crate::places::Layout;
use crate::play::members::roster::Origin;
use crate::play::script::eval::DrawSource;
use crate::play::script::events;
use crate::play::script::frame::Frame;
use crate::play::sources::group::{self, Group, OrderSink};
use crate::play::sources::pick;
use crate::play::sources::room::{self, Caps};
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

/// Why a slot that is due stays empty.
#[derive(Clone, Copy)]
pub(super) enum Unfilled {
    NothingEligible,
    NoRoom { entry: EntryIndex, need: u64 },
    Bound(Bound),
}

/// What a slot is to be filled with.
pub(super) struct Filling {
    seed: u64,
    streams: GroupStreams,
    entry: EntryIndex,
    count: u32,
}

pub(super) fn caps(level: &CompiledLevel, camp: Camp) -> Caps {
    Caps {
        segment: None,
        table: level.def.camps[camp].table,
    }
}

/// The pick does not look at the room, which other camps' deaths change: it waits for it.
pub(super) fn choose(
    director: DirectorRef<'_>,
    camp: Camp,
    slot: u32,
) -> Result<Filling, Unfilled> {
    let (level, caps) = (director.level, caps(director.level, camp));
    let labels = [
        camp.0.into(),
        slot.into(),
        director.state.camps.slots(level, camp)[slot as usize].tries,
    ];
    let seed = labels.into_iter().fold(director.state.streams.camps, fork);
    let (mut streams, most) = (GroupStreams::new(seed), caps.limit(director));
    let entry = pick::entry(
        director,
        level.pool(level.camps[camp].pool),
        most,
        &mut streams.picks,
    )
    .ok_or(Unfilled::NothingEligible)?;

    let (cost, is_boss) = (
        u64::from(level.entry(entry).cost),
        level.tables.entries[entry].boss.is_some(),
    );
    let wanted = pick::group_size(director, entry, &mut streams.forms).unwrap_or(1);
    let wanted = wanted.min(if is_boss { MAX_BOSSES } else { u32::MAX });
    let count = fitting(wanted, cost, most.min(limit(level.entry(entry).cap)));
    let need = u64::from(count) * cost;
    if need
        > caps
            .unreserved_room(director)
            .min(room::of_entry(director, entry))
    {
        return Err(Unfilled::NoRoom { entry, need });
    }
    room::check_bounds(director, count, if is_boss { count } else { 0 })
        .map_err(Unfilled::Bound)?;
    Ok(Filling {
        seed,
        streams,
        entry,
        count,
    })
}

pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    let mut ready = mem::take(&mut director.state.camps.ready);
    ready.retain(|&camp| {
        let CampState {
            stopped, paused, ..
        } = director.state.camps.each[camp];
        let is_ready = !stopped && (paused || !fill_camp(director, camp, sink));
        director.state.camps.each[camp].is_ready = is_ready;
        is_ready
    });
    director.state.camps.ready = ready;
}

/// Returns whether every slot that was due has filled.
fn fill_camp(director: &mut DirectorMut<'_>, camp: Camp, sink: &mut OrderSink<'_>) -> bool {
    let (level, now, mut all) = (director.level, director.now(), true);
    for slot in 0..level.def.camps[camp].slots {
        if director
            .state
            .camps
            .slot_mut(level, camp, slot)
            .due()
            .is_some_and(|due| due <= now)
        {
            all &= fill_slot(director, camp, slot, sink);
        }
    }
    all
}

fn fill_slot(
    director: &mut DirectorMut<'_>,
    camp: Camp,
    slot: u32,
    sink: &mut OrderSink<'_>,
) -> bool {
    let Filling {
        seed,
        mut streams,
        entry,
        count,
    } = match choose(director.view(), camp, slot) {
        Ok(filling) => filling,
        Err(Unfilled::Bound(bound)) => {
            events::wait_at(director, bound);
            return false;
        }
        Err(_) => return false,
    };
    let (level, def) = (director.level, &director.level.def.camps[camp]);
    let layout = group::layout_of_pick(level, entry, Layout::of(&def.placement));
    let mut group = Group::new(Origin::Camp { camp, slot }, ONE, &mut streams, sink);
    let location = group.locate(director, layout.site);
    let it = director.state.camps.slot_mut(level, camp, slot);
    it.tries = it.tries.wrapping_add(1);
    let Some(location) = location else {
        return false;
    };

    let mut timing = Stream::forked(seed, Label::Timing);
    let respawn = director.view().evaluate(
        &def.respawn.ops,
        &Frame::level(),
        DrawSource::Fresh(&mut timing),
    );
    let it = director.state.camps.slot_mut(level, camp, slot);
    (it.respawn, it.last_death) = (to_ticks(respawn.value), director.engine.now);
    if !mem::replace(&mut it.has_filled, true) {
        director.state.camps.each[camp].never_filled -= 1;
    }
    group.give_whole(director, entry, count, location, &layout);
    true
}
