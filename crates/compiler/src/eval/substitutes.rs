//! What to write for a function that spreadsheets and engines have, and this language does not.

use wavesmith_syntax::{ExprKind, Name};

use super::Node;
use super::unit_advice::operand_text;
use crate::words::quoted;
use crate::{Diagnostic, Location, Sources};

/// The error for the unknown function of `call`, with advice. `None` if there is none to give. If a constant that
/// holds a list or a word has the function's name, `constant` is where its value is written.
pub(super) fn with_substitute(
    sources: &Sources,
    error: &Diagnostic,
    call: Node<'_>,
    function: &Name,
    constant: Option<Location>,
) -> Option<Diagnostic> {
    let arguments: Vec<_> = call.expr.children().map(|it| call.child(it)).collect();
    let text = |it: &Node<'_>| sources.slice(it.written_at());
    let is_list = constant.is_some_and(|it| sources.slice(it).starts_with('['));
    let written = match (function.text.as_str(), &arguments[..]) {
        _ if call.via.is_some() => None,
        (name, [index]) if is_list => Some(format!("nth({}, {name})", text(index))),
        ("sqrt", [value]) => Some(format!("pow({}, 0.5)", text(value))),
        ("round", [value]) => {
            let value = operand_text(sources, *value, |it| matches!(it, ExprKind::Draw { .. }));
            Some(format!("floor({value} + 0.5)"))
        }
        ("clamp", [value, low, high]) => Some(format!(
            "min(max({}, {}), {})",
            text(value),
            text(low),
            text(high)
        )),
        _ => None,
    };
    let error = error.clone().with_help(match function.text.as_str() {
        _ if is_list => "an item of a list is read with `nth`, which counts from 1",
        "sqrt" => "a square root is a power, as in `pow(x, 0.5)`",
        "clamp" => "`min` and `max` keep a value between two others, as in `min(max(x, 1), 4)`",
        "round" => "`floor` can round to the nearest whole number, as in `floor(x + 0.5)`",
        "abs" => "`max` can drop a value's sign, as in `max(x, -x)`",
        "lerp" | "mix" => {
            "`curve` goes from one value to another, as in `curve(x, [(0, 10), (1, 40)])`"
        }
        "choose" | "lookup" | "index" => {
            "`nth` looks a value up in a list, as in `nth(round, [4, 6, 8])`"
        }
        "remaining" => {
            "`remaining` is about the whole segment, and takes no name; `alive(x)` counts one thing"
        }
        _ => return None,
    });
    let fix = |error: Diagnostic, it: String| {
        error.with_fix(format!("write {}", quoted(&it)), call.written_at(), it)
    };
    Some(written.into_iter().fold(error, fix))
}
