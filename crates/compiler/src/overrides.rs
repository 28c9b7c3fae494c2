//! Values for top-level constants that come from outside the text, as with `--set`.

use std::collections::BTreeMap;

use wavesmith_syntax::{ExprKind, Head, parse_value};

use crate::Sources;

/// Replacements for constants, to apply to any number of levels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overrides {
    values: BTreeMap<String, String>,
    /// The names that some level is known to declare, so that it is no error for another to lack them.
    known: Vec<String>,
}

impl Overrides {
    /// Replaces the constant `name` by `value`, which is written as in a file. A later value wins.
    pub fn set(&mut self, name: &str, value: &str) {
        self.values
            .insert(normalised(name), value.trim().to_owned());
    }

    /// Notes which of the constants a level declares. Other levels may then lack those, as most files of a folder do,
    /// while a misspelt name is still an error.
    pub fn note_declarations(&mut self, sources: &Sources) {
        let fresh = self.values.keys().filter(|name| !self.known.contains(name));
        let declared: Vec<_> = fresh
            .filter(|name| declares(sources, name))
            .cloned()
            .collect();
        self.known.extend(declared);
    }

    /// Whether each name is declared by a level that was [noted](Self::note_declarations).
    pub fn are_all_declared(&self) -> bool {
        self.known.len() == self.values.len()
    }

    /// Sets the constants of a level whose imports have been loaded.
    pub fn apply(&self, sources: &mut Sources) {
        for (name, value) in &self.values {
            if !self.known.contains(name) || declares(sources, name) {
                sources.set_constant(name, value);
            }
        }
    }
}

/// A name as the parser would give it, so that it does not matter how an accent is encoded.
pub(crate) fn normalised(name: &str) -> String {
    match parse_value(name).map(|value| value.kind) {
        Ok(ExprKind::Name(name)) => name.text.into(),
        _ => name.trim().to_owned(),
    }
}

fn declares(sources: &Sources, constant: &str) -> bool {
    let files = sources.files();
    let mut statements = files.flat_map(|file| sources.parse(file).tree.statements());
    statements.any(|it| matches!(&it.head, Head::Const { name, .. } if name.text == constant))
}
