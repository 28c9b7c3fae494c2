//! The symbol table: which names each scope declares, and where each is used.

use foldhash::{HashMap, HashSet};
use wavesmith_syntax::Name;

use super::Site;
use crate::origin::UseId;
use crate::template_errors::Arguments;
use crate::words::{quoted, with_article};
use crate::{Code, Diagnostic, Location, NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};

/// A namespace. A table and a kind may share a name, since nothing accepts both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// Constants, parameters and signals.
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
    /// In the scope of the level, or the private one of a use: the first phase of each name, whichever segment it is in.
    AnyPhase,
    Segment,
    /// In the scope of a boss.
    Stage,
    Camp,
    /// The `as` names of spawns.
    Label,
    Checkpoint,
    Event,
    Template,
}

impl Space {
    /// The namespace that symbols of this kind are declared in.
    pub fn of(kind: SymbolKind) -> Self {
        match kind {
            SymbolKind::Constant | SymbolKind::Parameter | SymbolKind::Signal => Self::Value,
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
            SymbolKind::Template => Self::Template,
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
            Self::Template => "template",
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
    /// The private scope of the innermost use that it is in, which may be itself. That has the use's parameters,
    /// constants, phases and `as` names, and is hidden from the templates that the body uses.
    private: Option<ScopeId>,
}

/// What the argument of a parameter is, for the places that take a name and not a value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning<'a> {
    /// A name that is not itself a parameter.
    Name(Site, &'a Name),
    Value,
    /// It is missing or has an error, or the use is assumed.
    Unknown,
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
    /// For the first phase of each name that several segments use, the second.
    repeated_phases: HashMap<SymbolId, SymbolId>,
    /// For each parameter, its argument and where that is written.
    arguments: HashMap<SymbolId, (Meaning<'a>, Option<Location>)>,
    /// The first thing of each name in any private scope, to explain why it cannot be found.
    first_private: HashMap<(Space, &'a str), SymbolId>,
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
            in_use: UseId::of(definition.file),
            is_assumed: false,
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
            arguments: HashMap::default(),
            first_private: HashMap::default(),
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
            private: self.private_scope(parent),
        });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// Makes room for about this many more symbols.
    pub(super) fn reserve(&mut self, count: usize) {
        self.symbols.reserve(count);
        self.by_name.reserve(count);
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
    pub(super) fn bind(&mut self, scope: ScopeId, space: Space, name: &'a str, id: SymbolId) {
        self.scopes[scope.0 as usize].spaces |= space.bit();
        self.by_name.insert((scope, space, name), id);
        if self.private_scope(scope) == Some(scope) {
            self.first_private.entry((space, name)).or_insert(id);
        }
        self.members.entry((scope, space)).or_default().push(name);
    }

    /// Makes a phase visible throughout `scope`, unless an earlier phase has its name.
    pub(super) fn share_phase(&mut self, scope: ScopeId, name: &'a str, id: SymbolId) {
        match self.find_in(scope, Space::AnyPhase, name) {
            Some(first) => {
                self.repeated_phases.entry(first).or_insert(id);
            }
            None => self.bind(scope, Space::AnyPhase, name, id),
        }
    }

    /// The second phase that has the name of `first`, if there are several.
    pub fn repeated_phase(&self, first: SymbolId) -> Option<SymbolId> {
        self.repeated_phases.get(&first).copied()
    }

    /// Looks a name up in a scope, and then in those around it. A parameter is a value like a constant; in any other
    /// namespace it stands for what its argument names.
    pub fn find(&self, scope: ScopeId, space: Space, name: &str) -> Option<SymbolId> {
        let (scope, name) = match self
            .parameter(scope, name)
            .filter(|_| space != Space::Value)
        {
            None => (scope, name),
            Some((_, Meaning::Name(site, name))) => (site.scope, name.text.as_str()),
            Some(_) => return None,
        };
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
        let own = self.private_scope(scope);
        std::iter::successors(Some(scope), |it| self.scopes[it.0 as usize].parent)
            .filter(move |&it| Some(it) == own || Some(it) != self.private_scope(it))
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

/// The uses of templates, and their parameters.
impl<'a> Symbols<'a> {
    pub(super) fn add_private_scope(&mut self, parent: ScopeId) -> ScopeId {
        let id = self.add_scope(parent, "");
        self.scopes[id.0 as usize].private = Some(id);
        id
    }

    /// Adds another private scope with the parent of `scope`.
    pub(super) fn add_scope_beside(&mut self, scope: ScopeId) -> ScopeId {
        self.add_private_scope(
            self.scopes[scope.0 as usize]
                .parent
                .unwrap_or(ScopeId::LEVEL),
        )
    }

    pub(crate) fn private_scope(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes[scope.0 as usize].private
    }

    /// Something of this name that is private to a use.
    pub(super) fn private_namesake(&self, spaces: &[Space], name: &str) -> Option<SymbolId> {
        spaces
            .iter()
            .find_map(|&space| self.first_private.get(&(space, name)).copied())
    }

    pub(super) fn set_argument(
        &mut self,
        parameter: SymbolId,
        meaning: Meaning<'a>,
        written: Option<Location>,
    ) {
        self.arguments.insert(parameter, (meaning, written));
    }

    fn parameter(&self, scope: ScopeId, name: &str) -> Option<(SymbolId, Meaning<'a>)> {
        let id = self.find_in(self.private_scope(scope)?, Space::Value, name)?;
        Some((id, self.arguments.get(&id)?.0))
    }

    /// What a name comes to as an argument.
    pub(super) fn meaning(&self, site: Site, name: &'a Name) -> Meaning<'a> {
        let parameter = self.parameter(site.scope, &name.text);
        parameter.map_or(Meaning::Name(site, name), |(_, meaning)| meaning)
    }

    pub(super) fn meant_text(&self, site: Site, name: &'a Name) -> &'a str {
        match self.meaning(site, name) {
            Meaning::Name(_, meant) => &meant.text,
            _ => &name.text,
        }
    }

    /// For a parameter whose argument is a name, that name; for any other name, itself.
    pub fn follow_parameter<'n>(&mut self, site: Site, name: &'n Name) -> (Site, &'n Name)
    where
        'a: 'n,
    {
        let Some((parameter, meaning)) = self.parameter(site.scope, &name.text) else {
            return (site, name);
        };
        self.record_use(parameter, site.at(name.span));
        match meaning {
            Meaning::Name(site, name) => (site, name),
            _ => (site, name),
        }
    }

    /// As [`follow_parameter`](Self::follow_parameter), where only the name of a `noun` will do. The error is `None`
    /// if there has been one already.
    pub fn require_name<'n>(
        &mut self,
        site: Site,
        name: &'n Name,
        noun: &str,
    ) -> Result<(Site, &'n Name), Option<Box<Diagnostic>>>
    where
        'a: 'n,
    {
        let followed = self.follow_parameter(site, name);
        let error = match self.parameter(site.scope, &name.text) {
            None | Some((_, Meaning::Name(..))) => return Ok(followed),
            Some((_, Meaning::Unknown)) => None,
            Some((_, Meaning::Value)) => {
                let message = format!(
                    "{} must be the name of {}",
                    quoted(&name.text),
                    with_article(noun)
                );
                Some(Box::new(Code::WrongType.error(site.at(name.span), message)))
            }
        };
        self.lose_uses();
        Err(error)
    }

    pub fn arguments_by_mention(&self) -> Arguments {
        if self.arguments.is_empty() {
            return Arguments::new();
        }
        let mentions = self.occurrences.iter().filter_map(|&(at, id)| {
            let (written, definition) = (self.arguments.get(&id)?.1?, self.get(id).definition);
            (at.file == definition.file && at != definition).then_some((at, (id, written)))
        });
        mentions.collect()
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
        // Error recovery gives a name that it has moved an empty span, which an editor must not rename.
        self.occurrences.retain(|(at, _)| !at.span.is_empty());
        // They come in long runs that are in order, which the stable sort makes use of.
        self.occurrences.sort();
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
