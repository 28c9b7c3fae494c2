//! The answers, as plain data. Their text may quote a user's file, so escape it before showing it.

use wavesmith_compiler::{Location, Position};

use super::InUse;

/// What everything in a level is doing on one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The time of the tick, such as `1min32s`.
    pub time: String,
    /// The current segment and what is alive, such as "In segment gate. Alive: 2 wolf."
    pub summary: String,
    /// Everything that the director reports on, in source order.
    pub running: Vec<Answer>,
    /// The other phases and spawns, in source order.
    pub not_running: Vec<Answer>,
}

/// What one phase, spawn, camp, rule, stage or segment is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The start of its source text, or its name if there is no source.
    pub subject: String,
    /// Where it is written.
    pub place: Option<Place>,
    /// The use that it belongs to, if it is written in a template.
    pub in_use: Option<InUse>,
    /// A stable code for programs, such as `cap` or `no_spot`.
    pub reason: &'static str,
    /// The rest of a sentence that starts with the subject.
    pub message: String,
    /// Details, such as the cap that is full or each part of a condition that is false.
    pub labels: Vec<Label>,
}

/// One detail of an [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The source text that it is about, if any.
    pub place: Option<Place>,
    /// The detail, such as "`alarm` is false".
    pub message: String,
}

/// A range of source text, resolved so that it can be shown without the sources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file and the byte offsets.
    pub location: Location,
    /// The name of the file.
    pub file: String,
    /// The line and column of the start.
    pub start: Position,
    /// The line and column of the end.
    pub end: Position,
}
