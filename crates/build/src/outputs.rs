//! Where each source's asset goes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, is_separator};

use unicode_normalization::UnicodeNormalization;
use wavesmith::Level;

use crate::find::{canonical_path, has_source_extension};
use crate::internal::{Error, SourceFile};

/// The forms in which a compiled level is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AssetFormat {
    /// The compact `.wavec` asset.
    #[default]
    Binary,
    /// The same level as JSON.
    Json,
}

impl AssetFormat {
    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Binary, Self::Json]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// A level's asset in this form.
    pub fn encode(self, level: &Level) -> Vec<u8> {
        match self {
            Self::Binary => level.to_bytes(),
            Self::Json => level.to_json().into_bytes(),
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Binary => "wavec",
            Self::Json => "json",
        }
    }
}

/// The path of each source's asset, in the same order.
///
/// `out` is the asset itself if `one_file` was named and `out` is not a folder, existing or written
/// with a final slash. Otherwise it is a folder that mirrors the sources' own. Two assets that would
/// share a path, even if only on a system that ignores letter case or how accents are spelt, are an
/// error; so is an asset that would take the place of a source.
pub fn plan_outputs(
    sources: &[SourceFile],
    one_file: bool,
    out: &Path,
    format: AssetFormat,
) -> Result<Vec<PathBuf>, Error> {
    let out_is_file = one_file && !out.is_dir() && !out.to_string_lossy().ends_with(is_separator);
    let inputs: HashSet<PathBuf> = sources
        .iter()
        .map(|source| canonical_path(&source.path))
        .collect();
    let mut taken: HashMap<String, &Path> = HashMap::new();
    let mut outputs = Vec::new();
    for source in sources {
        let output = match out_is_file {
            true => out.to_owned(),
            false => out
                .join(&source.relative)
                .with_extension(format.extension()),
        };
        let target = canonical_path(&output);
        if inputs.contains(&target) || has_source_extension(&target) {
            return Err(Error::OutputIsSource { output });
        }
        let folded = target.to_string_lossy().to_lowercase().nfc().collect();
        if let Some(first) = taken.insert(folded, &source.path) {
            return Err(Error::Collision {
                first: first.to_owned(),
                second: source.path.clone(),
                output,
            });
        }
        outputs.push(output);
    }
    Ok(outputs)
}
