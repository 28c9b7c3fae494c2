//! Hands each request to its feature.

use lsp_server::{ErrorCode, Request, ResponseError};
use lsp_types::{CodeActionParams, TextDocumentIdentifier, TextDocumentPositionParams};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Server, refuse};
use crate::analysis::Analysis;
use crate::features::*;

type Answer = Result<Value, ResponseError>;

/// The parameters of a request that is about a whole document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Whole {
    text_document: TextDocumentIdentifier,
}

impl Server {
    pub(super) fn dispatch(&mut self, Request { method, params, .. }: Request) -> Answer {
        let client = self.client;
        match method.as_str() {
            "textDocument/codeAction" => {
                let asked: CodeActionParams = read(&params)?;
                self.in_document(&params, |it| quick_fixes::at(it, &asked))
            }
            "textDocument/formatting" => self.in_document(&params, formatting::edits),
            "textDocument/hover" => self.at_cursor(&params, |it, at| hover::at(it, client, at)),
            _ => Err(refuse(
                ErrorCode::MethodNotFound,
                format!("unknown request `{method}`"),
            )),
        }
    }

    /// Null for a document that is neither open nor on disk.
    fn in_document<T: Serialize>(
        &mut self,
        params: &Value,
        feature: impl FnOnce(&Analysis) -> T,
    ) -> Answer {
        let uri = read::<Whole>(params)?.text_document.uri;
        Ok(json!(self.workspace.analysis(&uri).map(|it| feature(&it))))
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

fn read<P: DeserializeOwned>(params: &Value) -> Result<P, ResponseError> {
    P::deserialize(params).map_err(|error| {
        refuse(
            ErrorCode::InvalidParams,
            format!("the parameters are wrong: {error}"),
        )
    })
}
