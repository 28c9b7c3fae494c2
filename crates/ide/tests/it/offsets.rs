//! A host may count offsets wrongly, or send one for an older text.

use wavesmith_ide::{self as ide, CompletionOptions, MarkupStyle, Span};

use crate::Fixture;

fn answers(level: &Fixture, at: usize) -> String {
    let it = &level.analysis;
    let all = (
        ide::hover(it, at, MarkupStyle::default()),
        ide::completions(it, &level.host, at, CompletionOptions::default()),
        ide::definition(it, at),
        ide::signature_help(it, at, MarkupStyle::default()),
        ide::highlights(it, at),
        ide::references(it, at, &[it]),
        ide::prepare_rename(it, at),
        ide::rename(it, at, &[it], "other"),
        ide::quick_fixes(it, Span::at(at)),
        ide::inlay_hints(it, Span::new(0, at), &mut || true),
    );
    format!("{all:?}")
}

#[test]
fn an_invalid_offset_is_moved_back_to_a_valid_one() {
    let text =
        "kind 狼 { name: \"é🐺\" }\nsegment s { spawn 2 狼 }\nspawn 1 狼 { every: 1 }\nspawn 3 狼";
    let level = Fixture::new(text);
    for at in (0..text.len() + 3).chain([usize::MAX]) {
        let valid = text.floor_char_boundary(at);
        assert_eq!(answers(&level, at), answers(&level, valid), "at {at}");
    }
}
