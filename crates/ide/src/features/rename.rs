//! Renames a name in every file that uses it, and refuses a new name that would change what a level means.

use std::collections::BTreeSet;

use wavesmith_compiler::internal::vocabulary::BUILTINS;
use wavesmith_compiler::internal::{NameIndex, Symbol, SymbolId, SymbolKind};
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Head, parse};

use super::references::{NameSearch, Reference};
use crate::analysis::Analysis;
use crate::markup::words::shortened;

/// The edits of a rename.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    /// The occurrences to replace.
    pub references: Vec<Reference>,
    /// What replaces each.
    pub text: String,
}

/// The name at `offset`, if there is one to rename.
pub fn prepare_rename(analysis: &Analysis, offset: usize) -> Option<Span> {
    let mut occurrences = analysis.names().at(FileId::ROOT, analysis.clamp(offset));
    Some(occurrences.next()?.location.span)
}

/// Renames the name at `offset` to `written`. `levels` is as for [`references`](crate::references()).
///
/// # Errors
///
/// A sentence for the user, if there is no name at `offset`, or the new one is invalid or taken.
pub fn rename(
    analysis: &Analysis,
    offset: usize,
    levels: &[&Analysis],
    written: &str,
) -> Result<Rename, String> {
    let written = written.trim();
    let name = as_name(written).ok_or_else(|| {
        format!(
            "`{}` cannot be a name: use letters, digits and `_`, start with a letter, and avoid words such as `and`, `to` and `true`",
            shortened(written, 40)
        )
    })?;
    let search = NameSearch::run(analysis, offset, levels, NameIndex::namesake);
    if search.references.is_empty() {
        return Err("there is no name here to rename".to_owned());
    }
    for (analysis, symbols) in levels.iter().zip(&search.symbols) {
        check_free(analysis, symbols, &name)?;
    }
    Ok(Rename {
        references: search.references,
        text: written.to_owned(),
    })
}

/// The name as the compiler would know it, if all of `written` parses as one name.
fn as_name(written: &str) -> Option<String> {
    let parsed = parse(&format!("const {written}: 1"));
    match &parsed.tree.statements().next()?.head {
        Head::Const { name, .. }
            if parsed.errors.is_empty() && name.span.range().len() == written.len() =>
        {
            Some(name.text.clone())
        }
        _ => None,
    }
}

fn check_free(analysis: &Analysis, renamed: &BTreeSet<SymbolId>, name: &str) -> Result<(), String> {
    let names = analysis.names();
    let symbols = names.symbols().map(|(_, symbol)| symbol);
    let holders: Vec<_> = symbols.filter(|symbol| symbol.name == name).collect();
    let is_built_in = BUILTINS
        .iter()
        .any(|it| it.name == name && !it.is_function());
    for symbol in renamed
        .iter()
        .map(|&id| names.symbol(id))
        .filter(|it| it.name != name)
    {
        if is_built_in && matches!(symbol.kind, SymbolKind::Constant | SymbolKind::Signal) {
            return Err(format!("`{name}` is a built-in value"));
        }
        if let Some(other) = holders.iter().find(|other| can_collide(symbol, other)) {
            let (noun, file) = (other.kind.noun(), analysis.file_name(other.definition.file));
            return Err(format!(
                "the {noun} `{name}` in {file} already has that name"
            ));
        }
    }
    Ok(())
}

/// Whether two symbols share a namespace, so that they must not have the same name.
fn can_collide(left: &Symbol, right: &Symbol) -> bool {
    use SymbolKind::*;
    match (left.kind, right.kind) {
        (Entry, Entry) => left.parent == right.parent,
        (Constant | Signal, Constant | Signal)
        | (Spots | Volume, Spots | Volume)
        | (Kind | Spawn | Phase | Camp, Kind | Spawn | Phase | Camp) => true,
        (left, right) => left == right,
    }
}
