//! A closer look at a director than [`Director::why`] gives, for the tools that explain it and that search
//! for softlocks. Like [`authoring`](crate::authoring), it may change in any release.

use alloc::vec::Vec;

use super::Director;
use crate::api::{Activity, Reason, Status};
use crate::base::{BossId, PhaseId, Ratio};
use crate::model::eval::DrawSource;
use crate::model::{Op, Spots, Trigger};
use crate::play::script::frame::Frame;
use crate::play::script::rules::RuleSet;
use crate::play::script::{reasons, segments};
use crate::play::sources::pick::{Planner, Scratch};
use crate::play::sources::{camps, phases, spawns};
use crate::play::{CompiledLevel, DirectorRef, DirectorState, tick};

/// A copy of a director, as it will be when its next tick decides what each source does.
pub struct Inspection<'a> {
    level: &'a CompiledLevel,
    copy: DirectorState,
    waits: Vec<Wait>,
}

/// One of the answers of [`Director::why`], with more about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wait {
    /// The answer.
    pub status: Status,
    /// Where its expressions are read.
    pub context: Context,
    /// Whether the running segment, or else the top level, is not `cleared` until this has finished.
    pub holds_cleared: bool,
}

/// The visit to the level, a segment or a stage whose `time`, `round` and `cleared` an expression reads.
#[derive(Clone, Copy, Debug)]
pub struct Context(Frame);

impl Context {
    /// Whether it belongs to a boss.
    pub fn is_in_boss(self) -> bool {
        self.0.boss.is_some()
    }
}

#[doc(hidden)]
impl Director {
    /// Copies the state, so it takes as long as [`why`](Self::why).
    pub fn inspect(&self, spots: &Spots<'_>) -> Inspection<'_> {
        let (level, mut copy) = (self.level.compiled(), self.live.clone());
        let director = &mut copy.edit(level);
        let planner = &mut Planner::new(Some(spots), Scratch::default());
        tick::look_ahead(director, planner);
        let waits = waits(director.view(), planner);
        Inspection { level, copy, waits }
    }

    /// About how many things a tick has to look at, if it is not slept through.
    #[inline]
    pub fn workload(&self) -> usize {
        self.view().map_or(0, |view| {
            let (level, state) = (view.level, view.state);
            let watched = |set: RuleSet| {
                set.scope(state)
                    .map_or(0, |scope| level.rules_of(scope).watcher_count())
            };
            let of_bosses = (0..state.bosses.len()).map(|boss| 1 + watched(RuleSet::Boss(boss)));
            watched(RuleSet::Level)
                + watched(RuleSet::Segment)
                + of_bosses.sum::<usize>()
                + state.spawns.active_count()
                + phases::running_count(view)
        })
    }
}

impl Inspection<'_> {
    fn view(&self) -> DirectorRef<'_> {
        (self.copy.view(self.level)).expect("looking ahead gives any director a script's state")
    }

    /// Everything that is under way or may yet begin, in the order of [`Director::why`].
    pub fn waits(&self) -> &[Wait] {
        &self.waits
    }

    /// The top level's context.
    pub fn top_level(&self) -> Context {
        Context(Frame::level())
    }

    /// That of the running segment, or else of the top level.
    pub fn running(&self) -> Context {
        let view = self.view();
        Context(segments::frame(view, view.state.segments.current))
    }

    /// Whether a context is of a segment's round that has ended.
    pub fn is_past(&self, Context(frame): Context) -> bool {
        let segments = &self.view().state.segments;
        (frame.owner.segment).is_some_and(|it| !segments.is_current(it, frame.owner.visit))
    }

    /// The value of the last operand in `ops`, with each draw at its low end.
    pub fn read(&self, ops: &[Op], Context(frame): Context) -> Ratio {
        self.view().evaluate(ops, &frame, DrawSource::Least).value
    }

    /// Each boss that lives or has yet to run its `on death`, and whether it holds up `cleared`.
    pub fn bosses(&self) -> impl Iterator<Item = (BossId, bool)> {
        let owner = self.running().0.owner;
        let frames = self.view().state.bosses.iter().map(|boss| boss.rules.frame);
        frames.filter_map(move |frame| Some((frame.boss?.boss, frame.owner == owner)))
    }

    /// Each `whenever` whose condition still holds from its last firing. [`waits`](Self::waits) leaves them out.
    pub fn spent_rules(&self) -> Vec<Activity> {
        let (view, mut spent) = (self.view(), Vec::new());
        for set in RuleSet::running(view.state) {
            let Some(scope) = set.scope(view.state) else {
                continue;
            };
            let each = view
                .level
                .def
                .rules_of(scope)
                .iter()
                .zip(&set.get(view.state).states);
            for (rule, (def, state)) in (0..).zip(each) {
                if def.trigger == Trigger::Whenever && state.held && state.due.is_none() {
                    spent.push(Activity::Rule { scope, rule });
                }
            }
        }
        spent
    }

    /// Whether a `goto` waits for the next tick.
    pub fn is_about_to_jump(&self) -> bool {
        self.view().state.segments.jump.is_some()
    }

    /// The present scroll speed, the one that it is changing to, and the ticks until it has.
    pub fn scroll(&self) -> (Ratio, Ratio, u64) {
        let (scroll, now) = (&self.view().state.scroll, self.view().now());
        (scroll.speed(now), scroll.to, scroll.curve_left(now))
    }
}

fn waits(view: DirectorRef<'_>, planner: &mut Planner<'_>) -> Vec<Wait> {
    let state = view.state;
    let running = segments::frame(view, state.segments.current);
    let wait = |status, frame, holds_cleared| Wait {
        status,
        context: Context(frame),
        holds_cleared,
    };
    let mut waits = Vec::new();
    for (status, run) in spawns::statuses(view, planner).zip(state.spawns.unfinished()) {
        waits.push(wait(status, run.frame, run.frame.owner == running.owner));
    }
    let mut sources = Vec::from_iter(phases::statuses(view, planner));
    sources.extend(camps::statuses(view, planner));
    for status in sources {
        let Activity::Phase(phase) = status.activity else {
            waits.push(wait(status, Frame::level(), false));
            continue;
        };
        let clock = view.level.def.phases[PhaseId(phase)].segment;
        let holds = clock == state.segments.current && status.reason != Reason::Ended;
        waits.push(wait(status, segments::frame(view, clock), holds));
    }
    for set in RuleSet::running(state) {
        let rules = set.get(state);
        let is_running_scope = rules.frame.boss.is_none() && rules.frame.owner == running.owner;
        for status in reasons::rules(view, set) {
            let holds = matches!(status.activity, Activity::Rule { scope, rule }
                    if rules.rule_holds_cleared(rule as usize, view.level.rules_of(scope)));
            waits.push(wait(status, rules.frame, holds && is_running_scope));
        }
    }
    for status in reasons::stages(view).chain(reasons::segment_end(view)) {
        let boss = state.bosses.iter().find(
            |it| matches!(status.activity, Activity::Stage { boss, .. } if it.has_ticket(boss)),
        );
        waits.push(wait(
            status,
            boss.map_or(running, |it| it.rules.frame),
            false,
        ));
    }
    waits
}
