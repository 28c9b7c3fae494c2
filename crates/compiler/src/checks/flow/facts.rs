//! What can fire, and what can finish.

use wavesmith::authoring::{
    Cast, Count, Expr, Item, Op, PhaseId, Scope, SpawnId, Subject, Trigger, Unit,
};
use wavesmith::{Ratio, Segment};

use super::bounds::Bounds;
use super::{Flow, Source};

/// Where and when an expression is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub scope: Scope,
    pub time: Bounds,
    pub can_clear: bool,
    /// What to pretend can be anything, to learn whether it is to blame.
    pub waived: Option<Cause>,
}

/// Why a condition may never hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// It waits for something to finish, or for a checkpoint.
    Waiting,
    Distance,
    Round,
}

impl View {
    /// At any time in a scope.
    pub fn of(scope: Scope) -> Self {
        Self {
            scope,
            time: Bounds::at_least(0),
            can_clear: true,
            waived: None,
        }
    }

    /// As a spawn's `while` sees things: unless the spawn stops with its scope, it may outlive it.
    pub fn of_gate(scope: Scope, is_support: bool) -> Self {
        Self::of(if is_support { scope } else { Scope::Level })
    }

    pub fn waiving(self, cause: Cause) -> Self {
        Self {
            waived: Some(cause),
            ..self
        }
    }
}

impl Flow<'_, '_, '_> {
    /// Starts from nothing having fired, and marks what can until no more can.
    pub(super) fn settle(&mut self) {
        let mut sites: Vec<_> = (0..self.sites.len()).collect();
        let mut gates: Vec<_> = self
            .unpaused
            .ids()
            .filter(|&spawn| !self.unpaused[spawn])
            .collect();
        loop {
            let before = sites.len() + gates.len();
            sites.retain(|&site| {
                self.fires[site] = self.can_fire(site);
                !self.fires[site]
            });
            gates.retain(|&spawn| {
                self.unpaused[spawn] = self.can_get_past_gate(spawn);
                !self.unpaused[spawn]
            });
            // Sweeping both ways settles a chain of rules at once, in whichever order it was written.
            sites.reverse();
            gates.reverse();
            if sites.len() + gates.len() == before || !self.spend(before) {
                return;
            }
        }
    }

    fn can_fire(&self, site: usize) -> bool {
        let site = &self.sites[site];
        let was_read = site.mapped.is_some_and(|it| it.field("head").is_some());
        let waits = site
            .rule
            .filter(|rule| rule.trigger != Trigger::At && was_read);
        waits.is_none_or(|rule| self.can_hold(&rule.head, View::of(site.scope)))
    }

    /// An empty spawn has finished, paused or not.
    fn can_get_past_gate(&self, index: SpawnId) -> bool {
        let (spawn, view) = (&self.level.spawns[index], self.gate_view(index));
        let may_be_empty = |count| self.bounds(count, view).low < Ratio::ONE;
        spawn.count.exact().is_some_and(may_be_empty)
            || spawn
                .gate
                .as_ref()
                .is_none_or(|gate| self.can_hold(gate, view))
    }

    pub(super) fn gate_view(&self, spawn: SpawnId) -> View {
        match self.sites[self.spawn_sites[spawn]].scope {
            scope @ Scope::Segment(_) => {
                View::of_gate(scope, self.level.spawns[spawn].is_support())
            }
            scope => View::of(scope),
        }
    }

    pub(super) fn can_hold(&self, condition: &Expr, view: View) -> bool {
        self.bounds(condition, view).can_hold()
    }

    pub(super) fn bounds(&self, expr: &Expr, view: View) -> Bounds {
        if !self.spend(expr.ops.len()) {
            return Bounds::anything();
        }
        Bounds::of(expr, |op| self.read(op, view))
    }

    pub(super) fn read(&self, op: Op, view: View) -> Bounds {
        let waived = |cause| view.waived == Some(cause);
        let segment = match view.scope {
            Scope::Segment(index) => Some(index),
            _ => None,
        };
        match op {
            Op::Signal(signal) if self.level.signals[signal].unit != Unit::Condition => {
                Bounds::anything()
            }
            Op::Time => view.time,
            Op::Distance => match segment
                .filter(|_| !waived(Cause::Distance))
                .and_then(|it| self.steady_scroll(it))
            {
                Some(speed) => Bounds::new(view.time.low * speed, view.time.high * speed),
                None => Bounds::anything(),
            },
            Op::Round => match segment
                .filter(|_| !waived(Cause::Round))
                .and_then(|it| self.most_rounds(it))
            {
                Some(rounds) => Bounds::new(Ratio::ONE, rounds),
                None => Bounds::at_least(0),
            },
            Op::Cleared => Bounds::possible(view.can_clear),
            Op::Killed(_) if view.scope == Scope::Level && view.time.high == Ratio::ZERO => {
                Bounds::exactly(0)
            }
            Op::AliveInLevel | Op::Alive(_) | Op::Health(_) | Op::Killed(_) | Op::Remaining => {
                Bounds::at_least(0)
            }
            // A timer starts again with the clock of its scope, so it is never ahead of that.
            Op::Held(timer) => {
                let ever = View {
                    time: Bounds::at_least(0),
                    ..view
                };
                match self.can_hold(&self.level.timers[timer].condition, ever) {
                    true => Bounds::new(Ratio::ZERO, view.time.high),
                    false => Bounds::exactly(0),
                }
            }
            Op::Spawned(_) | Op::Dead(_) | Op::Reached(_) if !waived(Cause::Waiting) => {
                Bounds::possible(self.can_happen(op, view.scope))
            }
            _ => Bounds::EITHER,
        }
    }

    /// The speed of a segment whose scroll never changes and never runs backwards.
    pub(super) fn steady_scroll(&self, segment: Segment) -> Option<Ratio> {
        let changes = [Scope::Level, Scope::Segment(segment)]
            .iter()
            .any(|it| self.scrolling.contains(it));
        if changes || self.checker.lowered.diagnostics.has_errors() {
            return None;
        }
        match &self.level.segments[segment].scroll {
            None => Some(Ratio::ZERO),
            Some(scroll) => scroll
                .to
                .as_constant()
                .filter(|&speed| scroll.over.is_none() && speed >= Ratio::ZERO),
        }
    }

    pub(super) fn most_rounds(&self, segment: Segment) -> Option<Ratio> {
        let owner = self.owner_of_rounds(segment);
        self.checker.sound(Item::Segment(owner.index()))?;
        match self.level.rounds_of(segment) {
            None => Some(Ratio::ONE),
            Some(rounds) => rounds.exact()?.as_constant(),
        }
    }

    /// Whether a `dead`, `spawned` or `reached` can hold. Any other op can.
    pub(super) fn can_happen(&self, op: Op, seen_from: Scope) -> bool {
        let subject = match op {
            Op::Spawned(subject) | Op::Dead(subject) => subject,
            Op::Reached(checkpoint) => {
                let sites = &self.checkpoint_sites[checkpoint];
                let is_passed = |site: usize| {
                    self.fires[site] && !self.is_still_to_come(self.sites[site].scope, seen_from)
                };
                return sites.iter().any(|&site| !self.spend(1) || is_passed(site));
            }
            _ => return true,
        };
        // Inside a boss, its kind means that one boss.
        if let Scope::Stage { boss, .. } | Scope::Death { boss } = seen_from
            && subject == Subject::Kind(self.level.bosses[boss].kind)
        {
            return true;
        }
        let finishes = |source| !self.spend(1) || self.can_finish(source, subject, seen_from);
        self.pin(subject, seen_from).is_none() && self.givers(subject).any(finishes)
    }

    pub(super) fn pin(&self, subject: Subject, seen_from: Scope) -> Option<SpawnId> {
        let mut scopes = [seen_from, Scope::Level].into_iter();
        scopes.find_map(|scope| self.pinned.get(&(subject, scope)).copied())
    }

    /// The spawns, phases and camps that can give a subject's members.
    pub(super) fn givers(&self, subject: Subject) -> impl Iterator<Item = Source> {
        let sources = self.sources.get(&subject).into_iter().flatten();
        sources.flat_map(|source| match source {
            Source::Table(table) => self.table_users[*table].iter().copied(),
            _ => std::slice::from_ref(source).iter().copied(),
        })
    }

    fn can_finish(&self, source: Source, subject: Subject, seen_from: Scope) -> bool {
        let home = self.home(source);
        let stops_with_its_home = || self.outlasts(seen_from, home, subject);
        match source {
            _ if self.is_still_to_come(home, seen_from) => false,
            Source::Spawn(index) => {
                let spawn = &self.level.spawns[index];
                let runs_out = spawn.count != Count::Endless && self.unpaused[index];
                let stops =
                    || (spawn.is_support() && stops_with_its_home()) || self.may_be_stopped(index);
                self.fires[self.spawn_sites[index]] && (runs_out || stops())
            }
            Source::Phase(index) => !self.phase_is_endless(index) || stops_with_its_home(),
            Source::Camp | Source::Table(_) => true,
        }
    }

    pub(super) fn home(&self, source: Source) -> Scope {
        match source {
            Source::Spawn(index) => self.sites[self.spawn_sites[index]].scope,
            Source::Phase(index) => self.level.phases[index]
                .segment
                .map_or(Scope::Level, Scope::Segment),
            Source::Camp | Source::Table(_) => Scope::Level,
        }
    }

    /// Whether `scope` cannot have begun while `seen_from` runs: it is further down, with no way back.
    pub(super) fn is_still_to_come(&self, scope: Scope, seen_from: Scope) -> bool {
        matches!((scope, seen_from), (Scope::Segment(later), Scope::Segment(now))
            if self.earliest_after[later] > now)
    }

    /// Whether something in `seen_from` can see the end of `home`.
    fn outlasts(&self, seen_from: Scope, home: Scope, subject: Subject) -> bool {
        match home {
            Scope::Level => false,
            // Names reset when their segment is entered, but a kind remembers an earlier visit.
            Scope::Segment(segment) if seen_from == home => {
                let comes_again =
                    self.jumped_to.contains(&segment) || self.level.rounds_of(segment).is_some();
                matches!(subject, Subject::Kind(_))
                    && (comes_again || self.jumped_to.iter().take(64).any(|&to| to < segment))
            }
            _ => true,
        }
    }

    pub(super) fn is_endless(&self, spawn: SpawnId) -> bool {
        self.level.spawns[spawn].count == Count::Endless && !self.may_be_stopped(spawn)
    }

    pub(super) fn may_be_stopped(&self, spawn: SpawnId) -> bool {
        let by_kind = matches!(self.level.spawns[spawn].cast, Cast::Table(table) if self.dismissed_tables.contains(&table));
        by_kind || self.dismissed_spawns[spawn] || !self.is_sound(Item::Spawn(spawn.index()))
    }

    pub(super) fn phase_is_endless(&self, index: PhaseId) -> bool {
        let phase = &self.level.phases[index];
        phase.plain.end == u64::MAX
            && phase.total.is_none()
            && self.is_sound(Item::Phase(index.index()))
            && !self.dismissed.contains(&Subject::Phase(index))
            && !self.dismissed_tables.contains(&phase.table())
    }
}
