//! Converts the plain data of `wavesmith_ide` to the protocol's types. Nothing here knows the language.

pub(crate) mod completion;
pub(crate) mod diagnostics;
pub(crate) mod edits;
mod markup;
pub(crate) mod semantic_tokens;
pub(crate) mod signature;
pub(crate) mod symbols;

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, FoldingRange, FoldingRangeKind, Hover, HoverContents,
    InlayHint, InlayHintKind, InlayHintLabel, InlayHintTooltip,
};
use wavesmith_ide::{self as ide, Span};

use crate::client::Client;
use crate::snapshot::Snapshot;

pub(crate) fn hover(snapshot: &Snapshot, client: Client, hover: ide::Hover) -> Hover {
    Hover {
        contents: HoverContents::Markup(markup::content(client.hover_style, hover.text)),
        range: Some(snapshot.range(hover.span)),
    }
}

pub(crate) fn highlights(
    snapshot: &Snapshot,
    found: Vec<ide::Highlight>,
) -> Vec<DocumentHighlight> {
    let convert = |highlight: ide::Highlight| DocumentHighlight {
        range: snapshot.range(highlight.span),
        kind: Some(match highlight.is_declaration {
            true => DocumentHighlightKind::WRITE,
            false => DocumentHighlightKind::READ,
        }),
    };
    found.into_iter().map(convert).collect()
}

pub(crate) fn folds(found: Vec<ide::Fold>) -> Vec<FoldingRange> {
    let convert = |fold: ide::Fold| FoldingRange {
        start_line: fold.start_line,
        end_line: fold.end_line,
        kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
        ..Default::default()
    };
    found.into_iter().map(convert).collect()
}

pub(crate) fn inlay_hints(snapshot: &Snapshot, found: Vec<ide::InlayHint>) -> Vec<InlayHint> {
    let convert = |hint: ide::InlayHint| InlayHint {
        position: snapshot.range(Span::at(hint.offset)).end,
        label: InlayHintLabel::String(hint.label),
        kind: hint.is_parameter.then_some(InlayHintKind::PARAMETER),
        text_edits: None,
        tooltip: Some(InlayHintTooltip::String(hint.tooltip.to_owned())),
        padding_left: (!hint.is_parameter).then_some(true),
        padding_right: hint.is_parameter.then_some(true),
        data: None,
    };
    found.into_iter().map(convert).collect()
}
