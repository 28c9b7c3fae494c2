//! Which thing of an edited level each thing of the old one has become.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::id_map::IdMap;
use crate::base::{
    BossId, Camp, Checkpoint, EmitId, EntryIndex, Id, Kind, LabelId, PhaseId, Segment, Signal,
    SpawnId,
};
use crate::base::{PlacesId, SortedMap, SpotSet, TableId, TimerId, WithId};
use crate::format::wire;
use crate::model::{Action, Blueprint, Rule, Scope, SpawnDef, or_number};
use crate::model::{Expr, Op, SpotsRef, Subject};
use crate::play::CompiledLevel;

/// How the new level reaches a director.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Its results are released, so it pairs things no more cleverly than it did then.
    Reload,
    Patch,
}

pub(crate) struct Matching<'a> {
    edit: Edit,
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
    pub tables: IdMap<TableId>,
    pub spot_sets: IdMap<SpotSet>,
    pub withs: IdMap<WithId>,
    /// For each old scope that is still there, the new one and its rules.
    pub scopes: SortedMap<Scope, (Scope, IdMap<usize>)>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &'a CompiledLevel, new: &'a CompiledLevel, edit: Edit) -> Self {
        fn by_name<'a, I: Id, Names: Iterator<Item = &'a String>>(
            [old, new]: [&'a Blueprint; 2],
            names: impl Fn(&'a Blueprint) -> Names,
        ) -> IdMap<I> {
            IdMap::by_key(names(old), names(new))
        }
        let defs = [&old.def, &new.def];
        let mut this = Self {
            edit,
            old,
            new,
            kinds: by_name(defs, |def| def.kinds.iter().map(|it| &it.name)),
            entries: IdMap::by_key(entry_keys(&old.def), entry_keys(&new.def)),
            successors: IdMap::default(),
            signals: by_name(defs, |def| def.signals.iter().map(|it| &it.name)),
            labels: by_name(defs, |def| def.labels.iter()),
            checkpoints: by_name(defs, |def| def.checkpoints.iter()),
            segments: by_name(defs, |def| def.segments.iter().map(|it| &it.name)),
            phases: IdMap::by_key(phase_keys(&old.def), phase_keys(&new.def)),
            camps: by_name(defs, |def| def.camps.iter().map(|it| &it.name)),
            bosses: by_name(defs, |def| {
                def.bosses.iter().map(|it| &def.kinds[it.kind].name)
            }),
            spawns: IdMap::default(),
            emits: by_name(defs, |def| def.emits.iter().map(|it| &def.events[it.event])),
            tables: by_name(defs, |def| def.tables.iter().map(|it| &it.name)),
            spot_sets: IdMap::by_key(spot_set_keys(&old.def), spot_set_keys(&new.def)),
            withs: IdMap::default(),
            scopes: SortedMap::default(),
        };
        for entry in old
            .tables
            .entries
            .ids()
            .filter(|&it| old.entry_def(it).is_none_or(|it| it.contents.is_none()))
        {
            let of_kind = || {
                new.tables
                    .first_entry(this.kinds.get(old.entry(entry).kind)?)
            };
            if let Some(successor) = this.entries.get(entry).or_else(of_kind) {
                this.successors.insert(entry, successor);
            }
        }
        old.def.scopes().for_each(|scope| this.add_scope(scope));
        this.withs = this.pair_withs();
        this
    }

    /// A `with` goes with its owner. Those of entries and camps keep nothing.
    fn pair_withs(&self) -> IdMap<WithId> {
        let (old, new, mut withs) = (&self.old.def, &self.new.def, IdMap::default());
        let of_segments = self
            .segments
            .pairs()
            .map(|(was, is)| old.segments[was].with.zip(new.segments[is].with));
        let of_phases = self
            .phases
            .pairs()
            .map(|(was, is)| old.phases[was].with.zip(new.phases[is].with));
        of_segments
            .chain(of_phases)
            .chain([old.with.zip(new.with)])
            .flatten()
            .for_each(|(was, is)| withs.insert(was, is));
        withs
    }

    pub fn subject(&self, subject: Subject) -> Option<Subject> {
        match subject {
            Subject::Label(it) => self.labels.get(it).map(Subject::Label),
            Subject::Phase(it) => self.phases.get(it).map(Subject::Phase),
            Subject::Camp(it) => self.camps.get(it).map(Subject::Camp),
            Subject::Kind(it) => self.kinds.get(it).map(Subject::Kind),
            Subject::Table(it) => self.tables.get(it).map(Subject::Table),
        }
    }

    /// The timers of an old scope, for the new one. A `held` goes on if its condition is the same.
    pub fn carry_timers(&self, scope: Scope, true_since: &[Option<u64>]) -> Vec<Option<u64>> {
        let Some(&(new_scope, _)) = self.scopes.get(&scope).filter(|_| !true_since.is_empty())
        else {
            return Vec::new();
        };
        let old = self.old.timers.of_scope(scope).iter().zip(true_since);
        let carried = self.new.timers.of_scope(new_scope).iter().map(|&is| {
            *old.clone()
                .find(|&(&was, _)| self.is_same_timer(was, is))?
                .1
        });
        carried.collect()
    }

    fn is_same_timer(&self, was: TimerId, is: TimerId) -> bool {
        self.is_same(
            &self.old.def.timers[was].condition,
            &self.new.def.timers[is].condition,
        )
    }

    /// Whether two lists of values ask the same, though what they name may have been renumbered.
    pub fn are_same<'e>(
        &self,
        mut old: impl Iterator<Item = &'e Expr>,
        mut new: impl Iterator<Item = &'e Expr>,
    ) -> bool {
        old.all(|was| new.next().is_some_and(|is| self.is_same(was, is))) && new.next().is_none()
    }

    fn is_same(&self, Expr { ops: old }: &Expr, Expr { ops: new }: &Expr) -> bool {
        old.len() == new.len()
            && old.iter().zip(new).all(|pair| match pair {
                (&Op::Held(was), &Op::Held(is)) => self.is_same_timer(was, is),
                (&was, &is) => self.op(was) == Some(is),
            })
    }

    fn op(&self, op: Op) -> Option<Op> {
        match op {
            Op::Signal(it) => self.signals.get(it).map(Op::Signal),
            Op::Reached(it) => self.checkpoints.get(it).map(Op::Reached),
            Op::Alive(it) => self.subject(it).map(Op::Alive),
            Op::Spawned(it) => self.subject(it).map(Op::Spawned),
            Op::Dead(it) => self.subject(it).map(Op::Dead),
            Op::Health(it) => self.subject(it).map(Op::Health),
            Op::Killed(it) => self.subject(it).map(Op::Killed),
            Op::Inside(it) => {
                let set = self
                    .spot_sets
                    .get(self.old.def.spot_set(SpotsRef::Own(it)))?;
                Some(Op::Inside(PlacesId::from_index(
                    set.index() - self.new.def.game_spots.len(),
                )))
            }
            _ => Some(op),
        }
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
        let key = |def: &Blueprint, rule: &Rule, head: Option<Vec<Op>>| {
            let actions = Vec::from_iter(rule.actions.iter().map(|it| action_key(def, it)));
            (
                rule.trigger as u8,
                head.map(|ops| wire::encode(&ops)),
                actions,
            )
        };
        // An old head is compared in the new level's ids. A timer's id says nothing of what it is.
        let unnumbered = |op| {
            if let Op::Held(_) = op {
                Op::Held(TimerId(0))
            } else {
                op
            }
        };
        let (old_rules, new_rules) = (old.rules_of(scope), new.rules_of(new_scope));
        let before = old_rules.iter().map(|it| {
            key(
                old,
                it,
                it.head
                    .ops
                    .iter()
                    .map(|&op| self.op(unnumbered(op)))
                    .collect(),
            )
        });
        let after = new_rules.iter().map(|it| {
            key(
                new,
                it,
                Some(it.head.ops.iter().copied().map(unnumbered).collect()),
            )
        });
        let (before, after): (Vec<_>, Vec<_>) = (before.collect(), after.collect());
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
        self.scopes.get_or_insert_with(scope, || (new_scope, rules));
    }

    fn add_spawns(&mut self, old: &[Action], new: &[Action]) {
        let [old, new] =
            [old, new].map(|actions| Vec::from_iter(actions.iter().filter_map(Action::as_spawn)));
        let mut map = IdMap::<usize>::default();
        // Once a spawn is added or removed, order no longer tells those of one name apart, but their numbers may.
        if self.edit == Edit::Patch && old.len() != new.len() {
            let key = |def: &Blueprint, it: SpawnId| {
                let SpawnDef {
                    count,
                    delay,
                    pacing,
                    ..
                } = &def.spawns[it];
                (
                    def.spawn_name(it),
                    wire::encode(count),
                    wire::encode(delay),
                    wire::encode(pacing),
                )
            };
            map.pair(
                old.iter().map(|&it| key(&self.old.def, it)),
                new.iter().map(|&it| key(&self.new.def, it)),
            );
        }
        map.pair(
            old.iter().map(|&it| self.old.def.spawn_name(it)),
            new.iter().map(|&it| self.new.def.spawn_name(it)),
        );
        map.pair(old.iter().map(|_| ()), new.iter().map(|_| ()));
        // A count and a budget have nothing in common.
        let spends =
            |level: &CompiledLevel, spawn: SpawnId| level.def.spawns[spawn].spend.is_some();
        let pairs = map.pairs().map(|(before, after)| (old[before], new[after]));
        pairs
            .filter(|&(was, is)| spends(self.old, was) == spends(self.new, is))
            .for_each(|(was, is)| self.spawns.insert(was, is));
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
        Action::Dismiss(_)
        | Action::Weight { .. }
        | Action::Scroll(_)
        | Action::If { .. }
        | Action::Else { .. } => String::new(),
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
                if it.contents.is_some() {
                    ""
                } else {
                    kind(it.kind)
                },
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

/// Spots that are written in place have no name, and go by their order.
fn spot_set_keys(def: &Blueprint) -> impl Iterator<Item = (bool, &str)> {
    let of_game = def
        .game_spots
        .iter()
        .map(|it| (false, it.name.as_deref().unwrap_or("")));
    of_game.chain(def.places.iter().map(|it| (true, it.name.as_str())))
}
