//! How many points a volume kept, and why it dropped the rest.

use std::fmt;

use wavesmith_bake::{Baked, Dropped};

use crate::Location;
use crate::internal::volume::Volume;

/// The outcome of baking one volume. It displays as "kept 900 of 1,000 points; dropped 100 under the ground".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VolumeReport {
    /// The name of the volume.
    pub name: String,
    /// Where that name is declared.
    pub location: Location,
    /// How many points it kept.
    pub kept: u64,
    /// How many points were dropped for each reason. Not promised.
    #[doc(hidden)]
    pub dropped: Dropped,
}

impl VolumeReport {
    pub(super) fn new(volume: &Volume, baked: &Baked) -> Self {
        Self {
            name: volume.name.value.clone(),
            location: volume.name.location,
            kept: baked.points.len() as u64,
            dropped: baked.dropped,
        }
    }
}

impl fmt::Display for VolumeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kept = with_commas(self.kept);
        match self.dropped.total() {
            0 if self.kept == 1 => write!(f, "kept its 1 point"),
            0 => write!(f, "kept all {kept} points"),
            dropped => write!(
                f,
                "kept {kept} of {} points; dropped {}",
                with_commas(self.kept + dropped),
                describe_dropped(&self.dropped)
            ),
        }
    }
}

/// Lists the reasons with their counts, the most common first.
pub(super) fn describe_dropped(dropped: &Dropped) -> String {
    let mut reasons: Vec<_> = dropped.reasons().collect();
    reasons.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let phrases = reasons
        .iter()
        .map(|&(count, words)| format!("{} {words}", with_commas(count)));
    phrases.collect::<Vec<_>>().join(", ")
}

/// Formats a number as `1,234,567`.
pub(super) fn with_commas(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
