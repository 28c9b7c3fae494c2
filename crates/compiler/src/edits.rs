//! Builds the edits of fixes that add to a file, in the layout and with the line ends that the file has.

use crate::{Edit, FileId, Location, Sources, Span};

/// Adds a line above the root file's first item, and above the comment that belongs to that.
pub(crate) fn add_at_top(sources: &Sources, line: &str) -> Edit {
    let text = sources.text(FileId::ROOT);
    let first = sources.parse(FileId::ROOT).tree.items.first();
    let bom = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut start = line_start(text, first.map_or(0, |it| it.span().start)).max(bom);
    while let Some(above) = text[bom..start]
        .lines()
        .next_back()
        .filter(|it| it.trim_start().starts_with("///"))
    {
        start = text[..start].rfind(above).unwrap_or(bom);
    }
    Edit::new(
        FileId::ROOT.at(Span::at(start)),
        format!("{line}{}", line_end(text)),
    )
}

/// Adds a declaration at the end of the root file, where it changes no other's number.
pub(crate) fn add_at_end(sources: &Sources, line: &str) -> Edit {
    let text = sources.text(FileId::ROOT);
    let (line_end, at) = (line_end(text), FileId::ROOT.at(Span::at(text.len())));
    let gap = if text.ends_with(['\n', '\r']) {
        ""
    } else {
        line_end
    };
    Edit::new(at, format!("{gap}{line}{line_end}"))
}

/// Adds an item to the end of a statement's block, or gives the statement a block.
pub(crate) fn add_to_block(sources: &Sources, statement: Location, item: &str) -> Edit {
    let (text, end) = (sources.text(statement.file), statement.span.end);
    let insert = |offset, text: String| Edit::new(statement.file.at(Span::at(offset)), text);
    let Some(inside) = text[..end].strip_suffix('}') else {
        return insert(end, format!(" {{ {item} }}"));
    };
    let (last_line, filled) = (line_start(text, inside.len()), inside.trim_end());
    if filled.len() < last_line {
        let indent_of = |line: &str| line[..line.len() - line.trim_start().len()].to_owned();
        let indent = match filled.ends_with('{') {
            true => indent_of(&text[last_line..end]) + "  ",
            false => indent_of(&filled[line_start(text, filled.len())..]),
        };
        return insert(last_line, format!("{indent}{item}{}", line_end(text)));
    }
    let comma = if filled.ends_with(['{', ',']) {
        ""
    } else {
        ","
    };
    let space = if filled.len() == inside.len() {
        " "
    } else {
        ""
    };
    insert(filled.len(), format!("{comma} {item}{space}"))
}

/// The keyword just before `at`, if it is `word`.
pub(crate) fn word_before(sources: &Sources, at: Location, word: &str) -> Option<Location> {
    let before = sources.text(at.file)[..at.span.start].trim_end();
    let start = before
        .strip_suffix(word)
        .filter(|it| !it.ends_with(|it: char| it.is_alphanumeric() || it == '_'))?;
    Some(at.file.at(Span::new(start.len(), before.len())))
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |it| it + 1)
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
