//! Reads a spawn's fields: as it starts, or, if they are live, as it goes.

use super::runs::{Run, Spread};
use crate::base::random::{Label, Stream, fork};
use crate::base::{Between, Ratio, RunSlot, to_count, to_fixed, to_ticks};
use crate::model::eval::DrawSource;
use crate::model::{Expr, Pacing};
use crate::play::script::frame::Frame;
use crate::play::script::read::GroupField;
use crate::play::sources::pick::Planner;
use crate::play::{DirectorMut, DirectorRef};

/// Sets what a run has left, less what it has already given or spent.
pub(super) fn read_count(director: &mut DirectorMut<'_>, run: &mut Run, frame: &Frame) {
    let def = &director.level.def.spawns[run.spawn];
    let count = def.count.exact().map(|count| director.read(count, frame));
    run.left = match count {
        Some(budget) if def.spend.is_some() => {
            run.budget = budget;
            Some(if budget > run.spent { u32::MAX } else { 0 })
        }
        _ => count.map(|count| to_count(count).saturating_sub(run.given)),
    };
}

/// Reads the fields that decide each batch. The run's `left` and `due` are set.
pub(super) fn read_pacing(director: &mut DirectorMut<'_>, run: &mut Run) {
    let (def, frame) = (&director.level.def.spawns[run.spawn], run.frame);
    let between = |director: &mut DirectorMut<'_>, field: &Option<Expr>, default: Ratio| {
        let field = field.as_ref().filter(|field| !field.is_live());
        field.map_or(Between::exactly(default), |field| {
            director.read_between(field, &frame)
        })
    };
    (run.every, run.over) = match &def.pacing {
        None => (None, None),
        Some(Pacing::Every(gap)) => (Some(director.read_between(gap, &frame)), None),
        Some(Pacing::Over(length)) => (
            None,
            Some(Spread {
                start: run.due,
                length: director.read_ticks(length, &frame),
                done: 0,
            }),
        ),
    };
    let whole = run.left.filter(|_| def.comes_whole());
    run.batches = between(director, &def.batch, whole.unwrap_or(1).into());
    run.batch = to_count(run.batches.draw(&mut director.state.streams.batches)).max(1);
    if run.over.is_some() {
        run.batches = Between::exactly(run.batch.into());
    }
    run.cap = director.read_cap(def.cap.as_ref(), &frame);
    run.speed = between(director, &def.speed, Ratio::ONE);
}

/// Reads the computed values of a run's `with` and placement, and its `warn`.
pub(super) fn read_values(director: &mut DirectorMut<'_>, slot: RunSlot) {
    let (level, Run { spawn, frame, .. }) = (director.level, director.state.spawns[slot]);
    let def = &level.def.spawns[spawn];
    for (place, expr) in def
        .values
        .iter()
        .chain(def.computed.iter().map(|length| &length.value))
        .enumerate()
    {
        let value = if expr.is_live() {
            Ratio::ZERO
        } else {
            director.read(expr, &frame)
        };
        director.state.spawns.values_mut(level, slot)[place] = value;
    }
    director.state.spawns.slots[slot].warn = def
        .warn
        .as_ref()
        .map_or(0, |warn| director.read_ticks(warn, &frame));
}

/// Reads a live `cap` and `every`.
pub(super) fn follow(director: &mut DirectorMut<'_>, slot: RunSlot) {
    let Run { spawn, frame, .. } = director.state.spawns[slot];
    let def = &director.level.def.spawns[spawn];
    if let Some(cap) = def.cap.as_ref().filter(|cap| cap.is_live()) {
        director.state.spawns.slots[slot].cap = to_count(director.follow(cap, &frame));
    }
    if let Some(Pacing::Every(gap)) = &def.pacing
        && gap.is_live()
    {
        let gap = director.follow(gap, &frame);
        let run = &mut director.state.spawns.slots[slot];
        run.every = Some(Between::exactly(gap));
        run.due = run
            .last_batch
            .map_or(run.due, |last| last.saturating_add(to_ticks(gap).max(1)));
    }
}

/// The salt fixes the draws of a live `batch` while the batch waits.
pub(super) fn batch_size(director: DirectorRef<'_>, planner: &mut Planner<'_>, run: &Run) -> u32 {
    let Some(batch) = director.level.def.spawns[run.spawn]
        .batch
        .as_ref()
        .filter(|it| it.is_live())
    else {
        return run.batch;
    };
    let outcome = director.evaluate(&batch.ops, &run.frame, DrawSource::Fixed(fork(run.salt, 1)));
    planner.lasts = planner.lasts.min(outcome.lasts);
    to_count(outcome.value).max(1)
}

pub(super) fn next_salt(director: &mut DirectorMut<'_>) -> u64 {
    let root = director.view().root_seed();
    director
        .state
        .spawns
        .salts
        .get_or_insert_with(|| Stream::forked(root, Label::BatchSalts))
        .next()
}

/// That of the batch that is about to come.
#[inline]
pub(super) fn speed(director: &mut DirectorMut<'_>, slot: RunSlot) -> i32 {
    let run = &director.state.spawns[slot];
    to_fixed(
        match director.level.def.spawns[run.spawn]
            .speed
            .as_ref()
            .filter(|it| it.is_live())
        {
            None => run.speed.draw(&mut director.state.streams.batches),
            Some(speed) => {
                let mut stream =
                    GroupField::Speed.stream(director.view(), director.engine.next_group);
                director
                    .view()
                    .evaluate(&speed.ops, &run.frame, DrawSource::Fresh(&mut stream))
                    .value
            }
        },
    )
}
