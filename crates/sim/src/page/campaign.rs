//! The page of a campaign: the curve across its levels, and a row for each.

use super::curve::{self, Series, Stop};
use super::document::document;
use super::markup::{Text, remark, section};
use super::plot::Plot;
use crate::campaign::Column;
use crate::{Campaign, Measure, Report};

const ROW_HEIGHT: usize = 36;
const IN_ROWS: Column = Column::Plain(Measure::PeakAlive(None));

impl Campaign {
    /// Draws the page.
    pub fn to_html(&self) -> String {
        let stops = self.levels.iter().map(|(name, _)| {
            let file = name.rsplit('/').next().unwrap_or(name);
            Stop {
                label: file.strip_suffix(".wave").unwrap_or(file).to_owned(),
                title: name.clone(),
                attributes: String::new(),
            }
        });
        let series = Series {
            class: "",
            name: "",
            parts: self.reports().map(|it| Some((it, &it.parts[0]))).collect(),
        };
        let curve = curve::draw(&Vec::from_iter(stops), &[series]);
        let sections = [
            section("curve", "Across the levels", super::BAND_CAPTION, &curve),
            section("levels", "Levels", "medians", &self.table()),
        ];
        document(&self.title, &self.conditions(), &sections)
    }

    fn table(&self) -> String {
        let columns = self.columns();
        let peaks = |report: &Report| {
            Vec::from_iter(
                report
                    .waves()
                    .into_iter()
                    .filter_map(|it| IN_ROWS.spread(report, it)),
            )
        };
        let plot = Plot::fitting(
            ROW_HEIGHT,
            self.reports().flat_map(peaks).map(|it| it.p95 as f64),
        );
        let row = |(name, report): &(String, Report)| {
            let cells = columns
                .iter()
                .map(|it| format!("<td>{}</td>", it.0.median(report, &report.parts[0])));
            let peaks = peaks(report);
            let across =
                (0..peaks.len()).map(|it| it as f64 * 100.0 / (peaks.len() - 1).max(1) as f64);
            format!(
                "<tr><th scope=\"row\">{}{}</th>{}<td><svg class=\"waves\" height=\"{ROW_HEIGHT}\">{}</svg></td></tr>\n",
                Text(name),
                Self::caveat(report)
                    .map(|it| remark(&it))
                    .unwrap_or_default(),
                String::from_iter(cells),
                plot.band("", &Vec::from_iter(across.zip(peaks.iter().copied())))
            )
        };
        format!(
            "<div class=\"wide\"><table class=\"list\"><thead><tr><td></td>{}<td>peak alive by wave</td></tr></thead><tbody>{}</tbody></table></div>",
            String::from_iter(columns.iter().map(|it| format!("<td>{}</td>", it.1))),
            String::from_iter(self.levels.iter().map(row))
        )
    }
}
