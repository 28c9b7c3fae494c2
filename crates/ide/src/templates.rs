//! A template's body stands for something else in each use. This chooses the use that features assume, and finds what
//! surrounds a place in it.

use wavesmith::authoring::Item as Part;
use wavesmith_compiler::internal::vocabulary::BlockKind;
use wavesmith_compiler::internal::{
    Mapped, Symbol, SymbolId, SymbolKind, TemplateUse, UseId, parsed,
};
use wavesmith_compiler::{FileId, Location, Span};
use wavesmith_syntax::{Head, Item, Parameter, Statement};

use crate::analysis::Analysis;
use crate::tree::{self, EnclosingBlock};

/// The blocks that an unused template may be meant for, the likeliest first.
const LIKELY_BLOCKS: [BlockKind; 9] = {
    use BlockKind::*;
    [
        Segment, File, Table, Expect, Boss, Spawn, Entry, Phase, Camp,
    ]
};

/// A template's declaration.
#[derive(Clone, Copy)]
pub(crate) struct Template<'a> {
    pub symbol: SymbolId,
    pub file: FileId,
    pub statement: &'a Statement,
    pub parameters: &'a [Parameter],
}

impl<'a> Template<'a> {
    pub(crate) fn of(analysis: &'a Analysis, symbol: SymbolId) -> Option<Self> {
        let definition = analysis.names().symbol(symbol).definition;
        Self::around(analysis, definition.file, definition.span.start)
    }

    pub(crate) fn named(analysis: &'a Analysis, name: &str) -> Option<Self> {
        let mut symbols = analysis.names().symbols();
        let (id, _) = symbols.find(|(_, it)| it.kind == SymbolKind::Template && it.name == name)?;
        Self::of(analysis, id)
    }

    /// The template whose head or body contains an offset.
    pub(crate) fn around(analysis: &'a Analysis, file: FileId, offset: usize) -> Option<Self> {
        let Item::Statement(statement) =
            tree::item_from(&parsed(&analysis.sources, file).tree, offset)?
        else {
            return None;
        };
        let Head::Template { name, parameters } = &statement.head else {
            return None;
        };
        let is_open = statement.block.as_ref().is_some_and(|it| !it.closed);
        let mut here = analysis.names().at(file, name.span.start);
        let symbol = here
            .next()
            .filter(|_| is_open || statement.span.touches(offset))?
            .symbol;
        Some(Self {
            symbol,
            file,
            statement,
            parameters,
        })
    }

    pub(crate) fn contains(&self, at: Location) -> bool {
        at.file == self.file && self.statement.span.touches(at.span.start)
    }

    /// The use that features assume in its body: the first.
    pub(crate) fn first_use(&self, analysis: &Analysis) -> Option<UseId> {
        analysis.uses().of_template(self.symbol).first().copied()
    }

    /// Its uses that are part of the level.
    pub(crate) fn real_uses(
        &self,
        analysis: &'a Analysis,
    ) -> impl Iterator<Item = (UseId, &'a TemplateUse)> + use<'a> {
        let uses = analysis.uses().of_template(self.symbol).iter();
        uses.map(|&id| (id, analysis.template_use(id)))
            .filter(|(_, it)| !it.is_assumed)
    }

    /// What its braces hold, the likeliest first: the block around its first use, or else each that suits its lines.
    pub(crate) fn body_kinds(&self, analysis: &Analysis) -> Vec<BlockKind> {
        if let Some((_, first)) = self.real_uses(analysis).next() {
            return vec![block_at(analysis, first.at.file, first.at.span.start).kind];
        }
        let lines = self.statement.block.iter().flat_map(|it| &it.items);
        let misfits = |kind: BlockKind| {
            let is_misfit = |line: &&Item| match line {
                Item::Field(it) => kind.field(&it.name.text).is_none(),
                Item::Statement(it) => {
                    !matches!(it.head, Head::Const { .. } | Head::Use { .. })
                        && kind.statement(&it.keyword.text).is_none()
                }
                Item::Junk(_) => false,
            };
            lines.clone().filter(is_misfit).count()
        };
        let counts = LIKELY_BLOCKS.map(misfits);
        let ranked = LIKELY_BLOCKS.into_iter().zip(counts);
        ranked
            .filter_map(|(kind, count)| (Some(&count) == counts.iter().min()).then_some(kind))
            .collect()
    }
}

/// The block that an offset is directly in.
pub(crate) fn block_at(analysis: &Analysis, file: FileId, offset: usize) -> EnclosingBlock<'_> {
    // A template that is used is in no circle, so this recursion ends.
    let body = Template::around(analysis, file, offset).map(|it| it.body_kinds(analysis)[0]);
    let (tree, text) = (
        &parsed(&analysis.sources, file).tree,
        analysis.sources.text(file),
    );
    EnclosingBlock::with_template_body(tree, text, offset, body)
}

/// A place in the text, as one use of the template around it reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub at: Location,
    /// `None` outside templates.
    pub in_use: Option<UseId>,
}

impl Place {
    /// Some text, in the use that features assume.
    pub(crate) fn new(analysis: &Analysis, at: Location) -> Self {
        let template = Template::around(analysis, at.file, at.span.start);
        Self {
            at,
            in_use: template.and_then(|it| it.first_use(analysis)),
        }
    }

    /// The `use` statement of a use.
    pub(crate) fn of_use(analysis: &Analysis, id: UseId) -> Self {
        let it = analysis.template_use(id);
        Self {
            at: it.at,
            in_use: it.parent,
        }
    }

    /// The parts of the level that contain it, the smallest first, up to the edge of its template.
    pub(crate) fn own_parts(self, analysis: &Analysis) -> Vec<(Part, &Mapped)> {
        let holds = |it: &Mapped| {
            it.whole.file == self.at.file && it.whole.span.to(self.at.span) == it.whole.span
        };
        let parts = analysis.uses().own_parts(self.in_use).iter();
        let mut parts: Vec<_> = parts
            .filter_map(|&part| Some((part, analysis.map().get(part).filter(|it| holds(it))?)))
            .collect();
        parts.sort_by_key(|(_, it)| it.whole.span.range().len());
        parts
    }

    /// As [`own_parts`](Self::own_parts), followed by the parts around each `use` that led here.
    pub(crate) fn parts(self, analysis: &Analysis) -> impl Iterator<Item = Part> {
        let places =
            std::iter::successors(Some(self), |it| Some(Self::of_use(analysis, it.in_use?)));
        places
            .flat_map(|it| it.own_parts(analysis))
            .map(|(part, _)| part)
    }

    /// The index of the innermost segment around it.
    pub(crate) fn segment(self, analysis: &Analysis) -> Option<usize> {
        self.parts(analysis).find_map(|part| match part {
            Part::Segment(index) => Some(index),
            _ => None,
        })
    }
}

/// A parameter's value in its use. If that is just a parameter of the template around the `use`, the value of that.
pub(crate) fn argument(analysis: &Analysis, parameter: SymbolId) -> Option<&str> {
    let names = analysis.names();
    let symbol = names.symbol(parameter);
    let value = symbol.value.as_deref()?;
    let outer = symbol
        .in_use
        .and_then(|it| analysis.template_use(it).parent);
    let mut outer = outer
        .into_iter()
        .flat_map(|it| analysis.uses().parameters(it));
    match outer.find(|&&it| names.symbol(it).name == value) {
        Some(&passed) => argument(analysis, passed),
        None => Some(value),
    }
}

/// Some text of a part that is in a template, with the value of each parameter in place of its name.
pub(crate) fn with_arguments(analysis: &Analysis, part: &Mapped, text: Location) -> String {
    let (names, source) = (analysis.names(), analysis.sources.text(text.file));
    let in_use = analysis.map().use_of(part);
    let first = names
        .occurrences()
        .partition_point(|it| it.location < text.file.at(Span::at(text.span.start)));
    let inside = names.occurrences()[first..].iter();
    let (mut written, mut copied) = (String::new(), text.span.start);
    for it in inside
        .take_while(|it| it.location.file == text.file && it.location.span.end <= text.span.end)
    {
        let symbol = names.symbol(it.symbol);
        if symbol.kind == SymbolKind::Parameter
            && symbol.in_use == in_use
            && let Some(value) = argument(analysis, it.symbol)
        {
            written += &source[copied..it.location.span.start];
            written += &match value.contains(' ') && it.location != text {
                true => format!("({value})"),
                false => value.to_owned(),
            };
            copied = it.location.span.end;
        }
    }
    written + &source[copied..text.span.end]
}

/// Whether a name is known only inside the template that declares it.
pub(crate) fn is_private(symbol: &Symbol) -> bool {
    use SymbolKind::*;
    symbol.in_use.is_some() && matches!(symbol.kind, Parameter | Constant | Spawn | Phase)
}

/// A symbol's name as its declaration has it, without the prefix that a use may give it.
pub(crate) fn declared_name<'a>(analysis: &'a Analysis, symbol: &'a Symbol) -> &'a str {
    let written = analysis.sources.slice(symbol.definition);
    match symbol.name.ends_with(written) {
        true => written,
        false => &symbol.name,
    }
}
