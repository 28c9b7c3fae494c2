//! The values that `time`, `dead(x)` and the like could take from now on, given an [`Outlook`].

use wavesmith::authoring::{
    Blueprint, Cast, Context, Count, Expr, Op, PhaseId, SpawnId, Subject, TableId,
};
use wavesmith::{Activity, Ratio, Reason};
use wavesmith_compiler::internal::Bounds;

use super::outlook::Outlook;

impl Outlook<'_> {
    pub(super) fn bounds(&self, expr: &Expr, context: Context) -> Bounds {
        if !self.spend(expr.ops.len()) {
            return Bounds::anything();
        }
        Bounds::of(expr, |op| self.input(op, context))
    }

    pub(super) fn bounds_if_clearable(&self, expr: &Expr, context: Context) -> Bounds {
        Bounds::of(expr, |op| match op {
            Op::Cleared => Bounds::EITHER,
            _ => self.input(op, context),
        })
    }

    fn input(&self, op: Op, context: Context) -> Bounds {
        let read = |op| self.now.read(&[op], context);
        let (now, all) = (read(op), Bounds::anything());
        let holds = now != Ratio::ZERO;
        match op {
            _ if counts_adopted(self.def, op) => Bounds::at_least(0),
            Op::Time => Bounds::at_least(now),
            Op::Distance => {
                let (speed, _, ticks) = self.now.scroll();
                let coasted = now + speed * Ratio::from(ticks);
                let end = |is_open, far, near| if is_open { far } else { near };
                Bounds::new(
                    end(self.possible.scrolls_back, all.low, now.min(coasted)),
                    end(self.possible.scrolls_forward, all.high, now.max(coasted)),
                )
            }
            Op::Round => Bounds::exactly(now),
            Op::Cleared if context.is_in_boss() => Bounds::EITHER,
            Op::Cleared if self.now.is_past(context) => Bounds::exactly(now),
            Op::Cleared => Bounds::possible(holds || self.can_clear),
            Op::Reached(checkpoint) => Bounds::new(
                now,
                (holds || self.possible.checkpoints.contains(&checkpoint)).into(),
            ),
            Op::AliveInLevel if self.possible.spawns.is_empty() && !self.gives.contains(&true) => {
                Bounds::new(Ratio::ZERO, now)
            }
            Op::Alive(subject) if !self.could_get_members(subject) => Bounds::new(Ratio::ZERO, now),
            Op::AliveInLevel | Op::Alive(_) => Bounds::at_least(0),
            // What these mean in a boss depends on which bosses live.
            Op::Spawned(Subject::Label(_)) | Op::Dead(Subject::Label(_))
                if context.is_in_boss() && !holds =>
            {
                Bounds::EITHER
            }
            Op::Spawned(subject) | Op::Dead(subject) if holds => {
                Bounds::new((!self.could_start_again(subject)).into(), now)
            }
            Op::Spawned(subject) | Op::Dead(subject) => Bounds::possible(
                read(Op::Spawned(subject)) != Ratio::ZERO || self.could_finish_spawning(subject),
            ),
            Op::Health(subject)
                if read(Op::Dead(subject)) != Ratio::ZERO && !self.could_start_again(subject) =>
            {
                Bounds::exactly(now)
            }
            Op::Health(_) | Op::Inside(_) => Bounds::EITHER,
            Op::Killed(subject) if self.could_get_members(subject) => Bounds::at_least(now),
            // `alive` of a name leaves out the members from before it started afresh.
            Op::Killed(Subject::Label(_) | Subject::Phase(_)) => {
                Bounds::new(now, now + read(Op::AliveInLevel))
            }
            Op::Killed(subject) => Bounds::new(now, now + read(Op::Alive(subject))),
            Op::Remaining => Bounds::at_least(self.never_given()),
            Op::Held(timer) => match self.bounds(&self.def.timers[timer].condition, context) {
                condition if condition.must_hold() => Bounds::at_least(now),
                condition if condition.can_hold() => Bounds::at_least(0),
                _ => Bounds::new(Ratio::ZERO, now),
            },
            _ => all,
        }
    }

    /// How many members the segment's spawns owe and can never give, at the least.
    fn never_given(&self) -> u64 {
        self.spend(self.waits.len());
        let owed = self
            .waits
            .iter()
            .enumerate()
            .map(|(index, wait)| match wait.status.activity {
                Activity::Spawn {
                    left: Some(left), ..
                } if wait.holds_cleared && !self.could_finish(index) => left.into(),
                _ => 0,
            });
        owed.fold(0, u64::saturating_add)
    }

    /// Each of `waits` that is a source of a subject, by its index.
    pub(super) fn sources_of(&self, subject: Subject) -> impl Iterator<Item = usize> {
        self.spend(self.waits.len());
        let is_source = move |activity| match (activity, subject) {
            (Activity::Spawn { spawn, .. }, _) => {
                self.spawn_gives(SpawnId::from_index(spawn as usize), subject)
            }
            (Activity::Phase(phase), Subject::Phase(meant)) => meant.index() == phase as usize,
            (Activity::Camp(camp), Subject::Camp(meant)) => meant == camp,
            (Activity::Phase(phase), _) => self.table_gives(
                self.def.phases[PhaseId::from_index(phase as usize)].table(),
                subject,
            ),
            (Activity::Camp(camp), _) => self.table_gives(self.def.camps[camp].table, subject),
            _ => false,
        };
        let waits = self.waits.iter().enumerate();
        waits.filter_map(move |(index, wait)| {
            (wait.status.reason != Reason::Ended && is_source(wait.status.activity))
                .then_some(index)
        })
    }

    /// The spawns of a subject that could be started.
    fn new_spawns_of(&self, subject: Subject) -> impl Iterator<Item = SpawnId> {
        self.spend(self.possible.spawns.len());
        (self.possible.spawns.iter().copied())
            .filter(move |&spawn| self.spawn_gives(spawn, subject))
    }

    pub(super) fn could_get_members(&self, subject: Subject) -> bool {
        self.sources_of(subject).any(|index| self.gives[index])
            || self.new_spawns_of(subject).next().is_some()
    }

    /// Whether a subject that has finished spawning could be under way again.
    fn could_start_again(&self, subject: Subject) -> bool {
        self.sources_of(subject).next().is_some() || self.new_spawns_of(subject).next().is_some()
    }

    fn could_finish_spawning(&self, subject: Subject) -> bool {
        // A kind has not spawned while any spawn that names it is under way.
        let holds_it_up = |index: usize| match self.waits[index].status.activity {
            Activity::Spawn { spawn, .. } if matches!(subject, Subject::Kind(_)) => {
                let cast = &self.def.spawns[SpawnId::from_index(spawn as usize)].cast;
                matches!(cast, Cast::Named(_)) && !self.could_finish(index)
            }
            _ => false,
        };
        let new_could_finish = |spawn: SpawnId| {
            self.def.spawns[spawn].count != Count::Endless
                || self.could_be_dismissed(spawn)
                // It may be a stage's, which stops with the stage.
                || !self.def.bosses.is_empty()
        };
        !self.sources_of(subject).any(holds_it_up)
            && (self
                .sources_of(subject)
                .any(|index| self.could_finish(index))
                || self.new_spawns_of(subject).any(new_could_finish)
                || self.possible.dismissals.contains(&subject))
    }

    fn spawn_gives(&self, spawn: SpawnId, subject: Subject) -> bool {
        let spawn = &self.def.spawns[spawn];
        match (subject, &spawn.cast) {
            (Subject::Label(_), _) | (_, Cast::Named(_)) => self.def.spawn_gives(spawn, subject),
            (_, &Cast::Table(table)) => self.table_gives(table, subject),
        }
    }

    fn table_gives(&self, table: TableId, subject: Subject) -> bool {
        !self.spend(self.def.tables[table].entries.len()) || self.def.table_gives(table, subject)
    }
}

/// Whether the game can change an expression's value while nobody is alive.
pub(super) fn reads_game(def: &Blueprint, expr: &Expr) -> bool {
    reads(def, expr, &|op| {
        matches!(op, Op::Signal(_) | Op::Inside(_)) || counts_adopted(def, op)
    })
}

/// Whether it counts a kind that the level never spawns, and so one whose members the game makes and adopts.
fn counts_adopted(def: &Blueprint, op: Op) -> bool {
    matches!(op, Op::Alive(Subject::Kind(kind)) | Op::Killed(Subject::Kind(kind))
        if def.named_entries.iter().all(|it| it.kind != kind) && def.entries().all(|it| it.kind != kind))
}

pub(super) fn reads_health(def: &Blueprint, expr: &Expr) -> bool {
    reads(def, expr, &|op| matches!(op, Op::Health(_)))
}

/// It looks inside each `held`.
fn reads(def: &Blueprint, expr: &Expr, is_meant: &dyn Fn(Op) -> bool) -> bool {
    expr.ops.iter().any(|&op| match op {
        Op::Held(timer) => reads(def, &def.timers[timer].condition, is_meant),
        _ => is_meant(op),
    })
}
