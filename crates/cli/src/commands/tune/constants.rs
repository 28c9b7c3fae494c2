//! Finds where a constant's value is written, and replaces it.

use std::collections::BTreeMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use wavesmith_build::internal::{read_file, rewrite_source};
use wavesmith_compiler::internal::{parse_constant, parsed};
use wavesmith_compiler::{FileId, Location, Sources};
use wavesmith_syntax::Head;

use crate::encoding::Encoding;
use crate::failure::{Failure, Outcome};
use crate::input;

/// A top-level constant, imported or not.
pub(super) struct Constant<'a> {
    pub(super) name: &'a str,
    /// Its value, as written.
    pub(super) text: &'a str,
    pub(super) at: Location,
    sources: &'a Sources,
}

impl<'a> Constant<'a> {
    pub(super) fn find(sources: &'a Sources, wanted: &str) -> Option<Self> {
        sources.files().find_map(|file| {
            parsed(sources, file)
                .tree
                .statements()
                .find_map(|it| match &it.head {
                    Head::Const { name, value } if name.text.nfc().eq(wanted.nfc()) => {
                        let at = file.at(value.span);
                        Some(Self {
                            name: &name.text,
                            text: sources.slice(at),
                            at,
                            sources,
                        })
                    }
                    _ => None,
                })
        })
    }

    /// Fails before the search if the result could not be written.
    pub(super) fn check_writable(&self, root: &Path, tick_rate: u32) -> Outcome {
        if parse_constant(self.text, tick_rate).is_err() {
            return Err(Failure::Use(format!(
                "`{}` is `{}`, which --write would replace by one value; move the number that you want to tune into a constant of its own",
                self.name, self.text
            )));
        }
        input::refuse_read_only(self.path(root))
    }

    fn path(&self, root: &'a Path) -> &'a Path {
        match self.at.file {
            FileId::ROOT => root,
            file => Path::new(self.sources.name(file)),
        }
    }
}

/// Replaces each constant's value, and keeps every other byte. Nothing is written if any of the files has been edited
/// since it was compiled.
pub(super) fn write(root: &Path, values: &[(&Constant<'_>, &str)]) -> Outcome {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for &(constant, value) in values.iter().filter(|(it, value)| it.text != *value) {
        by_file
            .entry(constant.at.file)
            .or_default()
            .push((constant, value));
    }
    let mut new_files = Vec::new();
    for (file, mut edits) in by_file {
        let (path, old) = (edits[0].0.path(root), edits[0].0.sources.text(file));
        let bytes = read_file(path)?;
        if input::decode(path, &bytes)? != old {
            let found = Vec::from_iter(
                values
                    .iter()
                    .map(|(it, value)| format!("`{}: {value}`", it.name)),
            );
            return Err(Failure::Use(format!(
                "`{}` was changed during the search, so nothing was written; the search found {}",
                path.display(),
                found.join(", ")
            )));
        }
        let mut text = old.to_owned();
        edits.sort_by_key(|(it, _)| it.at.span.start);
        for (constant, value) in edits.into_iter().rev() {
            text.replace_range(constant.at.span.range(), value);
        }
        new_files.push((path, Encoding::of(&bytes, old).encode(&text)));
    }
    new_files
        .into_iter()
        .try_for_each(|(path, bytes)| Ok(rewrite_source(path, &bytes)?))
}
