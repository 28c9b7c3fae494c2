//! The names that are declared, and where each is used.

use foldhash::{HashMap, HashSet};

use crate::{Location, NameIndex, Occurrence, Symbol, SymbolId, SymbolKind};

/// A set of names in which no two are alike. A table and a kind may share a name, since no place takes both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// Constants and signals.
    Value,
    Kind,
    Table,
    /// Those of one table.
    Entry(u32),
    Tag,
    /// Spot sets and volumes.
    Spots,
    /// Those of one segment, or of the top level.
    Phase(Option<u32>),
    /// The first phase of each name, wherever it is.
    AnyPhase,
    Segment,
    /// Those of one boss.
    Stage(u32),
    Camp,
    Label,
    Checkpoint,
    Event,
}

impl Space {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Value => "constant or signal",
            Self::Kind => "kind",
            Self::Table => "table",
            Self::Entry(_) => "entry",
            Self::Tag => "tag",
            Self::Spots => "spot set",
            Self::Phase(_) | Self::AnyPhase => "phase",
            Self::Segment => "segment",
            Self::Stage(_) => "stage",
            Self::Camp => "camp",
            Self::Label => "spawn",
            Self::Checkpoint => "checkpoint",
            Self::Event => "event",
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Symbols<'a> {
    symbols: Vec<Symbol>,
    /// For each symbol, its place among the declarations of its space.
    slots: Vec<usize>,
    used: Vec<bool>,
    uses: Vec<(Location, SymbolId)>,
    by_name: HashMap<(Space, &'a str), SymbolId>,
    members: HashMap<Space, Vec<&'a str>>,
    /// Words in text that could not be read, any of which it may have declared.
    excused: HashSet<&'a str>,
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

impl<'a> Symbols<'a> {
    /// Adds a symbol whose name is free.
    pub fn add(&mut self, space: Space, name: &'a str, symbol: Symbol, slot: usize) -> SymbolId {
        let id = SymbolId(self.symbols.len() as u32);
        self.uses.push((symbol.definition, id));
        self.symbols.push(symbol);
        self.slots.push(slot);
        self.used.push(false);
        self.alias(space, name, id);
        id
    }

    /// Lets a symbol be found in a second space.
    pub fn alias(&mut self, space: Space, name: &'a str, id: SymbolId) {
        self.by_name.insert((space, name), id);
        self.members.entry(space).or_default().push(name);
    }

    pub fn find(&self, space: Space, name: &str) -> Option<SymbolId> {
        self.by_name.get(&(space, name)).copied()
    }

    pub fn names(&self, space: Space) -> &[&'a str] {
        self.members.get(&space).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }

    pub fn get_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id.0 as usize]
    }

    pub fn slot(&self, id: SymbolId) -> usize {
        self.slots[id.0 as usize]
    }

    /// Records a use.
    pub fn refer(&mut self, id: SymbolId, at: Location) {
        self.count_as_used(id);
        self.mention(id, at);
    }

    pub fn count_as_used(&mut self, id: SymbolId) {
        self.used[id.0 as usize] = true;
    }

    /// Records an appearance that is no use, such as a tag on a second entry.
    pub fn mention(&mut self, id: SymbolId, at: Location) {
        self.uses.push((at, id));
    }

    /// Takes every word of some text that was skipped as a name that may be declared, or used, there.
    pub fn excuse(&mut self, text: &'a str) {
        let words =
            text.split(|it: char| it.is_ascii() && !it.is_ascii_alphanumeric() && it != '_');
        self.excused.extend(words);
        self.lose_uses();
    }

    pub fn is_excused(&self, name: &str) -> bool {
        self.excused.contains(name)
    }

    /// Notes that some use of a name may have been missed.
    pub fn lose_uses(&mut self) {
        self.uses_are_lost = true;
    }

    pub fn uses_are_lost(&self) -> bool {
        self.uses_are_lost
    }

    /// The symbols that are surely never used.
    pub fn unused(&self) -> impl Iterator<Item = &Symbol> {
        let symbols = self.symbols.iter().zip(&self.used);
        symbols.filter_map(|(symbol, used)| (!used && !self.uses_are_lost).then_some(symbol))
    }

    pub fn into_index(mut self) -> NameIndex {
        self.uses.sort_unstable();
        self.uses.dedup();
        let occurrences = self.uses.iter().map(|&(location, symbol)| Occurrence {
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
