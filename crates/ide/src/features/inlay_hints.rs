//! Puts the main figure of a preview beside its declaration, so that a designer sees a level's balance without hovering.

use wavesmith::authoring::Item;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::{FileId, Location, Span};

use crate::analysis::Analysis;
use crate::previews::phase_view::PhaseView;
use crate::previews::timeline::Timeline;
use crate::previews::{entry, phase, segment, volume};

/// The most phases, and the most segments, that one request plays. Some editors ask about the whole file after every
/// keystroke, and the cost of each grows with the level.
const MAX_PLAYED: usize = 300;

/// A short figure to show after the head of a declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    /// Where it goes.
    pub offset: usize,
    /// Its text.
    pub label: String,
    /// What the figure means.
    pub tooltip: &'static str,
}

/// The hints within `asked`, in order.
///
/// A long file's hints take longer than a keystroke, so no more are worked out once `is_wanted` returns false.
pub fn inlay_hints(
    analysis: &Analysis,
    asked: Span,
    is_wanted: &mut dyn FnMut() -> bool,
) -> Vec<InlayHint> {
    let mut hints = Hints {
        analysis,
        asked: analysis.clamp_span(asked),
        is_wanted,
        found: Vec::new(),
    };
    hints.entries();
    hints.phases();
    hints.segments();
    hints.volumes();
    hints.found.sort_by_key(|hint| hint.offset);
    hints.found
}

struct Hints<'a> {
    analysis: &'a Analysis,
    asked: Span,
    is_wanted: &'a mut dyn FnMut() -> bool,
    found: Vec<InlayHint>,
}

impl Hints<'_> {
    fn entries(&mut self) {
        let compilation = &self.analysis.compilation;
        for table in 0..compilation.internal.blueprint.tables.len() {
            if !self.overlaps(Item::Table(table)) {
                continue;
            }
            for (entry, share) in entry::shares(self.analysis, table).into_iter().enumerate() {
                if let Some(mapped) = compilation.internal.map.get(Item::Entry { table, entry }) {
                    self.add(mapped.head, "Its share of the table's weight", || {
                        Some(share)
                    });
                }
            }
        }
    }

    fn phases(&mut self) {
        let (asked, mut left) = (self.asked, MAX_PLAYED);
        for timeline in Timeline::all(self.analysis) {
            let views = PhaseView::all(&timeline);
            for view in views
                .filter(|it| asked.touches(it.mapped.head.span.end))
                .take(left)
            {
                left -= 1;
                let tooltip = "What it spawns, if no cap holds it back";
                self.add(view.mapped.head, tooltip, || phase::hint(&view));
            }
        }
    }

    fn segments(&mut self) {
        let analysis = self.analysis;
        let heads =
            (0..).map_while(|index| Some((index, analysis.map().get(Item::Segment(index))?.head)));
        let asked: Vec<_> = heads
            .filter(|(_, head)| self.asked.touches(head.span.end))
            .take(MAX_PLAYED)
            .collect();
        for &(index, head) in &asked {
            let tooltip = "What it spawns, for a player who kills everything at once";
            self.add(head, tooltip, || {
                segment::hint(analysis, index, asked.len())
            });
        }
    }

    fn volumes(&mut self) {
        let analysis = self.analysis;
        let symbols = analysis.names().symbols().map(|(_, symbol)| symbol);
        for symbol in symbols.filter(|symbol| symbol.kind == SymbolKind::Volume) {
            let head = analysis
                .statement_at(symbol.definition)
                .map(|it| symbol.definition.file.at(it.head_span));
            self.add(
                head.unwrap_or(symbol.definition),
                "Hover over its name to see why",
                || volume::hint(analysis, symbol.definition),
            );
        }
    }

    /// Whether any of a part lies in the range that was asked for.
    fn overlaps(&self, item: Item) -> bool {
        self.analysis.map().get(item).is_some_and(|mapped| {
            let Location { file, span } = mapped.whole;
            file == FileId::ROOT && span.start <= self.asked.end && self.asked.start <= span.end
        })
    }

    /// The label is only worked out for a place that was asked for.
    fn add(
        &mut self,
        after: Location,
        tooltip: &'static str,
        label: impl FnOnce() -> Option<String>,
    ) {
        if after.file == FileId::ROOT
            && self.asked.touches(after.span.end)
            && (self.is_wanted)()
            && let Some(label) = label()
        {
            self.found.push(InlayHint {
                offset: after.span.end,
                label,
                tooltip,
            });
        }
    }
}
