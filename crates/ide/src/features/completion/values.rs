//! Within a value: names, built-ins, units and the words that join values.

use lsp_types::CompletionItemKind;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{
    BUILTINS, BlockKind, BuiltinInfo, MEASURES, ValueType,
};

use super::context::{Token, Typing};
use super::list::List;
use crate::features::hover;

const DURATIONS: &[(&str, &str)] = &[
    ("s", "seconds"),
    ("min", "minutes"),
    ("ms", "milliseconds"),
    ("h", "hours"),
    ("t", "ticks"),
];
const RATES: &[(&str, &str)] = &[("/min", "a minute"), ("/s", "a second"), ("/h", "an hour")];
const SHARES: &[(&str, &str)] = &[("%", "percent")];
const PLAYERS: &[(&str, &str)] = &[
    ("kills", "kills so many a second, as in kills 2/s"),
    (
        "lifetime",
        "kills each member so long after it spawned, as in lifetime 4s",
    ),
    ("damage", "takes so much hp a second, as in damage 50/s"),
    ("instant", "kills each member at once"),
    ("idle", "kills nothing"),
];
const SWITCHES: &[(&str, &str)] = &[("true", ""), ("false", "")];

/// Whether these tokens are a whole value, so that what follows must join it to another.
pub(super) fn is_complete(value: &[Token<'_>]) -> bool {
    match value.last() {
        Some(Token::Word(word)) => {
            !matches!(*word, "and" | "or" | "not" | "to" | "mod" | "in" | "over")
        }
        Some(Token::Literal | Token::Sign(')' | ']')) => true,
        _ => false,
    }
}

impl List<'_> {
    pub fn field_value(&mut self, name: &str, value: &[Token<'_>]) {
        let within = self.context.within.kind;
        let Some(info) = within.field(name) else {
            return self.any_value(value);
        };
        match (info.value, value) {
            (ValueType::Name(kind), []) => self.names(&[kind]),
            (ValueType::Word(words), []) => {
                self.words(&Vec::from_iter(words.iter().map(|&word| (word, ""))))
            }
            (ValueType::Tags, [] | [.., Token::Sign('[' | ',')]) => {
                self.names_where(|it| {
                    it.kind == SymbolKind::Tag && !value.contains(&Token::Word(&it.name))
                });
            }
            (ValueType::Spots, []) => self.names(&[SymbolKind::Spots, SymbolKind::Volume]),
            (ValueType::Switch, []) => {
                self.words(SWITCHES);
                self.names(&[SymbolKind::Constant]);
            }
            (ValueType::Player, []) => self.words(PLAYERS),
            (ValueType::Player, [Token::Word("lifetime")]) => self.value(ValueType::Duration, &[]),
            (ValueType::Player, [Token::Word(_)]) => self.value(ValueType::Rate, &[]),
            (
                ValueType::Name(_)
                | ValueType::Word(_)
                | ValueType::Tags
                | ValueType::Player
                | ValueType::Text,
                _,
            ) => {}
            (wanted, _) => self.value(wanted, value),
        }
    }

    /// A constant, a signal or a property, which may be of any type.
    pub fn any_value(&mut self, value: &[Token<'_>]) {
        if value.is_empty() {
            self.words(SWITCHES);
        }
        self.units(&[DURATIONS, RATES, SHARES].concat());
        self.value(ValueType::Number, value);
    }

    pub fn value(&mut self, wanted: ValueType, value: &[Token<'_>]) {
        let is_check = self.context.before.first() == Some(&Token::Word("check"));
        let built_ins = if is_check { MEASURES } else { BUILTINS };
        if let Some((Token::Sign('('), Some(Token::Word(function)))) = self.context.bracket()
            && let Some(info) = built_ins
                .iter()
                .find(|it| it.name == function && !it.names.is_empty())
        {
            return self.names(info.names);
        }
        let is_in_steps = value.contains(&Token::Word("in"));
        match wanted {
            _ if is_in_steps => {}
            _ if value.contains(&Token::Word("over")) => self.units(DURATIONS),
            ValueType::Duration => self.units(DURATIONS),
            ValueType::Rate | ValueType::RateRamp => self.units(RATES),
            ValueType::Share => self.units(SHARES),
            ValueType::Condition => self.units(&[DURATIONS, SHARES].concat()),
            _ => {}
        }
        if self.context.typing != Typing::Word || self.context.is_unasked {
            return;
        }
        match is_complete(value) {
            true => self.joiners(wanted, value),
            false => self.operands(wanted, built_ins),
        }
    }

    fn operands(&mut self, wanted: ValueType, built_ins: &[BuiltinInfo]) {
        use BlockKind::*;
        let is_fixed = matches!(
            self.context.within.kind,
            Table | EntryLine | Cycle | Leash | Volume | Sphere | Prism | Expect | Signals
        ) || matches!(
            self.context.before.first(),
            Some(Token::Word("const" | "signal" | "tick_rate" | "phase"))
        );
        self.names(if is_fixed {
            &[SymbolKind::Constant]
        } else {
            &[SymbolKind::Constant, SymbolKind::Signal]
        });
        let is_condition = wanted == ValueType::Condition;
        let is_arithmetic = |it: &BuiltinInfo| matches!(it.name, "min" | "max" | "floor" | "ceil");
        for info in built_ins
            .iter()
            .filter(|it| is_condition || !is_fixed || is_arithmetic(it))
        {
            let documentation = self.documentation(|card| hover::built_in(card, info));
            let item = match info.is_function() && !self.rest_of_line().starts_with('(') {
                true => self.add_snippet(
                    info.signature,
                    CompletionItemKind::FUNCTION,
                    &format!("{}($1)", info.name),
                    &format!("{}(", info.name),
                ),
                false => self.add(info.signature, CompletionItemKind::VARIABLE, info.name),
            };
            item.filter_text = Some(info.name.to_owned());
            item.documentation = documentation;
        }
        if is_condition {
            self.words(&[("not", "holds when what follows does not")]);
        }
    }

    fn joiners(&mut self, wanted: ValueType, value: &[Token<'_>]) {
        let is_ramp = value.contains(&Token::Operator("->"));
        match wanted {
            ValueType::Condition => {
                self.words(&[("and", "both must hold"), ("or", "either may hold")])
            }
            ValueType::NumberRamp | ValueType::RateRamp if value.contains(&Token::Word("in")) => {
                self.words(&[("steps", "")])
            }
            ValueType::NumberRamp | ValueType::RateRamp if is_ramp => {
                let item =
                    self.add_snippet("in", CompletionItemKind::KEYWORD, "in ${1:4} steps", "in");
                item.detail = Some("in 4 steps: a staircase in place of a slope".to_owned());
            }
            ValueType::NumberRamp | ValueType::RateRamp => {
                self.words(&[("->", "a ramp to another value")])
            }
            ValueType::Rate if is_ramp => self.words(&[("over", "how long the change takes")]),
            ValueType::Count | ValueType::Duration if !value.contains(&Token::Word("to")) => {
                self.words(&[("to", "a random draw up to another value")]);
            }
            _ => {}
        }
    }

    /// Each item is the whole number with a unit, since editors do not agree on where a word starts in `30/m`.
    pub fn units(&mut self, units: &[(&str, &str)]) {
        let Some((digits, span)) = self.context.number(self.analysis.text()) else {
            return;
        };
        let typed = self.context.typed;
        self.replace(span);
        for (unit, detail) in units {
            let text = format!("{digits}{unit}");
            self.add(&text, CompletionItemKind::UNIT, &text).detail = Some((*detail).to_owned());
        }
        self.replace(typed);
    }
}
