//! Between a statement's keyword and its block.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BlockKind, ValueType};

use super::context::Token::{self, Sign, Word};
use super::list::List;
use super::values::is_complete;

const REPEATS: &[(&str, &str)] = &[
    ("every", "repeats the rule, with this time between"),
    ("times", "how often it fires in all"),
    ("until", "it stops repeating when this holds"),
];

impl List<'_> {
    pub fn head(&mut self, keyword: &str, head: &[Token<'_>]) {
        match (keyword, head) {
            ("kind" | "volume", [Word(_)]) => {
                self.words(&[("extends", "starts from all that another one has")])
            }
            ("kind", [Word(own), Word("extends")]) => {
                self.names_where(|it| it.kind == SymbolKind::Kind && it.name != *own)
            }
            ("volume", [Word(own), Word("extends")]) => {
                self.names_where(|it| it.kind == SymbolKind::Volume && it.name != *own)
            }
            ("entry" | "boss", []) => self.names(&[SymbolKind::Kind]),
            ("goto", []) => self.names(&[SymbolKind::Segment]),
            ("emit", []) => self.names(&[SymbolKind::Event]),
            ("set", []) => self.names(&[SymbolKind::Signal]),
            ("dismiss", []) => self.names(&[
                SymbolKind::Spawn,
                SymbolKind::Phase,
                SymbolKind::Camp,
                SymbolKind::Kind,
            ]),
            ("on", []) => self.words(&[("death", "when the boss is killed")]),
            ("const" | "signal" | "set", [Word(_), Sign(':'), value @ ..]) => self.any_value(value),
            ("weight", _) => self.weight(head),
            ("phase", [Word(_), Word("for"), value @ ..]) => self.value(ValueType::Duration, value),
            ("phase", [Word(_), value @ ..]) => {
                if value.is_empty() {
                    self.words(&[("for", "starts where the phase above it ends")]);
                }
                self.time_span(value);
            }
            ("segment", [Word(_)]) => self.words(&[("repeat", "runs it for several rounds")]),
            ("segment", [Word(_), Word("repeat"), value @ ..]) => {
                if value.is_empty() {
                    self.words(&[("forever", "its rounds never run out")]);
                }
                self.value(ValueType::Whole, value);
            }
            ("stage", [Word(_)]) => self.words(&[("when", "the stage begins once this holds")]),
            ("stage", [Word(_), Word("when"), value @ ..]) | ("if", value) => {
                self.value(ValueType::Condition, value)
            }
            ("scroll", value) => self.value(ValueType::Rate, value),
            ("at", _) => self.rule(ValueType::Duration, head),
            ("when" | "whenever", _) => self.rule(ValueType::Condition, head),
            ("lull", _) if self.context.within.kind == BlockKind::Phase => self.rest(head),
            ("lull", _) => self.time_span(head),
            ("spawn", _) => self.spawn(head),
            ("check", _) => self.check(head),
            _ => {}
        }
    }

    fn time_span(&mut self, value: &[Token<'_>]) {
        if !is_complete(value) {
            self.value(ValueType::Duration, value);
        }
    }

    fn weight(&mut self, head: &[Token<'_>]) {
        let names = self.analysis.names();
        match head {
            [] => self.names(&[SymbolKind::Table]),
            [Word(table), Sign('.')] => self.names_where(|it| {
                it.kind == SymbolKind::Entry
                    && it
                        .parent
                        .is_some_and(|parent| names.symbol(parent).name == *table)
            }),
            [Word(_), Sign('.'), Word(_), Sign(':'), value @ ..] => {
                self.value(ValueType::Whole, value)
            }
            _ => {}
        }
    }

    fn rule(&mut self, first: ValueType, head: &[Token<'_>]) {
        let clause = head
            .iter()
            .rposition(|it| matches!(it, Word("every" | "times" | "until")));
        let value = &head[clause.map_or(0, |at| at + 1)..];
        let (wanted, next) = match clause.map(|at| head[at]) {
            None => (first, &REPEATS[..1]),
            Some(Word("every")) => (ValueType::Duration, &REPEATS[1..]),
            Some(Word("times")) => (ValueType::Whole, &REPEATS[2..]),
            Some(_) => (ValueType::Condition, &REPEATS[..0]),
        };
        if is_complete(value) && self.context.bracket().is_none() {
            self.words(next);
        }
        self.value(wanted, value);
    }

    fn rest(&mut self, head: &[Token<'_>]) {
        let trigger = head
            .iter()
            .position(|it| matches!(it, Word("after" | "on")));
        match &head[trigger.unwrap_or(head.len())..] {
            [Word("on")] => self.words(&[("clear", "when it has spawned and nothing is alive")]),
            [Word("after"), .., Word("spawn" | "spawns")] | [Word("on"), ..] => {}
            [Word("after"), count @ ..] if is_complete(count) => self.words(&[("spawns", "")]),
            [Word("after"), count @ ..] => self.value(ValueType::Whole, count),
            _ => {
                if is_complete(head) {
                    self.words(&[
                        ("after", "after 12 spawns"),
                        ("on clear", "when it has spawned and nothing is alive"),
                    ]);
                }
                self.value(ValueType::Duration, head);
            }
        }
    }

    fn spawn(&mut self, head: &[Token<'_>]) {
        // The count ends where a whole value is followed by something that does not join it to another.
        let starts_source = |at: &usize| {
            is_complete(&head[..*at])
                && matches!(head[*at], Word(word) if !matches!(word, "to" | "mod" | "and" | "or"))
                    | matches!(head[*at], Sign('['))
        };
        let (count, source) =
            head.split_at((0..head.len()).find(starts_source).unwrap_or(head.len()));
        match source {
            [] if count.is_empty() => {
                self.words(&[("endless", "keeps coming, as support")]);
                self.value(ValueType::Count, count);
            }
            [] if is_complete(count) && self.context.bracket().is_none() => {
                self.names(&[SymbolKind::Kind]);
                self.words(&[("from", "picks each member from a table")]);
            }
            [] => self.value(ValueType::Count, count),
            [Word("from")] => self.names(&[SymbolKind::Table]),
            [.., Sign('[' | ',')] => self.names(&[SymbolKind::Kind]),
            [Word(_)] | [Word("from"), Word(_)] | [.., Sign(']')] => {
                self.words(&[("as", "names this spawn, for conditions such as dead(name)")]);
            }
            _ => {}
        }
    }

    fn check(&mut self, head: &[Token<'_>]) {
        match head
            .iter()
            .position(|it| *it == Word("in"))
            .map(|at| &head[at + 1..])
        {
            Some([.., Word("of")]) => self.words(&[("seeds", "")]),
            Some([.., Word("seeds")]) => {}
            Some(share) if is_complete(share) => self.words(&[("of seeds", "")]),
            Some(share) => self.value(ValueType::Share, share),
            None => {
                if is_complete(head) {
                    self.words(&[("in", "in 95% of seeds")]);
                }
                self.value(ValueType::Condition, head);
            }
        }
    }
}
