//! Declares and numbers every name before any is looked up, so that a name may be used above its declaration.
//!
//! The numbers go into the compiled level, and so into its fingerprint: their order must not change.

use bumpalo::Bump;
use wavesmith_syntax::limits::NAME_LENGTH;
use wavesmith_syntax::{ExprKind, Head, Name, Source};

use super::clashes::clash;
use super::expand::{Alias, Expansion};
use super::{Item, ItemId, Member, Program, ScopeId, Site, Space, Symbols, Value};
use crate::origin::UseId;
use crate::report::{Reporter, Reports};
use crate::words::{quoted, with_article};
use crate::{Code, Diagnostic, Location, Symbol, SymbolId, SymbolKind};

/// The built-in values whose names no constant or signal may have. Never add to it: an existing file may use the
/// name of a newer built-in, and its own declaration must win.
pub(super) const RESERVED: [&str; 5] = ["time", "distance", "round", "cleared", "alive"];

pub(super) fn declare<'a>(
    expansion: Expansion<'a>,
    arena: &'a Bump,
    symbols: &mut Symbols<'a>,
    reporter: &mut Reporter,
) -> Program<'a> {
    let Expansion {
        program,
        top_level,
        private_constants,
        aliases,
    } = expansion;
    symbols.reserve(program.items.len());
    let own: Vec<_> = program.root.items().collect();
    let mut declarer = Declarer {
        program,
        aliases,
        arena,
        symbols,
        reporter,
    };

    for id in private_constants.into_iter().chain(top_level) {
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
    aliases: Vec<Option<Alias<'a>>>,
    arena: &'a Bump,
    symbols: &'s mut Symbols<'a>,
    reporter: &'s mut Reporter,
}

/// A name that is about to be declared.
struct NewName<'a> {
    /// Where it is written. If a parameter stands for it, that is the argument.
    site: Site,
    written: &'a Name,
    /// The scope that it goes in, and its name there.
    scope: ScopeId,
    key: &'a str,
    /// What the level calls it.
    full: &'a str,
    /// The uses with an `as` that it is in, each with the shorter name that it has there.
    short_names: Vec<(ScopeId, &'a str)>,
}

impl NewName<'_> {
    fn at(&self) -> Location {
        self.site.at(self.written.span)
    }
}

impl<'a> Declarer<'a, '_> {
    /// Declares a top-level item, if it is of a sort that an import can bring.
    fn importable(&mut self, id: ItemId) {
        let item = &self.program[id];
        match &item.statement.head {
            Head::Const { value, .. } => self.value(id, value, SymbolKind::Constant),
            Head::Signal { value, .. } => self.value(id, value, SymbolKind::Signal),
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

    fn value(&mut self, id: ItemId, expr: &'a wavesmith_syntax::Expr, kind: SymbolKind) {
        let name = self.name_of(id, ScopeId::LEVEL, kind);
        let signal = (kind == SymbolKind::Signal).then(|| self.next_number(kind, name.as_ref()));
        let symbol = self.declare_item(
            id,
            name,
            kind,
            signal.unwrap_or(0),
            self.program.values.len(),
        );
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
        let name = self.name_of(id, ScopeId::LEVEL, kind);
        self.declare_item(id, name, kind, 0, self.program.spots.len());
        self.program.spots.push(id);
    }

    fn phase(&mut self, id: ItemId, scope: ScopeId) {
        let item = &self.program[id];
        if let Head::Phase { name, .. } = &item.statement.head {
            let (site, name) = self.symbols.follow_parameter(item.site, name);
            if let Some(symbol) = self.numbered(id, scope, SymbolKind::Phase) {
                let scope = self
                    .symbols
                    .private_scope(site.scope)
                    .unwrap_or(ScopeId::LEVEL);
                self.symbols.share_phase(scope, &name.text, symbol);
            }
        }
    }

    fn segment_or_camp(&mut self, id: ItemId) {
        match self.program[id].statement.head {
            Head::Segment { .. } => {
                self.segment(id);
                self.for_each_child(id, |this, child| {
                    if let Head::Segment { .. } = this.program[child].statement.head {
                        this.segment(child);
                    }
                });
            }
            Head::Camp { .. } => {
                self.numbered(id, ScopeId::LEVEL, SymbolKind::Camp);
            }
            _ => {}
        }
    }

    /// An inner segment is named throughout the level, like any other, since events and `goto` name it alone.
    fn segment(&mut self, id: ItemId) {
        self.numbered(id, ScopeId::LEVEL, SymbolKind::Segment);
        self.program.segments.push(id);
        let scope = self.program[id].site.scope;
        self.for_each_child(id, |this, child| this.phase(child, scope));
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
                let name = this.name_of(id, scope, kind);
                let index = this.next_number(kind, name.as_ref()) - first;
                this.declare_item(id, name, kind, index, index);
            }
        });
    }

    /// Declares the names in an item and its block that need no declaration, because their first use is one.
    fn declare_by_use(&mut self, id: ItemId) {
        let item = &self.program[id];
        match &item.statement.head {
            Head::Entry { name } if self.program.kinds.is_empty() => {
                for (site, name) in kinds_of_entry(&self.program, item, name) {
                    self.declare_if_new(id, site, SymbolKind::Kind, name);
                }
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
        if kind == SymbolKind::Kind && !self.program.kinds.is_empty() {
            return;
        }
        let Some(name) = self.new_name(site, name, ScopeId::LEVEL, kind) else {
            return;
        };
        if name.written.is_missing() {
            return self.symbols.note_unnamed(ScopeId::LEVEL, space);
        }
        if let Some(earlier) = self.symbols.find_in(name.scope, space, name.key) {
            // Each use needs checkpoints of its own, or a restart could go back to another.
            if kind == SymbolKind::Checkpoint
                && let Some(error) = self.clash(earlier, &name)
            {
                self.reporter.report(error);
            }
            return self.bind_short_names(&name, space, earlier);
        }
        let index = self.next_number(kind, Some(&name));
        self.add_symbol(user, &name, kind, index, index);
    }

    /// Declares an item under the next number of its kind.
    fn numbered(&mut self, id: ItemId, scope: ScopeId, kind: SymbolKind) -> Option<SymbolId> {
        let name = self.name_of(id, scope, kind);
        let index = self.next_number(kind, name.as_ref());
        self.declare_item(id, name, kind, index, index)
    }

    fn next_number(&mut self, kind: SymbolKind, name: Option<&NewName<'a>>) -> usize {
        let names = self.program.names.entry(kind).or_default();
        names.push(name.map_or("", |it| it.full));
        names.len() - 1
    }

    fn name_of(&mut self, id: ItemId, scope: ScopeId, kind: SymbolKind) -> Option<NewName<'a>> {
        self.new_name(self.program[id].site, self.program[id].name(), scope, kind)
    }

    /// Works out where a name goes and what it becomes. Outside templates, it goes in `scope` as it is.
    fn new_name(
        &mut self,
        site: Site,
        name: &'a Name,
        scope: ScopeId,
        kind: SymbolKind,
    ) -> Option<NewName<'a>> {
        let (site, written) = match kind {
            SymbolKind::Constant => (site, name),
            _ => self
                .reporter
                .or_report(self.symbols.require_name(site, name, kind.noun()))?,
        };
        let text = written.text.as_str();
        let mut name = NewName {
            site,
            written,
            scope,
            key: text,
            full: text,
            short_names: Vec::new(),
        };
        let (Some(private), Some(its_use)) =
            (self.symbols.private_scope(site.scope), UseId::of(site.file))
        else {
            return Some(name);
        };
        match kind {
            // A phase in one of the template's own segments is told apart by that segment.
            SymbolKind::Phase if self.symbols.private_scope(scope) == Some(private) => {}
            SymbolKind::Constant => name.scope = private,
            SymbolKind::Phase | SymbolKind::Spawn => {
                let prefix = &self.program.origins.uses[its_use.index()].name;
                (name.scope, name.full) =
                    (private, self.arena.alloc_str(&format!("{prefix}.{text}")));
            }
            SymbolKind::Segment
            | SymbolKind::Camp
            | SymbolKind::Table
            | SymbolKind::Signal
            | SymbolKind::Checkpoint
            | SymbolKind::Spots
            | SymbolKind::Volume => {
                let uses = self.program.origins.uses_around(name.at());
                for alias in uses.filter_map(|it| self.aliases[it.index()]) {
                    name.short_names.push((alias.scope, name.key));
                    let key = format!("{}_{}", alias.name, name.key);
                    if key.chars().nth(NAME_LENGTH).is_some() {
                        self.symbols.excuse(text);
                        let message = format!(
                            "with the `as` names of its uses, this name is longer than {NAME_LENGTH} characters"
                        );
                        return self
                            .reporter
                            .fail(Code::OverLimit.error(name.at(), message));
                    }
                    name.key = self.arena.alloc_str(&key);
                }
                name.full = name.key;
            }
            SymbolKind::Kind
            | SymbolKind::Entry
            | SymbolKind::Tag
            | SymbolKind::Stage
            | SymbolKind::Event
            | SymbolKind::Template
            | SymbolKind::Parameter => {}
        }
        Some(name)
    }

    /// Gives an item its number, and a symbol unless its name is missing or taken.
    fn declare_item(
        &mut self,
        id: ItemId,
        name: Option<NewName<'a>>,
        kind: SymbolKind,
        index: usize,
        slot: usize,
    ) -> Option<SymbolId> {
        self.item_mut(id).index = index;
        let name = name?;
        self.item_mut(id).full_name = name.full;
        self.check_name(&name, kind)?;
        let symbol = self.add_symbol(id, &name, kind, index, slot);
        self.item_mut(id).symbol = Some(symbol);
        Some(symbol)
    }

    fn add_symbol(
        &mut self,
        item: ItemId,
        name: &NewName<'a>,
        kind: SymbolKind,
        index: usize,
        slot: usize,
    ) -> SymbolId {
        let symbol = Symbol {
            doc: self.program[item].statement.doc.clone(),
            ..Symbol::new(kind, name.key, name.at(), index)
        };
        let id = self.symbols.add(name.scope, name.key, symbol, slot);
        self.bind_short_names(name, Space::of(kind), id);
        id
    }

    fn bind_short_names(&mut self, name: &NewName<'a>, space: Space, id: SymbolId) {
        for &(scope, short) in &name.short_names {
            if self.symbols.find_in(scope, space, short).is_none() {
                self.symbols.bind(scope, space, short, id);
            }
        }
    }

    /// Fails if a name is missing, built in, or already declared in its scope.
    fn check_name(&mut self, name: &NewName<'a>, kind: SymbolKind) -> Option<()> {
        let (at, text, space) = (name.at(), name.written.text.as_str(), Space::of(kind));
        if name.written.is_missing() {
            match space {
                Space::Phase => self.symbols.note_unnamed(ScopeId::LEVEL, Space::AnyPhase),
                _ => self.symbols.note_unnamed(name.scope, space),
            }
            return self.reporter.already_reported();
        }
        if space == Space::Value && RESERVED.contains(&text) {
            self.symbols.excuse(text);
            return self.reporter.fail(reserved_name(at, text, kind));
        }
        // A template's constant would hide its own signal.
        let private = self
            .symbols
            .private_scope(name.site.scope)
            .filter(|_| kind == SymbolKind::Signal);
        let hiding = private.and_then(|scope| self.symbols.find_in(scope, space, text));
        let Some(earlier) = hiding.or(self.symbols.find_in(name.scope, space, name.key)) else {
            return Some(());
        };
        self.bind_short_names(name, space, earlier);
        self.symbols.lose_uses();
        let can_be_prefixed = !matches!(
            kind,
            SymbolKind::Entry | SymbolKind::Stage | SymbolKind::Phase
        );
        if can_be_prefixed && let Some(error) = self.clash(earlier, name) {
            return self.reporter.fail(error);
        }
        let earlier = self.symbols.get(earlier);
        let message = format!(
            "there is already {} called {}",
            with_article(earlier.kind.noun()),
            quoted(text)
        );
        let help = match kind {
            SymbolKind::Entry => {
                format!(
                    "to list a kind twice, give the second entry a name of its own, as in `entry {text}_2 {{ kind: {text} }}`"
                )
            }
            _ => "rename or remove one of them".to_owned(),
        };
        let error = Code::DuplicateName
            .error(at, message)
            .with_label(earlier.definition, "it is first declared here")
            .with_help(help);
        self.reporter.fail(error)
    }

    fn clash(&self, earlier: SymbolId, name: &NewName<'a>) -> Option<Diagnostic> {
        let earlier = self.symbols.get(earlier);
        clash(
            earlier,
            name.at(),
            &self.program.origins,
            &self.aliases,
            self.symbols,
        )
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

pub(super) fn reserved_name(at: Location, name: &str, kind: SymbolKind) -> Diagnostic {
    let message = format!(
        "`{name}` is built in, so {} cannot have that name",
        with_article(kind.noun())
    );
    Code::ReservedName
        .error(at, message)
        .with_help("choose another name")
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

/// The kinds that an entry names: those of its squad, none if it has a `table`, or else its own.
fn kinds_of_entry<'a>(
    program: &Program<'a>,
    entry: &Item<'a>,
    name: &'a Name,
) -> Vec<(Site, &'a Name)> {
    let mut inner = entry.block.items().map(|id| &program[id]);
    let has_contents = || keys(entry).any(|(_, key)| matches!(&*key.text, "table" | "squad"));
    match inner.find(|it| it.statement.keyword.text == "squad") {
        Some(squad) => keys(squad).collect(),
        None if has_contents() => Vec::new(),
        None => vec![kind_field(entry).unwrap_or((entry.site, name))],
    }
}

/// The names of an item's fields.
fn keys<'a>(item: &Item<'a>) -> impl Iterator<Item = (Site, &'a Name)> {
    item.block
        .members
        .iter()
        .filter_map(|member| match *member {
            Member::Field(site, field) => Some((site, &field.name)),
            _ => None,
        })
}
