//! The files and folders that a path in quotes can go on with.

use std::fs;
use std::path::Path;

use lsp_types::CompletionItemKind;
use wavesmith_compiler::{FileId, Span};

use super::list::List;

const MAX_LOOKED_AT: usize = 2000;

impl List<'_> {
    pub fn paths(&mut self, typed: &str, extensions: &[&str]) {
        let (folder, name) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let cursor = self.context.typed.end;
        self.replace(Span::new(cursor - name.len(), cursor));

        let own = Path::new(self.analysis.sources.name(FileId::ROOT));
        let listing = fs::read_dir(own.with_file_name(".").join(folder))
            .into_iter()
            .flatten();
        let mut paths: Vec<_> = listing
            .take(MAX_LOOKED_AT)
            .flatten()
            .map(|entry| entry.path())
            .collect();
        paths.sort_by_cached_key(|path| (path.is_dir(), path.clone()));
        for path in paths.iter().filter(|path| *path != own) {
            let name = path.file_name().and_then(|name| name.to_str());
            let Some(name) =
                name.filter(|name| !name.starts_with('.') && !name.contains(['"', '\\', '\n']))
            else {
                continue;
            };
            let extension = path.extension().unwrap_or_default();
            if path.is_dir() {
                self.add(
                    &format!("{name}/"),
                    CompletionItemKind::FOLDER,
                    &format!("{name}/"),
                );
            } else if extensions
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it))
            {
                self.add(name, CompletionItemKind::FILE, name);
            }
        }
    }
}
