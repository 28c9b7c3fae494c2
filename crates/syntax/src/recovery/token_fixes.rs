//! Fixes for errors that a few neighbouring tokens reveal, whatever else is wrong with their item.

use super::heads::take_head;
use super::numbers::{may_be_metres, unit_named};
use super::{Pieces, Recovery};
use crate::error::{edit, quote, syntax_error};
use crate::piece::{Piece, starts_with};
use crate::scan::{Kind, is_word};
use crate::{Code, Diagnostic, Span, number, words};

pub(crate) fn is_vector_field(name: &str) -> bool {
    matches!(name, "direction" | "spread" | "spots" | "centre" | "center")
}

impl<'a> Recovery<'a> {
    pub(super) fn token_fixes(&mut self, head: &mut Pieces<'a>) {
        let keyword = head[0].text.to_lowercase();
        let mut out = Pieces::with_capacity(head.len());
        let mut rest = &head[..];
        let mut depth = 0_usize;
        let mut has_colon = false;
        let is_guessed = head.iter().any(|piece| piece.guess);
        while let Some(piece) = rest.first() {
            if self.errors.len() - self.earlier > crate::limits::ERRORS {
                out.push(Piece::unreadable(piece.span.to(head[head.len() - 1].span)));
                break;
            }
            let after_operand = out.last().is_some_and(Piece::ends_operand);
            // In `spawn 3 t`, the word is a kind.
            let counts_kind = keyword == "spawn" && !has_colon && depth == 0;
            let (repaired, length) = if let Some((number, length)) = (!counts_kind)
                .then(|| self.spaced_unit(&out, rest))
                .flatten()
            {
                (number, length)
            } else if piece.kind == Kind::Foreign && !piece.guess {
                let follows_name = out.len() == 1
                    || has_colon && out.len() > 3 && out[out.len() - 2].ends_operand();
                let wants_colon = match depth {
                    0 => follows_name || !has_colon && words::is_definition(&keyword),
                    1 => words::has_named_list(&keyword) && ends_with_lone_word(&out),
                    _ => false,
                };
                (self.equals_or_percent(piece, wants_colon, &keyword), 1)
            } else if out.is_empty() && is_quoted_key(rest) {
                (self.unquoted(piece), 1)
            } else {
                (piece.clone(), 1)
            };
            if depth > 0 && !is_guessed && repaired.starts_operand() {
                self.comma_between_elements(&mut out, &repaired, after_operand);
            }
            match repaired.kind {
                Kind::OpenBracket => depth += 1,
                Kind::CloseBracket => depth = depth.saturating_sub(1),
                Kind::Colon => has_colon = true,
                _ => {}
            }
            out.push(repaired);
            rest = &rest[length..];
        }
        *head = out;
    }

    /// `30 s`, `1min 30s`, `2 minutes 30 seconds`, `30 per minute`, `25 %`
    fn spaced_unit(&mut self, before: &[Piece], rest: &[Piece]) -> Option<(Piece<'a>, usize)> {
        let mut meant = String::new();
        let mut longest = None;
        let mut at = 0;
        while let Some(digits) = rest
            .get(at)
            .filter(|piece| piece.kind == Kind::Number && at < 8)
        {
            meant += &digits.text;
            at += 1;
            if digits.is_bare_number() {
                let per = rest.get(at).is_some_and(|piece| piece.is("per"));
                let after = &rest[(at + usize::from(per)).min(rest.len())..];
                let Some(unit) = after.first().and_then(|word| unit_named(&word.text)) else {
                    break;
                };
                // `10 % 3` is a remainder, and `t: 5` is the next field.
                if after.get(1).is_some_and(|next| {
                    next.is(":")
                        || after[0].is("%")
                            && next.starts_operand()
                            && !words::CLAUSE_WORDS.contains(&&*next.text)
                }) {
                    break;
                }
                meant += if per { "/" } else { "" };
                meant += unit;
                at += 1 + usize::from(per);
            }
            if at > 1 && number::read(&meant).is_ok() {
                longest = Some((meant.clone(), at));
            }
        }
        let (meant, length) =
            longest.filter(|(_, length)| !may_be_metres(before, &rest[length - 1].text))?;
        let span = rest[0].span.to(rest[length - 1].span);
        let message = "a number and its unit are written without a space";
        self.report(syntax_error(Code::SpacedUnit, span, message).replace_with(&meant));
        Some((Piece::new(Kind::Number, span, meant), length))
    }

    fn equals_or_percent(&mut self, piece: &Piece, wants_colon: bool, keyword: &str) -> Piece<'a> {
        let span = piece.span;
        if wants_colon && !piece.is("%") {
            let error = syntax_error(
                Code::MisusedEquals,
                span,
                format!("expected `:`, found `{}`", piece.text),
            );
            let spaces = self.source[..span.start]
                .trim_end_matches([' ', '\t'])
                .len();
            let colon = if self.source[span.end..].starts_with([' ', '\t']) {
                ":"
            } else {
                ": "
            };
            self.report(error.fix("write `:`", Span::new(spaces, span.end), colon));
            return Piece::new(Kind::Colon, span, ":");
        }
        let is_condition = matches!(
            keyword,
            "when" | "whenever" | "if" | "until" | "while" | "stage" | "check" | "at"
        );
        let (code, meant, message) = match &*piece.text {
            "=" => (
                Code::MisusedEquals,
                "==",
                "a comparison is written `==`, not `=`",
            ),
            "%" => (
                Code::ForeignOperator,
                "mod",
                "a remainder is written `mod`, not `%`",
            ),
            _ if is_condition => (Code::ForeignOperator, ">=", "`=>` is written `>=` here"),
            _ => (
                Code::ForeignOperator,
                "->",
                "a ramp is written with `->`, not `=>`",
            ),
        };
        self.report(syntax_error(code, span, message).fix(
            format!("write `{meant}`"),
            span,
            self.spaced(span, meant),
        ));
        Piece::new(
            if meant == "mod" {
                Kind::Word
            } else {
                Kind::Operator
            },
            span,
            meant,
        )
    }

    fn unquoted(&mut self, piece: &Piece) -> Piece<'a> {
        let (error, word) = quoted_name(piece);
        self.report(error);
        word
    }

    /// `(1 0)` and `[light heavy]`
    fn comma_between_elements(&mut self, out: &mut Pieces<'a>, next: &Piece, on_same_line: bool) {
        let is_clause = |piece: &Piece| matches!(&*piece.text, "in" | "over" | "steps" | "step");
        let Some(at) = out.iter().rposition(|piece| piece.kind != Kind::LineEnd) else {
            return;
        };
        let last = &out[at];
        let is_call = on_same_line && last.kind == Kind::Word && next.is("(");
        // Two words that an operator would join, as in `(a AND b)`, are not two elements.
        let is_operator = [last, next]
            .iter()
            .any(|word| words::is_operator(&word.text.to_lowercase()));
        if last.ends_operand() && !is_call && !is_operator && !is_clause(last) && !is_clause(next) {
            let place = Span::at(last.span.end);
            let error = syntax_error(
                Code::WrongSeparator,
                next.span,
                format!("expected a comma before {}", quote(&next.text)),
            );
            self.report(error.fix("add a comma", place, ","));
            out.insert(at + 1, Piece::new(Kind::Comma, place, ","));
        }
    }

    /// `tags: light, heavy` and `direction: 1, 0`, whose later elements would each be an item.
    pub(super) fn bracket_elements(&mut self, head: &mut Pieces<'a>, rest: &mut &[Piece<'a>]) {
        let is_element = |pieces: &[Piece]| match pieces {
            [minus, number] => minus.is("-") && number.kind == Kind::Number,
            [first, ..] if first.is("(") => true,
            [only] => only.starts_operand(),
            _ => false,
        };
        let Some(colon) = head
            .iter()
            .take(3)
            .position(|piece| piece.kind == Kind::Colon)
        else {
            return;
        };
        let Some(first) = head
            .get(colon + 1)
            .filter(|_| colon > 0 && is_element(&head[colon + 1..]))
            .cloned()
        else {
            return;
        };
        let is_vector = colon == 1
            && is_vector_field(&head[0].text)
            && first.kind != Kind::Word
            && !first.is("(");
        // After any other field, a lone word is more likely the next field, half typed.
        if first.kind == Kind::Word
            && (!head[0].text.ends_with('s') || matches!(&*head[0].text, "spots" | "heals"))
        {
            return;
        }
        let length = head.len();
        while starts_with(rest, &[Kind::Comma]) {
            let mut after = &rest[1..];
            let mut element = take_head(&mut after);
            let is_alike = is_element(&element)
                && (element[0].kind == Kind::Word) == (first.kind == Kind::Word);
            let starts_block = starts_with(crate::piece::skip_line_ends(after), &[Kind::OpenBrace]);
            if !is_alike || starts_block {
                break;
            }
            head.push(rest[0].clone());
            head.append(&mut element);
            *rest = after;
        }
        if head.len() == length {
            return;
        }
        let span = first.span.to(head[head.len() - 1].span);
        let (opener, closer, message) = match is_vector {
            true => ("(", ")", "a vector goes in parentheses"),
            false => ("[", "]", "a list goes in square brackets"),
        };
        let (start, end) = (Span::at(span.start), Span::at(span.end));
        let edits = vec![edit(start, opener), edit(end, closer)];
        self.report(
            syntax_error(Code::MissingBrackets, span, message)
                .with_fix_of_edits(format!("add `{opener}` and `{closer}`"), edits),
        );
        head.insert(colon + 1, Piece::new(Kind::OpenBracket, start, opener));
        head.push(Piece::new(Kind::CloseBracket, end, closer));
    }
}

/// Whether the last piece is a word that starts an element of a bracket.
fn ends_with_lone_word(pieces: &[Piece]) -> bool {
    matches!(pieces, [.., before, word] if word.is_name()
        && matches!(before.kind, Kind::OpenBracket | Kind::Comma | Kind::LineEnd))
}

pub(crate) fn is_quoted_word(piece: &Piece) -> bool {
    piece.kind == Kind::Text && is_word(&piece.text[1..piece.text.len() - 1])
}

fn is_quoted_key(pieces: &[Piece]) -> bool {
    matches!(pieces, [key, colon, ..] if is_quoted_word(key) && (colon.is(":") || colon.is("=")))
}

/// The error for a word in quotes, and the word.
pub(crate) fn quoted_name(piece: &Piece) -> (Diagnostic, Piece<'static>) {
    let word = piece.text[1..piece.text.len() - 1].to_owned();
    let error = syntax_error(
        Code::BadName,
        piece.span,
        "a name is written without quotes",
    )
    .replace_with(&word);
    (error, Piece::new(Kind::Word, piece.span, word))
}
