//! Finds every occurrence of a name. A name in an imported file is used by levels that are compiled apart, so the search
//! spans several analyses. It holds one at a time, since a campaign may have thousands.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use wavesmith_compiler::internal::{NameIndex, SymbolId};
use wavesmith_compiler::{FileId, Location};

use crate::analysis::Analysis;

/// The levels to search. An array of analyses will do where there are few.
pub trait Levels {
    /// What keeps a level's analysis alive.
    type Level;
    /// A location in a form that outlives its level.
    type Place;

    /// How many there are.
    fn count(&self) -> usize;
    /// One of them, unless it can no longer be read. Most searches ask for each once.
    fn load(&mut self, index: usize) -> Option<Self::Level>;
    /// The analysis of a level.
    fn analysis(level: &Self::Level) -> &Analysis;
    /// Converts a location in a level.
    fn place(level: &Self::Level, location: Location) -> Self::Place;
}

impl<'a, const N: usize> Levels for &[&'a Analysis; N] {
    type Level = &'a Analysis;
    type Place = Location;

    fn count(&self) -> usize {
        N
    }

    fn load(&mut self, index: usize) -> Option<Self::Level> {
        self.get(index).copied()
    }

    fn analysis(level: &Self::Level) -> &Analysis {
        level
    }

    fn place(_: &Self::Level, location: Location) -> Location {
        location
    }
}

/// One occurrence of a name in one of several levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference<P = Location> {
    /// The index, in the levels that were searched, of the one that `location` belongs to.
    pub level: usize,
    /// The name.
    pub location: P,
    /// Whether this occurrence declares it.
    pub is_declaration: bool,
}

/// Every occurrence in `levels` of the name at `offset` of `analysis`, in order of file and offset.
///
/// `levels` should be `analysis` and every level that shares a file with it, and is quickest with `analysis` first. An
/// occurrence in a shared file is returned once.
pub fn references<L: Levels>(
    analysis: &Analysis,
    offset: usize,
    levels: L,
) -> Vec<Reference<L::Place>> {
    let search = NameSearch::new(analysis, offset, |_, symbol| symbol, |_, at| at);
    search.run(levels, |_, _| ())
}

/// One name, followed through several levels. Each level numbers its own symbols, so two symbols are taken to be the
/// same if they occur at the same place in a shared file.
pub(super) struct NameSearch<P> {
    /// Within a level, symbols count as one name if this returns the same symbol for them.
    group: fn(&NameIndex, SymbolId) -> SymbolId,
    /// The part of an occurrence that is wanted.
    trim: fn(&Analysis, Location) -> Location,
    /// By their identities.
    files: BTreeMap<PathBuf, SearchedFile<P>>,
    /// The levels that have not been searched since the name was last found in one of their files.
    pending: BTreeSet<usize>,
}

struct SearchedFile<P> {
    /// Where the name starts. The place that was asked about has no reference unless a name starts there.
    places: BTreeMap<usize, Option<Reference<P>>>,
    /// The levels that have it, of those that have been searched.
    levels: BTreeSet<usize>,
}

impl<P> Default for SearchedFile<P> {
    fn default() -> Self {
        Self {
            places: BTreeMap::new(),
            levels: BTreeSet::new(),
        }
    }
}

impl<P> NameSearch<P> {
    pub(super) fn new(
        analysis: &Analysis,
        offset: usize,
        group: fn(&NameIndex, SymbolId) -> SymbolId,
        trim: fn(&Analysis, Location) -> Location,
    ) -> Self {
        let mut root = SearchedFile::default();
        root.places.insert(analysis.clamp(offset), None);
        Self {
            group,
            trim,
            files: [(analysis.identity(FileId::ROOT).to_owned(), root)].into(),
            pending: BTreeSet::new(),
        }
    }

    /// `inspect` gets each level that is searched, and the name's symbols in it.
    pub(super) fn run<L: Levels<Place = P>>(
        mut self,
        mut levels: L,
        mut inspect: impl FnMut(&Analysis, &BTreeSet<SymbolId>),
    ) -> Vec<Reference<P>> {
        self.pending.extend(0..levels.count());
        // Going round in order, a level is searched again at most once for each pass over the rest.
        let mut next = 0;
        while let Some(&index) = self.pending.range(next..).next().or(self.pending.first()) {
            if let Some(level) = levels.load(index) {
                let analysis = L::analysis(&level);
                let symbols = self.search(index, analysis, |at| L::place(&level, at));
                inspect(analysis, &symbols);
            }
            self.pending.remove(&index);
            next = index + 1;
        }
        let files = self.files.into_values();
        let places = files.flat_map(|file| file.places.into_values());
        places.flatten().collect()
    }

    /// Adds what one level has, and returns the name's symbols in it.
    fn search(
        &mut self,
        level: usize,
        analysis: &Analysis,
        place: impl Fn(Location) -> P,
    ) -> BTreeSet<SymbolId> {
        let (names, group, trim) = (analysis.names(), self.group, self.trim);
        let mut starts = Vec::new();
        for id in analysis.sources.files() {
            let file = self.files.entry(analysis.identity(id).to_owned());
            let file = file.or_default();
            file.levels.insert(level);
            starts.extend(file.places.keys().map(|&offset| (id, offset)));
        }
        let (mut symbols, mut changed_files) = (BTreeSet::new(), BTreeSet::new());
        // Each round reads the level's occurrences once, however many symbols it has found.
        loop {
            let here = starts
                .drain(..)
                .flat_map(|(file, offset)| names.at(file, offset));
            let fresh = here.filter(|it| !symbols.contains(&it.symbol));
            let groups: BTreeSet<_> = fresh.map(|it| group(names, it.symbol)).collect();
            if groups.is_empty() {
                break;
            }
            let occurrences = names.occurrences().iter();
            for it in occurrences.filter(|it| groups.contains(&group(names, it.symbol))) {
                symbols.insert(it.symbol);
                let (id, start) = (it.location.file, it.location.span.start);
                let Some(file) = self.files.get_mut(analysis.identity(id)) else {
                    continue;
                };
                let slot = file.places.entry(start).or_default();
                let reference = slot.get_or_insert_with(|| {
                    starts.push((id, start));
                    changed_files.insert(id);
                    Reference {
                        level,
                        location: place(trim(analysis, it.location)),
                        is_declaration: false,
                    }
                });
                reference.is_declaration |= it.is_definition;
            }
        }
        for id in changed_files {
            self.pending
                .extend(&self.files[analysis.identity(id)].levels);
        }
        symbols
    }
}
