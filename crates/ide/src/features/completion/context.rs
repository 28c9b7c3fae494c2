//! Works out what stands before the cursor. A half-typed item does not parse, so this reads its tokens and not its tree.

use wavesmith_compiler::FileId;
use wavesmith_syntax::{Block, Class, Span, classify};

use crate::analysis::Analysis;
use crate::templates;
use crate::tree::{self, EnclosingBlock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    /// A number or a text.
    Literal,
    Operator(&'a str),
    Sign(char),
}

/// What the cursor is at the end of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing<'a> {
    /// A word, or nothing yet.
    Word,
    Number,
    /// What stands between the opening quote and the cursor.
    Text(&'a str),
}

pub(crate) struct Context<'a> {
    pub within: EnclosingBlock<'a>,
    /// The tokens of the item so far, without the one that is being typed.
    pub before: Vec<Token<'a>>,
    pub typing: Typing<'a>,
    /// The text from the start of that token to the cursor.
    pub typed: Span,
    /// The editor asked by itself. Then no names are offered in a value, because the list would get in the way of a
    /// number that is about to be typed, as after `0s..` or `(`.
    pub is_auto_triggered: bool,
    /// The indexes in `before` of the brackets that are still open.
    pub open: Vec<usize>,
}

impl<'a> Context<'a> {
    /// `None` in a comment, just after a text, and in a file that is past a limit.
    pub(crate) fn at(
        analysis: &'a Analysis,
        offset: usize,
        is_auto_triggered: bool,
    ) -> Option<Self> {
        if analysis.exceeds_limits() {
            return None;
        }
        let within = templates::block_at(analysis, FileId::ROOT, offset);
        let start = match tree::item_from(within.block, offset.saturating_sub(1)) {
            Some(item) if item.block().is_some_and(|block| block.span.start < offset) => {
                item.span().end
            }
            Some(item) => item.span().start,
            None => within.block.span.start,
        };
        let start = start.min(offset);
        let text = &analysis.text()[start..offset];
        let no_tree = Block {
            span: Span::at(0),
            items: Vec::new(),
            closed: true,
            damaged: false,
        };

        let mut context = Self {
            within,
            before: Vec::new(),
            typing: Typing::Word,
            typed: Span::at(offset),
            is_auto_triggered,
            open: Vec::new(),
        };
        let mut read = 0;
        for (span, class) in classify(text, &no_tree) {
            text[read..span.start]
                .chars()
                .for_each(|sign| context.add_sign(sign));
            read = span.end;
            let (spelling, is_last) = (&text[span.range()], span.end == text.len());
            context.typing = match class {
                Class::Comment | Class::DocComment if is_last => return None,
                Class::Comment | Class::DocComment => continue,
                Class::Operator => {
                    context.before.push(Token::Operator(spelling));
                    continue;
                }
                _ if !is_last => {
                    let is_literal = matches!(class, Class::Number | Class::Text);
                    context.before.push(if is_literal {
                        Token::Literal
                    } else {
                        Token::Word(spelling)
                    });
                    continue;
                }
                Class::Number => Typing::Number,
                Class::Text => {
                    Typing::Text(spelling.strip_prefix('"').filter(|it| !it.ends_with('"'))?)
                }
                _ => Typing::Word,
            };
            context.typed = Span::new(start + span.start, offset);
        }
        text[read..].chars().for_each(|sign| context.add_sign(sign));
        Some(context)
    }

    /// The bracket that the cursor is directly in, and the token before it.
    pub(super) fn bracket(&self) -> Option<(Token<'a>, Option<Token<'a>>)> {
        let &index = self.open.last()?;
        Some((self.before[index], self.before[..index].last().copied()))
    }

    /// A number whose unit is being typed: its text up to that unit, and its span up to the cursor. `30/` and
    /// `30/m` count, although they parse as divisions.
    pub(super) fn number(&self, text: &'a str) -> Option<(&'a str, Span)> {
        let is_part = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '.');
        let start = match (self.typing, &self.before[..]) {
            (Typing::Number, _) => self.typed.start,
            (Typing::Word, [.., Token::Literal, Token::Operator("/")]) => {
                let number = text[..self.typed.start].strip_suffix('/')?;
                let start = number.trim_end_matches(is_part).len();
                start + number[start..].rfind("..").map_or(0, |dots| dots + 2)
            }
            _ => return None,
        };
        let span = Span::new(start, self.typed.end);
        let digits = text[span.range()]
            .split('/')
            .next()?
            .trim_end_matches(|it: char| !it.is_ascii_digit());
        (!digits.is_empty()).then_some((digits, span))
    }

    fn add_sign(&mut self, sign: char) {
        match sign {
            '(' | '[' => self.open.push(self.before.len()),
            ')' | ']' => drop(self.open.pop()),
            '{' | '}' => self.open.clear(),
            _ => {}
        }
        match sign {
            '{' | '}' | ',' | '\n' | '\r' if self.open.is_empty() => self.before.clear(),
            ':' | ',' | '.' | '(' | ')' | '[' | ']' => self.before.push(Token::Sign(sign)),
            _ => {}
        }
    }
}
