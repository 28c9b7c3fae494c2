//! The call that a game's build script makes.

mod identifiers;
mod module;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, process};

use wavesmith::Level;
use wavesmith_compiler::internal::{Code, printable};
use wavesmith_compiler::{Format, render, render_all};

use crate::Options;
use crate::find::canonical_path;
use crate::internal::{AssetFormat, Builder, Built, Error, find_sources, read_file};
use crate::write::write_if_different;

/// Compiles the `.wave` files under `folder` from a build script, and writes a Rust module that
/// holds them.
///
/// ```no_run
/// // In the `main` of build.rs:
/// wavesmith_build::compile_folder("levels");
/// ```
///
/// The module is named after the folder, so the game has
/// `mod levels { include!(concat!(env!("OUT_DIR"), "/levels.rs")); }`. For `levels/arena.wave` that
/// holds `arena::load()`, `arena::BYTES`, and constants such as `arena::kinds::GRUNT`.
///
/// Cargo runs the script again when a level, an import or a mesh changes, and shows the levels'
/// warnings. If there are errors, this prints them all and ends the process, which fails the build.
pub fn compile_folder(folder: impl AsRef<Path>) {
    Options::new().compile_folder(folder);
}

pub(crate) fn run(folder: &Path, options: &Options) {
    let mut messages = ScriptOutput::default();
    let outcome = match env::var_os("OUT_DIR") {
        Some(out_dir) => generate(folder, options, out_dir.as_ref(), &mut messages),
        None => Err(Error::NoOutDir),
    };
    if let Err(error) = outcome {
        messages.errors.insert(error.rendered());
    }
    messages
        .instructions
        .iter()
        .for_each(|line| println!("{line}"));
    if !messages.errors.is_empty() {
        messages.errors.iter().for_each(|error| eprint!("{error}"));
        process::exit(1);
    }
}

/// Sets, so that a file which several levels import is reported once.
#[derive(Default)]
struct ScriptOutput {
    instructions: BTreeSet<String>,
    errors: BTreeSet<String>,
}

impl ScriptOutput {
    fn add_instruction(&mut self, key: &str, value: &str) {
        // A line end in a file's name would start an instruction of its own.
        let value = value.trim_end_matches('\n').replace(['\n', '\r'], " ");
        self.instructions.insert(format!("cargo::{key}={value}"));
    }

    fn watch(&mut self, path: &Path) {
        self.add_instruction("rerun-if-changed", &path.to_string_lossy());
    }

    fn report(&mut self, built: Built) {
        built.inputs.paths().for_each(|path| self.watch(path));
        (self.errors).extend(built.error.as_ref().map(Error::rendered));
        let Some(compiled) = built.compiled else {
            return;
        };
        let (errors, warnings): (Vec<_>, Vec<_>) =
            (compiled.diagnostics.into_iter()).partition(|it| it.is_error());
        for warning in &warnings {
            let mut text = render(warning, &compiled.sources, Format::Short);
            // Its help is the command that shows it, which nobody could work out from the message.
            if let Some(help) = warning
                .help
                .as_ref()
                .filter(|_| Code::of(warning) == Some(Code::Softlock))
            {
                text = format!("{}; {}", text.trim_end(), printable(help));
            }
            self.add_instruction("warning", &text);
        }
        if !errors.is_empty() {
            let plain = Format::Human { colour: false };
            (self.errors).insert(render_all(&errors, &compiled.sources, plain));
        }
    }
}

fn generate(
    folder: &Path,
    options: &Options,
    out_dir: &Path,
    messages: &mut ScriptOutput,
) -> Result<(), Error> {
    messages.watch(folder);
    let whole_path = folder
        .file_name()
        .map_or_else(|| canonical_path(folder), PathBuf::from);
    let name = match &options.module {
        Some(name) if Path::new(name).file_name() != Some(name.as_ref()) => {
            return Err(Error::BadModule { name: name.clone() });
        }
        Some(name) => name.into(),
        None => whole_path.file_name().unwrap_or_default().to_string_lossy(),
    };

    let sources = find_sources(&[folder])?;
    let stems: Vec<_> = (sources.iter())
        .map(|source| source.relative.with_extension("").display().to_string())
        .collect();
    let modules = identifiers::modules(&stems, &folder.display().to_string())?;
    // Numbered, because a module's name need not suit every file system.
    let asset = |index: usize| format!("{name}/{index}.wavec");
    let jobs: Vec<_> = (sources.into_iter().enumerate())
        .map(|(index, source)| (source.path, out_dir.join(asset(index))))
        .collect();

    let builder = Builder::new(
        AssetFormat::Binary,
        Some(out_dir.join(".records")),
        options.overrides.clone(),
    );
    builder.build(&jobs, &|_, _| (), |_, built| messages.report(built));
    if !messages.errors.is_empty() {
        return Ok(());
    }

    let mut code = String::from("// Written by wavesmith-build. Edit the .wave files instead.\n");
    for (index, (module, (source, output))) in modules.iter().zip(&jobs).enumerate() {
        let level = Level::from_bytes(&read_file(output)?)
            .map_err(|error| Error::read(output, std::io::Error::other(error)))?;
        code += &module::of_level(module, &level, &asset(index), source)?;
    }
    write_if_different(&out_dir.join(format!("{name}.rs")), code.as_bytes())
}

#[cfg(test)]
mod tests;
