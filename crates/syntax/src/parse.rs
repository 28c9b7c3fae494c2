use crate::error::syntax_error;
use crate::{Block, Code, Diagnostic, Expr, Field, Item, Span, limits, lower, prescan, recovery};

/// All that is known about a text's syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parse {
    /// The file's items, as a block without braces.
    pub tree: Block,
    /// One error for each mistake, in the order of the text.
    pub errors: Vec<Diagnostic>,
    /// Every `//` comment, in the order of the text, without its line end.
    pub comments: Vec<Span>,
    /// Whether the text is past a limit, so that none of it was read.
    pub is_refused: bool,
}

/// Parses a `.wave` text. One that is past a [limit](crate::limits) gives an empty, damaged tree and one error.
///
/// ```
/// let parsed = wavesmith_syntax::parse("cap = 30");
/// assert_eq!(parsed.errors[0].message, "expected `:`, found `=`");
/// assert!(matches!(parsed.tree.items[0], wavesmith_syntax::Item::Field(_)));
/// ```
pub fn parse(text: &str) -> Parse {
    let parsed = limits::check_text(text).and_then(|()| match without_recovery(text) {
        Some(parsed) => Ok(parsed),
        None => recovery::parse(text),
    });
    parsed.unwrap_or_else(|refusal| Parse {
        tree: Block {
            span: Span::new(0, text.len()),
            items: Vec::new(),
            closed: true,
            damaged: true,
        },
        errors: vec![refusal],
        comments: Vec::new(),
        is_refused: true,
    })
}

fn without_recovery(text: &str) -> Option<Parse> {
    let prescan = prescan::scan_if_plausible(text)?;
    Some(Parse {
        tree: lower::without_recovery(text, &prescan)?,
        errors: Vec::new(),
        comments: prescan.comments,
        is_refused: false,
    })
}

/// Parses one value, such as `90s`, `true` or `kills 2/s`, as typed on a command line.
///
/// # Errors
///
/// The first mistake in it.
pub fn parse_value(text: &str) -> Result<Expr, Box<Diagnostic>> {
    recovery::parse_value(text)
        .and_then(|Parse { tree, errors, .. }| {
            let mut items = tree.items.into_iter();
            match (errors.into_iter().next(), items.next(), items.next()) {
                (Some(error), ..) => Err(error),
                (None, Some(Item::Field(Field { value, .. })), None) => Ok(value),
                _ => Err(syntax_error(
                    Code::UnexpectedText,
                    tree.span,
                    "expected only one value",
                )),
            }
        })
        .map_err(Box::new)
}
