//! Names the false parts of a condition, with the values that make them false.

use wavesmith::Activity;
use wavesmith::authoring::{Blueprint, Expr, Op, PhaseId, SpawnId};
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::Mapped;

use super::labels::Labels;
use super::subjects;
use super::values::{Frame, operand};

/// A condition, and where it is written.
#[derive(Clone, Copy)]
pub(crate) struct Condition<'a> {
    pub(crate) expr: &'a Expr,
    pub(super) mapped: Option<&'a Mapped>,
    /// The source map's name for its field.
    pub(crate) field: &'static str,
    pub(super) frame: Frame,
}

impl<'a> Condition<'a> {
    /// The `while`, `when` or `until` that an activity waits on.
    pub(crate) fn of(
        level: &'a Blueprint,
        activity: Activity,
        mapped: Option<&'a Mapped>,
    ) -> Option<Self> {
        let (field, expr) = match activity {
            Activity::Rule { scope, rule, .. } => {
                ("head", Some(&level.rules_of(scope)[rule as usize].head))
            }
            Activity::SegmentEnd(segment) => ("until", level.segments[segment].until.as_ref()),
            Activity::Stage { stage, .. } => {
                let mut stages = level.bosses.iter().flat_map(|boss| &boss.stages);
                ("when", stages.nth(stage.index())?.when.as_ref())
            }
            Activity::Phase(phase) => (
                "while",
                level.phases[PhaseId::from_index(phase as usize)]
                    .gate
                    .as_ref(),
            ),
            Activity::Spawn { spawn, .. } => (
                "while",
                level.spawns[SpawnId::from_index(spawn as usize)]
                    .gate
                    .as_ref(),
            ),
            Activity::Camp(camp) => ("while", level.camps[camp].gate.as_ref()),
            _ => return None,
        };
        Some(Self {
            expr: expr?,
            mapped,
            field,
            frame: Frame::Activity(activity),
        })
    }

    /// Describes the part that ends at step `last`, as in "`players > 1` is false: `players` is 1". `None`
    /// without the source.
    pub(super) fn false_part(
        self,
        labels: &mut Labels<'_>,
        last: usize,
    ) -> Option<(Location, String)> {
        let (ops, source) = (&self.expr.ops, labels.query.source);
        labels.values.involve(operand(ops, last));
        let at = self.mapped?.step(self.field, last)?;
        labels.values.mark_shown(operand(ops, last));
        let mut text = format!("`{}` is false", source.quote(at));
        if let Some(unit) = source.compared_unit(at).filter(|_| ops[last].arity() == 2) {
            let ends = [last - 1 - operand(ops, last - 1).len(), last - 1];
            let sides = ends.into_iter().filter_map(|end| {
                let side =
                    Some(operand(ops, end)).filter(|side| !matches!(side, [Op::Number(_)]))?;
                let written = source.quote(self.mapped?.step(self.field, end)?);
                labels.values.mark_shown(side);
                Some(format!(
                    "`{written}` is {}",
                    labels.values.text(side, unit, self.frame)?
                ))
            });
            for (separator, side) in [": ", ", and "].into_iter().zip(sides) {
                text += separator;
                text += &side;
            }
        }
        if let Some(why) = subjects::why_false(labels, ops[last], self.frame) {
            text += &format!(": {why}");
        }
        Some((at, text))
    }
}
