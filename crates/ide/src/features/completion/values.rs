//! Completes a value with the names, built-ins, units and operators that suit its type. Fields and heads share it.

use std::collections::BTreeSet;

use wavesmith::authoring::{PropertyValue, Term, Unit};
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{
    BUILTINS, BlockKind, BuiltinInfo, MEASURES, ReadAt, ValueType,
};

use super::context::{Context, Token, Typing};
use super::item::CompletionKind;
use super::list::CompletionList;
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

pub(super) fn field_value(list: &mut CompletionList<'_>, name: &str, value: &[Token<'_>]) {
    let within = list.context.within.kind;
    let Some(info) = within.field(name) else {
        return any_value(list, value);
    };
    match (info.value, value) {
        (ValueType::Name(kind), []) => list.names(&[kind]),
        (ValueType::Word(words), []) => {
            list.words(&Vec::from_iter(words.iter().map(|&word| (word, ""))))
        }
        (ValueType::Tags, [] | [.., Token::Sign('[' | ',')]) => {
            list.names_where(|it| {
                it.kind == SymbolKind::Tag && !value.contains(&Token::Word(&it.name))
            });
        }
        (ValueType::Spots, []) => list.names(&[SymbolKind::Spots, SymbolKind::Volume]),
        (ValueType::Switch, []) => {
            list.words(SWITCHES);
            list.names(&[SymbolKind::Constant]);
        }
        (ValueType::Property, []) => properties(list, true),
        (ValueType::Player, []) => list.words(PLAYERS),
        (ValueType::Player, [Token::Word("lifetime")]) => {
            typed_value(list, ValueType::Duration, &[])
        }
        (ValueType::Player, [Token::Word(_)]) => typed_value(list, ValueType::Rate, &[]),
        (
            ValueType::Name(_)
            | ValueType::Word(_)
            | ValueType::Tags
            | ValueType::Player
            | ValueType::Property
            | ValueType::Text,
            _,
        ) => {}
        (wanted, _) => typed_value(list, wanted, value),
    }
}

/// A constant, a signal or a property, which may be of any type.
pub(super) fn any_value(list: &mut CompletionList<'_>, value: &[Token<'_>]) {
    if value.is_empty() {
        list.words(SWITCHES);
    }
    add_units(list, &[DURATIONS, RATES, SHARES].concat());
    typed_value(list, ValueType::Number, value);
}

pub(super) fn typed_value(list: &mut CompletionList<'_>, wanted: ValueType, value: &[Token<'_>]) {
    let is_check = list.context.before.first() == Some(&Token::Word("check"));
    let built_ins = if is_check { MEASURES } else { BUILTINS };
    if let Some((Token::Sign('('), Some(Token::Word(function)))) = list.context.bracket()
        && let Some(info) = built_ins
            .iter()
            .find(|it| it.name == function && !it.names.is_empty())
    {
        return list.names(info.names);
    }
    let call = list.context.calls().next();
    let wanted = match call.map(|it| (it.name, it.arguments.len())) {
        Some(("base", _)) => return properties(list, false),
        Some(("held" | "if", 1)) => ValueType::Condition,
        _ => wanted,
    };
    let is_in_steps = value.contains(&Token::Word("in"));
    match wanted {
        _ if is_in_steps => {}
        _ if value.contains(&Token::Word("over")) => add_units(list, DURATIONS),
        ValueType::Duration => add_units(list, DURATIONS),
        ValueType::Rate | ValueType::RateRamp => add_units(list, RATES),
        ValueType::Share => add_units(list, SHARES),
        ValueType::Condition => add_units(list, &[DURATIONS, SHARES].concat()),
        _ => {}
    }
    if list.context.typing != Typing::Word || list.context.is_auto_triggered {
        return;
    }
    match is_complete(value) {
        true => operators(list, wanted, value),
        false => operands(list, wanted, built_ins),
    }
}

/// The properties of kinds that `spend`, or else `base`, can take.
fn properties(list: &mut CompletionList<'_>, is_price: bool) {
    let is_usable = |value: &PropertyValue| match value {
        PropertyValue::Scalar(Unit::Number, Term::Fixed(_)) => true,
        PropertyValue::Scalar(..) | PropertyValue::Draw { .. } => !is_price,
        _ => false,
    };
    let all = list
        .analysis
        .blueprint()
        .kinds
        .iter()
        .flat_map(|it| &it.properties);
    let mut names: BTreeSet<_> = all
        .filter(|it| is_usable(&it.value))
        .map(|it| it.name.as_str())
        .collect();
    names.extend(is_price.then_some("cost"));
    for name in names
        .into_iter()
        .filter(|_| list.context.typing == Typing::Word)
    {
        list.add(name, CompletionKind::Property, name);
    }
}

/// What the value at the cursor may hold.
struct Allowed {
    /// Signals, `time` and all else that is only known as the level plays.
    play: bool,
    live: bool,
    base: bool,
}

impl Allowed {
    fn at(context: &Context<'_>) -> Self {
        let (within, is_live) = (
            context.within,
            context.before.contains(&Token::Word("live")),
        );
        let keyword = within.owner.map(|it| it.keyword.text.as_str());
        let only = |play| Self {
            play,
            live: false,
            base: false,
        };
        let all = Self {
            play: true,
            live: !is_live,
            base: true,
        };
        match context.before[..] {
            [Token::Word(name), Token::Sign(':'), ..] => {
                match within.kind.field(name).map(|it| it.timing) {
                    Some(timing) => Self {
                        live: timing.live.is_some() && !is_live,
                        ..only(timing.read != ReadAt::Build || is_live)
                    },
                    None if keyword == Some("with") => all,
                    None => only(within.kind != BlockKind::Signals && keyword != Some("kind")),
                }
            }
            [Token::Word("const" | "use" | "template"), ..] => all,
            [Token::Word("signal" | "phase" | "check"), ..] => only(false),
            _ => {
                let mut clauses = context
                    .before
                    .iter()
                    .filter(|it| matches!(it, Token::Word("every" | "times" | "until")));
                Self {
                    live: clauses.next_back() == Some(&Token::Word("every")) && !is_live,
                    ..only(true)
                }
            }
        }
    }

    fn has(&self, built_in: &str) -> bool {
        match built_in {
            "min" | "max" | "floor" | "ceil" | "pow" | "if" | "nth" | "curve" => true,
            "live" => self.live,
            "once" => self.live && self.play,
            "base" => self.base,
            _ => self.play,
        }
    }
}

fn operands(list: &mut CompletionList<'_>, wanted: ValueType, built_ins: &[BuiltinInfo]) {
    let allowed = Allowed::at(list.context);
    list.names(match allowed.play {
        true => &[SymbolKind::Constant, SymbolKind::Signal],
        false => &[SymbolKind::Constant],
    });
    let is_condition = wanted == ValueType::Condition;
    for info in built_ins
        .iter()
        .filter(|it| MEASURES.contains(it) || allowed.has(it.name))
    {
        let documentation = list.documentation(|out| hover::built_in(out, info));
        let item = match info.is_function() && !list.rest_of_line().starts_with('(') {
            true => list.add_snippet(
                info.signature,
                CompletionKind::Function,
                &format!("{}($1)", info.name),
                &format!("{}(", info.name),
            ),
            false => list.add(info.signature, CompletionKind::Variable, info.name),
        };
        item.filter_text = Some(info.name.to_owned());
        item.documentation = documentation;
    }
    if is_condition {
        list.words(&[("not", "true when what follows is false")]);
    }
}

fn operators(list: &mut CompletionList<'_>, wanted: ValueType, value: &[Token<'_>]) {
    let is_ramp = value.contains(&Token::Operator("->"));
    match wanted {
        ValueType::Condition => list.words(&[
            ("and", "both must be true"),
            ("or", "at least one must be true"),
        ]),
        ValueType::NumberRamp | ValueType::RateRamp if value.contains(&Token::Word("in")) => {
            list.words(&[("steps", "")])
        }
        ValueType::NumberRamp | ValueType::RateRamp if is_ramp => {
            let item = list.add_snippet("in", CompletionKind::Keyword, "in ${1:4} steps", "in");
            item.detail = Some("in 4 steps: changes in steps, not smoothly".to_owned());
        }
        ValueType::NumberRamp | ValueType::RateRamp => {
            list.words(&[("->", "a ramp to another value")])
        }
        ValueType::Rate if is_ramp => list.words(&[("over", "how long the change takes")]),
        ValueType::Count | ValueType::Duration if !value.contains(&Token::Word("to")) => {
            list.words(&[("to", "a random draw up to another value")]);
        }
        _ => {}
    }
}

/// Each item is the whole number with a unit, since editors do not agree on where a word starts in `30/m`.
fn add_units(list: &mut CompletionList<'_>, units: &[(&str, &str)]) {
    let Some((digits, span)) = list.context.number(list.analysis.text()) else {
        return;
    };
    let typed = list.context.typed;
    list.replace(span);
    for (unit, detail) in units {
        let text = format!("{digits}{unit}");
        list.add(&text, CompletionKind::Unit, &text).detail = Some((*detail).to_owned());
    }
    list.replace(typed);
}
