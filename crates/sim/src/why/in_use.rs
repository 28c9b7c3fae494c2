//! Which use of a template something belongs to. Its own line does not say, since every use shares that.

use std::fmt;

use super::{Label, Place};

/// The use of a template that brought something into the level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InUse {
    /// What the level calls the use, such as `cellar.room`.
    pub name: String,
    /// Where the thing is written, in the template.
    pub written: Place,
    /// Each `use` statement that led to it, innermost first, with its text as the message.
    pub statements: Vec<Label>,
}

impl InUse {
    /// The `use` that is in no template.
    pub fn outermost(&self) -> Option<&Place> {
        self.statements.last()?.place.as_ref()
    }

    /// Both places, as in `rooms.wave:3:3, used at cellar.wave:2:18`.
    pub fn places(&self) -> String {
        match self.outermost() {
            Some(used) => format!("{}, used at {used}", self.written),
            None => self.written.to_string(),
        }
    }
}

/// `file:line:column` is the form that editors and terminals turn into a link.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, start, .. } = self;
        write!(out, "{file}:{}:{}", start.line, start.column)
    }
}
