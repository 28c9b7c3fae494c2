//! Which thing of an edited level each thing of the old one has become.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::id_map::IdMap;
use crate::base::{
    BossId, Camp, Checkpoint, EmitId, EntryIndex, Id, Kind, LabelId, PhaseId, Segment, Signal,
    SpawnId,
};
use crate::format::wire;
use crate::model::{Action, Blueprint, Rule, Scope, or_number};
use crate::play::CompiledLevel;

pub(crate) struct Matching<'a> {
    pub old: &'a CompiledLevel,
    pub new: &'a CompiledLevel,
    pub kinds: IdMap<Kind>,
    pub entries: IdMap<EntryIndex>,
    /// As `entries`, but one that is gone passes its members to another entry of its kind.
    pub successors: IdMap<EntryIndex>,
    pub signals: IdMap<Signal>,
    pub labels: IdMap<LabelId>,
    pub checkpoints: IdMap<Checkpoint>,
    pub segments: IdMap<Segment>,
    pub phases: IdMap<PhaseId>,
    pub camps: IdMap<Camp>,
    pub bosses: IdMap<BossId>,
    pub spawns: IdMap<SpawnId>,
    pub emits: IdMap<EmitId>,
    /// For each old scope that is still there, the new one and its rules.
    pub scopes: BTreeMap<Scope, (Scope, IdMap<usize>)>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &'a CompiledLevel, new: &'a CompiledLevel) -> Self {
        fn by_name<'a, I: Id>(
            defs: [&'a Blueprint; 2],
            names: fn(&'a Blueprint) -> Vec<&'a String>,
        ) -> IdMap<I> {
            let [old, new] = defs.map(names);
            IdMap::by_key(old.into_iter(), new.into_iter())
        }
        let defs = [&old.def, &new.def];
        let mut this = Self {
            old,
            new,
            kinds: by_name(defs, |def| def.kinds.iter().map(|it| &it.name).collect()),
            entries: IdMap::by_key(entry_keys(&old.def), entry_keys(&new.def)),
            successors: IdMap::default(),
            signals: by_name(defs, |def| def.signals.iter().map(|it| &it.name).collect()),
            labels: by_name(defs, |def| def.labels.iter().collect()),
            checkpoints: by_name(defs, |def| def.checkpoints.iter().collect()),
            segments: by_name(defs, |def| def.segments.iter().map(|it| &it.name).collect()),
            phases: IdMap::by_key(phase_keys(&old.def), phase_keys(&new.def)),
            camps: by_name(defs, |def| def.camps.iter().map(|it| &it.name).collect()),
            bosses: by_name(defs, |def| {
                def.bosses
                    .iter()
                    .map(|it| &def.kinds[it.kind].name)
                    .collect()
            }),
            spawns: IdMap::default(),
            emits: by_name(defs, |def| {
                def.emits.iter().map(|it| &def.events[it.event]).collect()
            }),
            scopes: BTreeMap::new(),
        };
        for entry in old.tables.entries.ids() {
            let of_kind = || {
                new.tables
                    .first_entry(this.kinds.get(old.entry(entry).kind)?)
            };
            if let Some(successor) = this.entries.get(entry).or_else(of_kind) {
                this.successors.insert(entry, successor);
            }
        }
        old.def.scopes().for_each(|scope| this.add_scope(scope));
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
                let name = &self.old.def.bosses[boss].stages[stage as usize].name;
                let boss = self.bosses.get(boss)?;
                let mut stages = self.new.def.bosses[boss].stages.iter();
                Scope::Stage {
                    boss,
                    stage: stages.position(|it| it.name == *name && !name.is_empty())? as u32,
                }
            }
        })
    }

    /// Rules have no names, so they are paired by when they fire and what they do, or else by either.
    fn add_scope(&mut self, scope: Scope) {
        let Some(new_scope) = self.new_scope(scope) else {
            return;
        };
        let (old, new) = (&self.old.def, &self.new.def);
        let keys = |def: &Blueprint, rules: &[Rule]| -> Vec<_> {
            let actions =
                |rule: &Rule| Vec::from_iter(rule.actions.iter().map(|it| action_key(def, it)));
            rules
                .iter()
                .map(|rule| (rule.trigger as u8, wire::encode(&rule.head), actions(rule)))
                .collect()
        };
        let (old_rules, new_rules) = (old.rules_of(scope), new.rules_of(new_scope));
        let (before, after) = (keys(old, old_rules), keys(new, new_rules));
        let mut rules = IdMap::<usize>::by_key(before.iter(), after.iter());
        rules.pair(
            before.iter().map(|it| (it.0, &it.2)),
            after.iter().map(|it| (it.0, &it.2)),
        );
        rules.pair(
            before.iter().map(|it| (it.0, &it.1)),
            after.iter().map(|it| (it.0, &it.1)),
        );

        for (before, after) in rules.pairs() {
            self.add_spawns(&old_rules[before].actions, &new_rules[after].actions);
        }
        if let (Scope::Death { boss: before }, Scope::Death { boss: after }) = (scope, new_scope) {
            self.add_spawns(&old.bosses[before].on_death, &new.bosses[after].on_death);
        }
        self.scopes.insert(scope, (new_scope, rules));
    }

    fn add_spawns(&mut self, old: &[Action], new: &[Action]) {
        let [old, new] =
            [old, new].map(|actions| Vec::from_iter(actions.iter().filter_map(Action::as_spawn)));
        let mut map = IdMap::<usize>::by_key(
            old.iter().map(|&it| self.old.def.spawn_name(it)),
            new.iter().map(|&it| self.new.def.spawn_name(it)),
        );
        map.pair(old.iter().map(|_| ()), new.iter().map(|_| ()));
        map.pairs()
            .for_each(|(before, after)| self.spawns.insert(old[before], new[after]));
    }
}

/// What an action does, without its numbers.
fn action_key(def: &Blueprint, action: &Action) -> String {
    match *action {
        Action::Spawn(spawn) => def.spawn_name(spawn),
        Action::Emit(emit) => def.events[def.emits[emit].event].to_string(),
        Action::Set { signal, .. } => def.signals[signal].name.clone(),
        Action::Checkpoint(checkpoint) => def.checkpoints[checkpoint].clone(),
        Action::Goto(segment) => def.segments[segment].name.clone(),
        Action::Dismiss(_) | Action::Weight { .. } | Action::Scroll(_) | Action::If { .. } => {
            String::new()
        }
    }
}

/// Its table's name, its own and its kind's. An entry of a schedule that was written in code has only its id.
fn entry_keys(def: &Blueprint) -> impl Iterator<Item = (&str, String, &str)> {
    let kind = |kind: Kind| def.kinds[kind].name.as_str();
    let in_tables = def.tables.iter().flat_map(move |table| {
        table.entries.iter().map(move |it| {
            (
                table.name.as_str(),
                or_number(&it.name, it.plain.id),
                kind(it.kind),
            )
        })
    });
    in_tables.chain(
        def.named_entries
            .iter()
            .map(move |it| ("", String::new(), kind(it.kind))),
    )
}

fn phase_keys(def: &Blueprint) -> impl Iterator<Item = (Option<&String>, &String)> {
    def.phases
        .iter()
        .map(|phase| (phase.segment.map(|it| &def.segments[it].name), &phase.name))
}
