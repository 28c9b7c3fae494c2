//! Asks every editor feature about one level and writes down the answers, so that targets can be compared. It uses
//! `wavesmith-ide` as a web page would: with its files in memory, and baking on the calling thread.

#[cfg(target_arch = "wasm32")]
#[path = "../../src/wasm.rs"]
mod wasm;

use std::fmt::Debug;

use wavesmith_ide::{
    self as ide, Analysis, Baker, CompletionOptions, MarkupStyle, MemoryFiles, Span,
};

/// One line for each answer, which starts with what was asked. `input` is a JSON list of files, each a path and its
/// bytes, with the level first.
///
/// # Panics
///
/// If the input is not of that form.
pub fn run(input: &str) -> String {
    let files: Vec<(String, Vec<u8>)> = serde_json::from_str(input).expect("a list of files");
    let (path, bytes) = files[0].clone();
    let text = String::from_utf8(bytes).expect("a level in UTF-8");
    let mut host = MemoryFiles::from_iter(files);
    let level = Analysis::load(&mut host, &path, &text);
    level.bake(&mut Baker::default(), &mut host, &|| true);
    level.play();

    let mut lines = Vec::new();
    let mut note = |asked: &str, answer: &dyn Debug| lines.push(format!("{asked}: {answer:?}"));
    let whole = Span::new(0, text.len());
    note("diagnostics", &level.diagnostics());
    note("quick fixes", &ide::quick_fixes(&level, whole));
    note("hints", &ide::inlay_hints(&level, whole, &mut || true));
    note("outline", &ide::outline(&level));
    note("folds", &ide::folds(&level));
    note("format", &ide::format(&level));

    let style = MarkupStyle {
        images: true,
        plain_text: false,
    };
    let options = CompletionOptions {
        style,
        is_auto_triggered: false,
    };
    for token in ide::semantic_tokens(&level) {
        let (word, at) = (&text[token.span.range()], token.span.start + 1);
        let mut note = |asked: &str, answer: &dyn Debug| note(&format!("{asked} {word}"), answer);
        note("token", &token);
        note("hover", &ide::hover(&level, at, style));
        note("completions", &ide::completions(&level, &host, at, options));
        note("definition", &ide::definition(&level, at));
        note("highlights", &ide::highlights(&level, at));
        note("references", &ide::references(&level, at, &[&level]));
        note("rename", &ide::rename(&level, at, &[&level], "renamed"));
    }
    lines.join("\n")
}
