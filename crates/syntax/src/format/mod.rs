//! The formatter. It decides spaces, indents and separators, and keeps the line breaks that the author chose.

mod atoms;
mod page;

use atoms::Atom;
use page::Page;

use crate::scan::{Kind, line_end_of};
use crate::{Diagnostic, limits, parse};

/// A block that would take its line past this column gets a line for each item.
const WIDTH: usize = 100;

/// The text in the standard style, with the same tree, comments, byte order mark and kind of line end. A text
/// that the style would take past a limit stays as it is.
///
/// ```
/// let formatted = wavesmith_syntax::format("table horde\n{\nentry grunt{weight:6,}\n}");
/// assert_eq!(formatted.unwrap(), "table horde {\n  entry grunt { weight: 6 }\n}\n");
/// ```
///
/// # Errors
///
/// The text's syntax errors, if it has any.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let parsed = parse(text);
    if !parsed.errors.is_empty() {
        return Err(parsed.errors);
    }
    let mut page = Page::default();
    items(
        &mut page,
        &atoms::of(text, &parsed.tree),
        0,
        Layout::AsWritten,
    );
    let mark = if text.starts_with('\u{FEFF}') {
        "\u{FEFF}"
    } else {
        ""
    };
    let formatted = mark.to_owned() + &page.finish(line_end_of(text));
    Ok(limits::check_text(&formatted).map_or_else(|_| text.to_owned(), |()| formatted))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    OneLine,
    /// Items share a line where they did, unless one of them has a block.
    AsWritten,
    LineEach,
}

/// Splits off the first atom, or the whole of the bracket or block that it opens.
fn split_first<'s, 'a>(atoms: &'s [Atom<'a>]) -> Option<(&'s [Atom<'a>], &'s [Atom<'a>])> {
    Some(atoms.split_at(atoms.first()?.length))
}

fn items(page: &mut Page, mut rest: &[Atom], depth: usize, layout: Layout) {
    let mut line_ends = 0;
    let mut after_comma = false;
    let mut last = None;
    while let Some((part, after)) = split_first(rest) {
        let (atom, here) = (&part[0], rest);
        rest = after;
        let blank_line = line_ends > 1 && last.is_some();
        match atom.kind {
            Kind::LineEnd => line_ends += 1,
            Kind::Comma => after_comma = true,
            Kind::Comment => page.comment(atom.text, line_ends == 0, depth, blank_line),
            Kind::OpenBrace => {
                match last {
                    Some(Kind::Comment) => page.start_line(depth, false),
                    _ => page.write(" "),
                }
                block(page, part, depth, layout == Layout::OneLine);
            }
            _ if atom.is_else => {
                if layout == Layout::OneLine
                    || page.ends_with_lone_brace()
                    || line_ends == 0 && branch_fits(page, here, depth)
                {
                    page.write(" ");
                } else {
                    page.start_line(depth, blank_line && last == Some(Kind::Comment));
                }
                page.write(atom.text);
            }
            _ => {
                let own_line = match layout {
                    Layout::OneLine => false,
                    _ if last.is_none() || line_ends > 0 => true,
                    Layout::LineEach => after_comma,
                    Layout::AsWritten => {
                        after_comma && (last == Some(Kind::OpenBrace) || has_block(here))
                    }
                };
                if own_line {
                    page.start_line(depth, blank_line);
                } else if after_comma && last.is_some() {
                    page.write(", ");
                } else if atom.spaced || last.is_none() {
                    page.write(" ");
                }
                operand(page, part);
            }
        }
        if !matches!(atom.kind, Kind::LineEnd | Kind::Comma) {
            (line_ends, after_comma, last) = (0, false, Some(atom.kind));
        }
    }
}

/// Whether the `else` branch that starts here fits on the current line, as far as its author kept it on one.
fn branch_fits(page: &mut Page, atoms: &[Atom], depth: usize) -> bool {
    let Some(opener) = atoms.iter().position(|atom| atom.kind == Kind::OpenBrace) else {
        return true;
    };
    let (head, block) = (&atoms[..opener], &atoms[opener..][..atoms[opener].length]);
    if head.iter().any(Atom::is_trivia) {
        return false;
    }
    page.would_fit(WIDTH, |page| {
        if is_tall(block) {
            items(page, head, depth, Layout::OneLine);
            page.write(" {");
        } else {
            items(page, &atoms[..opener + block.len()], depth, Layout::OneLine);
        }
    })
}

fn is_empty(block: &[Atom]) -> bool {
    block[1..block.len() - 1]
        .iter()
        .all(|atom| matches!(atom.kind, Kind::LineEnd | Kind::Comma))
}

/// Whether the author spread a block's items over several lines.
fn is_tall(block: &[Atom]) -> bool {
    !is_empty(block) && block.iter().any(|atom| atom.kind == Kind::LineEnd)
}

/// Whether the item that starts here has a block.
fn has_block(mut rest: &[Atom]) -> bool {
    while let Some((part, after)) = split_first(rest)
        && !matches!(part[0].kind, Kind::Comma | Kind::LineEnd | Kind::OpenBrace)
    {
        rest = after;
    }
    rest.iter()
        .find(|atom| !atom.is_trivia())
        .is_some_and(|atom| atom.kind == Kind::OpenBrace)
}

fn block(page: &mut Page, atoms: &[Atom], depth: usize, on_one_line: bool) {
    let inner = &atoms[1..atoms.len() - 1];
    if is_empty(atoms) {
        return page.write("{}");
    }
    let one_line = |page: &mut Page| {
        page.write("{");
        items(page, inner, depth, Layout::OneLine);
        page.write(" }");
    };
    let is_tall = !on_one_line && is_tall(atoms);
    if on_one_line {
        one_line(page);
    } else if is_tall || !page.write_if_within(WIDTH, one_line) {
        page.write("{");
        items(
            page,
            inner,
            depth + 1,
            if is_tall {
                Layout::AsWritten
            } else {
                Layout::LineEach
            },
        );
        page.start_line(depth, false);
        page.write("}");
    }
}

/// Writes one atom, or a bracket and all that is in it.
fn operand(page: &mut Page, atoms: &[Atom]) {
    page.write(atoms[0].text);
    let [opener, inner @ .., closer] = atoms else {
        return;
    };
    let depth = page.depth();
    let mut written = inner.iter().filter(|atom| atom.kind != Kind::LineEnd);
    let ends_in_comment = inner
        .iter()
        .rev()
        .take_while(|atom| atom.is_trivia() || atom.kind == Kind::Comma)
        .any(|atom| atom.kind == Kind::Comment);
    let closer_on_own_line = written.next().is_some() && (inner[0].is_trivia() || ends_in_comment);
    // A comma would turn parentheses into a vector, so only a list's last comma is the formatter's to decide.
    let last_value = inner
        .iter()
        .rposition(|atom| !atom.is_trivia() && atom.kind != Kind::Comma)
        .filter(|_| opener.text == "[");

    let mut rest = inner;
    let mut line_ends = 0;
    let mut is_first = true;
    while let Some((part, after)) = split_first(rest) {
        let (atom, end) = (&part[0], inner.len() - after.len() - 1);
        rest = after;
        match atom.kind {
            Kind::LineEnd => line_ends += 1,
            Kind::Comma if last_value.is_some_and(|last| end > last) => {}
            Kind::Comma => page.append(","),
            kind => {
                let blank_line = line_ends > 1 && !is_first;
                if kind == Kind::Comment {
                    page.comment(atom.text, line_ends == 0, depth + 1, blank_line);
                } else {
                    if line_ends > 0 {
                        page.start_line(depth + 1, blank_line);
                    } else if atom.spaced {
                        page.write(" ");
                    }
                    operand(page, part);
                }
                if closer_on_own_line && last_value == Some(end) {
                    page.write(",");
                }
                (line_ends, is_first) = (0, false);
            }
        }
    }
    if closer_on_own_line {
        page.start_line(depth, false);
    }
    page.write(closer.text);
}
