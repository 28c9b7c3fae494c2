use crate::grid::Grid;
use crate::{BakeError, Shape};

/// What to bake. Lengths are in the game's units, so a level's `position_scale` is already in them.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    /// The space to fill.
    pub shape: Shape,
    /// Where in the shape the points lie.
    pub layout: Layout,
    /// The vertical axis.
    pub up: Axis,
    /// The side of a cell: at least 1.
    pub spacing: f64,
    /// How much of its cell a point may wander over, from 0 to 1.
    pub scatter: f64,
    /// The least distance from a point to the geometry.
    pub clearance: f64,
    /// The steepest ground that [`Layout::Ground`] stands on, in degrees from 0 to 90.
    pub max_slope: Option<f64>,
}

impl Volume {
    /// An even grid that fills `shape`, with z up.
    pub fn new(shape: Shape, spacing: f64) -> Self {
        Self {
            shape,
            layout: Layout::Grid,
            up: Axis::Z,
            spacing,
            scatter: 0.0,
            clearance: 0.0,
            max_slope: None,
        }
    }

    /// How many cells a bake would visit. It takes no time, so it serves to check a volume.
    pub fn cells(&self) -> Result<u64, BakeError> {
        Ok(Grid::new(self)?.cells())
    }

    pub(crate) fn check(&self) -> Result<(), BakeError> {
        self.shape.check()?;
        if !(1.0..f64::INFINITY).contains(&self.spacing) {
            return Err(BakeError::Spacing);
        }
        if !(0.0..=1.0).contains(&self.scatter) {
            return Err(BakeError::Scatter);
        }
        if !(0.0..f64::INFINITY).contains(&self.clearance) {
            return Err(BakeError::Clearance);
        }
        match self.max_slope {
            Some(degrees) if !(0.0..=90.0).contains(&degrees) => Err(BakeError::Slope),
            _ => Ok(()),
        }
    }
}

/// Where in its shape a volume's points lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    /// All through it.
    #[default]
    Grid,
    /// On its top.
    Surface,
    /// Dropped from its top onto the geometry or, without geometry, onto its bottom.
    Ground,
}

/// One of the three axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axis {
    /// The first.
    X,
    /// The second.
    Y,
    /// The third.
    #[default]
    Z,
}

impl Axis {
    /// Reorders a position so that this axis comes last. The bake works on such upright positions.
    pub(crate) fn upright<T>(self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self {
            Self::X => [y, z, x],
            Self::Y => [x, z, y],
            Self::Z => [x, y, z],
        }
    }

    /// Undoes [`Self::upright`].
    pub(crate) fn restore<T>(self, [a, b, height]: [T; 3]) -> [T; 3] {
        match self {
            Self::X => [height, a, b],
            Self::Y => [a, height, b],
            Self::Z => [a, b, height],
        }
    }
}
