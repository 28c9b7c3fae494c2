//! Pasted JSON is one mistake, however many of its tokens are wrong.

use super::{Pieces, Recovery};
use crate::error::syntax_error;
use crate::piece::{Piece, group_length, skip_line_ends, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic};

impl<'a> Recovery<'a> {
    pub(super) fn json(&mut self, mut rest: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut out = Pieces::with_capacity(rest.len());
        // Whether a `{` here would be the block of a statement.
        let mut after_head = false;
        let mut in_field = false;
        while let Some(piece) = rest.first().filter(|piece| !self.gives_up_at(piece)) {
            let length = if after_head && piece.is("{") || !is_json(rest) {
                0
            } else {
                group_length(rest).unwrap_or(rest.len())
            };
            if length == 0 {
                if piece.kind != Kind::LineEnd {
                    after_head = piece.ends_operand() && !in_field || piece.is("..");
                }
                in_field = piece.kind == Kind::Colon || in_field && !piece.ends_head();
                out.push(piece.clone());
            } else {
                let error = syntax_error(
                    Code::PastedJson,
                    piece.span,
                    "this is JSON, not the .wave language",
                );
                self.report(error.with_help(
                    "names have no quotes here, as in `table horde { entry grunt { weight: 6 } }`",
                ));
                out.push(Piece::unreadable(piece.span.to(rest[length - 1].span)));
            }
            rest = &rest[length.max(1)..];
        }
        Ok(out)
    }
}

/// Whether the pieces start with an object that has a quoted key, or a list of such objects.
fn is_json(pieces: &[Piece]) -> bool {
    let object = if pieces[0].is("[") {
        skip_line_ends(&pieces[1..])
    } else {
        pieces
    };
    starts_with(object, &[Kind::OpenBrace])
        && starts_with(skip_line_ends(&object[1..]), &[Kind::Text, Kind::Colon])
}
