//! At the start of an item: the fields and statements of the block.

use std::collections::BTreeSet;

use lsp_types::CompletionItemKind;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BlockKind, FieldInfo, ValueType};
use wavesmith_syntax::{Head, Item};

use super::list::List;
use crate::features::hover;

impl List<'_> {
    pub fn items(&mut self) {
        match self.context.within.kind {
            BlockKind::Properties => self.properties(),
            BlockKind::Signals => self.names(&[SymbolKind::Signal]),
            // These are mostly declarations and actions, and seldom fields.
            BlockKind::File | BlockKind::Table | BlockKind::Segment => {
                self.statements();
                self.fields();
            }
            _ => {
                self.fields();
                self.statements();
            }
        }
    }

    fn fields(&mut self) {
        let mut fields: Vec<_> = self
            .context
            .within
            .kind
            .fields()
            .filter(|it| self.given().all(|name| name != it.name))
            .collect();
        fields.sort_by_key(|info| info.default.is_some());
        for info in fields {
            let documentation = self.documentation(|card| hover::field_manual(card, info));
            let item = match self.rest_of_line().starts_with(':') {
                true => self.add(info.name, CompletionItemKind::FIELD, info.name),
                false => self.add_snippet(
                    info.name,
                    CompletionItemKind::FIELD,
                    &snippet(info),
                    &format!("{}: ", info.name),
                ),
            };
            item.detail = Some(info.value.describe().replace('`', ""));
            item.documentation = documentation;
        }
    }

    fn statements(&mut self) {
        let rest = self.rest_of_line();
        let stands_alone = rest.is_empty() || rest.starts_with([',', '}', '/']);
        for info in self.context.within.kind.statements() {
            let documentation = self.documentation(|card| hover::statement_manual(card, info));
            let item = match stands_alone {
                true => self.add_snippet(
                    info.keyword,
                    CompletionItemKind::KEYWORD,
                    info.snippet,
                    info.keyword,
                ),
                false => self.add(info.keyword, CompletionItemKind::KEYWORD, info.keyword),
            };
            item.detail = Some(info.example.to_owned());
            item.documentation = documentation;
        }
    }

    /// Properties are free-form, so those that the level already has are the best guess.
    fn properties(&mut self) {
        let blueprint = self.analysis.blueprint();
        let head = self.context.within.owner.map(|owner| &owner.head);
        let mut known = BTreeSet::new();
        if let Some(Head::Emit { name }) = head {
            let emits = blueprint.details.emits.iter();
            let same = emits
                .filter(|it| blueprint.names.events.get(it.event as usize) == Some(&name.text));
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
        for name in self.given() {
            known.remove(name);
        }
        let colon = if self.rest_of_line().starts_with(':') {
            ""
        } else {
            ": "
        };
        for name in known {
            self.add(
                name,
                CompletionItemKind::PROPERTY,
                &format!("{name}{colon}"),
            );
        }
    }

    /// The fields that the block has, but for the one that is being typed.
    fn given(&self) -> impl Iterator<Item = &str> {
        self.context
            .within
            .block
            .items
            .iter()
            .filter_map(|item| match item {
                Item::Field(it) if !it.name.span.touches(self.context.typed.end) => {
                    Some(it.name.text.as_str())
                }
                _ => None,
            })
    }
}

/// The example shows the form of the value, unless it holds a name that this level may not have.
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
