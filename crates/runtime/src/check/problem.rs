//! A failed load check, and the value that it blames.

use crate::api::DirectorError;
use crate::model::RampField;

/// A failed load check, with the place of the value at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Which check failed.
    pub error: DirectorError,
    /// What holds the value.
    pub item: Item,
    /// Which of its values it is.
    pub field: Field,
    /// What it conflicts with: the earlier phase of an `Overlap`, the earlier entry of a
    /// `DuplicateEntry`, or the owner of the cap in a `ZeroCap`, `BatchOverCap` or `CampOverCap`.
    pub other: Option<Item>,
}

impl Problem {
    pub(crate) fn new(error: DirectorError, item: Item, field: Field) -> Self {
        Self {
            error,
            item,
            field,
            other: None,
        }
    }

    pub(crate) fn against(self, other: Item) -> Self {
        Self {
            other: Some(other),
            ..self
        }
    }

    /// A fault that no source text can cause, only a damaged or edited asset.
    pub(crate) fn malformed(cause: &'static str) -> Self {
        Self::new(
            DirectorError::Malformed { cause },
            Item::Level,
            Field::Whole,
        )
    }
}

/// A part of a blueprint, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the lists that they index")]
pub enum Item {
    Level,
    Table(usize),
    Entry { table: usize, entry: usize },
    Phase(usize),
    Window(usize),
    Cycle(usize),
    SpotSet(usize),
    Places(usize),
    Segment(usize),
    Spawn(usize),
    Camp(usize),
}

/// A value of an [`Item`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the fields that they stand for")]
pub enum Field {
    /// No one value is to blame.
    Whole,
    TickRate,
    Cap,
    Id,
    Spots,
    /// The start and end of a phase or window.
    Span,
    Table,
    Ramp(RampField, RampPart),
    Jitter,
    AfterSpawns,
    OnClear,
    /// It is 0, or above the maximum.
    LineMin,
    /// It is above 4,096.
    LineMax,
    LineSpread,
    /// It is 0.
    CycleEvery,
    /// It is 0, or not below `every`.
    CycleLength,
    CycleEnd,
    Count,
    Batch,
    Near,
    Spread,
    Slots,
    Leash,
}

/// One of a ramp's values. When both ends are negative, only `From` is blamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the fields that they stand for")]
pub enum RampPart {
    From,
    To,
    Steps,
}
