//! The error for a name that a use of a template declares, and that something outside that use has too.

use super::Symbols;
use super::expand::Alias;
use crate::origin::{Origins, UseId};
use crate::words::{quoted, with_article};
use crate::{Code, Diagnostic, Location, Span, Symbol};

/// `None` if the two declarations are in the same use, or in none, so that no `as` can tell them apart.
pub(super) fn clash(
    earlier: &Symbol,
    later: Location,
    origins: &Origins,
    aliases: &[Option<Alias<'_>>],
    symbols: &Symbols<'_>,
) -> Option<Diagnostic> {
    // The outermost use that holds one of them and not the other.
    let only_around = |own: Location, other: Location| {
        let shared: Vec<_> = origins.uses_around(other).collect();
        origins
            .uses_around(own)
            .filter(|it| !shared.contains(it))
            .last()
    };
    let [first, second] = [(earlier.definition, later), (later, earlier.definition)]
        .map(|(own, other)| only_around(own, other));
    let (culprit, own, other, other_use) = match second {
        Some(id) => (id, later, earlier.definition, first),
        None => (first?, earlier.definition, later, None),
    };
    let its_use = |id: UseId| &origins.uses[id.index()];
    let (at, template) = (
        its_use(culprit).at,
        &symbols.get(its_use(culprit).template).name,
    );
    let message = format!(
        "this use of {} declares {} called {}, and the level has another",
        quoted(template),
        with_article(earlier.kind.noun()),
        quoted(&earlier.name)
    );
    let error = Code::DuplicateName
        .error(at, message)
        .with_label(own, "it is declared here");
    let error = match other_use {
        Some(id) => error.with_label(its_use(id).at, "the other comes from this use"),
        None => error.with_label(other, "this is the other"),
    };
    if aliases[culprit.index()].is_some() {
        return Some(error.with_help("choose another name after `as`"));
    }
    // A second use of `night` in one place is called `night#2`, which no other use there is.
    let name = &its_use(culprit).name;
    let outer = its_use(culprit).parent.map(|it| &its_use(it).name);
    let own_name = outer.and_then(|outer| name.strip_prefix(outer)?.strip_prefix('.'));
    let own_name = own_name.unwrap_or(name).replace(['.', '#'], "_");
    let help =
        format!("add `as {own_name}`, which puts `{own_name}_` before the names that it declares");
    let end = at.file.at(Span::at(at.span.end));
    Some(error.with_help(help).with_fix(
        format!("add `as {own_name}`"),
        end,
        format!(" as {own_name}"),
    ))
}
