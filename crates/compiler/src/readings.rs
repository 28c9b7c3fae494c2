//! What the evaluator made of each value, for editors to chart and explain. A build keeps none of it.

use wavesmith::authoring::{Expr, Unit};

use crate::Location;
use crate::origin::UseId;
use crate::vocabulary::Timing;

/// The values of a level, in the order in which they were evaluated.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Readings {
    /// The fields and the values in heads that have no error, of the root file and of templates.
    pub fields: Vec<FieldReading>,
    /// Each whole value, side of a comparison, `curve`, `nth` and `pow` that is more than a literal or a fixed name.
    /// Those in an imported kind may be left out.
    pub formulas: Vec<Formula>,
}

/// When one value is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldReading {
    /// The value.
    pub at: Location,
    /// The use that it is in.
    pub in_use: Option<UseId>,
    /// When such a field is read.
    pub timing: Timing,
    /// Whether it holds a `live`, directly or through a constant.
    pub is_live: bool,
}

/// One value, with its constants written out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formula {
    /// Its text.
    pub at: Location,
    /// The use that it is in.
    pub in_use: Option<UseId>,
    /// What it measures.
    pub unit: Unit,
    /// The ids in its `held` and `inside` steps are not the level's.
    pub expr: Expr,
    /// The property that each of its `base` steps asks for.
    pub bases: Vec<String>,
    /// If its field rounds it down to a count, the least that this can be.
    pub least_count: Option<u32>,
    /// Whether its field is live.
    pub is_live: bool,
}
