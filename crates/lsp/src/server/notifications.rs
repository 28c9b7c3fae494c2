//! What the editor tells the server.

use lsp_server::Notification;
use lsp_types::{
    DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, FileChangeType, LogMessageParams, MessageType, WorkspaceFolder,
};
use serde_json::{Value, from_value, json};

use super::{Server, Stage};
use crate::uri;

impl Server {
    pub(super) fn handle_notification(
        &mut self,
        Notification { method, mut params }: Notification,
    ) {
        uri::escape_all(&mut params);
        if method == "exit" {
            let orderly = self.stage == Stage::ShutDown;
            self.stage = Stage::Exited { orderly };
        } else if self.stage == Stage::Running
            && let Err(error) = self.apply(&method, params)
        {
            let message = format!("the parameters of `{method}` are wrong: {error}");
            let params = LogMessageParams {
                typ: MessageType::ERROR,
                message,
            };
            self.send(Notification::new("window/logMessage".to_owned(), params));
        }
    }

    fn apply(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            "initialized" if self.client.watches_files => self.register_watcher(),
            "textDocument/didOpen" => {
                let params: DidOpenTextDocumentParams = from_value(params)?;
                self.workspace.open(params.text_document);
            }
            "textDocument/didChange" => self.workspace.edit(from_value(params)?),
            "textDocument/didSave" => self.workspace.request_scan(),
            "textDocument/didClose" => {
                let params: DidCloseTextDocumentParams = from_value(params)?;
                self.workspace.close(&params.text_document.uri);
            }
            "workspace/didChangeWatchedFiles" => self.files_changed(from_value(params)?),
            "workspace/didChangeWorkspaceFolders" => self.folders_changed(from_value(params)?),
            _ => {}
        }
        Ok(())
    }

    fn register_watcher(&mut self) {
        let registration = json!({
            "id": "wave-files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": [{ "globPattern": "**/*.wave" }] },
        });
        self.send_request(
            "client/registerCapability",
            json!({ "registrations": [registration] }),
        );
    }

    fn files_changed(&mut self, params: DidChangeWatchedFilesParams) {
        for change in params.changes {
            let is_open = self.workspace.document(&change.uri).is_some();
            if !is_open || change.typ != FileChangeType::CHANGED {
                self.workspace
                    .changed(&uri::identity(&uri::key(&change.uri)));
            }
        }
        self.workspace.request_scan();
    }

    fn folders_changed(&mut self, params: DidChangeWorkspaceFoldersParams) {
        let path = |folder: &WorkspaceFolder| uri::to_path(&folder.uri);
        let removed: Vec<_> = params.event.removed.iter().filter_map(path).collect();
        let folders = &mut self.workspace.folders;
        folders.retain(|folder| !removed.contains(folder));
        folders.extend(params.event.added.iter().filter_map(path));
        self.workspace.request_scan();
    }
}
