//! What each named thing of a level can be recognised by, apart from its name.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::base::{self, Kind, SpawnId, TableId};
use crate::format::wire::encode;
use crate::model::{Action, Blueprint, Cast, Expr, Op, Scope, Trigger};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Kind,
    Table,
    Entry,
    SpotSet,
    Signal,
    Camp,
    Segment,
    Phase,
    Stage,
    Label,
    Checkpoint,
    Event,
}

impl Sort {
    /// Each may be recognised by the names of those before it.
    pub const ALL: [Self; 12] = [
        Self::Kind,
        Self::Table,
        Self::Entry,
        Self::SpotSet,
        Self::Signal,
        Self::Camp,
        Self::Segment,
        Self::Phase,
        Self::Stage,
        Self::Label,
        Self::Checkpoint,
        Self::Event,
    ];
}

pub(super) struct Thing {
    /// The table, segment or boss within which its name is unique, if any.
    pub parent: String,
    pub name: String,
    /// Sorted, and each once.
    pub features: Vec<String>,
}

impl Thing {
    pub fn identity(&self) -> (&str, &str) {
        (&self.parent, &self.name)
    }
}

/// In the order in which [`of`] lists them.
pub(super) fn names_mut(def: &mut Blueprint, sort: Sort) -> Vec<&mut String> {
    match sort {
        Sort::Kind => def.kinds.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Table => def.tables.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Entry => (def.tables.iter_mut().flat_map(|it| &mut it.entries))
            .map(|it| &mut it.name)
            .collect(),
        Sort::SpotSet => (def.game_spots.iter_mut().flat_map(|it| &mut it.name))
            .chain(def.places.iter_mut().map(|it| &mut it.name))
            .collect(),
        Sort::Signal => def.signals.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Camp => def.camps.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Segment => def.segments.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Phase => def.phases.iter_mut().map(|it| &mut it.name).collect(),
        Sort::Stage => (def.bosses.iter_mut().flat_map(|it| &mut it.stages))
            .map(|it| &mut it.name)
            .collect(),
        Sort::Label => def.labels.iter_mut().collect(),
        Sort::Checkpoint => def.checkpoints.iter_mut().collect(),
        Sort::Event => def.events.iter_mut().collect(),
    }
}

/// Sorted, and each once.
pub(super) fn all_names(def: &mut Blueprint) -> Vec<String> {
    let mut all = Vec::new();
    for each in Sort::ALL {
        all.extend(names_mut(def, each).into_iter().map(|name| name.clone()));
    }
    base::sort(&mut all);
    all.dedup();
    all
}

/// `shared` holds the names that both levels have, sorted.
pub(super) fn of(def: &Blueprint, sort: Sort, shared: &[String]) -> Vec<Thing> {
    let describer = Describer { def, shared };
    let mut things = describer.by_contents(sort);
    describer.visit_uses(&mut |used, index, feature| {
        if used == sort {
            things[index].features.push(feature.into());
        }
    });
    for Thing { features, .. } in &mut things {
        // Only the game reads such a signal, so it can do no harm to take one for another.
        if sort == Sort::Signal && features.is_empty() {
            features.push("unused".into());
        }
        base::sort(features);
        features.dedup();
    }
    things
}

struct Describer<'a> {
    def: &'a Blueprint,
    shared: &'a [String],
}

fn thing(parent: &str, name: &str, features: impl IntoIterator<Item = String>) -> Thing {
    Thing {
        parent: parent.into(),
        name: name.into(),
        features: features.into_iter().collect(),
    }
}

pub(super) fn has(sorted: &[String], text: &str) -> bool {
    sorted.binary_search_by(|it| it.as_str().cmp(text)).is_ok()
}

/// Text that is equal only for equal bytes.
fn spelled(bytes: &[u8]) -> String {
    let mut text = String::from("[");
    for byte in bytes {
        text.push(char::from(b'a' + (byte >> 4)));
        text.push(char::from(b'a' + (byte & 15)));
    }
    text + "]"
}

/// Which operators an expression has, without their numbers and names.
fn shape(expr: &Expr) -> Vec<u8> {
    expr.ops.iter().map(|op| encode(op)[0]).collect()
}

impl Describer<'_> {
    fn known<'name>(&self, name: &'name str) -> &'name str {
        if has(self.shared, name) { name } else { "?" }
    }

    fn kind(&self, kind: Kind) -> &str {
        self.known(&self.def.kinds[kind].name)
    }

    fn table(&self, table: TableId) -> &str {
        self.known(&self.def.tables[table].name)
    }

    fn by_contents(&self, sort: Sort) -> Vec<Thing> {
        let def = self.def;
        let bare = |names: &[String]| names.iter().map(|name| thing("", name, [])).collect();
        match sort {
            Sort::Kind => (def.kinds.iter())
                .map(|it| {
                    thing(
                        "",
                        &it.name,
                        (!it.properties.is_empty()).then(|| spelled(&encode(&it.properties))),
                    )
                })
                .collect(),
            Sort::Table => (def.tables.iter())
                .map(|it| {
                    thing(
                        "",
                        &it.name,
                        it.entries.iter().map(|entry| self.kind(entry.kind).into()),
                    )
                })
                .collect(),
            Sort::Entry => (def.tables.iter())
                .flat_map(|table| {
                    table
                        .entries
                        .iter()
                        .map(|it| thing(&table.name, &it.name, [self.kind(it.kind).into()]))
                })
                .collect(),
            Sort::SpotSet => {
                let of_game = def.game_spots.iter().filter_map(|it| {
                    Some(thing(
                        "game",
                        it.name.as_ref()?,
                        [spelled(&encode(&it.indexes))],
                    ))
                });
                let own = def.places.iter().map(|it| {
                    thing(
                        "",
                        &it.name,
                        [spelled(&encode(&it.points.first().copied()))
                            + &spelled(&encode(&it.regions.first().copied()))],
                    )
                });
                of_game.chain(own).collect()
            }
            Sort::Signal => def
                .signals
                .iter()
                .map(|it| thing(&spelled(&encode(&it.unit)), &it.name, []))
                .collect(),
            Sort::Camp => def
                .camps
                .iter()
                .map(|it| thing("", &it.name, [self.table(it.table).into()]))
                .collect(),
            Sort::Segment => {
                let scopes = def
                    .segments
                    .enumerate()
                    .map(|(id, it)| (it.name.as_str(), Scope::Segment(id)));
                self.in_sequence("", scopes)
            }
            Sort::Phase => (def.phases.iter())
                .map(|it| {
                    let features = [format!(
                        "{} from {}",
                        self.table(it.table()),
                        it.plain.start
                    )];
                    thing(
                        it.segment.map_or("", |it| &def.segments[it].name),
                        &it.name,
                        features,
                    )
                })
                .collect(),
            Sort::Stage => (def.bosses.enumerate())
                .flat_map(|(boss, it)| {
                    let scopes = it
                        .stages
                        .iter()
                        .zip(0..)
                        .map(|(it, stage)| (it.name.as_str(), Scope::Stage { boss, stage }));
                    self.in_sequence(&def.kinds[it.kind].name, scopes)
                })
                .collect(),
            Sort::Label => bare(&def.labels),
            Sort::Checkpoint => bare(&def.checkpoints),
            Sort::Event => bare(&def.events),
        }
    }

    /// A segment or stage must also follow the same one as before. Otherwise a patch that removes one wave and adds a
    /// like one at the end would move the player there.
    fn in_sequence<'name>(
        &self,
        parent: &str,
        scopes: impl Iterator<Item = (&'name str, Scope)>,
    ) -> Vec<Thing> {
        let (def, mut above) = (self.def, "");
        let things = scopes.map(|(name, scope)| {
            let mut contents: Vec<_> = def.actions_of(scope).map(|it| self.action(it)).collect();
            if let Scope::Segment(segment) = scope {
                contents.extend(
                    def.phases_of(Some(segment))
                        .map(|it| self.table(def.phases[it].table()).into()),
                );
                contents.extend(def.is_outer(segment).then(|| "segments".into()));
            }
            contents.extend(contents.is_empty().then(|| "nothing".into()));
            let it = thing(
                parent,
                name,
                contents.iter().map(|it| format!("after {above}: {it}")),
            );
            if has(self.shared, name) {
                above = name;
            }
            it
        });
        things.collect()
    }

    fn action(&self, action: &Action) -> String {
        let def = self.def;
        match *action {
            Action::Spawn(spawn) => self.spawn(spawn),
            Action::Emit(emit) => {
                format!("emit {}", self.known(&def.events[def.emits[emit].event]))
            }
            Action::Checkpoint(it) => format!("checkpoint {}", self.known(&def.checkpoints[it])),
            Action::Set { signal, .. } => format!("set {}", self.known(&def.signals[signal].name)),
            _ => format!("action {}", encode(action)[0]),
        }
    }

    fn spawn(&self, spawn: SpawnId) -> String {
        match &self.def.spawns[spawn].cast {
            &Cast::Table(table) => format!("spawn from {}", self.table(table)),
            Cast::Named(squad) => {
                let kinds = squad
                    .iter()
                    .map(|&it| self.kind(self.def.named_entries[it].kind));
                format!("spawn {}", kinds.collect::<Vec<_>>().join(" "))
            }
        }
    }

    /// Calls `visit` with the sort and index of a thing, and a description of one place that uses it.
    fn visit_uses(&self, visit: &mut dyn FnMut(Sort, usize, &str)) {
        let def = self.def;
        for scope in def.scopes() {
            let owner = match scope {
                Scope::Death { boss } => self.kind(def.bosses[boss].kind),
                _ => def
                    .scope_name(scope)
                    .map_or("", |(_, name)| self.known(name)),
            };
            let rules = def.rules_of(scope).iter().map(|rule| {
                let head = if rule.trigger == Trigger::At {
                    encode(&rule.head)
                } else {
                    shape(&rule.head)
                };
                (head, rule.actions.as_slice())
            });
            let on_death = match scope {
                Scope::Death { boss } => Some((Vec::new(), def.bosses[boss].on_death.as_slice())),
                _ => None,
            };
            for (head, actions) in rules.chain(on_death) {
                for action in actions {
                    self.visit_action(
                        action,
                        &format!("{owner} {} {}", spelled(&head), self.action(action)),
                        visit,
                    );
                }
            }
        }
        for table in &def.tables {
            let place = format!("table {}", self.known(&table.name));
            for entry in table.entries.iter().filter(|it| it.inner_table().is_none()) {
                def.visit_kinds(entry, &mut |kind| visit(Sort::Kind, kind.index(), &place));
            }
        }
        for expr in def.exprs() {
            for (place, op) in expr.ops.iter().enumerate() {
                if let Op::Signal(signal) = op {
                    visit(
                        Sort::Signal,
                        signal.index(),
                        &format!("{place} of {}", spelled(&shape(expr))),
                    );
                }
            }
        }
    }

    fn visit_action(&self, action: &Action, place: &str, visit: &mut dyn FnMut(Sort, usize, &str)) {
        let def = self.def;
        match *action {
            Action::Spawn(spawn) => {
                let spawn = &def.spawns[spawn];
                spawn
                    .label
                    .inspect(|label| visit(Sort::Label, label.index(), place));
                match &spawn.cast {
                    Cast::Table(table) => visit(Sort::Table, table.index(), place),
                    Cast::Named(squad) => squad.iter().for_each(|&it| {
                        visit(Sort::Kind, def.named_entries[it].kind.index(), place)
                    }),
                }
            }
            Action::Emit(emit) => visit(Sort::Event, def.emits[emit].event.index(), place),
            Action::Checkpoint(checkpoint) => visit(Sort::Checkpoint, checkpoint.index(), place),
            Action::Set { signal, .. } => visit(Sort::Signal, signal.index(), place),
            _ => {}
        }
    }
}
