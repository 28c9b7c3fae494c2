//! Help and fixes for a value that has the wrong unit, or none.

use wavesmith::authoring::Unit;
use wavesmith_syntax::{ExprKind, Span, Unit as Suffix};

use super::literal::suffix;
use super::{Node, Role};
use crate::words::{list, quoted, unit_noun};
use crate::{Code, Diagnostic, Edit, Sources, edits};

/// Whether it is a bare number where a duration or rate belongs.
pub(super) fn lacks_unit(node: Node<'_>, wanted: Unit) -> bool {
    matches!(wanted, Unit::Duration | Unit::Rate)
        && node
            .literal()
            .is_some_and(|number| number.unit == Suffix::None)
}

/// Adds how to get from the unit that was found to the one that is wanted.
pub(super) fn with_advice(
    sources: &Sources,
    error: Diagnostic,
    node: Node<'_>,
    found: Unit,
    wanted: Unit,
) -> Diagnostic {
    let (at, role) = (node.at(), node.role);
    let keyword = |word| edits::word_before(sources, at, word).filter(|_| role == Role::Word(word));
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
                    operand_text(sources, node, |it| matches!(it, ExprKind::Draw { .. }))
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
            return with_unit_fix(
                sources,
                error.with_help("give it a unit, or multiply it by `1s`"),
                node,
                "1s",
            );
        }
        (Unit::Rate, Unit::Number) => {
            let error = error.with_help("give it a unit, or multiply it by `1/s` or `1/min`");
            return ["1/s", "1/min"].into_iter().fold(error, |error, unit| {
                with_unit_fix(sources, error, node, unit)
            });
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
    sources: &Sources,
    error: Diagnostic,
    number: Node<'_>,
    unit: &str,
) -> Diagnostic {
    let is_loose = |it: &ExprKind| matches!(it, ExprKind::Binary { .. } | ExprKind::Draw { .. });
    let written = format!("{} * {unit}", operand_text(sources, number, is_loose));
    error.with_fix(format!("multiply by `{unit}`"), number.at(), written)
}

/// A value's text, in parentheses if it is of a form that an operator beside it would take apart.
pub(super) fn operand_text(
    sources: &Sources,
    node: Node<'_>,
    is_loose: impl Fn(&ExprKind) -> bool,
) -> String {
    let text = sources.slice(node.at());
    let first_part = node.expr.children().next().map(|it| it.span.start);
    let is_enclosed = first_part.is_some_and(|it| it > node.expr.span.start);
    match node.via.is_none() && is_loose(node.kind()) && !is_enclosed {
        true => format!("({text})"),
        false => text.to_owned(),
    }
}

pub(super) fn missing_unit(
    sources: &Sources,
    node: Node<'_>,
    wanted: Unit,
    sibling: Option<Node<'_>>,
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
    let through_digits = sources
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
