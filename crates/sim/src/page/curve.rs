//! A few figures across the waves of a level, or the levels of a campaign.

use super::markup::{Text, lane, tip};
use super::plot::Plot;
use crate::campaign::Column;
use crate::{Measure, PartReport, Report, Spread};

const HEIGHT: usize = 84;
/// With more columns than this, dots would run into each other.
const MOST_DOTS: usize = 40;
const LONGEST_LABEL: usize = 18;

const FIGURES: [Column; 3] = [
    Column::Plain(Measure::Total(None)),
    Column::HitPoints,
    Column::Plain(Measure::PeakAlive(None)),
];

/// One place along the curve.
pub(super) struct Stop {
    /// What stands under it.
    pub(super) label: String,
    /// What its tooltip calls it.
    pub(super) title: String,
    /// Markup for its hover area, with a space before it.
    pub(super) attributes: String,
}

/// One curve, with a part for each stop that it has.
pub(super) struct Series<'a> {
    /// Its class in the style sheet.
    pub(super) class: &'static str,
    /// What tooltips call it. One without a name is left out of them, unless it is the first.
    pub(super) name: &'static str,
    pub(super) parts: Vec<Option<(&'a Report, &'a PartReport)>>,
}

impl Series<'_> {
    fn spread(&self, figure: Column, stop: usize) -> Option<Spread> {
        let (report, part) = self.parts[stop]?;
        figure.spread(report, part)
    }
}

/// A chart for each figure, over one row of labels.
pub(super) fn draw(stops: &[Stop], series: &[Series<'_>]) -> String {
    let reports = || {
        series
            .iter()
            .flat_map(|it| it.parts.iter().flatten().map(|(report, _)| *report))
    };
    let charts = FIGURES
        .into_iter()
        .filter_map(|figure| Some(chart(stops, series, figure, &figure.label(reports())?)));
    let labels = stops.iter().enumerate().map(|(index, stop)| {
        let mut label: String = stop.label.chars().take(LONGEST_LABEL).collect();
        label.extend((label != stop.label).then_some('…'));
        format!(
            "<text class=\"scale\" x=\"{:.3}%\" y=\"15\" text-anchor=\"middle\">{}</text>",
            centre(index, stops.len()),
            Text(&label)
        )
    });
    String::from_iter(charts)
        + &lane(
            "",
            20,
            &format!("<g class=\"stops\">{}</g>", String::from_iter(labels)),
        )
}

fn centre(index: usize, count: usize) -> f64 {
    (index as f64 + 0.5) * 100.0 / count as f64
}

fn chart(stops: &[Stop], all: &[Series<'_>], figure: Column, label: &str) -> String {
    let count = stops.len();
    let points = |series: &Series<'_>| {
        Vec::from_iter(
            (0..count).filter_map(|it| Some((centre(it, count), series.spread(figure, it)?))),
        )
    };
    let plot = Plot::fitting(
        HEIGHT,
        all.iter().flat_map(points).map(|(_, it)| it.p95 as f64),
    );
    let (mut drawing, scale) = plot.scale(1.0);
    for series in all {
        let points = points(series);
        drawing += &plot.band(series.class, &points);
        let dots = points.iter().filter(|_| count <= MOST_DOTS);
        drawing.extend(dots.map(|(x, it)| {
            format!(
                "<circle class=\"dot {}\" cx=\"{x:.3}%\" cy=\"{:.1}\" r=\"3\"/>",
                series.class,
                plot.y(it.median as f64)
            )
        }));
    }
    for (index, stop) in stops.iter().enumerate() {
        let named = all
            .iter()
            .enumerate()
            .filter(|(place, it)| *place == 0 || !it.name.is_empty());
        let values = named.filter_map(|(_, series)| {
            let Spread {
                p5, median, p95, ..
            } = series.spread(figure, index)?;
            let range = if p5 == p95 {
                String::new()
            } else {
                format!(" ({p5} to {p95})")
            };
            Some(
                format!("{} {label}: {median}{range}", series.name)
                    .trim_start()
                    .to_owned(),
            )
        });
        let lines = Vec::from_iter([stop.title.clone()].into_iter().chain(values));
        let width = 100.0 / count as f64;
        drawing += &format!(
            "<rect class=\"probe\" x=\"{:.3}%\" width=\"{width:.3}%\" height=\"100%\"{}>{}</rect>",
            index as f64 * width,
            stop.attributes,
            tip(&Vec::from_iter(lines.iter().map(String::as_str)))
        );
    }
    format!("<h4>{}</h4>{}", Text(label), lane(&scale, HEIGHT, &drawing))
}
