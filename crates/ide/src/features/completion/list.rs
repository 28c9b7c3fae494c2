//! Builds the items of a completion.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, InsertTextFormat, Range,
    TextEdit,
};
use wavesmith_compiler::internal::{Symbol, SymbolKind};
use wavesmith_compiler::{FileId, Span};

use super::context::{Context, Typing};
use crate::analysis::Analysis;
use crate::card::Card;
use crate::client::Client;
use crate::features::hover;

pub(super) struct List<'a> {
    pub analysis: &'a Analysis,
    pub context: &'a Context<'a>,
    client: Client,
    /// What each item replaces.
    range: Range,
    items: Vec<CompletionItem>,
}

impl<'a> List<'a> {
    pub fn new(analysis: &'a Analysis, client: Client, context: &'a Context<'a>) -> Self {
        let range = analysis.range(context.typed);
        Self {
            analysis,
            context,
            client,
            range,
            items: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<CompletionItem> {
        self.items
    }

    pub fn replace(&mut self, span: Span) {
        self.range = self.analysis.range(span);
    }

    /// The text after the cursor on its line, past the rest of the word that it is in.
    pub fn rest_of_line(&self) -> &'a str {
        let (text, lines, offset) = (
            self.analysis.text(),
            self.analysis.lines(),
            self.context.typed.end,
        );
        let rest = text
            .get(offset..lines.span(text, lines.line(offset)).end)
            .unwrap_or_default();
        rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_')
            .trim_start()
    }

    /// Items keep the order in which they were added.
    pub fn add(
        &mut self,
        label: &str,
        kind: CompletionItemKind,
        text: &str,
    ) -> &mut CompletionItem {
        self.items.push_mut(CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            sort_text: Some(format!("{:06}", self.items.len())),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                self.range,
                text.to_owned(),
            ))),
            ..Default::default()
        })
    }

    /// An editor without snippets gets `plain`.
    pub fn add_snippet(
        &mut self,
        label: &str,
        kind: CompletionItemKind,
        snippet: &str,
        plain: &str,
    ) -> &mut CompletionItem {
        let snippets = self.client.snippets;
        let item = self.add(label, kind, if snippets { snippet } else { plain });
        item.insert_text_format = snippets.then_some(InsertTextFormat::SNIPPET);
        item
    }

    pub fn documentation(&self, write: impl FnOnce(&mut Card)) -> Option<Documentation> {
        let mut card = Card::new(self.client);
        write(&mut card);
        Some(Documentation::MarkupContent(card.finish()))
    }

    /// Keywords and other fixed words, each with what it does.
    pub fn words(&mut self, words: &[(&str, &str)]) {
        if self.context.typing == Typing::Word {
            for (word, detail) in words {
                self.add(word, CompletionItemKind::KEYWORD, word).detail =
                    Some((*detail).to_owned()).filter(|it| !it.is_empty());
            }
        }
    }

    pub fn names(&mut self, kinds: &[SymbolKind]) {
        self.names_where(|symbol| kinds.contains(&symbol.kind));
    }

    pub fn names_where(&mut self, is_wanted: impl Fn(&Symbol) -> bool) {
        if self.context.typing != Typing::Word {
            return;
        }
        let (analysis, cursor) = (self.analysis, self.context.typed.end);
        let names = analysis.names();
        for (id, symbol) in names.symbols().filter(|(_, symbol)| is_wanted(symbol)) {
            // Using a name can declare it, and then the half-typed word would offer itself.
            let is_typed =
                symbol.definition.file == FileId::ROOT && symbol.definition.span.touches(cursor);
            if is_typed && names.references(id).nth(1).is_none() {
                continue;
            }
            let documentation = self.documentation(|card| hover::summary(card, analysis, symbol));
            let item = self.add(&symbol.name, icon(symbol.kind), &symbol.name);
            item.detail = Some(symbol.kind.noun().to_owned());
            item.documentation = documentation;
        }
    }
}

fn icon(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Constant => CompletionItemKind::CONSTANT,
        SymbolKind::Signal | SymbolKind::Spawn => CompletionItemKind::VARIABLE,
        SymbolKind::Kind => CompletionItemKind::CLASS,
        SymbolKind::Table => CompletionItemKind::ENUM,
        SymbolKind::Entry | SymbolKind::Tag => CompletionItemKind::ENUM_MEMBER,
        SymbolKind::Spots | SymbolKind::Volume => CompletionItemKind::VALUE,
        SymbolKind::Phase | SymbolKind::Segment | SymbolKind::Stage | SymbolKind::Camp => {
            CompletionItemKind::MODULE
        }
        SymbolKind::Checkpoint | SymbolKind::Event => CompletionItemKind::EVENT,
    }
}
