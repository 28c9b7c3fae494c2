//! Reports as self-contained HTML pages: of one level, of two that are compared, and of a campaign.

mod alive;
mod axis;
mod campaign;
mod comparison;
mod curve;
mod document;
mod figures;
mod locations;
mod map;
mod markup;
mod playtests;
mod plot;
mod replay;
mod seeds;
mod signals;
mod spawns;
mod timeline;
mod trace;

use crate::{Clock, Measure, Part, Playtests, Progress, Report, Scenario, Wording, visits};
use axis::TimeAxis;
pub use locations::locate;
use markup::Text;

const BAND_CAPTION: &str = "the line is the median; the band holds 90% of the seeds";

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// `None` for the level's own file.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// Something on the page that has a place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A phase, segment or round.
    Part(Part),
    /// The `use` that brought a part into the level. A part outside any template has none.
    UseOf(Part),
    /// What is spawned.
    Kind(wavesmith::Kind),
}

/// What a page is made from.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    /// The heading: usually the file's name.
    pub title: &'a str,
    /// What was simulated.
    pub scenario: &'a Scenario,
    /// The result of the simulation.
    pub report: &'a Report,
    /// Recorded games to draw over it.
    pub playtests: &'a Playtests,
    /// The seed that the page opens on. The reader can choose among a few others.
    pub seed: u64,
    /// Gives elements their `data-line`, `data-column` and `data-file`, for an editor to follow.
    pub locate: &'a dyn Fn(Subject) -> Option<Location>,
}

impl Page<'_> {
    /// Draws the page. That plays each seed again, because the charts' scale comes from the report.
    pub fn to_html(&self, progress: Progress<'_>) -> String {
        let report = self.report;
        let ends = playtests::drawn(self).iter().map(|it| {
            it.scenario.calls().recording().map_or(0, |it| it.start) + shown_length(&it.report)
        });
        let ends =
            ends.chain((self.seed >= report.seeds.into()).then(|| self.length_of_own_seed()));
        let axis = TimeAxis::new(
            &report.level,
            ends.fold(shown_length(report), u64::max),
            report.waves().len(),
        );
        let views = seeds::views(self, axis);
        let alive = alive::draw(self, &views[0].trace, axis, progress);
        let over_time = [views[0].timeline.as_str(), &alive, &views[0].others].join("\n");
        let sections = [
            figures::headline(self),
            playtests::draw(self),
            figures::across_waves(self),
            axis.with_controls(&seeds::choice(&views), &over_time),
            figures::table(self),
        ];
        document::document(self.title, &report.conditions(), &sections)
    }

    /// For a seed that is not in the report, and may last longer than those that are.
    fn length_of_own_seed(&self) -> u64 {
        let mut playthrough = self.scenario.start(self.seed);
        let finished = visits::measure(&mut playthrough, self.scenario.length(), |_| false, |_| ());
        if finished { playthrough.length() } else { 0 }
    }

    fn wording(&self) -> Wording<'_> {
        Wording(&self.report.level)
    }

    /// The attributes that tie an element to its source, each with a space before it.
    fn source(&self, subject: Subject) -> String {
        let Some(Location { file, line, column }) = (self.locate)(subject) else {
            return String::new();
        };
        let file = file
            .map(|file| format!(" data-file=\"{}\"", Text(&file)))
            .unwrap_or_default();
        format!(" data-line=\"{line}\" data-column=\"{column}\"{file}")
    }

    /// The kinds that some seed spawned, in the level's order.
    fn kinds(&self) -> impl Iterator<Item = wavesmith::Kind> {
        self.report
            .parts
            .iter()
            .take(1)
            .flat_map(|level| level.kinds().map(|(kind, _)| kind))
    }

    /// How a kind is drawn, wherever it is on the page.
    fn mark(&self, kind: wavesmith::Kind) -> markup::Mark {
        markup::Mark(self.kinds().position(|shown| shown == kind).unwrap_or(0))
    }

    /// A kind's mark and name.
    fn kind_label(&self, kind: wavesmith::Kind) -> String {
        let (source, name) = (
            self.source(Subject::Kind(kind)),
            self.report.level.kind_name(kind),
        );
        format!(
            "<span class=\"kind\"{source}>{}{}</span>",
            self.mark(kind).icon(),
            Text(name)
        )
    }
}

/// How many ticks the charts show. A stalled run is cut short, or its idle time would take up most of each.
fn shown_length(report: &Report) -> u64 {
    let longest = report
        .parts
        .first()
        .map_or(0, |level| level.spread(Measure::Duration).max);
    let margin = |tick: u64| (tick / 4).max(Clock::of(&report.level).ticks(5));
    report
        .stalled
        .map_or(longest, |tick| longest.min(tick + margin(tick)))
}

/// Ties together a part's place on the curve, its bar on the timeline and its row in the table.
fn part_attribute(part: Part) -> String {
    match part {
        Part::Level => String::new(),
        Part::Phase(index) => format!(" data-part=\"p{index}\""),
        Part::Segment(index) => format!(" data-part=\"s{index}\""),
        Part::Round(index, round) => format!(" data-part=\"s{index}r{round}\""),
    }
}
