//! Built-in values and functions.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{Expr, ExprKind, Name};

use super::substitutes::with_substitute;
use super::{Evaluator, Node, Role, Scalar};
use crate::report::Reports;
use crate::resolve::Space;
use crate::suggest::did_you_mean;
use crate::vocabulary::BUILTINS;
use crate::words::quoted;
use crate::{Code, Diagnostic, Location, Sources};

pub(super) fn is_builtin_value(name: &str) -> bool {
    builtin_value(name).is_some()
}

/// The values whose names are reserved. `remaining` came later, so it is only what that word means if nothing else does.
pub(super) fn builtin_value(name: &str) -> Option<(Unit, Op)> {
    Some(match name {
        "time" => (Unit::Duration, Op::Time),
        "distance" => (Unit::Number, Op::Distance),
        "round" => (Unit::Number, Op::Round),
        "cleared" => (Unit::Condition, Op::Cleared),
        "alive" => (Unit::Number, Op::AliveInLevel),
        _ => return None,
    })
}

impl<'a> Evaluator<'a> {
    pub(super) fn call(
        &mut self,
        node: Node<'a>,
        function: &'a Name,
        arguments: &'a [Expr],
    ) -> Option<Scalar> {
        let (name, at) = (function.text.as_str(), node.at());
        let argument = |expr| node.child(expr).in_role(Role::Word(name));

        match (name, arguments) {
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                self.extreme(node, op, argument(first), rest)
            }
            ("floor" | "ceil", [only]) => {
                let op = if name == "floor" { Op::Floor } else { Op::Ceil };
                let whole = self
                    .typed(argument(only), Unit::Number)?
                    .apply(op, Unit::Number, at);
                Some(Scalar {
                    fine: false,
                    ..whole
                })
            }
            ("chance", [only]) => {
                let share = self.typed(argument(only), Unit::Number)?;
                if share
                    .value()
                    .is_some_and(|it| it < Ratio::ZERO || it > Ratio::ONE)
                {
                    return self.fail(bad_share(
                        self.sources,
                        argument(only).at(),
                        "a chance is from 0% to 100%",
                    ));
                }
                self.note_draw(at);
                Some(share.apply(Op::Chance, Unit::Condition, at))
            }
            ("pow", [base, exponent]) => self.power(node, [base, exponent].map(argument)),
            ("if", [condition, yes, no]) => self.choose(node, [condition, yes, no].map(argument)),
            ("nth", [index, list]) => self.nth(node, [index, list].map(argument)),
            ("curve", [input, points]) => self.curve(node, [input, points].map(argument)),
            ("held", [only]) => self.held(node, argument(only)),
            ("live", [only]) => self.live(node, node.child(only)),
            ("once", [only]) => self.once(node, node.child(only)),
            ("base", [only]) => self.base(node, argument(only)),
            ("alive" | "killed" | "spawned" | "dead" | "health" | "reached" | "inside", [only]) => {
                self.query(node, name, argument(only))
            }
            _ if arguments.iter().any(|it| it.kind == ExprKind::Error) => self.already_reported(),
            _ => self.bad_call(node, function),
        }
    }

    /// A function that asks the level about something with a name.
    fn query(&mut self, call: Node<'a>, function: &str, name: Node<'a>) -> Option<Scalar> {
        let (unit, op) = match function {
            "alive" => (Unit::Number, Op::Alive(self.subject_or_table(name)?)),
            "killed" => (Unit::Number, Op::Killed(self.subject_or_table(name)?)),
            "spawned" => (Unit::Condition, Op::Spawned(self.subject_of(name)?)),
            "dead" => (Unit::Condition, Op::Dead(self.subject_of(name)?)),
            "health" => (Unit::Number, Op::Health(self.subject_of(name)?)),
            "reached" => (
                Unit::Condition,
                Op::Reached(self.reference(name, Space::Checkpoint)?),
            ),
            _ => (
                Unit::Condition,
                Op::Inside(self.reference(name, Space::Spots)?),
            ),
        };
        Some(Scalar {
            fine: matches!(op, Op::Health(_)),
            ..self.input(call, unit, op)
        })
    }

    fn extreme(
        &mut self,
        node: Node<'a>,
        op: Op,
        first: Node<'a>,
        rest: &'a [Expr],
    ) -> Option<Scalar> {
        let mut best = self.quantity(first);
        for next in rest.iter().map(|expr| first.child(expr)) {
            let both = best.take().zip(self.quantity(next));
            best = both.and_then(|(best, value)| {
                let unit = best.unit;
                self.same_unit(node, [first, next], [unit, value.unit])?;
                Some(Scalar::join(
                    [(best, first.at()), (value, next.at())],
                    op,
                    unit,
                    node.at(),
                ))
            });
        }
        best
    }

    fn bad_call<T>(&mut self, node: Node<'a>, function: &Name) -> Option<T> {
        let (name, at) = (function.text.as_str(), node.site.at(function.span));
        let functions = || BUILTINS.iter().filter(|it| it.is_function());
        self.symbols.lose_uses();
        if let Some(known) = functions().find(|it| it.name == name) {
            let count = match name {
                "min" | "max" => "two or more values",
                "pow" => "two numbers",
                "if" => "a condition and two values",
                "nth" => "an index and a list",
                "curve" => "a value and a list of points",
                "base" => "one name",
                _ if known.names.is_empty() => "one value",
                _ => "one name",
            };
            return self.fail(
                Code::WrongArguments
                    .error(node.at(), format!("`{name}` takes {count}"))
                    .with_help(format!("write it like `{}`", known.signature)),
            );
        }
        let names = || functions().map(|it| it.name);
        let error = Code::UnknownFunction.error(at, format!("there is no function `{name}`"));
        let constant = self.constant_of_words(node.site, function);
        if let Some(advised) = with_substitute(self.sources, &error, node, function, constant) {
            return self.fail(advised);
        }
        self.fail(match self.speller.nearest(name, names()) {
            Some(meant) => did_you_mean(error, meant),
            None => error.with_help(format!(
                "the functions are {}",
                Vec::from_iter(names().map(quoted)).join(", ")
            )),
        })
    }
}

/// The error for a share that is out of range, as when its `%` was left off.
pub(crate) fn bad_share(sources: &Sources, at: Location, message: &str) -> Diagnostic {
    let text = sources.slice(at);
    let error = Code::OutOfRange.error(at, message);
    match text.parse::<u8>() {
        Ok(1..100) => error
            .with_help(format!("`{text}` means {text}00%; did you mean `{text}%`?"))
            .with_fix(format!("write `{text}%`"), at, format!("{text}%")),
        _ => error,
    }
}

/// Whether a function's arguments are values. Those of the others are names of spawns, spots, properties and so on.
pub(super) fn takes_values(function: &str) -> bool {
    function != "base"
        && BUILTINS
            .iter()
            .any(|it| it.name == function && it.is_function() && it.names.is_empty())
}
