//! Warnings for spellings that are legal, and do something else than they seem to. Each module has one, with the
//! fix that does what was meant. They look only at a level that has no errors.

mod edits;
mod givers;
mod kills_so_far;
mod missed_request;
mod name_reset;
mod not_imported;
mod nothing_died;
mod rounded_weight;
mod rule_order;
mod strays_close;
mod table_as_kind;
mod true_too_soon;

use std::cell::Cell;

use wavesmith::authoring::{Blueprint, Expr, Op, Rule, Scope, Trigger};

use super::Checker;
use crate::{Location, Mapped};

/// The steps that all of them may take together, so that a large file still compiles in linear time.
const BUDGET: usize = 2_000_000;

struct Traps<'c, 'l, 'a> {
    checker: &'c Checker<'l, 'a>,
    level: &'l Blueprint,
    budget: Cell<usize>,
}

/// The head of a `when` or `whenever`, or a segment's `until`.
#[derive(Clone, Copy)]
struct Condition<'l> {
    expr: &'l Expr,
    scope: Scope,
    /// With its place among the rules of its scope. `None` for an `until`.
    rule: Option<(usize, &'l Rule)>,
    mapped: &'l Mapped,
    at: Location,
}

impl Checker<'_, '_> {
    pub(super) fn traps(&mut self) {
        let traps = Traps {
            checker: self,
            level: self.blueprint,
            budget: Cell::new(BUDGET),
        };
        let mut found = not_imported::check(self);
        found.extend(table_as_kind::check(&traps));
        found.extend(rounded_weight::check(&traps));
        found.extend(strays_close::check(&traps));
        let checks = [
            true_too_soon::check,
            kills_so_far::check,
            nothing_died::check,
            name_reset::check,
            missed_request::check,
            rule_order::check,
        ];
        for condition in traps.conditions() {
            found.extend(checks.iter().find_map(|check| check(&traps, condition)));
        }
        // What never holds, or waits in a circle, has its message already.
        let is_new = |at: Location| {
            let mut known = self.found.iter().map(|it| it.location).take(256);
            !known.any(|it| it.file == at.file && at.span.to(it.span) == at.span)
        };
        found.retain(|it| {
            crate::Code::of(it) == Some(crate::Code::TableAsKind) || is_new(it.location)
        });
        self.found.append(&mut found);
    }
}

impl<'l> Traps<'_, 'l, '_> {
    /// Takes steps from the budget, and says whether there were enough.
    fn spend(&self, steps: usize) -> bool {
        self.budget.update(|left| left.saturating_sub(steps));
        self.budget.get() > 0
    }

    fn text(&self, at: Location) -> &'l str {
        self.checker.text(at)
    }

    fn conditions(&self) -> impl Iterator<Item = Condition<'l>> {
        let (level, map) = (self.level, &self.checker.lowered.map);
        level.scopes().flat_map(move |scope| {
            let rules = level.rules_of(scope).iter().enumerate();
            let heads =
                rules
                    .filter(|(_, rule)| rule.trigger != Trigger::At)
                    .map(move |(index, rule)| {
                        (&rule.head, Some((index, rule)), map.rule(scope, index))
                    });
            let until = match scope {
                Scope::Segment(segment) => level.segments[segment].until.as_ref(),
                _ => None,
            };
            let all = heads.chain(until.map(|until| (until, None, map.scope(scope))));
            all.filter_map(move |(expr, rule, mapped)| {
                Some(Condition {
                    expr,
                    scope,
                    rule,
                    mapped: mapped?,
                    at: mapped?.field(if rule.is_some() { "head" } else { "until" })?,
                })
            })
        })
    }
}

impl Condition<'_> {
    /// The text whose value the op at `index` gives.
    fn step(&self, index: usize) -> Option<Location> {
        let field = self.rule.map_or("until", |_| "head");
        self.mapped.step(field, index)
    }

    fn ops(&self) -> impl Iterator<Item = (usize, Op)> {
        self.expr.ops.iter().copied().enumerate()
    }
}
