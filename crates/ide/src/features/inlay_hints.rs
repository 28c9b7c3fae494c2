//! Puts the main figure of a preview beside its declaration, so that a designer sees a level's balance without hovering.

use wavesmith::authoring::Item;
use wavesmith_compiler::internal::{Mapped, SymbolKind, UseId};
use wavesmith_compiler::{FileId, Location, Span};
use wavesmith_syntax::{ExprKind, Head};

use crate::analysis::Analysis;
use crate::previews::phase_view::PhaseView;
use crate::previews::rounds::Effort;
use crate::previews::timeline::Timeline;
use crate::previews::{budget, entry, phase, segment, template_use, volume};
use crate::templates::Template;

/// The most parts that one request plays, and the work that they share. Some editors ask about the whole file after
/// every keystroke.
const MAX_PLAYED: usize = 600;
const TOTAL_WORK: u64 = 1_000_000;

/// A short figure to show after the head of a declaration, or a parameter's name to show before its argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    /// Where it goes.
    pub offset: usize,
    /// Its text.
    pub label: String,
    /// What the figure means.
    pub tooltip: &'static str,
    /// Whether it is about the text after it.
    pub is_parameter: bool,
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
    hints.parameters();
    hints.played_parts();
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

/// A part whose figure comes from playing it.
enum Played<'a> {
    Phase(PhaseView<'a>),
    Segment(usize),
    Budget(usize),
    Use(UseId),
}

/// Where a hint goes, and the use that it is about if that is in a template.
#[derive(Clone, Copy)]
struct Anchor {
    after: Location,
    in_use: Option<UseId>,
}

impl Hints<'_> {
    fn entries(&mut self) {
        let (analysis, map) = (self.analysis, self.analysis.map());
        for (table, def) in analysis.blueprint().tables.iter().enumerate() {
            let anchor = |entry| {
                Some(self.anchor(map.get(Item::Entry { table, entry })?))
                    .filter(|it| self.is_asked(*it))
            };
            let anchors: Vec<_> = (0..def.entries.len()).map(anchor).collect();
            if anchors.iter().all(Option::is_none) {
                continue;
            }
            for (anchor, share) in anchors.into_iter().zip(entry::shares(analysis, table)) {
                if let Some(anchor) = anchor {
                    self.add(anchor, "Its share of the table's weight", || {
                        Some(share + entry::share_suffix(def))
                    });
                }
            }
        }
    }

    /// Names the arguments that are given by position, unless they have the parameter's name anyway.
    fn parameters(&mut self) {
        let analysis = self.analysis;
        for (anchor, id) in self.uses() {
            let it = analysis.template_use(id);
            let (Some(statement), Some(template)) = (
                analysis.statement_at(anchor.after),
                Template::of(analysis, it.template),
            ) else {
                continue;
            };
            let Head::Use { arguments, .. } = &statement.head else {
                continue;
            };
            for (argument, parameter) in arguments
                .iter()
                .take_while(|it| it.name.is_none())
                .zip(template.parameters)
            {
                if !matches!(&argument.value.kind, ExprKind::Name(name) if name.text == parameter.name.text)
                    && self.asked.touches(argument.span.start)
                {
                    self.found.push(InlayHint {
                        offset: argument.span.start,
                        label: format!("{}:", parameter.name.text),
                        tooltip: "The parameter that this argument is for",
                        is_parameter: true,
                    });
                }
            }
        }
    }

    fn played_parts(&mut self) {
        let analysis = self.analysis;
        let timelines: Vec<_> = Timeline::all(analysis).collect();
        let phases = timelines
            .iter()
            .flat_map(PhaseView::all)
            .map(|it| (self.anchor(it.mapped), Played::Phase(it)));
        let others = analysis
            .map()
            .items()
            .filter_map(|(item, mapped)| match item {
                Item::Segment(index) => Some((self.anchor(mapped), Played::Segment(index))),
                Item::Spawn(index) if budget::is_budget(analysis, index) => {
                    Some((self.anchor(mapped), Played::Budget(index)))
                }
                _ => None,
            });
        let uses = self
            .uses()
            .into_iter()
            .map(|(anchor, id)| (anchor, Played::Use(id)));
        let mut parts: Vec<_> = phases
            .chain(others)
            .chain(uses)
            .filter(|(anchor, _)| self.is_asked(*anchor))
            .collect();
        parts.sort_by_key(|(anchor, _)| anchor.after.span.end);

        let (count, mut work_left) = (parts.len().min(MAX_PLAYED), TOTAL_WORK);
        for (done, (anchor, part)) in parts.into_iter().enumerate() {
            if done == count || work_left == 0 {
                let tooltip = "This level is too large to preview all at once. Hover over a part to see its figures";
                return self.add(anchor, tooltip, || {
                    Some("hints are cut short here".to_owned())
                });
            }
            // A part may take twice what it is allowed.
            let mut effort = Effort::for_hint(work_left / (2 * (count - done) as u64));
            self.add(anchor, part.tooltip(), || part.hint(analysis, &mut effort));
            work_left = work_left.saturating_sub(effort.spent);
        }
    }

    fn volumes(&mut self) {
        let analysis = self.analysis;
        let symbols = analysis.names().symbols().map(|(_, symbol)| symbol);
        for symbol in symbols.filter(|symbol| symbol.kind == SymbolKind::Volume) {
            let head = analysis
                .statement_at(symbol.definition)
                .map(|it| symbol.definition.file.at(it.head_span));
            let anchor = Anchor {
                after: head.unwrap_or(symbol.definition),
                in_use: symbol.in_use,
            };
            self.add(anchor, "Hover over its name to see why", || {
                volume::hint(analysis, symbol.definition)
            });
        }
    }

    /// The `use` statements that were asked about.
    fn uses(&self) -> Vec<(Anchor, UseId)> {
        let uses = self.analysis.map().uses_with_ids();
        let written = uses.filter(|(_, it)| !it.is_assumed || it.parent.is_some());
        let anchored = written.map(|(id, it)| {
            (
                Anchor {
                    after: it.at,
                    in_use: it.parent,
                },
                id,
            )
        });
        anchored
            .filter(|(anchor, _)| self.is_asked(*anchor))
            .collect()
    }

    fn anchor(&self, part: &Mapped) -> Anchor {
        Anchor {
            after: part.head,
            in_use: self.analysis.map().use_of(part),
        }
    }

    /// A template's body gets the hints of its first use only.
    fn is_asked(&self, Anchor { after, in_use }: Anchor) -> bool {
        after.file == FileId::ROOT
            && self.asked.touches(after.span.end)
            && in_use.is_none_or(|id| self.uses_like(id).first() == Some(&id))
    }

    fn uses_like(&self, id: UseId) -> &[UseId] {
        self.analysis
            .uses()
            .of_template(self.analysis.template_use(id).template)
    }

    /// The label is only worked out for a place that was asked for.
    fn add(
        &mut self,
        anchor: Anchor,
        tooltip: &'static str,
        label: impl FnOnce() -> Option<String>,
    ) {
        if self.is_asked(anchor)
            && (self.is_wanted)()
            && let Some(mut label) = label()
        {
            if let Some(id) = anchor.in_use.filter(|&it| self.uses_like(it).len() > 1) {
                label += &format!(" (in {})", self.analysis.template_use(id).name);
            }
            self.found.push(InlayHint {
                offset: anchor.after.span.end,
                label,
                tooltip,
                is_parameter: false,
            });
        }
    }
}

impl Played<'_> {
    fn tooltip(&self) -> &'static str {
        match self {
            Self::Phase(_) => "What it spawns, if no cap delays it",
            Self::Segment(_) | Self::Use(_) => {
                "What it spawns, for a player who kills everything at once"
            }
            Self::Budget(_) => "What its budget is likely to buy",
        }
    }

    fn hint(&self, analysis: &Analysis, effort: &mut Effort) -> Option<String> {
        match self {
            Self::Phase(view) => phase::hint(view, effort),
            Self::Segment(index) => segment::hint(analysis, *index, effort),
            Self::Budget(index) => budget::hint(analysis, *index, effort),
            Self::Use(id) => template_use::hint(analysis, *id, effort),
        }
    }
}
