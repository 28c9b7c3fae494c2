//! The errors for a value of the wrong sort.

use wavesmith::authoring::Unit;
use wavesmith_syntax::{BinaryOp, Expr, ExprKind, Span};

use super::literal::suffix;
use super::unit_advice::{lacks_unit, missing_unit, with_advice};
use super::{Evaluator, Node, Role};
use crate::report::Reports;
use crate::words::{quoted, unit_noun};
use crate::{Code, Diagnostic};

impl<'a> Evaluator<'a> {
    pub(super) fn wrong_unit<T>(
        &mut self,
        node: Node<'a>,
        found: Unit,
        wanted: Unit,
        sibling: Option<Node<'a>>,
    ) -> Option<T> {
        if node.via.is_none() && lacks_unit(node, wanted) {
            return self.fail(missing_unit(self.sources, node, wanted, sibling));
        }
        let (role, text) = (node.role, self.quote(node.at()));
        let (wanted_noun, found_noun) = (unit_noun(wanted), unit_noun(found));
        let message = format!("{role} needs {wanted_noun}, but {text} is {found_noun}");
        let mut error = with_advice(
            self.sources,
            Code::WrongUnit.error(node.at(), message),
            node,
            found,
            wanted,
        );
        if let Some(meant) = self.blame_constant(node) {
            error = error.with_label(meant.written_at(), format!("this is {found_noun}"));
            if lacks_unit(meant, wanted) {
                error.fixes = missing_unit(self.sources, meant, wanted, sibling).fixes;
            }
        }
        self.fail(error)
    }

    /// The error for `30 / min` or `30/sec`, which read as a division by a name.
    pub(super) fn misspelt_rate(
        &self,
        node: Node<'a>,
        [count, unit]: [Node<'a>; 2],
    ) -> Option<Diagnostic> {
        let ExprKind::Name(name) = unit.kind() else {
            return None;
        };
        let suffix = match name.text.to_lowercase().as_str() {
            _ if self.is_value(node.site, name) || !lacks_unit(count, Unit::Rate) => {
                return None;
            }
            "s" | "sec" | "secs" | "second" | "seconds" => "/s",
            "m" | "min" | "mins" | "minute" | "minutes" => "/min",
            "h" | "hr" | "hour" | "hours" => "/h",
            _ => return None,
        };
        let meant = format!("{}{suffix}", self.sources.slice(count.written_at()));
        let at = node.written_at();
        Some(
            Code::MisspeltRate
                .error(
                    at,
                    format!("{} is not how a rate is written", self.quote(at)),
                )
                .with_help(format!(
                    "write `{meant}`: a rate ends in `/s`, `/min` or `/h`, without spaces"
                ))
                .with_fix(format!("write `{meant}`"), at, meant),
        )
    }

    /// The error for a value that is not even of the right shape.
    pub(crate) fn wrong_form<T>(&mut self, node: Node<'a>, wanted: &str) -> Option<T> {
        let found = match node.kind() {
            ExprKind::Error => return self.already_reported(),
            ExprKind::Number(number) => unit_noun(suffix(*number).map_or(Unit::Number, |it| it.1)),
            ExprKind::Text(_) => "text",
            ExprKind::Bool(_) => "a condition",
            ExprKind::Name(_) => "a name",
            ExprKind::Vector(_) => "a vector",
            ExprKind::List(_) => "a list",
            ExprKind::Draw { .. } => "a random draw",
            ExprKind::Range { .. } => "a span",
            ExprKind::Ramp { .. } => "a ramp",
            ExprKind::Phrase { .. } => "a player",
            ExprKind::Call { .. } | ExprKind::Unary { .. } | ExprKind::Binary { .. } => {
                "a single value"
            }
        };
        // A constant with a syntax error is broken, and never leads here.
        if node.via.is_none() && has_syntax_error(node.expr) {
            return self.already_reported();
        }
        let (role, text) = (node.role, self.quote(node.at()));
        let message = format!("{role} needs {wanted}, but {text} is {found}");
        let mut error = Code::WrongType.error(node.at(), message);
        match node.kind() {
            ExprKind::Text(text) if node.via.is_none() && reads_as_value(text) => {
                error = error.with_fix("remove the quotes", node.at(), text);
            }
            ExprKind::List(_) if role == Role::Word("kind") => {
                error = error.with_help("several kinds come together in a `squad`, as in `squad { heavy: 1, medic: 2 }`");
            }
            ExprKind::Ramp { .. } => {
                error = error.with_help(
                    "only a phase's `rate`, `group` and `speed`, and `scroll`, can ramp",
                );
            }
            _ => {}
        }
        self.fail(error)
    }

    /// The error for a draw, span or ramp where one of the others belongs. `operators` are those that would be right.
    pub(crate) fn wrong_range_operator<T>(
        &mut self,
        node: Node<'a>,
        wanted: &str,
        operators: &[&str],
    ) -> Option<T> {
        let (first, second, found) = match node.kind() {
            ExprKind::Draw { low, high } => (low, high, "`to` makes a random draw"),
            ExprKind::Range {
                start,
                end: Some(end),
                ..
            } => (start, end, "`..` makes a span"),
            ExprKind::Ramp {
                from,
                to,
                steps: None,
                over: None,
                ..
            } => (from, to, "`->` makes a ramp"),
            ExprKind::Binary { left, right, .. } if hyphenated(node.expr).is_some() => {
                (left, right, "`-` subtracts")
            }
            _ => return self.wrong_form(node, wanted),
        };
        if node.via.is_some() || has_syntax_error(node.expr) {
            return self.wrong_form(node, wanted);
        }
        let between = node.site.at(Span::new(first.span.end, second.span.start));
        let [first, second] = [first, second].map(|end| self.sources.slice(node.site.at(end.span)));
        let mut error = Code::WrongRange.error(
            node.at(),
            format!("{} needs {wanted}, but {found}", node.role),
        );
        let mut options = Vec::new();
        for &operator in operators {
            let (spaced, purpose) = match operator {
                "to" => (" to ", "a random pick between the two"),
                "->" => (" -> ", "a steady change from one to the other"),
                _ => ("..", "everything from one up to the other"),
            };
            let written = quoted(&format!("{first}{spaced}{second}"));
            options.push(format!("{written} for {purpose}"));
            error = error.with_fix(format!("write {written}"), between, spaced);
        }
        self.fail(error.with_help(format!("write {}", options.join(", or "))))
    }
}

/// The two numbers of `20-30`, which is how a range is written in prose.
pub(super) fn hyphenated(expr: &Expr) -> Option<[&Expr; 2]> {
    let ExprKind::Binary {
        op: BinaryOp::Subtract,
        left,
        right,
        ..
    } = &expr.kind
    else {
        return None;
    };
    let are_numbers = [left, right]
        .iter()
        .all(|it| matches!(it.kind, ExprKind::Number(_)));
    (are_numbers && left.span.end + 1 == right.span.start).then_some([left, right])
}

fn has_syntax_error(expr: &Expr) -> bool {
    let mut found = false;
    super::constants::walk(expr, &mut |part| found |= part.kind == ExprKind::Error);
    found
}

/// Whether some quoted text would be a name or a number without its quotes.
fn reads_as_value(text: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "_./%".contains(it);
    !text.is_empty() && text.chars().all(is_plain)
}
