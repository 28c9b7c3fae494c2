//! Shows the parameters of the function or template whose parentheses the cursor is in, and which one comes next.

use std::ops::Range;

use wavesmith_compiler::internal::vocabulary::{BUILTINS, BuiltinInfo, MEASURES};

use super::completion::{Call, Context, Token};
use crate::analysis::Analysis;
use crate::markup::words::shortened;
use crate::markup::{HoverBuilder, MarkupStyle};
use crate::templates::Template;

/// The characters after which an editor should ask for a signature by itself.
pub const SIGNATURE_TRIGGERS: &[&str] = &["(", ",", ":"];

const MAX_PARAMETER: usize = 60;

/// How a function or a template is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Such as `room(budget, foes: crypt)`.
    pub label: String,
    /// What it does, in the style that was asked for.
    pub documentation: Option<String>,
    /// In order.
    pub parameters: Vec<SignatureParameter>,
    /// The index of the parameter that the cursor is at.
    pub active: Option<usize>,
}

/// One parameter of a [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureParameter {
    /// Its bytes in the label.
    pub range: Range<usize>,
    /// Its `///` comment, in the style that was asked for.
    pub documentation: Option<String>,
}

/// The signature of the innermost call around `offset`. The call may be half typed.
pub fn signature_help(analysis: &Analysis, offset: usize, style: MarkupStyle) -> Option<Signature> {
    let context = Context::at(analysis, analysis.clamp(offset), false)?;
    let is_check = context.before.first() == Some(&Token::Word("check"));
    let measures = if is_check { MEASURES } else { &[] };
    context.calls().find_map(|call| match call.is_use {
        true => Some(of_template(
            analysis,
            Template::named(analysis, call.name)?,
            &call,
            style,
        )),
        false => {
            let mut functions = measures
                .iter()
                .chain(BUILTINS)
                .filter(|it| it.is_function());
            Some(of_function(
                functions.find(|it| it.name == call.name)?,
                &call,
                style,
            ))
        }
    })
}

fn of_function(info: &BuiltinInfo, call: &Call<'_, '_>, style: MarkupStyle) -> Signature {
    let (mut parameters, mut start, mut depth) = (Vec::new(), info.name.len() + 1, 0);
    for (at, sign) in info.signature.char_indices() {
        depth += i32::from(matches!(sign, '(' | '[')) - i32::from(matches!(sign, ')' | ']'));
        if matches!((sign, depth), (',', 1) | (')', 0)) {
            parameters.push(SignatureParameter {
                range: start..at,
                documentation: None,
            });
            start = at + ", ".len();
        }
    }
    let position = call.arguments.len() - 1;
    let takes_more = matches!(info.name, "min" | "max");
    Signature {
        label: info.signature.to_owned(),
        documentation: written(style, |out| out.paragraph(info.description)),
        active: (position < parameters.len() || takes_more)
            .then(|| position.min(parameters.len() - 1)),
        parameters,
    }
}

fn of_template(
    analysis: &Analysis,
    template: Template<'_>,
    call: &Call<'_, '_>,
    style: MarkupStyle,
) -> Signature {
    let mut label = format!("{}(", call.name);
    let mut parameters = Vec::new();
    for it in template.parameters {
        if !parameters.is_empty() {
            label += ", ";
        }
        let start = label.len();
        label += &shortened(
            analysis.sources.slice(template.file.at(it.span)),
            MAX_PARAMETER,
        );
        parameters.push(SignatureParameter {
            range: start..label.len(),
            documentation: written(style, |out| out.doc(it.doc.as_deref())),
        });
    }
    Signature {
        label: label + ")",
        documentation: written(style, |out| out.doc(template.statement.doc.as_deref())),
        parameters,
        active: call.active_parameter(template.parameters),
    }
}

fn written(style: MarkupStyle, write: impl FnOnce(&mut HoverBuilder)) -> Option<String> {
    let mut out = HoverBuilder::new(style);
    write(&mut out);
    (!out.is_empty()).then(|| out.finish())
}
