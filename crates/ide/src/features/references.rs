//! Finds every occurrence of a name. A name in an imported file is used by levels that are compiled apart, so the search
//! spans several analyses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use wavesmith_compiler::internal::{NameIndex, SymbolId};
use wavesmith_compiler::{FileId, Location};

use crate::analysis::Analysis;

/// One occurrence of a name in one of several levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The index, in the levels that were searched, of the one that `location` belongs to.
    pub level: usize,
    /// The name.
    pub location: Location,
    /// Whether this occurrence declares it.
    pub is_declaration: bool,
}

/// Every occurrence in `levels` of the name at `offset` of `analysis`, in order of file and offset.
///
/// `levels` should be `analysis` and every level that shares a file with it. An occurrence in a shared file is
/// returned once.
pub fn references(analysis: &Analysis, offset: usize, levels: &[&Analysis]) -> Vec<Reference> {
    NameSearch::run(analysis, offset, levels, |_, symbol| symbol).references
}

/// One name, followed through several levels. Each level numbers its own symbols, so two symbols are taken to be the
/// same if they occur at the same place in a shared file.
pub(super) struct NameSearch {
    pub references: Vec<Reference>,
    /// The name's symbols in each level.
    pub symbols: Vec<BTreeSet<SymbolId>>,
}

impl NameSearch {
    /// Within a level, symbols count as one name if `group` returns the same symbol for them.
    pub(super) fn run(
        analysis: &Analysis,
        offset: usize,
        levels: &[&Analysis],
        group: impl Fn(&NameIndex, SymbolId) -> SymbolId,
    ) -> Self {
        let mut found: BTreeMap<(&Path, usize), Reference> = BTreeMap::new();
        let mut symbols = vec![BTreeSet::new(); levels.len()];
        let mut pending = vec![(analysis.identity(FileId::ROOT), analysis.clamp(offset))];
        // Each round reads a level's occurrences once, however many symbols it has found.
        while !pending.is_empty() {
            let places = std::mem::take(&mut pending);
            for (level, (analysis, symbols)) in levels.iter().zip(&mut symbols).enumerate() {
                let names = analysis.names();
                let files = places.iter().filter_map(|(identity, offset)| {
                    Some((analysis.find_file(identity)?, *offset))
                });
                let here = files.flat_map(|(file, offset)| names.at(file, offset));
                let fresh = here.filter(|it| !symbols.contains(&it.symbol));
                let groups: BTreeSet<_> = fresh.map(|it| group(names, it.symbol)).collect();
                for it in names
                    .occurrences()
                    .iter()
                    .filter(|it| groups.contains(&group(names, it.symbol)))
                {
                    symbols.insert(it.symbol);
                    let place = (analysis.identity(it.location.file), it.location.span.start);
                    let reference = found.entry(place).or_insert_with(|| {
                        pending.push(place);
                        Reference {
                            level,
                            location: it.location,
                            is_declaration: false,
                        }
                    });
                    reference.is_declaration |= it.is_definition;
                }
            }
        }
        Self {
            references: found.into_values().collect(),
            symbols,
        }
    }
}
