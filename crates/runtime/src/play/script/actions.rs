//! What a rule does.

use super::frame::Frame;
use super::{bosses, events, scroll};
use crate::api::{Event, Target};
use crate::base::{EmitId, MAX_SPAWNS, Ratio};
use crate::model::{Action, Subject};
use crate::play::changes;
use crate::play::members::roster::Record;
use crate::play::members::{belongs, reports};
use crate::play::sources::{phases, respawns, spawns};
use crate::play::{DirectorMut, DirectorRef};

/// Whether some actions spawn, and too many spawns are unfinished.
pub(super) fn must_wait(director: DirectorRef<'_>, actions: &[Action]) -> bool {
    director.state.spawns.active_count() >= MAX_SPAWNS as usize
        && actions
            .iter()
            .any(|action| matches!(action, Action::Spawn(_)))
}

pub(super) fn run(director: &mut DirectorMut<'_>, mut actions: &[Action], frame: &Frame) {
    let plan = &director.level.plan;
    director.wake_next();
    while let Some(action) = actions.split_off_first() {
        match *action {
            Action::Spawn(spawn) => spawns::start(director, spawn, frame),
            Action::Dismiss(subject) => dismiss(director, subject, frame),
            Action::Emit(id) => emit(director, id, frame),
            Action::Set { signal, ref value } => {
                let value = director.read(value, frame);
                changes::set_signal(director, signal, value);
            }
            Action::Weight { entry, ref value } => {
                let weight = director.read_count(value, frame);
                if let Some(index) = plan.ids.index(entry) {
                    director.engine.ledger.set_weight(plan, index, weight);
                }
            }
            Action::Scroll(ref def) => scroll::set(director, Some(def), frame),
            Action::Checkpoint(checkpoint) => {
                director.state.reached[checkpoint] = true;
                events::announce_checkpoint(director, checkpoint);
            }
            Action::Goto(segment) => director.state.segments.go_to(&director.level.def, segment),
            Action::Else { length } => actions = actions.get(length as usize..).unwrap_or_default(),
            Action::If {
                ref condition,
                length,
            } => {
                if director.read(condition, frame) == Ratio::ZERO {
                    actions = actions.get(length as usize..).unwrap_or_default();
                }
            }
        }
    }
}

fn emit(director: &mut DirectorMut<'_>, emit: EmitId, frame: &Frame) {
    let first = director.state.log.values.len();
    for value in &director.level.def.emits[emit].values {
        let value = director.read(value, frame);
        director.state.log.values.push(value);
    }
    events::announce_emit(director, emit, first, frame.boss.map(|boss| boss.ticket));
}

fn dismiss(director: &mut DirectorMut<'_>, subject: Subject, frame: &Frame) {
    let level = director.level;
    let own = bosses::own_ticket(level, subject, frame);
    let is_meant = |director: DirectorRef<'_>, record: &Record| match own {
        Some(ticket) => record.ticket == ticket,
        None => belongs(director, record, subject),
    };
    reports::dismiss(director, is_meant);
    respawns::cancel(director, is_meant);
    match subject {
        _ if own.is_some() => {}
        Subject::Table(_) => {}
        Subject::Label(label) => {
            spawns::stop(director, |director, run| run.label(director) == Some(label))
        }
        Subject::Phase(phase) => phases::stop(director, phase),
        Subject::Camp(camp) => director.state.camps.stop(camp),
        Subject::Kind(kind) => spawns::stop(director, |_, run| {
            level.spawns[run.spawn]
                .squad
                .iter()
                .any(|&entry| level.entry(entry).kind == kind)
        }),
    }
    events::announce(
        director,
        Event::Dismiss {
            target: Target(subject),
        },
    );
}
