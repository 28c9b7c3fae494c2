//! Explains the language's own keywords, fields and built-ins. The text comes from the compiler's vocabulary, so it
//! matches the reference.

use wavesmith_compiler::internal::vocabulary::{
    BUILTINS, BlockKind, BuiltinInfo, FieldInfo, MEASURES, StatementInfo,
};
use wavesmith_syntax::{BinaryOp, ExprKind};

use crate::markup::HoverBuilder;

pub(crate) fn field(out: &mut HoverBuilder, info: &FieldInfo) {
    field_meaning(out, info);
    if info.block != BlockKind::Expect {
        out.paragraph(super::values::when_read(info.timing, false));
    }
}

/// All but when it is read, which a hover says of the value as it is written.
pub(super) fn field_meaning(out: &mut HoverBuilder, info: &FieldInfo) {
    out.paragraph(format!("**{}**: {}", info.name, info.description));
    out.paragraph(match info.default {
        Some(default) => format!("If left out: {default}. For example:"),
        None => "It must be given. For example:".to_owned(),
    });
    out.source(&format!("{}: {}", info.name, info.example));
}

pub(crate) fn statement(out: &mut HoverBuilder, info: &StatementInfo) {
    out.paragraph(format!(
        "**{}**: {} For example:",
        info.keyword, info.description
    ));
    out.source(info.example);
}

pub(crate) fn built_in(out: &mut HoverBuilder, info: &BuiltinInfo) {
    out.source(info.signature);
    out.paragraph(info.description);
}

/// Explains a field or keyword that has nothing after it yet.
pub(super) fn word(out: &mut HoverBuilder, within: BlockKind, word: &str) {
    match (within.field(word), within.statement(word)) {
        (Some(info), _) => field(out, info),
        (_, Some(info)) => statement(out, info),
        _ => {}
    }
}

/// Returns false if no built-in has that name.
pub(super) fn built_in_named(
    out: &mut HoverBuilder,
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
    found.inspect(|info| built_in(out, info)).is_some()
}

/// Returns false if the operator needs no explanation.
pub(super) fn operator(out: &mut HoverBuilder, value: &ExprKind) -> bool {
    out.paragraph(match value {
        ExprKind::Draw { .. } => "**A draw**: a random value from the first to the second, both included.",
        ExprKind::Ramp { .. } => "**A ramp**: the value moves from the first to the second as time passes.",
        ExprKind::Binary { op: BinaryOp::Modulo, .. } => {
            "**mod**: what is left over after dividing. `round mod 3 == 0` is true in every third round."
        }
        ExprKind::Binary { op: BinaryOp::And, .. } => "**and**: true when both sides are true.",
        ExprKind::Binary { op: BinaryOp::Or, .. } => "**or**: true when one side is true, or both are.",
        _ => return false,
    });
    true
}
