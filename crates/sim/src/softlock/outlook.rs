//! Works out all that could still happen in a run, for as long as its segment lasts.
//!
//! It starts from nothing happening, and adds whatever could until no more can be added. The game may set any
//! signal, move the focus and offer spots, and the player may kill anything at any time. Every doubt counts
//! as "it could", so what is left out is certain not to happen.

use std::cell::Cell;
use std::collections::BTreeSet;

use wavesmith::authoring::{
    Action, Blueprint, BossId, Cast, Context, Expr, Inspection, Op, PhaseId, Scope, SpawnId,
    Subject, Trigger, Wait,
};
use wavesmith::{Activity, Checkpoint, Director, Kind, Ratio, Reason};

use super::inputs::{reads_game, reads_health};

/// The steps that one outlook may take. Past them, it proves nothing.
const MAX_STEPS: u64 = 200_000;

pub(super) struct Outlook<'a> {
    pub def: &'a Blueprint,
    pub director: &'a Director,
    pub now: &'a Inspection<'a>,
    pub waits: &'a [Wait],
    /// For each of `waits`, whether it is a source that could give more members.
    pub gives: Vec<bool>,
    pub possible: Possible,
    pub can_clear: bool,
    /// The director sleeps for ever and nobody is alive, and nothing has been found that would change that.
    /// So only what reads the game's inputs can change at all.
    pub is_at_rest: bool,
    steps: Cell<u64>,
}

/// What actions could do.
#[derive(Default)]
pub(super) struct Possible {
    pub spawns: BTreeSet<SpawnId>,
    pub dismissals: BTreeSet<Subject>,
    pub checkpoints: BTreeSet<Checkpoint>,
    /// The ids of entries.
    pub weights: BTreeSet<u32>,
    /// Without bound, unlike a view that is only slowing down.
    pub scrolls_forward: bool,
    pub scrolls_back: bool,
    pub jumps: bool,
}

impl<'a> Outlook<'a> {
    /// `has_spawned` says whether the run has had a member of a kind. `None` if the level is too large.
    pub(super) fn new(
        director: &'a Director,
        now: &'a Inspection<'a>,
        has_spawned: impl Fn(Kind) -> bool,
    ) -> Option<Self> {
        let ((_, final_speed, _), waits) = (now.scroll(), now.waits());
        let mut outlook = Self {
            def: director.level().blueprint(),
            director,
            now,
            waits,
            gives: vec![false; waits.len()],
            possible: Possible {
                scrolls_forward: final_speed > Ratio::ZERO,
                scrolls_back: final_speed < Ratio::ZERO,
                jumps: now.is_about_to_jump(),
                ..Possible::default()
            },
            can_clear: false,
            is_at_rest: director.next_wake() == u64::MAX && director.head_count() == 0,
            steps: Cell::new(0),
        };
        let mut found = outlook.found();
        outlook.add_stages_that_wait_for_health(has_spawned);
        loop {
            outlook.is_at_rest &= outlook.found() == found;
            let before = (outlook.found(), outlook.can_clear);
            found = before.0;
            outlook.add_sources();
            outlook.add_rules();
            outlook.add_bosses();
            outlook.can_clear =
                outlook.stuck_holders().next().is_none() && outlook.undying_boss().is_none();
            if outlook.steps.get() > MAX_STEPS {
                return None;
            } else if outlook.possible.jumps || (outlook.found(), outlook.can_clear) == before {
                return Some(outlook);
            }
        }
    }

    /// How many things have been found that could happen.
    fn found(&self) -> usize {
        let it = &self.possible;
        let flags = [it.scrolls_forward, it.scrolls_back, it.jumps];
        let sets = it.spawns.len() + it.dismissals.len() + it.checkpoints.len() + it.weights.len();
        sets + self.gives.iter().chain(&flags).filter(|&&it| it).count()
    }

    /// Counts steps, and says whether there is time for more.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get() + steps as u64);
        self.steps.get() <= MAX_STEPS
    }

    /// Whether a condition that is false now could come to hold.
    pub(super) fn could_turn_true(&self, condition: &Expr, context: Context) -> bool {
        (!self.is_at_rest || reads_game(self.def, condition))
            && self.bounds(condition, context).can_hold()
    }

    /// The same for a `when` or an `until`. The players report no health, so one that reads it might have held
    /// with a real game.
    pub(super) fn could_trigger(&self, condition: &Expr, context: Context) -> bool {
        reads_health(self.def, condition) || self.could_turn_true(condition, context)
    }

    /// The players skip the stages that wait for a boss's health, so whatever those do might have happened.
    fn add_stages_that_wait_for_health(&mut self, has_spawned: impl Fn(Kind) -> bool) {
        let def = self.def;
        for (boss, it) in def
            .bosses
            .enumerate()
            .filter(|(_, it)| has_spawned(it.kind))
        {
            let mut is_skipped = false;
            for (stage, it) in (0..).zip(&it.stages) {
                is_skipped |= it.when.as_ref().is_some_and(|when| reads_health(def, when));
                let rules = def.rules_of(Scope::Stage { boss, stage }).iter();
                for rule in rules.filter(|rule| is_skipped || reads_health(def, &rule.head)) {
                    self.add_actions(&rule.actions, None);
                }
            }
        }
    }

    fn add_sources(&mut self) {
        for (index, wait) in self.waits.iter().enumerate() {
            self.gives[index] = self.gives[index] || self.could_give(wait);
        }
    }

    fn add_rules(&mut self) {
        let (def, mut listed) = (self.def, BTreeSet::new());
        for wait in self.waits {
            if let Activity::Rule { scope, rule, .. } = wait.status.activity
                && !wait.context.is_in_boss()
            {
                listed.insert((scope, rule as usize));
                let rule = &def.rules_of(scope)[rule as usize];
                let is_waiting = matches!(wait.status.reason, Reason::Condition { .. });
                if !is_waiting || self.could_trigger(&rule.head, wait.context) {
                    self.add_actions(&rule.actions, Some(wait.context));
                }
            }
        }
        // A `whenever` that holds is not listed, and fires again only if it first turns false.
        let segment = self.director.progress().segment;
        let segment = segment.map(|it| (Scope::Segment(it), self.now.running()));
        for (scope, context) in [(Scope::Level, self.now.top_level())]
            .into_iter()
            .chain(segment)
        {
            self.spend(def.rules_of(scope).len());
            for (index, rule) in def.rules_of(scope).iter().enumerate() {
                if rule.trigger == Trigger::Whenever
                    && !listed.contains(&(scope, index))
                    && self.could_trigger(&rule.head, context)
                    && !self.bounds(&rule.head, context).must_hold()
                {
                    self.add_actions(&rule.actions, Some(context));
                }
            }
        }
    }

    /// A boss that lives or could come might do anything in its block.
    fn add_bosses(&mut self) {
        let present: BTreeSet<BossId> = self.now.bosses().map(|(boss, _)| boss).collect();
        for (boss, it) in self.def.bosses.enumerate() {
            if present.contains(&boss) || self.could_get_members(Subject::Kind(it.kind)) {
                let rules = it.stages.iter().flat_map(|stage| &stage.rules);
                rules.for_each(|rule| self.add_actions(&rule.actions, None));
                self.add_actions(&it.on_death, None);
            }
        }
    }

    /// Without a context, every `if` could hold.
    fn add_actions(&mut self, mut actions: &[Action], context: Option<Context>) {
        self.spend(actions.len());
        while let Some(action) = actions.split_off_first() {
            match *action {
                Action::Spawn(spawn) => drop(self.possible.spawns.insert(spawn)),
                Action::Dismiss(subject) => drop(self.possible.dismissals.insert(subject)),
                Action::Checkpoint(checkpoint) => _ = self.possible.checkpoints.insert(checkpoint),
                Action::Weight { entry, ref value } => {
                    if value
                        .as_constant()
                        .is_none_or(|weight| weight >= Ratio::ONE)
                    {
                        self.possible.weights.insert(entry);
                    }
                }
                Action::Scroll(ref scroll) => {
                    let present = scroll.over.as_ref().map(|_| Some(self.now.scroll().0));
                    let from = scroll.from.as_ref().map(Expr::as_constant).or(present);
                    for speed in from.into_iter().chain([scroll.to.as_constant()]) {
                        self.possible.scrolls_forward |= speed.is_none_or(|it| it > Ratio::ZERO);
                        self.possible.scrolls_back |= speed.is_none_or(|it| it < Ratio::ZERO);
                    }
                }
                Action::Goto(_) => self.possible.jumps = true,
                Action::If {
                    ref condition,
                    length,
                } => {
                    let never = |context| !self.bounds(condition, context).can_hold();
                    if !reads_health(self.def, condition) && context.is_some_and(never) {
                        actions = actions.get(length as usize..).unwrap_or_default();
                    }
                }
                // Any signal could take any value already, and any `else` could run.
                Action::Emit(_) | Action::Set { .. } | Action::Else { .. } => {}
            }
        }
    }

    /// What holds up `cleared` and can never finish.
    pub(super) fn stuck_holders(&self) -> impl Iterator<Item = &'a Wait> {
        let waits = self.waits.iter().enumerate();
        waits.filter_map(|(index, wait)| {
            (wait.holds_cleared && !self.could_finish(index)).then_some(wait)
        })
    }

    /// Whether one of `waits` could come to an end.
    pub(super) fn could_finish(&self, index: usize) -> bool {
        let wait = &self.waits[index];
        match wait.status.activity {
            Activity::Spawn { spawn, left, .. } => {
                let spawn = SpawnId::from_index(spawn as usize);
                let ends_with_its_stage =
                    wait.context.is_in_boss() && self.def.spawns[spawn].is_support();
                left.is_some() && self.gives[index]
                    || ends_with_its_stage
                    || self.could_be_dismissed(spawn)
            }
            Activity::Phase(phase) => {
                let id = PhaseId::from_index(phase as usize);
                let phase = &self.def.phases[id];
                // A `total` of 0 ends a phase as it starts.
                let has_yet_to_start = matches!(wait.status.reason, Reason::NotUntil(_));
                phase.plain.end != u64::MAX
                    || wait.status.reason == Reason::Ended
                    || phase.total.is_some() && (self.gives[index] || has_yet_to_start)
                    || self.possible.dismissals.contains(&Subject::Phase(id))
            }
            Activity::Rule { scope, rule, .. } => {
                let repeat = self.def.rules_of(scope)[rule as usize].repeat.as_ref();
                let could_stop = |until| self.could_trigger(until, wait.context);
                repeat.is_none_or(|it| {
                    it.times.is_some() || it.until.as_ref().is_some_and(could_stop)
                })
            }
            _ => true,
        }
    }

    pub(super) fn could_be_dismissed(&self, spawn: SpawnId) -> bool {
        let spawn = &self.def.spawns[spawn];
        self.possible
            .dismissals
            .iter()
            .any(|&subject| match subject {
                _ if !self.spend(1) => true,
                Subject::Label(label) => spawn.label == Some(label),
                Subject::Kind(_) => {
                    matches!(spawn.cast, Cast::Named(_)) && self.def.spawn_gives(spawn, subject)
                }
                _ => false,
            })
    }

    /// The spawn by which a boss that holds up `cleared` always comes back when it is killed.
    pub(super) fn undying_boss(&self) -> Option<SpawnId> {
        let holding: BTreeSet<_> = self.now.bosses().filter(|&(_, holds)| holds).collect();
        let mut bosses = holding
            .into_iter()
            .filter(|_| self.possible.dismissals.is_empty());
        bosses.find_map(|(boss, _)| {
            let boss = &self.def.bosses[boss];
            let sure = (boss.on_death.iter()).take_while(|it| !matches!(it, Action::If { .. }));
            sure.filter_map(Action::as_spawn).find(|&id| {
                let spawn = &self.def.spawns[id];
                let count = spawn.count.exact().and_then(Expr::as_constant);
                count.is_some_and(|count| count >= Ratio::ONE)
                    && !spawn.is_support()
                    && matches!(spawn.cast, Cast::Named(_))
                    && self.def.spawn_gives(spawn, Subject::Kind(boss.kind))
            })
        })
    }

    /// Whether a condition would be free to hold if only `cleared` could.
    pub(super) fn waits_only_for_cleared(&self, condition: &Expr, context: Context) -> bool {
        condition.ops.contains(&Op::Cleared)
            && self.bounds_if_clearable(condition, context).can_hold()
    }
}
