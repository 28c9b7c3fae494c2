//! Measures such as `peak_alive`, which only the `check` of an expectation can use.

use wavesmith::Signal;
use wavesmith::authoring::expectation::Measure;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{Expr, ExprKind, Name};

use super::{Evaluator, Node, Role, Scalar};
use crate::report::Reports;
use crate::resolve::Space;
use crate::suggest::did_you_mean;
use crate::vocabulary::{BUILTINS, MEASURES};
use crate::words::quoted;
use crate::{Code, limits};

impl<'a> Evaluator<'a> {
    /// Evaluates the condition of a check, and lists what it measures. In its steps, each measure is read as an
    /// extra signal, numbered after the level's own.
    pub(crate) fn check_condition(&mut self, node: Node<'a>) -> Option<(Scalar, Vec<Measure>)> {
        self.measures = Some(Vec::new());
        let condition = self.typed(node, Unit::Condition);
        condition.zip(self.measures.take())
    }

    /// Evaluates a name or call as a measure. The outer `None` means that it should be evaluated as usual.
    pub(super) fn measure(&mut self, node: Node<'a>) -> Option<Option<Scalar>> {
        let (name, arguments) = match node.kind() {
            _ if self.measures.is_none() || node.via.is_some() => return None,
            ExprKind::Name(name) => (name, None),
            ExprKind::Call {
                function,
                arguments,
            } => (function, Some(&arguments[..])),
            _ => return None,
        };
        // A level may have had a constant of one of these names before they were measures.
        let may_be_own = matches!(name.text.as_str(), "sum" | "peak_sum" | "longest_life");
        if may_be_own && arguments.is_none() && self.is_value(node.site, name) {
            return None;
        }
        if !MEASURES.iter().any(|it| it.name == name.text) {
            let is_known = name.is_missing()
                || self.is_value(node.site, name)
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
                    let op = Op::Signal(Signal::from_index(self.signals.len() + place));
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
        match name.text.as_str() {
            "sum" => {
                return self
                    .summed_property(node, name, arguments)
                    .map(Measure::Sum);
            }
            "peak_sum" => {
                return self
                    .summed_property(node, name, arguments)
                    .map(Measure::PeakSum);
            }
            _ => {}
        }
        let of_kind = MEASURES
            .iter()
            .find(|it| it.name == name.text && it.is_function());
        let kind = match (arguments, of_kind) {
            (None, _) => None,
            (Some([kind]), Some(_)) => {
                let kind = node.child(kind).in_role(Role::Word(&name.text));
                Some(self.reference(kind, Space::Kind)?)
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

    fn summed_property(
        &mut self,
        call: Node<'a>,
        function: &'a Name,
        arguments: Option<&'a [Expr]>,
    ) -> Option<u32> {
        let Some([argument]) = arguments else {
            let message = format!("`{}` takes one property", function.text);
            let error = Code::WrongArguments.error(call.at(), message);
            return self.fail(error.with_help(format!("write it like `{}(hp)`", function.text)));
        };
        let (site, name) =
            self.property_name(call.child(argument).in_role(Role::Word(&function.text)))?;
        if let Ok(index) =
            (self.numeric_properties).binary_search_by(|it| it.as_str().cmp(&name.text))
        {
            return Some(index as u32);
        }
        let message = format!("no kind has a plain number called {}", quoted(&name.text));
        let error = Code::UnknownName.error(site.at(name.span), message);
        let known = self.numeric_properties.iter().map(String::as_str).take(256);
        let error = if self.is_declared(site, name, Space::Kind) {
            error.with_help(format!("to count a kind, write `total({})`", name.text))
        } else if let Some(meant) = self.speller.nearest(&name.text, known) {
            did_you_mean(error, meant)
        } else {
            error.with_help("it adds up a property such as the `hp` of `kind grunt { hp: 30 }`")
        };
        self.fail(error)
    }

    fn unknown_measure<T>(&mut self, node: Node<'a>, name: &Name) -> Option<T> {
        if self.symbols.may_be_declared(&name.text) {
            return self.already_reported();
        }
        let message = format!(
            "there is no measure or constant called {}",
            quoted(&name.text)
        );
        let error = Code::UnknownName.error(node.site.at(name.span), message);
        let values = || self.symbols.names(node.site.scope, Space::Value);
        let error = if self.is_declared(node.site, name, Space::Kind) {
            let total = format!("total({})", name.text);
            let error = error.with_help(format!("to count a kind, write `{total}`"));
            error.with_fix(format!("write `{total}`"), node.site.at(name.span), total)
        } else if let Some(meant) = self.speller.nearest(
            &name.text,
            MEASURES.iter().map(|it| it.name).chain(values()),
        ) {
            did_you_mean(error, meant)
        } else {
            error.with_help(what_is_measured())
        };
        self.fail(error)
    }
}

pub(crate) fn what_is_measured() -> String {
    format!(
        "a check can use {}",
        Measure::all(None).map(|it| quoted(it.word())).join(", ") + ", `sum(…)` and `peak_sum(…)`"
    )
}
