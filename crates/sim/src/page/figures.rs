//! The figures: the level's at the top of the page, the curve across its waves, and a table of all its parts.

use super::curve::{self, Series, Stop};
use super::markup::{Text, remark, section};
use super::{BAND_CAPTION, Location, Page, Subject, part_attribute, playtests};
use crate::campaign::Column;
use crate::{Measure, Part, PartReport, Spread};

const MOST_ROWS: usize = 400;

/// A longer table is closed until the reader opens it.
const MOST_OPEN_ROWS: usize = 8;

const COLUMNS: [Column; 4] = [
    Column::Plain(Measure::Total(None)),
    Column::HitPoints,
    Column::Plain(Measure::PeakAlive(None)),
    Column::Plain(Measure::Duration),
];

pub(super) fn headline(page: &Page<'_>) -> String {
    let Some(level) = page.report.parts.first() else {
        return String::new();
    };
    let wording = page.wording();
    let tile = |(measure, spread): (Measure, Spread)| {
        format!(
            "<div{}><dt>{}</dt><dd>{}</dd><dd class=\"range\">{}</dd></div>",
            worst_case(page, measure, spread),
            wording.label(measure),
            wording.figure(measure, spread.median),
            wording
                .range(measure, spread)
                .unwrap_or_else(|| "always".to_owned())
        )
    };
    let tiles: String = page
        .report
        .shown(level)
        .filter(|&(measure, _)| measure.kind().is_none())
        .map(tile)
        .collect();
    let caveat = page
        .report
        .caveat(level)
        .map(|caveat| format!("The level is {caveat}."));
    let caveat = (page.report.cut_short().or(page.report.stall()))
        .or(caveat)
        .map(|caveat| remark(&caveat));
    format!(
        "<dl id=\"headline\">{tiles}</dl>{}",
        caveat.unwrap_or_default()
    )
}

pub(super) fn across_waves(page: &Page<'_>) -> String {
    let (report, waves) = (page.report, page.report.waves());
    if waves.len() < 2 {
        return String::new();
    }
    let stops = waves
        .iter()
        .zip(report.wave_labels(&waves))
        .map(|(wave, label)| Stop {
            label,
            title: page.wording().part(wave.part),
            attributes: part_attribute(wave.part),
        });
    let series = Series {
        class: "",
        name: "",
        parts: waves.iter().map(|&it| Some((report, it))).collect(),
    };
    let played = playtests::drawn(page).iter().map(|game| {
        let whole = |wave: &&PartReport| {
            game.report
                .parts
                .iter()
                .find(|it| it.part == wave.part && it.unfinished == 0)
        };
        Series {
            class: "played",
            name: "",
            parts: waves
                .iter()
                .map(|it| Some((&game.report, whole(it)?)))
                .collect(),
        }
    });
    let series = Vec::from_iter([series].into_iter().chain(played));
    let caption = format!("{BAND_CAPTION}; click a wave to zoom to it");
    section(
        "curve",
        "Across the waves",
        &caption,
        &curve::draw(&Vec::from_iter(stops), &series),
    )
}

/// A row for each part, which opens to show its units and all its figures.
pub(super) fn table(page: &Page<'_>) -> String {
    let report = page.report;
    let columns = Vec::from_iter(
        COLUMNS
            .into_iter()
            .filter_map(|it| Some((it, it.label([report])?))),
    );
    let row = |part: &PartReport| {
        let cells = columns
            .iter()
            .map(|it| format!("<span>{}</span>", it.0.median(report, part)));
        format!(
            "<details class=\"part\"{}><summary class=\"row\"><h3{}>{}</h3>{}</summary>{}</details>\n",
            part_attribute(part.part),
            page.source(Subject::Part(part.part)),
            Text(&page.wording().part(part.part)),
            String::from_iter(cells),
            details(page, part)
        )
    };
    let all = report.parts.len();
    let cut = (all > MOST_ROWS).then(|| {
        format!("These are the first {MOST_ROWS} of {all}; the text, JSON and CSV have them all.")
    });
    let body = format!(
        "<details class=\"more\"{}><summary>The table, with {all} {}</summary><div class=\"row\"><span></span>{}</div>\n{}</details>{}",
        if all <= MOST_OPEN_ROWS { " open" } else { "" },
        if all == 1 { "row" } else { "rows" },
        String::from_iter(columns.iter().map(|it| format!("<span>{}</span>", it.1))),
        String::from_iter(report.parts.iter().take(MOST_ROWS).map(row)),
        String::from_iter(cut.iter().chain(&report.omissions()).map(|it| remark(it)))
    );
    section(
        "waves",
        "Figures",
        "medians; open a row for its units, and the ranges that hold 90% of the seeds",
        &body,
    )
}

fn details(page: &Page<'_>, part: &PartReport) -> String {
    let wording = page.wording();
    let row = |(measure, spread): (Measure, Spread)| {
        format!(
            "<tr{}><th scope=\"row\">{}</th><td>{}</td><td class=\"range\">{}</td></tr>",
            worst_case(page, measure, spread),
            measure
                .kind()
                .map_or_else(|| wording.label(measure), |kind| page.kind_label(kind)),
            wording.figure(measure, spread.median),
            wording
                .range(measure, spread)
                .filter(|_| spread.p5 != spread.p95)
                .unwrap_or_default()
        )
    };
    let (units, figures): (Vec<_>, Vec<_>) = page
        .report
        .shown(part)
        .partition(|&(measure, _)| measure.kind().is_some());
    format!(
        "<article>{}{}<table class=\"units\">{}</table><table>{}</table></article>",
        used_at(page, part.part).unwrap_or_default(),
        page.report
            .caveat(part)
            .map(|caveat| remark(&caveat))
            .unwrap_or_default(),
        units.into_iter().map(row).collect::<String>(),
        figures.into_iter().map(row).collect::<String>(),
    )
}

/// For a part in a template, a line that leads to its `use`, as the heading leads to the template.
fn used_at(page: &Page<'_>, part: Part) -> Option<String> {
    let subject = Subject::UseOf(part);
    let Location { file, line, .. } = (page.locate)(subject)?;
    let file = file.map_or(String::new(), |file| format!(" of {}", Text(&file)));
    Some(format!(
        "<p class=\"remark\"{}>used on line {line}{file}</p>",
        page.source(subject)
    ))
}

fn worst_case(page: &Page<'_>, measure: Measure, spread: Spread) -> String {
    let most = page.wording().value(measure, spread.max);
    match spread.min == spread.max {
        true => format!(" title=\"{most} in every seed\""),
        false => format!(" title=\"at most {most}, in seed {}\"", spread.worst_seed),
    }
}
