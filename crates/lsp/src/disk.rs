//! The server's [`Host`]: it gives the editor features the files on disk.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use wavesmith_build::internal::{decode_text, read_input};
use wavesmith_ide::{Files, FolderEntry, Host};

use crate::inputs::Inputs;

/// A larger folder is listed only in part, so that completion stays quick.
const MAX_LISTED: usize = 2000;

pub(crate) struct Disk<'a> {
    /// Every file that is read is added here, so that a later change to it is noticed.
    pub reads: &'a Mutex<Inputs>,
}

impl Files for Disk<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.read_mesh(Path::new(path))
    }

    /// Leaves `..` to the system, since a folder may be a link.
    fn read_mesh(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        if let Ok(mut reads) = self.reads.lock() {
            reads.add_from_disk(path);
        }
        read_input(path)
    }
}

impl Host for Disk<'_> {
    fn list_folder(&self, path: &Path) -> Vec<FolderEntry> {
        // An empty path stands for the current folder.
        let listing = fs::read_dir(path.join(".")).into_iter().flatten();
        let entries = listing.take(MAX_LISTED).flatten().filter_map(|entry| {
            Some(FolderEntry {
                name: entry.file_name().into_string().ok()?,
                is_folder: entry.path().is_dir(),
            })
        });
        entries.collect()
    }
}

pub(crate) fn read_text(path: &Path) -> Option<String> {
    decode_text(&read_input(path).ok()?).ok()
}
