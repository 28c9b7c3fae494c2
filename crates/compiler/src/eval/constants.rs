//! Constants and signals. Each is evaluated once, after those that it depends on.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{Expr, ExprKind, Name};

use super::builtins::{builtin_value, takes_values};
use super::live::{Marks, mark};
use super::overrides::check_override;
use super::{Evaluator, Form, Node, Role, Scalar, Signal};
use crate::graph::dependency_order;
use crate::report::Reports;
use crate::resolve::{ScopeId, Site, Space, Value};
use crate::words::quantity;
use crate::{Code, Location, SymbolId, SymbolKind, limits};

/// What the name of a constant or signal stands for.
#[derive(Clone, Debug, Default)]
pub(super) enum Binding<'a> {
    /// It has an error, which has been reported.
    #[default]
    Broken,
    Signal(Scalar),
    Constant {
        /// Its expression. For `const a: b`, this is `b`'s expression.
        node: Node<'a>,
        /// Its value, if it is a scalar.
        scalar: Option<Scalar>,
        /// How many values it holds.
        size: usize,
        marks: Box<Marks>,
        /// Such a value has no unit until the kinds are known, so it is evaluated at each use.
        uses_base: bool,
    },
}

impl<'a> Evaluator<'a> {
    /// Evaluates every constant, and every signal's starting value.
    pub(crate) fn bind_values(&mut self, declared: &[Value<'a>]) {
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        for it in declared {
            let mut needs = Vec::new();
            walk(it.expr, &mut |part| {
                if let ExprKind::Name(name) = &part.kind {
                    needs.extend(
                        self.value_slot(it.site, name)
                            .map(|(_, slot)| (slot, it.site.at(name.span))),
                    );
                }
            });
            needs.extend(it.replaces.map(|old| (old, it.name_at)));
            let (slots, names): (Vec<_>, Vec<_>) = needs.into_iter().unzip();
            edges.push(slots);
            places.push(names);
        }
        let ordering = dependency_order(&edges);
        for cycle in &ordering.cycles {
            let message = cycle.describe("is worked out from", |slot| declared[slot].name);
            let first = declared[cycle.members[0]];
            let mut error = Code::ConstantCircle.error(places[cycle.from][cycle.edge], message);
            if cycle.members.len() > 1 {
                error = error.with_label(first.name_at, "the circle starts here");
            }
            self.report(error.with_help("give one of them a value of its own"));
        }

        self.bindings = vec![Binding::Broken; declared.len()];
        let signals = declared.iter().filter(|it| it.signal.is_some()).count();
        let unknown = Signal {
            start: Ratio::ZERO,
            unit: Unit::Number,
        };
        self.signals = vec![unknown; signals];
        for slot in ordering.order {
            let it = declared[slot];
            let node = |role| Node::new(it.site, it.expr, Role::Phrase(role));
            let binding = match it.signal {
                _ if it.damaged => None,
                Some(index) => self.signal(node("a signal's starting value"), index, it.symbol),
                None => self.constant(node("a constant"), it.symbol),
            };
            let binding = match it.replaces {
                Some(old) => {
                    let old = (old, declared[old].site.at(declared[old].expr.span));
                    binding.filter(|new| check_override(self, it, new, old).is_some())
                }
                None => binding,
            };
            self.bindings[slot] = binding.unwrap_or_default();
        }
    }

    fn signal(
        &mut self,
        node: Node<'a>,
        index: usize,
        symbol: Option<SymbolId>,
    ) -> Option<Binding<'a>> {
        if matches!(node.kind(), ExprKind::Text(_)) {
            return self.wrong_form(node, "a number, a duration, a rate, `true` or `false`");
        }
        let start = self.scalar(node)?;
        let value = self.require_fixed(node, &start)?;
        self.signals[index] = Signal {
            start: value,
            unit: start.unit,
        };
        self.describe_value(symbol, node, Some(&start));
        Some(Binding::Signal(Scalar {
            form: Form::Computed(vec![(
                Op::Signal(wavesmith::Signal::from_index(index)),
                node.at(),
            )]),
            ..start
        }))
    }

    fn constant(&mut self, node: Node<'a>, symbol: Option<SymbolId>) -> Option<Binding<'a>> {
        if self.uses_base(node) {
            walk(node.expr, &mut |part| {
                if let ExprKind::Name(name) = &part.kind {
                    self.use_value(node, name);
                }
            });
            self.describe_value(symbol, node, None);
            let node = self.follow_name(node)?;
            return Some(Binding::Constant {
                node,
                scalar: None,
                size: 1,
                marks: Box::default(),
                uses_base: true,
            });
        }
        let outer = self.enter_field(node, None);
        let checked = self.check_constant(node);
        let marks = self.leave_field(outer);
        let (scalar, size) = checked?;
        let mut own_size = 0;
        walk(node.expr, &mut |_| own_size += 1);
        if size > own_size + limits::BORROWED {
            return self.fail(
                Code::TooComplex
                    .error(
                        node.at(),
                        "this constant is too large, counting the constants that it uses",
                    )
                    .with_help("each use of another constant counts as a full copy of it"),
            );
        }
        self.describe_value(symbol, node, scalar.as_ref());
        let node = self.follow_name(node)?;
        Some(Binding::Constant {
            node,
            scalar,
            size,
            marks: Box::new(marks),
            uses_base: false,
        })
    }

    fn uses_base(&self, node: Node<'a>) -> bool {
        let mut found = false;
        walk(node.expr, &mut |part| {
            found |= match &part.kind {
                ExprKind::Call { function, .. } => function.text == "base",
                ExprKind::Name(name) => matches!(
                    self.binding(node.site, name),
                    Some(Binding::Constant {
                        uses_base: true,
                        ..
                    })
                ),
                _ => false,
            }
        });
        found
    }

    fn binding(&self, site: Site, name: &Name) -> Option<&Binding<'a>> {
        Some(&self.bindings[self.value_slot(site, name)?.1])
    }

    /// Whether a name is a parameter whose argument is missing or has an error.
    pub(super) fn is_unknown_argument(&self, site: Site, name: &Name) -> bool {
        self.value_slot(site, name).is_some_and(|(symbol, slot)| {
            self.symbols.get(symbol).kind == SymbolKind::Parameter
                && matches!(self.bindings[slot], Binding::Broken)
        })
    }

    /// Whether a value is a ramp, list or the like, or the name of a constant that is one.
    pub(super) fn is_compound(&self, node: Node<'a>) -> bool {
        match node.kind() {
            ExprKind::Name(name) => {
                matches!(self.binding(node.site, name), Some(Binding::Constant { scalar: None, node, .. }) if !matches!(node.kind(), ExprKind::Name(_)))
            }
            ExprKind::Text(_)
            | ExprKind::Vector(_)
            | ExprKind::List(_)
            | ExprKind::Range { .. }
            | ExprKind::Ramp { .. } => true,
            _ => mark(node).is_some_and(|(_, inner)| self.is_compound(inner)),
        }
    }

    fn describe_value(
        &mut self,
        symbol: Option<SymbolId>,
        node: Node<'a>,
        scalar: Option<&Scalar>,
    ) {
        let text = match scalar.and_then(|it| Some((it.value()?, it.unit))) {
            Some((value, unit)) if node.literal().is_none() => {
                quantity(value, unit, self.units.tick_rate)
            }
            _ => self.sources.slice(node.written_at()).to_owned(),
        };
        if let Some(symbol) = symbol {
            self.symbols.get_mut(symbol).value = Some(text);
        }
    }

    /// Checks a constant's expression as far as can be done without knowing its use. Returns its value, if it is
    /// a scalar, and its size.
    fn check_constant(&mut self, node: Node<'a>) -> Option<(Option<Scalar>, usize)> {
        match node.kind() {
            ExprKind::Name(name) if builtin_value(&name.text).is_none() => {
                // Any other word may be a tag or a name for the game.
                let Some(slot) = self.use_value(node, name) else {
                    return Some((None, 1));
                };
                self.copy_steps(node, slot)?;
                match &self.bindings[slot] {
                    Binding::Constant { scalar, size, .. } => Some((scalar.clone(), *size)),
                    _ => Some((Some(self.scalar(node)?), 1)),
                }
            }
            _ if self.is_compound(node) => {
                let sizes: Vec<_> = (parts(node.expr).into_iter())
                    .map(|part| Some(self.check_constant(node.child(part))?.1))
                    .collect();
                Some((None, 1 + sizes.into_iter().sum::<Option<usize>>()?))
            }
            _ => Some((Some(self.scalar(node)?), 1)),
        }
    }

    fn value_slot(&self, site: Site, name: &Name) -> Option<(SymbolId, usize)> {
        let symbol = self.symbols.find(site.scope, Space::Value, &name.text)?;
        Some((symbol, self.symbols.slot(symbol)))
    }

    /// The symbol, expression and value of the constant that a name stands for, if that is a single value
    /// without `live` or `once`.
    pub(crate) fn scalar_constant(
        &self,
        site: Site,
        name: &Name,
    ) -> Option<(SymbolId, Node<'a>, &Scalar)> {
        let (symbol, slot) = self.value_slot(site, name)?;
        match &self.bindings[slot] {
            Binding::Constant {
                node,
                scalar: Some(scalar),
                marks,
                ..
            } if marks.is_empty() && builtin_value(&name.text).is_none() => {
                Some((symbol, *node, scalar))
            }
            _ => None,
        }
    }

    /// Where the value of a constant is, if it is a word or a list, as kinds are written in a `spawn`.
    pub(crate) fn constant_of_words(&self, site: Site, name: &Name) -> Option<Location> {
        let Binding::Constant {
            node, scalar: None, ..
        } = self.bindings[self.value_slot(site, name)?.1]
        else {
            return None;
        };
        matches!(node.kind(), ExprKind::Name(_) | ExprKind::List(_)).then(|| node.written_at())
    }

    fn use_value(&mut self, node: Node<'a>, name: &Name) -> Option<usize> {
        let (symbol, slot) = self.value_slot(node.site, name)?;
        self.symbols.record_use(symbol, node.site.at(name.span));
        Some(slot)
    }

    /// Accounts for a use of the value that a constant has been evaluated to.
    fn copy_steps(&mut self, node: Node<'a>, slot: usize) -> Option<()> {
        let Binding::Constant {
            scalar: Some(scalar),
            marks,
            ..
        } = &self.bindings[slot]
        else {
            return Some(());
        };
        let steps = scalar.steps();
        self.note_constant(**marks, node.at())?;
        if steps > 1 {
            self.count_copies(node.at(), steps)
        } else {
            Some(())
        }
    }

    /// The unit of a signal, or `None` if its declaration has an error.
    pub(super) fn signal_unit(&self, symbol: SymbolId) -> Option<Unit> {
        match &self.bindings[self.symbols.slot(symbol)] {
            Binding::Signal(start) => Some(start.unit),
            _ => None,
        }
    }

    pub(super) fn is_fixed_constant(&self, symbol: SymbolId) -> bool {
        matches!(&self.bindings[self.symbols.slot(symbol)], Binding::Constant { scalar: Some(it), .. } if it.value().is_some())
    }

    /// Whether it is a vector, or a constant that is one.
    pub(super) fn is_vector(&self, node: Node<'a>) -> bool {
        match node.kind() {
            ExprKind::Name(name) => matches!(self.binding(node.site, name),
                Some(Binding::Constant { node, .. }) if matches!(node.kind(), ExprKind::Vector(_))
            ),
            other => matches!(other, ExprKind::Vector(_)),
        }
    }

    /// The value of a name, or the constant's expression if that is not a scalar.
    pub(super) fn named_scalar(
        &mut self,
        node: Node<'a>,
        name: &'a Name,
    ) -> Option<Result<Scalar, Node<'a>>> {
        if let Some((unit, op)) = builtin_value(&name.text) {
            return Some(Ok(self.input(node, unit, op)));
        }
        let Some(slot) = self.use_value(node, name) else {
            return match name.text.as_str() {
                "remaining" => Some(Ok(self.input(node, Unit::Number, Op::Remaining))),
                text if self.bases.layer.is_some() && self.bases.has(text) => {
                    self.missing_base(node, text)
                }
                _ => self.unknown(node.site, name, &[Space::Value]),
            };
        };
        self.copy_steps(node, slot)?;
        let mut scalar = match &self.bindings[slot] {
            Binding::Signal(scalar)
            | Binding::Constant {
                scalar: Some(scalar),
                ..
            } => scalar.clone(),
            _ => return self.follow_name(node).map(Err),
        };
        if let (Binding::Signal(_), Some(op)) = (&self.bindings[slot], scalar.only_op()) {
            self.note_input(node, op);
        }
        if let Form::Computed(steps) = &mut scalar.form {
            steps.iter_mut().for_each(|(_, at)| *at = node.at());
        }
        Some(Ok(scalar))
    }

    /// What a value is once constants are replaced by their expressions, and `live` and `once` are noted and removed.
    pub(crate) fn follow_constant(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let mut node = self.follow_name(node)?;
        while mark(node).is_some() {
            let inner = self.unwrap_marks(node)?;
            node = self.follow_name(inner)?;
        }
        Some(node)
    }

    /// For the name of a constant, its expression; for anything else, itself.
    pub(crate) fn follow_name(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let ExprKind::Name(name) = node.kind() else {
            return Some(node);
        };
        match self.use_value(node, name).map(|slot| &self.bindings[slot]) {
            Some(Binding::Broken) => self.already_reported(),
            Some(Binding::Constant { node: meant, .. }) => Some(Node {
                via: Some(node.at()),
                role: node.role,
                // The text of an argument stays in the scope of its `use`.
                used_in: match meant.site.scope {
                    ScopeId::LEVEL => node.used_in,
                    _ => meant.used_in,
                },
                ..*meant
            }),
            _ => Some(node),
        }
    }

    /// If `node` names a constant, returns its expression, and marks it broken so that its other uses do not
    /// repeat the error.
    pub(super) fn blame_constant(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        let ExprKind::Name(name) = node.kind() else {
            return node.via.map(|_| node);
        };
        let (_, slot) = self.value_slot(node.site, name)?;
        let Binding::Constant { node: meant, .. } = self.bindings[slot] else {
            return None;
        };
        self.bindings[slot] = Binding::Broken;
        Some(meant.in_role(node.role))
    }
}

/// Visits an expression and every value in it.
pub(super) fn walk<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Expr)) {
    visit(expr);
    parts(expr).into_iter().for_each(|part| walk(part, visit));
}

fn parts(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Call { function, .. } if !takes_values(&function.text) => Vec::new(),
        _ => expr.children().collect(),
    }
}
