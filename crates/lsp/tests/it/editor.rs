//! A stand-in for an editor. It counts columns and applies edits by itself, so as not to share the server's mistakes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use wavesmith_lsp::{Refusal, Session};

pub struct Editor {
    pub session: Session,
    /// The server's capabilities.
    pub offered: Value,
    utf8: bool,
    folder: Option<TempDir>,
    /// The document that requests are about.
    pub uri: String,
    pub texts: BTreeMap<String, String>,
    pub cursor: usize,
    version: i32,
    shown: BTreeMap<String, Vec<Value>>,
    /// The methods of all that the server has sent unasked.
    pub heard: Vec<String>,
}

pub fn examples() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let files = wavesmith_build::internal::find_sources(&[folder.canonicalize().unwrap()]).unwrap();
    assert!(files.len() >= 3);
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    files.into_iter().map(|file| read(file.path)).collect()
}

pub fn file_uri(path: &Path) -> String {
    let path = path
        .display()
        .to_string()
        .replace('\\', "/")
        .replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self::start(json!({}), None).with("untitled:Untitled-1", text)
    }

    pub fn drawing(text: &str) -> Self {
        Self::start(
            json!({ "initializationOptions": { "svgHovers": true } }),
            None,
        )
        .with("untitled:Untitled-1", text)
    }

    pub fn utf8(text: &str) -> Self {
        let capabilities = json!({ "general": { "positionEncodings": ["utf-8", "utf-16"] } });
        Self::start(json!({ "capabilities": capabilities }), None).with("untitled:Untitled-1", text)
    }

    /// A folder with these files, none of them open.
    pub fn in_folder(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new()
            .prefix("my game")
            .tempdir()
            .unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace("$0", "")).unwrap();
        }
        Self::start(json!({ "rootUri": file_uri(folder.path()) }), Some(folder))
    }

    pub fn start(mut params: Value, folder: Option<TempDir>) -> Self {
        let capabilities = &mut params["capabilities"];
        if capabilities["textDocument"].is_null() {
            capabilities["textDocument"] = json!({
                "hover": { "contentFormat": ["markdown", "plaintext"] },
                "completion": {
                    "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] },
                    "completionItemKind": { "valueSet": Vec::from_iter(1..=25) },
                },
                "documentSymbol": {
                    "hierarchicalDocumentSymbolSupport": true,
                    "symbolKind": { "valueSet": Vec::from_iter(1..=26) },
                },
                "codeAction": {
                    "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } },
                    "isPreferredSupport": true,
                },
                "rename": { "prepareSupport": true },
                "publishDiagnostics": { "relatedInformation": true },
            });
        }
        capabilities["workspace"]["inlayHint"] = json!({ "refreshSupport": true });
        let mut session = Session::new();
        let answer = session.request("initialize", params).unwrap();
        session.notify("initialized", json!({}));
        Self {
            session,
            offered: answer["capabilities"].clone(),
            utf8: answer["capabilities"]["positionEncoding"] == "utf-8",
            folder,
            uri: String::new(),
            texts: BTreeMap::new(),
            cursor: 0,
            version: 0,
            shown: BTreeMap::new(),
            heard: Vec::new(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.as_ref().unwrap().path().join(name)
    }

    pub fn uri_of(&self, name: &str) -> String {
        file_uri(&self.path(name))
    }

    pub fn text(&self) -> &str {
        &self.texts[&self.uri]
    }

    pub fn with(mut self, uri: &str, text: &str) -> Self {
        self.open(uri, text);
        self
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.uri = uri.to_owned();
        let text = self.take(text);
        let document =
            json!({ "uri": uri, "languageId": "wave", "version": self.version, "text": text });
        self.session
            .notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn open_file(&mut self, name: &str, text: &str) {
        self.open(&self.uri_of(name), text);
    }

    pub fn close(&mut self) {
        self.texts.remove(&self.uri);
        self.session.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": self.uri } }),
        );
    }

    pub fn retype(&mut self, text: &str) {
        let text = self.take(text);
        self.change(json!([{ "text": text }]));
    }

    pub fn change(&mut self, changes: Value) {
        let document = json!({ "uri": self.uri, "version": self.version });
        self.session.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    fn take(&mut self, text: &str) -> String {
        self.cursor = text.find("$0").unwrap_or(0);
        self.version += 1;
        self.texts
            .insert(self.uri.clone(), text.replacen("$0", "", 1));
        self.text().to_owned()
    }

    pub fn position(&self, offset: usize) -> Value {
        self.position_in(self.text(), offset)
    }

    fn position_in(&self, text: &str, offset: usize) -> Value {
        let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
        let line = before.rsplit('\n').next().unwrap();
        let character = if self.utf8 {
            line.len()
        } else {
            line.encode_utf16().count()
        };
        json!({ "line": before.matches('\n').count(), "character": character })
    }

    /// Panics if the position is not exactly between two characters of the text.
    fn offset_in(&self, text: &str, position: &Value) -> usize {
        let (mut line, mut column) = (0, 0);
        for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
            if position["line"] == line && position["character"] == column {
                return at;
            }
            column += if self.utf8 {
                character.len_utf8()
            } else {
                character.len_utf16()
            };
            if character == '\n' || (character == '\r' && !text[at..].starts_with("\r\n")) {
                (line, column) = (line + 1, 0);
            }
        }
        panic!("{position} is not in {text:?}")
    }

    /// An open document's text, or else what an editor would load from disk.
    pub fn text_of(&self, uri: &str) -> String {
        self.texts.get(uri).cloned().unwrap_or_else(|| {
            let saved = fs::read_to_string(self.path(&self.name_of(uri))).unwrap();
            saved.trim_start_matches('\u{feff}').to_owned()
        })
    }

    pub fn name_of(&self, uri: &str) -> String {
        let folder = self.folder.as_ref().map(|it| file_uri(it.path()) + "/");
        uri.trim_start_matches(&folder.unwrap_or_default())
            .to_owned()
    }

    pub fn slice(&self, uri: &str, range: &Value) -> String {
        let text = self.text_of(uri);
        text[self.offset_in(&text, &range["start"])..self.offset_in(&text, &range["end"])]
            .to_owned()
    }

    /// `file:line:text`, with lines from 1.
    pub fn place(&self, location: &Value) -> String {
        let (uri, range) = (location["uri"].as_str().unwrap(), &location["range"]);
        format!(
            "{}:{}:{}",
            self.name_of(uri),
            range["start"]["line"].as_u64().unwrap() + 1,
            self.slice(uri, range)
        )
    }

    pub fn apply(&self, uri: &str, edits: &Value) -> String {
        let mut text = self.text_of(uri);
        let span =
            |edit: &Value| ["start", "end"].map(|end| self.offset_in(&text, &edit["range"][end]));
        let mut edits: Vec<_> = list(edits)
            .iter()
            .map(|it| (span(it), it["newText"].as_str().unwrap()))
            .collect();
        edits.sort_by_key(|(span, _)| *span);
        for ([start, end], new) in edits.into_iter().rev() {
            text.replace_range(start..end, new);
        }
        text
    }

    /// Fills in the document, the cursor and whatever else some request needs.
    pub fn try_ask(&mut self, method: &str, mut params: Value) -> Result<Value, Refusal> {
        let defaults = json!({
            "textDocument": { "uri": self.uri },
            "position": self.position(self.cursor),
            "range": { "start": self.position(0), "end": self.position(self.text().len()) },
            "context": { "diagnostics": [], "includeDeclaration": true },
        });
        for (name, value) in defaults.as_object().unwrap() {
            params
                .as_object_mut()
                .unwrap()
                .entry(name)
                .or_insert(value.clone());
        }
        self.session
            .request(&format!("textDocument/{method}"), params)
    }

    pub fn ask(&mut self, method: &str) -> Value {
        self.try_ask(method, json!({})).unwrap()
    }

    pub fn hover(&mut self) -> String {
        self.ask("hover")["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    /// Each as the line up to it, a space, and its label in angle quotes.
    pub fn hints(&mut self) -> Vec<String> {
        let hints = self.ask("inlayHint");
        let shown = list(&hints).iter().map(|hint| {
            let before = &self.text()[..self.offset_in(self.text(), &hint["position"])];
            format!(
                "{} «{}»",
                before.rsplit('\n').next().unwrap().trim(),
                hint["label"].as_str().unwrap()
            )
        });
        shown.collect()
    }

    /// What the editor shows for a file once the server is idle.
    pub fn diagnostics_of(&mut self, uri: &str) -> Vec<Value> {
        for message in self.session.settle() {
            self.heard
                .push(message["method"].as_str().unwrap().to_owned());
            if message["method"] == "textDocument/publishDiagnostics" {
                let (uri, diagnostics) =
                    (&message["params"]["uri"], &message["params"]["diagnostics"]);
                self.shown
                    .insert(uri.as_str().unwrap().to_owned(), list(diagnostics).to_vec());
            }
        }
        self.shown.get(uri).cloned().unwrap_or_default()
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        self.diagnostics_of(&self.uri.clone())
    }

    /// Each error of a file as `code at text`.
    pub fn errors_of(&mut self, uri: &str) -> Vec<String> {
        let errors = self
            .diagnostics_of(uri)
            .into_iter()
            .filter(|it| it["severity"] == 1);
        errors
            .map(|it| {
                format!(
                    "{} at {}",
                    it["code"].as_str().unwrap(),
                    self.slice(uri, &it["range"])
                )
            })
            .collect()
    }

    pub fn errors(&mut self) -> Vec<String> {
        self.errors_of(&self.uri.clone())
    }
}

pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("{value} is no list"))
}

/// Runs of spaces count as one, so that a test need not pad the columns of a table.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    let squeezed = text
        .split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    for part in parts {
        assert!(squeezed.contains(part), "{part:?} is not in:\n{text}");
    }
}
