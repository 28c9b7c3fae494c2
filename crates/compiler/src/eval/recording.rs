//! Keeps the [`Readings`](crate::readings::Readings), if an editor has asked for them.

use wavesmith::authoring::Op;
use wavesmith_syntax::ExprKind;

use super::{Evaluator, Node, Scalar};
use crate::FileId;
use crate::origin::{UseId, in_text};
use crate::readings::{FieldReading, Formula};
use crate::vocabulary::Timing;

impl<'a> Evaluator<'a> {
    /// Records a value that has just been evaluated, if it is whole or a lookup.
    pub(super) fn record_if_notable(&mut self, node: Node<'a>, scalar: &Scalar) {
        let is_lookup = || matches!(node.kind(), ExprKind::Call { function, .. } if matches!(&*function.text, "curve" | "nth" | "pow"));
        if self.readings.is_some() && (self.depth == 0 || is_lookup()) {
            self.record_formula(node, scalar);
        }
    }

    pub(super) fn record_formula(&mut self, node: Node<'a>, scalar: &Scalar) {
        let Some(readings) = &mut self.readings else {
            return;
        };
        let is_plain = match node.kind() {
            ExprKind::Name(_) => {
                scalar.value().is_some() || (scalar.only_op().is_some() && self.depth > 0)
            }
            ExprKind::Draw { low, high } => [low, high]
                .iter()
                .all(|it| node.child(it).literal().is_some()),
            ExprKind::Bool(_) => true,
            _ => node.literal().is_some(),
        };
        // A part of a constant has no text of its own where the constant is used.
        if is_plain || (node.via.is_some() && self.depth > 0) || self.measures.is_some() {
            return;
        }
        let mut bases = Vec::<String>::new();
        let mut ops: Vec<_> = scalar
            .value()
            .map(Op::Number)
            .into_iter()
            .chain(scalar.ops())
            .collect();
        for op in &mut ops {
            if let Op::Base(index) = op {
                let name = self.bases.asked(*index);
                let known = bases.iter().position(|it| it == name);
                *index = known.unwrap_or(bases.len()) as u32;
                bases.extend(known.is_none().then(|| name.to_owned()));
            }
        }
        readings.formulas.push(Formula {
            at: in_text(node.at()),
            in_use: UseId::of(node.at().file),
            unit: scalar.unit,
            expr: ops.into(),
            bases,
            least_count: None,
            is_live: false,
        });
    }

    /// Notes that the value which has just been evaluated is rounded down, and raised to `least`.
    pub(crate) fn record_count(&mut self, node: Node<'a>, least: u32) {
        let last = self.readings.as_mut().and_then(|it| it.formulas.last_mut());
        if let Some(formula) = last.filter(|it| it.at == in_text(node.at())) {
            formula.least_count = Some(least);
        }
    }

    pub(super) fn recorded_formulas(&self) -> usize {
        self.readings.as_ref().map_or(0, |it| it.formulas.len())
    }

    /// The field's own formulas are those from `first_formula` on.
    pub(super) fn record_field(
        &mut self,
        node: Node<'a>,
        timing: Timing,
        is_live: bool,
        first_formula: usize,
    ) {
        let Some(readings) = &mut self.readings else {
            return;
        };
        (readings.formulas[first_formula..].iter_mut()).for_each(|it| it.is_live = is_live);
        let (at, in_use) = (in_text(node.at()), UseId::of(node.at().file));
        if at.file == FileId::ROOT || in_use.is_some() {
            readings.fields.push(FieldReading {
                at,
                in_use,
                timing,
                is_live,
            });
        }
    }
}
