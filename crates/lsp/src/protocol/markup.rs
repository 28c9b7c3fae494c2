//! Labels the text of a hover or of documentation with its format.

use lsp_types::{MarkupContent, MarkupKind};

use crate::client::Client;

pub(super) fn content(client: Client, value: String) -> MarkupContent {
    let kind = match client.markup.plain_text {
        true => MarkupKind::PlainText,
        false => MarkupKind::Markdown,
    };
    MarkupContent { kind, value }
}
