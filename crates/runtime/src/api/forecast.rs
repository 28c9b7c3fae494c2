use crate::base::Segment;

/// How many members are to come, as far as can be said beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// At least so many.
    pub fewest: u64,
    /// At most so many; `None` if no limit is known.
    pub most: Option<u64>,
}

/// One round of a segment that spawns. A round of several segments is one wave, and a segment that only waits is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wave {
    /// Its segment. Of segments within a segment, this is the outer one.
    pub segment: Segment,
    /// Its round of that segment, from 1.
    pub round: u32,
    /// Its place among the level's waves in the order of the file, from 1.
    pub number: u32,
    /// How many waves the level has; `None` if it has no end, or a `repeat` has yet to be drawn.
    pub total: Option<u32>,
}
