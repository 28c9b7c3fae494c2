//! Every appearance of a name, in every level that shares a file with the one in the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::{NameIndex, SymbolId};

use crate::analysis::Analysis;
use crate::workspace::Workspace;

/// One name across several compilations. Each has symbols of its own, and two are the same if they appear in the
/// same place.
#[derive(Default)]
pub(super) struct Family {
    /// By file and offset, each with whether it declares the name.
    pub places: BTreeMap<(PathBuf, usize), (lsp_types::Location, bool)>,
    pub members: Vec<(Arc<Analysis>, BTreeSet<SymbolId>)>,
}

impl Family {
    /// Symbols go together if `head` gives the same one for them.
    pub fn gather(
        workspace: &mut Workspace,
        analysis: &Analysis,
        offset: usize,
        head: impl Fn(&NameIndex, SymbolId) -> SymbolId,
    ) -> Self {
        let files: Vec<_> = analysis.files.iter().map(|file| &*file.identity).collect();
        let users = workspace.users_of(&files);
        let analyses = users.iter().filter_map(|uri| workspace.analysis(uri));
        let mut family = Self {
            members: analyses
                .map(|analysis| (analysis, BTreeSet::new()))
                .collect(),
            ..Self::default()
        };
        let mut pending = vec![(analysis.file(FileId::ROOT).identity.clone(), offset)];
        // Each round reads a compilation's occurrences once, however many symbols it has found.
        while !pending.is_empty() {
            let places = std::mem::take(&mut pending);
            for (analysis, symbols) in &mut family.members {
                let names = analysis.names();
                let files = places.iter().filter_map(|(identity, offset)| {
                    Some((analysis.find_file(identity)?, *offset))
                });
                let here = files.flat_map(|(file, offset)| names.at(file, offset));
                let fresh = here.filter(|it| !symbols.contains(&it.symbol));
                let heads: BTreeSet<_> = fresh.map(|it| head(names, it.symbol)).collect();
                for it in names
                    .occurrences()
                    .iter()
                    .filter(|it| heads.contains(&head(names, it.symbol)))
                {
                    symbols.insert(it.symbol);
                    let place = (
                        analysis.file(it.location.file).identity.clone(),
                        it.location.span.start,
                    );
                    let known = family.places.entry(place).or_insert_with_key(|place| {
                        pending.push(place.clone());
                        (analysis.location(it.location), false)
                    });
                    known.1 |= it.is_definition;
                }
            }
        }
        family
    }
}

pub(crate) fn at(
    workspace: &mut Workspace,
    analysis: &Analysis,
    offset: usize,
    with_declaration: bool,
) -> Vec<lsp_types::Location> {
    let places = Family::gather(workspace, analysis, offset, |_, symbol| symbol)
        .places
        .into_values();
    let wanted = places.filter(|(_, declares)| with_declaration || !declares);
    wanted.map(|(location, _)| location).collect()
}
