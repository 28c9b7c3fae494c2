//! The report as one self-contained HTML page.

mod alive;
mod axis;
mod cards;
mod map;
mod markup;
mod spawns;
mod timeline;
mod trace;

use crate::{Clock, Measure, Part, Progress, Report, Scenario, Wording};
use axis::TimeAxis;
use markup::Text;
use trace::Trace;

/// Nothing is loaded from anywhere, whatever a level's names hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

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
    /// Gives elements their `data-line`, `data-column` and `data-file`, for an editor to follow.
    pub locate: &'a dyn Fn(Subject) -> Option<Location>,
}

impl Page<'_> {
    /// Draws the page. That plays each seed again, because the charts' scale comes from the report.
    pub fn to_html(&self, progress: Progress<'_>) -> String {
        let longest = self
            .report
            .parts
            .first()
            .map_or(0, |level| level.spread(Measure::Duration).max);
        // Cut a stalled run short, or its idle time would take up most of each chart.
        let margin = |tick: u64| (tick / 4).max(Clock::of(&self.report.level).ticks(5));
        let shown = self
            .report
            .stalled
            .map_or(longest, |tick| longest.min(tick + margin(tick)));
        let axis = TimeAxis::new(&self.report.level, shown);
        let trace = Trace::record(self.scenario, self.shown_seed(), axis);
        let sections = [
            cards::headline(self),
            timeline::draw(self, &trace, axis),
            alive::draw(self, &trace, axis, progress),
            spawns::draw(self, &trace, axis),
            cards::waves(self),
            map::draw(self, &trace),
        ];
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>\n\
             <header><h1>{title}</h1><p>{conditions}</p></header>\n{sections}\n</main>\n\
             <div id=\"tip\" role=\"tooltip\" hidden></div>\n<script>\n{script}</script>\n</body>\n</html>\n",
            title = Text(self.title),
            conditions = Text(&self.report.conditions()),
            sections = sections.join("\n"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
        )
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

    /// The seed that the timeline, the spawns and the map show: the one that `wave run` plays by default.
    fn shown_seed(&self) -> u64 {
        self.scenario.seed_played(0)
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
