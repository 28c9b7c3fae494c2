//! The `check` lines of an expectation. They share the grammar of expressions, and add what a run measures.

use std::collections::HashMap;

use wavesmith::authoring::expectation::{Check, Measure};
use wavesmith::authoring::{Op, Unit};
use wavesmith::{Kind, Ratio};
use wavesmith_syntax::{Expr, ExprKind, Head, Name, Statement};

use super::{Lowerer, Space, did_you_mean};
use crate::eval::{Node, Role, Scalar};
use crate::vocabulary::{BUILTINS, MEASURES};
use crate::words::{quoted, quoted_list};
use crate::{Code, FileId, Location, limits};

impl<'a> Lowerer<'a> {
    /// `signals` are those that the expectation sets.
    pub(super) fn lower_check(
        &mut self,
        statement: &'a Statement,
        signals: &HashMap<u32, Ratio>,
    ) -> Option<Check> {
        let Head::Check { condition, share } = &statement.head else {
            return None;
        };
        self.head(statement, |this| {
            let node = Node::new(FileId::ROOT, condition, Role::Word("check"));
            this.measures = Some(Vec::new());
            let claim = this.typed(node, Unit::Condition);
            let measures = this.measures.take()?;
            let share = share
                .as_ref()
                .map_or(Some(Ratio::ONE), |share| this.share_of_seeds(share));
            let steps = claim?.into_steps(node.at()).into_iter();
            let mut ops = steps
                .map(|(op, at)| this.claim_op(op, at, signals))
                .collect::<Option<Vec<_>>>()?;
            if measures.is_empty() {
                let error = Code::ChecksNothing.error(node.at(), "this check measures nothing");
                return this.fail(error.with_help(what_is_measured()));
            }
            round_to_ticks(&mut ops, &measures);
            Some(Check {
                span: condition.span.range(),
                ops,
                measures,
                share: share?,
            })
        })
    }

    /// Within a check, reads a name or call that no other expression would know. While it is being lowered, a
    /// measure passes for a signal after the level's last.
    pub(crate) fn measure(&mut self, node: Node<'a>) -> Option<Option<Scalar>> {
        let (name, arguments) = match node.kind() {
            _ if self.measures.is_none() || node.via.is_some() => return None,
            ExprKind::Name(name) => (name, None),
            ExprKind::Call {
                function,
                arguments,
            } => (function, Some(&arguments[..])),
            _ => return None,
        };
        if !MEASURES.iter().any(|it| it.name == name.text) {
            let is_known = name.is_missing()
                || self.is_value(name)
                || BUILTINS.iter().any(|it| it.name == name.text);
            return (!is_known).then(|| self.unknown_measure(node, name));
        }
        Some(
            self.known_measure(node, name, arguments)
                .and_then(|measure| {
                    let measures = self.measures.as_mut()?;
                    let place = measures
                        .iter()
                        .take(limits::STEPS)
                        .position(|known| *known == measure)
                        .unwrap_or(measures.len());
                    measures.extend((place == measures.len()).then_some(measure));
                    let op = Op::Signal((self.blueprint.names.signals.len() + place) as u32);
                    Some(Scalar::reading(measure.unit(), op, node.at()))
                }),
        )
    }

    fn known_measure(
        &mut self,
        node: Node<'a>,
        name: &'a Name,
        arguments: Option<&'a [Expr]>,
    ) -> Option<Measure> {
        let of_kind = MEASURES
            .iter()
            .find(|it| it.name == name.text && it.is_function());
        let kind = match (arguments, of_kind) {
            (None, _) => None,
            (Some([kind]), Some(_)) => {
                let kind = node.child(kind).in_role(Role::Word(&name.text));
                Some(Kind::from_index(self.reference(kind, Space::Kind)? as usize))
            }
            (Some(_), _) => {
                let takes = if of_kind.is_some() {
                    "one kind, or nothing"
                } else {
                    "nothing"
                };
                let error =
                    Code::WrongArguments.error(node.at(), format!("`{}` takes {takes}", name.text));
                return self.fail(error.with_help(format!(
                    "write it like `{}`",
                    of_kind.map_or(name.text.as_str(), |it| it.signature)
                )));
            }
        };
        Measure::all(kind)
            .into_iter()
            .find(|measure| measure.word() == name.text)
    }

    fn unknown_measure<T>(&mut self, node: Node<'a>, name: &Name) -> Option<T> {
        if self.declared.any_name_may_exist || self.symbols.is_excused(&name.text) {
            return self.hole();
        }
        let message = format!(
            "there is no measure or constant called {}",
            quoted(&name.text)
        );
        let error = Code::UnknownName.error(node.file.at(name.span), message);
        let values = self.symbols.names(Space::Value).iter().copied();
        self.fail(if self.symbols.find(Space::Kind, &name.text).is_some() {
            error.with_help(format!("to count a kind, write `total({})`", name.text))
        } else if let Some(meant) = self
            .speller
            .nearest(&name.text, MEASURES.iter().map(|it| it.name).chain(values))
        {
            did_you_mean(error, meant)
        } else {
            error.with_help(what_is_measured())
        })
    }

    /// Numbers the measures from 0, and gives each real signal the value that it starts with.
    fn claim_op(&mut self, op: Op, at: Location, signals: &HashMap<u32, Ratio>) -> Option<Op> {
        match op {
            Op::Signal(index) => match index.checked_sub(self.blueprint.names.signals.len() as u32)
            {
                Some(measure) => Some(Op::Signal(measure)),
                None => {
                    let set = signals.get(&index);
                    set.or(self.blueprint.script.signals.get(index as usize))
                        .copied()
                        .map(Op::Number)
                }
            },
            Op::Number(_) => Some(op),
            _ if op.apply(Ratio::ONE, Ratio::ONE).is_some() => Some(op),
            _ => {
                let message = format!(
                    "a check looks back on a whole run, so it cannot use {}",
                    self.quote(at)
                );
                self.fail(
                    Code::NotMeasured
                        .error(at, message)
                        .with_help(what_is_measured()),
                )
            }
        }
    }

    fn share_of_seeds(&mut self, share: &'a Expr) -> Option<Ratio> {
        let node = Node::new(FileId::ROOT, share, Role::Phrase("a share of seeds"));
        match self.fixed(node, Unit::Number)? {
            share if Ratio::ZERO < share && share <= Ratio::ONE => Some(share),
            _ => self
                .fail(self.bad_share(node.at(), "a share of seeds is above 0%, and at most 100%")),
        }
    }
}

/// Times are measured in whole ticks, so a duration that one is compared with rounds as it does in a field.
fn round_to_ticks(ops: &mut [Op], measures: &[Measure]) {
    use Op::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Number, Signal};
    for end in 3..=ops.len() {
        if let [Signal(measure), Number(ticks), operator]
        | [Number(ticks), Signal(measure), operator] = &mut ops[end - 3..end]
            && matches!(
                operator,
                Less | LessOrEqual | Equal | NotEqual | GreaterOrEqual | Greater
            )
            && measures[*measure as usize].unit() == Unit::Duration
        {
            *ticks = ticks.round().into();
        }
    }
}

fn what_is_measured() -> String {
    format!(
        "a check can use {}",
        quoted_list(Measure::all(None).map(Measure::word), "and")
    )
}
