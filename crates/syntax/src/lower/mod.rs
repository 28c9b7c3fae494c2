//! From the grammar's pairs to the tree.

pub(crate) mod advice;
mod doc;
mod expr;
mod fault;
mod head;
mod pairs;
mod templates;

use pest::Parser;
use smol_str::SmolStr;
use unicode_normalization::UnicodeNormalization;
use wavesmith_grammar::{Rule, WaveParser};

use self::pairs::{Pair, Pairs, flatten};
use crate::error::syntax_error;
use crate::piece::{Piece, Rendering};
use crate::prescan::Prescan;
use crate::words::{self, Body};
use crate::{
    Block, Code, Diagnostic, Expr, ExprKind, Field, Head, Item, Junk, Name, Span, Statement,
};

/// The tree of a text as it stands, if it has no fault. Errors get their messages in [`after_recovery`].
pub(crate) fn without_recovery(text: &str, prescan: &Prescan) -> Option<Block> {
    let mut tree = empty_file(text);
    for chunk in &prescan.chunks {
        // A chunk's first item may have its comments at the end of the chunk before.
        let read = tree.items.last().map_or(0, |last| last.span().end);
        let passed = prescan.comments.partition_point(|it| it.end <= read);
        let lowering = Lowering {
            offset: chunk.start,
            ..Lowering::new(text, &prescan.comments[passed..], None)
        };
        if !lowering.chunk(&text[chunk.range()], &mut tree).is_empty() {
            return None;
        }
    }
    Some(tree)
}

/// The tree of pieces that came from `source`, and the faults that remain in them.
pub(crate) fn after_recovery(
    source: &str,
    comments: &[Span],
    pieces: &[Piece],
) -> (Block, Vec<Diagnostic>) {
    let (rendering, mut tree) = (Rendering::new(pieces), empty_file(source));
    let faults =
        Lowering::new(source, comments, Some(&rendering)).chunk(&rendering.text, &mut tree);
    (tree, faults)
}

fn empty_file(source: &str) -> Block {
    Block {
        span: Span::new(0, source.len()),
        items: Vec::new(),
        closed: true,
        damaged: false,
    }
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

    /// Adds the items of `text` to `tree`, and returns their faults.
    fn chunk(self, text: &str, tree: &mut Block) -> Vec<Diagnostic> {
        let nodes = WaveParser::parse(Rule::file, text).map(|pairs| flatten(text, pairs));
        let Some(file) = nodes.as_ref().ok().and_then(|nodes| Pairs(nodes).next()) else {
            // The grammar takes any text, so only pest's own guard on the stack can have stopped it.
            tree.damaged = true;
            let message = "this file is nested too deeply to be read";
            return vec![syntax_error(Code::OverLimit, Span::at(0), message)];
        };
        // The nodes do not live as long as the source does.
        let mut lowering: Lowering<'_> = self;
        lowering.items(file, "", tree);
        lowering.errors
    }

    fn span(&self, pair: &Pair) -> Span {
        match self.rendering {
            Some(rendering) => rendering.original(pair.start(), pair.end()),
            None => Span::new(self.offset + pair.start(), self.offset + pair.end()),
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
            .and_then(|rendering| rendering.before(pair.end()));
        let closed = closer.is_none_or(|closer| !closer.span.is_empty());
        // An item is large and most blocks hold few, so spare room would be half of a tree.
        let items = pair.into_inner().filter(|it| it.as_rule() != Rule::block);
        let mut block = Block {
            span,
            items: Vec::with_capacity(items.count()),
            closed,
            damaged: closer.is_some_and(|closer| closer.guess),
        };
        self.items(pair, owner, &mut block);
        self.end = span.end;
        block
    }

    fn items(&mut self, parent: Pair<'a>, owner: &str, block: &mut Block) {
        let mut pairs = parent.into_inner();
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
        let mut pairs = pair.into_inner();
        let name = self.label(&mut pairs, None);
        let doc = self.doc(name.span.start);
        if let Some(block) = siblings.peek().filter(|pair| pair.as_rule() == Rule::block) {
            self.block_after_field(&block, &name);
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
        let mut pairs = pair.into_inner();
        self.keyword = pairs.peek().map_or("", |it| it.as_str());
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
        let mut pairs = pair.into_inner();
        let word = self.unknown_item(start, pairs.peek().as_ref());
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

fn composed(word: &str) -> SmolStr {
    if word.is_ascii() {
        word.into()
    } else {
        word.nfc().collect()
    }
}

fn next_if<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    pairs.next_if(|pair| pair.as_rule() == rule)
}
