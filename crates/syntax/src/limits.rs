//! The most that a text may hold. Each limit is checked before the grammar sees the text, so that neither time
//! nor the stack depends on what a text tries.

use crate::error::syntax_error;
use crate::scan::Kind;
use crate::{Diagnostic, Span, code, words};

/// The size of a file, in bytes.
pub const FILE_BYTES: usize = 16 << 20;
/// The length of a line, in bytes.
pub const LINE_BYTES: usize = 1 << 20;
/// The words, numbers, signs and line ends of a file.
pub const TOKENS: usize = 4_000_000;
/// The blocks and brackets that are open at once.
pub const NESTING: usize = 32;
/// The operators in one value. The elements of a list count apart from one another.
pub const OPERATORS: usize = 256;
/// The syntax errors that are reported for one file. One more says that the rest was not read.
pub const ERRORS: usize = 100;

pub(crate) fn check_text(text: &str) -> Result<(), Diagnostic> {
    if text.len() > FILE_BYTES {
        let message = format!("this file is larger than {} MiB", FILE_BYTES >> 20);
        return Err(syntax_error(code::LIMIT, Span::at(0), message).with_help(SPLIT));
    }
    if let Some(at) = text.find('\0') {
        let error = syntax_error(
            code::CHARACTER,
            Span::new(at, at + 1),
            "this file is not plain text",
        );
        return Err(error.with_help("it holds a zero byte; save it from a text editor, as UTF-8"));
    }
    let mut start = 0;
    while let Some(stretch) = text.as_bytes().get(start..=start + LINE_BYTES) {
        let Some(line_end) = stretch
            .iter()
            .rposition(|byte| matches!(byte, b'\r' | b'\n'))
        else {
            let message = format!("this line is longer than {} MiB", LINE_BYTES >> 20);
            return Err(syntax_error(code::LIMIT, Span::at(start), message)
                .with_help("break it after a comma"));
        };
        start += line_end + 1;
    }
    Ok(())
}

const SPLIT: &str = "split it into several files and `import` them";

pub(crate) fn too_many_tokens(span: Span) -> Diagnostic {
    let message = format!(
        "this file has more than {} million words and signs",
        TOKENS / 1_000_000
    );
    syntax_error(code::LIMIT, span, message).with_help(SPLIT)
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    syntax_error(
        code::LIMIT,
        span,
        format!("blocks and brackets are nested more than {NESTING} deep"),
    )
    .with_help("check that each `{`, `(` and `[` before this one is closed")
}

pub(crate) fn too_many_errors(span: Span) -> Diagnostic {
    syntax_error(
        code::LIMIT,
        span,
        format!("stopped reading after {ERRORS} syntax errors"),
    )
    .with_help("mend those first, or check that this is a .wave file")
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
            Kind::CloseBrace => self.level = self.outer.pop().unwrap_or_default(),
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
            _ => {}
        }
        if self.level.own + self.level.inner > OPERATORS {
            let message = format!("this value has more than {OPERATORS} operators");
            return Err(
                syntax_error(code::LIMIT, span, message).with_help("name its parts with `const`")
            );
        }
        Ok(())
    }
}
