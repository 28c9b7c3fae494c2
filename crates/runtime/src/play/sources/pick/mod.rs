//! Chooses an entry of a table, and the size of its group.

mod choice;
mod planner;
mod scripted;

pub(crate) use self::choice::{Choice, Prices};
pub(crate) use self::planner::{Planner, Scratch};
pub(super) use self::scripted::{Picker, Request, commit};
use super::room::{self, CapUsage};
use crate::api::Reason;
use crate::base::random::Stream;
use crate::base::{EntryIndex, MAX_MEMBERS_PER_TICK, Ratio, TableId, UNCAPPED, to_count};
use crate::engine::picker::Pool;
use crate::model::Expr;
use crate::model::eval::{DrawSource, evaluate};
use crate::play::DirectorRef;
use crate::play::script::frame::Frame;

/// An entry that fits `room`. If there is none, nothing is drawn.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn entry(
    director: DirectorRef<'_>,
    pool: &Pool,
    room: u64,
    picks: &mut Stream,
) -> Option<EntryIndex> {
    let index = director
        .engine
        .ledger
        .pick(&director.level.plan, pool, room, picks)?;
    Some(EntryIndex(index as u32))
}

/// The least room in which there is anything to pick.
pub(super) fn least_need(director: DirectorRef<'_>, pool: &Pool) -> Option<u64> {
    director.engine.ledger.smallest(&director.level.plan, pool)
}

/// The size that an entry gives its groups, if it does.
pub(super) fn group_size(
    director: DirectorRef<'_>,
    entry: EntryIndex,
    forms: &mut Stream,
) -> Option<u32> {
    if let Some(line) = director.level.entry(entry).line {
        return Some(forms.vary(line.min, line.max));
    }
    let count = director.level.tables.entries[entry].count.as_ref()?;
    let count = director
        .evaluate(&count.ops, &Frame::level(), DrawSource::Fresh(forms))
        .value;
    Some(to_group_size(count))
}

/// The same, from a `count` that reads nothing.
#[inline(never)]
pub(super) fn constant_group_size(count: &Expr, forms: &mut Stream) -> u32 {
    to_group_size(evaluate(&count.ops, DrawSource::Fresh(forms), |_| Default::default()).value)
}

fn to_group_size(count: Ratio) -> u32 {
    to_count(count).clamp(1, MAX_MEMBERS_PER_TICK)
}

/// Why a table has nothing to pick. It blames an entry's own cap, if one is reached.
pub(super) fn why_nothing(director: DirectorRef<'_>, table: TableId) -> Reason {
    let level = director.level;
    let full = level.entries_of(table).find(|&index| {
        let (entry, count) = (
            level.entry(index),
            director.engine.ledger.entries()[index.index()],
        );
        entry.cap != UNCAPPED
            && count.weight > 0
            && count.alive > 0
            && room::of_entry(director, index) < entry.footprint
    });
    full.map_or(Reason::NothingEligible, |it| {
        CapUsage::of_entry(director, it).blame(level.entry(it).footprint)
    })
}
