//! The output of the resolve pass: a level as items, independent of how its text is spread over files.

use std::collections::BTreeMap;
use std::ops::Index;

use wavesmith_syntax::{Expr, Field, Head, Junk, Name, Statement};

use super::{ScopeId, Templates};
use crate::origin::{OriginId, Origins};
use crate::{FileId, Location, Span, SymbolId, SymbolKind};

/// The context in which a node of a syntax tree is read. The same node may be read at several sites.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    /// The file that the node's spans point into. In a template, it is [that use's copy](crate::origin::UseId::copy_of).
    pub file: FileId,
    /// Where its names are looked up.
    pub scope: ScopeId,
    /// How it came to be part of the level.
    pub origin: OriginId,
}

impl Site {
    pub fn at(self, span: Span) -> Location {
        self.file.at(span)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ItemId(pub(super) u32);

/// One occurrence of a statement in the level.
#[derive(Debug)]
pub(crate) struct Item<'a> {
    /// Read its head from here, and its block from [`block`](Self::block).
    pub statement: &'a Statement,
    /// For a segment, table or boss, the scope is its own, which holds its phases, entries or stages.
    pub site: Site,
    /// Empty if the statement has no block.
    pub block: Block<'a>,
    /// What it declares. `None` if that is nothing, or if the name is missing or taken.
    pub symbol: Option<SymbolId>,
    /// The number of a kind, table, phase, segment, camp or boss in the level, of an entry in its table, or of a
    /// stage in its boss.
    pub index: usize,
    /// What the level calls it, if it is declared: its name with the prefix that its use gives it.
    pub full_name: &'a str,
}

impl<'a> Item<'a> {
    /// The name that the statement gives to what it declares or spawns, as written: it may be a parameter.
    pub fn declared_name(&self) -> Option<&'a Name> {
        match &self.statement.head {
            Head::Const { name, .. }
            | Head::Signal { name, .. }
            | Head::Spots { name, .. }
            | Head::Kind { name, .. }
            | Head::Table { name }
            | Head::Entry { name }
            | Head::Phase { name, .. }
            | Head::Segment { name, .. }
            | Head::Boss { name }
            | Head::Stage { name, .. }
            | Head::Camp { name }
            | Head::Volume { name, .. } => Some(name),
            Head::Spawn { alias, .. } => alias.as_ref(),
            Head::Import { .. }
            | Head::Lull { .. }
            | Head::On { .. }
            | Head::Expect { .. }
            | Head::Check { .. }
            | Head::Rule { .. }
            | Head::If { .. }
            | Head::Else { .. }
            | Head::Template { .. }
            | Head::Use { .. }
            | Head::Dismiss { .. }
            | Head::Emit { .. }
            | Head::Set { .. }
            | Head::Weight { .. }
            | Head::Scroll { .. }
            | Head::Checkpoint { .. }
            | Head::Goto { .. }
            | Head::Group => None,
        }
    }

    /// Its [declared name](Self::declared_name), or else its keyword.
    pub fn name(&self) -> &'a Name {
        self.declared_name().unwrap_or(&self.statement.keyword)
    }

    pub fn name_at(&self) -> Location {
        self.site.at(self.name().span)
    }

    pub fn keyword_at(&self) -> Location {
        self.site.at(self.statement.keyword.span)
    }

    pub fn head_at(&self) -> Location {
        self.site.at(self.statement.head_span)
    }

    pub fn whole_at(&self) -> Location {
        self.site.at(self.statement.span)
    }
}

/// The contents of a pair of braces, or of the root file.
#[derive(Debug, Default)]
pub(crate) struct Block<'a> {
    /// In the order of the text. They have not been checked against the vocabulary.
    pub members: Vec<Member<'a>>,
    /// Whether a syntax error may have cost it a member.
    pub damaged: bool,
}

impl Block<'_> {
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.members.iter().filter_map(|member| match member {
            Member::Item(id) => Some(*id),
            _ => None,
        })
    }
}

/// Each member has its own site, so the members of one block need not share a file or a scope.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Member<'a> {
    Field(Site, &'a Field),
    Item(ItemId),
    Junk(Site, &'a Junk),
}

/// A constant, parameter or signal: a name that is bound to an expression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value<'a> {
    pub name: &'a str,
    pub name_at: Location,
    /// `None` if the name is missing or taken.
    pub symbol: Option<SymbolId>,
    pub expr: &'a Expr,
    /// The site of `expr`.
    pub site: Site,
    /// Its number, if it is a signal.
    pub signal: Option<usize>,
    /// Whether its declaration has a syntax error.
    pub damaged: bool,
    /// If `expr` was set from outside, the position among the program's values of the one that the text gives.
    pub replaces: Option<usize>,
}

/// A level's items. In each list of declarations, a symbol's [slot](super::Symbols::slot) is its position.
#[derive(Debug, Default)]
pub(crate) struct Program<'a> {
    pub(super) items: Vec<Item<'a>>,
    /// The level's top level. Imported declarations are not in it, but are in the lists below.
    pub root: Block<'a>,
    /// The whole root file.
    pub root_at: Location,
    pub values: Vec<Value<'a>>,
    /// The `kind` statements. A level without any declares its kinds by using them.
    pub kinds: Vec<ItemId>,
    pub tables: Vec<ItemId>,
    pub segments: Vec<ItemId>,
    pub bosses: Vec<ItemId>,
    /// Spot sets and volumes.
    pub spots: Vec<ItemId>,
    /// The bosses of imported files, which are not part of the level.
    pub imported_bosses: Vec<ItemId>,
    /// Whether an import failed, or a name outside any table or boss could not be declared.
    pub has_top_level_errors: bool,
    pub templates: Templates<'a>,
    pub origins: Origins,
    pub(super) names: BTreeMap<SymbolKind, Vec<&'a str>>,
}

impl<'a> Program<'a> {
    /// The names of all things of one kind, in the order of their numbers. Entries and stages are listed table by
    /// table and boss by boss.
    pub fn names(&self, kind: SymbolKind) -> &[&'a str] {
        self.names.get(&kind).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Index<ItemId> for Program<'a> {
    type Output = Item<'a>;

    fn index(&self, id: ItemId) -> &Item<'a> {
        &self.items[id.0 as usize]
    }
}
