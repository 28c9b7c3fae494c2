//! Phases.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Expr, Phase, Price};
use crate::base::{Segment, TableId, WithId};

/// A `phase`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhaseDef {
    /// Its name.
    pub name: String,
    /// The segment on whose clock it runs; `None` for the top level.
    pub segment: Option<Segment>,
    /// The constant values that a plain schedule can hold too.
    pub plain: Phase,
    /// Read in this order when it starts, unless they are live, in place of values of `plain`. Those must
    /// still pass the load checks.
    pub computed: Vec<ComputedField>,
    /// It ends after so many members.
    pub total: Option<Expr>,
    /// Its `while`.
    pub gate: Option<Expr>,
    /// With `spend`, the price of each kind that its table can give. Its rate is then income, and may be
    /// higher than `plain` can hold if it is among the `computed`.
    pub spend: Option<Vec<Price>>,
    /// Its `with`.
    pub with: Option<WithId>,
    /// How long before each order the game is told of it.
    pub warn: Option<Expr>,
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

impl PhasePart {
    /// The ramp that it is part of, if any.
    pub fn ramp(self) -> Option<RampField> {
        match self {
            Self::Flat(ramp) | Self::From(ramp) | Self::To(ramp) => Some(ramp),
            _ => None,
        }
    }

    /// Writes a value to those of a ramp's two ends that it stands for.
    pub(crate) fn set_ends<T: Copy>(self, [from, to]: [&mut T; 2], value: T) {
        match self {
            Self::From(_) => *from = value,
            Self::To(_) => *to = value,
            _ => (*from, *to) = (value, value),
        }
    }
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
            spend: None,
            with: None,
            warn: None,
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
            spend,
            with,
            warn,
        } = self;
        spend.is_none()
            && with.is_none()
            && warn.is_none()
            && segment.is_none()
            && computed.is_empty()
            && total.is_none()
            && gate.is_none()
    }

    /// Whether some field has to be looked at for each of its groups, and not only for when they come.
    pub(crate) fn acts_on_each_group(&self) -> bool {
        let Self {
            name: _,
            segment: _,
            plain: _,
            computed,
            total,
            gate: _,
            spend,
            with,
            warn,
        } = self;
        let is_read_for_each =
            |it: &ComputedField| it.value.is_live() && it.part.ramp() != Some(RampField::Rate);
        total.is_some()
            || spend.is_some()
            || with.is_some()
            || warn.is_some()
            || computed.iter().any(is_read_for_each)
    }

    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            name: _,
            segment: _,
            plain: _,
            computed,
            total,
            gate,
            spend: _,
            with: _,
            warn,
        } = self;
        all.extend(computed.iter().map(|field| &field.value));
        all.extend(total.iter().chain(gate).chain(warn));
    }
}
