//! The first pass: from the syntax trees of a level's files to one [`Program`] and its [`Symbols`].
//!
//! It follows the imports, writes out the uses of templates, turns each statement into an [`Item`] that knows its
//! file, scope and origin, and then declares and numbers everything that has a name. Later passes read items, never
//! trees, so they do not care which file a statement is in or how many items were made from it.
//!
//! Uses of names are looked up later, in the scope of the item that holds them. Only lowering knows whether a
//! word in a value is meant as a table, a constant or plain text.

mod arguments;
mod clashes;
mod declare;
mod expand;
mod imports;
mod overrides;
mod program;
mod symbols;
mod templates;
mod unknown_names;

use bumpalo::Bump;
use wavesmith_syntax::{self as syntax, ExprKind};

use crate::origin::Origins;
use crate::report::Reporter;
use crate::{FileId, Sources};

pub(crate) use imports::is_needed;
pub(crate) use program::{Block, Item, ItemId, Member, Program, Site, Value};
pub(crate) use symbols::{ScopeId, Space, Symbols};
pub(crate) use templates::Templates;
pub(crate) use unknown_names::{Search, unknown_name};

/// `arena` holds the names that are not in the text, such as `third_fight`.
pub(crate) fn resolve<'a>(
    sources: &'a Sources,
    arena: &'a Bump,
    reporter: &mut Reporter,
) -> (Program<'a>, Symbols<'a>) {
    let (mut symbols, mut origins) = (Symbols::default(), Origins::default());
    for file in sources.files() {
        let parse = sources.parse(file);
        if !parse.errors.is_empty() {
            excuse_unparsed(&mut symbols, sources, file, &parse.tree);
        }
    }
    let imported = imports::follow(sources, &mut origins, &mut symbols, reporter);
    let expansion = expand::expand(sources, imported, origins, &mut symbols, reporter);
    let mut program = declare::declare(expansion, arena, &mut symbols, reporter);
    overrides::apply(sources, &mut program, &symbols, reporter);
    (program, symbols)
}

/// Excuses the names in text that has a syntax error, since that text may have declared or used them.
fn excuse_unparsed<'a>(
    symbols: &mut Symbols<'a>,
    sources: &'a Sources,
    file: FileId,
    block: &syntax::Block,
) {
    for item in &block.items {
        let unparsed = match item {
            syntax::Item::Junk(junk) => Some(junk.span),
            syntax::Item::Statement(it) => it.damaged.then_some(it.head_span),
            syntax::Item::Field(it) => (it.value.kind == ExprKind::Error).then_some(it.span),
        };
        if let Some(span) = unparsed {
            symbols.excuse(sources.slice(file.at(span)));
        }
        if let Some(inner) = item.block() {
            excuse_unparsed(symbols, sources, file, inner);
        }
    }
}
