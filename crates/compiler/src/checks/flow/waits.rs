//! Conditions that wait for what never comes.

use std::collections::HashSet;

use wavesmith::authoring::{Expr, Item, Op, Scope, SpawnId, Trigger};

use super::facts::{Cause, View};
use super::{Flow, Source};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location, Mapped};

/// The most things that are followed from one `dead(x)`, in search of a circle.
pub(super) const MAX_FOLLOWED: usize = 16;

/// A condition that something waits on.
pub(super) struct Wait<'l> {
    condition: &'l Expr,
    view: View,
    mapped: &'l Mapped,
    field: &'static str,
    pub holds_up: Holder,
}

/// What does not happen until a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Site(usize),
    Spawn(SpawnId),
    /// The end of a segment that another follows, which is looked into apart.
    Ending,
    /// A stage, a phase, a camp or the end of the level.
    Other,
    /// Nothing for sure: there may be another way on.
    Nothing,
}

impl Wait<'_> {
    fn steps(&self) -> impl Iterator<Item = (Op, Location)> {
        let ops = self.condition.ops.iter().enumerate();
        ops.filter_map(|(index, op)| Some((*op, self.mapped.step(self.field, index)?)))
    }
}

impl<'l> Flow<'_, 'l, '_> {
    pub(super) fn waits(&self) -> Vec<Diagnostic> {
        let (mut found, mut stuck) = (Vec::new(), Vec::new());
        for wait in self.every_wait() {
            let never = !self.can_hold(wait.condition, wait.view);
            let is_stuck =
                never && self.can_hold(wait.condition, wait.view.waiving(Cause::Waiting));
            if never && !is_stuck {
                found.extend(
                    self.never_true(&wait)
                        .filter(|_| wait.holds_up != Holder::Ending),
                );
                continue;
            }
            let is_fatal = is_stuck && wait.holds_up != Holder::Nothing;
            found.extend(
                self.hopeless_steps(&wait)
                    .filter_map(|(op, at)| self.dead_end(&wait, op, at, is_fatal)),
            );
            stuck.extend(is_stuck.then_some(wait));
        }
        let explained: HashSet<_> = found
            .iter()
            .filter(|it| it.is_error())
            .map(|it| it.location)
            .collect();
        let circles = self.circles(&stuck).into_iter();
        found.extend(circles.filter(|it| !explained.contains(&it.location)));
        found
    }

    fn every_wait(&self) -> Vec<Wait<'l>> {
        let (map, mut waits) = (&self.checker.lowered.map, Vec::new());
        let mut add =
            |condition: Option<&'l Expr>, view, mapped: Option<&'l Mapped>, field, holds_up| {
                if let Some((condition, mapped)) =
                    condition.zip(mapped.filter(|it| it.field(field).is_some()))
                {
                    waits.push(Wait {
                        condition,
                        view,
                        mapped,
                        field,
                        holds_up,
                    });
                }
            };
        for (index, site) in self.sites.iter().enumerate() {
            let head = site
                .rule
                .filter(|rule| rule.trigger != Trigger::At)
                .map(|rule| &rule.head);
            let until = site
                .rule
                .and_then(|rule| rule.repeat.as_ref()?.until.as_ref());
            add(
                head,
                View::of(site.scope),
                site.mapped,
                "head",
                Holder::Site(index),
            );
            add(
                until,
                View::of(site.scope),
                site.mapped,
                "until",
                Holder::Nothing,
            );
        }
        for (index, spawn) in self.level.spawns.enumerate() {
            add(
                spawn.gate.as_ref(),
                self.gate_view(index),
                map.get(Item::Spawn(index.index())),
                "while",
                Holder::Spawn(index),
            );
        }
        for (index, segment) in self.level.segments.enumerate() {
            let scope = Scope::Segment(index);
            let has_other_end = segment.length.is_some() || self.own_gotos(index).next().is_some();
            let holds_up = match self.follower(index) {
                _ if has_other_end => Holder::Nothing,
                Some(_) => Holder::Ending,
                None => Holder::Other,
            };
            add(
                segment.until.as_ref(),
                View::of(scope),
                map.scope(scope),
                "until",
                holds_up,
            );
        }
        for (boss, contents) in self.level.bosses.enumerate() {
            for (stage, contents) in (0..).zip(&contents.stages) {
                let scope = Scope::Stage { boss, stage };
                // It is tested while the stage before it runs.
                let before = stage
                    .checked_sub(1)
                    .map(|stage| Scope::Stage { boss, stage });
                add(
                    contents.when.as_ref(),
                    View::of(before.unwrap_or(Scope::Death { boss })),
                    map.scope(scope),
                    "when",
                    Holder::Other,
                );
            }
        }
        for (index, phase) in self.level.phases.enumerate() {
            let scope = phase.segment.map_or(Scope::Level, Scope::Segment);
            add(
                phase.gate.as_ref(),
                View::of(scope),
                map.get(Item::Phase(index.index())),
                "while",
                Holder::Other,
            );
        }
        for (index, camp) in self.level.camps.enumerate() {
            add(
                camp.gate.as_ref(),
                View::of(Scope::Level),
                map.get(Item::Camp(index.index())),
                "while",
                Holder::Other,
            );
        }
        for (table, contents) in self.level.tables.iter().enumerate() {
            for (entry, def) in contents.entries.iter().enumerate() {
                add(
                    def.gate.as_ref(),
                    View::of(Scope::Level),
                    map.get(Item::Entry { table, entry }),
                    "while",
                    Holder::Nothing,
                );
            }
        }
        waits
    }

    /// Each `dead`, `spawned` or `reached` of a condition that can never hold.
    pub(super) fn hopeless_steps(&self, wait: &Wait<'l>) -> impl Iterator<Item = (Op, Location)> {
        wait.steps()
            .filter(|&(op, _)| !self.can_happen(op, wait.view.scope))
    }

    /// The diagnostic for a step whose subject is endless, or never spawns at all.
    fn dead_end(
        &self,
        wait: &Wait<'l>,
        op: Op,
        at: Location,
        is_fatal: bool,
    ) -> Option<Diagnostic> {
        let text = quoted(self.checker.text(at));
        if let Some(why) = self.absence(op, wait.view.scope) {
            let warning = Code::NeverTrue.warning(at, format!("{text} is never true, since {why}"));
            return Some(warning).filter(|_| wait.holds_up != Holder::Ending);
        }
        let (Op::Dead(subject) | Op::Spawned(subject)) = op else {
            return None;
        };
        let name = self.level.name_of(subject);
        let endless = |source| match source {
            Source::Spawn(spawn) if self.is_endless(spawn) => {
                self.checker.field(Item::Spawn(spawn.index()), "count")
            }
            Source::Phase(phase) if self.phase_is_endless(phase) => {
                self.checker.field(Item::Phase(phase.index()), "span")
            }
            _ => None,
        };
        let pin = self.pin(subject, wait.view.scope).map(Source::Spawn);
        let source = pin
            .into_iter()
            .chain(self.givers(subject).take(MAX_FOLLOWED))
            .find_map(endless)?;
        let message = format!(
            "{text} is never true, since {} never stops spawning",
            quoted(name)
        );
        let make = if is_fatal { Code::error } else { Code::warning };
        Some(
            make(Code::EndlessWait, at, message)
                .with_label(source, "it has no end")
                .with_help(format!(
                    "give it an end, or stop it in some other rule, as in `at 30s {{ dismiss {name} }}`"
                )),
        )
    }

    /// Why what a step asks about is never there, if that is because it comes later or not at all.
    pub(super) fn absence(&self, op: Op, seen_from: Scope) -> Option<String> {
        let is_later = |scope| self.is_still_to_come(scope, seen_from);
        match op {
            Op::Dead(subject) | Op::Spawned(subject) => {
                let name = quoted(self.level.name_of(subject));
                let mut givers = self.givers(subject).take(MAX_FOLLOWED).peekable();
                if givers.peek().is_none() {
                    return Some(format!("nothing spawns {name}"));
                }
                givers
                    .all(|it| is_later(self.home(it)))
                    .then(|| format!("{name} only spawns in a later segment"))
            }
            Op::Reached(checkpoint) => {
                let mut sites = self.checkpoint_sites[checkpoint].iter().take(MAX_FOLLOWED);
                let name = quoted(&self.level.checkpoints[checkpoint]);
                sites
                    .all(|&site| is_later(self.sites[site].scope))
                    .then(|| format!("{name} is in a later segment"))
            }
            _ => None,
        }
    }

    /// Warns of a condition on `distance` or `round` that its segment never meets. One that a constant turns
    /// off is left alone.
    fn never_true(&self, wait: &Wait<'l>) -> Option<Diagnostic> {
        let at = wait.mapped.field(wait.field)?;
        let help = self.explain_never(wait.condition, wait.view)?;
        let message = format!("{} is never true", quoted(self.checker.text(at)));
        Some(Code::NeverTrue.warning(at, message).with_help(help))
    }

    pub(super) fn explain_never(&self, condition: &Expr, view: View) -> Option<String> {
        let Scope::Segment(segment) = view.scope else {
            return None;
        };
        let title = self.checker.title(Item::Segment(segment.index()));
        if self.can_hold(condition, view.waiving(Cause::Distance)) {
            return Some(format!(
                "{title} does not scroll that far; give it a speed, as in `scroll: 60/s`"
            ));
        }
        let rounds = self.most_rounds(segment)?;
        let owner = self.owner_of_rounds(segment);
        let title = self.checker.title(Item::Segment(owner.index()));
        self.can_hold(condition, view.waiving(Cause::Round))
            .then(|| match rounds.floor() {
                1 => format!("{title} has only one round; give it more with `repeat`"),
                _ => format!("the rounds of {title} go from 1 to {rounds}"),
            })
    }
}
