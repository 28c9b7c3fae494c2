//! Plots a phase's rate, group size or speed over time, because the text gives only the two ends of a ramp.

use wavesmith::authoring::{RampField, preview};
use wavesmith::{Phase, Ramp, RampShape};

use super::mix::EntryMix;
use super::phase_view::PhaseView;
use super::{phase, played_phase, timeline_chart};
use crate::markup::words::{counted, decimal, from_fixed, from_ratio, grouped, listed};
use crate::markup::{
    HoverBuilder, LineChart, MAX_ROWS, capitalised, code, sparkline, time_quarters,
};

const PLOT_WIDTH: u64 = 32;
/// A staircase with more steps than this is drawn as a slope.
const MAX_STEPS_DRAWN: usize = 100;
const MAX_STEPS_MARKED: usize = 6;

pub(crate) const FIELDS: [(&str, RampField); 3] = [
    ("rate", RampField::Rate),
    ("group", RampField::Group),
    ("speed", RampField::Speed),
];

struct RampView<'a> {
    view: &'a PhaseView<'a>,
    field: RampField,
    ramp: Ramp,
    start: u64,
    length: u64,
    /// The designer wrote the rate by the second.
    by_second: bool,
}

pub(crate) fn describe(out: &mut HoverBuilder, view: &PhaseView<'_>, field: RampField) {
    if view.computes(field) {
        return out.paragraph("It is worked out as the level plays.");
    }
    let Phase {
        rate, group, speed, ..
    } = *view.phase;
    let written = view
        .mapped
        .field("rate")
        .map(|it| view.timeline.analysis.sources.slice(it));
    let ramp = RampView {
        view,
        field,
        ramp: match field {
            RampField::Rate => rate,
            RampField::Group => group,
            RampField::Speed => speed,
        },
        start: view.phase.start,
        length: view.ticks().end - view.phase.start,
        by_second: written.is_some_and(|text| text.contains("/s") && !text.contains("/min")),
    };
    let is_flat = ramp.ramp.from == ramp.ramp.to;
    if !view.is_timed() || (view.is_open() && !is_flat) {
        return;
    }
    // Editors cut a tall hover short, so the figures come first.
    if is_flat {
        ramp.flat(out);
    } else {
        ramp.headline(out);
    }
    if field == RampField::Rate {
        ramp.total(out);
    }
    if !is_flat {
        ramp.plot_and_table(out);
    }
    if field == RampField::Group {
        ramp.group_limits(out);
    }
}

impl RampView<'_> {
    fn flat(&self, out: &mut HoverBuilder) {
        let (name, value) = (code(self.view.name), self.label(self.ramp.from));
        out.paragraph(match (self.field, self.gap(self.ramp.from)) {
            (RampField::Rate, _) if self.is_income() => {
                format!("**An income of {value}** all through {name}.")
            }
            (RampField::Rate, Some(gap)) => {
                format!("**{value}** all through {name}: a spawn every {gap}.")
            }
            (RampField::Rate, None) => format!("**{value}** all through {name}: nothing spawns."),
            (RampField::Group, _) => format!("**Groups of {value}** all through {name}."),
            (RampField::Speed, _) => format!("**Speed {value}** all through {name}."),
        });
    }

    fn headline(&self, out: &mut HoverBuilder) {
        let how = match self.ramp.shape {
            RampShape::Stepped(steps) => format!("in {}", counted(steps.into(), "step")),
            RampShape::Linear if self.field == RampField::Group => "in whole members".to_owned(),
            RampShape::Linear => "steadily".to_owned(),
        };
        out.paragraph(format!(
            "**{} {} from {} to {}** {how}, over the {} of {}.",
            self.heading(),
            if self.ramp.to > self.ramp.from {
                "rises"
            } else {
                "falls"
            },
            self.label(self.ramp.from),
            self.label(self.reached()),
            self.view.clock().length(self.length),
            code(self.view.name),
        ));
    }

    fn plot_and_table(&self, out: &mut HoverBuilder) {
        if out.has_images() {
            self.chart(out);
            self.table(out);
            out.preformatted(&self.plot());
        } else {
            out.preformatted(&self.plot());
            self.table(out);
        }
    }

    fn chart(&self, out: &mut HoverBuilder) {
        out.image("a chart of the ramp", || {
            let marks = [self.reached(), self.ramp.from].into_iter();
            let is_few = self.steps().nth(MAX_STEPS_MARKED).is_none();
            let between = self.steps().take_while(|_| is_few).map(|(_, value)| value);
            let marks = marks
                .chain(between)
                .map(|it| (self.height(it), self.label(it)));
            let chart = LineChart {
                across: self.view.ticks(),
                labels: time_quarters(self.view.clock(), &self.view.ticks()),
                has_dots: false,
                points: self.corners(),
                marks: marks.collect(),
                quiet: timeline_chart::quiet_spans(&self.view.timeline.preview, self.view.ticks()),
            };
            chart.svg()
        });
    }

    fn plot(&self) -> String {
        let middles = (0..PLOT_WIDTH).map(|bar| self.part(2 * bar + 1, 2 * PLOT_WIDTH));
        let values: Vec<_> = middles
            .map(|it| self.height(self.ramp.at(it, self.length)))
            .collect();
        let (first, last) = (self.label(self.ramp.from), self.label(self.reached()));
        format!("{first} {} {last}", sparkline(&values))
    }

    /// Each step if there are few, and otherwise the start, the quarters and the end.
    fn table(&self, out: &mut HoverBuilder) {
        let steps: Vec<_> = self.steps().take(MAX_ROWS + 1).collect();
        let (head, moments) = match steps.len() {
            1..=MAX_ROWS => ("From", steps),
            _ => (
                "Time",
                (0..=4).map(|quarter| self.quarter(quarter)).collect(),
            ),
        };
        let rows = moments.into_iter().map(|(elapsed, value)| {
            let mut row = vec![
                self.view.clock().length(self.start + elapsed),
                self.label(value),
            ];
            if self.has_gaps() {
                row.push(self.gap(value).unwrap_or_else(|| "never".to_owned()));
            }
            row
        });
        let columns = if self.has_gaps() { 3 } else { 2 };
        out.series(
            &[head, self.heading(), "A spawn every"][..columns],
            rows.collect(),
        );
    }

    fn total(&self, out: &mut HoverBuilder) {
        if self.view.needs_playing() {
            return played_phase::total(out, self.view);
        }
        let Some(totals) = self
            .view
            .totals(self.start + self.length, preview::FULL_EFFORT)
        else {
            return;
        };
        let expected = phase::expected(self.view, "about ", usize::MAX).map(|(words, _)| words);
        // While `table` is still to be written, the rate alone says how much comes.
        let expected = expected.unwrap_or_else(|| phase::by_rate(self.view, totals, "about "));
        let first = totals
            .first
            .map(|tick| format!(" The first comes at {}.", self.view.clock().length(tick)));
        out.add_line(format!(
            "**{}**, if no cap delays it.{}",
            capitalised(&expected),
            first.unwrap_or_default()
        ));
    }

    /// Explains where rounding or a cap makes the groups smaller than written.
    fn group_limits(&self, out: &mut HoverBuilder) {
        let (written, reached) = (
            preview::group_size(self.ramp.to),
            preview::group_size(self.reached()),
        );
        if written != reached {
            let steps = written.abs_diff(preview::group_size(self.ramp.from)) + 1;
            out.paragraph(format!(
                "It never reaches {}: sizes are rounded down, and the phase ends first. Add `in {steps} steps` to give each size the same time.",
                grouped(written.into())
            ));
        }
        let largest = reached.max(preview::group_size(self.ramp.from));
        let cuts = EntryMix::of(self.view)
            .into_iter()
            .flat_map(|mix| mix.entries)
            .filter_map(|share| {
                let fits = preview::members_within(largest, share.entry.cost, self.view.cap());
                (share.follows_group && fits < largest)
                    .then(|| format!("{} to {fits}", code(share.name)))
            });
        let cuts = listed(cuts, 5);
        if !cuts.is_empty() {
            out.paragraph(format!(
                "The cap of {} cuts groups of {cuts}.",
                self.view.cap()
            ));
        }
    }

    fn is_income(&self) -> bool {
        self.field == RampField::Rate && self.view.def.spend.is_some()
    }

    /// Whether its value gives the time between spawns.
    fn has_gaps(&self) -> bool {
        self.field == RampField::Rate && !self.is_income()
    }

    fn heading(&self) -> &'static str {
        match self.field {
            RampField::Rate if self.is_income() => "Income",
            RampField::Rate => "Rate",
            RampField::Group => "Group size",
            RampField::Speed => "Speed",
        }
    }

    fn label(&self, value: i32) -> String {
        match self.field {
            RampField::Rate if self.by_second => format!("{}/s", decimal(from_fixed(value) / 60.0)),
            RampField::Rate => format!("{}/min", decimal(from_fixed(value))),
            _ => decimal(self.height(value)),
        }
    }

    fn height(&self, value: i32) -> f64 {
        match self.field {
            RampField::Group => preview::group_size(value).into(),
            _ => from_fixed(value),
        }
    }

    fn gap(&self, rate: i32) -> Option<String> {
        let tick_rate = self.view.timeline.analysis.tick_rate();
        let ticks = preview::gap(rate, tick_rate)?;
        Some(match from_ratio(ticks) / f64::from(tick_rate) {
            seconds @ ..60.0 => format!("{}s", decimal(seconds)),
            _ => self.view.clock().rough_length(ticks.round().unsigned_abs()),
        })
    }

    /// The last value. A linear ramp stops just short of its target, which only matters for whole members.
    fn reached(&self) -> i32 {
        match (self.field, self.ramp.shape) {
            (RampField::Rate | RampField::Speed, RampShape::Linear) => self.ramp.to,
            _ => self.ramp.at(self.length - 1, self.length),
        }
    }

    fn part(&self, part: u64, whole: u64) -> u64 {
        (u128::from(self.length) * u128::from(part) / u128::from(whole)) as u64
    }

    fn quarter(&self, quarter: u64) -> (u64, i32) {
        match self.part(quarter, 4) {
            elapsed if elapsed < self.length => (elapsed, self.ramp.at(elapsed, self.length)),
            end => (end, self.reached()),
        }
    }

    /// The tick at which each new value begins. It is empty for a smooth ramp.
    fn steps(&self) -> Box<dyn Iterator<Item = (u64, i32)>> {
        match self.field {
            RampField::Group => Box::new(preview::group_steps(self.ramp, self.length)),
            _ => Box::new(preview::steps(self.ramp, self.length)),
        }
    }

    fn corners(&self) -> Vec<(u64, f64)> {
        let steps: Vec<_> = self.steps().take(MAX_STEPS_DRAWN + 1).collect();
        let mut corners = vec![(0, self.ramp.from)];
        if steps.len() <= MAX_STEPS_DRAWN {
            corners.extend(
                steps
                    .windows(2)
                    .flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]),
            );
        }
        corners.push((self.length, self.reached()));
        let placed = corners
            .into_iter()
            .map(|(elapsed, value)| (self.start + elapsed, self.height(value)));
        placed.collect()
    }
}
