//! Places in texts. `wavesmith-compiler` promises these types to games.

use std::fmt;
use std::ops::Range;

/// One of the files of a level: the root, or an import. It means something only to the `Sources` that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The file that is being compiled.
    pub const ROOT: Self = Self(0);

    /// A span of this file.
    pub const fn at(self, span: Span) -> Location {
        Location { file: self, span }
    }

    /// Its place among the files, from 0 for the root.
    pub const fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }
}

/// The bits of a [`FileId`] that hold its index. The rest hold its [copy number](file_copy).
const INDEX_BITS: u32 = 13;

/// An id that has the index of `file`, but is equal only to ids of the same `copy`, which must be below 2^19.
///
/// The compiler reads each use of a template from its own copy of the template's file, so that a location says which
/// use it is in. Copy 0 is the file itself, and the only one that the compiler hands out.
pub const fn file_copy(file: FileId, copy: u32) -> FileId {
    FileId(file.index() as u32 | copy << INDEX_BITS)
}

/// Which [copy](file_copy) of its file an id stands for.
pub const fn copy_number(file: FileId) -> u32 {
    file.0 >> INDEX_BITS
}

/// The file with this [`FileId::index`]. It is no method, so that the compiler does not export it with the type.
pub const fn file_id(index: usize) -> FileId {
    FileId(index as u32)
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// The bytes.
    pub span: Span,
}

/// A range of bytes in a text, on character boundaries. A byte order mark counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The place just before the byte at `offset`.
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The span as a range, to slice the text with.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether it covers no text.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether a cursor at `offset` is inside the span or at either end of it.
    pub const fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
