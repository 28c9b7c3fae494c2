//! Checks that a value which was set from outside is of the same sort as the one that it replaces.

use wavesmith::authoring::Unit;
use wavesmith_syntax::ExprKind;

use super::constants::Binding;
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

impl<'a> Evaluator<'a> {
    /// `new` is what `value` was evaluated to. `old` is the slot of what it replaces, which is written at `replaced_at`.
    pub(super) fn check_override(
        &mut self,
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
        ) = (new, &self.bindings[old])
        else {
            return Some(());
        };
        let outer = self.enter_field(new, None);
        let sorts = (self.sort_of(old), self.sort_of(new));
        self.leave_field(outer);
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
            self.quote(at),
            found.noun()
        );
        let mut error = Code::WrongUnit
            .error(at, message)
            .with_label(replaced_at, "it replaces this");
        let meant = match new.kind() {
            ExprKind::Name(name) if found == Sort::Word => {
                let known = self.symbols.names(new.site.scope, Space::Value);
                self.speller.nearest(&name.text, known)
            }
            _ => None,
        };
        error.help = match wanted {
            Sort::Scalar(unit) if self.lacks_unit(new, unit) => {
                self.missing_unit(new, unit, Some(old)).help
            }
            _ if meant.is_some() => meant.map(|it| format!("did you mean {}?", quoted(it))),
            Sort::Text => {
                Some("write it in double quotes, and keep a shell from removing them".to_owned())
            }
            _ => None,
        };
        self.fail(error)
    }

    /// `None` for an empty list, which suits any sort.
    fn sort_of(&mut self, mut node: Node<'a>) -> Option<Sort> {
        loop {
            node = self.follow_constant(node)?;
            match node.kind() {
                ExprKind::Text(_) => return Some(Sort::Text),
                ExprKind::Vector(_) => return Some(Sort::Vector),
                ExprKind::Name(name) if !self.is_value(node.site, name) => return Some(Sort::Word),
                ExprKind::List(_) | ExprKind::Range { .. } | ExprKind::Ramp { .. } => {
                    node = node.child(node.expr.children().next()?);
                }
                _ => return Some(Sort::Scalar(self.scalar(node)?.unit)),
            }
        }
    }
}
