use wavesmith::authoring::{Action, EmitDef, EmitDetails, Expr, Unit};
use wavesmith_syntax::{Head, Name, Statement};

use super::{Body, Lowerer, Space};
use crate::eval::{Amount, Binding, Node, Role};
use crate::vocabulary::BlockKind;
use crate::words::quoted;
use crate::{Code, FileId, SymbolKind};

const FILE: FileId = FileId::ROOT;

impl<'a> Lowerer<'a> {
    pub(super) fn actions(&mut self, body: &Body<'a>) -> Vec<Action> {
        let mut actions = Vec::new();
        for (_, statement) in &body.statements {
            self.action(statement, &mut actions);
        }
        actions
    }

    /// Passes over a statement that is no action.
    pub(super) fn action(&mut self, statement: &'a Statement, actions: &mut Vec<Action>) {
        let node = |expr| Node::new(FILE, expr, Role::Word(&statement.keyword.text));
        match &statement.head {
            Head::Spawn {
                count,
                source,
                alias,
            } => actions.push(self.spawn(statement, count, source, alias.as_ref())),
            Head::Emit { name } => actions.extend(self.emit_action(statement, name)),
            Head::If { condition } => {
                let condition = self.head(statement, |this| {
                    this.formula(node(condition), Amount::CONDITION)
                });
                let body = self.open(FILE, statement, None, BlockKind::Actions);
                let inner = self.actions(&body);
                actions.push(Action::If {
                    condition: condition.unwrap_or(Expr::constant(true)),
                    length: inner.len() as u32,
                });
                actions.extend(inner);
            }
            Head::Dismiss { target } => {
                actions.extend(
                    self.head(statement, |this| this.subject(FILE, target))
                        .map(Action::Dismiss),
                );
            }
            Head::Set { signal, value } => {
                actions.extend(self.head(statement, |this| this.set(signal, node(value))))
            }
            Head::Weight {
                table,
                entry,
                value,
            } => {
                actions.extend(self.head(statement, |this| this.weight(table, entry, node(value))));
            }
            Head::Scroll { speed } => {
                actions.extend(
                    self.head(statement, |this| this.scroll(node(speed)))
                        .map(Action::Scroll),
                );
            }
            Head::Checkpoint { name } => {
                actions.extend(
                    self.resolve(FILE, name, Space::Checkpoint)
                        .map(Action::Checkpoint),
                );
            }
            Head::Goto { segment } => {
                actions.extend(
                    self.head(statement, |this| {
                        this.resolve(FILE, segment, Space::Segment)
                    })
                    .map(Action::Goto),
                );
            }
            _ => {}
        }
    }

    fn emit_action(&mut self, statement: &'a Statement, name: &Name) -> Option<Action> {
        let mut values = Vec::new();
        let written = self.properties(FILE, statement.block.as_ref(), Some(&mut values));
        let event = self.resolve(FILE, name, Space::Event)?;
        let properties = written.into_iter().map(|it| it.property).collect();
        self.blueprint
            .details
            .emits
            .push(EmitDetails { event, properties });
        self.blueprint.script.emits.push(EmitDef { values });
        Some(Action::Emit(self.blueprint.script.emits.len() as u32 - 1))
    }

    fn set(&mut self, name: &'a Name, value: Node<'a>) -> Option<Action> {
        let (signal, unit) = self.settable(name)?;
        let value = self.formula(value.in_role(Role::Word(&name.text)), Amount::Any(unit))?;
        Some(Action::Set { signal, value })
    }

    /// The index and unit of the signal that a name must be.
    pub(super) fn settable(&mut self, name: &'a Name) -> Option<(u32, Unit)> {
        let at = FILE.at(name.span);
        if crate::eval::is_builtin_value(&name.text) {
            let message = format!("`{}` is built in, and only a signal can be set", name.text);
            return self.fail(Code::NotASignal.error(at, message));
        }
        let id = self.resolve_symbol(FILE, name, Space::Value)?;
        let symbol = self.symbols.get(id);
        if symbol.kind != SymbolKind::Signal {
            let message = format!(
                "{} is a constant, and only a signal can be set",
                quoted(&name.text)
            );
            return self.fail(
                Code::NotASignal
                    .error(at, message)
                    .with_label(symbol.definition, "it is declared here")
                    .with_help("declare it with `signal` in place of `const`"),
            );
        }
        let signal = symbol.index as u32;
        let Binding::Signal(start) = &self.bindings[self.symbols.slot(id)] else {
            return self.hole();
        };
        Some((signal, start.unit))
    }

    fn weight(&mut self, table: &Name, entry: &Name, value: Node<'a>) -> Option<Action> {
        let value = self.formula(value, Amount::Count(0));
        let table = self.resolve(FILE, table, Space::Table)?;
        let entry = self.resolve(FILE, entry, Space::Entry(table))?;
        Some(Action::Weight {
            entry: self.blueprint.schedule.tables[table as usize].entries[entry as usize].id,
            value: value?,
        })
    }
}
