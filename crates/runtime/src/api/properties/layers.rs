//! A kind's properties and the `with` blocks over them.

use super::{Context, Draws, Properties};
use crate::base::Ratio;
use crate::model::{Blueprint, Formula, Op, Property, PropertyValue, WithStep};

/// What a set of properties overrides, and what its `base`s read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layers<'a> {
    pub kind: &'a [Property],
    /// The level that `steps` are in.
    pub def: Option<&'a Blueprint>,
    /// In the order in which they apply.
    pub steps: &'a [WithStep],
    /// Those of all the steps.
    pub values: &'a [Ratio],
    /// For the whole order.
    pub draws: Draws,
}

impl<'a> Layers<'a> {
    /// The properties after all the steps.
    pub fn properties(self, tick_rate: u32) -> Properties<'a> {
        let (own, values, below) = match (self.steps.split_last(), self.def) {
            (Some((last, steps)), Some(def)) => (
                last.with.properties(def),
                &self.values[last.first_value as usize..],
                Self { steps, ..self },
            ),
            _ => (self.kind, &[][..], Self::default()),
        };
        Properties {
            own,
            inherits: true,
            context: Context {
                values,
                draws: self.draws,
                tick_rate,
                below,
            },
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kind.is_empty() && self.steps.is_empty()
    }
}

impl Context<'_> {
    /// `None` unless the earlier steps give a number, duration, rate or switch of this name.
    fn base(self, name: &str) -> Option<Ratio> {
        self.below.properties(self.tick_rate).find(name)?.number()
    }

    /// Whether each `base` in a value has something to read. A line for which one has not is skipped.
    pub(super) fn has_bases(self, value: &PropertyValue) -> bool {
        let is_number = |name: &str| {
            let found = self.below.properties(self.tick_rate).find(name);
            found.is_some_and(|it| {
                matches!(
                    it.value,
                    PropertyValue::Scalar(..) | PropertyValue::Draw { .. }
                )
            })
        };
        !value.any(&mut |it| {
            it.formulas()
                .flat_map(|formula| &formula.bases)
                .any(|name| !is_number(name))
        })
    }

    pub(super) fn value(self, index: u32) -> Ratio {
        self.values.get(index as usize).copied().unwrap_or_default()
    }

    pub(super) fn work_out(self, formula: &Formula) -> Ratio {
        let mut bases = [Ratio::ZERO; Formula::MAX_BASES];
        for (base, name) in bases.iter_mut().zip(&formula.bases) {
            *base = self.base(name).unwrap_or_default();
        }
        formula.expr.value(|op| match op {
            Op::Base(index) => bases[index as usize],
            Op::Value(index) => self.value(index),
            _ => Ratio::ZERO,
        })
    }
}
