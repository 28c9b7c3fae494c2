//! Which thing of an edited level each thing of the old one has become.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use crate::authoring::{Action, Rule, Scope};
use crate::names::at;
use crate::why::spawn_name;
use crate::{Kind, Level, wire};

/// For each old index, the new one.
#[derive(Default)]
pub(super) struct Map(Vec<Option<u32>>);

impl Map {
    fn by_key<K: Ord>(old: impl Iterator<Item = K>, new: impl Iterator<Item = K>) -> Self {
        let mut map = Self::default();
        map.pair(old, new);
        map
    }

    /// Pairs, in order, those with equal keys that have no partner yet.
    fn pair<K: Ord>(&mut self, old: impl Iterator<Item = K>, new: impl Iterator<Item = K>) {
        let taken = self.inverse();
        let mut free = BTreeMap::<K, VecDeque<u32>>::new();
        for (index, key) in (0..)
            .zip(new)
            .filter(|&(index, _)| taken.get(index).is_none())
        {
            free.entry(key).or_default().push_back(index);
        }
        for (index, key) in old.enumerate() {
            self.0.resize(self.0.len().max(index + 1), None);
            self.0[index] = self.0[index].or_else(|| free.get_mut(&key)?.pop_front());
        }
    }

    pub fn get(&self, old: u32) -> Option<u32> {
        *self.0.get(old as usize)?
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(old, &new)| Some((old, new? as usize)))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = vec![None; self.pairs().map(|(_, new)| new + 1).max().unwrap_or(0)];
        self.pairs()
            .for_each(|(old, new)| inverse[new] = Some(old as u32));
        Self(inverse)
    }
}

pub(super) struct Matching<'a> {
    pub old: &'a Level,
    pub new: &'a Level,
    pub kinds: Map,
    pub entries: Map,
    /// As `entries`, but one that is gone passes its members to another entry of its kind.
    pub heirs: Map,
    pub signals: Map,
    pub labels: Map,
    pub checkpoints: Map,
    pub segments: Map,
    pub phases: Map,
    pub camps: Map,
    pub bosses: Map,
    pub spawns: Map,
    pub emits: Map,
    /// For each old scope that is still there, the new one and its rules.
    pub scopes: BTreeMap<Scope, (Scope, Map)>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &'a Level, new: &'a Level) -> Self {
        macro_rules! by {
            (|$level:ident| $keys:expr) => {
                Map::by_key(
                    {
                        let $level = old;
                        $keys
                    },
                    {
                        let $level = new;
                        $keys
                    },
                )
            };
        }
        let mut this = Self {
            old,
            new,
            kinds: by!(|level| level.kinds().map(|it| level.kind_name(it))),
            entries: by!(|level| entry_keys(level)),
            heirs: Map::default(),
            signals: by!(|level| level.signals().map(|it| level.signal_name(it))),
            labels: by!(|level| (0..level.blueprint().script.labels)
                .map(|it| at(&level.blueprint().names.labels, it))),
            checkpoints: by!(|level| level.checkpoints().map(|it| level.checkpoint_name(it))),
            segments: by!(|level| level.segments().map(|it| level.segment_name(it))),
            phases: by!(|level| phase_keys(level)),
            camps: by!(|level| level.camps().map(|it| level.camp_name(it))),
            bosses: by!(|level| level
                .blueprint()
                .script
                .bosses
                .iter()
                .map(|it| level.kind_name(Kind(it.kind)))),
            spawns: Map(vec![None; old.blueprint().script.spawns.len()]),
            emits: by!(|level| (level.blueprint().details.emits.iter())
                .map(|it| at(&level.blueprint().names.events, it.event))),
            scopes: BTreeMap::new(),
        };
        let heirs = (0..).zip(&old.plan().entries).map(|(index, entry)| {
            let of_kind = || new.plan().first_entry(this.kinds.get(entry.kind.0)?);
            this.entries.get(index).or_else(of_kind)
        });
        this.heirs = Map(heirs.collect());
        old.blueprint()
            .script
            .scopes()
            .for_each(|scope| this.add_scope(scope));
        this
    }

    fn new_scope(&self, scope: Scope) -> Option<Scope> {
        Some(match scope {
            Scope::Level => Scope::Level,
            Scope::Segment(segment) => Scope::Segment(self.segments.get(segment)?),
            Scope::Death { boss } => Scope::Death {
                boss: self.bosses.get(boss)?,
            },
            Scope::Stage { boss, stage } => {
                let old_boss = &self.old.plan().script.bosses[boss as usize];
                let name = self.old.stage_name(old_boss.stage(stage));
                let boss = self.bosses.get(boss)?;
                let found = self.new.stage(
                    Kind(self.new.blueprint().script.bosses[boss as usize].kind),
                    name,
                );
                Scope::Stage {
                    boss,
                    stage: found.ok()?.0 - self.new.plan().script.bosses[boss as usize].first_stage,
                }
            }
        })
    }

    /// Rules have no names, so they are paired by when they fire and what they do, or else by either.
    fn add_scope(&mut self, scope: Scope) {
        let Some(new_scope) = self.new_scope(scope) else {
            return;
        };
        let (old, new) = (&self.old.blueprint().script, &self.new.blueprint().script);
        let keys = |level: &Level, rules: &[Rule]| -> Vec<_> {
            let key = |rule: &Rule| {
                (
                    rule.trigger as u8,
                    wire::encode(&rule.head),
                    deeds(level, &rule.actions),
                )
            };
            rules.iter().map(key).collect()
        };
        let (old_rules, new_rules) = (old.rules_of(scope), new.rules_of(new_scope));
        let (before, after) = (keys(self.old, old_rules), keys(self.new, new_rules));
        let mut rules = Map::by_key(before.iter(), after.iter());
        rules.pair(
            before.iter().map(|it| (it.0, &it.2)),
            after.iter().map(|it| (it.0, &it.2)),
        );
        rules.pair(
            before.iter().map(|it| (it.0, &it.1)),
            after.iter().map(|it| (it.0, &it.1)),
        );

        for (before, after) in rules.pairs() {
            self.add_spawns(
                old_rules[before].actions.iter(),
                new_rules[after].actions.iter(),
            );
        }
        if matches!(scope, Scope::Death { .. }) {
            self.add_spawns(old.actions_of(scope), new.actions_of(new_scope));
        }
        self.scopes.insert(scope, (new_scope, rules));
    }

    fn add_spawns<'b>(
        &mut self,
        old: impl Iterator<Item = &'b Action>,
        new: impl Iterator<Item = &'b Action>,
    ) {
        let (old, new): (Vec<_>, Vec<_>) = (spawns(old).collect(), spawns(new).collect());
        let mut map = Map::by_key(
            old.iter().map(|&it| spawn_name(self.old, it)),
            new.iter().map(|&it| spawn_name(self.new, it)),
        );
        map.pair(old.iter().map(|_| ()), new.iter().map(|_| ()));
        map.pairs()
            .for_each(|(before, after)| self.spawns.0[old[before] as usize] = Some(new[after]));
    }
}

pub(super) fn spawns<'a>(actions: impl Iterator<Item = &'a Action>) -> impl Iterator<Item = u32> {
    actions.filter_map(|action| match *action {
        Action::Spawn(spawn) => Some(spawn),
        _ => None,
    })
}

/// What some actions do, without their numbers.
fn deeds(level: &Level, actions: &[Action]) -> Vec<String> {
    let blueprint = level.blueprint();
    let deed = |action: &Action| match *action {
        Action::Spawn(spawn) => spawn_name(level, spawn),
        Action::Emit(emit) => at(
            &blueprint.names.events,
            blueprint.details.emits[emit as usize].event,
        )
        .into(),
        Action::Set { signal, .. } => at(&blueprint.names.signals, signal).into(),
        Action::Checkpoint(checkpoint) => at(&blueprint.names.checkpoints, checkpoint).into(),
        Action::Goto(segment) => at(&blueprint.names.segments, segment).into(),
        Action::Dismiss(_) | Action::Weight { .. } | Action::Scroll(_) | Action::If { .. } => {
            String::new()
        }
    };
    actions.iter().map(deed).collect()
}

/// An entry of a schedule that was written in code has only its id.
fn entry_keys(level: &Level) -> impl Iterator<Item = (&str, String, &str)> {
    let (names, tabled) = (
        &level.blueprint().names,
        level.blueprint().entry_kinds.len(),
    );
    level
        .plan()
        .entries
        .iter()
        .enumerate()
        .map(move |(index, entry)| {
            let name = match names.entries.get(index) {
                _ if index >= tabled => String::new(),
                Some(name) => name.clone(),
                None => entry.id.to_string(),
            };
            (
                at(&names.tables, entry.table),
                name,
                level.kind_name(entry.kind),
            )
        })
}

fn phase_keys(level: &Level) -> impl Iterator<Item = (Option<&str>, &str)> {
    let names = &level.blueprint().names;
    let phases = (0..).zip(&level.plan().script.phases);
    phases.map(|(index, phase)| {
        (
            phase.segment.map(|it| at(&names.segments, it)),
            at(&names.phases, index),
        )
    })
}
