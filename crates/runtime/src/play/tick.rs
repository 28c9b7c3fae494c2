//! The order of things within one tick.

use alloc::vec::Vec;
use core::mem;

use super::changes;
use super::members::reports::{self, Deaths};
use super::members::with;
use super::progress::Reader;
use super::script::frame::Frame;
use super::script::rules::{self, RuleSet};
use super::script::timers;
use super::script::{bosses, events, segments};
use super::sources::announcements;
use super::sources::group::OrderSink;
use super::sources::pick::Planner;
use super::sources::{camps, phases, respawns, room, spawns};
use super::{DirectorMut, DirectorRef};
use crate::api::{Event, SpawnOrder};
use crate::base::NEVER;
use crate::model::Spots;

pub(crate) fn run(director: &mut DirectorMut<'_>, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
    let (level, now) = (director.level, director.now());
    (director.engine.wake, director.state.watches_members) = (NEVER, false);
    director.engine.ledger.open_entries(&level.plan, now);
    director.wake_at(director.engine.ledger.next_opening(&level.plan));
    let planner = Planner::new(Some(spots), mem::take(&mut director.state.scratch));
    let sink = &mut OrderSink::new(orders, planner);
    let has_restarted = events::begin_tick(director);
    reports::assign_deaths(director);
    // The rules go on from the checkpoint, so they must not find the level empty.
    if has_restarted {
        respawns::give(director, sink);
    }

    if !director.state.begun {
        director.state.begun = true;
        director.state.reader = Reader::Entering;
        room::read_level_cap(director);
        with::start(director, level.def.with, &Frame::level());
        rules::enter(director, RuleSet::Level, Frame::level());
        director.state.reader = Reader::Other;
    }
    timers::sample(director, RuleSet::Level);
    rules::run(director, RuleSet::Level);
    segments::begin(director);
    timers::sample(director, RuleSet::Segment);
    rules::run(director, RuleSet::Segment);
    bosses::run(director);
    segments::step(director);

    // Every `while` and live value is read before any order, which conditions see only on the next tick.
    prepare_sources(director);
    announcements::give(director, sink);
    if !director.state.respawns.pending().is_empty() {
        respawns::give(director, sink);
    }
    if director.state.spawns.active_count() > 0 {
        spawns::give(director, sink);
    }
    phases::give(director, sink);
    if director.state.camps.is_any_ready() {
        camps::give(director, sink);
    }
    director.wake_at(now.saturating_add(sink.planner.lasts));
    mem::swap(&mut director.state.scratch, &mut sink.planner.scratch);

    if !director.state.finished && has_finished(director.view()) {
        director.state.finished = true;
        events::announce(director, Event::Finished);
    }
    director.state.log.end_tick();

    let counts_matter = counts_of_members_matter(director.view());
    if counts_matter && sink.has_orders() {
        director.wake_next();
    }
    director.state.deaths = Deaths {
        are_only_counted: level.phases.only_counts_deaths
            && director.state.bosses.is_empty()
            && director.state.announcements.is_empty(),
        wake_the_director: counts_matter || phases::are_listening(director.view()),
    };
}

/// Whether anything but a phase could act on a change in what is alive. If not, members come and go without a further
/// tick being run.
fn counts_of_members_matter(director: DirectorRef<'_>) -> bool {
    let state = director.state;
    // An entry's `while` and live weight are read by whichever phase picks, and not kept track of.
    state.watches_members
        || director.level.tables.has_scripted_picks
        || state.spawns.active_count() > 0
        || state.camps.is_any_ready()
        || !state.bosses.is_empty()
        || !state.respawns.pending().is_empty()
        || state.log.waiting != 0
}

fn prepare_sources(director: &mut DirectorMut<'_>) {
    if director.level.has_live_caps {
        room::read_live_caps(director);
    }
    if director.level.spawn_facts.any_follows_play {
        spawns::prepare(director);
    }
    phases::prepare(director);
    if !director.level.def.camps.is_empty() {
        camps::prepare(director);
    }
}

/// Takes those of the next tick's steps that decide what a source waits for. It is run on a copy.
pub(crate) fn look_ahead(director: &mut DirectorMut<'_>, planner: &mut Planner<'_>) {
    director
        .engine
        .ledger
        .open_entries(&director.level.plan, director.engine.now);
    reports::assign_deaths(director);
    prepare_sources(director);
    spawns::renew_reservations(director, planner);
}

/// Makes a copy of the state at a checkpoint ready to play again.
pub(crate) fn restart(director: &mut DirectorMut<'_>) {
    director.state.log.replay_checkpoint(&director.level.def);
    reports::remove_all(director, true);
    // The game's scene is not the checkpoint's.
    changes::note_all(director);
    // The group numbers have moved on, perhaps past something that is still listed.
    director.state.roster.forget_removed();
}

pub(super) fn has_finished(director: DirectorRef<'_>) -> bool {
    let (def, state) = (&director.level.def, director.state);
    let mut unfinished = state.spawns.unfinished();
    if !state.respawns.pending().is_empty() || announcements::hold_up_the_end(director) {
        false
    } else if def.segments.is_empty() {
        unfinished.next().is_none()
            && def.camps.is_empty()
            && state.bosses.is_empty()
            && !state.rules.has_timers()
            && phases::have_ended(director, None)
    } else {
        state.segments.current.is_none() && unfinished.all(|run| def.spawns[run.spawn].is_support())
    }
}
