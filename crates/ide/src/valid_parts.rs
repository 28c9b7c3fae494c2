//! Compiles a half-typed level without the items that have errors, so that the rest can be played. The first
//! compilation will not do: it has placeholders for wrong values, which would give wrong figures.

use wavesmith_compiler::internal::parsed;
use wavesmith_compiler::{Compilation, FileId, Sources, Span, compile};

use crate::tree::{self, EnclosingBlock};

/// Leaving out a declaration turns its uses into errors, which the next pass leaves out.
const PASSES: usize = 3;

/// A compilation without errors, and the spans that were left out of the root file for it.
pub(crate) fn compile_valid_parts(
    sources: &Sources,
    compilation: &Compilation,
) -> Option<(Compilation, Vec<Span>)> {
    let (mut text, mut left_out) = (sources.text(FileId::ROOT).to_owned(), Vec::new());
    let mut faulty = faulty_items(sources, compilation)?;
    for _ in 0..PASSES {
        for span in &faulty {
            text.replace_range(span.range(), &" ".repeat(span.range().len()));
        }
        left_out.append(&mut faulty);
        let rest = Sources::load(sources.name(FileId::ROOT), text.as_str(), |name| {
            let file = sources.files().find(|&file| sources.name(file) == name);
            file.map(|file| sources.text(file).to_owned())
                .ok_or_else(String::new)
        });
        let compilation = compile(&rest);
        if !compilation.has_errors() {
            return Some((compilation, left_out));
        }
        faulty = faulty_items(&rest, &compilation)?;
    }
    None
}

/// The smallest item around each error; `None` if one is in an import.
fn faulty_items(sources: &Sources, compilation: &Compilation) -> Option<Vec<Span>> {
    let (text, root) = (
        sources.text(FileId::ROOT),
        &parsed(sources, FileId::ROOT).tree,
    );
    let errors = compilation.diagnostics.iter().filter(|it| it.is_error());
    let items = errors.map(|error| {
        let span = (error.location.file == FileId::ROOT).then_some(error.location.span)?;
        let item = tree::item_from(EnclosingBlock::at(root, text, span.start).block, span.start);
        let whole = item
            .map(|item| item.span())
            .filter(|it| it.touches(span.start));
        Some(whole.unwrap_or(span))
    });
    items.collect()
}
