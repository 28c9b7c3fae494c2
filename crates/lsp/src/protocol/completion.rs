//! Completions, in the protocol's shape.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, InsertTextFormat, TextEdit,
};
use wavesmith_ide::{Completion, CompletionKind};

use super::markup;
use crate::client::Client;
use crate::snapshot::Snapshot;

pub(crate) fn items(
    snapshot: &Snapshot,
    client: Client,
    found: Vec<Completion>,
) -> Vec<CompletionItem> {
    let items = found.into_iter().enumerate().map(|(index, it)| {
        let snippet = it.snippet.filter(|_| client.snippets);
        let documentation = it
            .documentation
            .map(|text| markup::documentation(client.completion_style, text));
        CompletionItem {
            label: it.label,
            kind: Some(
                client
                    .completion_kinds
                    .choose(icon(it.kind), CompletionItemKind::VALUE),
            ),
            detail: it.detail,
            documentation,
            // Without it, editors sort by label.
            sort_text: Some(format!("{index:06}")),
            filter_text: it.filter_text,
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                snapshot.range(it.replaces),
                snippet.unwrap_or(it.text),
            ))),
            ..Default::default()
        }
    });
    items.collect()
}

fn icon(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::Field => CompletionItemKind::FIELD,
        CompletionKind::Property => CompletionItemKind::PROPERTY,
        CompletionKind::Function => CompletionItemKind::FUNCTION,
        CompletionKind::Variable => CompletionItemKind::VARIABLE,
        CompletionKind::Constant => CompletionItemKind::CONSTANT,
        CompletionKind::Kind => CompletionItemKind::CLASS,
        CompletionKind::Table => CompletionItemKind::ENUM,
        CompletionKind::Member => CompletionItemKind::ENUM_MEMBER,
        CompletionKind::Places => CompletionItemKind::VALUE,
        CompletionKind::Part => CompletionItemKind::MODULE,
        CompletionKind::Event => CompletionItemKind::EVENT,
        CompletionKind::Unit => CompletionItemKind::UNIT,
        CompletionKind::File => CompletionItemKind::FILE,
        CompletionKind::Folder => CompletionItemKind::FOLDER,
    }
}
