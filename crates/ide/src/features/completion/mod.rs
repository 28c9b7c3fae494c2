//! Offers only what is valid at the cursor, so that the list also teaches the language. The editor narrows it by what
//! has been typed.

mod block_items;
mod call;
mod context;
mod heads;
mod item;
mod list;
mod paths;
mod uses;
mod values;

use wavesmith_compiler::internal::vocabulary::BlockKind;

use self::context::Typing;
use self::list::CompletionList;
use crate::analysis::Analysis;
use crate::host::Host;
use crate::markup::MarkupStyle;

pub(crate) use call::Call;
pub(crate) use context::{Context, Token};
pub use item::{Completion, CompletionKind};

/// The characters after which an editor should ask for completions by itself.
pub const COMPLETION_TRIGGERS: &[&str] = &["(", "[", ".", "\"", "/"];

/// How completions were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompletionOptions {
    /// The style of their documentation.
    pub style: MarkupStyle,
    /// The editor asked by itself, after one of the [`COMPLETION_TRIGGERS`].
    pub is_auto_triggered: bool,
}

/// What can be written at `offset`, the most likely first. `host` lists the files for a path in quotes.
pub fn completions(
    analysis: &Analysis,
    host: &dyn Host,
    offset: usize,
    options: CompletionOptions,
) -> Vec<Completion> {
    let offset = analysis.clamp(offset);
    let Some(context) = Context::at(analysis, offset, options.is_auto_triggered) else {
        return Vec::new();
    };
    let mut list = CompletionList::new(analysis, options.style, &context);
    match (&context.before[..], context.typing) {
        ([Token::Word("import")], Typing::Text(typed)) => {
            paths::complete(&mut list, host, typed, &["wave"])
        }
        ([Token::Word("geometry"), Token::Sign(':')], Typing::Text(typed)) => {
            paths::complete(&mut list, host, typed, &["glb", "gltf", "obj"])
        }
        ([Token::Word("calls"), Token::Sign(':')], Typing::Text(typed)) => {
            paths::complete(&mut list, host, typed, &["calls", "jsonl"])
        }
        (_, Typing::Text(_)) | ([], Typing::Number) => {}
        ([], Typing::Word) => block_items::complete(&mut list),
        ([Token::Word(name), Token::Sign(':'), value @ ..], _) => {
            values::field_value(&mut list, name, value)
        }
        ([Token::Word(keyword), head @ ..], _) if context.within.kind != BlockKind::Properties => {
            heads::complete(&mut list, keyword, head)
        }
        _ => {}
    }
    list.finish()
}
