//! What the editor can do.

use serde_json::Value;
use wavesmith_ide::MarkupStyle;

use crate::positions::Encoding;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Client {
    pub encoding: Encoding,
    pub markup: MarkupStyle,
    pub snippets: bool,
    pub nested_symbols: bool,
    pub watches_files: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
}

impl Client {
    /// Reads the raw parameters of `initialize`, so that one odd capability does not cost the others.
    pub fn new(params: &Value) -> Self {
        let capability = |path: &str| params["capabilities"].pointer(path);
        let has = |path: &str| capability(path).is_some_and(|value| *value == true);
        let lists = |path: &str, word: &str| {
            let list = capability(path)?.as_array()?;
            Some(list.iter().any(|item| item == word))
        };
        Self {
            encoding: match lists("/general/positionEncodings", "utf-8") {
                Some(true) => Encoding::Utf8,
                _ => Encoding::Utf16,
            },
            markup: MarkupStyle {
                images: params["initializationOptions"]["svgHovers"] == true,
                plain_text: lists("/textDocument/hover/contentFormat", "markdown") == Some(false),
            },
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }
}
