//! Bosses, with their stages and `on death`.

use wavesmith::Kind;
use wavesmith::authoring::{Action, BossDef, BossId, Scope, StageDef};
use wavesmith_syntax::Head;

use super::actions::lower_actions;
use super::body::{mapped, report_on_head};
use super::rules::lower_rules;
use super::{Body, Context};
use crate::Code;
use crate::eval::{Amount, Role};
use crate::report::Reports;
use crate::resolve::{Item, Space};
use crate::suggest::did_you_mean;
use crate::vocabulary::{BlockKind, ReadAt};
use crate::words::quoted;

pub(super) fn lower_boss<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) {
    let boss = BossId::from_index(item.index);
    let mut body = Body::open(cx, item, BlockKind::Boss);
    let definition = BossDef {
        // A placeholder lets the stages be checked even so.
        kind: boss_kind(cx, item).unwrap_or_else(|| cx.level.add_placeholder_kind()),
        stages: body
            .items
            .iter()
            .filter_map(|(_, stage)| lower_stage(cx, stage, boss))
            .collect(),
        on_death: lower_on_death(cx, &body, boss),
    };
    cx.level.set_boss(item.index, definition, body.close(cx));
}

/// Fails if the kind is unknown, or already has a boss.
fn boss_kind<'a>(cx: &mut Context<'a>, item: &Item<'a>) -> Option<Kind> {
    let kind = cx.eval.resolve(item.site, item.name(), Space::Kind)?;
    let first = cx.level.first_boss(kind, item.index);
    if first == item.index {
        return Some(kind);
    }
    let first = &cx.program[cx.program.bosses[first]];
    let message = format!("there is already a boss for {}", quoted(&item.name().text));
    let error = Code::DuplicateName
        .error(item.name_at(), message)
        .with_label(mapped(first).name, "it is first declared here")
        .with_help("put all of its stages in one block");
    cx.fail(error)
}

fn lower_stage<'a>(cx: &mut Context<'a>, item: &'a Item<'a>, boss: BossId) -> Option<StageDef> {
    let Head::Stage { condition, .. } = &item.statement.head else {
        return None;
    };
    if item.symbol.is_none() {
        // The resolve pass reported its name. Counting that here marks the boss as faulty.
        cx.reporter().count_error();
    }
    let mut body = Body::open(cx, item, BlockKind::Stage);
    if let Some(condition) = condition {
        body.add_head(
            item,
            "when",
            condition,
            Role::Phrase("a stage's `when`"),
            ReadAt::EachTick.only(),
        );
    }
    let scope = Scope::Stage {
        boss,
        stage: item.index as u32,
    };
    // Its `when` is tested while the stage before runs, or else the boss has no stage.
    let before = (item.index as u32)
        .checked_sub(1)
        .map_or(Scope::Death { boss }, |stage| Scope::Stage { boss, stage });
    let stage = StageDef {
        name: item.full_name.to_owned(),
        when: cx.in_scope(before, |cx| body.formula(cx, "when", Amount::CONDITION)),
        rules: cx.in_scope(scope, |cx| lower_rules(cx, scope, &body)),
    };
    cx.level.map_scope(scope, body.close(cx));
    Some(stage)
}

fn lower_on_death<'a>(cx: &mut Context<'a>, boss_body: &Body<'a>, boss: BossId) -> Vec<Action> {
    let Some(item) = boss_body.single(&mut cx.eval, "on") else {
        return Vec::new();
    };
    if let Head::On { event } = &item.statement.head
        && event.text != "death"
    {
        let written = quoted(&format!("on {}", event.text));
        let message = format!("a boss has `on death`, but no {written}");
        let error = Code::UnknownWord.error(item.site.at(event.span), message);
        let error = match cx.eval.speller.within(&event.text, 2, ["death"]) {
            Some(meant) => did_you_mean(error, meant),
            None => error.with_help("for anything else, use a stage or a `when` rule"),
        };
        report_on_head(cx, item, error);
    }
    let mut body = Body::open(cx, item, BlockKind::Actions);
    let actions = cx.in_scope(Scope::Death { boss }, |cx| lower_actions(cx, &body));
    cx.level.map_scope(Scope::Death { boss }, body.close(cx));
    actions
}
