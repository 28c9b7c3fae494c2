//! The symbol table: which names each scope declares, and where each is used.

use foldhash::{HashMap, HashSet};

use crate::{Location, NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};

/// A namespace. A table and a kind may share a name, since nothing accepts both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// Constants and signals.
    Value,
    Kind,
    Table,
    /// In the scope of a table.
    Entry,
    Tag,
    /// Spot sets and volumes.
    Spots,
    /// In the scope of a segment, or of the level.
    Phase,
    /// In the scope of the level: the first phase of each name, whichever segment it is in.
    AnyPhase,
    Segment,
    /// In the scope of a boss.
    Stage,
    Camp,
    /// The `as` names of spawns.
    Label,
    Checkpoint,
    Event,
}

impl Space {
    /// The namespace that symbols of this kind are declared in.
    pub fn of(kind: SymbolKind) -> Self {
        match kind {
            SymbolKind::Constant | SymbolKind::Signal => Self::Value,
            SymbolKind::Kind => Self::Kind,
            SymbolKind::Table => Self::Table,
            SymbolKind::Entry => Self::Entry,
            SymbolKind::Tag => Self::Tag,
            SymbolKind::Spots | SymbolKind::Volume => Self::Spots,
            SymbolKind::Phase => Self::Phase,
            SymbolKind::Segment => Self::Segment,
            SymbolKind::Stage => Self::Stage,
            SymbolKind::Camp => Self::Camp,
            SymbolKind::Spawn => Self::Label,
            SymbolKind::Checkpoint => Self::Checkpoint,
            SymbolKind::Event => Self::Event,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Value => "constant or signal",
            Self::Kind => "kind",
            Self::Table => "table",
            Self::Entry => "entry",
            Self::Tag => "tag",
            Self::Spots => "spot set",
            Self::Phase | Self::AnyPhase => "phase",
            Self::Segment => "segment",
            Self::Stage => "stage",
            Self::Camp => "camp",
            Self::Label => "spawn",
            Self::Checkpoint => "checkpoint",
            Self::Event => "event",
        }
    }

    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A set of name bindings. A name that a scope lacks is looked up in its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(u32);

impl ScopeId {
    /// The outermost scope, which the root file shares with its imports.
    pub const LEVEL: Self = Self(0);
}

#[derive(Debug, Default)]
struct Scope<'a> {
    parent: Option<ScopeId>,
    /// The name of the segment, table or boss that it belongs to.
    owner: &'a str,
    /// A bit for each namespace that it has names in, so that a lookup can skip it without hashing.
    spaces: u32,
}

#[derive(Debug)]
pub(crate) struct Symbols<'a> {
    symbols: Vec<Symbol>,
    /// For each symbol, its position among the declarations of its namespace.
    slots: Vec<usize>,
    scopes: Vec<Scope<'a>>,
    by_name: HashMap<(ScopeId, Space, &'a str), SymbolId>,
    /// The names in the order of their declaration, for suggestions.
    members: HashMap<(ScopeId, Space), Vec<&'a str>>,
    /// The second phase of each name that several segments use.
    repeated_phases: HashMap<&'a str, SymbolId>,
    used: Vec<bool>,
    occurrences: Vec<(Location, SymbolId)>,
    unreadable: Unreadable<'a>,
}

/// What text with errors may have declared or used. It keeps one error from causing others about names.
#[derive(Debug, Default)]
struct Unreadable<'a> {
    /// The words of the text that was skipped.
    words: HashSet<&'a str>,
    /// The namespaces with a declaration whose name was left out.
    unnamed: HashSet<(ScopeId, Space)>,
    any_name_may_exist: bool,
    uses_are_lost: bool,
}

impl Symbol {
    pub(crate) fn new(kind: SymbolKind, name: &str, definition: Location, index: usize) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            definition,
            doc: None,
            parent: None,
            named_after: None,
            value: None,
            index,
        }
    }
}

impl Default for Symbols<'_> {
    fn default() -> Self {
        Self {
            symbols: Vec::new(),
            slots: Vec::new(),
            scopes: vec![Scope::default()],
            by_name: HashMap::default(),
            members: HashMap::default(),
            repeated_phases: HashMap::default(),
            used: Vec::new(),
            occurrences: Vec::new(),
            unreadable: Unreadable::default(),
        }
    }
}

/// Declaring names and looking them up.
impl<'a> Symbols<'a> {
    pub fn add_scope(&mut self, parent: ScopeId, owner: &'a str) -> ScopeId {
        self.scopes.push(Scope {
            parent: Some(parent),
            owner,
            spaces: 0,
        });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// Adds a symbol whose name is free in `scope`.
    pub fn add(&mut self, scope: ScopeId, name: &'a str, symbol: Symbol, slot: usize) -> SymbolId {
        let id = SymbolId(self.symbols.len() as u32);
        self.bind(scope, Space::of(symbol.kind), name, id);
        self.occurrences.push((symbol.definition, id));
        self.symbols.push(symbol);
        self.slots.push(slot);
        self.used.push(false);
        id
    }

    /// Makes `name` stand for a symbol, in a scope and those inside it.
    fn bind(&mut self, scope: ScopeId, space: Space, name: &'a str, id: SymbolId) {
        self.scopes[scope.0 as usize].spaces |= space.bit();
        self.by_name.insert((scope, space, name), id);
        self.members.entry((scope, space)).or_default().push(name);
    }

    /// Makes a phase visible outside its segment, unless an earlier phase has its name.
    pub(super) fn share_phase(&mut self, name: &'a str, id: SymbolId) {
        if self
            .find_in(ScopeId::LEVEL, Space::AnyPhase, name)
            .is_some()
        {
            self.repeated_phases.entry(name).or_insert(id);
        } else {
            self.bind(ScopeId::LEVEL, Space::AnyPhase, name, id);
        }
    }

    /// The second phase of this name, if there are several.
    pub fn repeated_phase(&self, name: &str) -> Option<SymbolId> {
        self.repeated_phases.get(name).copied()
    }

    /// Looks a name up in a scope, and then in those around it.
    pub fn find(&self, scope: ScopeId, space: Space, name: &str) -> Option<SymbolId> {
        self.outwards_from(scope)
            .find_map(|scope| self.find_in(scope, space, name))
    }

    /// Looks a name up in one scope only.
    pub fn find_in(&self, scope: ScopeId, space: Space, name: &str) -> Option<SymbolId> {
        if self.scopes[scope.0 as usize].spaces & space.bit() == 0 {
            return None;
        }
        self.by_name.get(&(scope, space, name)).copied()
    }

    /// Every name that [`find`](Self::find) can find.
    pub fn names(&self, scope: ScopeId, space: Space) -> impl Iterator<Item = &'a str> {
        self.outwards_from(scope)
            .flat_map(move |scope| self.names_in(scope, space))
            .copied()
    }

    pub(super) fn names_in(&self, scope: ScopeId, space: Space) -> &[&'a str] {
        self.members.get(&(scope, space)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn outwards_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |it| self.scopes[it.0 as usize].parent)
    }

    pub(super) fn owner(&self, scope: ScopeId) -> &'a str {
        self.scopes[scope.0 as usize].owner
    }

    pub fn get(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }

    pub fn get_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id.0 as usize]
    }

    /// A symbol's position among the declarations of its namespace.
    pub fn slot(&self, id: SymbolId) -> usize {
        self.slots[id.0 as usize]
    }
}

/// Recording uses, for editors and for warnings about unused names.
impl Symbols<'_> {
    pub fn record_use(&mut self, id: SymbolId, at: Location) {
        self.count_as_used(id);
        self.record_mention(id, at);
    }

    pub fn count_as_used(&mut self, id: SymbolId) {
        self.used[id.0 as usize] = true;
    }

    /// Records an occurrence that does not count as a use, such as a tag on a second entry.
    pub fn record_mention(&mut self, id: SymbolId, at: Location) {
        self.occurrences.push((at, id));
    }

    /// The symbols that are certainly never used.
    pub fn unused(&self) -> impl Iterator<Item = &Symbol> {
        let symbols = self.symbols.iter().zip(&self.used);
        symbols.filter_map(|(symbol, used)| (!used && !self.uses_are_lost()).then_some(symbol))
    }

    pub fn into_index(mut self) -> NameIndex {
        self.occurrences.sort_unstable();
        self.occurrences.dedup();
        let occurrences = self
            .occurrences
            .iter()
            .map(|&(location, symbol)| Occurrence {
                location,
                symbol,
                is_definition: self.get(symbol).definition == location,
            });
        NameIndex {
            occurrences: occurrences.collect(),
            symbols: self.symbols,
        }
    }
}

/// Allowing for text that has errors.
impl<'a> Symbols<'a> {
    /// Treats every word of some skipped text as a name that may be declared, or used, there.
    pub fn excuse(&mut self, text: &'a str) {
        let words =
            text.split(|it: char| it.is_ascii() && !it.is_ascii_alphanumeric() && it != '_');
        self.unreadable.words.extend(words);
        self.lose_uses();
    }

    pub fn is_excused(&self, name: &str) -> bool {
        self.unreadable.words.contains(name)
    }

    /// Notes that an import, or the head of a declaration, could not be read.
    pub(super) fn assume_any_name_exists(&mut self) {
        self.unreadable.any_name_may_exist = true;
    }

    /// Whether text that could not be read may have declared this name.
    pub fn may_be_declared(&self, name: &str) -> bool {
        self.unreadable.any_name_may_exist || self.is_excused(name)
    }

    pub(super) fn note_unnamed(&mut self, scope: ScopeId, space: Space) {
        self.unreadable.unnamed.insert((scope, space));
    }

    pub(super) fn has_unnamed(&self, scope: ScopeId, space: Space) -> bool {
        self.unreadable.unnamed.contains(&(scope, space))
    }

    /// Notes that some use of a name may have been missed, so no name can be called unused.
    pub fn lose_uses(&mut self) {
        self.unreadable.uses_are_lost = true;
    }

    pub fn uses_are_lost(&self) -> bool {
        self.unreadable.uses_are_lost
    }
}
