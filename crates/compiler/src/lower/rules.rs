//! `at`, `when` and `whenever`.

use wavesmith::authoring::{Action, Expr, Repeat, Rule, Scope, Trigger};
use wavesmith_syntax::{Head, Statement};

use super::{Body, Lowerer};
use crate::eval::{Amount, Role};
use crate::vocabulary::BlockKind;
use crate::{Code, FileId, Mapped};

/// The rules of one scope, as they are gathered.
#[derive(Default)]
pub(super) struct Rules {
    /// The actions that stand outside any rule.
    bare: Vec<Action>,
    first_bare: Option<Mapped>,
    rules: Vec<(Rule, Mapped)>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_rules(&mut self, scope: Scope, body: &Body<'a>) -> Vec<Rule> {
        let mut rules = Rules::default();
        for (_, statement) in &body.statements {
            self.lower_rule_or_action(statement, &mut rules);
        }
        self.finish_rules(scope, rules)
    }

    /// Passes over any other statement.
    pub(super) fn lower_rule_or_action(&mut self, statement: &'a Statement, rules: &mut Rules) {
        rules.rules.extend(self.rule(statement));
        self.action(statement, &mut rules.bare);
        if !rules.bare.is_empty() {
            rules.first_bare.get_or_insert_with(|| Mapped {
                whole: FileId::ROOT.at(statement.span),
                head: FileId::ROOT.at(statement.head_span),
                name: FileId::ROOT.at(statement.keyword.span),
                ..Mapped::default()
            });
        }
    }

    pub(super) fn finish_rules(&mut self, scope: Scope, gathered: Rules) -> Vec<Rule> {
        let at_start = Rule {
            trigger: Trigger::At,
            head: Expr::constant(0),
            repeat: None,
            actions: gathered.bare,
        };
        let all = gathered
            .first_bare
            .map(|mapped| (at_start, mapped))
            .into_iter()
            .chain(gathered.rules);
        let place = |(index, (rule, mapped))| {
            self.map.rules.insert((scope, index), mapped);
            rule
        };
        all.enumerate().map(place).collect()
    }

    fn rule(&mut self, statement: &'a Statement) -> Option<(Rule, Mapped)> {
        let Head::Rule {
            trigger,
            value,
            every,
            times,
            until,
        } = &statement.head
        else {
            return None;
        };
        let mut body = self.open(FileId::ROOT, statement, None, BlockKind::Actions);
        let (trigger, amount) = match trigger {
            wavesmith_syntax::Trigger::At => (Trigger::At, Amount::Wait),
            wavesmith_syntax::Trigger::When => (Trigger::When, Amount::CONDITION),
            wavesmith_syntax::Trigger::Whenever => (Trigger::Whenever, Amount::CONDITION),
        };
        body.add_head(
            statement,
            "head",
            value,
            Role::Word(&statement.keyword.text),
        );
        let head = self.formula_field(&mut body, "head", amount);

        if let (None, Some(bound)) = (every, times.as_ref().or(until.as_ref())) {
            let word = if times.is_some() { "times" } else { "until" };
            let message = format!("`{word}` limits a rule that repeats, and this one does not");
            let error = Code::MissingEvery
                .error(FileId::ROOT.at(bound.span), message)
                .with_help(format!(
                    "add `every` and a duration before `{word}`, as in `every 5s {word} …`"
                ));
            self.head(statement, |this| this.fail::<()>(error));
        }
        let mut clause = |name, expr: &'a Option<Box<wavesmith_syntax::Expr>>, amount| {
            body.add_head(statement, name, expr.as_deref()?, Role::Word(name));
            self.formula_field(&mut body, name, amount)
        };
        let every = clause("every", every, Amount::Period);
        let times = clause("times", times, Amount::Count(0));
        let until = clause("until", until, Amount::CONDITION);
        let rule = Rule {
            trigger,
            head: head.unwrap_or(Expr::constant(0)),
            repeat: every.map(|every| Repeat {
                every,
                times,
                until,
            }),
            actions: self.actions(&body),
        };
        Some((rule, self.close(body)))
    }
}
