//! The playground's requests, answered natively. `../../../test` drives the page.

mod arena;
mod editor;
mod measure;

use serde_json::{Value, json};
use wavesmith_playground::Engine;

struct Client(Engine);

impl Client {
    fn with(files: &[(&str, &str)]) -> Self {
        let mut client = Self(Engine::default());
        client.write(files);
        client
    }

    fn write(&mut self, files: &[(&str, &str)]) {
        let files = files
            .iter()
            .map(|(path, text)| json!({ "path": path, "text": text }));
        self.answer(json!({ "files": Value::from_iter(files) }))
            .unwrap();
    }

    fn answer(&mut self, request: Value) -> Result<Value, String> {
        let answer: Value = serde_json::from_str(&self.0.answer(&request.to_string())).unwrap();
        match answer["error"].as_str() {
            Some(error) => Err(error.to_owned()),
            None => Ok(answer["ok"].clone()),
        }
    }

    /// `request` is such as `arena.seek`.
    #[track_caller]
    fn ask(&mut self, request: &str, arguments: Value) -> Value {
        let (group, name) = request.split_once('.').unwrap();
        self.answer(json!({ group: { name: arguments } })).unwrap()
    }
}

fn game(player: &str) -> Value {
    json!({ "seed": 0, "player": player, "signals": {} })
}

#[test]
fn a_bad_request_gets_an_error() {
    let mut client = Client::with(&[]);
    assert!(
        client
            .answer(json!({ "what": 1 }))
            .unwrap_err()
            .starts_with("bad request")
    );
    let refusal = client.answer(json!({ "arena": { "seek": { "tick": 1 } } }));
    assert_eq!(refusal.unwrap_err(), "no level is playing");
}

#[test]
fn an_opened_file_may_be_utf_16() {
    let mut client = Client::with(&[]);
    assert_eq!(
        client.answer(json!({ "decode": "//5hAOkA" })).unwrap(),
        "aé"
    );
}
