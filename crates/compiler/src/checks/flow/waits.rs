//! Conditions that wait for what never comes.

use std::collections::{HashMap, HashSet};

use wavesmith::authoring::{Expr, Item, Op, Scope, Subject, Trigger};

use super::facts::{Cause, View};
use super::{Flow, Source};
use crate::graph::dependency_order;
use crate::words::quoted;
use crate::{Diagnostic, Location, Mapped};

/// The most things that are followed from one `dead(x)`, in search of a circle.
const MAX_FOLLOWED: usize = 16;

/// A condition that something waits on.
struct Wait<'l> {
    condition: &'l Expr,
    view: View,
    mapped: &'l Mapped,
    field: &'static str,
    holds_up: Holder,
}

/// What does not happen until a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Holder {
    Site(usize),
    Spawn(usize),
    /// The end of a segment, which is looked into apart.
    Ending,
    /// A stage, a phase or a camp.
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
        found.extend(self.circles(&stuck));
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
        for (index, spawn) in self.script.spawns.iter().enumerate() {
            add(
                spawn.gate.as_ref(),
                self.gate_view(index),
                map.get(Item::Spawn(index)),
                "while",
                Holder::Spawn(index),
            );
        }
        for (index, segment) in self.script.segments.iter().enumerate() {
            let scope = Scope::Segment(index as u32);
            let has_other_end = segment.length.is_some() || self.own_gotos(index).next().is_some();
            let holds_up = if has_other_end {
                Holder::Nothing
            } else {
                Holder::Ending
            };
            add(
                segment.until.as_ref(),
                View::of(scope),
                map.scope(scope),
                "until",
                holds_up,
            );
        }
        for (boss, contents) in (0..).zip(&self.script.bosses) {
            for (stage, contents) in (0..).zip(&contents.stages) {
                let scope = Scope::Stage { boss, stage };
                add(
                    contents.when.as_ref(),
                    View::of(scope),
                    map.scope(scope),
                    "when",
                    Holder::Other,
                );
            }
        }
        for extras in &self.script.phase_extras {
            let index = extras.phase as usize;
            let scope = self.checker.phases[index]
                .1
                .map_or(Scope::Level, |it| Scope::Segment(it as u32));
            add(
                extras.gate.as_ref(),
                View::of(scope),
                map.get(Item::Phase(index)),
                "while",
                Holder::Other,
            );
        }
        for (index, camp) in self.script.camps.iter().enumerate() {
            add(
                camp.gate.as_ref(),
                View::of(Scope::Level),
                map.get(Item::Camp(index)),
                "while",
                Holder::Other,
            );
        }
        waits
    }

    /// Each `dead`, `spawned` or `reached` of a condition that can never hold.
    fn hopeless_steps(&self, wait: &Wait<'l>) -> impl Iterator<Item = (Op, Location)> {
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
        let (Op::Dead(subject) | Op::Spawned(subject)) = op else {
            return None;
        };
        let (text, name) = (quoted(self.checker.text(at)), self.subject_name(subject));
        if self.givers(subject).next().is_none() {
            let message = format!("{text} never holds, since nothing spawns {}", quoted(name));
            let warning = Diagnostic::warning("never-true", at, message);
            return Some(warning).filter(|_| wait.holds_up != Holder::Ending);
        }
        let endless = |source| match source {
            Source::Spawn(spawn) if self.is_endless(spawn) => {
                self.checker.field(Item::Spawn(spawn), "count")
            }
            Source::Phase(phase) if self.phase_is_endless(phase) => {
                self.checker.field(Item::Phase(phase), "span")
            }
            _ => None,
        };
        let pin = self.pin(subject, wait.view.scope).map(Source::Spawn);
        let source = pin
            .into_iter()
            .chain(self.givers(subject).take(MAX_FOLLOWED))
            .find_map(endless)?;
        let message = format!(
            "{text} never holds, since {} never stops coming",
            quoted(name)
        );
        let make = if is_fatal {
            Diagnostic::error
        } else {
            Diagnostic::warning
        };
        Some(
            make("endless-wait", at, message)
                .with_label(source, "it has no end")
                .with_help(format!(
                    "give it an end, stop it with `dismiss {name}`, or test `alive({name}) == 0`"
                )),
        )
    }

    fn subject_name(&self, subject: Subject) -> &'l str {
        let blueprint = self.checker.blueprint;
        match subject {
            Subject::Label(label) => &blueprint.names.labels[label as usize],
            Subject::Phase(phase) => &blueprint.names.phases[phase as usize],
            Subject::Camp(camp) => &blueprint.names.camps[camp as usize],
            Subject::Kind(kind) => &blueprint.kinds[kind as usize].name,
        }
    }

    /// Warns of a condition on `distance` or `round` that its segment never meets. One that a constant turns
    /// off is left alone.
    fn never_true(&self, wait: &Wait<'l>) -> Option<Diagnostic> {
        let at = wait.mapped.field(wait.field)?;
        let help = self.explain_never(wait.condition, wait.view)?;
        let message = format!("{} never holds", quoted(self.checker.text(at)));
        Some(Diagnostic::warning("never-true", at, message).with_help(help))
    }

    pub(super) fn explain_never(&self, condition: &Expr, view: View) -> Option<String> {
        let Scope::Segment(segment) = view.scope else {
            return None;
        };
        let title = self.checker.title(Item::Segment(segment as usize));
        if self.can_hold(condition, view.waiving(Cause::Distance)) {
            return Some(format!(
                "{title} does not scroll that far; give it a speed, as in `scroll: 60/s`"
            ));
        }
        let rounds = self.most_rounds(segment as usize)?;
        self.can_hold(condition, view.waiving(Cause::Round))
            .then(|| match rounds.floor() {
                1 => format!("{title} has only one round; give it more with `repeat`"),
                _ => format!("the rounds of {title} go from 1 to {rounds}"),
            })
    }

    fn circles(&self, stuck: &[Wait<'l>]) -> Vec<Diagnostic> {
        let places: HashMap<_, _> = stuck
            .iter()
            .enumerate()
            .map(|(place, wait)| (wait.holds_up, place))
            .collect();
        let (mut edges, mut steps) = (Vec::new(), Vec::<Vec<_>>::new());
        for wait in stuck {
            let needs = self.hopeless_steps(wait).flat_map(|(op, at)| {
                let holders = self.holders(op).into_iter();
                holders
                    .filter_map(|holder| places.get(&holder))
                    .map(move |&place| (place, at))
            });
            let (to, at): (Vec<_>, _) = needs.unzip();
            edges.push(to);
            steps.push(at);
        }
        let mut reported = HashSet::new();
        let mut found = Vec::new();
        for cycle in dependency_order(&edges).cycles {
            if cycle.members.iter().any(|member| reported.contains(member)) {
                continue;
            }
            reported.extend(cycle.members.iter().copied());
            let links = cycle.members.windows(2).filter_map(|pair| {
                let edge = edges[pair[0]].iter().position(|&to| to == pair[1])?;
                Some(steps[pair[0]][edge])
            });
            let mut links: Vec<_> = links.chain([steps[cycle.from][cycle.edge]]).collect();
            links.sort_unstable();
            found.extend(links.pop().map(|last| self.circle(last, &links)));
        }
        found
    }

    fn circle(&self, last: Location, others: &[Location]) -> Diagnostic {
        let text = |at| quoted(self.checker.text(at));
        let message = match others {
            [] => format!(
                "{} waits for something that it holds back itself",
                text(last)
            ),
            _ => {
                let all = crate::words::list(others.iter().copied().chain([last]).map(text), "and");
                format!("{all} wait for each other in a circle")
            }
        };
        let error = Diagnostic::error("wait-circle", last, message).with_help(
            "something has to come first: start one of them with the segment, or with `at`",
        );
        others.iter().fold(error, |error, &other| {
            error.with_label(other, "this waits too")
        })
    }

    /// What stands between now and a step holding.
    fn holders(&self, op: Op) -> Vec<Holder> {
        match op {
            Op::Reached(checkpoint) => {
                let sites = self.checkpoint_sites[checkpoint as usize].iter();
                sites
                    .take(MAX_FOLLOWED)
                    .map(|&site| Holder::Site(site))
                    .collect()
            }
            Op::Dead(subject) | Op::Spawned(subject) => (self.givers(subject).take(MAX_FOLLOWED))
                .flat_map(|source| match source {
                    Source::Spawn(spawn) => {
                        vec![Holder::Site(self.spawn_sites[spawn]), Holder::Spawn(spawn)]
                    }
                    _ => Vec::new(),
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}
