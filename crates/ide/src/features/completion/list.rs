//! Collects completions. Every context adds its words and names through here, so they get the same details and icons.

use std::collections::BTreeSet;

use wavesmith_compiler::internal::{Symbol, SymbolKind};
use wavesmith_compiler::{FileId, Span};

use super::context::{Context, Token, Typing};
use super::item::{Completion, CompletionKind};
use crate::analysis::Analysis;
use crate::features::hover;
use crate::markup::{HoverBuilder, MarkupStyle};
use crate::templates::{self, Template};

pub(super) struct CompletionList<'a> {
    pub analysis: &'a Analysis,
    pub context: &'a Context<'a>,
    style: MarkupStyle,
    /// What each item replaces.
    replaces: Span,
    items: Vec<Completion>,
}

impl<'a> CompletionList<'a> {
    pub(super) fn new(
        analysis: &'a Analysis,
        style: MarkupStyle,
        context: &'a Context<'a>,
    ) -> Self {
        Self {
            analysis,
            context,
            style,
            replaces: context.typed,
            items: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> Vec<Completion> {
        self.items
    }

    /// Sets the text that the items added from here on replace.
    pub(super) fn replace(&mut self, span: Span) {
        self.replaces = span;
    }

    /// The text after the cursor on its line, past the rest of the word that it is in.
    pub(super) fn rest_of_line(&self) -> &'a str {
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
    pub(super) fn add(&mut self, label: &str, kind: CompletionKind, text: &str) -> &mut Completion {
        self.items.push_mut(Completion {
            label: label.to_owned(),
            kind,
            replaces: self.replaces,
            text: text.to_owned(),
            snippet: None,
            filter_text: None,
            detail: None,
            documentation: None,
        })
    }

    /// An editor without snippets gets `plain`.
    pub(super) fn add_snippet(
        &mut self,
        label: &str,
        kind: CompletionKind,
        snippet: &str,
        plain: &str,
    ) -> &mut Completion {
        let item = self.add(label, kind, plain);
        item.snippet = Some(snippet.to_owned());
        item
    }

    pub(super) fn documentation(&self, write: impl FnOnce(&mut HoverBuilder)) -> Option<String> {
        let mut out = HoverBuilder::new(self.style);
        write(&mut out);
        Some(out.finish())
    }

    /// Keywords and other fixed words, each with what it does.
    pub(super) fn words(&mut self, words: &[(&str, &str)]) {
        if self.context.typing == Typing::Word {
            for (word, detail) in words {
                self.add(word, CompletionKind::Keyword, word).detail =
                    Some((*detail).to_owned()).filter(|it| !it.is_empty());
            }
        }
    }

    pub(super) fn names(&mut self, kinds: &[SymbolKind]) {
        self.names_where(|symbol| kinds.contains(&symbol.kind));
    }

    pub(super) fn names_where(&mut self, is_wanted: impl Fn(&Symbol) -> bool) {
        if self.context.typing != Typing::Word {
            return;
        }
        let (analysis, cursor) = (self.analysis, self.context.typed.end);
        let names = analysis.names();
        let template = Template::around(analysis, FileId::ROOT, cursor);
        self.add_parameters(template);
        let mut offered: BTreeSet<_> = template
            .iter()
            .flat_map(|it| it.parameters)
            .map(|it| (it.name.text.as_str(), SymbolKind::Parameter))
            .collect();
        for (id, symbol) in names.symbols().filter(|(_, symbol)| is_wanted(symbol)) {
            let is_own = template.is_some_and(|it| it.contains(symbol.definition));
            let name = if is_own {
                templates::declared_name(analysis, symbol)
            } else {
                &symbol.name
            };
            let is_hidden = !is_own && (templates::is_private(symbol) || symbol.is_assumed);
            // Using a name can declare it, and then the half-typed word would offer itself.
            let is_typed =
                symbol.definition.file == FileId::ROOT && symbol.definition.span.touches(cursor);
            let is_its_own_value = matches!(self.context.before[..], [Token::Word("const"), Token::Word(own), ..] if own == name);
            if is_hidden
                || is_its_own_value
                || (is_typed && names.references(id).nth(1).is_none())
                || offered.contains(&(name, SymbolKind::Parameter))
                || !offered.insert((name, symbol.kind))
            {
                continue;
            }
            let documentation =
                self.documentation(|out| hover::summary(out, analysis, FileId::ROOT, id));
            let item = self.add(name, completion_kind(symbol.kind), name);
            item.detail = Some(symbol.kind.noun().to_owned());
            item.documentation = documentation;
        }
    }

    /// Keeps the first item of each label and kind, among those that are wanted.
    pub(super) fn retain_unique(&mut self, is_wanted: impl Fn(&Completion) -> bool) {
        let mut seen = BTreeSet::new();
        self.items
            .retain(|it| is_wanted(it) && seen.insert((it.label.clone(), it.kind as u8)));
    }

    /// A parameter can stand for any name or value. They are taken from the text, since the template may be unused
    /// and half typed.
    fn add_parameters(&mut self, template: Option<Template<'_>>) {
        let cursor = self.context.typed.end;
        for it in template
            .iter()
            .flat_map(|it| it.parameters)
            .filter(|it| it.span.end < cursor && !it.name.is_missing())
        {
            let documentation = self.documentation(|out| out.doc(it.doc.as_deref()));
            let item = self.add(&it.name.text, CompletionKind::Variable, &it.name.text);
            item.detail = Some(SymbolKind::Parameter.noun().to_owned());
            item.documentation = documentation.filter(|it| !it.is_empty());
        }
    }
}

fn completion_kind(kind: SymbolKind) -> CompletionKind {
    match kind {
        SymbolKind::Constant | SymbolKind::Parameter => CompletionKind::Constant,
        SymbolKind::Signal | SymbolKind::Spawn => CompletionKind::Variable,
        SymbolKind::Kind => CompletionKind::Kind,
        SymbolKind::Table => CompletionKind::Table,
        SymbolKind::Entry | SymbolKind::Tag => CompletionKind::Member,
        SymbolKind::Spots | SymbolKind::Volume => CompletionKind::Places,
        SymbolKind::Template
        | SymbolKind::Phase
        | SymbolKind::Segment
        | SymbolKind::Stage
        | SymbolKind::Camp => CompletionKind::Part,
        SymbolKind::Checkpoint | SymbolKind::Event => CompletionKind::Event,
    }
}
