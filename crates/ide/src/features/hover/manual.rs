//! What the language's own words mean, from the compiler's vocabulary.

use wavesmith_compiler::internal::vocabulary::{
    BUILTINS, BlockKind, BuiltinInfo, FieldInfo, MEASURES, StatementInfo,
};
use wavesmith_syntax::{BinaryOp, ExprKind};

use crate::card::Card;

pub(crate) fn field(card: &mut Card, info: &FieldInfo) {
    card.say(format!("**{}**: {}", info.name, info.description));
    card.say(match info.default {
        Some(default) => format!("If left out: {default}. For example:"),
        None => "It must be given. For example:".to_owned(),
    });
    card.source(&format!("{}: {}", info.name, info.example));
}

pub(crate) fn statement(card: &mut Card, info: &StatementInfo) {
    card.say(format!(
        "**{}**: {} For example:",
        info.keyword, info.description
    ));
    card.source(info.example);
}

pub(crate) fn built_in(card: &mut Card, info: &BuiltinInfo) {
    card.source(info.signature);
    card.say(info.description);
}

/// A word with nothing after it yet.
pub(super) fn word(card: &mut Card, within: BlockKind, word: &str) {
    match (within.field(word), within.statement(word)) {
        (Some(info), _) => field(card, info),
        (_, Some(info)) => statement(card, info),
        _ => {}
    }
}

/// False if there is none of that name.
pub(super) fn built_in_named(
    card: &mut Card,
    within: BlockKind,
    name: &str,
    is_called: bool,
) -> bool {
    let measures = if within == BlockKind::Expect {
        MEASURES
    } else {
        &[]
    };
    let found = measures
        .iter()
        .chain(BUILTINS)
        .find(|it| it.name == name && it.is_function() == is_called);
    found.inspect(|info| built_in(card, info)).is_some()
}

/// False if it needs no explaining.
pub(super) fn operator(card: &mut Card, value: &ExprKind) -> bool {
    card.say(match value {
        ExprKind::Draw { .. } => "**A draw**: a random value from the first to the second, both included.",
        ExprKind::Ramp { .. } => "**A ramp**: the value moves from the first to the second as time passes.",
        ExprKind::Binary { op: BinaryOp::Modulo, .. } => {
            "**mod**: what is left over after dividing. `round mod 3 == 0` holds in every third round."
        }
        ExprKind::Binary { op: BinaryOp::And, .. } => "**and**: holds when both sides do.",
        ExprKind::Binary { op: BinaryOp::Or, .. } => "**or**: holds when either side does, or both.",
        _ => return false,
    });
    true
}
