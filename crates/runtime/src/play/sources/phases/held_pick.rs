//! A phase that picks a group first, and then waits until it can give it.
//!
//! That is what a phase with `spend` does while it saves. One whose table has a squad, a bag or a turn does it
//! too, so that a full cap does not make it pass over the larger groups.

use super::fields;
use crate::base::random::GroupStreams;
use crate::base::{MAX_MEMBERS_PER_TICK, PhaseId, fitting};
use crate::engine::pace::Pace;
use crate::places::Layout;
use crate::play::script::events;
use crate::play::sources::group::{Group, OrderSink};
use crate::play::sources::pick::{self, Choice, Picker, Planner, Request};
use crate::play::sources::room;
use crate::play::{DirectorMut, DirectorRef};

/// `room` is what the outer caps allow.
pub(super) fn picker<'a, 'planner>(
    director: DirectorRef<'a>,
    planner: &'a mut Planner<'planner>,
    phase: PhaseId,
    room: u64,
) -> Picker<'a, 'planner> {
    let def = &director.level.def.phases[phase];
    let request = Request {
        table: def.table(),
        tag_filter: def.plain.tag_filter,
        room,
        budget: None,
        singly: false,
        layout: Layout::default(),
    };
    Picker::new(director, planner, request)
}

/// How full the outer caps are does not matter here.
fn patient_picker<'a, 'planner>(
    director: DirectorRef<'a>,
    planner: &'a mut Planner<'planner>,
    phase: PhaseId,
) -> Picker<'a, 'planner> {
    picker(
        director,
        planner,
        phase,
        super::caps(director.level, phase).limit(director),
    )
}

/// The group that it would pick now.
pub(super) fn preview(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    phase: PhaseId,
    pace: &Pace,
    streams: &mut GroupStreams,
) -> Option<Choice> {
    let level = director.level;
    let (choice, room) =
        patient_picker(director, planner, phase).pick(&mut streams.picks, &mut streams.forms)?;
    let choice = if choice.is_squad(level) {
        choice.cut(MAX_MEMBERS_PER_TICK)
    } else {
        let wanted = pick::group_size(director, choice.entry, &mut streams.forms)
            .unwrap_or_else(|| fields::group(director, phase, pace));
        Choice::of_kind(
            choice.outer,
            choice.entry,
            fitting(wanted, level.entry(choice.entry).cost.into(), room),
        )
    };
    Some(choice.cut(director.state.phases.each[phase].left.unwrap_or(u32::MAX)))
}

/// Makes a new pick in place of the one that it holds.
pub(super) fn choose(
    director: &mut DirectorMut<'_>,
    planner: &mut Planner<'_>,
    phase: PhaseId,
    pace: &Pace,
) -> Option<Choice> {
    let mut streams = director.engine.group_streams;
    let choice = preview(director.view(), planner, phase, pace, &mut streams);
    if choice.is_some() {
        director.engine.group_streams = streams;
        pick::commit(director, planner, director.level.def.phases[phase].table());
    }
    director.state.phases.extras[phase].pick = choice;
    choice
}

pub(super) fn is_open(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    phase: PhaseId,
    choice: &Choice,
) -> bool {
    patient_picker(director, planner, phase).is_open(choice)
}

/// What a pick that could still be made needs, and has.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub need: u64,
    room: u64,
}

pub(super) fn fit(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    phase: PhaseId,
    choice: &Choice,
) -> Option<Fit> {
    let (need, room) = patient_picker(director, planner, phase).check(choice)?;
    Some(Fit {
        need,
        room: room.min(super::caps(director.level, phase).unreserved_room(director)),
    })
}

/// One spawn of a phase without `spend`. Returns how many members came.
pub(super) fn spawn(
    director: &mut DirectorMut<'_>,
    sink: &mut OrderSink<'_>,
    phase: PhaseId,
    pace: &Pace,
) -> Option<u32> {
    let planner = &mut sink.planner;
    let held = director.state.phases.extras[phase]
        .pick
        .filter(|it| fit(director.view(), planner, phase, it).is_some());
    let choice = held.or_else(|| choose(director, planner, phase, pace))?;
    give(director, sink, phase, pace, choice).map(|given| given.members())
}

/// Gives the pick that it holds, if there is room and a spot. Returns what came, which may have been cut.
pub(super) fn give(
    director: &mut DirectorMut<'_>,
    sink: &mut OrderSink<'_>,
    phase: PhaseId,
    pace: &Pace,
    choice: Choice,
) -> Option<Choice> {
    let (level, view) = (director.level, director.view());
    let Fit { room, .. } =
        fit(view, &mut sink.planner, phase, &choice).filter(|it| it.need <= it.room)?;
    let is_squad = choice.is_squad(level);
    let (orders, bosses) = if is_squad {
        (choice.members(), choice.bosses(level))
    } else {
        (1, choice.bosses(level).min(1))
    };
    if let Err(bound) = room::check_bounds(view, orders, bosses) {
        events::wait_at(director, bound);
        return None;
    }
    let (origin, speed, warn) = (
        super::origin(view, phase),
        fields::speed(view, phase, pace),
        view.state.phases.warn(phase),
    );
    let mut streams = director.engine.group_streams;
    let mut group = Group::new(director, origin, speed, warn, &mut streams, sink);
    if is_squad {
        group.give_singly(director, &choice, Layout::default(), choice.members());
    } else if let Some(placed) =
        group.place_whole(director, choice.outer, choice.entry, Layout::default())
    {
        let count = fitting(
            choice.members(),
            level.entry(choice.entry).cost.into(),
            room,
        );
        group.give_whole(director, &placed, count);
    }
    let given = group.close(director);
    director.engine.group_streams = streams;
    (given > 0).then(|| {
        director.state.phases.extras[phase].pick = None;
        director.state.phases.count_towards_total(phase, given);
        choice.cut(given)
    })
}
