//! Finding things in the syntax tree.

use wavesmith_syntax::{Block, Item, Statement};

/// The statements directly in a block.
pub(crate) fn statements(block: &Block) -> impl Iterator<Item = &Statement> {
    block.items.iter().filter_map(|item| match item {
        Item::Statement(statement) => Some(statement),
        _ => None,
    })
}
