/// Where the game lets things spawn on this tick. Spots are numbered points first, then regions.
///
#[doc = crate::base::example!()]
/// use wavesmith::{Director, Region, Spots};
///
/// let (mut director, mut orders) = (Director::from_level(&compile("spawn 1 grunt"), 42), Vec::new());
/// let right_edge = [Region::flat([1920, 0], [1920, 1080])];
/// director.tick(&Spots::regions(&right_edge), &mut orders);
/// assert!(matches!(orders[0].position, [1920, 0..1080, 0]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spots<'a> {
    /// Exact positions.
    pub points: &'a [[i32; 3]],
    /// Boxes, in which a position is drawn.
    pub regions: &'a [Region],
}

impl<'a> Spots<'a> {
    /// No spots: orders come with [`NO_SPOT`](crate::NO_SPOT), and the game chooses.
    pub const EMPTY: Self = Self {
        points: &[],
        regions: &[],
    };

    /// Only points.
    pub const fn points(points: &'a [[i32; 3]]) -> Self {
        Self {
            points,
            regions: &[],
        }
    }

    /// Only regions.
    pub const fn regions(regions: &'a [Region]) -> Self {
        Self {
            points: &[],
            regions,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.points.len() + self.regions.len()
    }
}

/// A box from `min` up to, but not including, `max`. An axis with no extent stays at `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Region {
    /// The lowest corner.
    pub min: [i32; 3],
    /// The opposite corner.
    pub max: [i32; 3],
}

impl Region {
    /// A box between two corners.
    pub const fn new(min: [i32; 3], max: [i32; 3]) -> Self {
        Self { min, max }
    }

    /// A rectangle at z = 0.
    pub const fn flat(min: [i32; 2], max: [i32; 2]) -> Self {
        Self::new([min[0], min[1], 0], [max[0], max[1], 0])
    }
}
