//! Completes the start of an item with the fields and statements that its block allows, from the compiler's vocabulary.

use std::collections::BTreeSet;

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BlockKind, FieldInfo, ValueType};
use wavesmith_syntax::{Head, Item};

use super::item::CompletionKind;
use super::list::CompletionList;
use crate::features::hover;

pub(super) fn complete(list: &mut CompletionList<'_>) {
    match list.context.within.kind {
        BlockKind::Properties => add_properties(list),
        BlockKind::Signals => list.names(&[SymbolKind::Signal]),
        // These are mostly declarations and actions, and seldom fields.
        BlockKind::File | BlockKind::Table | BlockKind::Segment => {
            add_statements(list);
            add_fields(list);
        }
        _ => {
            add_fields(list);
            add_statements(list);
        }
    }
}

fn add_fields(list: &mut CompletionList<'_>) {
    let mut fields: Vec<_> = list
        .context
        .within
        .kind
        .fields()
        .filter(|it| given_fields(list).all(|name| name != it.name))
        .collect();
    fields.sort_by_key(|info| info.default.is_some());
    for info in fields {
        let documentation = list.documentation(|out| hover::field_docs(out, info));
        let item = match list.rest_of_line().starts_with(':') {
            true => list.add(info.name, CompletionKind::Field, info.name),
            false => list.add_snippet(
                info.name,
                CompletionKind::Field,
                &snippet(info),
                &format!("{}: ", info.name),
            ),
        };
        item.detail = Some(info.value.describe().replace('`', ""));
        item.documentation = documentation;
    }
}

fn add_statements(list: &mut CompletionList<'_>) {
    let rest = list.rest_of_line();
    let stands_alone = rest.is_empty() || rest.starts_with([',', '}', '/']);
    for info in list.context.within.kind.statements() {
        let documentation = list.documentation(|out| hover::statement_docs(out, info));
        let item = match stands_alone {
            true => list.add_snippet(
                info.keyword,
                CompletionKind::Keyword,
                info.snippet,
                info.keyword,
            ),
            false => list.add(info.keyword, CompletionKind::Keyword, info.keyword),
        };
        item.detail = Some(info.example.to_owned());
        item.documentation = documentation;
    }
}

/// Properties are free-form, so those that the level already has are the best guess.
fn add_properties(list: &mut CompletionList<'_>) {
    let blueprint = list.analysis.blueprint();
    let head = list.context.within.owner.map(|owner| &owner.head);
    let mut known = BTreeSet::new();
    if let Some(Head::Emit { name }) = head {
        let emits = blueprint.emits.iter();
        let same = emits.filter(|it| blueprint.events.get(it.event) == Some(&name.text));
        known.extend(
            same.flat_map(|it| &it.properties)
                .map(|it| it.name.as_str()),
        );
    } else {
        known.extend(
            blueprint
                .kinds
                .iter()
                .flat_map(|it| &it.properties)
                .map(|it| it.name.as_str()),
        );
        known.extend(matches!(head, Some(Head::Kind { .. })).then_some("cost"));
    }
    for name in given_fields(list) {
        known.remove(name);
    }
    let colon = if list.rest_of_line().starts_with(':') {
        ""
    } else {
        ": "
    };
    for name in known {
        list.add(name, CompletionKind::Property, &format!("{name}{colon}"));
    }
}

/// The fields that the block already has, except the one that is being typed.
fn given_fields<'a>(list: &CompletionList<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let cursor = list.context.typed.end;
    list.context
        .within
        .block
        .items
        .iter()
        .filter_map(move |item| match item {
            Item::Field(it) if !it.name.span.touches(cursor) => Some(it.name.text.as_str()),
            _ => None,
        })
}

/// The example shows the form of the value, unless it contains a name that this level may not have.
fn snippet(info: &FieldInfo) -> String {
    let name = info.name;
    match info.value {
        ValueType::Name(_) | ValueType::Spots | ValueType::Condition => format!("{name}: $0"),
        ValueType::Tags => format!("{name}: [$0]"),
        ValueType::Text => format!("{name}: \"$0\""),
        ValueType::Word(words) => format!("{name}: ${{1|{}|}}", words.join(",")),
        _ => format!("{name}: ${{1:{}}}", info.example),
    }
}
