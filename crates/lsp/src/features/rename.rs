//! Renames a name in every file that uses it, unless the level would then mean something else.

use lsp_types::{Range, TextEdit, WorkspaceEdit};
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::vocabulary::BUILTINS;
use wavesmith_compiler::internal::{NameIndex, Symbol, SymbolId, SymbolKind};
use wavesmith_syntax::{Head, parse};

use super::edits::Edits;
use super::references::Family;
use crate::analysis::Analysis;
use crate::card::words::shortened;
use crate::tree;
use crate::workspace::Workspace;

/// The name under the cursor.
pub(crate) fn prepare(analysis: &Analysis, offset: usize) -> Option<Range> {
    let occurrence = analysis.names().at(FileId::ROOT, offset).next()?;
    Some(analysis.range(occurrence.location.span))
}

/// The edits, or a sentence on why there can be none.
pub(crate) fn at(
    workspace: &mut Workspace,
    analysis: &Analysis,
    offset: usize,
    written: &str,
) -> Result<WorkspaceEdit, String> {
    let written = written.trim();
    let name = as_name(written).ok_or_else(|| {
        format!(
            "`{}` cannot be a name: use letters, digits and `_`, start with a letter, and avoid words such as `and`, `to` and `true`",
            shortened(written, 40)
        )
    })?;
    let family = Family::gather(workspace, analysis, offset, NameIndex::rename_locations);
    if family.places.is_empty() {
        return Err("there is no name here to rename".to_owned());
    }
    for (analysis, symbols) in &family.members {
        symbols
            .iter()
            .try_for_each(|&symbol| check_free(analysis, symbol, &name))?;
    }
    let mut edits = Edits::default();
    for (location, _) in family.places.into_values() {
        edits.add(
            location.uri,
            TextEdit::new(location.range, written.to_owned()),
        );
    }
    Ok(edits.into())
}

/// The name as the compiler would know it, if the grammar takes all of `written` for one.
fn as_name(written: &str) -> Option<String> {
    let parsed = parse(&format!("const {written}: 1"));
    match &tree::statements(&parsed.tree).next()?.head {
        Head::Const { name, .. }
            if parsed.errors.is_empty() && name.span.range().len() == written.len() =>
        {
            Some(name.text.clone())
        }
        _ => None,
    }
}

fn check_free(analysis: &Analysis, id: SymbolId, name: &str) -> Result<(), String> {
    let names = analysis.names();
    let symbol = names.symbol(id);
    if symbol.name == name {
        return Ok(());
    }
    let is_value = matches!(symbol.kind, SymbolKind::Constant | SymbolKind::Signal);
    if is_value
        && BUILTINS
            .iter()
            .any(|it| it.name == name && !it.is_function())
    {
        return Err(format!("`{name}` is a built-in value"));
    }
    let mut others = names.symbols().map(|(_, other)| other);
    match others.find(|other| other.name == name && are_rivals(symbol, other)) {
        None => Ok(()),
        Some(other) => Err(format!(
            "the {} `{name}` in {} already has that name",
            other.kind.noun(),
            analysis.file_name(other.definition.file),
        )),
    }
}

/// Whether some place in a file could mean either.
fn are_rivals(left: &Symbol, right: &Symbol) -> bool {
    use SymbolKind::*;
    match (left.kind, right.kind) {
        (Entry, Entry) => left.parent == right.parent,
        (Constant | Signal, Constant | Signal)
        | (Spots | Volume, Spots | Volume)
        | (Kind | Spawn | Phase | Camp, Kind | Spawn | Phase | Camp) => true,
        (left, right) => left == right,
    }
}
