//! Batches from a scripted table, and budgets.
//!
//! A whole batch is planned before any of it comes, from streams that its salt fixes. So a batch that has to
//! wait needs no state, and stays the same for as long as its inputs do.

use super::batches::{Batch, Unready};
use crate::base::random::{Label, Stream};
use crate::base::{MAX_BOSSES, MAX_MEMBERS_PER_TICK, RunSlot, limit};
use crate::play::sources::group::{Group, OrderSink};
use crate::play::sources::layout;
use crate::play::sources::pick::{self, Picker, Planner, Request};
use crate::play::{DirectorMut, DirectorRef};

fn request(director: DirectorRef<'_>, slot: RunSlot) -> Request<'_> {
    let (level, run) = (director.level, &director.state.spawns[slot]);
    let plan = &level.spawns[run.spawn];
    Request {
        table: plan.table,
        tag_filter: 0,
        room: run.caps(level).limit(director).min(limit(run.cap)),
        budget: plan
            .prices
            .as_ref()
            .map(|prices| (run.budget - run.spent, prices)),
        singly: true,
        layout: layout::of_source(level, director, run.origin(slot)),
    }
}

/// Plans up to so many picks, and leaves them with the planner.
pub(super) fn plan(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    slot: RunSlot,
    picks: u32,
) -> Result<Batch, Unready> {
    let (level, run) = (director.level, &director.state.spawns[slot]);
    let most = run.left.unwrap_or(u32::MAX).min(MAX_MEMBERS_PER_TICK);
    let [mut entries, mut sizes] =
        [Label::Picks, Label::Forms].map(|label| Stream::forked(run.salt, label));
    let mut picker = Picker::new(director, planner, request(director, slot));
    let mut batch = Batch {
        units: 0,
        unit_cost: 0,
        need: 0,
        bosses: 0,
    };
    for _ in 0..picks {
        let Some((choice, _)) = (batch.units < most)
            .then(|| picker.pick(&mut entries, &mut sizes))
            .flatten()
        else {
            break;
        };
        let choice = choice.cut(most - batch.units);
        if batch.units > 0 && batch.bosses + choice.bosses(level) > MAX_BOSSES {
            break;
        }
        batch.units += choice.members();
        batch.bosses += choice.bosses(level);
        batch.need = batch.need.saturating_add(choice.cost(level));
        picker.add_to_batch(choice);
    }
    if batch.units == 0 {
        Err(Unready::NothingEligible)
    } else {
        Ok(batch)
    }
}

/// Gives the batch that was planned last. Returns how many members came.
pub(super) fn give(
    director: &mut DirectorMut<'_>,
    slot: RunSlot,
    batch: Batch,
    speed: i32,
    sink: &mut OrderSink<'_>,
) -> u32 {
    let (level, run) = (director.level, director.state.spawns[slot]);
    let plan = &level.spawns[run.spawn];
    let own = layout::of_source(level, director.view(), run.origin(slot));
    let (count, mut spent) = (sink.planner.buffers().choices.len(), run.spent);
    let mut streams = director.state.streams.groups;
    let mut group = Group::new(
        director,
        run.origin(slot),
        speed,
        run.warn,
        &mut streams,
        sink,
    );
    for index in 0..count {
        let choice = group.planner().buffers().choices[index];
        if !group.give_singly(director, &choice, own, batch.units) {
            break;
        }
        spent = plan
            .prices
            .as_ref()
            .map_or(spent, |prices| spent + choice.price(level, prices));
    }
    let given = group.close(director);
    (
        director.state.streams.groups,
        director.state.spawns.slots[slot].spent,
    ) = (streams, spent);
    if given > 0 {
        pick::commit(director, &mut sink.planner, plan.table);
    }
    given
}

/// Whether a run has a budget, and can buy nothing more with it.
#[inline]
pub(super) fn is_out_of_budget(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    slot: RunSlot,
) -> bool {
    director.level.spawns[director.state.spawns[slot].spawn]
        .prices
        .is_some()
        && !Picker::new(director, planner, request(director, slot)).can_afford_any()
}
