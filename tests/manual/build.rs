//! Copies the manual's code into `OUT_DIR` for the tests to include, and compiles its levels.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// What the fragments of the pipeline's page take for granted.
const PIPELINE_LEVEL: &str = "signal players: 1\nspawn players grunt\nspawn 1 ogre";

fn main() {
    let game = |file: &str| block("embedding", &format!("// {file}\n"));
    write("embedding.rs", &game("src/main.rs"));
    write("levels/arena.wave", &game("levels/arena.wave"));
    write("embedding_build.rs", &game("build.rs"));
    write("bevy.rs", &block("bevy", "use bevy::"));

    // In braces, because `include!` takes statements only as one expression.
    let fragment = |page, text| format!("{{\n{}}}", block(page, text));
    let constants = fragment("pipeline", "mod levels").replace("/levels.rs", "/pipeline.rs");
    write("constants.rs", &constants);
    write("pipeline/arena.wave", PIPELINE_LEVEL);
    write("pipeline_build.rs", &block("pipeline", "compile_folder"));
    write("options.rs", &fragment("pipeline", "Options::new"));
    write("live.rs", &fragment("pipeline", "LiveLevel::new"));
    write("memory.rs", &fragment("pipeline", "MemoryFiles"));
    write("keeping.rs", &fragment("volumes", "compile_file_keeping"));

    wavesmith_build::compile_folder(out_dir().join("levels"));
    wavesmith_build::compile_folder(out_dir().join("pipeline"));
}

/// The first fenced block of a page that holds `text`.
fn block(page: &str, text: &str) -> String {
    let path = format!("../../docs/{page}.md");
    println!("cargo::rerun-if-changed={path}");
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut blocks = page.split("```").skip(1).step_by(2);
    let found =
        blocks.find_map(|block| Some(block.split_once('\n')?.1).filter(|it| it.contains(text)));
    found
        .unwrap_or_else(|| panic!("{path} has no block with `{text}`"))
        .to_owned()
}

/// Cargo watches the levels, so one that is written anew makes it run this script once more.
fn write(name: impl AsRef<Path>, text: &str) {
    let path = out_dir().join(name);
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").unwrap().into()
}
