//! `at`, `when` and `whenever`.

use wavesmith::authoring::{Expr, Repeat, Rule, Scope, Trigger};
use wavesmith_syntax::{self as syntax, Head};

use super::actions::{ActionList, lower_actions};
use super::body::{mapped, report_on_head};
use super::{Body, Context, LevelBuilder};
use crate::eval::{Amount, Role};
use crate::resolve::Item;
use crate::vocabulary::{BlockKind, ReadAt, Timing};
use crate::{Code, Mapped};

/// Collects the rules of the level, a segment or a stage.
#[derive(Default)]
pub(super) struct RuleList {
    /// The actions outside any rule. Together they become a first rule, at time 0.
    bare_actions: ActionList,
    first_bare_action: Option<Mapped>,
    rules: Vec<(Rule, Mapped)>,
}

impl RuleList {
    /// Lowers a rule or an action, and ignores any other item.
    pub fn add<'a>(&mut self, cx: &mut Context<'a>, item: &'a Item<'a>) {
        self.rules.extend(lower_rule(cx, item));
        self.bare_actions.add(cx, item);
        if !self.bare_actions.is_empty() {
            self.first_bare_action.get_or_insert_with(|| Mapped {
                name: item.keyword_at(),
                ..mapped(item)
            });
        }
    }

    pub fn finish(self, level: &mut LevelBuilder, scope: Scope) -> Vec<Rule> {
        let at_start = Rule {
            trigger: Trigger::At,
            head: Expr::constant(0),
            repeat: None,
            actions: self.bare_actions.finish(),
        };
        let first = self.first_bare_action.map(|mapped| (at_start, mapped));
        let numbered = first.into_iter().chain(self.rules).enumerate();
        let rules = numbered.map(|(index, (rule, mapped))| {
            level.map_rule(scope, index, mapped);
            rule
        });
        rules.collect()
    }
}

pub(super) fn lower_rules<'a>(cx: &mut Context<'a>, scope: Scope, body: &Body<'a>) -> Vec<Rule> {
    let mut rules = RuleList::default();
    for (_, item) in &body.items {
        rules.add(cx, item);
    }
    rules.finish(&mut cx.level, scope)
}

fn lower_rule<'a>(cx: &mut Context<'a>, item: &'a Item<'a>) -> Option<(Rule, Mapped)> {
    let Head::Rule {
        trigger,
        value,
        every,
        times,
        until,
    } = &item.statement.head
    else {
        return None;
    };
    let mut body = Body::open(cx, item, BlockKind::Actions);
    let (trigger, amount, read) = match trigger {
        syntax::Trigger::At => (Trigger::At, Amount::Wait, ReadAt::ScopeStart),
        syntax::Trigger::When => (Trigger::When, Amount::CONDITION, ReadAt::EachTick),
        syntax::Trigger::Whenever => (Trigger::Whenever, Amount::CONDITION, ReadAt::EachTick),
    };
    body.add_head(
        item,
        "head",
        value,
        Role::Word(&item.statement.keyword.text),
        read.only(),
    );
    let head = body.formula(cx, "head", amount);

    if let (None, Some(bound)) = (every, times.as_ref().or(until.as_ref())) {
        let word = if times.is_some() { "times" } else { "until" };
        let message = format!("`{word}` limits a rule that repeats, and this one does not");
        let help = format!("add `every` and a duration before `{word}`, as in `every 5s {word} …`");
        let error = Code::MissingEvery.error(item.site.at(bound.span), message);
        report_on_head(cx, item, error.with_help(help));
    }
    let mut clause = |name, expr: &'a Option<Box<syntax::Expr>>, amount, timing| {
        body.add_head(item, name, expr.as_deref()?, Role::Word(name), timing);
        body.formula(cx, name, amount)
    };
    let every = clause("every", every, Amount::Period, Timing::RULE_EVERY);
    let times = clause("times", times, Amount::Count(0), ReadAt::RuleStart.only());
    let until = clause("until", until, Amount::CONDITION, ReadAt::EachTick.only());
    let rule = Rule {
        trigger,
        head: head.unwrap_or(Expr::constant(0)),
        repeat: every.map(|every| Repeat {
            every,
            times,
            until,
        }),
        actions: lower_actions(cx, &body),
    };
    Some((rule, body.close(cx)))
}
