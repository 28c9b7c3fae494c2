//! Candidate repairs for phrases that are plain English, or another tool's, and have just one translation.

use super::candidates::Candidate;
use super::heads::Place;
use crate::error::{edit, quote, syntax_error};
use crate::lower::advice;
use crate::piece::Piece;
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, words};

pub(super) fn candidates(head: &[Piece], place: Place) -> impl Iterator<Item = Candidate> {
    let all = [
        foreign_keyword(head, place),
        bare_argument(head),
        fields_without_braces(head, place),
    ];
    all.into_iter().flatten()
}

/// `wave one { }`, `after 5s { }` and `every 3s { }`
fn foreign_keyword(head: &[Piece], place: Place) -> Option<Candidate> {
    let [word, _, ..] = head else {
        return None;
    };
    let meant: &[(Kind, &str)] = match (&*word.text, place.has_block) {
        ("wave" | "round" | "level", true) => &[(Kind::Word, "segment")],
        ("enemy" | "monster" | "mob" | "unit", true) => &[(Kind::Word, "kind")],
        ("def" | "fn" | "func" | "function" | "macro" | "prefab", true) => {
            &[(Kind::Word, "template")]
        }
        ("after" | "wait", true) if head[1].kind == Kind::Number => &[(Kind::Word, "at")],
        ("every", true) => &[
            (Kind::Word, "at"),
            (Kind::Number, "0s"),
            (Kind::Word, "every"),
        ],
        ("include", false) if head[1].kind == Kind::Text => &[(Kind::Word, "import")],
        ("call" | "run" | "include", false) => &[(Kind::Word, "use")],
        _ => return None,
    };
    let message = format!(
        "{} does not start a declaration, rule or action",
        quote(&word.text)
    );
    let written = Vec::from_iter(meant.iter().map(|(_, text)| *text)).join(" ");
    let error = syntax_error(Code::UnknownItem, word.span, message).replace_with(&written);
    let spans = [word.span]
        .into_iter()
        .chain(std::iter::repeat(Span::at(word.span.end)));
    Some(Candidate {
        range: 0..1,
        pieces: meant
            .iter()
            .zip(spans)
            .map(|(&(kind, text), span)| Piece::new(kind, span, text))
            .collect(),
        error: advised(error, advice::first_word(&word.text)),
    })
}

/// `when dead scouts { }`
fn bare_argument(head: &[Piece]) -> Option<Candidate> {
    let asks = |it: &Piece| {
        matches!(
            &*it.text,
            "dead" | "spawned" | "alive" | "killed" | "health" | "reached" | "inside"
        )
    };
    let is_argument = |it: &Piece| {
        it.is_name()
            && !words::CLAUSE_WORDS.contains(&&*it.text)
            && !matches!(&*it.text, "is" | "are")
    };
    let at = (2..head.len()).find(|&at| {
        asks(&head[at - 1])
            && is_argument(&head[at])
            && !head[0].is("spawn")
            && !head[0].is("entry")
    })?;
    let (function, name) = (&head[at - 1], &head[at]);
    let (gap, end) = (
        Span::new(function.span.end, name.span.start),
        Span::at(name.span.end),
    );
    let error = syntax_error(
        Code::MissingBrackets,
        name.span,
        format!(
            "what {} asks about goes in parentheses",
            quote(&function.text)
        ),
    );
    Some(Candidate {
        range: at..at + 1,
        pieces: vec![
            Piece::new(Kind::OpenBracket, Span::at(gap.start), "("),
            Piece::new(Kind::Word, name.span, name.text.to_string()),
            Piece::new(Kind::CloseBracket, end, ")"),
        ],
        error: error.with_fix_of_edits("add `(` and `)`", [edit(gap, "("), edit(end, ")")]),
    })
}

/// `spawn 5 grunt every 2s`
fn fields_without_braces(head: &[Piece], place: Place) -> Option<Candidate> {
    let is_field = |it: &Piece| {
        matches!(
            &*it.text,
            "every" | "over" | "delay" | "batch" | "cap" | "near" | "while" | "spend" | "warn"
        )
    };
    let at = (3..head.len().saturating_sub(1))
        .find(|&at| is_field(&head[at]) && head[at + 1].kind != Kind::Colon)?;
    if !head[0].is("spawn") || place.has_block {
        return None;
    }
    let (name, last) = (&head[at], &head[head.len() - 1]);
    let [start, colon, end] = [name.span.start, name.span.end, last.span.end].map(Span::at);
    let owned = |it: &Piece| Piece::new(it.kind, it.span, it.text.to_string());
    let mut pieces = vec![
        Piece::new(Kind::OpenBrace, start, "{"),
        owned(name),
        Piece::new(Kind::Colon, colon, ":"),
    ];
    pieces.extend(
        head[at + 1..]
            .iter()
            .map(owned)
            .chain([Piece::new(Kind::CloseBrace, end, "}")]),
    );
    let error = syntax_error(
        Code::MisplacedBlock,
        name.span.to(last.span),
        "a spawn's fields go in braces",
    );
    Some(Candidate {
        range: at..head.len(),
        pieces,
        error: error.with_fix_of_edits(
            "add `{`, `:` and `}`",
            [edit(start, "{ "), edit(colon, ":"), edit(end, " }")],
        ),
    })
}

fn advised(error: Diagnostic, help: Option<&str>) -> Diagnostic {
    help.into_iter().fold(error, Diagnostic::with_help)
}
