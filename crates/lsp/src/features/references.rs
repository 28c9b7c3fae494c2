//! Every appearance of a name, in every level that shares a file with the one in the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use wavesmith_compiler::internal::{NameIndex, SymbolId};
use wavesmith_compiler::{FileId, Location};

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
    /// `appearances` gives the places that go with a symbol.
    pub fn gather(
        workspace: &mut Workspace,
        analysis: &Analysis,
        offset: usize,
        appearances: impl Fn(&NameIndex, SymbolId) -> Vec<Location>,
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
        while let Some((identity, offset)) = pending.pop() {
            for (analysis, symbols) in &mut family.members {
                let names = analysis.names();
                let here = analysis
                    .find_file(&identity)
                    .into_iter()
                    .flat_map(|file| names.at(file, offset));
                for symbol in here.map(|it| it.symbol).filter(|&it| symbols.insert(it)) {
                    for location in appearances(names, symbol) {
                        let place = (
                            analysis.file(location.file).identity.clone(),
                            location.span.start,
                        );
                        let declares = names.symbol(symbol).definition == location;
                        let known = family.places.entry(place).or_insert_with_key(|place| {
                            pending.push(place.clone());
                            (analysis.location(location), false)
                        });
                        known.1 |= declares;
                    }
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
    let appearances =
        |names: &NameIndex, symbol| names.references(symbol).map(|it| it.location).collect();
    let places = Family::gather(workspace, analysis, offset, appearances)
        .places
        .into_values();
    let wanted = places.filter(|(_, declares)| with_declaration || !declares);
    wanted.map(|(location, _)| location).collect()
}
