//! Offers what can stand at the cursor, and nothing else. The editor narrows it by what has been typed.

mod context;
mod heads;
#[path = "block_items.rs"]
mod items;
mod list;
mod paths;
mod values;

use lsp_types::CompletionItem;
use wavesmith_compiler::internal::vocabulary::BlockKind;

use self::context::{Context, Token, Typing};
use self::list::List;
use crate::analysis::Analysis;
use crate::client::Client;

/// After these, the editor asks by itself.
pub(crate) const TRIGGERS: &[&str] = &["(", "[", ".", "\"", "/"];

/// `is_unasked` if one of the [`TRIGGERS`] was just typed.
pub(crate) fn at(
    analysis: &Analysis,
    client: Client,
    offset: usize,
    is_unasked: bool,
) -> Vec<CompletionItem> {
    let Some(context) = Context::at(analysis, offset, is_unasked) else {
        return Vec::new();
    };
    let mut list = List::new(analysis, client, &context);
    match (&context.before[..], context.typing) {
        ([Token::Word("import")], Typing::Text(typed)) => list.paths(typed, &["wave"]),
        ([Token::Word("geometry"), Token::Sign(':')], Typing::Text(typed)) => {
            list.paths(typed, &["glb", "gltf", "obj"])
        }
        (_, Typing::Text(_)) | ([], Typing::Number) => {}
        ([], Typing::Word) => list.items(),
        ([Token::Word(name), Token::Sign(':'), value @ ..], _) => list.field_value(name, value),
        ([Token::Word(keyword), head @ ..], _) if context.within.kind != BlockKind::Properties => {
            list.head(keyword, head)
        }
        _ => {}
    }
    list.finish()
}
