//! Checks that a value which was set from outside is of the same sort as the one that it replaces.

use wavesmith::authoring::Unit;
use wavesmith_syntax::ExprKind;

use super::constants::Binding;
use super::unit_advice::{lacks_unit, missing_unit};
use super::{Evaluator, Node};
use crate::report::Reports;
use crate::resolve::{Space, Value};
use crate::words::{quoted, unit_noun};
use crate::{Code, Location};

/// What a constant holds. A ramp, span or list counts as what it is made of, since most fields that take one also take
/// a single value.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Scalar(Unit),
    Vector,
    Text,
    Word,
}

impl Sort {
    fn noun(self) -> &'static str {
        match self {
            Self::Scalar(unit) => unit_noun(unit),
            Self::Vector => "a vector",
            Self::Text => "text",
            Self::Word => "a name",
        }
    }
}

/// `new` is what `value` was evaluated to. `old` is the slot of what it replaces, which is written at `replaced_at`.
pub(super) fn check_override<'a>(
    eval: &mut Evaluator<'a>,
    value: Value<'a>,
    new: &Binding<'a>,
    (old, replaced_at): (usize, Location),
) -> Option<()> {
    let (
        &Binding::Constant {
            node: new,
            uses_base: false,
            ..
        },
        &Binding::Constant {
            node: old,
            uses_base: false,
            ..
        },
    ) = (new, &eval.bindings[old])
    else {
        return Some(());
    };
    let outer = eval.enter_field(new, None);
    let sorts = (sort_of(eval, old), sort_of(eval, new));
    eval.leave_field(outer);
    let (Some(wanted), Some(found)) = sorts else {
        return Some(());
    };
    if wanted == found {
        return Some(());
    }
    let at = value.site.at(value.expr.span);
    let message = format!(
        "{} is {}, but {} is {}",
        quoted(value.name),
        wanted.noun(),
        eval.quote(at),
        found.noun()
    );
    let mut error = Code::WrongUnit
        .error(at, message)
        .with_label(replaced_at, "it replaces this");
    let meant = match new.kind() {
        ExprKind::Name(name) if found == Sort::Word => {
            let known = eval.symbols.names(new.site.scope, Space::Value);
            eval.speller.nearest(&name.text, known)
        }
        _ => None,
    };
    error.help = match wanted {
        Sort::Scalar(unit) if lacks_unit(new, unit) => {
            missing_unit(eval.sources, new, unit, Some(old)).help
        }
        _ if meant.is_some() => meant.map(|it| format!("did you mean {}?", quoted(it))),
        Sort::Text => {
            Some("write it in double quotes, and keep a shell from removing them".to_owned())
        }
        _ => None,
    };
    eval.fail(error)
}

/// `None` for an empty list, which suits any sort.
fn sort_of<'a>(eval: &mut Evaluator<'a>, mut node: Node<'a>) -> Option<Sort> {
    loop {
        node = eval.follow_constant(node)?;
        match node.kind() {
            ExprKind::Text(_) => return Some(Sort::Text),
            ExprKind::Vector(_) => return Some(Sort::Vector),
            ExprKind::Name(name) if !eval.is_value(node.site, name) => return Some(Sort::Word),
            ExprKind::List(_) | ExprKind::Range { .. } | ExprKind::Ramp { .. } => {
                node = node.child(node.expr.children().next()?);
            }
            _ => return Some(Sort::Scalar(eval.scalar(node)?.unit)),
        }
    }
}
