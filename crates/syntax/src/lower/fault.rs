//! Generic messages for the errors that the grammar marks and that recovery does not recognise.
//!
//! Messages matter only when parsing recovered pieces. An error in the original text just starts recovery.

use wavesmith_grammar::Rule;

use super::{Lowering, Pair, advice, composed};
use crate::error::{quote, syntax_error};
use crate::piece::Piece;
use crate::scan::{Kind, is_space, is_word_char, run};
use crate::{Code, Diagnostic, Name, Span, words};

impl<'a> Lowering<'a> {
    pub(super) fn fault(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.faulty, true) {
            self.errors.push(error);
        }
    }

    fn fault_with_example(&mut self, error: Diagnostic) {
        self.fault(match words::statement(self.keyword) {
            Some(keyword) => error.with_help(format!(
                "`{}` is written like this: `{}`",
                keyword.word, keyword.example
            )),
            None => error,
        });
    }

    /// The pieces on each side of where the pair starts.
    fn around(&self, pair: &Pair) -> (Option<&'a Piece<'a>>, Option<&'a Piece<'a>>) {
        let offset = pair.start();
        self.rendering.map_or((None, None), |rendering| {
            (rendering.before(offset), rendering.after(offset))
        })
    }

    pub(super) fn follows(&self, pair: &Pair, text: &str) -> bool {
        self.around(pair).0.is_some_and(|before| before.is(text))
    }

    /// Reports that something is missing, and gives the place where it would be typed.
    pub(super) fn expected(&mut self, missing: Option<Pair>, what: &str) -> Span {
        let (before, after) = missing.map_or((None, None), |pair| self.around(&pair));
        let end = before
            .map_or(self.end, |before| before.span.end)
            .max(self.end);
        let typed_at = end + run(&self.source[end..], is_space);
        self.end = after.map_or(typed_at, |after| typed_at.min(after.span.start).max(end));
        if self.faulty {
            return Span::at(self.end);
        }
        let written = before.filter(|before| !before.span.is_empty());
        let error = match (written, after.filter(|after| !after.ends_head())) {
            (_, Some(after)) => syntax_error(
                Code::MissingPart,
                after.span,
                format!("expected {what}, found {}", quote(&after.text)),
            ),
            (Some(before), None) => syntax_error(
                Code::MissingPart,
                before.span,
                format!("expected {what} after {}", quote(&before.text)),
            ),
            (None, None) => {
                syntax_error(Code::MissingPart, Span::at(end), format!("expected {what}"))
            }
        };
        self.fault_with_example(error);
        Span::at(self.end)
    }

    pub(super) fn unexpected(&mut self, junk: &Pair) {
        let span = self.span(junk);
        let (before, first) = self.around(junk);
        let found = first.map_or_else(String::new, |first| quote(&first.text));
        let place = before.filter(|before| before.kind != Kind::LineEnd);
        let place = place.map_or_else(String::new, |before| {
            format!(" after {}", quote(&before.text))
        });
        let error = syntax_error(
            Code::UnexpectedText,
            span,
            format!("unexpected {found}{place}"),
        );
        let around = before.zip(first);
        if let Some(help) = around
            .and_then(|(before, first)| advice::after_head(self.keyword, &before.text, &first.text))
        {
            return self.fault(error.with_help(help));
        }
        self.fault_with_example(
            error.with_help(
                "a field has one value, and a comma or a line end comes before the next",
            ),
        );
    }

    /// Reports an item that is no field or statement, and gives its first word.
    pub(super) fn unknown_item(&mut self, start: usize, first: Option<&Pair>) -> Option<Name> {
        let piece = first.and_then(|pair| self.around(pair).1);
        let junk = first.filter(|pair| pair.as_rule() == Rule::junk);
        let span = junk.map_or(piece.map_or(Span::at(start), |piece| piece.span), |junk| {
            self.span(junk)
        });
        let word = piece.filter(|piece| piece.kind == Kind::Word);
        let is_call = junk.is_some_and(|junk| {
            let after_word = junk.as_str().trim_start_matches(is_word_char).trim();
            after_word.starts_with('(') && after_word.ends_with(')')
        });
        let error = |message: String| syntax_error(Code::UnknownItem, span, message);
        self.fault(match (word, piece) {
            (Some(word), _) if word.is("every") => error("a rule cannot start with `every`".into())
                .with_help("say when it starts, as in `at 0s every 5s { … }`"),
            (Some(word), _) if word.span == span => {
                error(format!("{} on its own means nothing", quote(&word.text)))
                    .with_help("a field has a colon and a value, as in `cap: 30`")
            }
            (Some(word), _) => {
                error(format!(
                    "{} does not start a declaration, rule or action",
                    quote(&word.text)
                ))
                .with_help(if is_call {
                    "a template is used as in `use room(8)`, and declared as in `template room(count) { … }`"
                } else {
                    advice::first_word(&word.text).unwrap_or(
                        "a field has a colon, as in `cap: 30`, and a comment starts with `//`",
                    )
                })
            }
            (None, Some(brace)) if brace.kind == Kind::OpenBrace => {
                syntax_error(Code::MisplacedBlock, span, "this block has no keyword before it")
                    .with_help("say what it is, as in `table horde { … }`")
            }
            (None, _) => {
                let found = quote(piece.map_or("}", |piece| &piece.text));
                let is_counted = piece.is_some_and(|it| it.is_bare_number() && it.span != span);
                error(format!("expected a field or a declaration, found {found}")).with_help(match is_counted {
                    true => "an action starts with its word, as in `spawn 4 grunt`; in a `squad` the kind comes first, as in `grunt: 4`",
                    false => "each starts with a word, as in `cap: 30` or `table horde { … }`",
                })
            }
        });
        word.map(|word| Name {
            span: word.span,
            text: composed(&word.text),
        })
    }

    pub(super) fn missing_separator(&mut self, missing: &Pair) {
        let (before, after) = self.around(missing);
        let span = after.map_or(Span::at(self.end), |after| after.span);
        let end = Span::at(before.map_or(self.end, |before| before.span.end));
        let message = "expected a comma or a line end after `}`";
        let error = syntax_error(Code::WrongSeparator, span, message).fix("add a comma", end, ",");
        // After a brace that was put in, and before another mistake, that other error says enough.
        if before.is_none_or(|before| !before.span.is_empty())
            && after.is_none_or(|after| after.kind == Kind::Word)
        {
            self.fault(error);
        }
    }

    pub(super) fn missing_block(&mut self, head: Span) {
        self.fault_with_example(syntax_error(
            Code::MisplacedBlock,
            head,
            format!("`{}` needs a block", self.keyword),
        ));
    }

    pub(super) fn unwanted_block(&mut self, block: &Pair) {
        let message = format!("`{}` does not take a block", self.keyword);
        self.fault_with_example(syntax_error(
            Code::MisplacedBlock,
            self.opener(block),
            message,
        ));
    }

    pub(super) fn block_after_field(&mut self, block: &Pair, field: &Name) {
        let message = format!("the field {} does not take a block", quote(&field.text));
        let error = syntax_error(Code::MisplacedBlock, self.opener(block), message);
        self.fault(error.with_help(
            "a field has one value; a list is written in square brackets, as in `[light, heavy]`",
        ));
    }

    fn opener(&self, block: &Pair) -> Span {
        self.around(block)
            .1
            .map_or(self.span(block), |opener| opener.span)
    }
}
