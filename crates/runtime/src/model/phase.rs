//! Phases.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Expr, Phase};
use crate::base::{Segment, TableId};

/// A `phase`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhaseDef {
    /// Its name.
    pub name: String,
    /// The segment on whose clock it runs; `None` for the top level.
    pub segment: Option<Segment>,
    /// The constant values that a plain schedule can hold too.
    pub plain: Phase,
    /// Read in this order when it starts, in place of values of `plain`. Those must still pass the
    /// load checks.
    pub computed: Vec<ComputedField>,
    /// It ends after so many members.
    pub total: Option<Expr>,
    /// Its `while`.
    pub gate: Option<Expr>,
}

/// A value of a phase that is not constant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ComputedField {
    /// Which value.
    pub part: PhasePart,
    /// A rate counts spawns a tick, as in every expression.
    pub value: Expr,
}

/// A value of a [`Phase`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum PhasePart {
    /// Both ends of a ramp, from one reading.
    Flat(RampField),
    From(RampField),
    To(RampField),
    #[default]
    Jitter,
    /// The number of members before a lull.
    AfterSpawns,
    /// The length of that lull. If the whole value is a draw, it gives the lull's two ends.
    AfterSpawnsLull,
    /// The length of the lull on clear, likewise.
    OnClearLull,
}

/// One of a phase's ramps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the fields that they stand for")]
pub enum RampField {
    Rate,
    Group,
    Speed,
}

/// A phase of the top level, with no name and nothing beyond a plain schedule's.
impl From<Phase> for PhaseDef {
    fn from(plain: Phase) -> Self {
        Self {
            name: String::new(),
            segment: None,
            plain,
            computed: Vec::new(),
            total: None,
            gate: None,
        }
    }
}

impl PhaseDef {
    /// What it picks from.
    pub fn table(&self) -> TableId {
        TableId(self.plain.table)
    }

    /// Whether a plain schedule can hold it.
    pub fn is_plain(&self) -> bool {
        let Self {
            name: _,
            segment,
            plain: _,
            computed,
            total,
            gate,
        } = self;
        segment.is_none() && computed.is_empty() && total.is_none() && gate.is_none()
    }

    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            segment: _,
            plain: _,
            computed,
            total,
            gate,
        } = self;
        all.extend(computed.iter().map(|field| &field.value));
        all.extend(total.iter().chain(gate));
    }
}
