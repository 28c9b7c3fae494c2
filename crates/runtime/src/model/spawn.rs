//! The `spawn` action.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Axis, Count, Expr, Placement, Price, Property};
use crate::base::{LabelId, NamedEntryId, TableId};

/// A `spawn` action. Its fields are read when it starts, unless they are live. Where the whole of `every`, `batch` or
/// `speed` is a draw, its two ends are read then, and each batch draws between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpawnDef {
    /// Members, or squads.
    pub count: Count,
    /// What they are.
    pub cast: Cast,
    /// Its `as` name.
    pub label: Option<LabelId>,
    /// The use of a template that it is in, such as `cellar.room`; empty if there is none. A reload tells the spawns of
    /// two uses apart by this.
    pub use_name: String,
    /// The wait before the first batch.
    pub delay: Option<Expr>,
    /// Its `every` or `over`.
    pub pacing: Option<Pacing>,
    /// `None` leaves the default to the runtime.
    pub batch: Option<Expr>,
    /// The cost that it may have alive.
    pub cap: Option<Expr>,
    /// An endless spawn is support whatever this says.
    pub support: bool,
    /// Its `while`.
    pub gate: Option<Expr>,
    /// `None` for 1.
    pub speed: Option<Expr>,
    /// Where it goes.
    pub placement: Placement,
    /// The lengths of `placement` that are not constant.
    pub computed: Vec<ComputedLength>,
    /// What the [`Term::Read`](super::Term::Read)s of its `with` stand for.
    pub values: Vec<Expr>,
    /// The properties that it overrides.
    pub with: Vec<Property>,
    /// With `spend`, the price of each kind that its table can give. `count` is then a budget.
    pub spend: Option<Vec<Price>>,
    /// How long before each order the game is told of it.
    pub warn: Option<Expr>,
}

/// A length of a spawn's [`Placement`] that is read when the spawn starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ComputedLength {
    /// Which length.
    pub part: PlacementPart,
    /// In the game's units.
    pub value: Expr,
}

/// What a spawn gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Cast {
    /// One entry for `spawn 3 grunt`, more for a squad.
    Named(Vec<NamedEntryId>),
    Table(TableId),
}

/// How a spawn's batches are spaced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Pacing {
    Every(Expr),
    Over(Expr),
}

/// A length of a [`Placement`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum PlacementPart {
    /// Added to the position. `spots: (0, 10 * round)` is the point (0, 0) and a shift.
    Shift(Axis),
    Spread(Axis),
    NearMin,
    NearMax,
    /// A line's gap, or a ring's radius.
    #[default]
    Size,
}

impl Default for Cast {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

impl SpawnDef {
    /// Whether it is support, by its field or by being endless.
    pub fn is_support(&self) -> bool {
        self.support || self.count == Count::Endless
    }

    /// Whether all of it comes in one batch, because it has a shape and says nothing else.
    pub fn comes_whole(&self) -> bool {
        self.batch.is_none()
            && self.pacing.is_none()
            && self.placement.shape.is_some()
            && self.count != Count::Endless
    }

    /// How many values it reads for its `with` and its placement.
    pub fn value_count(&self) -> usize {
        self.values.len() + self.computed.len()
    }

    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            count,
            cast: _,
            label: _,
            use_name: _,
            delay,
            pacing,
            batch,
            cap,
            support: _,
            gate,
            speed,
            placement,
            computed,
            values,
            with: _,
            spend: _,
            warn,
        } = self;
        all.extend([delay, batch, cap, gate, speed, warn].into_iter().flatten());
        placement.add_exprs(all);
        all.extend(count.exact());
        all.extend(
            pacing
                .iter()
                .map(|(Pacing::Every(time) | Pacing::Over(time))| time),
        );
        all.extend(computed.iter().map(|length| &length.value));
        all.extend(values);
    }
}
