//! Splits text into tokens, including those of other languages that people type by habit.
//!
//! The grammar does the parsing. Tokens serve the limits, error recovery and the formatter.

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// A digit and all that clings to it, whether or not that is a unit.
    Number,
    Text,
    Operator,
    Colon,
    Comma,
    Dot,
    /// `(` or `[`
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    LineEnd,
    Comment,
    /// `# …`, `-- …` or `/* … */`
    ForeignComment,
    /// Text in single or curly quotes.
    ForeignText,
    UnclosedText,
    /// Any other character, or an operator of another language.
    Foreign,
}

impl Kind {
    /// Whether it ends an item's head, when outside brackets.
    pub fn ends_head(self) -> bool {
        matches!(
            self,
            Self::Comma | Self::LineEnd | Self::OpenBrace | Self::CloseBrace
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    previous: Kind,
    /// Keeps a flood of `/*` from searching the rest of the text again and again.
    no_comment_closer: bool,
}

pub(crate) fn scan(text: &str) -> Scanner<'_> {
    Scanner {
        text,
        at: 0,
        previous: Kind::LineEnd,
        no_comment_closer: false,
    }
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let start = self.at + run(&self.text[self.at..], is_space);
        let (kind, length) = self.token(&self.text[start..], start == self.at)?;
        self.at = start + length;
        self.previous = kind;
        Some(Token {
            kind,
            span: Span::new(start, self.at),
        })
    }
}

impl Scanner<'_> {
    #[inline]
    fn token(&mut self, rest: &str, clings: bool) -> Option<(Kind, usize)> {
        Some(match rest.as_bytes() {
            [] => return None,
            [b'a'..=b'z', ..] => (Kind::Word, run(rest, is_word_char)),
            [b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
            [b'\r', b'\n', ..] => (Kind::LineEnd, 2),
            [b'\r' | b'\n', ..] => (Kind::LineEnd, 1),
            [b':', b'=' | b':', ..] => (Kind::Foreign, 2),
            [b':', ..] => (Kind::Colon, 1),
            [b',', ..] => (Kind::Comma, 1),
            [b'{', ..] => (Kind::OpenBrace, 1),
            [b'}', ..] => (Kind::CloseBrace, 1),
            [b'(' | b'[', ..] => (Kind::OpenBracket, 1),
            [b')' | b']', ..] => (Kind::CloseBracket, 1),
            [b'/', b'/', ..] => (Kind::Comment, line_length(rest)),
            [b'/', b'*', ..] => (Kind::ForeignComment, self.block_comment_length(rest)),
            // After a colon it is more likely a colour than a comment.
            [b'#', next, ..] if self.previous == Kind::Colon && next.is_ascii_alphanumeric() => {
                (Kind::Foreign, 1 + run(&rest[1..], is_word_char))
            }
            [b'#', ..] => (Kind::ForeignComment, line_length(rest)),
            [b'-', b'-', b' ', ..] if self.previous == Kind::LineEnd => {
                (Kind::ForeignComment, line_length(rest))
            }
            [b'.', b'.', b'.' | b'=', ..]
            | [b'=' | b'!', b'=', b'=', ..]
            | [b'-', b'-', b'>', ..] => (Kind::Foreign, 3),
            [b'.', b'.', ..] | [b'-', b'>', ..] | [b'<' | b'>' | b'=' | b'!', b'=', ..] => {
                (Kind::Operator, 2)
            }
            [b'&', b'&', ..]
            | [b'|', b'|', ..]
            | [b'=', b'>' | b'<', ..]
            | [b'<', b'>', ..]
            | [b'~', b'=', ..] => (Kind::Foreign, 2),
            [b'+' | b'-' | b'*' | b'/', b'=', ..] => (Kind::Foreign, 2),
            [b'.', ..] => (Kind::Dot, 1),
            // A terminal's colour code, as in text that was copied from a log.
            [0x1B, b'[', ..] => {
                let length = 2 + run(&rest[2..], |c| c.is_ascii_digit() || c == ';');
                (
                    Kind::Foreign,
                    length + usize::from(rest[length..].starts_with('m')),
                )
            }
            [b'<' | b'>' | b'+' | b'-' | b'*' | b'/', ..] => (Kind::Operator, 1),
            [b'"', ..] => straight_text(rest),
            _ => {
                let first = rest.chars().next()?;
                let apostrophe = clings && matches!(self.previous, Kind::Word | Kind::Number);
                if is_word_start(first) {
                    (Kind::Word, run(rest, is_word_char))
                } else if let Some(closers) = closing_quotes(first).filter(|_| !apostrophe) {
                    foreign_text(rest, first.len_utf8(), closers)
                } else {
                    (Kind::Foreign, first.len_utf8())
                }
            }
        })
    }

    fn block_comment_length(&mut self, rest: &str) -> usize {
        let closer = if self.no_comment_closer {
            None
        } else {
            rest[2..].find("*/")
        };
        self.no_comment_closer = closer.is_none();
        closer.map_or_else(|| line_length(rest), |at| at + 4)
    }
}

pub(crate) fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\u{C}' | '\u{A0}' | '\u{2000}'
            ..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}'
    )
}

fn is_word_start(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !c.is_ascii() && pest::unicode::XID_START(c)
}

#[inline]
pub(crate) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && pest::unicode::XID_CONTINUE(c)
}

pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(is_word_start) && text.chars().all(is_word_char)
}

/// The length in bytes of the characters at the start that pass the test.
#[inline]
pub(crate) fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    let ascii = text
        .bytes()
        .position(|byte| !byte.is_ascii() || !test(char::from(byte)))
        .unwrap_or(text.len());
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    text[ascii..]
        .find(|c| !test(c))
        .map_or(text.len(), |more| ascii + more)
}

fn line_length(text: &str) -> usize {
    text.bytes()
        .position(|byte| matches!(byte, b'\r' | b'\n'))
        .unwrap_or(text.len())
}

/// The line end that the text uses first.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match text.as_bytes()[line_length(text)..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}

fn number_length(text: &str) -> usize {
    let mut length = run(text, is_word_char);
    while let [b'.', b'0'..=b'9', ..] = text.as_bytes()[length..] {
        length += 1 + run(&text[length + 1..], is_word_char);
    }
    if !text[..length].ends_with(|c: char| c.is_ascii_digit()) {
        return length;
    }
    match text.as_bytes()[length..] {
        [b'%', ..] => length + 1,
        [b'/', ..] => {
            let (unit, after) = text[length + 1..].split_at(run(&text[length + 1..], is_word_char));
            let is_rate = matches!(unit, "s" | "min" | "h")
                && !after.trim_start_matches(' ').starts_with('(');
            if is_rate {
                length + 1 + unit.len()
            } else {
                length
            }
        }
        _ => length,
    }
}

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»'];

fn closing_quotes(opener: char) -> Option<&'static [char]> {
    [DOUBLE_QUOTES, &['\'', '‘', '’', '‚', '`']]
        .into_iter()
        .find(|quotes| quotes.contains(&opener))
}

fn straight_text(text: &str) -> (Kind, usize) {
    let mut at = 1;
    loop {
        match text.as_bytes()[at..] {
            [b'"', ..] => return (Kind::Text, at + 1),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [] | [b'\r' | b'\n', ..] => break,
            _ => at += 1,
        }
    }
    // Stopping short of an escaped quote would have the rest of the line searched once for each of them.
    if text[1..at].contains('"') {
        (Kind::UnclosedText, at)
    } else {
        foreign_text(text, 1, DOUBLE_QUOTES)
    }
}

fn foreign_text(text: &str, opener: usize, closers: &[char]) -> (Kind, usize) {
    let body = &text[opener..];
    let stop = body
        .char_indices()
        .find(|(_, c)| matches!(c, '\r' | '\n') || closers.contains(c));
    if let Some((at, closer)) = stop.filter(|(_, c)| closers.contains(c)) {
        return (Kind::ForeignText, opener + at + closer.len_utf8());
    }
    // The text most likely ends where the punctuation of the line takes over.
    let line = &body[..stop.map_or(body.len(), |(at, _)| at)];
    let line = line.split(" //").next().unwrap_or(line);
    let starts_field = |rest: &str| {
        let rest = rest.trim_start();
        rest[run(rest, is_word_char)..].starts_with(':')
    };
    let next_field = line
        .match_indices(',')
        .map(|(at, _)| at)
        .find(|&at| starts_field(&line[at + 1..]));
    let end = line
        .find(['{', '}', ']'])
        .into_iter()
        .chain(next_field)
        .min()
        .unwrap_or(line.len());
    (
        Kind::UnclosedText,
        opener + line[..end].trim_end_matches([' ', '\t', ',']).len(),
    )
}
