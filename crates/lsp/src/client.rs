//! What the editor has announced that it can do. It is sent nothing else that the protocol makes optional.

use serde::Serialize;
use serde_json::{Value, json};
use wavesmith_ide::MarkupStyle;

use crate::positions::Encoding;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Client {
    pub encoding: Encoding,
    pub hover_style: MarkupStyle,
    pub completion_style: MarkupStyle,
    pub signature_style: MarkupStyle,
    /// Whether a parameter can be given as a range of its signature's label.
    pub parameter_offsets: bool,
    pub snippets: bool,
    pub completion_kinds: Kinds,
    pub nested_symbols: bool,
    pub outline_kinds: Kinds,
    pub search_kinds: Kinds,
    pub fixes: Fixes,
    pub preferred_fixes: bool,
    pub prepares_renames: bool,
    pub related_information: bool,
    pub watches_files: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    /// Whether it wants `wavesmith/inputsChanged`.
    pub follows_inputs: bool,
}

/// How quick fixes reach the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fixes {
    /// As code actions that hold their edits.
    Actions,
    /// As commands, which the server carries out by asking the editor to apply an edit.
    Commands,
    /// It has no way to take an edit.
    #[default]
    Unsupported,
}

/// The kinds of symbol or of completion that an editor knows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kinds {
    /// The protocol has an editor that lists its kinds cope with any other too.
    takes_any: bool,
}

impl Kinds {
    /// The protocol's first version had this many of each.
    const ORIGINAL: u64 = 18;

    /// `kind`, unless the editor knows only the original kinds and it is not one of those.
    pub fn choose<K: Serialize>(self, kind: K, original: K) -> K {
        let is_original = || json!(kind).as_u64().is_some_and(|it| it <= Self::ORIGINAL);
        match self.takes_any || is_original() {
            true => kind,
            false => original,
        }
    }
}

impl Client {
    /// Reads the raw parameters of `initialize`, so that one odd capability does not cost the others.
    pub fn new(params: &Value) -> Self {
        let capability = |path: &str| params["capabilities"].pointer(path);
        let has = |path: &str| capability(path).is_some_and(|value| *value == true);
        let list = |path: &str| capability(path).and_then(Value::as_array);
        let kinds = |path: &str| Kinds {
            takes_any: list(path).is_some(),
        };
        let option = |name: &str| params["initializationOptions"][name] == true;
        // Formats are listed in the order of the editor's preference.
        let style = |path: &str| {
            let mut formats = list(path).into_iter().flatten();
            let best = formats.find(|it| *it == "markdown" || *it == "plaintext");
            let plain_text = best.is_none_or(|it| it == "plaintext");
            MarkupStyle {
                images: option("svgHovers") && !plain_text,
                plain_text,
            }
        };
        let offers_utf8 = list("/general/positionEncodings")
            .is_some_and(|all| all.iter().any(|it| it == "utf-8"));
        let takes_actions = capability("/textDocument/codeAction/codeActionLiteralSupport")
            .is_some_and(Value::is_object);
        Self {
            encoding: match offers_utf8 {
                true => Encoding::Utf8,
                false => Encoding::Utf16,
            },
            hover_style: style("/textDocument/hover/contentFormat"),
            completion_style: style("/textDocument/completion/completionItem/documentationFormat"),
            signature_style: style(
                "/textDocument/signatureHelp/signatureInformation/documentationFormat",
            ),
            parameter_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            completion_kinds: kinds("/textDocument/completion/completionItemKind/valueSet"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            outline_kinds: kinds("/textDocument/documentSymbol/symbolKind/valueSet"),
            search_kinds: kinds("/workspace/symbol/symbolKind/valueSet"),
            fixes: match (takes_actions, has("/workspace/applyEdit")) {
                (true, _) => Fixes::Actions,
                (false, true) => Fixes::Commands,
                (false, false) => Fixes::Unsupported,
            },
            preferred_fixes: has("/textDocument/codeAction/isPreferredSupport"),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            follows_inputs: option("inputsChanged"),
        }
    }
}
