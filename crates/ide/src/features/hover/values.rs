//! Says what a value comes to, and when the director reads it. A field that is read only once looks just like one that
//! follows play.

use wavesmith::authoring::{Op, Unit};
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::vocabulary::{ReadAt, Timing};
use wavesmith_compiler::internal::{FieldReading, Formula, SymbolId, SymbolKind};
use wavesmith_syntax::{Expr, ExprKind, Head};

use crate::analysis::Analysis;
use crate::markup::HoverBuilder;
use crate::markup::words::shortened;
use crate::previews::formula;
use crate::templates::Place;
use crate::tree;

const MAX_NAME: usize = 24;

/// The whole value of a field, a constant or a part of a head.
pub(super) struct Value<'a> {
    analysis: &'a Analysis,
    expr: &'a Expr,
    name: Option<&'a str>,
    place: Place,
}

impl<'a> Value<'a> {
    pub(super) fn new(
        analysis: &'a Analysis,
        file: FileId,
        expr: &'a Expr,
        name: Option<&'a str>,
    ) -> Self {
        let place = Place::new(analysis, file.at(expr.span));
        Self {
            analysis,
            expr,
            name,
            place,
        }
    }

    /// Charts the part of it that the cursor asks about, if that is a formula. `symbol` is the name at the cursor.
    pub(super) fn chart(
        &self,
        out: &mut HoverBuilder,
        offset: usize,
        symbol: Option<SymbolId>,
    ) -> bool {
        let own = formulas_in(self.analysis, self.place);
        let whole = whole(&own);
        let hovered = tree::innermost(self.expr, offset);
        let exact = own
            .iter()
            .copied()
            .find(|it| it.at.span == hovered.span && it.unit != Unit::Condition);
        let around = || {
            own.iter()
                .copied()
                .find(|it| it.unit != Unit::Condition && it.at.span.touches(offset))
        };
        let constant = symbol
            .filter(|_| exact.is_none())
            .and_then(|it| constant(self.analysis, it));
        let (chosen, name) = match (constant, exact.or_else(around).or(whole)) {
            (Some((formula, name)), _) => (formula, Some(name)),
            (_, Some(formula)) => (
                formula,
                self.name
                    .filter(|_| whole.is_some_and(|it| it.at == formula.at)),
            ),
            _ => return self.chart_ends(out, &own),
        };
        let written = match &hovered.kind {
            ExprKind::Name(it) if symbol.is_some() && chosen.at.span == hovered.span => {
                Some(it.text.as_str())
            }
            _ => None,
        };
        // The hover of a constant gives its value already.
        if chosen.expr.as_constant().is_some() && symbol.is_some() {
            return false;
        }
        out.separator();
        let follows_clock = chosen
            .expr
            .ops
            .iter()
            .any(|it| matches!(it, Op::Time | Op::Distance));
        if follows_clock
            && self
                .reading()
                .is_some_and(|it| it.timing.live.is_some() && !it.is_live)
        {
            out.paragraph(
                "**It is not live**, so the formula is read once, and that value is kept.",
            );
        }
        formula::describe(out, self.analysis, chosen, name.or(written), self.place)
    }

    /// Charts each end of a ramp or a span that has two formulas.
    fn chart_ends(&self, out: &mut HoverBuilder, own: &[&Formula]) -> bool {
        let is_end = |it: &&&Formula| {
            own.iter()
                .all(|other| other.at == it.at || other.at.span.to(it.at.span) != other.at.span)
        };
        let mut ends: Vec<_> = own
            .iter()
            .filter(is_end)
            .filter(|it| it.expr.as_constant().is_none())
            .collect();
        ends.sort_by_key(|it| it.at);
        ends.dedup_by_key(|it| it.at);
        let mut is_charted = false;
        for end in ends.iter().filter(|_| ends.len() <= 2) {
            let text = shortened(self.analysis.sources.slice(end.at), MAX_NAME);
            is_charted |= formula::describe(out, self.analysis, end, Some(&text), self.place);
        }
        is_charted
    }

    fn reading(&self) -> Option<&FieldReading> {
        let mut fields = self.analysis.compilation.internal.readings.fields.iter();
        fields.find(|it| (it.at, it.in_use) == (self.place.at, self.place.in_use))
    }

    /// `listed` is what the vocabulary says, for a field that has an error or was never read.
    pub(super) fn when_read(&self, out: &mut HoverBuilder, listed: Option<Timing>) {
        let read = self.reading();
        let Some((timing, is_live)) = read
            .map(|it| (it.timing, it.is_live))
            .or(listed.map(|it| (it, false)))
        else {
            return;
        };
        let mut sentence = when_read(timing, is_live);
        let is_redrawn = match timing.read {
            ReadAt::Build => listed.is_none(),
            ReadAt::SpawnStart => {
                listed.is_none() || matches!(self.name, Some("every" | "batch" | "speed"))
            }
            ReadAt::PhaseStart | ReadAt::SegmentStart | ReadAt::LevelStart => listed.is_none(),
            _ => false,
        };
        if is_redrawn
            && !is_live
            && self.name.is_some()
            && matches!(self.expr.kind, ExprKind::Draw { .. })
        {
            let each = if listed.is_some() { "batch" } else { "member" };
            sentence += &format!(" Each {each} draws its own value between the two ends.");
        }
        out.paragraph(sentence);
    }
}

pub(super) fn when_read(timing: Timing, is_live: bool) -> String {
    match timing.live {
        Some(live) if is_live => format!("It is live, so it is read {}.", live.describe()),
        Some(live) => format!(
            "It is read {}. With `live(…)`, it is read {}.",
            timing.read.describe(),
            live.describe()
        ),
        None => format!("It is read {}.", timing.read.describe()),
    }
}

/// The formulas within a place, the largest first.
fn formulas_in(analysis: &Analysis, place: Place) -> Vec<&Formula> {
    let all = analysis.compilation.internal.readings.formulas.iter();
    let mut inside: Vec<_> = all
        .filter(|it| {
            (it.at.file, it.in_use) == (place.at.file, place.in_use)
                && place.at.span.to(it.at.span) == place.at.span
        })
        .collect();
    // A value may be evaluated twice, and the last time is for its field.
    inside.reverse();
    inside.sort_by_key(|it| std::cmp::Reverse(it.at.span.range().len()));
    inside
}

/// The one that holds all the others. A ramp or a vector has none.
fn whole<'a>(largest_first: &[&'a Formula]) -> Option<&'a Formula> {
    let largest = *largest_first.first()?;
    (largest_first
        .iter()
        .all(|it| largest.at.span.to(it.at.span) == largest.at.span))
    .then_some(largest)
}

/// The formula of a constant, and its name.
fn constant(analysis: &Analysis, id: SymbolId) -> Option<(&Formula, &str)> {
    let symbol = Some(analysis.names().symbol(id)).filter(|it| it.kind == SymbolKind::Constant)?;
    let Head::Const { value, .. } = &analysis.statement_at(symbol.definition)?.head else {
        return None;
    };
    let place = Place {
        at: symbol.definition.file.at(value.span),
        in_use: symbol.in_use,
    };
    let formula =
        whole(&formulas_in(analysis, place)).filter(|it| it.expr.as_constant().is_none())?;
    Some((formula, &symbol.name))
}
