use std::fmt;

use wavesmith_bake::{Baked, Dropped};
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::volume::Volume;

/// What became of a volume's points. It reads "kept 900 of 1,000 points; dropped 100 under the ground".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VolumeReport {
    /// The volume.
    pub name: String,
    /// Its name in its declaration.
    pub location: Location,
    /// How many points it kept.
    pub kept: u64,
    /// Why the rest went.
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
        let kept = grouped(self.kept);
        match self.dropped.total() {
            0 if self.kept == 1 => write!(f, "kept its 1 point"),
            0 => write!(f, "kept all {kept} points"),
            dropped => write!(
                f,
                "kept {kept} of {} points; dropped {}",
                grouped(self.kept + dropped),
                reasons(&self.dropped)
            ),
        }
    }
}

/// The commonest first.
pub(super) fn reasons(dropped: &Dropped) -> String {
    let mut reasons: Vec<_> = dropped.reasons().collect();
    reasons.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let phrases = reasons
        .iter()
        .map(|&(count, words)| format!("{} {words}", grouped(count)));
    phrases.collect::<Vec<_>>().join(", ")
}

/// `1,234,567`.
pub(super) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
