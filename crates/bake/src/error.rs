use crate::{Dropped, MAX_CELLS};

/// Why a volume gave no points.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A box's `min` is above its `max` on some axis.
    #[error("a box goes from its lowest corner to its highest, on every axis")]
    Corners,
    /// A sphere's radius is not above 0, or the sphere reaches past what an `i32` holds.
    #[error("a radius must be above 0, and no sphere may reach past 2,147,483,647")]
    Radius,
    /// A prism's outline encloses nothing.
    #[error("an outline needs at least three corners that are not in one line")]
    Outline,
    /// A prism's outline has too many corners: each cell is held against every one.
    #[error("an outline may have at most 1,000 corners")]
    LongOutline,
    /// A prism's top is below its bottom.
    #[error("a prism's top cannot be below its bottom")]
    Height,
    /// The spacing is below 1, or not a number.
    #[error("points are whole numbers, so the spacing must reach the game as 1 or more")]
    Spacing,
    /// The scatter is not from 0 to 1.
    #[error("scatter must be from 0% to 100%")]
    Scatter,
    /// The clearance is negative, or not a number.
    #[error("clearance must be 0 or more")]
    Clearance,
    /// The slope is not from 0 to 90.
    #[error("a slope must be from 0 to 90 degrees")]
    Slope,
    /// The grid is past [`MAX_CELLS`].
    #[error("the grid has {cells} cells, and the limit is {MAX_CELLS}")]
    TooManyCells {
        /// How many it has.
        cells: u128,
    },
    /// Every point was dropped.
    #[error("no point is left: {0}")]
    Empty(Dropped),
    /// The progress callback asked to stop.
    #[error("the bake was stopped")]
    Stopped,
}
