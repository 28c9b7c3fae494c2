//! The properties that a kind itself writes. Those of an imported kind are lowered once for all the levels in which its
//! names mean the same.
//!
//! Only a kind that gave no diagnostic, and has nothing but literals, words, fixed constants and operators, is shared.
//! Lowering such a kind has no other effects than those that [`Outline::replay`] repeats, but for its readings,
//! which an editor asks for only in the file that is open.

use std::mem::take;

use wavesmith::authoring::{Property, SharedList};
use wavesmith_syntax::{Expr, ExprKind, Head, Name};

use super::Context;
use super::properties::{Formulas, lower_properties, warn_if_nearly_a_value};
use crate::eval::{Evaluator, Node, Role};
use crate::kind_cache::{ConstantValue, KindInputs};
use crate::resolve::{Block, Item, Member, ScopeId, Site};
use crate::{Location, SymbolId, limits};

/// Where one of a kind's own properties was written.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub name: &'a str,
    pub at: Location,
    /// Its value, unless that is a block or has an error.
    pub node: Option<Node<'a>>,
}

/// Adds a key to `keys` for each property. `outline` is only scratch space.
pub(super) fn lower_own_properties<'a>(
    cx: &mut Context<'a>,
    kind: &'a Item<'a>,
    keys: &mut Vec<Key<'a>>,
    outline: &mut Outline<'a>,
) -> SharedList<Property> {
    let (sources, offset) = (cx.eval.sources, kind.statement.span.start);
    let cache = (sources.kind_cache(kind.site.file)).filter(|_| outline.read(cx, kind).is_some());
    if let Some(properties) = cache.and_then(|it| it.get(offset, &outline.inputs)) {
        outline.replay(&mut cx.eval, kind);
        keys.append(&mut outline.keys);
        return properties;
    }

    let (reports, copies) = (cx.eval.reporter.report_count(), cx.eval.copies());
    let mut written = lower_properties(cx, &kind.block, Formulas::Fixed);
    let properties = Vec::from_iter(written.iter_mut().map(|it| take(&mut it.property)));
    let properties = SharedList::from(properties);
    keys.extend(written.iter().map(|it| Key {
        name: it.name,
        at: it.key,
        node: it.node,
    }));
    if let Some(cache) = cache
        && cx.eval.reporter.report_count() == reports
        && cx.eval.copies() == copies + outline.copies
    {
        cache.insert(offset, outline.inputs.clone(), properties.clone());
    }
    properties
}

/// The keys and names of a kind, which are far quicker to find than its values.
#[derive(Default)]
pub(super) struct Outline<'a> {
    site: Site,
    inputs: KindInputs,
    keys: Vec<Key<'a>>,
    words: Vec<(&'a Expr, &'a Name)>,
    constants: Vec<(SymbolId, Location)>,
    /// How many values it copies from constants.
    copies: usize,
}

/// Where a name stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// As a whole value or an item of a list, where a constant's expression is read in its place.
    Value,
    /// As an axis of a vector, which is the same except that it cannot be a word.
    Axis,
    Operand,
}

impl<'a> Outline<'a> {
    /// Gives `None` if the kind cannot be shared.
    fn read(&mut self, cx: &Context<'a>, kind: &'a Item<'a>) -> Option<()> {
        (self.site, self.copies) = (kind.site, 0);
        self.inputs.tick_rate = cx.eval.units.tick_rate;
        self.inputs.names.clear();
        self.keys.clear();
        self.words.clear();
        self.constants.clear();
        self.block(cx, &kind.block, true)?;
        (cx.eval.copies().saturating_add(self.copies) <= limits::COPIES).then_some(())
    }

    fn block(&mut self, cx: &Context<'a>, block: &'a Block<'a>, is_top: bool) -> Option<()> {
        for &member in &block.members {
            let (site, name, value) = match member {
                Member::Field(site, field) => {
                    self.value(&cx.eval, &field.value, Place::Value, 0)?;
                    (site, &field.name, Some(&field.value))
                }
                Member::Item(id) if cx.program[id].statement.head == Head::Group => {
                    let item = &cx.program[id];
                    self.block(cx, &item.block, false)?;
                    (item.site, &item.statement.keyword, None)
                }
                Member::Item(_) | Member::Junk(..) => return None,
            };
            // A template may have put it there.
            if (site.file, site.scope) != (self.site.file, ScopeId::LEVEL) {
                return None;
            }
            if is_top {
                self.keys.push(Key {
                    name: &name.text,
                    at: site.at(name.span),
                    node: value.map(|it| Node::new(site, it, Role::Word(&name.text))),
                });
            }
        }
        Some(())
    }

    fn value(
        &mut self,
        eval: &Evaluator<'a>,
        expr: &'a Expr,
        place: Place,
        depth: usize,
    ) -> Option<()> {
        let inner = match &expr.kind {
            _ if depth == limits::DEPTH => return None,
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Bool(_) => return Some(()),
            ExprKind::Name(name) => return self.name(eval, expr, name, place),
            ExprKind::List(_) if place == Place::Value => Place::Value,
            ExprKind::Vector(_) if place == Place::Value => Place::Axis,
            ExprKind::Unary { .. } | ExprKind::Binary { .. } | ExprKind::Draw { .. } => {
                Place::Operand
            }
            _ => return None,
        };
        (expr.children()).try_for_each(|part| self.value(eval, part, inner, depth + 1))
    }

    fn name(
        &mut self,
        eval: &Evaluator<'a>,
        expr: &'a Expr,
        name: &'a Name,
        place: Place,
    ) -> Option<()> {
        let Some((symbol, written, scalar)) = eval.scalar_constant(self.site, name) else {
            self.words.push((expr, name));
            self.inputs.names.push(None);
            return (place == Place::Value && !eval.is_value(self.site, name)).then_some(());
        };
        if place != Place::Operand {
            // Any other expression may copy more in one level than in another, for the same value.
            if !matches!(written.kind(), ExprKind::Number(_) | ExprKind::Bool(_)) {
                return None;
            }
            self.copies += 1;
        }
        self.constants.push((symbol, self.site.at(name.span)));
        self.inputs.names.push(Some(ConstantValue {
            value: scalar.value()?,
            unit: scalar.unit,
            fine: scalar.fine,
        }));
        Some(())
    }

    /// Does to the level what lowering the kind would have done.
    fn replay(&self, eval: &mut Evaluator<'a>, kind: &Item<'a>) {
        eval.count_copies(kind.name_at(), self.copies);
        for &(symbol, at) in &self.constants {
            eval.symbols.record_use(symbol, at);
        }
        for &(expr, name) in &self.words {
            let node = Node::new(self.site, expr, Role::Word(&name.text));
            warn_if_nearly_a_value(eval, node, name);
        }
    }
}
