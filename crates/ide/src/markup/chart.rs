//! Draws SVG charts, for editors that show images in hovers. An image cannot ask for the editor's theme, so it has no
//! background, and uses only middle tones that stand out from both white and black.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;
use wavesmith_sim::Clock;

use super::escape::xml;
use super::words::shortened;

const WIDTH: f64 = 420.0;
const GREY: &str = "#828282";
const BLUE: &str = "#2f86e0";
const AMBER: &str = "#c9820e";
/// About the width of one character of a label.
const CHARACTER_WIDTH: f64 = 7.8;
const MAX_NAME_WIDTH: usize = 14;

struct Canvas {
    height: f64,
    shapes: String,
}

impl Canvas {
    fn new(height: f64) -> Self {
        Self {
            height,
            shapes: String::new(),
        }
    }

    fn text(&mut self, (x, y): (f64, f64), anchor: &str, colour: &str, text: &str) {
        let text = xml(text);
        self.shapes += &format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
        );
    }

    fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.shapes += &format!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{GREY}" opacity=".4"/>"#
        );
    }

    fn rect(&mut self, across: Range<f64>, down: Range<f64>, colour: &str, opacity: f64) {
        let (x, y) = (across.start, down.start);
        let (width, height) = ((across.end - x).max(1.0), down.end - y);
        self.shapes += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}" opacity="{opacity}"/>"#
        );
    }

    fn finish(self) -> String {
        let Self { height, shapes } = self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="system-ui,sans-serif" font-size="12" font-weight="600">{shapes}</svg>"#
        )
    }
}

/// The start, the quarters and the end of a horizontal axis, each with its label.
pub(crate) type Quarters = [(u64, String); 5];

pub(crate) fn time_quarters(clock: Clock, ticks: &Range<u64>) -> Quarters {
    let length = u128::from(ticks.end.saturating_sub(ticks.start));
    let ticks = [0, 1, 2, 3, 4].map(|quarter| ticks.start + (length * quarter / 4) as u64);
    ticks.map(|tick| (tick, clock.rough_length(tick)))
}

/// The horizontal axis, which is usually time.
struct Axis {
    ticks: Range<u64>,
    left: f64,
}

impl Axis {
    const RIGHT: f64 = WIDTH - 4.0;

    fn x(&self, tick: u64) -> f64 {
        let length = self.ticks.end.saturating_sub(self.ticks.start).max(1);
        let share = tick.saturating_sub(self.ticks.start).min(length) as f64 / length as f64;
        self.left + share * (Self::RIGHT - self.left)
    }

    fn across(&self, ticks: &Range<u64>) -> Range<f64> {
        self.x(ticks.start)..self.x(ticks.end)
    }

    /// Marks the quarters, and labels as many of them as have room.
    fn draw(&self, canvas: &mut Canvas, quarters: &Quarters, down: Range<f64>) {
        let (ticks, labels) = (
            quarters.each_ref().map(|it| it.0),
            quarters.each_ref().map(|it| &it.1),
        );
        let widest = labels.iter().map(|label| width(label)).fold(0.0, f64::max);
        let fits = |stride: &usize| 1.5 * widest < (Self::RIGHT - self.left) * *stride as f64 / 4.0;
        let stride = [1, 2].into_iter().find(fits).unwrap_or(4);
        for (quarter, anchor) in ["start", "middle", "middle", "middle", "end"]
            .into_iter()
            .enumerate()
        {
            let x = self.x(ticks[quarter]);
            canvas.line((x, down.start), (x, down.end + 3.0));
            // A short axis has fewer than five positions.
            let is_repeat = match quarter {
                0 | 4 => false,
                _ => {
                    ticks[quarter] == ticks[quarter - stride.min(quarter)]
                        || ticks[quarter] == ticks[4]
                }
            };
            if quarter % stride == 0 && !is_repeat {
                canvas.text((x, down.end + 16.0), anchor, GREY, labels[quarter]);
            }
        }
    }

    /// Leaves room on the left for these labels.
    fn with_labels<'a>(ticks: &Range<u64>, labels: impl Iterator<Item = &'a String>) -> Self {
        let left = labels.map(|label| width(label)).fold(0.0, f64::max) + 10.0;
        Self {
            ticks: ticks.clone(),
            left,
        }
    }
}

fn width(label: &str) -> f64 {
    label.width() as f64 * CHARACTER_WIDTH
}

/// A value over time, or over rounds or the like.
pub(crate) struct LineChart {
    pub across: Range<u64>,
    pub labels: Quarters,
    /// The corners of the curve.
    pub points: Vec<(u64, f64)>,
    /// Whether only the points have a value, and not the lines between them.
    pub has_dots: bool,
    /// Values to mark on the left, with their labels.
    pub marks: Vec<(f64, String)>,
    pub quiet: Vec<Range<u64>>,
}

impl LineChart {
    pub(crate) fn svg(&self) -> String {
        let (top, bottom) = (if self.quiet.is_empty() { 8.0 } else { 17.0 }, 80.0);
        let mut canvas = Canvas::new(bottom + 20.0);
        let axis = Axis::with_labels(&self.across, self.marks.iter().map(|(_, label)| label));
        let values = self.points.iter().map(|&(_, value)| value);
        let values = values.chain(self.marks.iter().map(|(value, _)| *value));
        let (low, high) = (
            values.clone().fold(0.0, f64::min),
            values.fold(f64::MIN_POSITIVE, f64::max),
        );
        let y = |value: f64| bottom - (value - low) / (high - low) * (bottom - top);

        axis.draw(&mut canvas, &self.labels, top..bottom);
        canvas.line((axis.left, y(0.0)), (Axis::RIGHT, y(0.0)));
        let mut taken: Vec<f64> = Vec::new();
        for (value, label) in &self.marks {
            let level = y(*value);
            if taken.iter().all(|other| (other - level).abs() >= 13.0) {
                taken.push(level);
                canvas.line((axis.left - 3.0, level), (Axis::RIGHT, level));
                canvas.text((axis.left - 6.0, level + 4.0), "end", GREY, label);
            }
        }
        let corners = self
            .points
            .iter()
            .map(|&(tick, value)| format!("{:.1},{:.1}", axis.x(tick), y(value)));
        let corners = corners.collect::<Vec<_>>().join(" ");
        let (left, right, zero) = (axis.left, Axis::RIGHT, y(0.0));
        canvas.shapes += &format!(
            r#"<polygon points="{left},{zero} {corners} {right},{zero}" fill="{BLUE}" opacity=".18"/><polyline points="{corners}" fill="none" stroke="{BLUE}" stroke-width="2.5" stroke-linejoin="round"/>"#
        );
        for &(position, value) in self.points.iter().filter(|_| self.has_dots) {
            let (x, y) = (axis.x(position), y(value));
            canvas.shapes += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{BLUE}"/>"#);
        }
        draw_quiet(&mut canvas, &axis, &self.quiet, top..bottom);
        canvas.finish()
    }
}

/// Phases as bars, one below another, with the quiet times across them.
pub(crate) struct TimelineChart {
    pub clock: Clock,
    pub ticks: Range<u64>,
    /// Each bar's name, its ticks, and whether it is highlighted.
    pub bars: Vec<(String, Range<u64>, bool)>,
    pub quiet: Vec<Range<u64>>,
}

impl TimelineChart {
    pub(crate) fn svg(&self) -> String {
        let (top, row) = (18.0, 18.0);
        let bottom = top + row * self.bars.len().max(1) as f64;
        let mut canvas = Canvas::new(bottom + 20.0);
        let fitted = |name: &str| {
            shortened(
                name,
                if name.width() > name.chars().count() {
                    MAX_NAME_WIDTH / 2
                } else {
                    MAX_NAME_WIDTH
                },
            )
        };
        let names: Vec<_> = self.bars.iter().map(|(name, ..)| fitted(name)).collect();
        let axis = Axis::with_labels(&self.ticks, names.iter());
        axis.draw(
            &mut canvas,
            &time_quarters(self.clock, &self.ticks),
            top..bottom,
        );
        for (index, (name, (_, ticks, is_highlighted))) in names.iter().zip(&self.bars).enumerate()
        {
            let (y, colour) = (
                top + row * index as f64,
                if *is_highlighted { BLUE } else { GREY },
            );
            canvas.text((axis.left - 6.0, y + 13.0), "end", colour, name);
            canvas.rect(
                axis.across(ticks),
                y + 3.0..y + row - 3.0,
                colour,
                if *is_highlighted { 1.0 } else { 0.5 },
            );
        }
        draw_quiet(&mut canvas, &axis, &self.quiet, top..bottom);
        canvas.finish()
    }
}

fn draw_quiet(canvas: &mut Canvas, axis: &Axis, quiet: &[Range<u64>], down: Range<f64>) {
    for ticks in quiet {
        canvas.rect(axis.across(ticks), down.clone(), AMBER, 0.55);
    }
    if !quiet.is_empty() {
        canvas.rect(
            Axis::RIGHT - 48.0..Axis::RIGHT - 38.0,
            2.0..12.0,
            AMBER,
            0.55,
        );
        canvas.text((Axis::RIGHT, 11.0), "end", GREY, "quiet");
    }
}

/// Draws members around their spot. Coordinates run from -1 to 1, with y up. The first `certain` members always
/// spawn and are filled, and the rest are hollow.
pub(crate) fn formation_svg(members: &[(f64, f64)], certain: usize, axes: [&str; 2]) -> String {
    let bounds = |axis: fn(&(f64, f64)) -> f64| {
        let values = members.iter().map(axis);
        (
            values.clone().fold(0.0, f64::min),
            values.fold(0.0, f64::max),
        )
    };
    let ((left, right), (low, high)) = (bounds(|it| it.0), bounds(|it| it.1));
    let scale = ((WIDTH - 120.0) / (right - left))
        .min(130.0 / (high - low))
        .min(WIDTH);
    let height = ((high - low) * scale + 56.0).round();
    let place = |&(x, y): &(f64, f64)| {
        (
            WIDTH / 2.0 + (x - left.midpoint(right)) * scale,
            height / 2.0 - (y - low.midpoint(high)) * scale,
        )
    };
    let mut canvas = Canvas::new(height);
    let (x, y) = place(&(0.0, 0.0));
    canvas.line((0.0, y), (WIDTH - 16.0, y));
    canvas.line((x, 4.0), (x, height - 4.0));
    canvas.text((WIDTH - 2.0, y + 4.0), "end", GREY, axes[0]);
    canvas.text((x + 5.0, 12.0), "start", GREY, axes[1]);
    let radius = (100.0 / members.len() as f64).clamp(1.5, 5.5);
    for (index, (x, y)) in members.iter().map(place).enumerate() {
        let fill = if index < certain { BLUE } else { "none" };
        canvas.shapes += &format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{BLUE}" stroke-width="1.5"/>"#
        );
    }
    canvas.shapes += &format!(
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="9" fill="none" stroke="{AMBER}" stroke-width="2"/>"#
    );
    canvas.text((x - 10.0, y + 21.0), "end", AMBER, "spot");
    canvas.finish()
}
