//! The errors for a value of the wrong sort.

use wavesmith::authoring::Unit;
use wavesmith_syntax::{BinaryOp, Expr, ExprKind, Span, Unit as Suffix};

use super::literal::suffix;
use super::{Evaluator, Node, Role};
use crate::report::Reports;
use crate::words::{list, quoted, unit_noun};
use crate::{Code, Diagnostic, Edit, edits};

impl<'a> Evaluator<'a> {
    /// Whether it is a bare number where a duration or rate belongs.
    pub(super) fn lacks_unit(&self, node: Node<'a>, wanted: Unit) -> bool {
        matches!(wanted, Unit::Duration | Unit::Rate)
            && node
                .literal()
                .is_some_and(|number| number.unit == Suffix::None)
    }

    pub(super) fn wrong_unit<T>(
        &mut self,
        node: Node<'a>,
        found: Unit,
        wanted: Unit,
        sibling: Option<Node<'a>>,
    ) -> Option<T> {
        if node.via.is_none() && self.lacks_unit(node, wanted) {
            return self.fail(self.missing_unit(node, wanted, sibling));
        }
        let (role, text) = (node.role, self.quote(node.at()));
        let (wanted_noun, found_noun) = (unit_noun(wanted), unit_noun(found));
        let message = format!("{role} needs {wanted_noun}, but {text} is {found_noun}");
        let mut error = self.with_advice(
            Code::WrongUnit.error(node.at(), message),
            node,
            found,
            wanted,
        );
        if let Some(meant) = self.blame_constant(node) {
            error = error.with_label(meant.written_at(), format!("this is {found_noun}"));
            if self.lacks_unit(meant, wanted) {
                error.fixes = self.missing_unit(meant, wanted, sibling).fixes;
            }
        }
        self.fail(error)
    }

    fn with_advice(
        &self,
        error: Diagnostic,
        node: Node<'a>,
        found: Unit,
        wanted: Unit,
    ) -> Diagnostic {
        let (at, role) = (node.at(), node.role);
        let keyword =
            |word| edits::word_before(self.sources, at, word).filter(|_| role == Role::Word(word));
        let help = match (wanted, found) {
            (Unit::Condition, Unit::Duration) => {
                let Some(keyword) = keyword("when") else {
                    // A `while` holds up to a time, and all else from then on.
                    let comparison = if role == Role::Word("while") {
                        "<"
                    } else {
                        ">="
                    };
                    let written = format!(
                        "time {comparison} {}",
                        self.operand_text(node, |it| matches!(it, ExprKind::Draw { .. }))
                    );
                    let error = error.with_help(format!(
                        "to compare it with the clock, write {}",
                        quoted(&written)
                    ));
                    return error.with_fix(format!("write {}", quoted(&written)), at, written);
                };
                return error
                    .with_help("for a time, write `at` in place of `when`")
                    .with_fix("write `at`", keyword, "at");
            }
            (Unit::Duration, Unit::Condition) if keyword("at").is_some() => {
                let edits = keyword("at").map(|it| Edit::new(it, "when"));
                return error
                    .with_help("for a condition, write `when` in place of `at`")
                    .with_fix_of_edits("write `when`", edits);
            }
            (Unit::Duration, Unit::Number) => {
                return self.with_unit_fix(
                    error.with_help("give it a unit, or multiply it by `1s`"),
                    node,
                    "1s",
                );
            }
            (Unit::Rate, Unit::Number) => {
                let error = error.with_help("give it a unit, or multiply it by `1/s` or `1/min`");
                return ["1/s", "1/min"]
                    .into_iter()
                    .fold(error, |error, unit| self.with_unit_fix(error, node, unit));
            }
            (Unit::Condition, _) => "write `true`, `false`, or a comparison such as `alive > 0`",
            (Unit::Duration, _) => "a duration looks like `1.5s`, `2min` or `90t`",
            (Unit::Rate, _) => "a rate looks like `30/min` or `2/s`",
            (Unit::Number, Unit::Condition) => {
                "to choose a number by a condition, there is `if`, as in `if(round > 2, 5, 3)`"
            }
            (Unit::Number, _) => "write it without a unit",
        };
        error.with_help(help)
    }

    /// Adds the fix that multiplies a number by `unit`.
    pub(super) fn with_unit_fix(
        &self,
        error: Diagnostic,
        number: Node<'a>,
        unit: &str,
    ) -> Diagnostic {
        let is_loose =
            |it: &ExprKind| matches!(it, ExprKind::Binary { .. } | ExprKind::Draw { .. });
        let written = format!("{} * {unit}", self.operand_text(number, is_loose));
        error.with_fix(format!("multiply by `{unit}`"), number.at(), written)
    }

    /// A value's text, in parentheses if it is of a form that an operator beside it would take apart.
    pub(super) fn operand_text(
        &self,
        node: Node<'a>,
        is_loose: impl Fn(&ExprKind) -> bool,
    ) -> String {
        let text = self.sources.slice(node.at());
        let first_part = node.expr.children().next().map(|it| it.span.start);
        let is_enclosed = first_part.is_some_and(|it| it > node.expr.span.start);
        match node.via.is_none() && is_loose(node.kind()) && !is_enclosed {
            true => format!("({text})"),
            false => text.to_owned(),
        }
    }

    pub(super) fn missing_unit(
        &self,
        node: Node<'a>,
        wanted: Unit,
        sibling: Option<Node<'a>>,
    ) -> Diagnostic {
        let mut suffixes = match (wanted, node.role) {
            (Unit::Duration, _) => vec!["s", "min", "t"],
            (_, Role::Word("rate")) => vec!["/min", "/s"],
            _ => vec!["/s", "/min"],
        };
        if let Some((shared, unit)) = sibling.and_then(Node::literal).and_then(suffix)
            && unit == wanted
        {
            suffixes.retain(|it| *it != shared);
            suffixes.insert(0, shared);
        }
        let at = node.written_at();
        // Any parentheses around the number are part of its span.
        let through_digits = self
            .sources
            .slice(at)
            .trim_end_matches(|it: char| !it.is_ascii_digit());
        let end = at.file.at(Span::at(at.span.start + through_digits.len()));
        let number = through_digits.trim_start_matches(['(', ' ']);
        let written = |suffix: &str| quoted(&format!("{number}{suffix}"));
        let options = suffixes.iter().map(|&suffix| match suffix {
            "t" => format!("{} (ticks)", written(suffix)),
            _ => written(suffix),
        });
        let message = format!(
            "{} needs a unit to be {}",
            quoted(number),
            unit_noun(wanted)
        );
        let error = Code::MissingUnit
            .error(at, message)
            .with_help(format!("write {}", list(options, "or")));
        suffixes.iter().fold(error, |error, suffix| {
            error.with_fix(format!("write {}", written(suffix)), end, *suffix)
        })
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
            _ if self.is_value(node.site, name) || !self.lacks_unit(count, Unit::Rate) => {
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
