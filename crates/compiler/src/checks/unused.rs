//! Warnings for what is declared and can never matter.

use std::collections::BTreeSet;

use foldhash::HashSet;
use wavesmith::Kind;
use wavesmith::authoring::preview::exclusion;
use wavesmith::authoring::{Action, Cast, Item, PhaseId, Scope, TableId};

use super::Checker;
use crate::resolve::Space;
use crate::words::quoted;
use crate::{Code, Diagnostic, FileId, SymbolKind};

/// How many pairs of an entry and a phase are tried in all, to keep a large file linear.
const MAX_PAIRS: usize = 2_000_000;

impl Checker<'_, '_> {
    pub(super) fn unused(&mut self) {
        let level = self.blueprint;
        // A file that spawns nothing is there to be imported, and its importers use what it declares.
        // What a boss spawns does not count, since something else must spawn the boss first.
        let mut scopes =
            (level.scopes()).filter(|it| matches!(it, Scope::Level | Scope::Segment(_)));
        let spawns = |scope| {
            level
                .actions_of(scope)
                .any(|it| matches!(it, Action::Spawn(_)))
        };
        if level.phases.is_empty() && level.camps.is_empty() && !scopes.any(spawns) {
            return;
        }
        self.unused_names();
        if !self.lowered.symbols.uses_are_lost() {
            self.unpickable_entries();
            self.absent_bosses();
        }
    }

    fn unused_names(&mut self) {
        for symbol in self
            .lowered
            .symbols
            .unused()
            .filter(|it| it.definition.file == FileId::ROOT)
        {
            let (code, help) = match symbol.kind {
                SymbolKind::Table => (
                    Code::UnusedTable,
                    format!(
                        "remove it, or use it, as in `table: {0}` or `spawn 3 from {0}`",
                        symbol.name
                    ),
                ),
                SymbolKind::Spots | SymbolKind::Volume => (
                    Code::UnusedSpots,
                    format!("remove it, or use it, as in `spots: {}`", symbol.name),
                ),
                SymbolKind::Tag => (
                    Code::UnusedTag,
                    format!(
                        "a tag only matters to a phase with `tags: [{}]`",
                        symbol.name
                    ),
                ),
                _ => continue,
            };
            let message = format!(
                "{} {} is never used",
                symbol.kind.noun(),
                quoted(&symbol.name)
            );
            self.found
                .push(code.warning(symbol.definition, message).with_help(help));
        }
    }

    fn unpickable_entries(&mut self) {
        let level = self.blueprint;
        let mut users = level.tables.map(|_| Vec::new());
        for (id, phase) in level.phases.enumerate() {
            users[phase.table()].push(id);
        }
        let from_tables = level.spawns.iter().filter_map(|spawn| match spawn.cast {
            Cast::Table(table) => Some(table),
            Cast::Named(_) => None,
        });
        let open: HashSet<_> = from_tables
            .chain(level.camps.iter().map(|camp| camp.table))
            .chain(level.entries().filter_map(|entry| entry.inner_table()))
            .collect();
        let actions = level.scopes().flat_map(|scope| level.actions_of(scope));
        let reweighted = actions.filter_map(|action| match action {
            Action::Weight { entry, .. } => Some(*entry),
            _ => None,
        });
        let reweighted: HashSet<_> = reweighted.collect();

        let mut pairs = 0;
        for (id, phases) in users.enumerate() {
            let (table, is_open) = (id.index(), open.contains(&id));
            let is_ours = self
                .healthy(Item::Table(table))
                .is_some_and(|it| it.name.file == FileId::ROOT);
            let phases_are_sound = phases
                .iter()
                .all(|&phase| self.healthy(Item::Phase(phase.index())).is_some());
            if !is_ours || !phases_are_sound || (phases.is_empty() && !is_open) {
                continue;
            }
            for (index, entry) in level.tables[id]
                .entries
                .iter()
                .map(|it| &it.plain)
                .enumerate()
            {
                let item = Item::Entry {
                    table,
                    entry: index,
                };
                if self.healthy(item).is_none() || pairs > MAX_PAIRS {
                    continue;
                }
                let weighted = wavesmith::Entry {
                    weight: 1,
                    ..*entry
                };
                let mut picks = |&phase: &PhaseId| {
                    pairs += 1;
                    exclusion(
                        &weighted,
                        &level.phases[phase].plain,
                        self.tightest_cap(phase).0,
                    )
                    .is_none()
                };
                let warning = if entry.weight == 0 && !reweighted.contains(&entry.id) {
                    self.weightless(item)
                } else if is_open || phases.iter().any(&mut picks) {
                    (self.too_large(id, index))
                        .or_else(|| self.line_always_cut(item, phases).filter(|_| !is_open))
                } else {
                    self.excluded(item, index, phases)
                };
                self.found.extend(warning);
            }
        }
    }

    fn weightless(&self, item: Item) -> Option<Diagnostic> {
        let message = format!("{} is never picked: its weight is 0", self.title(item));
        let warning = Code::NeverPicked.warning(self.field(item, "weight")?, message);
        Some(warning.with_help(
            "raise it here or with a `weight` action, unless the game does so with `set_weight`",
        ))
    }

    /// Warns of a squad or an inner table whose smallest pick is over a cap that binds it, whoever picks.
    fn too_large(&self, id: TableId, entry: usize) -> Option<Diagnostic> {
        let (table, def) = (id.index(), &self.blueprint.tables[id]);
        let (item, it) = (Item::Entry { table, entry }, &def.entries[entry]);
        let caps = [
            (it.cap.unwrap_or(u32::MAX), item),
            (def.cap, Item::Table(table)),
            (self.blueprint.cap, Item::Level),
        ];
        // If a source can pick nothing else, that has an error of its own.
        let applies = it.contents.is_some() && self.failed.is_empty();
        let (cap, owner) = caps
            .into_iter()
            .find(|&(cap, _)| applies && cap < it.plain.cost)?;
        let whose = if owner == item {
            "its own cap".to_owned()
        } else {
            self.cap_title(owner)
        };
        let message = format!(
            "{} can never be picked: it costs at least {}, and {whose} is {cap}",
            self.title(item),
            it.plain.cost
        );
        Some(
            Code::NeverPicked
                .warning(self.mapped(item)?.name, message)
                .with_label(self.field(owner, "cap")?, "the cap is set here")
                .with_help(
                    "a cap counts members, by their cost, and a squad waits until all of it fits",
                ),
        )
    }

    fn excluded(&self, item: Item, entry: usize, phases: &[PhaseId]) -> Option<Diagnostic> {
        let reasons: Vec<_> = (phases.iter().take(6))
            .filter_map(|&phase| {
                Some((
                    self.mapped(Item::Phase(phase.index()))?.name,
                    self.why_not(phase, entry)?,
                ))
            })
            .collect();
        let blamed: BTreeSet<_> = reasons.iter().map(|(_, (at, _))| *at).collect();
        let at = blamed.first().filter(|_| blamed.len() == 1).copied();
        let message = format!("{} can never be picked", self.title(item));
        let warning = Code::NeverPicked
            .warning(at.unwrap_or(self.mapped(item)?.name), message)
            .with_help("no phase that uses its table can pick it");
        let name = self.name(item);
        Some(
            reasons
                .into_iter()
                .fold(warning, |warning, (phase, (_, reason))| {
                    warning.with_label(phase, format!("not here: {name} {reason}"))
                }),
        )
    }

    /// Warns of a line or count whose largest size fits the caps of none of the phases that pick it.
    fn line_always_cut(&self, item: Item, phases: &[PhaseId]) -> Option<Diagnostic> {
        let Item::Entry { table, entry } = item else {
            return None;
        };
        let entry = self.blueprint.tables[TableId::from_index(table)].entries[entry].plain;
        let wanted = entry.line.filter(|_| phases.len() <= 64)?.max;
        let (cap, owner) = phases.iter().map(|&phase| self.tightest_cap(phase)).max()?;
        let most = wavesmith::authoring::preview::members_within(wanted, entry.cost, cap);
        let message = format!(
            "a line of {wanted} is always cut to {most} or fewer by {}",
            self.cap_title(owner)
        );
        let warning = Code::GroupCut.warning(
            self.field(item, "line.count").filter(|_| most < wanted)?,
            message,
        );
        Some(
            warning
                .with_label(self.field(owner, "cap")?, "the cap is set here")
                .with_help("lower `count`, or raise the cap"),
        )
    }

    fn absent_bosses(&mut self) {
        let (level, symbols) = (self.blueprint, &self.lowered.symbols);
        let named = level.named_entries.iter().map(|entry| entry.kind);
        let spawned: HashSet<_> = named
            .clone()
            .chain(level.entries().map(|entry| entry.kind))
            .collect();
        for (boss, mapped) in level.bosses.iter().zip(&self.lowered.map.bosses) {
            if !spawned.contains(&boss.kind) && !mapped.faulty {
                let name = self.text(mapped.name);
                let message = format!(
                    "boss {} never starts, since nothing spawns one",
                    quoted(name)
                );
                let help = format!("spawn one where the fight begins, as in `spawn 1 {name}`");
                self.found.push(
                    Code::UnusedBoss
                        .warning(mapped.name, message)
                        .with_help(help),
                );
            }
        }
        let own: HashSet<_> = level.bosses.iter().map(|boss| boss.kind).collect();
        let named: HashSet<_> = named.collect();
        let program = self.lowered.program;
        for boss in program.imported_bosses.iter().map(|&id| &program[id]) {
            let name = boss.name();
            let kind = symbols
                .find(boss.site.scope, Space::Kind, &name.text)
                .map(|it| Kind::from_index(symbols.slot(it)));
            if kind.is_some_and(|kind| named.contains(&kind) && !own.contains(&kind)) {
                let message = format!(
                    "boss {} is not imported, so it spawns without its stages",
                    quoted(&name.text)
                );
                let help = "an import brings kinds, constants, signals, tables, spots, volumes and templates: put the `boss` block in a template, and `use` that in the level";
                self.found.push(
                    Code::UnusedBoss
                        .warning(boss.name_at(), message)
                        .with_help(help),
                );
            }
        }
    }
}
