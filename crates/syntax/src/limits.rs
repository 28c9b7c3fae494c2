//! The most that a text may hold. Each limit is checked before the work that it bounds, so that neither time
//! nor the stack depends on what a text tries. A release may raise a limit, and never lower it.

use std::ops::Add;

use unicode_normalization::UnicodeNormalization;

use crate::error::syntax_error;
use crate::scan::{Kind, scan};
use crate::{Code, Diagnostic, Span, words};

/// The size of a level, in bytes. Like the next two, it is for a file and its imports together.
pub const BYTES: usize = 16 << 20;
/// The words, numbers, signs, comments and line ends of a level.
pub const TOKENS: usize = 1_500_000;
/// The fields, declarations, rules and actions of a level, at any depth.
pub const ITEMS: usize = 300_000;
/// The length of a line, in bytes.
pub const LINE_BYTES: usize = 1 << 20;
/// The length of a name, in characters.
pub const NAME_LENGTH: usize = 255;
/// The blocks and brackets that are open at once; and, apart from those, the `-` and `not` that a value is under.
pub const NESTING: usize = 32;
/// The operators in one value. The elements of a list count apart from one another.
pub const OPERATORS: usize = 256;
/// The syntax errors that are reported for one file. One more says that the rest was not read.
pub const ERRORS: usize = 100;

/// How much of a level's room a text takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    bytes: usize,
    tokens: usize,
    items: usize,
}

impl Size {
    /// Counting stops once a limit is passed.
    pub fn of(text: &str) -> Self {
        let mut size = Self {
            bytes: text.len(),
            ..Self::default()
        };
        if size.bytes > BYTES {
            return size;
        }
        let (mut brackets, mut at_item_start) = (0_usize, true);
        for token in scan(text).take(TOKENS + 1) {
            size.tokens += 1;
            size.items += usize::from(at_item_start && token.kind == Kind::Word);
            brackets = match token.kind {
                Kind::OpenBracket => brackets + 1,
                Kind::CloseBracket => brackets.saturating_sub(1),
                Kind::OpenBrace | Kind::CloseBrace => 0,
                _ => brackets,
            };
            at_item_start = brackets == 0 && token.kind.ends_head();
        }
        size
    }

    /// The limit that it is past, as in "more than 16 MiB of text".
    pub fn excess(self) -> Option<&'static str> {
        let limits = [
            (self.bytes > BYTES, "more than 16 MiB of text"),
            (
                self.items > ITEMS,
                "more than 300,000 fields, declarations, rules and actions",
            ),
            (
                self.tokens > TOKENS,
                "more than 1,500,000 words, numbers, signs and line ends",
            ),
        ];
        limits
            .into_iter()
            .find_map(|(is_past, words)| is_past.then_some(words))
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            bytes: self.bytes + other.bytes,
            tokens: self.tokens + other.tokens,
            items: self.items + other.items,
        }
    }
}

/// The help for a level that is too large.
pub const SPLIT: &str = "split it into several levels; imported files count towards a level's size";

pub(crate) fn check_text(text: &str) -> Result<(), Diagnostic> {
    if let Some(at) = text.find('\0') {
        let error = syntax_error(
            Code::StrayCharacter,
            Span::new(at, at + 1),
            "this file is not plain text",
        );
        return Err(error.with_help("it holds a zero byte; save it from a text editor, as UTF-8"));
    }
    let mut start = 0;
    while let Some(chunk) = text.as_bytes().get(start..=start + LINE_BYTES) {
        let Some(line_end) = chunk.iter().rposition(|byte| matches!(byte, b'\r' | b'\n')) else {
            let message = format!("this line is longer than {} MiB", LINE_BYTES >> 20);
            return Err(syntax_error(Code::OverLimit, Span::at(start), message)
                .with_help("break it after a comma"));
        };
        start += line_end + 1;
    }
    // An item takes two bytes at least, so most texts need no counting.
    if text.len() > 2 * ITEMS
        && let Some(excess) = Size::of(text).excess()
    {
        let message = format!("this file has {excess}");
        return Err(syntax_error(Code::OverLimit, Span::at(0), message).with_help(SPLIT));
    }
    Ok(())
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    syntax_error(
        Code::OverLimit,
        span,
        format!("blocks and brackets are nested more than {NESTING} deep"),
    )
    .with_help("check that each `{`, `(` and `[` before this one is closed")
}

pub(crate) fn too_many_prefixes(span: Span) -> Diagnostic {
    let message = format!("`-` and `not` are nested more than {NESTING} deep");
    syntax_error(Code::OverLimit, span, message).with_help("two in a row undo each other")
}

pub(crate) fn too_many_errors(span: Span) -> Diagnostic {
    syntax_error(
        Code::OverLimit,
        span,
        format!("stopped reading after {ERRORS} syntax errors"),
    )
    .with_help("fix those first, or check that this is a .wave file")
}

/// Follows a stream of tokens and bounds the depth of the tree that they will make.
#[derive(Default)]
pub(crate) struct Gauge {
    outer: Vec<Level>,
    level: Level,
}

#[derive(Clone, Copy, Default)]
struct Level {
    in_bracket: bool,
    /// The operators of the value in hand, and the most in any bracket within it.
    own: usize,
    inner: usize,
    /// The most in any earlier element of this bracket.
    earlier: usize,
}

impl Level {
    fn most(self) -> usize {
        self.earlier.max(self.own + self.inner)
    }
}

impl Gauge {
    pub fn in_bracket(&self) -> bool {
        self.level.in_bracket
    }

    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    #[inline]
    pub fn take(&mut self, kind: Kind, text: &str, span: Span) -> Result<(), Diagnostic> {
        match kind {
            Kind::OpenBrace | Kind::OpenBracket => {
                if self.outer.len() == NESTING {
                    return Err(too_deep(span));
                }
                self.outer.push(self.level);
                self.level = Level {
                    in_bracket: kind == Kind::OpenBracket,
                    ..Level::default()
                };
            }
            Kind::CloseBrace => {
                self.level = self.outer.pop().unwrap_or_default();
                // The condition of an `else if` on the same line is a value of its own.
                (self.level.own, self.level.inner) = (0, 0);
            }
            Kind::CloseBracket => {
                let most = self.level.most();
                self.level = self.outer.pop().unwrap_or_default();
                self.level.inner = self.level.inner.max(most);
            }
            Kind::LineEnd if self.level.in_bracket => {}
            Kind::Comma | Kind::LineEnd => {
                self.level = Level {
                    own: 0,
                    inner: 0,
                    earlier: self.level.most(),
                    ..self.level
                };
            }
            Kind::Operator => self.level.own += 1,
            Kind::Word if words::is_operator(text) => self.level.own += 1,
            Kind::Word if text.len() > NAME_LENGTH && text.nfc().nth(NAME_LENGTH).is_some() => {
                let message = format!("this name is longer than {NAME_LENGTH} characters");
                return Err(
                    syntax_error(Code::OverLimit, span, message).with_help("choose a shorter one")
                );
            }
            _ => {}
        }
        if self.level.own + self.level.inner > OPERATORS {
            let message = format!("this value has more than {OPERATORS} operators");
            return Err(syntax_error(Code::OverLimit, span, message)
                .with_help("name its parts with `const`"));
        }
        Ok(())
    }
}
