//! What spawns when: a row of bars for each kind, all on one scale.

use std::cmp::Reverse;

use super::Page;
use super::axis::TimeAxis;
use super::markup::{remark, section, tip};
use super::trace::Trace;

const ROW: usize = 32;
const LOWEST_BAR: f64 = 3.0;
const MOST_ROWS: usize = 30;

pub(super) fn draw(page: &Page<'_>, trace: &Trace, axis: TimeAxis) -> String {
    let Some(&tallest) = trace.spawns.values().flatten().max() else {
        return section(
            "spawns",
            "Spawns by kind",
            &format!("seed {}", trace.seed),
            &remark("Nothing spawns."),
        );
    };
    let mut rows: Vec<_> = trace.spawns.iter().collect();
    rows.sort_by_key(|(_, slices)| Reverse(slices.iter().sum::<u64>()));
    rows.truncate(MOST_ROWS);
    rows.sort_by_key(|&(kind, _)| kind);

    let mut body = String::new();
    for (&kind, slices) in rows {
        let (name, class) = (page.report.level.kind_name(kind), page.mark(kind).class());
        let mut drawing = format!("<line class=\"grid\" x2=\"100%\" y1=\"{ROW}\" y2=\"{ROW}\"/>");
        for (slice, &count) in slices.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let ticks = axis.ticks_of(slice);
            let (across, tip) = (
                axis.across(&ticks),
                tip(&[&format!("{count} {name}"), &axis.words(&ticks)]),
            );
            let height = (count as f64 / tallest as f64 * (ROW - 4) as f64).max(LOWEST_BAR);
            drawing += &format!(
                "<rect class=\"{class}\" {across} y=\"{:.1}\" height=\"{height:.1}\"/><rect class=\"probe\" {across} height=\"100%\">{tip}</rect>",
                ROW as f64 - height
            );
        }
        body += &axis.lane(&page.kind_label(kind), ROW, &drawing);
    }
    body += &axis.labels();
    if trace.spawns.len() > MOST_ROWS {
        body += &remark(&format!(
            "These are the {MOST_ROWS} most common of {} kinds.",
            trace.spawns.len()
        ));
    }
    let caption = format!(
        "seed {}; a bar is {}, and the tallest is {tallest}",
        trace.seed,
        axis.clock.length(axis.slice)
    );
    section("spawns", "Spawns by kind", &caption, &body)
}
