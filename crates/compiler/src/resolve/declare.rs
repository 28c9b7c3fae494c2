//! Declares and numbers every name before any is looked up, so that a name may be used above its declaration.
//!
//! The numbers go into the compiled level, and so into its fingerprint: their order must not change.

use wavesmith_syntax::{ExprKind, Head, Name, Source};

use super::expand::Expansion;
use super::{Item, ItemId, Member, Program, ScopeId, Site, Space, Symbols, Value};
use crate::origin::Origins;
use crate::report::{Reporter, Reports};
use crate::words::{quoted, with_article};
use crate::{Code, Symbol, SymbolId, SymbolKind};

/// The built-in values whose names no constant or signal may have. Never add to it: an existing file may use the
/// name of a newer built-in, and its own declaration must win.
const RESERVED: [&str; 5] = ["time", "distance", "round", "cleared", "alive"];

pub(super) fn declare<'a>(
    expansion: Expansion<'a>,
    origins: Origins,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) -> Program<'a> {
    let Expansion {
        items,
        root,
        root_at,
        top_level,
    } = expansion;
    let own: Vec<_> = root.items().collect();
    let program = Program {
        items,
        root,
        root_at,
        origins,
        ..Program::default()
    };
    let mut declarer = Declarer {
        program,
        symbols,
        reporter,
    };

    for id in top_level {
        declarer.importable(id);
    }
    for &id in &own {
        declarer.phase(id, ScopeId::LEVEL);
    }
    for &id in &own {
        declarer.segment_or_camp(id);
    }
    let tables = declarer.program.tables.clone();
    for &id in tables.iter().chain(&own) {
        declarer.declare_by_use(id);
    }
    declarer.program.has_top_level_errors = declarer.reporter.error_count() > 0;

    for id in tables {
        declarer.entries(id);
    }
    for id in own {
        declarer.boss(id);
    }
    declarer.program
}

struct Declarer<'a, 's> {
    program: Program<'a>,
    symbols: &'s mut Symbols<'a>,
    reporter: &'s mut Reporter,
}

impl<'a> Declarer<'a, '_> {
    /// Declares a top-level item, if it is of a sort that an import can bring.
    fn importable(&mut self, id: ItemId) {
        let item = &self.program[id];
        match &item.statement.head {
            Head::Const { value, .. } => self.value(id, value, None),
            Head::Signal { name, value } => {
                let signal = self.next_number(SymbolKind::Signal, name);
                self.value(id, value, Some(signal));
            }
            Head::Kind { .. } => {
                self.numbered(id, ScopeId::LEVEL, SymbolKind::Kind);
                self.program.kinds.push(id);
            }
            Head::Table { .. } => {
                self.numbered(id, ScopeId::LEVEL, SymbolKind::Table);
                self.program.tables.push(id);
            }
            Head::Spots { .. } => self.spots(id, SymbolKind::Spots),
            Head::Volume { .. } => self.spots(id, SymbolKind::Volume),
            Head::Boss { .. } if self.program.origins.is_imported(item.site.origin) => {
                self.program.imported_bosses.push(id);
            }
            _ => {}
        }
    }

    fn value(&mut self, id: ItemId, expr: &'a wavesmith_syntax::Expr, signal: Option<usize>) {
        let kind = signal.map_or(SymbolKind::Constant, |_| SymbolKind::Signal);
        let (scope, slot) = (self.program[id].site.scope, self.program.values.len());
        let symbol = self.declare_item(id, scope, kind, signal.unwrap_or(0), slot);
        let item = &self.program[id];
        let value = Value {
            name: &item.name().text,
            name_at: item.name_at(),
            symbol,
            expr,
            site: item.site,
            signal,
            damaged: item.statement.damaged,
            replaces: None,
        };
        self.program.values.push(value);
    }

    /// Lowering numbers spot sets, since a set's value decides which list of the level it goes in.
    fn spots(&mut self, id: ItemId, kind: SymbolKind) {
        self.declare_item(id, ScopeId::LEVEL, kind, 0, self.program.spots.len());
        self.program.spots.push(id);
    }

    fn phase(&mut self, id: ItemId, scope: ScopeId) {
        if let Head::Phase { name, .. } = &self.program[id].statement.head
            && let Some(symbol) = self.numbered(id, scope, SymbolKind::Phase)
        {
            self.symbols.share_phase(&name.text, symbol);
        }
    }

    fn segment_or_camp(&mut self, id: ItemId) {
        match self.program[id].statement.head {
            Head::Segment { .. } => {
                self.numbered(id, ScopeId::LEVEL, SymbolKind::Segment);
                self.program.segments.push(id);
                let scope = self.program[id].site.scope;
                self.for_each_child(id, |this, child| this.phase(child, scope));
            }
            Head::Camp { .. } => {
                self.numbered(id, ScopeId::LEVEL, SymbolKind::Camp);
            }
            _ => {}
        }
    }

    fn entries(&mut self, table: ItemId) {
        self.members(table, SymbolKind::Entry, |head| {
            matches!(head, Head::Entry { .. })
        });
    }

    fn boss(&mut self, id: ItemId) {
        if let Head::Boss { .. } = self.program[id].statement.head {
            self.item_mut(id).index = self.program.bosses.len();
            self.program.bosses.push(id);
            self.members(id, SymbolKind::Stage, |head| {
                matches!(head, Head::Stage { .. })
            });
        }
    }

    /// Declares a table's entries or a boss's stages in its scope, numbered from 0.
    fn members(&mut self, owner: ItemId, kind: SymbolKind, is_member: fn(&Head) -> bool) {
        let (scope, first) = (
            self.program[owner].site.scope,
            self.program.names(kind).len(),
        );
        self.for_each_child(owner, |this, id| {
            if is_member(&this.program[id].statement.head) {
                let index = this.next_number(kind, this.program[id].name()) - first;
                this.declare_item(id, scope, kind, index, index);
            }
        });
    }

    /// Declares the names in an item and its block that need no declaration, because their first use is one.
    fn declare_by_use(&mut self, id: ItemId) {
        let item = &self.program[id];
        match &item.statement.head {
            Head::Entry { name } if self.program.kinds.is_empty() => {
                let (site, name) = kind_field(item).unwrap_or((item.site, name));
                self.declare_if_new(id, site, SymbolKind::Kind, name);
            }
            Head::Boss { name } => self.declare_if_new(id, item.site, SymbolKind::Kind, name),
            Head::Checkpoint { name } => {
                self.declare_if_new(id, item.site, SymbolKind::Checkpoint, name)
            }
            Head::Emit { name } => self.declare_if_new(id, item.site, SymbolKind::Event, name),
            Head::Spawn { source, alias, .. } => {
                let site = item.site;
                let kinds = match source {
                    Source::Kind(name) => std::slice::from_ref(name),
                    Source::Squad { kinds, .. } => kinds,
                    Source::Table(_) => &[],
                };
                for name in kinds {
                    self.declare_if_new(id, site, SymbolKind::Kind, name);
                }
                if let Some(name) = alias {
                    self.declare_if_new(id, site, SymbolKind::Spawn, name);
                }
            }
            _ => {}
        }
        self.for_each_child(id, Self::declare_by_use);
    }

    fn declare_if_new(&mut self, user: ItemId, site: Site, kind: SymbolKind, name: &'a Name) {
        let space = Space::of(kind);
        let must_be_declared = kind == SymbolKind::Kind && !self.program.kinds.is_empty();
        if must_be_declared || self.symbols.find(site.scope, space, &name.text).is_some() {
            return;
        }
        if name.is_missing() {
            return self.symbols.note_unnamed(ScopeId::LEVEL, space);
        }
        let index = self.next_number(kind, name);
        let symbol = Symbol {
            doc: self.program[user].statement.doc.clone(),
            ..Symbol::new(kind, &name.text, site.at(name.span), index)
        };
        self.symbols.add(ScopeId::LEVEL, &name.text, symbol, index);
    }

    /// Declares an item under the next number of its kind.
    fn numbered(&mut self, id: ItemId, scope: ScopeId, kind: SymbolKind) -> Option<SymbolId> {
        let index = self.next_number(kind, self.program[id].name());
        self.declare_item(id, scope, kind, index, index)
    }

    fn next_number(&mut self, kind: SymbolKind, name: &'a Name) -> usize {
        let names = self.program.names.entry(kind).or_default();
        names.push(&name.text);
        names.len() - 1
    }

    /// Gives an item its number, and a symbol unless its name is missing or taken.
    fn declare_item(
        &mut self,
        id: ItemId,
        scope: ScopeId,
        kind: SymbolKind,
        index: usize,
        slot: usize,
    ) -> Option<SymbolId> {
        let symbol = self.check_name(id, scope, kind).map(|()| {
            let item = &self.program[id];
            let name = &item.name().text;
            let symbol = Symbol {
                doc: item.statement.doc.clone(),
                ..Symbol::new(kind, name, item.name_at(), index)
            };
            self.symbols.add(scope, name, symbol, slot)
        });
        let item = self.item_mut(id);
        (item.symbol, item.index) = (symbol, index);
        symbol
    }

    /// Fails if an item's name is missing, built in, or already declared in `scope`.
    fn check_name(&mut self, id: ItemId, scope: ScopeId, kind: SymbolKind) -> Option<()> {
        let (item, space) = (&self.program[id], Space::of(kind));
        let (at, name) = (item.name_at(), item.name());
        let text = name.text.as_str();
        if name.is_missing() {
            match space {
                Space::Phase => self.symbols.note_unnamed(ScopeId::LEVEL, Space::AnyPhase),
                _ => self.symbols.note_unnamed(scope, space),
            }
            return self.reporter.already_reported();
        }
        if space == Space::Value && RESERVED.contains(&text) {
            self.symbols.excuse(text);
            let message = format!(
                "`{text}` is built in, so {} cannot have that name",
                with_article(kind.noun())
            );
            let error = Code::ReservedName.error(at, message);
            return self.reporter.fail(error.with_help("choose another name"));
        }
        let Some(earlier) = self.symbols.find_in(scope, space, text) else {
            return Some(());
        };
        let earlier = self.symbols.get(earlier);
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
        self.reporter.fail(error)
    }

    /// Visits by position, because `visit` changes the program and so cannot run while a block is borrowed.
    fn for_each_child(&mut self, parent: ItemId, mut visit: impl FnMut(&mut Self, ItemId)) {
        for position in 0..self.program[parent].block.members.len() {
            if let Member::Item(child) = self.program[parent].block.members[position] {
                visit(self, child);
            }
        }
    }

    fn item_mut(&mut self, id: ItemId) -> &mut Item<'a> {
        &mut self.program.items[id.0 as usize]
    }
}

/// The name in an entry's `kind:` field.
fn kind_field<'a>(entry: &Item<'a>) -> Option<(Site, &'a Name)> {
    entry.block.members.iter().find_map(|member| match *member {
        Member::Field(site, field) if field.name.text == "kind" => match &field.value.kind {
            ExprKind::Name(name) => Some((site, name)),
            _ => None,
        },
        _ => None,
    })
}
