//! Renames a name in every file that uses it, and refuses a new name that would change what a level means.

use std::collections::BTreeSet;

use wavesmith::authoring::{Op, Subject};
use wavesmith_compiler::internal::vocabulary::BUILTINS;
use wavesmith_compiler::internal::{NameIndex, Symbol, SymbolId, SymbolKind};
use wavesmith_compiler::{FileId, Location, Span};
use wavesmith_syntax::{Head, parse};

use super::references::{Levels, NameSearch, Reference};
use crate::analysis::Analysis;
use crate::markup::words::shortened;
use crate::templates::{self, Template};

/// The edits of a rename.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename<P = Location> {
    /// The text to replace. Of a name that a `use … as` has prefixed, it is only the part after the prefix.
    pub references: Vec<Reference<P>>,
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
pub fn rename<L: Levels>(
    analysis: &Analysis,
    offset: usize,
    levels: L,
    written: &str,
) -> Result<Rename<L::Place>, String> {
    let written = without_prefix(analysis, offset, written.trim())?;
    let name = as_name(written).ok_or_else(|| {
        format!(
            "`{}` cannot be a name: use letters, digits and `_`, start with a letter, and avoid words such as `and`, `to` and `true`",
            shortened(written, 40)
        )
    })?;
    let search = NameSearch::new(analysis, offset, NameIndex::namesake, after_prefix);
    let mut refusal = None;
    let references = search.run(levels, |analysis, symbols| {
        if refusal.is_none() {
            refusal = check_free(analysis, symbols, &name).err();
        }
    });
    match refusal {
        Some(refusal) => Err(refusal),
        None if references.is_empty() => Err("there is no name here to rename".to_owned()),
        None => Ok(Rename {
            references,
            text: written.to_owned(),
        }),
    }
}

fn after_prefix(analysis: &Analysis, mut name: Location) -> Location {
    name.span.start += prefix_at(analysis, name.file, name.span.start).len();
    name
}

/// The `third_` of the name `third_fight`, if its template declares it as `fight`. It is empty for any other name.
fn prefix_at(analysis: &Analysis, file: FileId, offset: usize) -> &str {
    let names = analysis.names();
    let prefixes = names.at(file, offset).filter_map(|it| {
        let [here, declared] =
            [it.location, names.symbol(it.symbol).definition].map(|at| analysis.sources.slice(at));
        here.strip_suffix(declared).filter(|it| it.ends_with('_'))
    });
    prefixes.max().unwrap_or_default()
}

/// The new name for the declaration, when the name at the cursor has a prefix.
fn without_prefix<'t>(
    analysis: &Analysis,
    offset: usize,
    written: &'t str,
) -> Result<&'t str, String> {
    let prefix = prefix_at(analysis, FileId::ROOT, analysis.clamp(offset));
    written.strip_prefix(prefix).ok_or_else(|| {
        format!(
            "the new name must also start with `{prefix}`, which comes from the `as` of a `use`"
        )
    })
}

/// The name as the compiler would know it, if all of `written` parses as one name.
fn as_name(written: &str) -> Option<String> {
    let parsed = parse(&format!("const {written}: 1"));
    match &parsed.tree.statements().next()?.head {
        Head::Const { name, .. }
            if parsed.errors.is_empty() && name.span.range().len() == written.len() =>
        {
            Some(name.text.to_string())
        }
        _ => None,
    }
}

fn check_free(analysis: &Analysis, renamed: &BTreeSet<SymbolId>, name: &str) -> Result<(), String> {
    let names = analysis.names();
    let is_built_in = BUILTINS
        .iter()
        .any(|it| it.name == name && !it.is_function());
    let written = |symbol: &Symbol| templates::declared_name(analysis, symbol).to_owned();
    let holders: Vec<_> = names
        .symbols()
        .filter(|(_, it)| it.name.ends_with(name))
        .collect();
    let mut compared = BTreeSet::new();
    for (id, symbol) in renamed
        .iter()
        .map(|&id| (id, names.symbol(id)))
        .filter(|(_, it)| written(it) != name)
    {
        if is_built_in
            && matches!(
                symbol.kind,
                SymbolKind::Constant | SymbolKind::Signal | SymbolKind::Parameter
            )
        {
            return Err(format!("`{name}` is a built-in value"));
        }
        let prefix = symbol
            .name
            .strip_suffix(&written(symbol))
            .unwrap_or_default();
        let full_name = format!("{prefix}{name}");
        for &(other_id, other) in holders
            .iter()
            .filter(|(_, it)| it.name == full_name || written(it) == name)
        {
            // Every use of a template would give the same answer.
            let is_new = compared.insert((
                symbol.definition,
                other.definition,
                symbol.name.as_str(),
                other.name.as_str(),
            ));
            let is_alike = other.name == full_name;
            if is_new
                && can_collide(analysis, symbol, other)
                && can_meet(analysis, [id, other_id], is_alike)
            {
                let (noun, file) = (other.kind.noun(), analysis.file_name(other.definition.file));
                return Err(format!(
                    "the {noun} `{}` in {file} already has that name",
                    other.name
                ));
            }
        }
    }
    Ok(())
}

/// Whether two symbols share a namespace.
fn can_collide(analysis: &Analysis, left: &Symbol, right: &Symbol) -> bool {
    use SymbolKind::*;
    match (left.kind, right.kind) {
        (Entry, Entry) => left.parent == right.parent,
        (Template, other) | (other, Template) => other == Template,
        // A parameter hides everything else of its name.
        (Parameter, _)
        | (_, Parameter)
        | (Constant | Signal, Constant | Signal)
        | (Spots | Volume, Spots | Volume)
        | (Kind | Spawn | Phase | Camp, Kind | Spawn | Phase | Camp) => true,
        (Table, Kind | Spawn | Phase | Camp) => is_counted(analysis, left),
        (Kind | Spawn | Phase | Camp, Table) => is_counted(analysis, right),
        (left, right) => left == right,
    }
}

/// Whether `alive` or `killed` asks about a table. They mean it only while nothing else has its name.
fn is_counted(analysis: &Analysis, table: &Symbol) -> bool {
    let mut ops = analysis.blueprint().exprs().flat_map(|it| &it.ops);
    ops.any(|op| matches!(op, Op::Alive(Subject::Table(it)) | Op::Killed(Subject::Table(it)) if it.index() == table.index))
}

/// Whether some text could mean either of two symbols, if their declarations had one name. `is_alike` says whether the
/// level would then call them the same, prefixes included.
fn can_meet(analysis: &Analysis, ids: [SymbolId; 2], is_alike: bool) -> bool {
    let names = analysis.names();
    let is_hidden = |by: SymbolId, other: SymbolId| {
        let at = names.symbol(by).definition;
        let template = Template::around(analysis, at.file, at.span.start);
        template.is_some_and(|template| {
            names
                .references(other)
                .any(|it| template.contains(it.location))
        })
    };
    let are_public = ids
        .iter()
        .all(|&it| !templates::is_private(names.symbol(it)));
    (is_alike && are_public) || is_hidden(ids[0], ids[1]) || is_hidden(ids[1], ids[0])
}
