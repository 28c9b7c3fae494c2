//! Answers each request: reads its parameters, calls its feature in `wavesmith_ide`, and converts the result.

use std::rc::Rc;
use std::sync::Arc;

use lsp_server::{ErrorCode, Request, ResponseError};
use lsp_types::{
    ApplyWorkspaceEditParams, CodeActionKind, CodeActionParams, ExecuteCommandParams,
    InlayHintParams, Location, ReferenceParams, RenameParams, TextDocumentIdentifier,
    TextDocumentPositionParams, WorkspaceSymbolParams,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wavesmith_ide as ide;

use super::{Server, refuse};
use crate::client::Fixes;
use crate::protocol::{self, completion, diagnostics, edits, semantic_tokens, signature, symbols};
use crate::snapshot::Snapshot;

type Answer<T = Value> = Result<T, ResponseError>;

/// How many levels a hover in a template compiles, in search of a use.
const MAX_LEVELS_FOR_A_HOVER: usize = 64;

/// What the parameters of every request about a document have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AboutDocument {
    text_document: TextDocumentIdentifier,
}

impl Server {
    pub(super) fn dispatch(
        &mut self,
        Request { method, params, .. }: Request,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Answer {
        let (client, params) = (self.client, &params);
        match method.as_str() {
            "textDocument/hover" => self.hover(params),
            "textDocument/completion" => self.at_cursor(params, |it, at| {
                let options = ide::CompletionOptions {
                    style: client.completion_style,
                    is_auto_triggered: params["context"]["triggerCharacter"].is_string(),
                };
                let found = ide::completions(&it.analysis, &it.host(), at, options);
                completion::items(it, client, found)
            }),
            "textDocument/signatureHelp" => self.at_cursor(params, |it, at| {
                let found = ide::signature_help(&it.analysis, at, client.signature_style)?;
                Some(signature::help(client, found))
            }),
            "textDocument/definition" => self.at_cursor(params, |it, at| {
                Some(it.location(ide::definition(&it.analysis, at)?))
            }),
            "textDocument/documentHighlight" => self.at_cursor(params, |it, at| {
                protocol::highlights(it, ide::highlights(&it.analysis, at))
            }),
            "textDocument/prepareRename" => self.at_cursor(params, |it, at| {
                Some(it.range(ide::prepare_rename(&it.analysis, at)?))
            }),
            "textDocument/rename" => self.rename(params),
            "textDocument/references" => self.references(params),
            "textDocument/formatting" => self.in_document(params, |it| {
                Some(edits::in_root(it, ide::format(&it.analysis)?))
            }),
            "textDocument/foldingRange" => {
                self.in_document(params, |it| protocol::folds(ide::folds(&it.analysis)))
            }
            "textDocument/semanticTokens/full" => self.in_document(params, |it| {
                semantic_tokens::encode(it, ide::semantic_tokens(&it.analysis))
            }),
            "textDocument/documentSymbol" if client.nested_symbols => self
                .in_document(params, |it| {
                    symbols::nested(it, client.outline_kinds, ide::outline(&it.analysis))
                }),
            "textDocument/documentSymbol" => self.in_document(params, |it| {
                symbols::flat(it, client.outline_kinds, ide::flat_outline(&it.analysis))
            }),
            "textDocument/codeAction" => self.code_actions(params),
            "textDocument/inlayHint" => {
                let range = read::<InlayHintParams>(params)?.range;
                self.in_document(params, |it| {
                    let hints = ide::inlay_hints(&it.analysis, it.span(range), is_wanted);
                    protocol::inlay_hints(it, hints)
                })
            }
            "workspace/executeCommand" => self.apply_fix(params),
            "workspace/symbol" => self.search_symbols(params),
            _ => Err(refuse(
                ErrorCode::MethodNotFound,
                format!("unknown request `{method}`"),
            )),
        }
    }

    fn hover(&mut self, params: &Value) -> Answer {
        let position = read::<TextDocumentPositionParams>(params)?.position;
        let Some(snapshot) = self.snapshot(params)? else {
            return Ok(Value::Null);
        };
        let (analysis, offset, style) = (
            &snapshot.analysis,
            snapshot.offset(position),
            self.client.hover_style,
        );
        let as_used = ide::is_in_unused_template(analysis, offset).then(|| {
            let mut levels = self
                .workspace
                .importers(&snapshot)
                .take(MAX_LEVELS_FOR_A_HOVER);
            levels.find_map(|level| ide::hover_as_used_in(&level.analysis, analysis, offset, style))
        });
        let hover = as_used
            .flatten()
            .unwrap_or_else(|| ide::hover(analysis, offset, style));
        Ok(json!(hover.map(|it| protocol::hover(
            &snapshot,
            self.client,
            it
        ))))
    }

    fn references(&mut self, params: &Value) -> Answer {
        let asked: ReferenceParams = read(params)?;
        let Some(snapshot) = self.snapshot(params)? else {
            return Ok(Value::Null);
        };
        let offset = snapshot.offset(asked.text_document_position.position);
        let related = self.workspace.related(&snapshot);
        let mut found = ide::references(&snapshot.analysis, offset, related);
        found.retain(|it| asked.context.include_declaration || !it.is_declaration);
        let locations = found.into_iter().map(|it| it.location);
        Ok(json!(Vec::from_iter(locations)))
    }

    fn rename(&mut self, params: &Value) -> Answer {
        let asked: RenameParams = read(params)?;
        let Some(snapshot) = self.snapshot(params)? else {
            return Ok(Value::Null);
        };
        let offset = snapshot.offset(asked.text_document_position.position);
        let related = self.workspace.related(&snapshot);
        let rename = ide::rename(&snapshot.analysis, offset, related, &asked.new_name)
            .map_err(|why| refuse(ErrorCode::RequestFailed, why))?;
        let references = rename.references.into_iter();
        let changes = references.map(|it| (it.location, rename.text.clone()));
        Ok(json!(edits::across_files(changes)))
    }

    fn code_actions(&mut self, params: &Value) -> Answer {
        let asked: CodeActionParams = read(params)?;
        let client = self.client;
        let is_quick_fix = |kind: &CodeActionKind| ["", "quickfix"].contains(&kind.as_str());
        let wants_fixes = asked
            .context
            .only
            .is_none_or(|only| only.iter().any(is_quick_fix));
        self.in_document(params, |it| match wants_fixes {
            true => diagnostics::code_actions(
                it,
                client,
                ide::quick_fixes(&it.analysis, it.span(asked.range)),
            ),
            false => Vec::new(),
        })
    }

    fn apply_fix(&mut self, params: &Value) -> Answer {
        let asked: ExecuteCommandParams = read(params)?;
        match (asked.command.as_str(), &asked.arguments[..]) {
            (diagnostics::APPLY_FIX, [edit]) if self.client.fixes == Fixes::Commands => {
                read::<ApplyWorkspaceEditParams>(edit)?;
                self.send_request("workspace/applyEdit", edit.clone());
                Ok(Value::Null)
            }
            (command, _) => Err(refuse(
                ErrorCode::InvalidParams,
                format!("`{command}` with these arguments is not a command of this server"),
            )),
        }
    }

    fn search_symbols(&mut self, params: &Value) -> Answer {
        let query = read::<WorkspaceSymbolParams>(params)?.query;
        let kinds = self.client.search_kinds;
        let files = self.workspace.texts().map(Rc::new);
        let found = ide::search_symbols(files, |file| &file.1, &query);
        let converted = found.into_iter().map(|(file, symbol)| {
            let (uri, text, positions) = &*file;
            let location = Location::new(uri.clone(), positions.range(text, symbol.span));
            symbols::located(kinds, symbol, location)
        });
        Ok(json!(Vec::from_iter(converted)))
    }

    /// `None` for a document that is neither open nor on disk.
    fn snapshot(&mut self, params: &Value) -> Answer<Option<Arc<Snapshot>>> {
        let uri = read::<AboutDocument>(params)?.text_document.uri;
        Ok(self.workspace.snapshot(&uri))
    }

    fn in_document<T: Serialize>(
        &mut self,
        params: &Value,
        feature: impl FnOnce(&Snapshot) -> T,
    ) -> Answer {
        Ok(json!(self.snapshot(params)?.map(|it| feature(&it))))
    }

    fn at_cursor<T: Serialize>(
        &mut self,
        params: &Value,
        feature: impl FnOnce(&Snapshot, usize) -> T,
    ) -> Answer {
        let position = read::<TextDocumentPositionParams>(params)?.position;
        self.in_document(params, |it| feature(it, it.offset(position)))
    }
}

fn read<P: DeserializeOwned>(params: &Value) -> Answer<P> {
    P::deserialize(params).map_err(|error| {
        refuse(
            ErrorCode::InvalidParams,
            format!("the parameters are wrong: {error}"),
        )
    })
}
