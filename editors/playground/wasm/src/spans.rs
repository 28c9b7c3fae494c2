//! Converts between the byte offsets of the compiler and the UTF-16 offsets of the page.

use std::collections::BTreeMap;

use serde::Serialize;
use wavesmith_compiler::{FileId, Location, Sources, Span};

/// For each character of a text that is not ASCII, where it ends in bytes and in UTF-16.
pub(crate) struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    pub(crate) fn new(text: &str) -> Self {
        let mut units = 0;
        let ends = text.char_indices().filter_map(|(start, character)| {
            units += character.len_utf16();
            (!character.is_ascii()).then_some((start + character.len_utf8(), units))
        });
        Self(ends.collect())
    }

    pub(crate) fn to_utf16(&self, offset: usize) -> usize {
        let (bytes, units) = self.last(|end| end.0 <= offset);
        units + (offset - bytes)
    }

    pub(crate) fn to_bytes(&self, offset: usize) -> usize {
        let (bytes, units) = self.last(|end| end.1 <= offset);
        bytes.saturating_add(offset - units)
    }

    pub(crate) fn range(&self, span: Span) -> [usize; 2] {
        [span.start, span.end].map(|it| self.to_utf16(it))
    }

    fn last(&self, is_before: impl Fn(&(usize, usize)) -> bool) -> (usize, usize) {
        let before = &self.0[..self.0.partition_point(is_before)];
        before.last().copied().unwrap_or_default()
    }
}

/// A range of one of the files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Place {
    pub(crate) path: String,
    from: usize,
    to: usize,
    line: usize,
}

/// Gives the [`Place`]s of one compilation.
pub(crate) struct Places<'a> {
    sources: &'a Sources,
    offsets: BTreeMap<FileId, Offsets>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            offsets: BTreeMap::new(),
        }
    }

    pub(crate) fn of(&mut self, Location { file, span }: Location) -> Place {
        let offsets =
            (self.offsets.entry(file)).or_insert_with(|| Offsets::new(self.sources.text(file)));
        let [from, to] = offsets.range(span);
        Place {
            path: self.sources.name(file).to_owned(),
            from,
            to,
            line: self.sources.position(file, span.start).line,
        }
    }
}
