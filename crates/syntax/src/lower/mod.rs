//! From the grammar's pairs to the tree.

pub(crate) mod advice;
mod doc;
mod expr;
mod fault;
mod head;
mod templates;

use pest::Parser;
use unicode_normalization::UnicodeNormalization;
use wavesmith_grammar::{Rule, WaveParser};

use crate::error::syntax_error;
use crate::piece::{Piece, Rendering};
use crate::prescan::Prescan;
use crate::words::{self, Body};
use crate::{
    Block, Code, Diagnostic, Expr, ExprKind, Field, Head, Item, Junk, Name, Span, Statement,
};

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = std::iter::Peekable<pest::iterators::Pairs<'a, Rule>>;

/// The tree of a text as it stands, if it has no fault. Errors get their messages in [`after_recovery`].
pub(crate) fn without_recovery(text: &str, prescan: &Prescan) -> Option<Block> {
    let (tree, errors) = Lowering::new(text, &prescan.comments, None).file(text, &prescan.chunks);
    errors.is_empty().then_some(tree)
}

/// The tree of pieces that came from `source`, and the faults that remain in them.
pub(crate) fn after_recovery(
    source: &str,
    comments: &[Span],
    pieces: &[Piece],
) -> (Block, Vec<Diagnostic>) {
    let rendering = Rendering::new(pieces);
    let whole = Span::new(0, rendering.text.len());
    Lowering::new(source, comments, Some(&rendering)).file(&rendering.text, &[whole])
}

struct Lowering<'a> {
    source: &'a str,
    /// The comments that no item has passed yet.
    comments: &'a [Span],
    rendering: Option<&'a Rendering<'a>>,
    errors: Vec<Diagnostic>,
    /// Whether the item in hand has a fault. Only its first is reported.
    faulty: bool,
    /// The keyword of the item in hand, whose example is the help for a fault.
    keyword: &'a str,
    /// Where the last token that was taken ends, in the source.
    end: usize,
    /// How many of `-` and `not` the value in hand is under.
    prefixes: usize,
    /// Where the chunk that pest was given starts.
    offset: usize,
}

impl<'a> Lowering<'a> {
    fn new(source: &'a str, comments: &'a [Span], rendering: Option<&'a Rendering<'a>>) -> Self {
        Self {
            source,
            comments,
            rendering,
            errors: Vec::new(),
            faulty: false,
            keyword: "",
            end: 0,
            prefixes: 0,
            offset: 0,
        }
    }

    fn file(mut self, text: &'a str, chunks: &[Span]) -> (Block, Vec<Diagnostic>) {
        let span = Span::new(0, self.source.len());
        let mut tree = Block {
            span,
            items: Vec::new(),
            closed: true,
            damaged: false,
        };
        for chunk in chunks {
            self.offset = chunk.start;
            self.chunk(&text[chunk.range()], &mut tree);
        }
        (tree, self.errors)
    }

    fn chunk(&mut self, text: &'a str, tree: &mut Block) {
        match WaveParser::parse(Rule::file, text)
            .ok()
            .and_then(|mut pairs| pairs.next())
        {
            Some(file) => self.items(file, "", tree),
            // The grammar takes any text, so only pest's own guard on the stack can have stopped it.
            None => {
                tree.damaged = true;
                self.fault(syntax_error(
                    Code::OverLimit,
                    Span::at(0),
                    "this file is nested too deeply to be read",
                ));
            }
        }
    }

    fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        match self.rendering {
            Some(rendering) => rendering.original(span.start(), span.end()),
            None => Span::new(self.offset + span.start(), self.offset + span.end()),
        }
    }

    /// The pair's span, which becomes the last one taken.
    fn take(&mut self, pair: &Pair) -> Span {
        let span = self.span(pair);
        self.end = span.end;
        span
    }

    fn word(&mut self, pair: &Pair) -> Name {
        Name {
            span: self.take(pair),
            text: composed(pair.as_str()),
        }
    }

    fn block(&mut self, pair: Pair<'a>, owner: &str) -> Block {
        let span = self.span(&pair);
        let closer = self
            .rendering
            .and_then(|rendering| rendering.before(pair.as_span().end()));
        let closed = closer.is_none_or(|closer| !closer.span.is_empty());
        let mut block = Block {
            span,
            items: Vec::new(),
            closed,
            damaged: closer.is_some_and(|closer| closer.guess),
        };
        self.items(pair, owner, &mut block);
        // An item is large and most blocks hold few, so spare room would be half of a tree.
        block.items.shrink_to_fit();
        self.end = span.end;
        block
    }

    fn items(&mut self, parent: Pair<'a>, owner: &str, block: &mut Block) {
        let mut pairs = parent.into_inner().peekable();
        while let Some(pair) = pairs.next() {
            (self.faulty, self.keyword) = (false, "");
            let item = match pair.as_rule() {
                Rule::EOI => continue,
                Rule::missing => {
                    self.missing_separator(&pair);
                    continue;
                }
                Rule::field => self.field(pair, &mut pairs, &mut block.damaged),
                Rule::unknown | Rule::stray => self.junk(pair),
                _ => self.statement(pair, &mut pairs, owner, &mut block.damaged),
            };
            block.damaged |= matches!(item, Item::Junk(_));
            block.items.push(item);
        }
    }

    fn field(&mut self, pair: Pair<'a>, siblings: &mut Pairs<'a>, lost_item: &mut bool) -> Item {
        let mut pairs = pair.into_inner().peekable();
        let name = self.label(&mut pairs, None);
        let doc = self.doc(name.span.start);
        if let Some(block) = siblings.peek().filter(|pair| pair.as_rule() == Rule::block) {
            self.block_after_field(block, &name);
        }
        let mut value = self.value(&mut pairs);
        if let Some(junk) = self.trailing_junk(siblings) {
            value = Expr {
                span: value.span.to(junk),
                kind: ExprKind::Error,
            };
            *lost_item = true;
        }
        let span = name.span.to(value.span);
        if let Some(pair) = next_if(siblings, Rule::block) {
            let block = self.block(pair, "");
            return Item::Junk(Junk {
                span: span.to(block.span),
                word: Some(name),
                block: Some(block),
            });
        }
        Item::Field(Field {
            span,
            doc,
            name,
            value,
        })
    }

    fn statement(
        &mut self,
        pair: Pair<'a>,
        siblings: &mut Pairs<'a>,
        owner: &str,
        lost_item: &mut bool,
    ) -> Item {
        let rule = pair.as_rule();
        let mut pairs = pair.into_inner().peekable();
        self.keyword = pairs.peek().map_or("", Pair::as_str);
        let keyword = self.label(&mut pairs, None);
        let doc = self.doc(keyword.span.start);
        let head = self.head(rule, &mut pairs);
        *lost_item |= self.trailing_junk(siblings).is_some();
        let head_span = Span::new(keyword.span.start, self.end);

        let mut block = next_if(siblings, Rule::block);
        let known = words::statement(self.keyword).filter(|_| rule != Rule::group);
        match (known.map(|keyword| keyword.body), &block) {
            (Some(Body::Required), None) => {
                self.missing_block(head_span);
                *lost_item = true;
            }
            (Some(Body::Never), Some(unwanted)) => {
                self.unwanted_block(unwanted);
                self.take(unwanted);
                block = None;
            }
            _ => {}
        }
        // A declaration with no name may be the one that some use of a name is looking for.
        *lost_item |= self.faulty;
        if let (Head::Kind { name, parent: None }, "entry", None, false) =
            (&head, owner, &block, self.faulty)
        {
            self.fault(crate::recovery::missing_colon(keyword.span, &keyword.text));
            let value = Expr {
                span: name.span,
                kind: ExprKind::Name(name.clone()),
            };
            return Item::Field(Field {
                span: head_span,
                doc,
                name: keyword,
                value,
            });
        }
        let damaged = self.faulty;
        let block = block.map(|pair| self.block(pair, &keyword.text));
        let span = Span::new(head_span.start, self.end);
        Item::Statement(Statement {
            span,
            doc,
            keyword,
            head_span,
            head,
            block,
            damaged,
        })
    }

    fn junk(&mut self, pair: Pair<'a>) -> Item {
        let start = self.take(&pair).start;
        let mut pairs = pair.into_inner().peekable();
        let word = self.unknown_item(start, pairs.peek());
        if let Some(junk) = next_if(&mut pairs, Rule::junk) {
            self.take(&junk);
        }
        let block = pairs.next().map(|pair| self.block(pair, ""));
        Item::Junk(Junk {
            span: Span::new(start, self.end),
            word,
            block,
        })
    }

    fn trailing_junk(&mut self, pairs: &mut Pairs<'a>) -> Option<Span> {
        let junk = next_if(pairs, Rule::junk)?;
        self.unexpected(&junk);
        Some(self.take(&junk))
    }
}

fn composed(word: &str) -> String {
    if word.is_ascii() {
        word.to_owned()
    } else {
        word.nfc().collect()
    }
}

fn next_if<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    pairs.next_if(|pair| pair.as_rule() == rule)
}
