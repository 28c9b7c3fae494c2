//! What statements say between their keyword and their block.

use smol_str::SmolStr;
use wavesmith_grammar::Rule;

use super::{Lowering, Pairs, next_if};
use crate::error::syntax_error;
use crate::{
    Code, Count, Expr, ExprKind, Head, LullTrigger, Name, Repeat, Source, Span, Timing, Trigger,
    words,
};

impl<'a> Lowering<'a> {
    pub(super) fn head(&mut self, rule: Rule, pairs: &mut Pairs<'a>) -> Head {
        match rule {
            Rule::import => Head::Import {
                path: self.quoted(pairs, "a path in quotes"),
            },
            Rule::constant => Head::Const {
                name: self.name(pairs),
                value: self.definition(pairs),
            },
            Rule::signal => Head::Signal {
                name: self.name(pairs),
                value: self.definition(pairs),
            },
            Rule::spots => Head::Spots {
                name: self.name(pairs),
                value: self.definition(pairs),
            },
            Rule::kind => Head::Kind {
                name: self.name(pairs),
                parent: self.named(pairs, Rule::EXTENDS),
            },
            Rule::table => Head::Table {
                name: self.name(pairs),
            },
            Rule::entry => Head::Entry {
                name: self.name(pairs),
            },
            Rule::phase => Head::Phase {
                name: self.name(pairs),
                timing: self.timing(pairs),
            },
            Rule::lull => Head::Lull {
                time: self.expression(pairs),
                trigger: self.lull_trigger(pairs),
            },
            Rule::segment => Head::Segment {
                name: self.name(pairs),
                repeat: self.repeat(pairs),
            },
            Rule::boss => Head::Boss {
                name: self.name(pairs),
            },
            Rule::stage => Head::Stage {
                name: self.name(pairs),
                condition: self.clause(pairs, Rule::WHEN),
            },
            Rule::on => Head::On {
                event: self.label(pairs, Some("an event")),
            },
            Rule::camp => Head::Camp {
                name: self.name(pairs),
            },
            Rule::volume => Head::Volume {
                name: self.name(pairs),
                parent: self.named(pairs, Rule::EXTENDS),
            },
            Rule::expect => Head::Expect {
                title: self.quoted(pairs, "a title in quotes"),
            },
            Rule::check => self.check(pairs),
            Rule::trigger => Head::Rule {
                trigger: match self.keyword {
                    "at" => Trigger::At,
                    "when" => Trigger::When,
                    _ => Trigger::Whenever,
                },
                value: self.expression(pairs),
                every: self.clause(pairs, Rule::EVERY).map(Box::new),
                times: self.clause(pairs, Rule::TIMES).map(Box::new),
                until: self.clause(pairs, Rule::UNTIL).map(Box::new),
            },
            Rule::condition => Head::If {
                condition: self.expression(pairs),
            },
            Rule::else_if | Rule::otherwise => Head::Else {
                condition: self.clause(pairs, Rule::IF),
            },
            Rule::template => self.template(pairs),
            Rule::use_template => self.use_template(pairs),
            Rule::spawn => Head::Spawn {
                count: self.count(pairs),
                source: self.source(pairs),
                alias: self.named(pairs, Rule::AS),
            },
            Rule::dismiss => Head::Dismiss {
                target: self.name(pairs),
            },
            Rule::emit => Head::Emit {
                name: self.name(pairs),
            },
            Rule::set => Head::Set {
                signal: self.name(pairs),
                value: self.definition(pairs),
            },
            Rule::weight => Head::Weight {
                table: self.label(pairs, Some("a table")),
                entry: self.label(pairs, Some("a dot and an entry")),
                value: self.definition(pairs),
            },
            Rule::scroll => Head::Scroll {
                speed: self.value(pairs),
            },
            Rule::checkpoint => Head::Checkpoint {
                name: self.name(pairs),
            },
            Rule::goto => Head::Goto {
                segment: self.name(pairs),
            },
            _ => Head::Group,
        }
    }

    /// The next word. `expected` says what it is for, if it can be missing.
    pub(super) fn label(&mut self, pairs: &mut Pairs<'a>, expected: Option<&str>) -> Name {
        match pairs.next() {
            Some(pair) if pair.as_rule() != Rule::missing => self.word(&pair),
            missing => Name {
                span: self.expected(missing, expected.unwrap_or("a word")),
                text: SmolStr::default(),
            },
        }
    }

    pub(super) fn name(&mut self, pairs: &mut Pairs<'a>) -> Name {
        let name = self.label(pairs, Some("a name"));
        if words::is_reserved(&name.text) {
            let message = format!(
                "`{}` is part of the language, so it cannot be a name",
                name.text
            );
            self.fault(
                syntax_error(Code::BadName, name.span, message).with_help("choose another name"),
            );
        }
        name
    }

    /// Takes the keyword if it comes next.
    pub(super) fn keyword(&mut self, pairs: &mut Pairs<'a>, keyword: Rule) -> Option<Span> {
        next_if(pairs, keyword).map(|pair| self.take(&pair))
    }

    pub(super) fn named(&mut self, pairs: &mut Pairs<'a>, keyword: Rule) -> Option<Name> {
        self.keyword(pairs, keyword).map(|_| self.name(pairs))
    }

    pub(super) fn clause(&mut self, pairs: &mut Pairs<'a>, keyword: Rule) -> Option<Expr> {
        self.keyword(pairs, keyword).map(|_| self.expression(pairs))
    }

    fn quoted(&mut self, pairs: &mut Pairs<'a>, expected: &str) -> Expr {
        self.hole(pairs, expected)
            .unwrap_or_else(|| self.expression(pairs))
    }

    fn definition(&mut self, pairs: &mut Pairs<'a>) -> Expr {
        let after_colon = pairs.peek().is_some_and(|pair| self.follows(&pair, ":"));
        let hole = if after_colon {
            None
        } else {
            self.hole(pairs, "a colon and a value")
        };
        hole.unwrap_or_else(|| self.value(pairs))
    }

    fn timing(&mut self, pairs: &mut Pairs<'a>) -> Option<Timing> {
        pairs.peek()?;
        Some(
            self.clause(pairs, Rule::FOR)
                .map_or_else(|| Timing::Span(self.expression(pairs)), Timing::For),
        )
    }

    fn lull_trigger(&mut self, pairs: &mut Pairs<'a>) -> Option<LullTrigger> {
        if let Some(count) = self.clause(pairs, Rule::AFTER) {
            self.label(pairs, Some("`spawns`"));
            return Some(LullTrigger::After(count));
        }
        let on = self.keyword(pairs, Rule::ON)?;
        Some(LullTrigger::OnClear(
            on.to(self.label(pairs, Some("`clear`")).span),
        ))
    }

    fn repeat(&mut self, pairs: &mut Pairs<'a>) -> Option<Repeat> {
        self.keyword(pairs, Rule::REPEAT)?;
        if let Some(forever) = self.keyword(pairs, Rule::FOREVER) {
            return Some(Repeat::Forever(forever));
        }
        Some(Repeat::Times(
            self.hole(pairs, "a number or `forever`")
                .unwrap_or_else(|| self.expression(pairs)),
        ))
    }

    fn check(&mut self, pairs: &mut Pairs<'a>) -> Head {
        let condition = self.expression(pairs);
        let share = self.clause(pairs, Rule::IN);
        if share.is_some() {
            self.label(pairs, Some("`of seeds`"));
            self.label(pairs, Some("`seeds`"));
        }
        Head::Check { condition, share }
    }

    fn count(&mut self, pairs: &mut Pairs<'a>) -> Count {
        match self.keyword(pairs, Rule::ENDLESS) {
            Some(endless) => Count::Endless(endless),
            None => Count::Value(
                self.hole(pairs, "how many to spawn")
                    .unwrap_or_else(|| self.expression(pairs)),
            ),
        }
    }

    fn source(&mut self, pairs: &mut Pairs<'a>) -> Source {
        if self.keyword(pairs, Rule::FROM).is_some() {
            return Source::Table(self.label(pairs, Some("a table")));
        }
        let Some(list) = next_if(pairs, Rule::list) else {
            let missing = pairs
                .peek()
                .is_some_and(|pair| pair.as_rule() == Rule::missing);
            return Source::Kind(if missing {
                self.label(pairs, Some("a kind to spawn"))
            } else {
                self.name(pairs)
            });
        };
        let span = self.span(&list);
        let kinds = self
            .elements(list)
            .0
            .into_iter()
            .map(|element| match element.kind {
                ExprKind::Name(name) => name,
                _ => {
                    let error = syntax_error(
                        Code::MissingPart,
                        element.span,
                        "expected the name of a kind",
                    );
                    self.fault(
                        error.with_help("a squad lists kinds, as in `spawn 1 [heavy, medic]`"),
                    );
                    Name {
                        span: element.span,
                        text: SmolStr::default(),
                    }
                }
            });
        Source::Squad {
            kinds: kinds.collect(),
            span,
        }
    }
}
