//! Which parts of a level are worth playing. Most segments plainly end, and cost the search next to nothing.

use std::collections::BTreeSet;

use wavesmith::authoring::{
    Action, Blueprint, Cast, EntryDef, Expr, IdVec, Op, PhaseDef, Rule, Scope, SpawnDef, Subject,
    TableDef, TableId, Trigger,
};
use wavesmith::{Ratio, Segment};
use wavesmith_compiler::internal::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Risk {
    /// It ends for any player who goes on killing.
    None,
    /// Its `until` might never hold, or it might end with a spawn that never finishes.
    Ending,
    /// Something that it waits for might never finish.
    Clearing,
}

pub(super) struct Suspects {
    segments: Vec<Risk>,
    /// That the level does not finish once no segment is running.
    finish: Risk,
}

impl Suspects {
    pub(super) fn of(def: &Blueprint) -> Self {
        let dearest = (def.named_entries.iter().map(|it| it.cost))
            .chain(def.entries().map(|it| it.plain.cost))
            .max();
        let dearest = Ratio::from(dearest.unwrap_or(1));
        let may_be_too_small = |cap: &Option<Expr>| cap.iter().any(|it| may_be_below(it, dearest));
        let actions = def.scopes().flat_map(|scope| def.actions_of(scope));
        let reweighted: BTreeSet<u32> = actions
            .filter_map(|action| match *action {
                Action::Weight { entry, .. } => Some(entry),
                _ => None,
            })
            .collect();
        let is_always_open = |it: &EntryDef| {
            it.plain.weight > 0
                && !reweighted.contains(&it.plain.id)
                && it.inner_table().is_none()
                && [&it.gate, &it.live_weight, &it.live_cap]
                    .iter()
                    .all(|it| it.is_none())
        };
        let may_close = |table: &TableDef| {
            table.live_cap.is_some() || !table.entries.iter().any(is_always_open)
        };
        let level = LevelFacts {
            def,
            dearest,
            caps_may_close: may_be_too_small(&def.computed_cap)
                || def.segments.iter().any(|it| may_be_too_small(&it.cap)),
            tables_may_close: def.tables.map(may_close),
        };
        let bosses_may_hold = (def.scopes())
            .filter(|scope| matches!(scope, Scope::Stage { .. } | Scope::Death { .. }))
            .flat_map(|scope| level.promises(def.actions_of(scope)))
            .any(|spawn| level.may_pause(spawn) || level.may_give_boss(spawn));

        let segments = def.segments.enumerate().map(|(id, segment)| {
            let may_hold = bosses_may_hold || level.may_hold(Some(id));
            let ends_at_last = |until: &Expr| {
                let at_last = |op| match op {
                    Op::Time => Bounds::at_least(i64::from(i32::MAX)),
                    Op::Cleared if !may_hold => Bounds::exactly(true),
                    _ => Bounds::anything(),
                };
                Bounds::of(until, at_last).must_hold()
            };
            let mut promises = level.promises(def.actions_of(Scope::Segment(id)));
            let may_leave_one_stuck = promises.any(|spawn| level.may_pause(spawn));
            let sure_to_end = if may_leave_one_stuck {
                Risk::Ending
            } else {
                Risk::None
            };
            match &segment.until {
                _ if segment.length.is_some() => sure_to_end,
                Some(until) if ends_at_last(until) => sure_to_end,
                _ if may_hold => Risk::Clearing,
                Some(_) => Risk::Ending,
                None => Risk::None,
            }
        });
        let mut promises = def.spawns.iter().filter(|spawn| !spawn.is_support());
        let may_not_finish = promises.any(|spawn| level.may_pause(spawn))
            || def.segments.is_empty() && level.may_hold(None);
        Self {
            segments: segments.collect(),
            finish: if may_not_finish {
                Risk::Clearing
            } else {
                Risk::None
            },
        }
    }

    pub(super) fn any(&self) -> bool {
        self.any_from(Segment::from_index(0))
    }

    /// Whether there is a risk in this segment, in one below it, or at the level's end.
    pub(super) fn any_from(&self, segment: Segment) -> bool {
        let mut risks = self
            .segments
            .iter()
            .skip(segment.index())
            .chain([&self.finish]);
        risks.any(|&risk| risk > Risk::None)
    }

    /// `None` stands for the time when no segment is running.
    pub(super) fn risk(&self, segment: Option<Segment>) -> Risk {
        segment.map_or(self.finish, |it| self.segments[it.index()])
    }
}

struct LevelFacts<'a> {
    def: &'a Blueprint,
    /// The highest cost of one pick.
    dearest: Ratio,
    /// A cap that several sources share may be too small for one member.
    caps_may_close: bool,
    /// Whether each table may be left with nothing to pick.
    tables_may_close: IdVec<TableId, bool>,
}

impl<'a> LevelFacts<'a> {
    /// Whether something on this clock might hold up `cleared` for ever.
    fn may_hold(&self, clock: Option<Segment>) -> bool {
        let rules = self
            .def
            .rules_of(clock.map_or(Scope::Level, Scope::Segment));
        let mut phases = self.def.phases_of(clock).map(|id| &self.def.phases[id]);
        let is_open = |phase: &PhaseDef| phase.plain.end == u64::MAX;
        phases.any(is_open) || rules.iter().any(|rule| self.rule_may_hold(rule))
    }

    fn rule_may_hold(&self, rule: &'a Rule) -> bool {
        let repeat = rule.repeat.as_ref().filter(|it| it.times.is_none());
        let may_recur = repeat.is_some() || rule.trigger == Trigger::Whenever;
        repeat.is_some_and(|it| it.until.is_some())
            || (self.promises(rule.actions.iter())).any(|it| may_recur || self.may_pause(it))
    }

    /// The spawns among some actions that `cleared` waits for.
    fn promises(
        &self,
        actions: impl Iterator<Item = &'a Action>,
    ) -> impl Iterator<Item = &'a SpawnDef> {
        let spawns = actions.filter_map(Action::as_spawn);
        (spawns.map(|id| &self.def.spawns[id])).filter(|spawn| !spawn.is_support())
    }

    fn may_pause(&self, spawn: &SpawnDef) -> bool {
        spawn.gate.is_some()
            || self.caps_may_close
            || spawn.cap.iter().any(|cap| may_be_below(cap, self.dearest))
            || matches!(spawn.cast, Cast::Table(table) if self.tables_may_close[table])
    }

    fn may_give_boss(&self, spawn: &SpawnDef) -> bool {
        (self.def.bosses.iter()).any(|boss| self.def.spawn_gives(spawn, Subject::Kind(boss.kind)))
    }
}

/// A constant cap has passed the load checks.
fn may_be_below(cap: &Expr, cost: Ratio) -> bool {
    let input = |op| match op {
        Op::Round => Bounds::at_least(1),
        Op::Time => Bounds::at_least(0),
        _ => Bounds::anything(),
    };
    cap.as_constant().is_none() && Bounds::of(cap, input).low < cost
}
