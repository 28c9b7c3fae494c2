//! Labels the text of a hover or of documentation with its format.

use lsp_types::{Documentation, MarkupContent, MarkupKind};
use wavesmith_ide::MarkupStyle;

pub(super) fn content(style: MarkupStyle, value: String) -> MarkupContent {
    let kind = match style.plain_text {
        true => MarkupKind::PlainText,
        false => MarkupKind::Markdown,
    };
    MarkupContent { kind, value }
}

/// Plain text is a bare string, which every editor takes.
pub(super) fn documentation(style: MarkupStyle, value: String) -> Documentation {
    match style.plain_text {
        true => Documentation::String(value),
        false => Documentation::MarkupContent(content(style, value)),
    }
}
