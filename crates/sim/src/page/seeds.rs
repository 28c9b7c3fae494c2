//! The sections that show one seed, for each seed that the reader can choose.

use super::axis::TimeAxis;
use super::markup::Text;
use super::trace::Trace;
use super::{Page, map, signals, spawns, timeline};
use crate::Measure;

const MOST_SEEDS: usize = 6;

/// No seed is added once those so far take so many bytes.
const MAX_BYTES: usize = 1_500_000;

pub(super) struct SeedView {
    seed: u64,
    /// Why it is offered.
    reason: &'static str,
    pub(super) trace: Trace,
    pub(super) timeline: String,
    /// Those below the chart of all seeds.
    pub(super) others: String,
}

/// The page's own seed, then those with the highest figures, and then the first few.
pub(super) fn views(page: &Page<'_>, axis: TimeAxis) -> Vec<SeedView> {
    let extremes = [
        (Measure::PeakAlive(None), "the highest peak"),
        (Measure::Total(None), "the most members"),
        (Measure::Duration, "the longest"),
        (Measure::LongestSilence, "the longest silence"),
    ];
    let varied = extremes.into_iter().filter_map(|(measure, reason)| {
        let spread = page.report.parts.first()?.spread(measure);
        (spread.min != spread.max).then_some((spread.worst_seed, reason))
    });
    let first_few = (0..u64::from(page.report.seeds).min(3)).map(|seed| (seed, ""));
    let (mut views, mut bytes) = (Vec::<SeedView>::new(), 0);
    for (seed, reason) in [(page.seed, "")].into_iter().chain(varied).chain(first_few) {
        let seed = page.scenario.seed_played(seed);
        if let Some(view) = views.iter_mut().find(|it| it.seed == seed) {
            view.reason = if view.reason.is_empty() {
                reason
            } else {
                view.reason
            };
        } else if views.len() < MOST_SEEDS && bytes < MAX_BYTES {
            let trace = Trace::record(page.scenario, seed, axis);
            if views
                .first()
                .is_some_and(|it| it.trace.shows_the_same_as(&trace))
            {
                continue;
            }
            let timeline = timeline::draw(page, &trace, axis);
            let others = [signals::draw, spawns::draw, map::draw]
                .map(|draw| draw(page, &trace, axis))
                .join("\n");
            bytes += timeline.len() + others.len();
            views.push(SeedView {
                seed,
                reason,
                trace,
                timeline,
                others,
            });
        }
    }
    views
}

/// The list to choose from, and the sections of all seeds but the first.
pub(super) fn choice(views: &[SeedView]) -> String {
    if views.len() < 2 {
        return String::new();
    }
    let options = views.iter().map(|SeedView { seed, reason, .. }| {
        let separator = if reason.is_empty() { "" } else { ": " };
        format!(
            "<option value=\"{seed}\">{seed}{separator}{}</option>",
            Text(reason)
        )
    });
    let templates = (views[1..].iter()).map(|it| {
        format!(
            "<template data-seed=\"{}\">{}{}</template>",
            it.seed, it.timeline, it.others
        )
    });
    format!(
        "<label>Seed <select id=\"seed\" autocomplete=\"off\">{}</select></label>{}",
        String::from_iter(options),
        String::from_iter(templates)
    )
}
