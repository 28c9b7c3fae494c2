//! Comments, quotes and signs that come from other languages or from a word processor.

use super::{Pieces, Recovery};
use crate::error::{is_invisible, quote, syntax_error};
use crate::piece::Piece;
use crate::scan::{Kind, is_space, is_word_char, line_end_of, scan};
use crate::{Code, Diagnostic, Span};

impl<'a> Recovery<'a> {
    pub(super) fn characters(&mut self, mut rest: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut out = Pieces::with_capacity(rest.len());
        while let Some((piece, after)) = rest
            .split_first()
            .filter(|(piece, _)| !self.gives_up_at(piece))
        {
            rest = after;
            match piece.kind {
                Kind::ForeignComment => out.extend(self.comment(piece, rest)),
                Kind::ForeignText => out.push(self.foreign_text(piece)),
                Kind::UnclosedText => out.push(self.unclosed_text(piece)),
                // What these stand for depends on the item, so the pass over heads decides.
                Kind::Foreign if piece.guess || matches!(&*piece.text, "=" | "=>" | "%" | "^") => {
                    out.push(piece.clone())
                }
                Kind::Foreign if piece.is(";") => out.push(self.semicolon(piece, rest)),
                Kind::Foreign => match spelling(&piece.text) {
                    Some(meant) => out.push(self.sign(piece, meant)),
                    None => {
                        let unknown = |next: &&Piece| {
                            next.kind == Kind::Foreign
                                && spelling(&next.text).is_none()
                                && !next.is(";")
                        };
                        let more;
                        (more, rest) = rest.split_at(rest.iter().take_while(unknown).count());
                        out.extend(
                            self.stray(
                                more.last()
                                    .map_or(piece.span, |last| piece.span.to(last.span)),
                            ),
                        );
                    }
                },
                _ => out.push(piece.clone()),
            }
        }
        Ok(out)
    }

    /// Gives the line end that stands for a comment of several lines.
    fn comment(&mut self, piece: &Piece, rest: &[Piece]) -> Option<Piece<'a>> {
        let (span, text) = (piece.span, self.text(piece.span));
        let is_block = text.starts_with("/*");
        let marker = if text.starts_with('#') {
            text.len() - text.trim_start_matches('#').len()
        } else {
            2
        };
        let message = format!("a comment starts with `//`, not {}", quote(&text[..marker]));
        let error = syntax_error(
            Code::ForeignComment,
            Span::new(span.start, span.start + marker),
            message,
        );
        let is_tall = text.contains(['\r', '\n']);
        self.report(if !is_block {
            error.replace_with("//")
        } else if rest.first().is_none_or(|next| next.kind == Kind::LineEnd) {
            let comments = self.as_line_comments(span);
            error
                .with_help("each line of a comment has its own `//`")
                .fix("write it with `//`", span, comments)
        } else {
            error.with_help("a comment runs to the end of its line, so move it there")
        });
        is_tall.then(|| Piece::new(Kind::LineEnd, span, "\n"))
    }

    fn as_line_comments(&self, span: Span) -> String {
        let body = &self.text(span)[2..];
        let body = body
            .strip_suffix("*/")
            .unwrap_or(body)
            .trim_start_matches('*')
            .trim();
        let lines = body.lines().flat_map(|line| line.split('\r'));
        let lines: Vec<String> = lines
            .map(|line| {
                format!("// {}", line.trim().trim_start_matches('*').trim())
                    .trim_end()
                    .into()
            })
            .collect();
        // The indent is written once for each line, so an absurd one is left out.
        let indent = self
            .indent_before(span.start)
            .filter(|indent| indent.len() <= 64)
            .unwrap_or_default();
        if lines.is_empty() {
            "//".into()
        } else {
            lines.join(&format!("{}{indent}", line_end_of(self.source)))
        }
    }

    fn foreign_text(&mut self, piece: &Piece) -> Piece<'a> {
        let mut chars = piece.text.chars();
        let quotes = [chars.next(), chars.next_back()];
        let wrong = quotes
            .into_iter()
            .flatten()
            .find(|&quote| quote != '"')
            .unwrap_or('"');
        let message = match wrong {
            '\'' => "text goes in double quotes, not single ones",
            '`' => "text goes in double quotes, not backticks",
            _ => "text goes in straight quotes, not curly ones",
        };
        let text = straight(chars.as_str());
        let error =
            syntax_error(Code::WrongQuotes, piece.span, message).fix("use `\"`", piece.span, &text);
        self.report(if wrong.is_ascii() {
            error
        } else {
            error.with_help("word processors curl quotes; type `\"` again")
        });
        Piece::new(Kind::Text, piece.span, text)
    }

    fn unclosed_text(&mut self, piece: &Piece) -> Piece<'a> {
        let mut chars = piece.text.chars();
        chars.next();
        let error = syntax_error(Code::UnclosedText, piece.span, "this text is never closed")
            .with_help("text ends with `\"` on the line where it starts");
        let body = chars.as_str();
        // A quote that opens nothing is more likely a closing one whose partner is missing.
        if body.trim_matches(is_space).is_empty() || body.contains('"') {
            self.report(error);
            return Piece::unreadable(piece.span);
        }
        let text = straight(body);
        self.report(error.fix("close the text", piece.span, &text));
        Piece::new(Kind::Text, piece.span, text).guessed()
    }

    fn semicolon(&mut self, piece: &Piece, rest: &[Piece]) -> Piece<'a> {
        let error = syntax_error(
            Code::WrongSeparator,
            piece.span,
            "semicolons are not used here",
        )
        .with_help("a line end or a comma separates one thing from the next");
        let is_last = rest
            .first()
            .is_none_or(|next| next.ends_head() || next.kind == Kind::ForeignComment);
        self.report(if is_last {
            error.fix("remove the `;`", piece.span, "")
        } else {
            error.replace_with(",")
        });
        Piece::new(Kind::Comma, piece.span, ",")
    }

    fn sign(&mut self, piece: &Piece, meant: &'static str) -> Piece<'a> {
        let kind = scan(meant)
            .next()
            .map_or(Kind::Operator, |token| token.kind);
        let code = if piece.text.is_ascii() {
            Code::ForeignOperator
        } else {
            Code::StrayCharacter
        };
        let error = syntax_error(
            code,
            piece.span,
            format!("{} is written `{meant}` here", quote(&piece.text)),
        );
        self.report(error.fix(
            format!("write `{meant}`"),
            piece.span,
            self.spaced(piece.span, meant),
        ));
        Piece::new(kind, piece.span, meant)
    }

    /// A replacement for the span, with the spaces that a word needs to stand apart.
    pub(super) fn spaced(&self, span: Span, word: &str) -> String {
        let gap = |apart: bool| {
            if apart || !word.starts_with(is_word_char) {
                ""
            } else {
                " "
            }
        };
        let before = &self.source[..span.start];
        let before =
            gap(before.is_empty()
                || before.ends_with(|c| is_space(c) || matches!(c, '(' | '[' | '\n')));
        format!(
            "{before}{word}{}",
            gap(self.source[span.end..].starts_with(is_space))
        )
    }

    fn stray(&mut self, span: Span) -> Option<Piece<'a>> {
        let text = self.text(span);
        let error = |message: String| syntax_error(Code::StrayCharacter, span, message);
        if text.starts_with("\u{1B}[") {
            self.report(error("this is a terminal's colour code".into()).fix(
                "remove it",
                span,
                "",
            ));
            return None;
        }
        if text.chars().all(is_invisible) {
            let code_point = text.chars().next().map_or(0, u32::from);
            let error = error(format!(
                "there is an invisible character here, U+{code_point:04X}"
            ));
            self.report(error.fix("remove it", span, ""));
            return None;
        }
        self.report(
            error(format!("{} means nothing here", quote(text))).with_help(
                match text.chars().next() {
                    Some('#') => "a colour is text, so it goes in quotes, as in `\"#ff8800\"`",
                    Some('\u{FFFD}') => {
                        "the file was damaged by a change of encoding; type this character again"
                    }
                    Some('+' | '-' | '*' | '/') => {
                        "write the whole value, as in `set score: score + 1`"
                    }
                    Some('?') => "`if` chooses between two values, as in `if(round > 2, 1s, 2s)`",
                    Some('\\') => "to go on over several lines, put the value in parentheses",
                    _ => "a name has only letters, digits and `_`; anything else goes in quotes",
                },
            ),
        );
        Some(Piece::unreadable(span))
    }
}

fn straight(body: &str) -> String {
    let body = if body.contains('"') || body.ends_with('\\') {
        &body.replace('\\', "\\\\").replace('"', "\\\"")
    } else {
        body
    };
    format!("\"{body}\"")
}

/// How the language spells a sign from elsewhere.
fn spelling(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "&&" | "&" => "and",
        "||" | "|" => "or",
        "!" => "not",
        "===" => "==",
        "!==" | "<>" | "~=" | "≠" => "!=",
        "=<" | "≤" => "<=",
        "≥" => ">=",
        "..." | "..=" | "…" => "..",
        "-->" | "→" | "⇒" => "->",
        "−" | "–" | "—" | "‐" | "‑" => "-",
        "×" => "*",
        "÷" => "/",
        ":=" | "::" | "：" => ":",
        "，" | "、" => ",",
        "（" => "(",
        "）" => ")",
        "［" | "【" => "[",
        "］" | "】" => "]",
        "｛" => "{",
        "｝" => "}",
        _ => return None,
    })
}
