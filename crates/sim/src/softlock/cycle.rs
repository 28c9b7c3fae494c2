//! Finds a run that only repeats itself, such as one in which a `whenever` refills the segment each time that it
//! is cleared.
//!
//! A state that comes again will go on coming, provided that nothing outside it has a say. So this is tried
//! only where no expression reads a clock, the game or a draw, and no table is picked from.

use wavesmith::authoring::{
    Action, Blueprint, BossId, Cast, Expr, Op, Rule, Scope, SpawnId, Trigger,
};
use wavesmith::{Activity, Ratio, Reason, Segment, Source};

use crate::Playthrough;

/// How many steps one turn of a cycle may take.
const LONGEST: usize = 96;

/// All that decides what follows, with times counted from the present.
#[derive(PartialEq)]
struct State {
    waits: Vec<(Activity, Reason)>,
    bosses: Vec<(BossId, bool)>,
    inputs: Vec<Ratio>,
    members: Vec<(Option<SpawnId>, u32, u64, u128)>,
}

/// Plays on for one turn of a cycle. If there is one, returns a spawn that holds up the segment and comes in it.
pub(super) fn find(run: &mut Playthrough<'_>, segment: Segment) -> Option<SpawnId> {
    let level = run.director().level().clone();
    let def = level.blueprint();
    let inputs = inputs_if_self_contained(def, segment)?;
    // An order that is only announced does not show in the state.
    for _ in 0..LONGEST {
        if !run.has_announced_members() {
            break;
        } else if run.next_change(u64::MAX)?.leaves_segment() {
            return None;
        }
    }
    let (start, alive) = (State::of(run, &inputs)?, run.director().head_count());
    let mut culprit = None;
    for _ in 0..LONGEST {
        let step = run.next_change(u64::MAX)?;
        if step.leaves_segment() {
            return None;
        }
        let mut spawns = step.orders.iter().filter_map(|it| spawn_of(it.source));
        culprit = culprit.or_else(|| spawns.find(|&spawn| recurs_in(def, segment, spawn)));
        if culprit.is_some()
            && step.alive == alive
            && State::of(run, &inputs).as_ref() == Some(&start)
        {
            return culprit;
        }
    }
    None
}

fn spawn_of(source: Source) -> Option<SpawnId> {
    match source {
        Source::Spawn { spawn, .. } => Some(SpawnId::from_index(spawn as usize)),
        _ => None,
    }
}

/// Whether a spawn that `cleared` waits for is started by a `whenever` of the segment, or by a boss.
fn recurs_in(def: &Blueprint, segment: Segment, spawn: SpawnId) -> bool {
    let starts = |action: &Action| action.as_spawn() == Some(spawn);
    let mut whenevers =
        (def.segments[segment].rules.iter()).filter(|it| it.trigger == Trigger::Whenever);
    let mut in_bosses = def
        .scopes()
        .filter(|it| !matches!(it, Scope::Level | Scope::Segment(_)));
    !def.spawns[spawn].is_support()
        && (whenevers.any(|rule| rule.actions.iter().any(starts))
            || in_bosses.any(|scope| def.actions_of(scope).any(starts)))
}

/// The inputs that could be read while a segment runs, or `None` if anything but the state could decide
/// what happens.
fn inputs_if_self_contained(def: &Blueprint, segment: Segment) -> Option<Vec<Op>> {
    let until = def.segments[segment].until.as_ref();
    // Such a segment ends when the player is overrun, and so is meant to go on for a good one.
    if until.is_some_and(|it| {
        it.ops
            .iter()
            .any(|op| matches!(op, Op::AliveInLevel | Op::Alive(_) | Op::Remaining))
    }) {
        return None;
    }
    let mut exprs = Vec::from_iter(
        until
            .into_iter()
            .chain(&def.segments[segment].cap)
            .chain(&def.computed_cap),
    );
    exprs.extend(
        def.bosses
            .iter()
            .flat_map(|it| &it.stages)
            .flat_map(|it| &it.when),
    );
    for scope in def
        .scopes()
        .filter(|&it| !matches!(it, Scope::Segment(other) if other != segment))
    {
        for Rule { head, repeat, .. } in def.rules_of(scope) {
            exprs.push(head);
            exprs.extend(
                repeat
                    .iter()
                    .flat_map(|it| it.until.iter().chain(&it.times).chain([&it.every])),
            );
        }
        for action in def.actions_of(scope) {
            match action {
                Action::Goto(_) => return None,
                Action::If { condition, .. } => exprs.push(condition),
                &Action::Spawn(spawn) => exprs.extend(timing_of(def, spawn)?),
                _ => {}
            }
        }
    }
    let mut inputs = Vec::new();
    for &op in exprs.into_iter().flat_map(|expr| &expr.ops) {
        match op {
            Op::Cleared
            | Op::AliveInLevel
            | Op::Alive(_)
            | Op::Spawned(_)
            | Op::Dead(_)
            | Op::Remaining
            | Op::Reached(_) => inputs.push(op),
            Op::Number(_) | Op::Round => {}
            _ if op.arity() > 0 && !op.is_draw() => {}
            _ => return None,
        }
    }
    Some(inputs)
}

/// The expressions that decide when a spawn gives how many. `None` if a table or the focus has a say.
fn timing_of(def: &Blueprint, spawn: SpawnId) -> Option<impl Iterator<Item = &Expr>> {
    use wavesmith::authoring::Pacing::{Every, Over};
    let spawn = &def.spawns[spawn];
    let fields = [
        &spawn.delay,
        &spawn.batch,
        &spawn.cap,
        &spawn.gate,
        &spawn.warn,
    ]
    .into_iter()
    .flatten();
    let pacing = spawn.pacing.iter().map(|(Every(time) | Over(time))| time);
    matches!(spawn.cast, Cast::Named(_)).then(|| fields.chain(pacing).chain(spawn.count.exact()))
}

impl State {
    /// `None` if something is under way whose progress does not show.
    fn of(run: &Playthrough<'_>, inputs: &[Op]) -> Option<Self> {
        let director = Some(run.director()).filter(|_| !run.has_announced_members())?;
        let (def, inspection) = (director.level().blueprint(), director.inspect(&run.spots()));
        let mut waits = Vec::new();
        for wait in inspection.waits() {
            let reason = match wait.status.reason.clone() {
                Reason::NoSpot => return None,
                Reason::NotUntil(tick) => Reason::NotUntil(tick.saturating_sub(director.now())),
                reason => reason,
            };
            match wait.status.activity {
                Activity::Phase(_) | Activity::Camp(_) if reason == Reason::Ended => {}
                Activity::Phase(_) | Activity::Camp(_) => return None,
                // It names a ticket, which differs each time. The rules of its stage are listed too.
                Activity::Stage { .. } => {}
                Activity::Rule { scope, rule, .. }
                    if (def.rules_of(scope)[rule as usize].repeat.iter())
                        .any(|it| it.times.is_some())
                        && !matches!(reason, Reason::Condition { .. }) =>
                {
                    return None;
                }
                activity => waits.push((activity, reason)),
            }
        }
        let read = |&op: &Op| inspection.read(&[op], inspection.running());
        Some(Self {
            waits,
            bosses: inspection.bosses().collect(),
            inputs: inputs.iter().map(read).collect(),
            members: (run.living())
                .map(|(source, left, age, effort)| (spawn_of(source), left, age, effort))
                .collect(),
        })
    }
}
