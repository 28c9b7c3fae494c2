//! Hands each request to its feature.

use std::sync::Arc;

use lsp_server::{ErrorCode, Request, ResponseError};
use lsp_types::{
    CodeActionParams, InlayHintParams, ReferenceParams, RenameParams, TextDocumentIdentifier,
    TextDocumentPositionParams, WorkspaceSymbolParams,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Server, refuse};
use crate::analysis::Analysis;
use crate::features::{
    completion, definition, folding, formatting, highlight, hover, inlay_hints, quick_fixes,
    references, rename, semantic_tokens, symbols,
};

type Answer<T = Value> = Result<T, ResponseError>;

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
            "textDocument/hover" => self.at_cursor(params, |it, at| hover::at(it, client, at)),
            "textDocument/completion" => {
                let is_unasked = params["context"]["triggerCharacter"].is_string();
                self.at_cursor(params, |it, at| completion::at(it, client, at, is_unasked))
            }
            "textDocument/definition" => self.at_cursor(params, definition::at),
            "textDocument/documentHighlight" => self.at_cursor(params, highlight::at),
            "textDocument/prepareRename" => self.at_cursor(params, rename::prepare),
            "textDocument/rename" => self.rename(params),
            "textDocument/references" => self.references(params),
            "textDocument/formatting" => self.in_document(params, formatting::edits),
            "textDocument/foldingRange" => self.in_document(params, folding::ranges),
            "textDocument/semanticTokens/full" => self.in_document(params, semantic_tokens::all),
            "textDocument/documentSymbol" if client.nested_symbols => {
                self.in_document(params, symbols::outline)
            }
            "textDocument/documentSymbol" => self.in_document(params, symbols::flat_outline),
            "textDocument/codeAction" => {
                let asked: CodeActionParams = read(params)?;
                self.in_document(params, |it| quick_fixes::at(it, &asked))
            }
            "textDocument/inlayHint" => {
                let range = read::<InlayHintParams>(params)?.range;
                self.in_document(params, |it| {
                    inlay_hints::within(it, it.span(range), is_wanted)
                })
            }
            "workspace/symbol" => {
                let query = read::<WorkspaceSymbolParams>(params)?.query;
                Ok(json!(symbols::search(&mut self.workspace, &query)))
            }
            _ => Err(refuse(
                ErrorCode::MethodNotFound,
                format!("unknown request `{method}`"),
            )),
        }
    }

    fn references(&mut self, params: &Value) -> Answer {
        let asked: ReferenceParams = read(params)?;
        Ok(json!(self.analysis(params)?.map(|analysis| {
            let offset = analysis.offset(asked.text_document_position.position);
            references::at(
                &mut self.workspace,
                &analysis,
                offset,
                asked.context.include_declaration,
            )
        })))
    }

    fn rename(&mut self, params: &Value) -> Answer {
        let asked: RenameParams = read(params)?;
        let edit = self.analysis(params)?.map(|analysis| {
            let offset = analysis.offset(asked.text_document_position.position);
            rename::at(&mut self.workspace, &analysis, offset, &asked.new_name)
        });
        Ok(json!(
            edit.transpose()
                .map_err(|why| refuse(ErrorCode::RequestFailed, why))?
        ))
    }

    /// `None` for a document that is neither open nor on disk.
    fn analysis(&mut self, params: &Value) -> Answer<Option<Arc<Analysis>>> {
        let uri = read::<AboutDocument>(params)?.text_document.uri;
        Ok(self.workspace.analysis(&uri))
    }

    fn in_document<T: Serialize>(
        &mut self,
        params: &Value,
        feature: impl FnOnce(&Analysis) -> T,
    ) -> Answer {
        Ok(json!(self.analysis(params)?.map(|it| feature(&it))))
    }

    fn at_cursor<T: Serialize>(
        &mut self,
        params: &Value,
        feature: impl FnOnce(&Analysis, usize) -> T,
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
