//! Renames a name in every file that uses it, unless the level would then mean something else.

use std::collections::BTreeSet;

use lsp_types::{Range, TextEdit, WorkspaceEdit};
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::vocabulary::BUILTINS;
use wavesmith_compiler::internal::{NameIndex, Symbol, SymbolId, SymbolKind};
use wavesmith_syntax::{Head, parse};

use super::edits::Edits;
use super::references::Family;
use crate::analysis::Analysis;
use crate::card::words::shortened;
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
    let family = Family::gather(workspace, analysis, offset, NameIndex::namesake);
    if family.places.is_empty() {
        return Err("there is no name here to rename".to_owned());
    }
    for (analysis, symbols) in &family.members {
        check_free(analysis, symbols, &name)?;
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
        if let Some(other) = holders.iter().find(|other| are_rivals(symbol, other)) {
            let (noun, file) = (other.kind.noun(), analysis.file_name(other.definition.file));
            return Err(format!(
                "the {noun} `{name}` in {file} already has that name"
            ));
        }
    }
    Ok(())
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
