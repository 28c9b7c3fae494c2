//! The actions that a rule runs.

use wavesmith::authoring::{Action, EmitDef, Expr, TableId};
use wavesmith_syntax::{Head, Name};

use super::formulas::formula;
use super::properties::lower_properties;
use super::segments::lower_scroll;
use super::spawns::lower_spawn;
use super::{Body, Context};
use crate::eval::{Amount, Node, Role};
use crate::report::Reports;
use crate::resolve::{Item, Search, Space};
use crate::vocabulary::BlockKind;

pub(super) fn lower_actions<'a>(cx: &mut Context<'a>, body: &Body<'a>) -> Vec<Action> {
    let mut actions = Vec::new();
    for (_, item) in &body.items {
        lower_action(cx, item, &mut actions);
    }
    actions
}

/// Appends what an action does, and ignores any other item.
pub(super) fn lower_action<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    actions: &mut Vec<Action>,
) {
    let (site, damaged) = (item.site, item.statement.damaged);
    let node = |expr| Node::new(site, expr, Role::Word(&item.statement.keyword.text));
    let action = match &item.statement.head {
        Head::If { condition } => return lower_if(cx, item, node(condition), actions),
        Head::Spawn {
            count,
            source,
            alias,
        } => Some(lower_spawn(cx, item, count, source, alias.as_ref())),
        Head::Emit { name } => emit(cx, item, name),
        Head::Dismiss { target } => cx
            .muted_if(damaged, |cx| cx.eval.subject(site, site.scope, target))
            .map(Action::Dismiss),
        Head::Set { signal, value } => cx.muted_if(damaged, |cx| set(cx, signal, node(value))),
        Head::Weight {
            table,
            entry,
            value,
        } => cx.muted_if(damaged, |cx| weight(cx, table, entry, node(value))),
        Head::Scroll { speed } => cx
            .muted_if(damaged, |cx| lower_scroll(cx, node(speed)))
            .map(Action::Scroll),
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
        | Head::Else { .. }
        | Head::Template { .. }
        | Head::Use { .. }
        | Head::Group => None,
    };
    actions.extend(action);
}

/// Actions are a flat list, in which an `if` says how many of the next ones it guards.
fn lower_if<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    condition: Node<'a>,
    actions: &mut Vec<Action>,
) {
    let condition = cx.muted_if(item.statement.damaged, |cx| {
        formula(cx, condition, Amount::CONDITION)
    });
    let body = Body::open(cx, item, BlockKind::Actions);
    let guarded = lower_actions(cx, &body);
    actions.push(Action::If {
        condition: condition.unwrap_or(Expr::constant(true)),
        length: guarded.len() as u32,
    });
    actions.extend(guarded);
}

fn emit<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, name: &Name) -> Option<Action> {
    let mut values = Vec::new();
    let written = lower_properties(cx, &item.block, Some(&mut values));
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

fn weight<'a>(cx: &mut Context<'a>, table: &Name, entry: &Name, value: Node<'a>) -> Option<Action> {
    let site = value.site;
    let value = formula(cx, value, Amount::Count(0));
    let table: TableId = cx.eval.resolve(site, table, Space::Table)?;
    let entries = Search::Within(cx.program[cx.program.tables[table.index()]].site.scope);
    let entry = cx.eval.lookup(site, entry, entries, Space::Entry)?;
    Some(Action::Weight {
        entry: cx.level.so_far().tables[table].entries[cx.eval.symbols.slot(entry)]
            .plain
            .id,
        value: value?,
    })
}
