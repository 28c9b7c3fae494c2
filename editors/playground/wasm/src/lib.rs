//! What the playground's workers run: JSON requests in, JSON answers out. `../src/engine/protocol.ts` has their types.
//!
//! Every rule is in `ide`, `sim` or the runtime. This crate holds the files, keeps a run that can be scrubbed, and counts
//! offsets in UTF-16, as JavaScript does.

mod arena;
mod balance;
mod editor;
#[cfg(target_arch = "wasm32")]
mod exports;
mod measure;
mod project;
mod spans;

use serde::Deserialize;
use serde_json::{Value, json};

/// The error is a sentence for the user.
type Answer = Result<Value, String>;

/// The state of one worker.
#[derive(Default)]
pub struct Engine {
    project: project::Project,
    editor: editor::Editor,
    arena: arena::Arena,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Files(Vec<project::File>),
    Decode(String),
    Editor(editor::Request),
    Arena(arena::Request),
    Measure(measure::Request),
}

impl Engine {
    /// Answers with `{"ok": …}` or `{"error": "a sentence"}`.
    pub fn answer(&mut self, request: &str) -> String {
        let request =
            serde_json::from_str(request).map_err(|error| format!("bad request: {error}"));
        match request.and_then(|request| self.handle(request)) {
            Ok(value) => json!({ "ok": value }),
            Err(message) => json!({ "error": message }),
        }
        .to_string()
    }

    fn handle(&mut self, request: Request) -> Answer {
        match request {
            Request::Files(files) => {
                self.editor.forget();
                self.project.replace(files).map(|()| Value::Null)
            }
            Request::Decode(base64) => project::decode(&base64).map(Value::from),
            Request::Editor(request) => self.editor.handle(request, &mut self.project),
            Request::Arena(request) => self.arena.handle(request, &mut self.project),
            Request::Measure(request) => measure::handle(request, &mut self.project),
        }
    }
}
