//! `at`, `when` and `whenever`, and their `every`.

use wavesmith::authoring::{Op, Rule, Trigger};

use super::eval::{self, to_count, to_ticks};
use super::visit::{LEVEL, VisitId};
use super::{actions, segments, timers};
use crate::reference::world::World;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// It has not been set off.
    Waiting,
    /// It fires next on the tick `next`, and `left` times in all; `None` is without limit.
    Firing {
        next: u64,
        /// The tick of its last firing.
        last: Option<u64>,
        left: Option<u32>,
    },
    Done,
}

#[derive(Clone)]
pub struct RuleState {
    pub progress: Progress,
    /// The time of an `at`.
    time: u64,
    /// Whether the condition of a `whenever` held on the tick before.
    held: bool,
}

/// Reads the time of each `at`, as a visit begins.
pub fn set_up(world: &mut World<'_>, visit: VisitId) {
    let rules = of(world, visit);
    let waiting = RuleState {
        progress: Progress::Waiting,
        time: 0,
        held: false,
    };
    world.visits[visit].rules = vec![waiting; rules.len()];
    for (index, rule) in rules.iter().enumerate() {
        if rule.trigger == Trigger::At {
            world.visits[visit].rules[index].time = to_ticks(eval::read(world, visit, &rule.head));
        }
    }
}

pub fn stop_all(world: &mut World<'_>, visit: VisitId) {
    for state in &mut world.visits[visit].rules {
        state.progress = Progress::Done;
    }
}

pub fn of<'a>(world: &World<'a>, visit: VisitId) -> &'a [Rule] {
    world.level.blueprint.rules_of(world.visits[visit].scope)
}

pub fn run_top_level(world: &mut World<'_>) {
    timers::sample(world, LEVEL);
    run(world, LEVEL);
}

pub fn run_segment(world: &mut World<'_>) {
    if let Some(running) = world.segments.running {
        timers::sample(world, running.visit);
        run(world, running.visit);
    }
}

/// Whether a `when` or `whenever` of the top level or the running segment reads `cleared`.
pub fn wait_for_cleared(world: &World<'_>) -> bool {
    let mut rules = of(world, LEVEL)
        .iter()
        .chain(of(world, segments::innermost(world)));
    rules.any(|rule| rule.trigger != Trigger::At && rule.head.ops.contains(&Op::Cleared))
}

pub fn run(world: &mut World<'_>, visit: VisitId) {
    for index in order_of_turns(world, visit) {
        let rule = &of(world, visit)[index];
        world.turn = Some((visit, index));
        let mut progress = world.visits[visit].rules[index].progress;
        if is_set_off(world, visit, index, rule) {
            let left = match &rule.repeat {
                None => Some(1),
                Some(repeat) => repeat
                    .times
                    .as_ref()
                    .map(|it| to_count(eval::read(world, visit, it))),
            };
            progress = Progress::Firing {
                next: world.now,
                last: None,
                left,
            };
        }
        // Until here, a `cleared` in the rule's own `until` or actions sees its earlier progress.
        world.visits[visit].rules[index].progress = fire_if_due(world, visit, index, progress);
    }
    world.turn = None;
}

/// File order, unless some fell due while their boss was away. Those that are due then run oldest first, and one that is
/// tested on every tick also has a turn before any that stands below it.
fn order_of_turns(world: &World<'_>, visit: VisitId) -> Vec<usize> {
    let (rules, stay) = (of(world, visit), &world.visits[visit]);
    let due = |index: usize| match stay.rules[index].progress {
        Progress::Waiting if rules[index].trigger == Trigger::At => {
            Some(stay.began + stay.rules[index].time)
        }
        Progress::Firing { next, .. } => Some(next),
        _ => None,
    };
    let mut timed = Vec::from_iter((0..rules.len()).filter_map(|it| Some((due(it)?, it))));
    timed.retain(|it| it.0 <= world.now);
    timed.sort_unstable();
    if timed.iter().all(|it| it.0 == world.now) {
        return (0..rules.len()).collect();
    }
    let is_tested = |&index: &usize| {
        let Rule {
            trigger, repeat, ..
        } = &rules[index];
        *trigger != Trigger::At
            || repeat
                .as_ref()
                .is_some_and(|it| it.until.is_some() || it.every.is_live())
    };
    let (mut tested, mut order) = ((0..rules.len()).filter(is_tested).peekable(), Vec::new());
    for (_, index) in timed {
        order.extend(std::iter::from_fn(|| tested.next_if(|&it| it <= index)));
        order.push(index);
    }
    order.extend(tested);
    order.dedup();
    order
}

fn is_set_off(world: &mut World<'_>, visit: VisitId, index: usize, rule: &Rule) -> bool {
    let RuleState {
        progress,
        time,
        held,
    } = world.visits[visit].rules[index];
    let is_waiting = progress == Progress::Waiting;
    match rule.trigger {
        Trigger::At => is_waiting && world.now - world.visits[visit].began >= time,
        Trigger::When => {
            is_waiting && eval::test_salted(world, visit, &rule.head, 2 * index as u64)
        }
        Trigger::Whenever => {
            let holds = eval::test(world, visit, &rule.head);
            world.visits[visit].rules[index].held = holds;
            holds && !held
        }
    }
}

fn fire_if_due(
    world: &mut World<'_>,
    visit: VisitId,
    index: usize,
    progress: Progress,
) -> Progress {
    let Progress::Firing {
        mut next,
        last,
        left,
    } = progress
    else {
        return progress;
    };
    let rule = &of(world, visit)[index];
    let until = rule
        .repeat
        .as_ref()
        .and_then(|repeat| repeat.until.as_ref());
    let is_stopped =
        until.is_some_and(|it| eval::test_salted(world, visit, it, 2 * index as u64 + 1));
    if left == Some(0) || is_stopped {
        return Progress::Done;
    }
    if let (Some(last), Some(repeat)) = (last, &rule.repeat)
        && repeat.every.is_live()
    {
        next = last + to_ticks(eval::pure(world, visit, &repeat.every)).max(1);
    }
    if world.now < next {
        return Progress::Firing { next, last, left };
    }
    actions::run(world, visit, &rule.actions);
    let left = left.map(|left| left - 1);
    match &rule.repeat {
        Some(repeat) if left != Some(0) => {
            let wait = to_ticks(eval::read(world, visit, &repeat.every)).max(1);
            Progress::Firing {
                next: world.now + wait,
                last: Some(world.now),
                left,
            }
        }
        _ => Progress::Done,
    }
}
