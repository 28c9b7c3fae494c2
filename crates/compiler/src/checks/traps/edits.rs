//! The edits that several fixes share.

use super::Traps;
use crate::{Edit, Location, Mapped, Span};

impl Traps<'_, '_, '_> {
    /// Gives a field of a statement a value, whether or not it has that field or a block.
    pub(super) fn set_field(&self, mapped: &Mapped, name: &str, value: &str) -> Edit {
        if let Some(at) = mapped.field(name) {
            return Edit::new(at, value);
        }
        let (file, head_end) = (mapped.head.file, mapped.head.span.end);
        let block = self.text(file.at(Span::new(head_end, mapped.whole.span.end)));
        match block.find('{') {
            Some(brace) => Edit::new(
                file.at(Span::at(head_end + brace + 1)),
                format!(" {name}: {value},"),
            ),
            None => Edit::new(
                file.at(Span::at(head_end)),
                format!(" {{ {name}: {value} }}"),
            ),
        }
    }

    /// Removes a statement, with the comma or line end that follows it.
    pub(super) fn remove(&self, statement: Location) -> Edit {
        let rest = &self.checker.lowered.sources.text(statement.file)[statement.span.end..];
        let after = rest.trim_start_matches([' ', '\t']);
        let after = after.strip_prefix(',').unwrap_or(after).trim_start();
        let end = statement.span.end + rest.len() - after.len();
        Edit::new(statement.file.at(Span::new(statement.span.start, end)), "")
    }
}
