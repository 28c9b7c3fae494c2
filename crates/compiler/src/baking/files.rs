//! How the host supplies the files that a level names.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::text::decode_text;
use crate::Sources;
use crate::import_cache::ImportCache;
use crate::paths::normalise;

/// The size limit of any one file, in MiB.
pub const MAX_FILE_MIB: u64 = 256;

/// Supplies the files that a level names: its imports, its meshes, and the buffers of a glTF mesh.
///
/// Implement it to read from an archive or an engine's file system, or to note which files a level
/// depends on. [`MemoryFiles`] is a ready-made implementation.
///
/// ```
/// use wavesmith_compiler::{Compiler, Files};
///
/// struct BuiltIn;
///
/// impl Files for BuiltIn {
///     fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
///         match path {
///             "bestiary.wave" => Ok(b"kind wolf { hp: 80 }".to_vec()),
///             _ => Err("mods may only import the bestiary".to_owned()),
///         }
///     }
/// }
///
/// let text = "import \"../bestiary.wave\"\nspawn 3 wolf";
/// let output = Compiler::new().compile("mods/den.wave", text, &mut BuiltIn);
/// assert!(output.compilation.level.is_some());
/// ```
pub trait Files {
    /// Returns the contents of a file. It may be asked for one file more than once.
    ///
    /// `path` is the path that the level wrote, joined to the folder of the file that wrote it. It is
    /// separated by `/`, and `.` and `..` are resolved as far as possible. A level may write any path,
    /// including an absolute one or one that starts with `..`, so answer only for files that you mean
    /// to share.
    ///
    /// # Errors
    ///
    /// The reason that the file cannot be read, such as "there is no such file". It becomes part of a
    /// diagnostic at the place that names the file.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String>;

    /// Loads the imports of a root file. The disk overrides this, because with symbolic links a path
    /// cannot be resolved from its text alone.
    #[doc(hidden)]
    fn load_sources(&mut self, name: &str, text: String, cache: &ImportCache) -> Sources {
        Sources::with_cache(normalise(name), text, cache)
            .with_imports(|path| decode_import(self.read(path)))
    }

    /// Reads a mesh or one of its buffers. `path` may still contain `..`, which the disk must resolve
    /// itself for the same reason.
    #[doc(hidden)]
    fn read_mesh(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let bytes = self.read(&normalise(&path.to_string_lossy()))?;
        if bytes.len() as u64 > MAX_FILE_MIB << 20 {
            return Err(format!("it is larger than {MAX_FILE_MIB} MiB"));
        }
        Ok(bytes)
    }
}

/// Turns the result of reading an import into what [`Sources::provide`] takes.
pub fn decode_import(bytes: Result<Vec<u8>, String>) -> Result<String, String> {
    decode_text(&bytes?).map_err(|error| error.to_string())
}

/// [`Files`] that are held in memory, by path.
///
/// Paths match whichever kind of slash they use, with `.` and `..` resolved, and whether their accents
/// are composed or decomposed. Letter case matters.
///
/// ```
/// use wavesmith_compiler::MemoryFiles;
///
/// let mut files = MemoryFiles::new();
/// files.insert("shared\\bestiary.wave", "kind wolf");
/// assert!(files.get("levels/../shared/bestiary.wave").is_some());
/// ```
#[derive(Clone, Default)]
pub struct MemoryFiles {
    contents: BTreeMap<String, Vec<u8>>,
}

impl MemoryFiles {
    /// Creates an empty set of files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, replacing any that has the same path.
    pub fn insert(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.contents.insert(key(path), contents.into());
    }

    /// Removes a file, and returns its contents if it was there.
    pub fn remove(&mut self, path: &str) -> Option<Vec<u8>> {
        self.contents.remove(&key(path))
    }

    /// Returns a file's contents.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.contents.get(&key(path)).map(Vec::as_slice)
    }

    /// The paths of the files in a folder and its subfolders, relative to it and in order.
    #[doc(hidden)]
    pub fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let mut prefix = key(folder);
        if !prefix.is_empty() && !prefix.ends_with('/') {
            prefix.push('/');
        }
        let paths = self.contents.keys();
        paths.filter_map(move |path| path.strip_prefix(&prefix))
    }
}

fn key(path: &str) -> String {
    normalise(path).nfc().collect()
}

impl Files for MemoryFiles {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let contents = self.get(path).ok_or("there is no such file")?;
        Ok(contents.to_vec())
    }
}

impl<P: AsRef<str>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(entries: I) -> Self {
        let mut files = Self::new();
        for (path, contents) in entries {
            files.insert(path.as_ref(), contents);
        }
        files
    }
}

/// Lists only the paths, because a mesh may be many megabytes.
impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.contents.keys()).finish()
    }
}
