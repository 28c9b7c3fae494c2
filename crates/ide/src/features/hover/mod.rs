//! Decides what a hover is about. It shows first what that part will do in this level, and then what its words mean.

mod language_docs;
mod symbol;

use wavesmith::authoring::Item as Part;
use wavesmith_compiler::internal::Mapped;
use wavesmith_compiler::internal::vocabulary::BlockKind;
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Expr, ExprKind, Field, Head, Item, Statement};

use crate::analysis::Analysis;
use crate::markup::{HoverBuilder, MarkupStyle};
use crate::previews::phase_view::PhaseView;
use crate::previews::timeline::Timeline;
use crate::previews::{self, duration, formation, quiet, ramp};
use crate::tree::{self, EnclosingBlock};

pub(crate) use language_docs::{built_in, field as field_docs, statement as statement_docs};
pub(crate) use symbol::summary;

/// What to show for the text under the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The text that it is about.
    pub span: Span,
    /// Markdown, or plain text if the style asked for that. Charts are images with `data:` URLs.
    pub text: String,
}

/// The hover at `offset`, if there is anything to say.
pub fn hover(analysis: &Analysis, offset: usize, style: MarkupStyle) -> Option<Hover> {
    let offset = analysis.clamp(offset);
    let mut cursor = Cursor {
        analysis,
        offset,
        within: EnclosingBlock::at(analysis.tree(), analysis.text(), offset),
        out: HoverBuilder::new(style),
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
            language_docs::word(&mut cursor.out, cursor.within.kind, &word.text);
            word.span
        }
        Item::Statement(_) => return None,
    };
    (!cursor.out.is_empty()).then(|| Hover {
        span,
        text: cursor.out.finish(),
    })
}

/// Its methods write to `out`. Those that return a span return the text that they described.
struct Cursor<'a> {
    analysis: &'a Analysis,
    offset: usize,
    within: EnclosingBlock<'a>,
    out: HoverBuilder,
}

impl<'a> Cursor<'a> {
    fn field(&mut self, field: &Field) -> Span {
        let info = self.within.kind.field(&field.name.text);
        let is_on_name = field.name.span.touches(self.offset);
        let named = self.name().or_else(|| self.value(&field.value));
        let is_previewed = self.ramp(field) || (named.is_none() && self.group_of_field());
        match info {
            Some(info) if is_on_name || self.out.is_empty() => {
                self.out.separator();
                language_docs::field(&mut self.out, info);
            }
            None if is_on_name => self.out.doc(field.doc.as_deref()),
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
        self.out.separator();
        self.preview(statement);
        let is_on_keyword = statement.keyword.span.touches(self.offset);
        if (is_on_keyword || self.out.is_empty())
            && self.within.kind != BlockKind::Properties
            && let Some(info) = tree::statement_info(self.within.kind, &statement.keyword.text)
        {
            self.out.separator();
            language_docs::statement(&mut self.out, info);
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
        symbol::describe(&mut self.out, self.analysis, first.symbol);
        for other in others.iter().filter(|it| it.location == first.location) {
            symbol::describe_namesake(&mut self.out, self.analysis, other.symbol);
        }
        Some(first.location.span)
    }

    /// A duration, a built-in or an operator within a value.
    fn value(&mut self, value: &Expr) -> Option<Span> {
        let part =
            Some(tree::innermost(value, self.offset)).filter(|it| it.span.touches(self.offset))?;
        let (out, within) = (&mut self.out, self.within.kind);
        let is_explained = match &part.kind {
            ExprKind::Number(_) => duration::describe(out, self.analysis, part.span),
            ExprKind::Name(name) => language_docs::built_in_named(out, within, &name.text, false),
            ExprKind::Call { function, .. } => {
                language_docs::built_in_named(out, within, &function.text, true)
            }
            ExprKind::Ramp { .. } if within == BlockKind::Phase => false,
            other => language_docs::operator(out, other),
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
                Timeline::containing(self.analysis, part).filter(|_| is_understood)?,
            ))
        };
        let Some((ramp, (timeline, place))) = found() else {
            return false;
        };
        if let Some(view) = PhaseView::new(&timeline, place) {
            self.out.separator();
            ramp::describe(&mut self.out, &view, ramp);
        }
        true
    }

    /// The fields of a line or a cycle mean little one by one, so each shows the preview of its whole block.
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
        let out = &mut self.out;
        match (&statement.head, part) {
            (Head::Group, Part::Entry { .. } | Part::Spawn(_))
                if statement.keyword.text == "line" =>
            {
                formation::describe(out, analysis, part);
            }
            (
                Head::Lull {
                    trigger: Some(trigger),
                    ..
                },
                Part::Phase(_),
            ) => quiet::describe_phase_lull(out, analysis, part, trigger),
            _ if mapped.whole.span == statement.span => previews::describe(out, analysis, part),
            _ => {}
        }
    }

    /// The smallest part of the level that contains a statement.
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
