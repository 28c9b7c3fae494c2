//! Completes the head of a statement, between its keyword and its block. Each statement has its own word order, which the
//! vocabulary does not describe.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BlockKind, ValueType};

use super::context::Token::{self, Sign, Word};
use super::list::CompletionList;
use super::uses;
use super::values::{any_value, is_complete, typed_value};

const REPEATS: &[(&str, &str)] = &[
    ("every", "repeats the rule, with this time between"),
    ("times", "how often it fires in all"),
    ("until", "it stops repeating when this is true"),
];

pub(super) fn complete(list: &mut CompletionList<'_>, keyword: &str, head: &[Token<'_>]) {
    match (keyword, head) {
        ("kind" | "volume", [Word(_)]) => {
            list.words(&[("extends", "copies everything from another one")])
        }
        ("kind", [Word(own), Word("extends")]) => {
            list.names_where(|it| it.kind == SymbolKind::Kind && it.name != *own)
        }
        ("volume", [Word(own), Word("extends")]) => {
            list.names_where(|it| it.kind == SymbolKind::Volume && it.name != *own)
        }
        ("entry" | "boss", []) => list.names(&[SymbolKind::Kind]),
        ("goto", []) => list.names(&[SymbolKind::Segment]),
        ("emit", []) => list.names(&[SymbolKind::Event]),
        ("set", []) => list.names(&[SymbolKind::Signal]),
        ("dismiss", []) => list.names(&[
            SymbolKind::Spawn,
            SymbolKind::Phase,
            SymbolKind::Camp,
            SymbolKind::Kind,
        ]),
        ("on", []) => list.words(&[("death", "when the boss is killed")]),
        ("const" | "signal" | "set", [Word(_), Sign(':'), value @ ..]) => any_value(list, value),
        ("weight", _) => weight(list, head),
        ("phase", [Word(_), Word("for"), value @ ..]) => {
            typed_value(list, ValueType::Duration, value)
        }
        ("phase", [Word(_), value @ ..]) => {
            if value.is_empty() {
                list.words(&[("for", "starts where the phase above it ends")]);
            }
            time_span(list, value);
        }
        ("use", _) => uses::complete(list, head),
        ("template", [.., Sign(':')]) => any_value(list, &[]),
        ("else", []) => list.words(&[("if", "tests another condition")]),
        ("segment", [Word(_)]) if list.context.within.kind != BlockKind::Segment => {
            list.words(&[("repeat", "runs it for several rounds")])
        }
        ("segment", [Word(_), Word("repeat"), value @ ..]) => {
            if value.is_empty() {
                list.words(&[("forever", "repeats without end")]);
            }
            typed_value(list, ValueType::Whole, value);
        }
        ("stage", [Word(_)]) => list.words(&[("when", "the stage begins once this is true")]),
        ("stage", [Word(_), Word("when"), value @ ..])
        | ("if", value)
        | ("else", [Word("if"), value @ ..]) => typed_value(list, ValueType::Condition, value),
        ("scroll", value) => typed_value(list, ValueType::Rate, value),
        ("at", _) => rule(list, ValueType::Duration, head),
        ("when" | "whenever", _) => rule(list, ValueType::Condition, head),
        ("lull", _) if list.context.within.kind == BlockKind::Phase => phase_lull(list, head),
        ("lull", _) => time_span(list, head),
        ("spawn", _) => spawn(list, head),
        ("check", _) => check(list, head),
        _ => {}
    }
}

fn time_span(list: &mut CompletionList<'_>, value: &[Token<'_>]) {
    if !is_complete(value) {
        typed_value(list, ValueType::Duration, value);
    }
}

fn weight(list: &mut CompletionList<'_>, head: &[Token<'_>]) {
    let names = list.analysis.names();
    match head {
        [] => list.names(&[SymbolKind::Table]),
        [Word(table), Sign('.')] => list.names_where(|it| {
            it.kind == SymbolKind::Entry
                && it
                    .parent
                    .is_some_and(|parent| names.symbol(parent).name == *table)
        }),
        [Word(_), Sign('.'), Word(_), Sign(':'), value @ ..] => {
            typed_value(list, ValueType::Whole, value)
        }
        _ => {}
    }
}

fn rule(list: &mut CompletionList<'_>, first: ValueType, head: &[Token<'_>]) {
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
    if is_complete(value) && list.context.bracket().is_none() {
        list.words(next);
    }
    typed_value(list, wanted, value);
}

fn phase_lull(list: &mut CompletionList<'_>, head: &[Token<'_>]) {
    let trigger = head
        .iter()
        .position(|it| matches!(it, Word("after" | "on")));
    match &head[trigger.unwrap_or(head.len())..] {
        [Word("on")] => list.words(&[("clear", "when it has spawned and nothing is alive")]),
        [Word("after"), .., Word("spawn" | "spawns")] | [Word("on"), ..] => {}
        [Word("after"), count @ ..] if is_complete(count) => list.words(&[("spawns", "")]),
        [Word("after"), count @ ..] => typed_value(list, ValueType::Whole, count),
        _ => {
            if is_complete(head) {
                list.words(&[
                    ("after", "after 12 spawns"),
                    ("on clear", "when it has spawned and nothing is alive"),
                ]);
            }
            typed_value(list, ValueType::Duration, head);
        }
    }
}

fn spawn(list: &mut CompletionList<'_>, head: &[Token<'_>]) {
    // The count ends where a whole value is followed by something that does not join it to another.
    let starts_source = |at: &usize| {
        is_complete(&head[..*at])
            && matches!(head[*at], Word(word) if !matches!(word, "to" | "mod" | "and" | "or"))
                | matches!(head[*at], Sign('['))
    };
    let (count, source) = head.split_at((0..head.len()).find(starts_source).unwrap_or(head.len()));
    match source {
        [] if count.is_empty() => {
            list.words(&[("endless", "keeps coming, as support")]);
            typed_value(list, ValueType::Count, count);
        }
        [] if is_complete(count) && list.context.bracket().is_none() => {
            list.names(&[SymbolKind::Kind]);
            list.words(&[("from", "picks each member from a table")]);
        }
        [] => typed_value(list, ValueType::Count, count),
        [Word("from")] => list.names(&[SymbolKind::Table]),
        [.., Sign('[' | ',')] => list.names(&[SymbolKind::Kind]),
        [Word(_)] | [Word("from"), Word(_)] | [.., Sign(']')] => {
            list.words(&[("as", "names this spawn, for conditions such as dead(name)")]);
        }
        _ => {}
    }
}

fn check(list: &mut CompletionList<'_>, head: &[Token<'_>]) {
    match head
        .iter()
        .position(|it| *it == Word("in"))
        .map(|at| &head[at + 1..])
    {
        Some([.., Word("of")]) => list.words(&[("seeds", "")]),
        Some([.., Word("seeds")]) => {}
        Some(share) if is_complete(share) => list.words(&[("of seeds", "")]),
        Some(share) => typed_value(list, ValueType::Share, share),
        None => {
            if is_complete(head) {
                list.words(&[("in", "in 95% of seeds")]);
            }
            typed_value(list, ValueType::Condition, head);
        }
    }
}
