//! What is under the cursor: first what it will do in this level, then what the word means.

mod manual;
mod symbol;

use lsp_types::{Hover, HoverContents};
use wavesmith::authoring::Item as Part;
use wavesmith_compiler::internal::Mapped;
use wavesmith_compiler::internal::vocabulary::BlockKind;
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Expr, ExprKind, Field, Head, Item, Statement};

use crate::analysis::Analysis;
use crate::card::Card;
use crate::client::Client;
use crate::previews::{self, Timeline, duration, formation, quiet, ramp};
use crate::tree::{self, Enclosure};

pub(crate) use manual::{built_in, field as field_manual, statement as statement_manual};
pub(crate) use symbol::summary;

pub(crate) fn at(analysis: &Analysis, client: Client, offset: usize) -> Option<Hover> {
    let mut cursor = Cursor {
        analysis,
        offset,
        within: Enclosure::at(analysis.tree(), analysis.text(), offset),
        card: Card::new(client),
    };
    let item =
        tree::item_from(cursor.within.block, offset).filter(|it| it.span().touches(offset))?;
    let span = match item {
        Item::Field(field) => cursor.field(field),
        Item::Statement(statement) if statement.head_span.touches(offset) => {
            cursor.statement(statement)
        }
        Item::Junk(junk) => {
            let word = junk
                .word
                .as_ref()
                .filter(|word| word.span.touches(offset))?;
            manual::word(&mut cursor.card, cursor.within.kind, &word.text);
            word.span
        }
        Item::Statement(_) => return None,
    };
    (!cursor.card.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(cursor.card.finish()),
        range: Some(analysis.range(span)),
    })
}

struct Cursor<'a> {
    analysis: &'a Analysis,
    offset: usize,
    within: Enclosure<'a>,
    card: Card,
}

impl<'a> Cursor<'a> {
    fn field(&mut self, field: &Field) -> Span {
        let info = self.within.kind.field(&field.name.text);
        let is_on_name = field.name.span.touches(self.offset);
        let named = self.name().or_else(|| self.value(&field.value));
        let is_previewed = self.ramp(field) || (named.is_none() && self.group_of_field());
        match info {
            Some(info) if is_on_name || self.card.is_empty() => {
                self.card.divide();
                manual::field(&mut self.card, info);
            }
            None if is_on_name => self.card.doc(field.doc.as_deref()),
            _ => {}
        }
        match named {
            _ if is_on_name => field.name.span,
            Some(span) if !is_previewed => span,
            _ => field.value.span,
        }
    }

    fn statement(&mut self, statement: &Statement) -> Span {
        let values = statement.head.values();
        let part = self
            .name()
            .or_else(|| values.iter().find_map(|value| self.value(value)));
        if let Some(span) = part
            && !matches!(statement.head, Head::Lull { .. })
        {
            return span;
        }
        self.card.divide();
        self.preview(statement);
        let is_on_keyword = statement.keyword.span.touches(self.offset);
        if (is_on_keyword || self.card.is_empty())
            && self.within.kind != BlockKind::Properties
            && let Some(info) = tree::meaning(self.within.kind, &statement.keyword.text)
        {
            self.card.divide();
            manual::statement(&mut self.card, info);
        }
        if is_on_keyword {
            statement.keyword.span
        } else {
            statement.head_span
        }
    }

    fn name(&mut self) -> Option<Span> {
        let names = self.analysis.names();
        let mut here: Vec<_> = names.at(FileId::ROOT, self.offset).collect();
        here.sort_by_key(|it| names.symbol(it.symbol).named_after.is_none());
        let (first, others) = here.split_first()?;
        symbol::describe(&mut self.card, self.analysis, first.symbol);
        for other in others.iter().filter(|it| it.location == first.location) {
            symbol::describe_namesake(&mut self.card, self.analysis, other.symbol);
        }
        Some(first.location.span)
    }

    /// A duration, a built-in or an operator within a value.
    fn value(&mut self, value: &Expr) -> Option<Span> {
        let part =
            Some(tree::innermost(value, self.offset)).filter(|it| it.span.touches(self.offset))?;
        let (card, within) = (&mut self.card, self.within.kind);
        let is_explained = match &part.kind {
            ExprKind::Number(_) => duration::describe(card, self.analysis, part.span),
            ExprKind::Name(name) => manual::built_in_named(card, within, &name.text, false),
            ExprKind::Call { function, .. } => {
                manual::built_in_named(card, within, &function.text, true)
            }
            ExprKind::Ramp { .. } if within == BlockKind::Phase => false,
            other => manual::operator(card, other),
        };
        is_explained.then_some(part.span)
    }

    fn ramp(&mut self, field: &Field) -> bool {
        let found = || {
            let (name, ramp) = ramp::FIELDS
                .into_iter()
                .find(|(name, _)| *name == field.name.text)?;
            let (part, mapped) = self.part(self.within.owner?)?;
            let is_understood = matches!(part, Part::Phase(_)) && mapped.field(name).is_some();
            Some((
                ramp,
                Timeline::holding(self.analysis, part).filter(|_| is_understood)?,
            ))
        };
        let Some((ramp, (timeline, place))) = found() else {
            return false;
        };
        if let Some(view) = timeline.phase(place) {
            self.card.divide();
            ramp::describe(&mut self.card, &view, ramp);
        }
        true
    }

    /// The fields of a line or a cycle mean little one by one, so each shows the whole.
    fn group_of_field(&mut self) -> bool {
        let is_group = matches!(
            self.within.kind,
            BlockKind::EntryLine | BlockKind::SpawnLine | BlockKind::Cycle
        );
        if is_group && let Some(owner) = self.within.owner {
            self.preview(owner);
        }
        is_group
    }

    fn preview(&mut self, statement: &Statement) {
        let analysis = self.analysis;
        let Some((part, mapped)) = self.part(statement) else {
            return;
        };
        let card = &mut self.card;
        match (&statement.head, part) {
            (Head::Group, Part::Entry { .. } | Part::Spawn(_))
                if statement.keyword.text == "line" =>
            {
                formation::describe(card, analysis, part);
            }
            (
                Head::Lull {
                    trigger: Some(trigger),
                    ..
                },
                Part::Phase(_),
            ) => quiet::describe_rest(card, analysis, part, trigger),
            _ if mapped.whole.span == statement.span => previews::describe(card, analysis, part),
            _ => {}
        }
    }

    /// The smallest part of the level that holds a statement.
    fn part(&self, statement: &Statement) -> Option<(Part, &'a Mapped)> {
        let holds = |mapped: &Mapped| {
            mapped.whole.file == FileId::ROOT
                && mapped.whole.span.to(statement.span) == mapped.whole.span
        };
        let holders = self
            .analysis
            .map()
            .items()
            .filter(|(part, mapped)| *part != Part::Level && holds(mapped));
        holders.min_by_key(|(_, mapped)| mapped.whole.span.range().len())
    }
}
