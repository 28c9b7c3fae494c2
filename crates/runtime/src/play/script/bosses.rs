//! Each living boss, and its way through its stages.

use alloc::vec::Vec;
use core::mem;

use super::frame::{BossRef, Frame, Owner};
use super::read::Draws;
use super::rules::{self, RuleSet, Rules, RulesPlan};
use super::timers;
use super::{actions, events, inputs, segments};
use crate::api::{Bound, Event, Ticket};
use crate::base::{BossId, IdVec, LabelId, Stage, clone_reusing_memory};
use crate::model::{Scope, Subject};
use crate::play::members::counts;
use crate::play::members::roster::Record;
use crate::play::sources::spawns;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct BossPlan {
    pub stages: Vec<RulesPlan>,
    /// The index that its first stage has in the level.
    first_stage: u32,
    /// The names that reset when it spawns, unless another of it lives.
    names: Vec<Subject>,
}

impl BossPlan {
    pub fn all(level: &CompiledLevel) -> IdVec<BossId, Self> {
        let mut count = 0;
        let plans = level.def.bosses.enumerate().map(|(boss, def)| {
            let (first_stage, stages) = (count, def.stages.len() as u32);
            count += stages;
            let scopes = (0..stages).map(|stage| Scope::Stage { boss, stage });
            let mut names = level.names_spawned_in(scopes.clone(), Vec::new());
            names.retain(|name| matches!(name, Subject::Label(_)));
            let stages = scopes.map(|scope| RulesPlan::new(level, scope));
            Self {
                stages: stages.collect(),
                first_stage,
                names,
            }
        });
        plans.collect()
    }

    /// The handle of one of its stages.
    pub fn stage(&self, stage: u32) -> Stage {
        Stage(self.first_stage.saturating_add(stage))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Boss {
    /// Those of its stage. Their frame says which boss it is.
    pub rules: Rules,
    /// It is gone, and leaves the list on its next step unless it is to respawn.
    pub ended: bool,
    pub killed: bool,
    /// Its order is still to come, because of a `warn`.
    pub announced: bool,
    /// The `as` names of the spawns that it has started.
    pub started: Vec<LabelId>,
}

clone_reusing_memory!(Boss {
    rules,
    ended,
    killed,
    started,
    announced
});

impl Boss {
    pub fn has_ticket(&self, ticket: Ticket) -> bool {
        self.rules.frame.boss.is_some_and(|it| it.ticket == ticket)
    }

    /// Whether it was killed and has an `on death` still to run, which may spawn more for this owner.
    pub fn awaits_on_death(&self, level: &CompiledLevel, owner: Owner) -> bool {
        let has_on_death = |it: BossRef| !level.def.bosses[it.boss].on_death.is_empty();
        let frame = &self.rules.frame;
        self.ended && self.killed && frame.owner == owner && frame.boss.is_some_and(has_on_death)
    }
}

/// Within a boss's block, its own kind means that one boss.
pub(super) fn own_ticket(level: &CompiledLevel, subject: Subject, frame: &Frame) -> Option<Ticket> {
    let is_own = |it: &BossRef| subject == Subject::Kind(level.def.bosses[it.boss].kind);
    frame.boss.filter(is_own).map(|boss| boss.ticket)
}

/// Whether a boss has yet to start its own spawn of a name, which another of its kind may have started.
pub(super) fn has_yet_to_start(director: DirectorRef<'_>, label: LabelId, frame: &Frame) -> bool {
    frame.boss.is_some_and(|it| {
        let mut bosses = director.state.bosses.iter();
        director.level.bosses[it.boss]
            .names
            .contains(&Subject::Label(label))
            && bosses.any(|boss| boss.has_ticket(it.ticket) && !boss.started.contains(&label))
    })
}

pub(crate) fn note_started(director: &mut DirectorMut<'_>, label: LabelId, frame: &Frame) {
    let mut bosses = director.state.bosses.iter_mut();
    if let Some(boss) = frame
        .boss
        .and_then(|it| bosses.find(|boss| boss.has_ticket(it.ticket)))
        && !boss.started.contains(&label)
    {
        boss.started.push(label);
    }
}

pub(crate) fn start(
    director: &mut DirectorMut<'_>,
    boss: BossId,
    ticket: Ticket,
    owner: Owner,
    announced: bool,
) {
    let is_same_kind = |other: &Boss| other.rules.frame.boss.is_some_and(|it| it.boss == boss);
    if !director.state.bosses.iter().any(is_same_kind) {
        counts::reset_names(director.state, &director.level.bosses[boss].names);
    }
    let boss = Some(BossRef {
        ticket,
        boss,
        stage: None,
    });
    let frame = Frame {
        boss,
        ..Frame::starting_now(director.view(), owner)
    };
    let index = director.state.bosses.len();
    let fresh = director.state.bosses.push_recycled();
    (fresh.ended, fresh.killed, fresh.announced) = (false, false, announced);
    fresh.started.clear();
    rules::enter(director, RuleSet::Boss(index), frame);
}

/// The boss that waits to respawn in place of this ticket.
pub(crate) fn absent(director: DirectorRef<'_>, ticket: Ticket) -> Option<usize> {
    director
        .state
        .bosses
        .iter()
        .position(|boss| boss.ended && !boss.killed && boss.has_ticket(ticket))
}

/// An absent boss goes on from where it was, and its minions know it by its new ticket.
pub(crate) fn resume(
    director: &mut DirectorMut<'_>,
    index: usize,
    ticket: Ticket,
    announced: bool,
) {
    let boss = &mut director.state.bosses[index];
    (boss.ended, boss.announced) = (false, announced);
    let Some(it) = &mut boss.rules.frame.boss else {
        return;
    };
    let (old, it) = (mem::replace(&mut it.ticket, ticket), *it);
    director.state.spawns.replace_boss_ticket(old, ticket);
    if let Some(stage) = it.stage.filter(|_| !announced) {
        announce_stage(director, it, stage);
    }
}

/// The order of an announced boss has come. Its clock starts now, unless it goes on in a stage.
pub(crate) fn arrive(director: &mut DirectorMut<'_>, record: &Record) {
    let Frame {
        began, distance, ..
    } = Frame::starting_now(director.view(), Owner::NOBODY);
    let Some(boss) = of_record(director, record) else {
        return;
    };
    boss.announced = false;
    match boss.rules.frame.boss {
        Some(
            it @ BossRef {
                stage: Some(stage), ..
            },
        ) => announce_stage(director, it, stage),
        _ => {
            boss.rules.frame = Frame {
                began,
                distance,
                ..boss.rules.frame
            }
        }
    }
}

fn announce_stage(director: &mut DirectorMut<'_>, it: BossRef, stage: u32) {
    let stage = director.level.bosses[it.boss].stage(stage);
    events::announce(
        director,
        Event::Stage {
            boss: it.ticket,
            stage,
        },
    );
}

/// The boss of a record, if it has one.
pub(crate) fn of_record<'a>(
    director: &'a mut DirectorMut<'_>,
    record: &Record,
) -> Option<&'a mut Boss> {
    director.level.tables.bosses[director.level.entry(record.entry).kind]?;
    director
        .state
        .bosses
        .iter_mut()
        .find(|boss| boss.has_ticket(record.ticket))
}

/// A boss that is sent away has no `on death`, however it goes.
pub(crate) fn send_away(director: &mut DirectorMut<'_>, record: &Record) {
    if let Some(boss) = of_record(director, record) {
        (boss.ended, boss.killed) = (true, false);
    }
}

#[inline]
pub(crate) fn run(director: &mut DirectorMut<'_>) {
    if !director.state.bosses.is_empty() {
        run_all(director);
    }
}

#[inline(never)]
fn run_all(director: &mut DirectorMut<'_>) {
    let running = segments::frame(director.view(), director.state.segments.current);
    let was_held_up = (director.state.bosses.iter())
        .any(|boss| boss.awaits_on_death(director.level, running.owner));
    step_each(director);
    // The segment may end in the next step, and the rules that wait for it to be cleared would never fire.
    if was_held_up
        && inputs::is_cleared(director.view(), &running)
        && rules::wait_for_cleared(director.view())
    {
        rules::run(director, RuleSet::Level);
        rules::run(director, RuleSet::Segment);
    }
}

fn step_each(director: &mut DirectorMut<'_>) {
    let mut index = 0;
    while let Some(boss) = director.state.bosses.get(index) {
        let will_respawn =
            || (director.state.respawns.pending().iter()).any(|it| boss.has_ticket(it.ticket));
        if !boss.ended {
            if !boss.announced {
                timers::sample(director, RuleSet::Boss(index));
                step_stage(director, index);
                rules::run(director, RuleSet::Boss(index));
            }
        } else if (boss.killed || !will_respawn()) && finish(director, index) {
            director.state.bosses.recycle(index);
            continue;
        }
        index += 1;
    }
}

fn step_stage(director: &mut DirectorMut<'_>, index: usize) {
    let Rules { frame, salt, .. } = director.state.bosses[index].rules;
    let Some(it) = frame.boss else { return };
    let next = it.next_stage();
    let Some(stage) = director.level.def.bosses[it.boss].stages.get(next as usize) else {
        return;
    };
    if (stage.when.as_ref()).is_none_or(|when| director.watch(when, &frame, Draws::of_ending(salt)))
    {
        stop_support(director, it);
        announce_stage(director, it, next);
        let boss = Some(BossRef {
            stage: Some(next),
            ..it
        });
        let frame = Frame {
            boss,
            ..Frame::starting_now(director.view(), frame.owner)
        };
        rules::enter(director, RuleSet::Boss(index), frame);
        timers::sample(director, RuleSet::Boss(index));
    }
}

/// Runs its `on death` if it was killed. Returns false if that has to wait.
fn finish(director: &mut DirectorMut<'_>, index: usize) -> bool {
    let boss = &director.state.bosses[index];
    let (frame, killed) = (boss.rules.frame, boss.killed);
    let Some(it) = frame.boss else { return true };
    let on_death = &director.level.def.bosses[it.boss].on_death;
    stop_support(director, it);
    director.wake_next();
    if killed && actions::must_wait(director.view(), on_death) {
        events::wait_at(director, Bound::Spawns);
        return false;
    }
    if killed {
        actions::run(
            director,
            on_death,
            &Frame {
                boss: Some(BossRef { stage: None, ..it }),
                ..frame
            },
        );
    }
    true
}

fn stop_support(director: &mut DirectorMut<'_>, stage: BossRef) {
    let defs = &director.level.def.spawns;
    spawns::stop(director, |_, run| {
        run.frame.boss == Some(stage) && defs[run.spawn].is_support()
    });
}
