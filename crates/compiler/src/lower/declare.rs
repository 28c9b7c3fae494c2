//! Declares every name before any is looked up, so that a name may be used above its declaration.

use std::collections::{HashMap, HashSet};

use wavesmith::authoring::KindDef;
use wavesmith_syntax::{Block, Expr, ExprKind, Head, Item, Name, Source, Statement};

use super::{Body, Lowerer, Space};
use crate::eval::{Node, Role, is_builtin_value};
use crate::words::{quoted, with_article};
use crate::{Code, FileId, Location, Symbol, SymbolId, SymbolKind};

/// A statement that gives something a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration<'a> {
    pub file: FileId,
    pub statement: &'a Statement,
    pub name: &'a Name,
    /// `None` if the name is missing or taken.
    pub symbol: Option<SymbolId>,
    /// Its place in the blueprint's list of its sort.
    pub index: usize,
}

impl<'a> Declaration<'a> {
    pub fn node(self, expr: &'a Expr, role: Role<'a>) -> Node<'a> {
        Node::new(self.file, expr, role)
    }

    pub fn name_at(self) -> Location {
        self.file.at(self.name.span)
    }
}

/// What the file and its imports declare, in the order of the text.
#[derive(Debug, Default)]
pub(crate) struct Declared<'a> {
    /// Constants and signals.
    pub values: Vec<Declaration<'a>>,
    pub kinds: Vec<Declaration<'a>>,
    pub tables: Vec<Declaration<'a>>,
    /// Spot sets and volumes.
    pub spots: Vec<Declaration<'a>>,
    /// Those of imported files, which stay there.
    pub imported_bosses: Vec<(FileId, &'a Name)>,
    /// The second phase of each name that several have.
    pub repeated_phases: HashMap<&'a str, SymbolId>,
    /// The spaces with a declaration whose name was left out, which may be any that seems unknown.
    pub unnamed: HashSet<Space>,
    /// Whether an import, or the start of a declaration, could not be read.
    pub any_name_may_exist: bool,
}

impl<'a> Lowerer<'a> {
    pub(super) fn declare(&mut self, top: &Body<'a>) {
        for (file, statement) in self.with_imports() {
            self.declare_shared(file, statement);
        }
        let root = &self.sources.parse(FileId::ROOT).tree;
        self.declare_phases(None, root);
        for (_, statement) in &top.statements {
            let names = &mut self.blueprint.names;
            match &statement.head {
                Head::Segment { name, .. } => {
                    let index = push_name(&mut names.segments, name);
                    self.define(
                        Space::Segment,
                        SymbolKind::Segment,
                        FileId::ROOT,
                        statement,
                        name,
                        index,
                    );
                    (statement.block.iter())
                        .for_each(|block| self.declare_phases(Some(index as u32), block));
                }
                Head::Camp { name } => {
                    let index = push_name(&mut names.camps, name);
                    self.define(
                        Space::Camp,
                        SymbolKind::Camp,
                        FileId::ROOT,
                        statement,
                        name,
                        index,
                    );
                }
                _ => {}
            }
        }
        for table in self.declared.tables.clone() {
            (table.statement.block.iter()).for_each(|block| self.declare_by_use(table.file, block));
        }
        self.declare_by_use(FileId::ROOT, root);
        let names = &self.blueprint.names;
        self.blueprint.script.labels = names.labels.len() as u32;
        self.blueprint.script.checkpoints = names.checkpoints.len() as u32;
    }

    /// Declares what an import brings with it.
    fn declare_shared(&mut self, file: FileId, statement: &'a Statement) {
        let (declared, blueprint) = (&mut self.declared, &mut self.blueprint);
        let (space, kind, name, index) = match &statement.head {
            Head::Const { name, .. } => (Space::Value, SymbolKind::Constant, name, 0),
            Head::Signal { name, .. } => (
                Space::Value,
                SymbolKind::Signal,
                name,
                push_name(&mut blueprint.names.signals, name),
            ),
            Head::Kind { name, .. } => {
                blueprint.kinds.push(KindDef::named(&name.text));
                (Space::Kind, SymbolKind::Kind, name, declared.kinds.len())
            }
            Head::Table { name } => (
                Space::Table,
                SymbolKind::Table,
                name,
                push_name(&mut blueprint.names.tables, name),
            ),
            Head::Spots { name, .. } => (Space::Spots, SymbolKind::Spots, name, 0),
            Head::Volume { name, .. } => (Space::Spots, SymbolKind::Volume, name, 0),
            Head::Boss { name } if file != FileId::ROOT => {
                return declared.imported_bosses.push((file, name));
            }
            _ => return,
        };
        let slot = self.declarations(space).len();
        let symbol = self.define(space, kind, file, statement, name, slot);
        if let Some(symbol) = symbol {
            self.symbols.get_mut(symbol).index = index;
        }
        self.declarations(space).push(Declaration {
            file,
            statement,
            name,
            symbol,
            index,
        });
    }

    fn declarations(&mut self, space: Space) -> &mut Vec<Declaration<'a>> {
        match space {
            Space::Value => &mut self.declared.values,
            Space::Kind => &mut self.declared.kinds,
            Space::Table => &mut self.declared.tables,
            _ => &mut self.declared.spots,
        }
    }

    fn declare_phases(&mut self, segment: Option<u32>, block: &'a Block) {
        for statement in block.statements() {
            let Head::Phase { name, .. } = &statement.head else {
                continue;
            };
            let index = push_name(&mut self.blueprint.names.phases, name);
            let space = Space::Phase(segment);
            let Some(symbol) = self.define(
                space,
                SymbolKind::Phase,
                FileId::ROOT,
                statement,
                name,
                index,
            ) else {
                continue;
            };
            if self.symbols.find(Space::AnyPhase, &name.text).is_some() {
                self.declared
                    .repeated_phases
                    .entry(&name.text)
                    .or_insert(symbol);
            } else {
                self.symbols.alias(Space::AnyPhase, &name.text, symbol);
            }
        }
    }

    /// Declares the names that using declares.
    fn declare_by_use(&mut self, file: FileId, block: &'a Block) {
        for statement in block.statements() {
            let mut declare = |space, name| self.declare_if_new(space, file, statement, name);
            match &statement.head {
                Head::Entry { name } => declare(Space::Kind, kind_field(statement).unwrap_or(name)),
                Head::Boss { name } => declare(Space::Kind, name),
                Head::Checkpoint { name } => declare(Space::Checkpoint, name),
                Head::Emit { name } => declare(Space::Event, name),
                Head::Spawn { source, alias, .. } => {
                    match source {
                        Source::Kind(name) => declare(Space::Kind, name),
                        Source::Squad { kinds, .. } => {
                            kinds.iter().for_each(|name| declare(Space::Kind, name))
                        }
                        Source::Table(_) => {}
                    }
                    alias.iter().for_each(|name| declare(Space::Label, name));
                }
                _ => {}
            }
            if let Some(block) = &statement.block {
                self.declare_by_use(file, block);
            }
        }
    }

    fn declare_if_new(
        &mut self,
        space: Space,
        file: FileId,
        statement: &'a Statement,
        name: &'a Name,
    ) {
        let must_be_declared = space == Space::Kind && !self.declared.kinds.is_empty();
        if must_be_declared || self.symbols.find(space, &name.text).is_some() {
            return;
        }
        if name.is_missing() {
            self.declared.unnamed.insert(space);
            return;
        }
        let (names, kinds) = (&mut self.blueprint.names, &mut self.blueprint.kinds);
        let (kind, index) = match space {
            Space::Label => (SymbolKind::Spawn, push_name(&mut names.labels, name)),
            Space::Checkpoint => (
                SymbolKind::Checkpoint,
                push_name(&mut names.checkpoints, name),
            ),
            Space::Event => (SymbolKind::Event, push_name(&mut names.events, name)),
            _ => {
                kinds.push(KindDef::named(&name.text));
                (SymbolKind::Kind, kinds.len() - 1)
            }
        };
        self.define(space, kind, file, statement, name, index);
    }

    /// Gives a name to the thing at `slot` of a space, unless the name is missing or taken.
    pub(super) fn define(
        &mut self,
        space: Space,
        kind: SymbolKind,
        file: FileId,
        statement: &'a Statement,
        name: &'a Name,
        slot: usize,
    ) -> Option<SymbolId> {
        let (at, text) = (file.at(name.span), name.text.as_str());
        if name.is_missing() {
            self.declared.unnamed.insert(match space {
                Space::Phase(_) => Space::AnyPhase,
                _ => space,
            });
            return self.hole();
        }
        if space == Space::Value && is_builtin_value(text) {
            self.symbols.excuse(text);
            let message = format!(
                "`{text}` is built in, so {} cannot have that name",
                with_article(kind.noun())
            );
            return self.fail(
                Code::ReservedName
                    .error(at, message)
                    .with_help("choose another name"),
            );
        }
        if let Some(earlier) = self
            .symbols
            .find(space, text)
            .map(|it| self.symbols.get(it))
        {
            let message = format!(
                "there is already {} called {}",
                with_article(earlier.kind.noun()),
                quoted(text)
            );
            let help = match kind {
                SymbolKind::Entry => {
                    format!("to list a kind twice, write `entry {text}_2 {{ kind: {text} }}`")
                }
                _ => "rename or remove one of them".to_owned(),
            };
            let error = Code::DuplicateName
                .error(at, message)
                .with_label(earlier.definition, "it is first declared here")
                .with_help(help);
            self.symbols.lose_uses();
            return self.fail(error);
        }
        let symbol = Symbol {
            doc: statement.doc.clone(),
            ..Symbol::new(kind, text, at, slot)
        };
        Some(self.symbols.add(space, text, symbol, slot))
    }
}

fn push_name(names: &mut Vec<String>, name: &Name) -> usize {
    names.push(name.text.clone());
    names.len() - 1
}

fn kind_field(entry: &Statement) -> Option<&Name> {
    entry
        .block
        .as_ref()?
        .items
        .iter()
        .find_map(|item| match item {
            Item::Field(field) if field.name.text == "kind" => match &field.value.kind {
                ExprKind::Name(name) => Some(name),
                _ => None,
            },
            _ => None,
        })
}
