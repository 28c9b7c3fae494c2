//! Candidate repairs for one item. A candidate is used only if the grammar accepts the repaired item.

use std::ops::Range;

use super::heads::Place;
use super::token_fixes::{is_quoted_word, is_vector_field, quoted_name};
use super::{Pieces, Recovery, phrases};
use crate::error::{quote, syntax_error};
use crate::piece::{Piece, group_length, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, words};

/// A replacement for some pieces, and the error to report if it makes the item valid.
pub(crate) struct Candidate {
    pub range: Range<usize>,
    pub pieces: Pieces<'static>,
    pub error: Diagnostic,
}

impl Candidate {
    fn new(range: Range<usize>, piece: Piece<'static>, error: Diagnostic) -> Self {
        Self {
            range,
            pieces: vec![piece],
            error,
        }
    }

    pub fn apply<'a>(&self, head: &[Piece<'a>]) -> Pieces<'a> {
        [
            &head[..self.range.start],
            &self.pieces,
            &head[self.range.end..],
        ]
        .concat()
    }
}

impl Recovery<'_> {
    pub(super) fn candidates(&self, head: &[Piece], place: Place) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (at, piece) in head.iter().enumerate() {
            if piece.kind == Kind::Word && !starts_with(&head[at + 1..], &[Kind::Colon]) {
                candidates.extend(misspelt(piece, at));
            } else if is_quoted_word(piece) && at > 0 {
                let (error, word) = quoted_name(piece);
                candidates.push(Candidate::new(at..at + 1, word, error));
            } else if piece.kind == Kind::Colon
                && at > 0
                && (place.has_block || words::statement(&head[0].text).is_some())
            {
                candidates.extend(self.extra_colon(head, at));
            }
        }
        candidates.extend(phrases::candidates(head, place));
        candidates.extend(lost_count(head));
        candidates.extend(swapped_count(head));
        candidates.extend(lost_last_word(head));
        candidates.extend(self.bare_path(head));
        candidates.extend(lost_parentheses(head));
        candidates.extend(use_for_import(head));
        candidates.extend(lost_colon(head, place));
        candidates.extend((0..head.len().min(3)).filter_map(|at| self.broken_name(head, at)));
        candidates
    }

    fn extra_colon(&self, head: &[Piece], at: usize) -> Option<Candidate> {
        let message = format!(
            "no colon goes after {}",
            quote(self.text(head[0].span.to(head[at - 1].span)))
        );
        let colon = &head[at];
        let gap = if head.get(at + 1).is_some_and(|next| colon.clings_to(next)) {
            " "
        } else {
            ""
        };
        let error = syntax_error(Code::MisplacedColon, colon.span, message)
            .with_help("a colon gives a field its value; a declaration, rule or action has none")
            .fix("remove the `:`", colon.span, gap);
        // In `colour: { … }` the block is the mistake.
        let is_group = words::is_group(&head[0].text);
        (head.len() > 2 || is_group).then(|| Candidate {
            range: at..at + 1,
            pieces: Vec::new(),
            error,
        })
    }

    /// `import bestiary.wave` and `model: grunt.glb`
    fn bare_path(&self, head: &[Piece]) -> Option<Candidate> {
        let start = if head[0].is("import") { 1 } else { 2 };
        let [first, .., dot, last] = head.get(start..)? else {
            return None;
        };
        let span = first.span.to(last.span);
        let is_path = dot.kind == Kind::Dot
            && last.kind == Kind::Word
            && !self.text(span).contains([' ', '"', '\r', '\n']);
        let path = format!("\"{}\"", self.text(span));
        let error =
            syntax_error(Code::WrongQuotes, span, "a path goes in quotes").replace_with(&path);
        is_path
            .then(|| Candidate::new(start..head.len(), Piece::new(Kind::Text, span, path), error))
    }

    /// `tick-rate: 60` and `entry big grunt`
    fn broken_name(&self, head: &[Piece], at: usize) -> Option<Candidate> {
        if at == 0 && words::statement(&head[0].text).is_some() {
            return None;
        }
        let is_part = |piece: &Piece| {
            piece.is_name() && !words::CLAUSE_WORDS.contains(&&*piece.text)
                || piece.is_bare_number()
        };
        // Elsewhere a second word may as well be a value, or follow a keyword that was left out.
        let may_have_space = at == 0
            || at == 1
                && matches!(
                    &*head[0].text,
                    "entry"
                        | "table"
                        | "segment"
                        | "boss"
                        | "camp"
                        | "checkpoint"
                        | "goto"
                        | "emit"
                        | "template"
                );
        let mut end = at + 1;
        let mut name = head
            .get(at)
            .filter(|first| first.is_name())?
            .text
            .to_string();
        loop {
            let hyphen = head
                .get(end)
                .is_some_and(|next| next.is("-") && head[end - 1].clings_to(next));
            match head.get(end + usize::from(hyphen)) {
                Some(part) if is_part(part) && (hyphen || end == at + 1 && may_have_space) => {
                    name += &format!("_{}", part.text)
                }
                _ => break,
            }
            end += 1 + usize::from(hyphen);
        }
        let span = head[at].span.to(head[end - 1].span);
        let what = if self.text(span).contains('-') {
            "hyphen"
        } else {
            "space"
        };
        let error = syntax_error(
            Code::BadName,
            span,
            format!("a name cannot have a {what} in it"),
        )
        .replace_with(&name);
        let is_whole = at > 0 || starts_with(&head[end..], &[Kind::Colon]);
        (end > at + 1 && is_whole)
            .then(|| Candidate::new(at..end, Piece::new(Kind::Word, span, name), error))
    }
}

fn keywords_at(at: usize) -> &'static [&'static str] {
    if at == 0 {
        words::STATEMENT_WORDS
    } else {
        words::CLAUSE_WORDS
    }
}

pub(crate) fn capital(head: &[Piece], at: usize) -> Option<Candidate> {
    let piece = &head[at];
    let is_field = at == 0 && starts_with(&head[1..], &[Kind::Colon]);
    let keyword = keywords_at(at)
        .iter()
        .find(|keyword| keyword.eq_ignore_ascii_case(&piece.text) && !piece.is(keyword))?;
    let error = syntax_error(
        Code::MisspeltKeyword,
        piece.span,
        format!("`{keyword}` is written in lower case"),
    );
    (!is_field).then(|| {
        Candidate::new(
            at..at + 1,
            Piece::new(Kind::Word, piece.span, *keyword),
            error.replace_with(keyword),
        )
    })
}

/// The keywords that the word may be a misspelling of, nearest first.
fn misspelt(piece: &Piece, at: usize) -> Vec<Candidate> {
    if !(3..16).contains(&piece.text.len()) || keywords_at(at).contains(&&*piece.text) {
        return Vec::new();
    }
    let word = piece.text.to_lowercase();
    let distances = keywords_at(at)
        .iter()
        .map(|keyword| (strsim::osa_distance(&word, keyword), *keyword));
    let mut near: Vec<_> = distances
        .filter(|(distance, keyword)| *distance <= (keyword.len() + 2) / 4 && keyword.len() > 2)
        .collect();
    near.sort_unstable();
    let candidate = |(_, keyword): (usize, &'static str)| {
        let error = syntax_error(
            Code::MisspeltKeyword,
            piece.span,
            format!("unknown word {}", quote(&piece.text)),
        );
        let error = error
            .with_help(format!("did you mean `{keyword}`?"))
            .replace_with(keyword);
        Candidate::new(
            at..at + 1,
            Piece::new(Kind::Word, piece.span, keyword),
            error,
        )
    };
    near.into_iter().map(candidate).collect()
}

/// `spawn grunt`
fn lost_count(head: &[Piece]) -> Option<Candidate> {
    let source = head
        .get(1)
        .filter(|source| head[0].is("spawn") && !source.is("endless") && !source.is("round"))?;
    let place = Span::at(source.span.start);
    let error = syntax_error(
        Code::MissingPart,
        source.span,
        format!("expected how many to spawn, found {}", quote(&source.text)),
    );
    let error = error
        .with_help("the count comes first, as in `spawn 8 grunt`")
        .fix("spawn one", place, "1 ");
    (source.is_name() || source.is("["))
        .then(|| Candidate::new(1..1, Piece::new(Kind::Number, place, "1"), error))
}

pub(crate) fn missing_colon(name: Span, text: &str) -> Diagnostic {
    syntax_error(
        Code::MisplacedColon,
        name,
        format!("expected `:` after {}", quote(text)),
    )
    .fix("add `:`", Span::at(name.end), ":")
}

/// `cap 30` and `const base 30`
fn lost_colon(head: &[Piece], place: Place) -> Vec<Candidate> {
    let first = &*head[0].text;
    let is_field = match head.get(1) {
        _ if words::statement(first).is_some() => {
            place.in_block && matches!(first, "table" | "spots" | "weight")
        }
        // `room(3)` is more likely a template than a field.
        Some(value) if value.is("(") && head[0].clings_to(value) => {
            is_vector_field(first) || group_length(&head[1..]) != Some(head.len() - 1)
        }
        // Two words are more likely prose than a field, unless the field is one that takes a name.
        Some(value) if value.is_name() && head.len() == 2 && !words::is_reserved(&value.text) => {
            matches!(
                first,
                "tags" | "next" | "anchor" | "layout" | "up" | "while" | "until" | "player"
            )
        }
        _ => true,
    };
    let names = [
        is_field.then_some(0),
        words::is_definition(first).then_some(if first == "weight" { 3 } else { 1 }),
    ];
    let candidate = |at: usize| {
        let name = head
            .get(at)
            .filter(|name| name.kind == Kind::Word && at + 1 < head.len())?;
        let colon = Piece::new(Kind::Colon, Span::at(name.span.end), ":");
        Some(Candidate::new(
            at + 1..at + 1,
            colon,
            missing_colon(name.span, &name.text),
        ))
    };
    names.into_iter().flatten().filter_map(candidate).collect()
}

/// `spawn grunt 8`
fn swapped_count(head: &[Piece]) -> Option<Candidate> {
    let [keyword, kind, count, ..] = head else {
        return None;
    };
    let span = kind.span.to(count.span);
    let error = syntax_error(Code::MissingPart, span, "the count comes before the kind")
        .replace_with(&format!("{} {}", count.text, kind.text));
    // The count is put in before the kind, so that spans stay in the order of the text.
    let pieces = vec![
        Piece::new(Kind::Number, Span::at(span.start), count.text.to_string()),
        Piece::new(Kind::Word, kind.span, kind.text.to_string()),
    ];
    (keyword.is("spawn") && kind.is_name() && count.is_bare_number()).then_some(Candidate {
        range: 1..3,
        pieces,
        error,
    })
}

/// `lull 3s after 12` and `group: 1 -> 4 in 4`
fn lost_last_word(head: &[Piece]) -> Option<Candidate> {
    let last = head.last().filter(|last| last.kind == Kind::Number)?;
    let word = head.iter().rev().find_map(|piece| match &*piece.text {
        "after" => Some("spawns"),
        "in" => Some("steps"),
        _ => None,
    })?;
    let place = Span::at(last.span.end);
    let error = syntax_error(
        Code::MissingPart,
        last.span,
        format!("expected `{word}` after {}", quote(&last.text)),
    );
    let error = error.fix(format!("add `{word}`"), place, format!(" {word}"));
    Some(Candidate::new(
        head.len()..head.len(),
        Piece::new(Kind::Word, place, word),
        error,
    ))
}

/// `use room` and `template room { }`
fn lost_parentheses(head: &[Piece]) -> Option<Candidate> {
    let [keyword, name, ..] = head else {
        return None;
    };
    let place = Span::at(name.span.end);
    let message = format!("expected `()` after {}", quote(&name.text));
    let error = syntax_error(Code::MissingBrackets, name.span, message)
        .with_help("a template's parentheses are always written, even with nothing in them")
        .fix("add `()`", place, "()");
    words::has_named_list(&keyword.text).then(|| Candidate {
        range: 2..2,
        pieces: vec![
            Piece::new(Kind::OpenBracket, place, "("),
            Piece::new(Kind::CloseBracket, place, ")"),
        ],
        error,
    })
}

/// `use "rooms.wave"`
fn use_for_import(head: &[Piece]) -> Option<Candidate> {
    let [keyword, path] = head else {
        return None;
    };
    let message = "a file is brought in with `import`";
    let error = syntax_error(Code::MisspeltKeyword, keyword.span, message).replace_with("import");
    (keyword.is("use") && path.kind == Kind::Text)
        .then(|| Candidate::new(0..1, Piece::new(Kind::Word, keyword.span, "import"), error))
}
