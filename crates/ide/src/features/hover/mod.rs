//! Decides what a hover is about. It shows first what that part will do in this level, and then what its words mean.

mod language_docs;
mod symbol;
mod template;
mod values;

use wavesmith::authoring::{Item as Part, RampField};
use wavesmith_compiler::internal::vocabulary::BlockKind;
use wavesmith_compiler::internal::{Mapped, SymbolId, SymbolKind};
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Count, Expr, ExprKind, Field, Head, Item, Statement};

use self::values::Value;
use crate::analysis::Analysis;
use crate::markup::{HoverBuilder, MarkupStyle};
use crate::previews::phase_view::PhaseView;
use crate::previews::timeline::Timeline;
use crate::previews::{self, duration, formation, played_phase, quiet, ramp, template_use};
use crate::templates::{self, Place, Template};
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
    hover_in(analysis, FileId::ROOT, analysis.clamp(offset), style)
}

/// Whether `offset` is in a template that its own file does not use. [`hover_as_used_in`] can then say more.
pub fn is_in_unused_template(analysis: &Analysis, offset: usize) -> bool {
    let template = Template::around(analysis, FileId::ROOT, analysis.clamp(offset));
    template.is_some_and(|it| it.real_uses(analysis).next().is_none())
}

/// The hover at `offset` in a template of `library`, as another level uses that template. `None` if it does not.
pub fn hover_as_used_in(
    level: &Analysis,
    library: &Analysis,
    offset: usize,
    style: MarkupStyle,
) -> Option<Option<Hover>> {
    let file = level.find_file(library.identity(FileId::ROOT))?;
    let (offset, is_same) = (
        library.clamp(offset),
        level.sources.text(file) == library.text(),
    );
    Template::around(level, file, offset)
        .filter(|_| is_same)?
        .real_uses(level)
        .next()?;
    Some(hover_in(level, file, offset, style))
}

fn hover_in(analysis: &Analysis, file: FileId, offset: usize, style: MarkupStyle) -> Option<Hover> {
    let mut cursor = Cursor {
        analysis,
        file,
        offset,
        within: templates::block_at(analysis, file, offset),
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
    if cursor.out.is_empty() {
        return None;
    }
    template::assumed_use(&mut cursor.out, analysis, file, offset);
    Some(Hover {
        span,
        text: cursor.out.finish(),
    })
}

/// Its methods write to `out`. Those that return a span return the text that they described.
struct Cursor<'a> {
    analysis: &'a Analysis,
    file: FileId,
    offset: usize,
    within: EnclosingBlock<'a>,
    out: HoverBuilder,
}

impl<'a> Cursor<'a> {
    fn field(&mut self, field: &Field) -> Span {
        let info = self.within.kind.field(&field.name.text);
        let is_on_name = field.name.span.touches(self.offset);
        let is_property = self.within.kind == BlockKind::Properties;
        // There, a bare word stays a word.
        let is_word = is_property
            && matches!(&field.value.kind, ExprKind::Name(it) if it.text == "remaining");
        let name = self.name();
        let named = match name {
            None if !is_word => self.word_in(&field.value),
            _ => name.map(|(span, _)| span),
        };
        let value = Value::new(
            self.analysis,
            self.file,
            &field.value,
            Some(&field.name.text),
        );
        let is_charted = value.chart(&mut self.out, self.offset, name.map(|(_, it)| it));
        let is_previewed = match self.phase_of_ramp(field) {
            Some((ramp, timeline, place)) => {
                match PhaseView::new(&timeline, place) {
                    Some(view) if !is_charted => {
                        self.out.separator();
                        ramp::describe(&mut self.out, &view, ramp);
                    }
                    Some(view) if is_on_name && ramp == RampField::Rate && view.is_timed() => {
                        played_phase::total(&mut self.out, &view)
                    }
                    _ => {}
                }
                true
            }
            None => is_charted || (named.is_none() && self.block_of_field(field)),
        };
        let is_documented = is_on_name || self.out.is_empty();
        if !matches!(self.within.kind, BlockKind::Expect | BlockKind::Signals) {
            value.when_read(&mut self.out, info.map(|it| it.timing));
        }
        match info {
            Some(info) if is_documented => {
                self.out.separator();
                language_docs::field_meaning(&mut self.out, info);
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
        let name = self.name();
        let mut described = name.map(|(span, _)| span);
        described = described.or_else(|| values.iter().find_map(|value| self.word_in(value)));
        let mut shows_whole = described.is_none();

        let (hovered, value_name) = match &statement.head {
            Head::Const { name, value } if !statement.keyword.span.touches(self.offset) => {
                (Some(value), Some(&*name.text))
            }
            _ => (
                values.into_iter().find(|it| it.span.touches(self.offset)),
                None,
            ),
        };
        if let Some(expr) = hovered {
            let value = Value::new(self.analysis, self.file, expr, value_name);
            if value.chart(&mut self.out, self.offset, name.map(|(_, it)| it)) {
                described = described.or(Some(expr.span));
                value.when_read(&mut self.out, None);
            }
        }
        shows_whole |= match &statement.head {
            Head::Lull { .. } => true,
            Head::Use { template: name, .. } | Head::Template { name, .. } => {
                name.span.touches(self.offset)
            }
            Head::Spawn {
                count: Count::Value(count),
                ..
            } => count.span.touches(self.offset),
            _ => false,
        };
        if shows_whole {
            self.out.separator();
            self.preview(statement);
        }
        if let Some(span) = described.filter(|_| !matches!(statement.head, Head::Lull { .. })) {
            return span;
        }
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

    /// In a template, a name has a symbol for each use, and the first is that of the assumed use.
    fn name(&mut self) -> Option<(Span, SymbolId)> {
        let names = self.analysis.names();
        let mut here: Vec<_> = names.at(self.file, self.offset).collect();
        here.sort_by_key(|it| names.symbol(it.symbol).named_after.is_none());
        let (first, others) = here.split_first()?;
        symbol::describe(&mut self.out, self.analysis, self.file, first.symbol);
        let mut described: Vec<SymbolKind> = vec![names.symbol(first.symbol).kind];
        for other in others.iter().filter(|it| it.location == first.location) {
            let kind = names.symbol(other.symbol).kind;
            if !described.contains(&kind) {
                described.push(kind);
                symbol::describe_namesake(&mut self.out, self.analysis, self.file, other.symbol);
            }
        }
        Some((first.location.span, first.symbol))
    }

    /// Explains the duration, built-in or operator at the cursor.
    fn word_in(&mut self, value: &Expr) -> Option<Span> {
        let part =
            Some(tree::innermost(value, self.offset)).filter(|it| it.span.touches(self.offset))?;
        let (out, within) = (&mut self.out, self.within.kind);
        let is_explained = match &part.kind {
            ExprKind::Number(_) => duration::describe(out, self.analysis, self.file.at(part.span)),
            ExprKind::Name(name) => language_docs::built_in_named(out, within, &name.text, false),
            ExprKind::Call { function, .. } => {
                language_docs::built_in_named(out, within, &function.text, true)
            }
            ExprKind::Ramp { .. } if within == BlockKind::Phase => false,
            other => language_docs::operator(out, other),
        };
        is_explained.then_some(part.span)
    }

    /// For a phase's `rate`, `group` or `speed` that has no error: which it is, and where the phase is.
    fn phase_of_ramp(&self, field: &Field) -> Option<(RampField, Timeline<'a>, usize)> {
        let (name, ramp) = ramp::FIELDS
            .into_iter()
            .find(|(name, _)| *name == field.name.text)?;
        let place = Place::new(self.analysis, self.file.at(field.span));
        let (part, mapped) = place.own_parts(self.analysis).into_iter().next()?;
        let is_understood = matches!(part, Part::Phase(_))
            && self.within.kind == BlockKind::Phase
            && mapped.field(name).is_some();
        let (timeline, place) =
            Timeline::containing(self.analysis, part).filter(|_| is_understood)?;
        Some((ramp, timeline, place))
    }

    /// Some fields mean little by themselves, so they show the preview of their whole block.
    fn block_of_field(&mut self, field: &Field) -> bool {
        let needs_block = match self.within.kind {
            BlockKind::EntryLine | BlockKind::SpawnLine | BlockKind::Cycle => true,
            BlockKind::Spawn | BlockKind::Phase => field.name.text == "spend",
            _ => false,
        };
        if needs_block && let Some(owner) = self.within.owner {
            self.preview(owner);
        }
        needs_block
    }

    fn preview(&mut self, statement: &Statement) {
        let analysis = self.analysis;
        if let Head::Template { .. } = statement.head {
            let declared = Template::around(analysis, self.file, self.offset);
            return declared
                .into_iter()
                .for_each(|it| template::uses(&mut self.out, analysis, it));
        }
        if let Head::Use { .. } = statement.head {
            let uses = analysis
                .uses()
                .of_statement(self.file.at(statement.head_span));
            return uses
                .iter()
                .take(1)
                .for_each(|&it| template_use::describe(&mut self.out, analysis, it));
        }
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
        let place = Place::new(self.analysis, self.file.at(statement.span));
        place.own_parts(self.analysis).into_iter().next()
    }
}
