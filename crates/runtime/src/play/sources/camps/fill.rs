//! Fills the slots that are due.

use core::mem;

use super::CampState;
use crate::api::Bound;
use crate::base::MAX_MEMBERS_PER_TICK;
use crate::base::random::{GroupStreams, Label, Stream, fork};
use crate::base::{Camp, EntryIndex, MAX_BOSSES, ONE, fitting, limit, to_ticks};
use crate::model::Expr;
use crate::model::eval::DrawSource;
use crate::play::members::details::Path;
use crate::play::members::roster::Origin;
use crate::play::script::events;
use crate::play::script::frame::Frame;
use crate::play::sources::group::{Group, OrderSink};
use crate::play::sources::layout;
use crate::play::sources::pick::{self, Choice, Picker, Planner, Request};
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
    choice: Choice,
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
    planner: &mut Planner<'_>,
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
    let (mut streams, room) = (GroupStreams::new(seed), caps.limit(director));
    // The picker leaves out what does not fit the inner caps of a scripted table, so only the outer ones are left to wait for.
    let (picked, at_most, at_present) = if level.tables.tables[caps.table].is_scripted {
        let layout = layout::of_source(level, director, Origin::Camp { camp, slot });
        let request = Request {
            table: caps.table,
            tag_filter: 0,
            room,
            budget: None,
            singly: false,
            layout,
        };
        let picked =
            Picker::new(director, planner, request).pick(&mut streams.picks, &mut streams.forms);
        picked.map(|(choice, room)| (choice, room, room))
    } else {
        let entry = pick::entry(
            director,
            level.pool(level.camps[camp].pool),
            room,
            &mut streams.picks,
        );
        entry.map(|it| {
            (
                Choice::of_kind(Path::default(), it, 1),
                room.min(limit(level.entry(it).cap)),
                room::of_entry(director, it),
            )
        })
    }
    .ok_or(Unfilled::NothingEligible)?;

    let entry = picked.entry;
    let (choice, need, bosses) = if picked.is_squad(level) {
        let squad = picked.cut(MAX_MEMBERS_PER_TICK);
        (squad, squad.cost(level), squad.bosses(level))
    } else {
        let (cost, is_boss) = (
            u64::from(level.entry(entry).cost),
            level.tables.entries[entry].boss.is_some(),
        );
        let wanted = pick::group_size(director, entry, &mut streams.forms).unwrap_or(1);
        let count = fitting(
            wanted.min(if is_boss { MAX_BOSSES } else { u32::MAX }),
            cost,
            at_most,
        );
        (
            Choice::of_kind(picked.outer, entry, count),
            u64::from(count) * cost,
            if is_boss { count } else { 0 },
        )
    };
    if need > caps.unreserved_room(director).min(at_present) {
        return Err(Unfilled::NoRoom { entry, need });
    }
    room::check_bounds(director, choice.members(), bosses).map_err(Unfilled::Bound)?;
    Ok(Filling {
        seed,
        streams,
        choice,
    })
}

#[inline(never)]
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
        choice,
    } = match choose(director.view(), &mut sink.planner, camp, slot) {
        Ok(filling) => filling,
        Err(Unfilled::Bound(bound)) => {
            events::wait_at(director, bound);
            return false;
        }
        Err(_) => return false,
    };
    let (level, def) = (director.level, &director.level.def.camps[camp]);
    let origin = Origin::Camp { camp, slot };
    let (own, mut timing) = (
        layout::of_source(level, director.view(), origin),
        Stream::forked(seed, Label::Timing),
    );
    let mut read = |time: &Expr| {
        to_ticks(
            director
                .view()
                .evaluate(&time.ops, &Frame::level(), DrawSource::Fresh(&mut timing))
                .value,
        )
    };
    let (respawn, warn) = (read(&def.respawn), def.warn.as_ref().map_or(0, read));

    let mut group = Group::new(director, origin, ONE, warn, &mut streams, sink);
    if level.has_placement_rules && choice.is_squad(level) {
        group.give_singly(director, &choice, own, choice.members());
    } else if let Some(placed) = group.place_whole(director, choice.outer, choice.entry, own) {
        group.give_whole(director, &placed, choice.members());
    }
    let has_filled = group.close(director) > 0;
    let it = director.state.camps.slot_mut(level, camp, slot);
    it.tries = it.tries.wrapping_add(1);
    if has_filled {
        (it.respawn, it.last_death) = (respawn, director.engine.now);
        if !mem::replace(&mut it.has_filled, true) {
            director.state.camps.each[camp].never_filled -= 1;
        }
        pick::commit(director, &mut sink.planner, def.table);
    }
    has_filled
}
