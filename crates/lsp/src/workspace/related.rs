//! The levels that a search for a name goes through. Those on disk are compiled a few at a time and then dropped, so a
//! search takes little more memory in a large campaign than in a small one.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{panic, thread};

use lsp_types::Uri;
use wavesmith_ide::{Analysis, Levels, Location};

use super::Workspace;
use crate::snapshot::Snapshot;
use crate::uri;

const MAX_THREADS: usize = 8;
const LEVELS_PER_THREAD: usize = 8;

pub(crate) struct RelatedLevels<'w> {
    workspace: &'w mut Workspace,
    /// The open documents come first.
    uris: Vec<Uri>,
    /// The saved levels that have been compiled ahead of the search.
    ready: BTreeMap<usize, Option<Snapshot>>,
}

impl<'w> RelatedLevels<'w> {
    pub(super) fn new(workspace: &'w mut Workspace, uris: Vec<Uri>) -> Self {
        Self {
            workspace,
            uris,
            ready: BTreeMap::new(),
        }
    }

    /// It starts threads of its own, since a bake may keep rayon's busy for seconds.
    fn compile_from(&mut self, first: usize) {
        let threads = thread::available_parallelism().map_or(1, |it| it.get().min(MAX_THREADS));
        let workspace = &*self.workspace;
        let compile = |uris: &[Uri]| {
            let snapshot = |uri| workspace.snapshot_for_search(&uri::to_path(uri)?);
            Vec::from_iter(uris.iter().map(snapshot))
        };
        self.ready.clear();
        thread::scope(|scope| {
            let shares = self.uris[first..].chunks(LEVELS_PER_THREAD).take(threads);
            let workers = Vec::from_iter(shares.map(|uris| scope.spawn(move || compile(uris))));
            let compiled = workers.into_iter().flat_map(|it| {
                it.join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            });
            self.ready.extend((first..).zip(compiled));
        });
    }
}

impl Levels for RelatedLevels<'_> {
    type Level = Arc<Snapshot>;
    type Place = lsp_types::Location;

    fn count(&self) -> usize {
        self.uris.len()
    }

    fn load(&mut self, index: usize) -> Option<Self::Level> {
        if self.workspace.document(&self.uris[index]).is_some() {
            return self.workspace.snapshot(&self.uris[index]);
        }
        if !self.ready.contains_key(&index) {
            self.compile_from(index);
        }
        self.ready.remove(&index)?.map(Arc::new)
    }

    fn analysis(level: &Self::Level) -> &Analysis {
        &level.analysis
    }

    fn place(level: &Self::Level, location: Location) -> Self::Place {
        level.location(location)
    }
}
