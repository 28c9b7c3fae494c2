//! Finds the block, item and value at an offset. Hover, completion and definition all start from these.

use wavesmith_compiler::internal::vocabulary::{BlockKind, STATEMENTS, StatementInfo};
use wavesmith_syntax::{Block, Expr, Item, Statement};

/// The last item of a block that starts at or before `offset`.
pub(crate) fn item_from(block: &Block, offset: usize) -> Option<&Item> {
    let after = block
        .items
        .partition_point(|item| item.span().start <= offset);
    block.items[..after].last()
}

/// The values of an item, without those in its block.
pub(crate) fn values(item: &Item) -> Vec<&Expr> {
    match item {
        Item::Field(field) => vec![&field.value],
        Item::Statement(statement) => statement.head.values(),
        Item::Junk(_) => Vec::new(),
    }
}

/// The smallest part of a value that a cursor touches.
pub(crate) fn innermost(value: &Expr, offset: usize) -> &Expr {
    let child = value
        .children()
        .filter(|child| child.span.touches(offset))
        .last();
    child.map_or(value, |child| innermost(child, offset))
}

/// Looks a keyword up in one kind of block, and then in all, so that a misplaced statement is still understood.
pub(crate) fn statement_info(kind: BlockKind, keyword: &str) -> Option<&'static StatementInfo> {
    kind.statement(keyword)
        .or_else(|| STATEMENTS.iter().find(|it| it.keyword == keyword))
}

/// The block that a cursor is directly in.
#[derive(Clone, Copy)]
pub(crate) struct EnclosingBlock<'a> {
    pub block: &'a Block,
    pub kind: BlockKind,
    /// The statement that the block belongs to.
    pub owner: Option<&'a Statement>,
}

impl<'a> EnclosingBlock<'a> {
    /// Its `kind` is not known directly in a template: see [`block_at`](crate::templates::block_at).
    pub(crate) fn at(tree: &'a Block, text: &str, offset: usize) -> Self {
        Self::with_template_body(tree, text, offset, None)
    }

    /// `body` is what the braces of the template around the offset hold.
    pub(crate) fn with_template_body(
        tree: &'a Block,
        text: &str,
        offset: usize,
        mut body: Option<BlockKind>,
    ) -> Self {
        let mut found = Self {
            block: tree,
            kind: BlockKind::File,
            owner: None,
        };
        while let Some(item) = item_from(found.block, offset)
            && let Some(block) = item.block().filter(|block| contains(block, text, offset))
        {
            let (owner, keyword) = match item {
                Item::Statement(statement) => (Some(statement), Some(&statement.keyword)),
                Item::Junk(junk) => (None, junk.word.as_ref()),
                Item::Field(_) => (None, None),
            };
            let opened = keyword.filter(|_| found.kind != BlockKind::Properties);
            let opened = opened.and_then(|word| statement_info(found.kind, &word.text)?.opens);
            found = Self {
                block,
                kind: body.take().or(opened).unwrap_or(BlockKind::Properties),
                owner,
            };
        }
        found
    }
}

fn contains(block: &Block, text: &str, offset: usize) -> bool {
    // Past the end of a block that is not closed yet, an indented cursor is still in it.
    let continues = || {
        let gap = text.get(block.span.end..offset);
        gap.is_some_and(|gap| gap.trim().is_empty() && !gap.ends_with(['\n', '\r']))
    };
    block.span.start < offset && (offset < block.span.end || (!block.closed && continues()))
}
