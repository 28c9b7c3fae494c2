//! What a formula reads from the level: a name for each such input, and the value that a preview holds it at.

use wavesmith::Ratio;
use wavesmith::authoring::{Blueprint, Op, PropertyValue, Subject, Term, Unit};
use wavesmith_compiler::internal::{Formula, SymbolKind};

use super::scale::Scale;
use crate::analysis::Analysis;
use crate::markup::code;

/// One thing that a formula reads.
pub(super) struct Input {
    pub op: Op,
    /// As it is written.
    pub name: String,
    pub scale: Scale,
    /// Its value as the level starts.
    pub start: Ratio,
    /// For a `base`, the kind whose property `start` is.
    kind: Option<String>,
}

impl Input {
    /// The inputs of a formula, each once, up to `most`. `kind` is the name of the kind that the formula is about, if any.
    pub(super) fn first(
        analysis: &Analysis,
        formula: &Formula,
        kind: Option<&str>,
        most: usize,
    ) -> Vec<Self> {
        let mut inputs = Vec::<Self>::new();
        for &op in &formula.expr.ops {
            if inputs.len() < most
                && op.arity() == 0
                && !matches!(op, Op::Number(_))
                && inputs.iter().all(|it| it.op != op)
            {
                inputs.push(Self::new(analysis, formula, kind, op));
            }
        }
        inputs
    }

    /// `` `players` at 1 ``.
    pub(super) fn assumption(&self) -> String {
        let like = self
            .kind
            .as_ref()
            .map(|kind| format!(" (as for {})", code(kind)));
        format!(
            "{} at {}{}",
            code(&self.name),
            self.scale.label(self.start),
            like.unwrap_or_default()
        )
    }

    fn new(analysis: &Analysis, formula: &Formula, kind: Option<&str>, op: Op) -> Self {
        let blueprint = analysis.blueprint();
        let plain = |name: &str, unit, start| Self {
            op,
            name: name.to_owned(),
            scale: Scale::new(analysis, unit, ""),
            start,
            kind: None,
        };
        let about = |function: &str, subject, unit, start| {
            plain(
                &format!(
                    "{function}({})",
                    subject_name(blueprint, subject).unwrap_or("…")
                ),
                unit,
                start,
            )
        };
        let (zero, one) = (Ratio::ZERO, Ratio::ONE);
        match op {
            Op::Time => plain("time", Unit::Duration, zero),
            Op::Round => plain("round", Unit::Number, one),
            Op::Distance => plain("distance", Unit::Number, zero),
            Op::AliveInLevel => plain("alive", Unit::Number, zero),
            Op::Remaining => plain("remaining", Unit::Number, zero),
            Op::Cleared => plain("cleared", Unit::Condition, zero),
            Op::Held(_) => plain("held(…)", Unit::Duration, zero),
            Op::Reached(_) => plain("reached(…)", Unit::Condition, zero),
            Op::Inside(_) => plain("inside(…)", Unit::Condition, zero),
            Op::Alive(it) => about("alive", it, Unit::Number, zero),
            Op::Killed(it) => about("killed", it, Unit::Number, zero),
            Op::Spawned(it) => about("spawned", it, Unit::Condition, zero),
            Op::Dead(it) => about("dead", it, Unit::Condition, zero),
            Op::Health(it) => Self {
                scale: Scale::new(analysis, Unit::Number, "100%"),
                ..about("health", it, Unit::Number, one)
            },
            Op::Signal(signal) => {
                let Some(def) = blueprint.signals.get(signal) else {
                    return plain("…", Unit::Number, zero);
                };
                let mut symbols = analysis.names().symbols().map(|(_, it)| it);
                let symbol =
                    symbols.find(|it| it.kind == SymbolKind::Signal && it.index == signal.index());
                let written = symbol
                    .and_then(|it| it.value.as_deref())
                    .unwrap_or_default();
                Self {
                    scale: Scale::new(analysis, def.unit, written),
                    ..plain(&def.name, def.unit, def.initial)
                }
            }
            Op::Base(index) => {
                let property = &formula.bases[index as usize];
                let name = format!("base({property})");
                match base(blueprint, property, kind) {
                    Some((kind, unit, value)) => Self {
                        kind: Some(kind.to_owned()),
                        ..plain(&name, unit, value)
                    },
                    None => plain(&name, Unit::Number, one),
                }
            }
            _ => plain("…", Unit::Number, zero),
        }
    }
}

/// A property of the kind that is `wanted`, or else of the first kind that has it.
fn base<'a>(
    blueprint: &'a Blueprint,
    property: &str,
    wanted: Option<&str>,
) -> Option<(&'a str, Unit, Ratio)> {
    let kinds = blueprint.kinds.iter();
    let mut kinds = kinds
        .clone()
        .filter(|it| Some(it.name.as_str()) == wanted)
        .chain(kinds);
    kinds.find_map(
        |kind| match kind.properties.iter().find(|it| it.name == property)?.value {
            PropertyValue::Scalar(unit, Term::Fixed(value))
            | PropertyValue::Draw {
                unit,
                low: Term::Fixed(value),
                ..
            } => Some((kind.name.as_str(), unit, value)),
            _ => None,
        },
    )
}

fn subject_name(blueprint: &Blueprint, subject: Subject) -> Option<&str> {
    Some(match subject {
        Subject::Label(it) => blueprint.labels.get(it)?,
        Subject::Phase(it) => &blueprint.phases.get(it)?.name,
        Subject::Camp(it) => &blueprint.camps.get(it)?.name,
        Subject::Kind(it) => &blueprint.kinds.get(it)?.name,
        Subject::Table(it) => &blueprint.tables.get(it)?.name,
    })
}
