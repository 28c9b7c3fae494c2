//! Where each name is declared and used: what editors ask about.

use crate::origin::{UseId, in_text};
use crate::{FileId, Location};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after their keywords")]
pub enum SymbolKind {
    Constant,
    Signal,
    Kind,
    Table,
    Entry,
    Tag,
    Spots,
    Volume,
    Phase,
    Segment,
    Stage,
    Camp,
    /// The `as` name of a spawn.
    Spawn,
    Checkpoint,
    /// What `emit` sends.
    Event,
    Template,
    /// A template's parameter, in one of its uses.
    Parameter,
}

impl SymbolKind {
    /// What designers call it, such as "spot set".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::Signal => "signal",
            Self::Kind => "kind",
            Self::Table => "table",
            Self::Entry => "entry",
            Self::Tag => "tag",
            Self::Spots => "spot set",
            Self::Volume => "volume",
            Self::Phase => "phase",
            Self::Segment => "segment",
            Self::Stage => "stage",
            Self::Camp => "camp",
            Self::Spawn => "spawn",
            Self::Checkpoint => "checkpoint",
            Self::Event => "event",
            Self::Template => "template",
            Self::Parameter => "parameter",
        }
    }
}

/// One of the symbols of a [`NameIndex`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub(crate) u32);

/// A thing with a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// What it is.
    pub kind: SymbolKind,
    /// Its name, with the prefix of each `use … as` around it if it is known outside its template.
    pub name: String,
    /// The name in its declaration; for a name that using declares, in its first use.
    pub definition: Location,
    /// Its `///` comment.
    pub doc: Option<String>,
    /// An entry's table, a parameter's template, or the kind or volume that one extends.
    pub parent: Option<SymbolId>,
    /// For an entry without `kind:`, the kind whose name it bears.
    pub named_after: Option<SymbolId>,
    /// A constant's or parameter's value, or a signal's starting value, worked out, as a designer would write it.
    pub value: Option<String>,
    /// Its place in the blueprint's list of its sort: a tag's bit, or an entry's place in its table.
    pub index: usize,
    /// The use that declares it. Each use of a template has symbols of its own, with the same `definition`.
    pub in_use: Option<UseId>,
    /// Whether that use is [assumed](crate::internal::TemplateUse::is_assumed), so that `index` means nothing.
    pub is_assumed: bool,
}

/// One appearance of a name in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    /// The name.
    pub location: Location,
    /// What it stands for.
    pub symbol: SymbolId,
    /// Whether this is its [`Symbol::definition`].
    pub is_definition: bool,
}

/// Every name of a file and its imports. A name that stands for nothing is left out.
#[derive(Clone, Debug, Default)]
pub struct NameIndex {
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) occurrences: Vec<Occurrence>,
}

impl NameIndex {
    /// Moves every location from its use's copy of a file to the file itself.
    pub(crate) fn move_to_text(&mut self) {
        for symbol in &mut self.symbols {
            symbol.definition = in_text(symbol.definition);
        }
        for occurrence in &mut self.occurrences {
            occurrence.location = in_text(occurrence.location);
        }
        self.occurrences.sort_unstable();
        self.occurrences.dedup();
    }

    /// One symbol.
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }

    /// Every symbol.
    pub fn symbols(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> {
        (0..).map(SymbolId).zip(&self.symbols)
    }

    /// Every occurrence, file by file in the order of the text. The name of an entry without `kind:` is two:
    /// of the entry and of its kind. A name in a template is one for each symbol that its uses mean by it.
    pub fn occurrences(&self) -> &[Occurrence] {
        &self.occurrences
    }

    /// The occurrences that a cursor touches.
    pub fn at(&self, file: FileId, offset: usize) -> impl Iterator<Item = &Occurrence> {
        let first = self
            .occurrences
            .partition_point(|it| (it.location.file, it.location.span.end) < (file, offset));
        self.occurrences[first..]
            .iter()
            .take_while(move |it| it.location.file == file && it.location.span.touches(offset))
    }

    /// The occurrences of one symbol.
    pub fn references(&self, id: SymbolId) -> impl Iterator<Item = &Occurrence> {
        self.occurrences.iter().filter(move |it| it.symbol == id)
    }

    /// The symbol that stands for all that are renamed with this one: a kind, for the entries that bear its name.
    pub fn namesake(&self, id: SymbolId) -> SymbolId {
        self.symbol(id).named_after.unwrap_or(id)
    }
}
