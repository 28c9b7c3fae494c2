//! The actions that a rule runs.

use wavesmith::authoring::{Action, EmitDef, Expr, TableId};
use wavesmith_syntax::{self as syntax, Head, Name};

use super::formulas::formula;
use super::properties::{Formulas, lower_properties};
use super::segments::lower_scroll;
use super::spawns::lower_spawn;
use super::{Body, Context};
use crate::eval::{Amount, Evaluates, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, Search, Space};
use crate::vocabulary::{BlockKind, ReadAt};
use crate::{Code, Location};

/// A `weight` action and where it is written, for the checks.
pub(crate) struct WeightAction {
    pub at: Location,
    pub table: TableId,
    /// Its place in the table.
    pub entry: usize,
    /// Before any rounding.
    pub value: Expr,
    pub value_at: Location,
}

pub(super) fn lower_actions<'a>(cx: &mut Context<'a>, body: &Body<'a>) -> Vec<Action> {
    let mut actions = ActionList::default();
    for (_, item) in &body.items {
        actions.add(cx, item);
    }
    actions.finish()
}

/// Actions are a flat list, in which an `if` or an `else` says how many of the next ones it guards.
#[derive(Default)]
pub(super) struct ActionList {
    actions: Vec<Action>,
    /// The `if` that an `else` would belong to.
    last_if: usize,
    /// Each `else` of the chain so far. It guards all the rest of the chain, so its length is not known yet.
    open_elses: Vec<usize>,
}

impl ActionList {
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// Appends what an action does, and ignores any other item.
    pub fn add<'a>(&mut self, cx: &mut Context<'a>, item: &'a Item<'a>) {
        let head = &item.statement.head;
        if !matches!(head, Head::Else { .. }) {
            self.close_elses();
        }
        match head {
            Head::If { condition } => self.add_branch(cx, item, Some(condition)),
            Head::Else { condition } => {
                self.open_else();
                self.add_branch(cx, item, condition.as_ref());
            }
            _ => self.actions.extend(lower_action(cx, item)),
        }
    }

    pub fn finish(mut self) -> Vec<Action> {
        self.close_elses();
        self.actions
    }

    fn add_branch<'a>(
        &mut self,
        cx: &mut Context<'a>,
        item: &'a Item<'a>,
        condition: Option<&'a syntax::Expr>,
    ) {
        let condition = condition.map(|condition| {
            let node = Node::new(item.site, condition, Role::Word("if"));
            let condition = read_value(cx, item, node, |cx, node| {
                formula(cx, node, Amount::CONDITION)
            });
            condition.unwrap_or(Expr::constant(true))
        });
        let body = Body::open(cx, item, BlockKind::Actions);
        let guarded = lower_actions(cx, &body);
        if let Some(condition) = condition {
            self.last_if = self.actions.len();
            self.actions.push(Action::If {
                condition,
                length: guarded.len() as u32,
            });
        }
        self.actions.extend(guarded);
    }

    /// The `else` is the last action that its `if` guards, and skips the other branch.
    fn open_else(&mut self) {
        if let Some(Action::If { length, .. }) = self.actions.get_mut(self.last_if) {
            *length += 1;
        }
        self.open_elses.push(self.actions.len());
        self.actions.push(Action::Else { length: 0 });
    }

    fn close_elses(&mut self) {
        let end = self.actions.len();
        for position in self.open_elses.drain(..) {
            self.actions[position] = Action::Else {
                length: (end - position - 1) as u32,
            };
        }
    }
}

/// Reads the value in an action's head.
fn read_value<'a, T>(
    cx: &mut Context<'a>,
    item: &Item<'a>,
    node: Node<'a>,
    read: impl FnOnce(&mut Context<'a>, Node<'a>) -> Option<T>,
) -> Option<T> {
    let read =
        |cx: &mut Context<'a>| cx.read_field(node, ReadAt::Action.only(), |cx| read(cx, node));
    cx.muted_if(item.statement.damaged, read)
        .map(|(value, _)| value)
}

fn lower_action<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Option<Action> {
    let (site, damaged) = (item.site, item.statement.damaged);
    let node = |expr| Node::new(site, expr, Role::Word(&item.statement.keyword.text));
    match &item.statement.head {
        Head::Spawn {
            count,
            source,
            alias,
        } => Some(lower_spawn(cx, item, count, source, alias.as_ref())),
        Head::Emit { name } => emit(cx, item, name),
        Head::Dismiss { target } => cx
            .muted_if(damaged, |cx| cx.eval.subject(site, site.scope, target))
            .map(Action::Dismiss),
        Head::Set { signal, value } => {
            read_value(cx, item, node(value), |cx, node| set(cx, signal, node))
        }
        Head::Weight {
            table,
            entry,
            value,
        } => read_value(cx, item, node(value), |cx, node| {
            weight(cx, item, table, entry, node)
        }),
        Head::Scroll { speed } => {
            read_value(cx, item, node(speed), lower_scroll).map(Action::Scroll)
        }
        Head::Checkpoint { name } => cx
            .eval
            .resolve(site, name, Space::Checkpoint)
            .map(Action::Checkpoint),
        Head::Goto { segment } => cx
            .muted_if(damaged, |cx| cx.eval.resolve(site, segment, Space::Segment))
            .map(Action::Goto),
        Head::Import { .. }
        | Head::Const { .. }
        | Head::Signal { .. }
        | Head::Spots { .. }
        | Head::Kind { .. }
        | Head::Table { .. }
        | Head::Entry { .. }
        | Head::Phase { .. }
        | Head::Lull { .. }
        | Head::Segment { .. }
        | Head::Boss { .. }
        | Head::Stage { .. }
        | Head::On { .. }
        | Head::Camp { .. }
        | Head::Volume { .. }
        | Head::Expect { .. }
        | Head::Check { .. }
        | Head::Rule { .. }
        | Head::If { .. }
        | Head::Else { .. }
        | Head::Template { .. }
        | Head::Use { .. }
        | Head::Group => None,
    }
}

fn emit<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, name: &Name) -> Option<Action> {
    let mut values = Vec::new();
    let written = lower_properties(
        cx,
        &item.block,
        Formulas::InPlay(&mut values, ReadAt::Action.only()),
    );
    let event = cx.eval.resolve(item.site, name, Space::Event)?;
    let properties = written.into_iter().map(|it| it.property).collect();
    Some(Action::Emit(cx.level.add_emit(EmitDef {
        event,
        properties,
        values,
    })))
}

fn set<'a>(cx: &mut Context<'a>, name: &'a Name, value: Node<'a>) -> Option<Action> {
    let (signal, unit) = cx.eval.settable_signal(value.site, name)?;
    let value = formula(cx, value.in_role(Role::Word(&name.text)), Amount::Any(unit))?;
    Some(Action::Set { signal, value })
}

fn weight<'a>(
    cx: &mut Context<'a>,
    item: &Item<'a>,
    table: &Name,
    entry: &Name,
    value: Node<'a>,
) -> Option<Action> {
    let (site, value_at) = (value.site, value.written_at());
    let node = value;
    let value = formula(cx, node, Amount::Count(0));
    let mut unrounded = None;
    if value == Some(Expr::constant(0)) {
        cx.eval
            .dry_run(|eval| unrounded = eval.scalar(node).and_then(|it| it.value()));
    }
    let table: TableId = cx.eval.resolve(site, table, Space::Table)?;
    let entries = Search::Within(cx.program[cx.program.tables[table.index()]].site.scope);
    let symbol = cx.eval.lookup(site, entry, entries, Space::Entry)?;
    let def = &cx.level.so_far().tables[table].entries[cx.eval.symbols.slot(symbol)];
    if def.live_weight.is_some() {
        let message = format!(
            "the weight of {} is live, so an action cannot set it",
            crate::words::quoted(&def.name)
        );
        let error = Code::LiveWeight
            .error(site.at(entry.span), message)
            .with_label(
                cx.eval.symbols.get(symbol).definition,
                "it is declared here",
            )
            .with_help("use a signal in its weight, and `set` that");
        return cx.fail(error);
    }
    let (id, value) = (def.plain.id, value?);
    cx.weight_actions.push(WeightAction {
        at: item.whole_at(),
        table,
        entry: cx.eval.symbols.slot(symbol),
        value: unrounded.map_or_else(|| value.clone(), Expr::constant),
        value_at,
    });
    Some(Action::Weight { entry: id, value })
}
