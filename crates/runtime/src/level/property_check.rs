//! Shows a game every set of properties that a level can give it, before any is played.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::Level;
use crate::api::{Draws, Layers, Properties};
use crate::base::{Kind, Ratio, Segment, TableId, WithId};
use crate::engine::admits;
use crate::model::{Action, Blueprint, Cast, Contents, Count, Op, Scope, WithRef, WithStep};

/// What [`Level::check_properties`] found: a line for each problem, with the kind and what spawns it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.join("\n"))]
pub struct PropertyCheckError {
    problems: Vec<String>,
}

/// The same lines, because `unwrap` in a test or a build script prints this form.
impl fmt::Debug for PropertyCheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A kind, and the `with`s that apply to it when one source gives it.
struct Case {
    kind: Kind,
    withs: Vec<WithRef>,
    segment: Option<Segment>,
    /// Such as "from `spawn grunt` in segment `ridge`"; empty for a kind that nothing spawns.
    place: String,
}

impl Level {
    /// Calls `read` with each kind's properties, under each combination of `with`s that the level can give it. Call it
    /// from a test or a build script, to learn of a property that the game cannot read before a player does.
    ///
    /// Values are those of a segment's first round with draws at their low ends, and of its last with draws at their
    /// high ends. Signals have their starting values. A kind that nothing spawns has just its own properties.
    ///
    /// # Errors
    ///
    /// Each different error that `read` gave.
    ///
    #[doc = crate::base::example!()]
    /// let level = compile("kind grunt { hp: 30 }, segment ridge { spawn 3 grunt { with { hp: \"lots\" } } }");
    /// let error = level
    ///     .check_properties(|_, properties| properties.get("hp").and_then(|hp| hp.as_number()).ok_or("no hp"))
    ///     .unwrap_err();
    /// assert_eq!(error.to_string(), "kind `grunt`, from `spawn grunt` in segment `ridge`: no hp");
    /// ```
    pub fn check_properties<T, E: fmt::Display>(
        &self,
        mut read: impl FnMut(Kind, Properties<'_>) -> Result<T, E>,
    ) -> Result<(), PropertyCheckError> {
        let def = self.blueprint();
        let (mut problems, mut seen) = (Vec::new(), BTreeSet::new());
        let mut check = |case: &Case| {
            for (round, draws) in [
                (Ratio::ONE, Draws::Lowest),
                (last_round(def, case.segment), Draws::Highest),
            ] {
                let (mut steps, mut values) = (Vec::new(), Vec::new());
                for &with in &case.withs {
                    let first_value = values.len() as u32;
                    steps.push(WithStep { with, first_value });
                    values.extend(
                        with.values(def)
                            .iter()
                            .map(|it| it.value(|op| input(def, op, round))),
                    );
                }
                let kind = &def.kinds[case.kind];
                let layers = Layers {
                    kind: &kind.properties,
                    def: Some(def),
                    steps: &steps,
                    values: &values,
                    draws,
                };
                if let Err(error) = read(case.kind, layers.properties(def.tick_rate))
                    && seen.insert((case.kind, error.to_string()))
                {
                    let comma = if case.place.is_empty() { "" } else { ", " };
                    problems.push(format!(
                        "kind `{}`{comma}{}: {error}",
                        kind.name, case.place
                    ));
                }
            }
        };
        let mut is_spawned = def.kinds.map(|_| false);
        visit_sources(def, &mut |case| {
            is_spawned[case.kind] = true;
            check(case);
        });
        for kind in def.kinds.ids().filter(|&kind| !is_spawned[kind]) {
            check(&Case {
                kind,
                withs: Vec::new(),
                segment: None,
                place: String::new(),
            });
        }
        problems
            .is_empty()
            .then_some(())
            .ok_or(PropertyCheckError { problems })
    }
}

fn input(def: &Blueprint, op: Op, round: Ratio) -> Ratio {
    match op {
        Op::Signal(signal) => def.signals[signal].initial,
        Op::Round => round,
        Op::Health(_) => Ratio::ONE,
        _ => Ratio::ZERO,
    }
}

fn last_round(def: &Blueprint, segment: Option<Segment>) -> Ratio {
    let rounds = segment
        .and_then(|it| def.rounds_of(it))
        .and_then(Count::exact);
    let rounds = rounds.map(|it| it.value(|op| input(def, op, Ratio::ONE)).floor());
    rounds.unwrap_or(1).max(1).into()
}

fn visit_sources(def: &Blueprint, visit: &mut dyn FnMut(&Case)) {
    let mut source =
        |name: String, scope: Scope, with: Option<WithRef>, cast: &Cast, filter: u32| {
            // A boss's minions take the `with` of whichever segment gave the boss.
            let segments: Vec<_> = match scope {
                Scope::Level => [None].into(),
                Scope::Segment(segment) => [Some(segment)].into(),
                _ => def
                    .clocks()
                    .filter(|it| it.is_none_or(|it| def.segments[it].with.is_some()))
                    .collect(),
            };
            let within = def
                .scope_name(scope)
                .map(|(sort, name)| format!(" in {sort} `{name}`"));
            for segment in segments {
                let shared = [segment.and_then(|it| def.segments[it].with), def.with];
                let mut give = |kind: Kind, of_entries: &[WithId]| {
                    let of_entries = of_entries.iter().rev().copied().map(WithRef::Listed);
                    let shared = shared.into_iter().flatten().map(WithRef::Listed);
                    visit(&Case {
                        kind,
                        withs: of_entries.chain(with).chain(shared).collect(),
                        segment,
                        place: format!("from `{name}`{}", within.as_deref().unwrap_or("")),
                    });
                };
                match *cast {
                    Cast::Named(ref squad) => squad
                        .iter()
                        .for_each(|&it| give(def.named_entries[it].kind, &[])),
                    Cast::Table(table) => visit_table(def, table, filter, &[], &mut give),
                }
            }
        };
    for scope in def.scopes() {
        for spawn in def.actions_of(scope).filter_map(Action::as_spawn) {
            source(
                def.spawn_name(spawn),
                scope,
                Some(WithRef::Spawn(spawn)),
                &def.spawns[spawn].cast,
                0,
            );
        }
    }
    for it in &def.phases {
        let (scope, with) = (
            it.segment.map_or(Scope::Level, Scope::Segment),
            it.with.map(WithRef::Listed),
        );
        source(
            format!("phase {}", it.name),
            scope,
            with,
            &Cast::Table(it.table()),
            it.plain.tag_filter,
        );
    }
    for it in &def.camps {
        source(
            format!("camp {}", it.name),
            Scope::Level,
            it.with.map(WithRef::Listed),
            &Cast::Table(it.table),
            0,
        );
    }
}

/// `outer` holds the `with`s of the entries that led here, the outermost first.
fn visit_table(
    def: &Blueprint,
    table: TableId,
    filter: u32,
    outer: &[WithId],
    give: &mut dyn FnMut(Kind, &[WithId]),
) {
    for entry in def.tables[table]
        .entries
        .iter()
        .filter(|it| admits(filter, it.plain.tags))
    {
        let withs: Vec<_> = outer.iter().copied().chain(entry.with).collect();
        match entry.contents {
            Some(Contents::Table(inner)) => visit_table(def, inner, 0, &withs, give),
            _ => def.visit_kinds(entry, &mut |kind| give(kind, &withs)),
        }
    }
}
