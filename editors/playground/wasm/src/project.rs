//! The user's files, and the levels and stand-in games that are made from them.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use wavesmith::Level;
use wavesmith_compiler::internal::baking::decode_text;
use wavesmith_compiler::internal::parse_player;
use wavesmith_compiler::{CompileOutput, Compiler, Files, MemoryFiles};
use wavesmith_sim::{Scenario, parse_signal_value};

#[derive(Deserialize)]
pub(crate) struct File {
    path: String,
    text: Option<String>,
    base64: Option<String>,
}

#[derive(Default)]
pub(crate) struct Project {
    pub(crate) files: MemoryFiles,
    /// The paths of the `.wave` files.
    pub(crate) sources: Vec<String>,
    compiler: Compiler,
}

/// What the user has chosen of the game around a level, as it was typed.
#[derive(Deserialize)]
pub(crate) struct Game {
    pub(crate) seed: u64,
    player: String,
    signals: BTreeMap<String, String>,
}

/// A level without errors.
pub(crate) struct Compiled {
    pub(crate) level: Level,
    pub(crate) output: CompileOutput,
}

impl Project {
    pub(crate) fn replace(&mut self, files: Vec<File>) -> Result<(), String> {
        self.files = MemoryFiles::new();
        self.sources.clear();
        for File { path, text, base64 } in files {
            match text {
                Some(text) => self.files.insert(&path, text),
                None => self
                    .files
                    .insert(&path, bytes(&base64.unwrap_or_default())?),
            }
            if path.to_lowercase().ends_with(".wave") {
                self.sources.push(path);
            }
        }
        Ok(())
    }

    pub(crate) fn text(&mut self, path: &str) -> Result<String, String> {
        let text = self
            .files
            .read(path)
            .and_then(|bytes| String::from_utf8(bytes).map_err(|it| it.to_string()));
        text.map_err(|cause| format!("cannot read `{path}`: {cause}"))
    }

    pub(crate) fn compile(&mut self, path: &str) -> Result<Compiled, String> {
        let text = self.text(path)?;
        let output = self.compiler.compile(path, text, &mut self.files);
        let level = output.compilation.level.clone();
        let level = level.ok_or_else(|| format!("`{path}` has errors"))?;
        Ok(Compiled { level, output })
    }
}

impl Game {
    /// It leaves out a signal that an edit has removed, or given another unit.
    pub(crate) fn scenario(&self, level: &Level) -> Result<Scenario, String> {
        let refuse = |cause: String| format!("cannot play as `{}`: {cause}", self.player);
        let player = parse_player(&self.player, level.tick_rate()).map_err(refuse)?;
        let mut scenario =
            (Scenario::new(level).with_player(player)).map_err(|it| it.to_string())?;
        for (name, text) in self.signals.iter().filter(|it| level.signal(it.0).is_ok()) {
            if let Ok(value) = parse_signal_value(level, name, text) {
                scenario = scenario
                    .with_signal(name, value)
                    .map_err(|it| it.to_string())?;
            }
        }
        Ok(scenario)
    }
}

fn bytes(base64: &str) -> Result<Vec<u8>, String> {
    STANDARD
        .decode(base64)
        .map_err(|_| "a file is damaged".to_owned())
}

/// The text of a file that the user opens, in any encoding that `wave` reads.
pub(crate) fn decode(base64: &str) -> Result<String, String> {
    decode_text(&bytes(base64)?).map_err(|error| error.to_string())
}
