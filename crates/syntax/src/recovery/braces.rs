//! Pairs each `{` with its `}`.
//!
//! Counting braces shows how many are missing, but blames the last line of the file. Indentation and keywords
//! show where they belong.

use super::{Pieces, Recovery};
use crate::error::{quote, syntax_error};
use crate::piece::{Piece, length_until, skip_line_ends, starts_with};
use crate::scan::{Kind, is_space, line_end_of};

use crate::{Code, Diagnostic, Span, limits};

/// A block that is open.
struct Open<'a> {
    brace: Span,
    /// The first word of the line that opens it.
    keyword: String,
    indent: &'a str,
    /// Whether its contents stand on the line of its `{` or further in, so that a line further out ends it.
    is_indented: bool,
    /// Whether plain counting pairs it with no `}`, or with one that is further out.
    is_suspect: bool,
}

/// The result of matching braces by counting alone.
struct Count {
    /// For each `{` in order, whether it is a suspect.
    suspects: Vec<bool>,
    unclosed: usize,
    unopened: usize,
}

fn width(indent: &str) -> usize {
    indent.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

impl<'a> Recovery<'a> {
    pub(super) fn braces(&mut self, pieces: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut count = self.count(pieces);
        if count.unclosed + count.unopened == 0 {
            return Ok(pieces.to_vec());
        }
        let mut suspects = std::mem::take(&mut count.suspects).into_iter();
        let mut out = Pieces::with_capacity(pieces.len());
        let mut open: Vec<Open> = Vec::new();
        let mut rest = pieces;
        let mut keyword = String::new();
        'lines: while let Some(first) = skip_line_ends(rest).first() {
            let start = rest.len() - skip_line_ends(rest).len();
            let end = start + length_until(&rest[start..], |piece| piece.kind == Kind::LineEnd);
            let (line, below) = (&rest[start..end], skip_line_ends(&rest[end..]));
            let indent = self.indent_of(first);
            while let Some(block) =
                open.pop_if(|block| count.unclosed > 0 && ends_before(block, line, indent))
            {
                count.unclosed -= 1;
                self.close_block(&block, first.span.start, &mut out);
            }
            out.extend_from_slice(&rest[..start]);
            if let Some(word) = line.iter().find(|piece| !piece.is("}"))
                && !word.is("{")
            {
                keyword = word.text.to_string();
            }

            let indent_below = below.first().map_or(0, |next| width(self.indent_of(next)));
            let lost_opener = (count.unopened > 0)
                .then(|| self.head_without_opener(line, below, indent_below > width(indent)))
                .flatten();
            for (index, piece) in line.iter().enumerate() {
                if self.gives_up_at(piece) {
                    break 'lines;
                }
                let starts_branch = piece.is("else")
                    && line
                        .get(index + 1)
                        .is_some_and(|it| it.is("{") || it.is("if"));
                let own_indent = (index == 0).then_some(indent);
                if let Some(block) = open.pop_if(|block| {
                    count.unclosed > 0 && starts_branch && ends_before_else(block, &out, own_indent)
                }) {
                    count.unclosed -= 1;
                    self.close_branch(&block, piece, &mut out);
                }
                let mut brace = None;
                if piece.kind == Kind::CloseBrace {
                    let outer = open.last().map(|block| width(block.indent));
                    let goes_on = |outer| {
                        indent_below > outer
                            || indent_below == outer && starts_with(below, &[Kind::CloseBrace])
                    };
                    let is_early =
                        outer.is_some_and(|outer| width(indent) > outer && goes_on(outer));
                    if outer.is_none() || count.unopened > 0 && is_early {
                        count.unopened = count.unopened.saturating_sub(1);
                        self.stray_brace(piece.span);
                        continue;
                    }
                    open.pop();
                } else if piece.kind == Kind::OpenBrace {
                    brace = Some((piece.span, suspects.next().unwrap_or(false)));
                }
                out.push(piece.clone());
                if let Some(head) = lost_opener.as_ref().filter(|head| *head.end() == index) {
                    count.unopened = count.unopened.saturating_sub(1);
                    out.push(self.add_opener(line[*head.start()].span.to(piece.span)));
                    brace = Some((Span::at(piece.span.end), false));
                }
                if let Some((brace, is_suspect)) = brace {
                    if open.len() == limits::NESTING {
                        return Err(limits::too_deep(brace));
                    }
                    let is_sibling = below.first().is_some_and(|next| next.is(&keyword));
                    let is_indented =
                        index + 1 < line.len() || indent_below > width(indent) || is_sibling;
                    open.push(Open {
                        brace,
                        keyword: keyword.chars().take(16).collect(),
                        indent,
                        is_indented,
                        is_suspect,
                    });
                }
            }
            rest = &rest[end..];
        }
        while let Some(block) = open.pop() {
            self.close_block(&block, self.cut.unwrap_or(self.source.len()), &mut out);
        }
        Ok(out)
    }

    fn indent_of(&self, first: &Piece) -> &'a str {
        self.indent_before(first.span.start).unwrap_or_default()
    }

    fn count(&self, pieces: &[Piece]) -> Count {
        let mut count = Count {
            suspects: Vec::new(),
            unclosed: 0,
            unopened: 0,
        };
        let mut open = Vec::new();
        for line in pieces
            .split(|piece| piece.kind == Kind::LineEnd)
            .filter(|line| !line.is_empty())
        {
            let indent = width(self.indent_of(&line[0]));
            for (index, piece) in line.iter().enumerate() {
                if piece.kind == Kind::OpenBrace {
                    open.push((count.suspects.len(), indent));
                    count.suspects.push(true);
                } else if piece.kind == Kind::CloseBrace {
                    match open.pop() {
                        Some((opener, outer)) => {
                            count.suspects[opener] = indent < outer || index == 0 && indent > outer
                        }
                        None => count.unopened += 1,
                    }
                }
            }
        }
        count.unclosed = open.len();
        count
    }

    /// Closes a block after what is in `out`. In the tree it runs on to `reach`, over any cursor below it.
    fn close_block(&mut self, block: &Open, reach: usize, out: &mut Pieces<'a>) {
        let last = out.last().map_or(0, |last| last.span.end);
        let end = if reach == self.source.len() {
            reach
        } else {
            self.source[..reach].trim_end_matches(is_space).len()
        };
        let closer = Piece::new(Kind::CloseBrace, Span::at(end.max(last)), "}");
        if self.cut.is_some() {
            return out.push(closer.guessed());
        }
        let written = out
            .iter()
            .rev()
            .find(|piece| !piece.span.is_empty())
            .map_or(0, |piece| piece.span.end);
        let (place, text) =
            if self.source[block.brace.end.min(written)..written].contains(['\r', '\n']) {
                let line_end = self.source[written..]
                    .find(['\r', '\n'])
                    .map_or(self.source.len(), |at| written + at);
                (
                    line_end,
                    format!("{}{}}}", line_end_of(self.source), block.indent),
                )
            } else {
                (written, " }".into())
            };
        let error = syntax_error(
            Code::UnclosedBracket,
            block.brace,
            "this `{` is never closed",
        );
        self.report(
            error
                .label(Span::at(written), "`}` may belong after this")
                .fix("add `}`", Span::at(place), text),
        );
        out.push(closer);
    }

    /// Closes the block of an `if` just before its `else`.
    fn close_branch(&mut self, block: &Open, word: &Piece, out: &mut Pieces<'a>) {
        let place = Span::at(word.span.start);
        let error = syntax_error(
            Code::UnclosedBracket,
            block.brace,
            "this `{` is never closed",
        );
        self.report(
            error
                .label(word.span, "`}` may belong before this")
                .fix("add `}`", place, "} "),
        );
        out.push(Piece::new(Kind::CloseBrace, place, "}"));
    }

    fn stray_brace(&mut self, span: Span) {
        let error = syntax_error(Code::UnopenedBracket, span, "this `}` closes nothing");
        self.report(error.fix("remove the `}`", self.with_spaces(span), ""));
    }

    fn add_opener(&mut self, head: Span) -> Piece<'a> {
        let place = Span::at(head.end);
        let error = syntax_error(
            Code::UnopenedBracket,
            head,
            format!("expected `{{` after {}", quote(self.text(head))),
        );
        self.report(error.fix("add `{`", place, " {"));
        Piece::new(Kind::OpenBrace, place, "{")
    }
}

/// Whether the line cannot be part of the block.
fn ends_before(block: &Open, line: &[Piece], indent: &str) -> bool {
    let (indent, outer) = (width(indent), width(block.indent));
    let further_out = match line[0].kind {
        Kind::CloseBrace => indent < outer,
        Kind::OpenBrace => false,
        _ => indent < outer || indent == outer && block.is_indented,
    };
    let declares = starts_with(line, &[Kind::Word, Kind::Word])
        || starts_with(line, &[Kind::Word, Kind::Text]);
    let cannot_nest = match &*line[0].text {
        "template" | "import" | "segment" | "boss" | "camp" | "volume" | "expect" | "const"
        | "signal" => true,
        "table" | "kind" => line.iter().any(|piece| piece.kind == Kind::OpenBrace),
        "entry" => matches!(&*block.keyword, "entry" | "line" | "ring"),
        "phase" => block.keyword != "segment",
        "stage" => block.keyword != "boss",
        _ => false,
    };
    block.is_suspect && further_out || declares && cannot_nest && indent <= outer
}

/// Whether an `else` shows that the block should have been closed. `indent` is its own, if it starts a line.
fn ends_before_else(block: &Open, before: &[Piece], indent: Option<&str>) -> bool {
    let mut before = before.iter().rev();
    let follows_block = before
        .find(|piece| !matches!(piece.kind, Kind::LineEnd | Kind::Comma))
        .is_some_and(|piece| piece.kind == Kind::CloseBrace);
    // A `}` that is deleted from `} else {` leaves one space behind.
    let is_in_line_with_block = matches!(&*block.keyword, "if" | "else")
        && indent.is_some_and(|indent| width(indent) <= width(block.indent) + 1);
    is_in_line_with_block || indent.is_none() && !follows_block
}
