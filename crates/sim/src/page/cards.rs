//! The figures: the level's at the top of the page, and a card of units for each wave.

use super::markup::{Text, remark, section};
use super::{Location, Page, Subject};
use crate::{Measure, Part, PartReport, Spread};

const MOST_CARDS: usize = 300;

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

pub(super) fn waves(page: &Page<'_>) -> String {
    let cards: String = page
        .report
        .parts
        .iter()
        .take(MOST_CARDS)
        .map(|part| card(page, part))
        .collect();
    let all = page.report.parts.len();
    let cut = (all > MOST_CARDS).then(|| {
        format!("These are the first {MOST_CARDS} of {all}; the table, JSON and CSV have them all.")
    });
    let omissions: String = cut
        .iter()
        .chain(&page.report.omissions())
        .map(|omission| remark(omission))
        .collect();
    let caption = "the median, and the range that holds 90% of the seeds";
    section(
        "waves",
        "Waves",
        caption,
        &format!("<div class=\"cards\">\n{cards}</div>{omissions}"),
    )
}

fn card(page: &Page<'_>, part: &PartReport) -> String {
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
        "<article><h3{}>{}</h3>{}{}<table><tbody class=\"units\">{}</tbody><tbody>{}</tbody></table></article>\n",
        page.source(Subject::Part(part.part)),
        Text(&wording.part(part.part)),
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
