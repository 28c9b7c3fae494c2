//! Completes the path of an import or a mesh. It is the only completion that needs the host.

use std::path::Path;

use wavesmith_compiler::{FileId, Span};

use super::item::CompletionKind;
use super::list::CompletionList;
use crate::host::{FolderEntry, Host};

/// Offers the folders, and the files with one of `extensions`. `typed` is the path up to the cursor.
pub(super) fn complete(
    list: &mut CompletionList<'_>,
    host: &dyn Host,
    typed: &str,
    extensions: &[&str],
) {
    let (folder, name) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let cursor = list.context.typed.end;
    list.replace(Span::new(cursor - name.len(), cursor));

    let own = Path::new(list.analysis.sources.name(FileId::ROOT));
    let folder = own.with_file_name(folder);
    let mut entries = host.list_folder(&folder);
    entries.retain(|FolderEntry { name, .. }| {
        !name.starts_with('.') && !name.contains(['"', '\\', '\n']) && folder.join(name) != own
    });
    entries
        .sort_by(|left, right| (left.is_folder, &left.name).cmp(&(right.is_folder, &right.name)));
    for FolderEntry { name, is_folder } in entries {
        let extension = Path::new(&name).extension().unwrap_or_default();
        if is_folder {
            let name = format!("{name}/");
            list.add(&name, CompletionKind::Folder, &name);
        } else if extensions
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
        {
            list.add(&name, CompletionKind::File, &name);
        }
    }
}
