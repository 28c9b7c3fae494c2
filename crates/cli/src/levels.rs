//! From the paths on a command line to levels.

use std::path::{Path, PathBuf};

use clap::Args;
use wavesmith::{AssetError, Level};
use wavesmith_build::internal::{AssetFormat, Batch, decode_text, find_sources};
use wavesmith_compiler::internal::Overrides;
use wavesmith_compiler::{CompileOutput, Sources, VolumeReport};
use wavesmith_sim::why::LevelSource;

use crate::diagnostics::{Reporter, Style};
use crate::failure::{Failure, Outcome, Worst};
use crate::{input, terminal};

/// A level that is ready to play.
pub(crate) struct Loaded {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) level: Level,
    /// `None` for an asset.
    pub(crate) source: Option<CompileOutput>,
}

impl Loaded {
    pub(crate) fn level_source(&self) -> LevelSource<'_> {
        match &self.source {
            Some(output) => LevelSource::new(&output.sources, &output.compilation),
            None => LevelSource::NONE,
        }
    }
}

#[derive(Args, Clone)]
pub(crate) struct Reader {
    /// Replace a top-level constant with a value of the same unit; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value, display_order = 24)]
    pub(crate) constants: Vec<(String, String)>,

    /// Treat standard input as the file at this path, for imports and messages
    #[arg(long, value_name = "PATH", display_order = 98)]
    pub(crate) stdin_path: Option<PathBuf>,
}

impl Reader {
    pub(crate) fn name(&self, path: &Path) -> PathBuf {
        match input::is_stdin(path) {
            true => self
                .stdin_path
                .clone()
                .unwrap_or_else(|| input::name(path).into()),
            false => path.to_owned(),
        }
    }

    pub(crate) fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        for (name, value) in &self.constants {
            overrides.set(name, value);
        }
        overrides
    }

    /// Prepares to [`compile`](Self::compile) each of `paths`.
    pub(crate) fn batch(&self, paths: &[PathBuf]) -> Batch {
        let files = paths.iter().filter(|path| !input::is_stdin(path));
        Batch::new(self.overrides(), files.map(PathBuf::as_path))
    }

    pub(crate) fn compile(
        &self,
        batch: &Batch,
        path: &Path,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Outcome<CompileOutput> {
        let name = self.name(path);
        refuse_asset(&name)?;
        Ok(batch.compile(&name, &input::bytes(path)?, progress))
    }

    /// Reads source, a `.wavec` or JSON, and shows any diagnostics.
    pub(crate) fn load(&self, path: &Path) -> Outcome<Loaded> {
        let (shown, bytes) = (self.name(path), input::bytes(path)?);
        let name = shown.display().to_string();
        let level = match stored_form(&shown, &bytes) {
            Some(_) if !self.constants.is_empty() => {
                return Err(Failure::Use(format!(
                    "`{name}` is a compiled level, whose constants cannot be set; give its .wave source instead"
                )));
            }
            Some(AssetFormat::Json) => Level::from_json(&input::decode_json(path, &bytes)?),
            Some(_) => Level::from_bytes(&bytes),
            None => {
                let compiled =
                    terminal::with_bar(|show| self.batch(&[]).compile(&shown, &bytes, show));
                Reporter::new(Style::Human)
                    .show(&compiled.compilation.diagnostics, &compiled.sources)?;
                let level = compiled
                    .compilation
                    .level
                    .clone()
                    .ok_or(Failure::Reported)?;
                return Ok(Loaded {
                    name,
                    level,
                    source: Some(compiled),
                });
            }
        };
        let level = level.map_err(|error| Failure::Input(format!("{name}: {error}")))?;
        Ok(Loaded {
            name,
            level,
            source: None,
        })
    }
}

/// For commands that take only source.
pub(crate) fn refuse_asset(path: &Path) -> Outcome {
    match AssetFormat::of_path(path) {
        None => Ok(()),
        Some(_) => Err(Failure::Use(format!(
            "`{}` has the extension of a compiled level; give its .wave source instead",
            path.display()
        ))),
    }
}

pub(crate) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() && !value.trim().is_empty() => {
            Ok((name.to_owned(), value.to_owned()))
        }
        _ => Err("write it like `toughness=1.5`"),
    }
}

/// Says how many points each volume kept, and why the rest went.
pub(crate) fn report_volumes(volumes: &[VolumeReport], sources: &Sources) {
    for report in volumes {
        let file = sources.name(report.location.file);
        terminal::note(&format!("{file}: volume `{}` {report}", report.name));
    }
}

/// The extension decides. Where there is none to go by, as on standard input, the contents do.
fn stored_form(path: &Path, bytes: &[u8]) -> Option<AssetFormat> {
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("wave"))
    {
        return None;
    }
    AssetFormat::of_path(path).or_else(|| match decode_text(bytes) {
        Ok(text) => text
            .trim_start()
            .starts_with('{')
            .then_some(AssetFormat::Json),
        Err(_) => {
            (Level::from_bytes(bytes) != Err(AssetError::NotAnAsset)).then_some(AssetFormat::Binary)
        }
    })
}

/// The source files under `paths`, each once. A path that cannot be read is reported, and the rest
/// go on.
pub(crate) fn source_paths(paths: &[PathBuf], worst: &mut Worst) -> Vec<PathBuf> {
    let readable = |path: &&PathBuf| {
        !input::is_stdin(path)
            && worst
                .note(find_sources(&[path]).map_err(Failure::from))
                .is_some()
    };
    let on_disk: Vec<_> = paths.iter().filter(readable).collect();
    let found = worst
        .note(find_sources(&on_disk).map_err(Failure::from))
        .unwrap_or_default();
    let stdin = paths.iter().find(|path| input::is_stdin(path)).cloned();
    stdin
        .into_iter()
        .chain(found.into_iter().map(|source| source.path))
        .collect()
}
