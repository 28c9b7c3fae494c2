//! Numbers and units as people write them in prose.

use super::{Pieces, Recovery};
use crate::error::{quote, syntax_error};
use crate::number::{self, Flaw};
use crate::piece::{Piece, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, words};

/// A number's error, what was meant if that is clear, and how many pieces it takes.
type TokenFix = (Diagnostic, Option<String>, usize);

impl<'a> Recovery<'a> {
    pub(super) fn numbers(&mut self, mut rest: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut out = Pieces::with_capacity(rest.len());
        let mut brackets = 0_usize;
        while let Some(piece) = rest.first().filter(|piece| !self.gives_up_at(piece)) {
            let fix = match piece.kind {
                Kind::Number => self.number(&out, rest, brackets > 0),
                Kind::Dot
                    if !out
                        .last()
                        .is_some_and(|last| last.ends_operand() && last.clings_to(piece)) =>
                {
                    self.leading_point(rest)
                }
                _ => None,
            };
            let Some((error, meant, length)) = fix else {
                brackets = match piece.kind {
                    Kind::OpenBracket => brackets + 1,
                    Kind::CloseBracket => brackets.saturating_sub(1),
                    Kind::OpenBrace | Kind::CloseBrace => 0,
                    _ => brackets,
                };
                out.push(piece.clone());
                rest = &rest[1..];
                continue;
            };
            let span = piece.span.to(rest[length - 1].span);
            out.push(meant.map_or(Piece::unreadable(span), |meant| {
                Piece::new(Kind::Number, span, meant)
            }));
            self.report(error);
            rest = &rest[length..];
        }
        Ok(out)
    }

    fn number(&self, before: &[Piece], rest: &[Piece], in_bracket: bool) -> Option<TokenFix> {
        let piece = &rest[0];
        if let Err(flaw) = number::read(&piece.text) {
            let (mut error, meant) = flawed_number(&piece.text, piece.span, &flaw);
            if meant.is_none() && matches!(flaw, Flaw::Unit(_)) && is_place_of_name(before, rest) {
                let error = syntax_error(
                    Code::BadName,
                    piece.span,
                    "a name cannot start with a digit",
                );
                return Some((
                    error.with_help("put the digits later, as in `wave2`"),
                    None,
                    1,
                ));
            }
            if may_be_metres(before, &piece.text) {
                error.fixes.clear();
                let error = error.with_help("minutes are `min`, and a length has no unit");
                return Some((error, None, 1));
            }
            return Some((error, meant, 1));
        }
        let second = rest
            .get(1)
            .filter(|second| piece.is_bare_number() && piece.clings_to(second))?;
        let third = rest.get(2).filter(|third| second.clings_to(third));
        match (second.kind, third) {
            (Kind::Dot, None) => Some(trailing_point(piece, second)),
            (Kind::Dot, Some(third)) if third.ends_head() || third.kind == Kind::CloseBracket => {
                Some(trailing_point(piece, second))
            }
            (Kind::Colon, Some(third)) if third.is_bare_number() => Some(clock_time(piece, third)),
            (Kind::Comma, Some(third))
                if third.kind == Kind::Number && !in_bracket && !wants_brackets(before) =>
            {
                comma_in_number(rest)
            }
            _ => None,
        }
    }

    fn leading_point(&self, rest: &[Piece]) -> Option<TokenFix> {
        let digits = rest
            .get(1)
            .filter(|next| next.kind == Kind::Number && rest[0].clings_to(next))?;
        let error = syntax_error(Code::BadNumber, rest[0].span.to(digits.span), POINT);
        Some(if_readable(error, format!("0.{}", digits.text), 2))
    }
}

const POINT: &str = "a decimal point needs a digit on each side";

fn if_readable(error: Diagnostic, meant: String, length: usize) -> TokenFix {
    match number::read(&meant) {
        Ok(_) => (error.replace_with(&meant), Some(meant), length),
        Err(_) => (error, None, length),
    }
}

fn trailing_point(digits: &Piece, point: &Piece) -> TokenFix {
    if_readable(
        syntax_error(Code::BadNumber, digits.span.to(point.span), POINT),
        digits.text.to_string(),
        2,
    )
}

fn clock_time(minutes: &Piece, seconds: &Piece) -> TokenFix {
    let error = syntax_error(
        Code::BadNumber,
        minutes.span.to(seconds.span),
        "a time is written with units",
    );
    let meant = match (
        minutes.text.trim_start_matches('0'),
        seconds.text.trim_start_matches('0'),
    ) {
        ("", "") => "0s".into(),
        ("", seconds) => format!("{seconds}s"),
        (minutes, "") => format!("{minutes}min"),
        (minutes, seconds) => format!("{minutes}min{seconds}s"),
    };
    if_readable(error, meant, 3)
}

/// `1,5` and `1,000`, where no list can be meant.
fn comma_in_number(rest: &[Piece]) -> Option<TokenFix> {
    let continues = |pair: &[Piece]| {
        pair[0].clings_to(&pair[1])
            && pair[1].clings_to(&pair[2])
            && starts_with(&pair[1..], &[Kind::Comma, Kind::Number])
    };
    let commas = rest
        .windows(3)
        .step_by(2)
        .take(10)
        .take_while(|pair| continues(pair))
        .count();
    let groups: Vec<&str> = rest[..=2 * commas]
        .iter()
        .step_by(2)
        .map(|group| &*group.text)
        .collect();
    let span = rest[0].span.to(rest[2 * commas].span);
    let is_thousand = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let error = |message| syntax_error(Code::CommaInNumber, span, message);
    if groups[0].len() <= 3 && groups[0] != "0" && groups[1..].iter().all(is_thousand) {
        let error = error("thousands are separated with `_`, not a comma")
            .with_help("for a fraction, use a point: `1.5`");
        Some(if_readable(error, groups.join("_"), 2 * commas + 1))
    } else {
        (commas == 1).then(|| {
            if_readable(
                error("a decimal is written with a point, not a comma"),
                groups.join("."),
                3,
            )
        })
    }
}

/// Whether the value that starts here is that of a field which holds a vector or a list.
fn wants_brackets(before: &[Piece]) -> bool {
    let is_element =
        |piece: &&Piece| matches!(piece.kind, Kind::Number | Kind::Comma) || piece.is("-");
    let elements = before.iter().rev().take(64).take_while(is_element).count();
    match &before[..before.len() - elements] {
        [.., keyword, _, colon] if keyword.is("spots") && colon.kind == Kind::Colon => true,
        [.., field, colon] => {
            colon.kind == Kind::Colon && super::token_fixes::is_vector_field(&field.text)
        }
        _ => false,
    }
}

fn is_place_of_name(before: &[Piece], rest: &[Piece]) -> bool {
    let takes_value = |word: &str| {
        matches!(
            word,
            "at" | "when" | "whenever" | "if" | "spawn" | "lull" | "scroll" | "check"
        )
    };
    let after_keyword = before
        .last()
        .is_some_and(|last| words::statement(&last.text).is_some() && !takes_value(&last.text));
    after_keyword || starts_with(&rest[1..], &[Kind::Colon])
}

/// The error for a token that starts with a digit and is no number, and what was meant if that is clear.
pub(crate) fn flawed_number(text: &str, span: Span, flaw: &Flaw) -> (Diagnostic, Option<String>) {
    let error = |message: &str| syntax_error(Code::BadNumber, span, message);
    let (error, meant) = match *flaw {
        Flaw::Digits => (
            error(&format!("{} is not a number", quote(text)))
                .with_help("write it like `12`, `1.5` or `1_000`"),
            None,
        ),
        Flaw::TooLong => (error("this number has more than 30 digits"), None),
        Flaw::Order => (
            error("the units of a duration go from larger to smaller, and ticks cannot be mixed with other units")
                .with_help("write it like `1min30s`, or add the parts, as in `1s + 30t`"),
            None,
        ),
        Flaw::Unit(at) if at == text.len() => (
            syntax_error(
                Code::UnknownUnit,
                span,
                "the last part of this duration has no unit",
            )
            .with_help("write it like `1min30s`"),
            None,
        ),
        Flaw::Unit(at) => {
            let unit = text[at..]
                .split(|c: char| c.is_ascii_digit())
                .next()
                .unwrap_or_default();
            let message = format!("{} is not a unit", quote(unit));
            let error = syntax_error(Code::UnknownUnit, span, message);
            (
                error.with_help(
                    "the units are `t`, `ms`, `s`, `min`, `h`, `%`, `/s`, `/min` and `/h`",
                ),
                respell(text),
            )
        }
    };
    match meant {
        Some(meant) => (error.replace_with(&meant), Some(meant)),
        None => (error, None),
    }
}

/// The number with each of its units spelt as the language does.
fn respell(text: &str) -> Option<String> {
    let is_digit = |c: char| matches!(c, '0'..='9' | '.' | '_');
    // C's suffix for a float.
    if let Some(digits) = text
        .strip_suffix('f')
        .filter(|digits| digits.contains('.') && digits.chars().all(is_digit))
    {
        return number::read(digits).ok().map(|_| digits.into());
    }
    let mut meant = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(crate::scan::run(rest, is_digit));
        let word;
        (word, rest) = after.split_at(crate::scan::run(after, |c| !is_digit(c)));
        meant += digits;
        meant += unit_named(word)?;
    }
    number::read(&meant).ok().map(|_| meant)
}

/// Whether the text's unit is `m`, and nothing before it in its item speaks of time.
pub(crate) fn may_be_metres(before: &[Piece], text: &str) -> bool {
    const OF_TIME: &[&str] = &[
        "phase", "lull", "at", "for", "every", "over", "from", "until", "delay", "length",
        "respawn", "patience", "time", "per",
    ];
    let mut item = before
        .iter()
        .rev()
        .take(16)
        .take_while(|piece| !piece.ends_head());
    text.trim_start_matches(|c| matches!(c, '0'..='9' | '.')) == "m"
        && !item.any(|piece| OF_TIME.contains(&&*piece.text))
}

/// The unit that a word stands for.
pub(crate) fn unit_named(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().as_str() {
        "t" | "tick" | "ticks" | "frame" | "frames" => "t",
        "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => "ms",
        "s" | "sec" | "secs" | "second" | "seconds" => "s",
        "m" | "min" | "mins" | "minute" | "minutes" => "min",
        "h" | "hr" | "hrs" | "hour" | "hours" => "h",
        "%" | "pct" | "percent" => "%",
        _ => return None,
    })
}
