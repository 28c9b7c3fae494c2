//! Segments that are cleared sooner than their author thinks.

use wavesmith::authoring::{
    Action, Cast, Expr, Item, Op, Pacing, Repeat, Rule, Scope, SpawnId, SquadMember, Subject,
    Trigger, Unit,
};
use wavesmith::{Ratio, Segment};

use super::bounds::Bounds;
use super::facts::View;
use super::waits::MAX_FOLLOWED;
use super::{Flow, Site, Source};
use crate::words::quoted;
use crate::{Code, Diagnostic, Edit, edits};

impl Flow<'_, '_, '_> {
    /// Warns of a segment that waits only to be cleared, and starts nothing but support.
    pub(super) fn only_support(&self, index: Segment) -> Option<Diagnostic> {
        let (item, segment) = (Item::Segment(index.index()), &self.level.segments[index]);
        let ends_when_cleared =
            (segment.until.as_ref()).map_or(segment.length.is_none(), |it| it.ops == [Op::Cleared]);
        let mut sites = self.sites_of(index).map(|(_, site)| site);
        let all_are_timed = sites
            .clone()
            .all(|site| site.trigger() == Some(Trigger::At));
        let support = sites
            .find_map(|site| site.sure_spawns().next())
            .filter(|_| ends_when_cleared && all_are_timed && self.is_cleared_at_once(index))?;
        let message = format!(
            "{} is cleared as soon as it starts",
            self.checker.title(item)
        );
        Some(
            Code::ClearedEarly
                .warning(self.checker.mapped(item)?.name, message)
                .with_label(
                    self.checker.mapped(Item::Spawn(support.index()))?.head,
                    "this is support, which `cleared` does not wait for",
                )
                .with_help("say how long the segment lasts, with `for` or `until`"),
        )
    }

    /// Warns of a segment that a fast player can clear before any of its `when` rules has fired.
    pub(super) fn cleared_early(&self, index: Segment) -> Option<Diagnostic> {
        let segment = &self.level.segments[index];
        let waiting = self
            .sites_of(index)
            .filter(|&(site, it)| self.fires[site] && it.trigger() == Some(Trigger::When));
        let conditions = waiting
            .clone()
            .filter_map(|(_, site)| site.rule)
            .map(|rule| &rule.head);
        conditions.clone().next()?;
        let earliest = self.earliest_clearing(index);
        let holds_once_cleared = |condition: &Expr| {
            self.once_cleared(condition, index, earliest.unwrap_or(0))
                .must_hold()
        };
        let ends_when_cleared = match &segment.until {
            Some(until) => until.ops.contains(&Op::Cleared) && holds_once_cleared(until),
            None => segment.length.is_none(),
        };
        // A rule on the round or on luck alone has its say as the segment starts.
        let is_settled = |condition: &Expr| {
            condition
                .ops
                .iter()
                .all(|op| op.arity() > 0 || matches!(op, Op::Number(_) | Op::Round))
        };
        if !ends_when_cleared
            || conditions
                .clone()
                .any(|it| is_settled(it) || holds_once_cleared(it))
        {
            return None;
        }
        // Where something else keeps the segment going, a rule on a signal is an extra that may well be missed.
        let is_timed = |site: &Site<'_>| {
            let mut ops = site.rule.iter().flat_map(|it| &it.head.ops);
            ops.any(|&op| match op {
                Op::Held(timer) => self.level.timers[timer].condition.ops == [Op::Cleared],
                _ => matches!(op, Op::Time | Op::Distance),
            })
        };
        let is_at_once = self.is_cleared_at_once(index);
        let (_, first) = waiting
            .clone()
            .filter(|(_, site)| is_at_once || !self.is_timeout(site, index))
            .find(|(_, site)| earliest.is_none() || is_timed(site))?;
        let item = Item::Segment(index.index());
        let when = match is_at_once {
            true => "is cleared as soon as it starts,",
            false => "may be cleared",
        };
        let message = format!(
            "{} {when} before any of its `when` rules has fired",
            self.checker.title(item)
        );
        let at = first.mapped?.field("head")?;
        let mapped = self.checker.mapped(item)?;
        let warning = Code::ClearedEarly
            .warning(mapped.name, message)
            .with_label(at, "`cleared` does not wait for this");
        // Text from a template may mean something else in the segment, and a longer `until` has a purpose of its own.
        let can_wait = at.file == mapped.whole.file
            && segment.length.is_none()
            && segment
                .until
                .as_ref()
                .is_none_or(|it| it.ops == [Op::Cleared])
            && self.comes_to_stay(&first.rule?.head, index);
        if !can_wait {
            return Some(warning.with_help("say how long the segment lasts, with `for` or `until`, or use `at`, which it does wait for"));
        }
        let until = match (first.rule?.head.ops.last(), self.checker.text(at)) {
            (Some(Op::Or), condition) => format!("cleared and ({condition})"),
            (_, condition) => format!("cleared and {condition}"),
        };
        let edit = match mapped.field("until") {
            Some(old) => Edit::new(old, &until),
            None => edits::add_to_block(
                self.checker.lowered.sources,
                mapped.whole,
                &format!("until: {until}"),
            ),
        };
        let written = quoted(&format!("until: {until}"));
        let other = match is_timed(first) {
            true => "use `at`, which it does wait for",
            false => "use `if`, for a setting that the game never changes",
        };
        let warning = warning.with_help(format!("write {written}, or {other}"));
        Some(warning.with_fix_of_edits(format!("write {written}"), [edit]))
    }

    /// Whether a rule is only meant for a player who has not cleared the segment: it cannot fire afterwards, or it spawns
    /// nothing and sends members away, or leaves once some time has passed.
    fn is_timeout(&self, site: &Site<'_>, segment: Segment) -> bool {
        let Some(rule) = site.rule else { return false };
        let spawns = site.actions.iter().any(|it| it.as_spawn().is_some());
        let gives_up = |action: &Action| match action {
            Action::Dismiss(_) => true,
            Action::Goto(_) => rule.head.ops.contains(&Op::Time),
            _ => false,
        };
        !self.once_cleared(&rule.head, segment, 0).can_hold()
            || (!spawns && site.actions.iter().any(gives_up))
    }

    /// Whether a segment can safely wait for a condition: time alone makes it true for good, or only the game decides it.
    fn comes_to_stay(&self, condition: &Expr, segment: Segment) -> bool {
        let scrolls = self
            .steady_scroll(segment)
            .is_some_and(|it| it > Ratio::ZERO);
        let in_the_end = Bounds::of(condition, |op| match op {
            Op::Time => Bounds::at_least(1_u64 << 40),
            Op::Held(timer) if self.level.timers[timer].condition.ops == [Op::Cleared] => {
                Bounds::at_least(1_u64 << 40)
            }
            Op::Distance if scrolls => Bounds::at_least(1_u64 << 40),
            _ => self.read(op, View::of(Scope::Segment(segment))),
        });
        let mut actions = self.sites.iter().flat_map(|it| it.actions);
        let is_set = |action: &Action| {
            !self.spend(1)
                || matches!(action, Action::Set { signal, .. } if condition.ops.contains(&Op::Signal(*signal)))
        };
        // A number such as `players` is more likely a setting, which would never change.
        let reads_only_switches = condition.ops.iter().all(|&op| match op {
            Op::Signal(signal) => self.level.signals[signal].unit == Unit::Condition,
            _ => op.arity() > 0 || matches!(op, Op::Number(_)),
        });
        !condition.draws()
            && (in_the_end.must_hold() || (reads_only_switches && !actions.any(is_set)))
    }

    /// Whether nothing could hold a segment up, whatever the signals and the round.
    fn is_cleared_at_once(&self, segment: Segment) -> bool {
        let view = View::of(Scope::Segment(segment));
        let may_last = |rule: &Rule| {
            let is_bounded = |it: &Repeat| it.times.is_some() || it.until.is_some();
            rule.trigger == Trigger::At
                && (self.bounds(&rule.head, view).high > Ratio::ZERO
                    || rule.repeat.as_ref().is_some_and(is_bounded))
        };
        let mut rules = self.level.segments[segment].rules.iter();
        self.earliest_clearing(segment).is_none() && !rules.any(may_last)
    }

    /// The soonest that a segment can be cleared; `None` if nothing is sure to hold it up.
    fn earliest_clearing(&self, segment: Segment) -> Option<u64> {
        let phases = self.phases_of(segment).map(|index| {
            let (phase, has_total) = (
                self.level.phases[index].plain,
                self.level.phases[index].total.is_some(),
            );
            if has_total { phase.start } else { phase.end }
        });
        let view = View::of(Scope::Segment(segment));
        let least = |expr: &Expr| self.bounds(expr, view).low.floor().max(0) as u64;
        let timed = self
            .sites_of(segment)
            .filter(|(_, site)| site.trigger() == Some(Trigger::At));
        let rules = timed.filter_map(|(_, site)| {
            let rule = site.rule?;
            let repeats = rule.repeat.as_ref().and_then(|it| {
                Some(least(&it.every).saturating_mul(least(it.times.as_ref()?).saturating_sub(1)))
            });
            let last_firing = least(&rule.head).saturating_add(repeats.unwrap_or(0));
            let owed = site
                .actions
                .iter()
                .filter_map(Action::as_spawn)
                .filter(|&it| !self.level.spawns[it].is_support());
            let spawning = owed.map(|spawn| self.shortest_spawn(spawn, view)).max();
            (last_firing > 0 || spawning.is_some())
                .then(|| last_firing.saturating_add(spawning.unwrap_or(0)))
        });
        phases.chain(rules).max()
    }

    /// The fewest ticks from a spawn's start to its last batch.
    fn shortest_spawn(&self, spawn: SpawnId, view: View) -> u64 {
        let spawn = &self.level.spawns[spawn];
        let least = |expr: &Expr| self.bounds(expr, view).low.floor().max(0) as u64;
        let batch = spawn
            .batch
            .as_ref()
            .map_or(1, |it| self.bounds(it, view).high.floor().max(1) as u64);
        let batch = batch.saturating_mul(self.largest_pick(&spawn.cast));
        let dearest = spawn.spend.iter().flatten().map(|it| it.price).max();
        let members = |count| {
            (self.bounds(count, view).low / dearest.unwrap_or(Ratio::ONE))
                .floor()
                .max(0) as u64
        };
        let gaps = spawn
            .count
            .exact()
            .map_or(0, members)
            .div_ceil(batch)
            .saturating_sub(1);
        let pacing = match &spawn.pacing {
            Some(Pacing::Every(every)) => least(every).saturating_mul(gaps),
            Some(Pacing::Over(over)) if gaps > 0 => least(over),
            _ => 0,
        };
        pacing.saturating_add(spawn.delay.as_ref().map_or(0, least))
    }

    /// The most members that one pick can give, going by the squads that stand in the table itself.
    fn largest_pick(&self, cast: &Cast) -> u64 {
        let Cast::Table(table) = *cast else { return 1 };
        let most = |it: &SquadMember| {
            self.bounds(&it.count, View::of(Scope::Level))
                .high
                .floor()
                .max(0) as u64
        };
        let entries = self.level.tables[table].entries.iter().take(MAX_FOLLOWED);
        let sizes =
            entries.map(|entry| entry.squad().iter().map(most).fold(0, u64::saturating_add));
        sizes.fold(1, u64::max)
    }

    /// A condition as it reads when a segment has been cleared, at `earliest` or later.
    fn once_cleared(&self, condition: &Expr, segment: Segment, earliest: u64) -> Bounds {
        let scope = Scope::Segment(segment);
        let view = View {
            time: Bounds::at_least(earliest),
            ..View::of(scope)
        };
        let is_timed = |site: &Site<'_>| site.scope == scope && site.trigger() == Some(Trigger::At);
        let is_own = |subject: Subject| {
            self.givers(subject).any(|source| match source {
                _ if !self.spend(1) => true,
                Source::Spawn(spawn) => is_timed(&self.sites[self.spawn_sites[spawn]]),
                Source::Phase(phase) => self.level.phases[phase].segment == Some(segment),
                Source::Camp | Source::Table(_) => false,
            })
        };
        Bounds::of(condition, |op| match op {
            Op::Cleared => Bounds::exactly(true),
            Op::Reached(checkpoint)
                if self.checkpoint_sites[checkpoint]
                    .iter()
                    .take(MAX_FOLLOWED)
                    .any(|&it| is_timed(&self.sites[it])) =>
            {
                Bounds::exactly(true)
            }
            Op::Dead(subject) | Op::Spawned(subject) if is_own(subject) => Bounds::exactly(true),
            Op::AliveInLevel | Op::Alive(_) | Op::Health(_) | Op::Remaining => Bounds::exactly(0),
            _ => self.read(op, view),
        })
    }
}
