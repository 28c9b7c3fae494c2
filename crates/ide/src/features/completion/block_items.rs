//! Completes the start of an item with the fields and statements that its block allows, from the compiler's vocabulary.

use std::collections::BTreeSet;

use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BlockKind, FieldInfo, StatementInfo, ValueType};
use wavesmith_syntax::{Head, Item};

use super::item::CompletionKind;
use super::list::CompletionList;
use crate::features::hover;
use crate::templates::Template;
use crate::tree;

pub(super) fn complete(list: &mut CompletionList<'_>) {
    let within = list.context.within;
    let template = Template::around(list.analysis, FileId::ROOT, list.context.typed.end);
    match template.filter(|it| {
        within
            .owner
            .is_some_and(|owner| owner.span == it.statement.span)
    }) {
        Some(template) => {
            template
                .body_kinds(list.analysis)
                .into_iter()
                .for_each(|kind| add_items(list, kind));
            BlockKind::File
                .statement("const")
                .into_iter()
                .for_each(|info| add_statement(list, info));
            list.retain_unique(|it| {
                !matches!(it.label.as_str(), "import" | "template")
                    && (it.kind, &*it.label) != (CompletionKind::Keyword, "kind")
            });
        }
        None => add_items(list, within.kind),
    }
}

fn add_items(list: &mut CompletionList<'_>, kind: BlockKind) {
    match kind {
        BlockKind::Properties => add_properties(list),
        BlockKind::Signals => list.names(&[SymbolKind::Signal]),
        BlockKind::Squad => {
            let given: Vec<_> = given_fields(list).collect();
            list.names_where(|it| {
                it.kind == SymbolKind::Kind && !given.contains(&it.name.as_str())
            });
        }
        // These are mostly declarations and actions, and seldom fields.
        BlockKind::File | BlockKind::Table | BlockKind::Segment => {
            add_statements(list, kind);
            add_fields(list, kind);
        }
        _ => {
            add_fields(list, kind);
            add_statements(list, kind);
        }
    }
}

fn add_fields(list: &mut CompletionList<'_>, kind: BlockKind) {
    let mut fields: Vec<_> = kind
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

fn add_statements(list: &mut CompletionList<'_>, kind: BlockKind) {
    let earlier = tree::item_from(
        list.context.within.block,
        list.context.typed.start.saturating_sub(1),
    );
    let follows_if = matches!(earlier, Some(Item::Statement(it)) if matches!(it.head, Head::If { .. } | Head::Else { condition: Some(_) }));
    for info in kind
        .statements()
        .filter(|it| follows_if || it.keyword != "else")
    {
        add_statement(list, info);
    }
}

fn add_statement(list: &mut CompletionList<'_>, info: &StatementInfo) {
    let rest = list.rest_of_line();
    let documentation = list.documentation(|out| hover::statement_docs(out, info));
    let item = match rest.is_empty() || rest.starts_with([',', '}', '/']) {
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

/// Properties are free-form, so those that the level already has are the best guess.
fn add_properties(list: &mut CompletionList<'_>) {
    let blueprint = list.analysis.blueprint();
    let head = list.context.within.owner.map(|owner| &owner.head);
    let mut known = BTreeSet::new();
    if let Some(Head::Emit { name }) = head {
        let emits = blueprint.emits.iter();
        let same = emits.filter(|it| {
            blueprint
                .events
                .get(it.event)
                .is_some_and(|it| name.text == *it)
        });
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
        ValueType::Name(_) | ValueType::Spots | ValueType::Condition | ValueType::Property => {
            format!("{name}: $0")
        }
        ValueType::Tags => format!("{name}: [$0]"),
        ValueType::Text => format!("{name}: \"$0\""),
        ValueType::Word(words) => format!("{name}: ${{1|{}|}}", words.join(",")),
        _ => format!("{name}: ${{1:{}}}", info.example),
    }
}
