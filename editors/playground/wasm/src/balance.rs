//! The page of `wave sim`. A browser has one slow core for it, so a level that takes much work gets fewer or shorter runs.

use serde_json::json;
use wavesmith_sim::{Clock, DEFAULT_SEEDS, Page, Playtests, Scenario, locate};

use crate::Answer;
use crate::project::{Compiled, Game};

/// The [work](wavesmith_sim::Playthrough::work) of all the runs, unless that leaves too few.
const TOTAL_WORK: u64 = 1_500_000;
const MIN_SEEDS: u64 = 4;
/// A level that has not finished after so much is played only for as long as `SHORT_RUN_WORK` lasts.
const WHOLE_RUN_WORK: u64 = 400_000;
const SHORT_RUN_WORK: u64 = 50_000;

pub(crate) fn report(title: &str, Compiled { level, output }: &Compiled, game: &Game) -> Answer {
    let whole = game.scenario(level)?.with_work_limit(TOTAL_WORK);
    let (length, work) = affordable_run(&whole);
    let seeds = (TOTAL_WORK / work.max(1)).clamp(MIN_SEEDS, DEFAULT_SEEDS.into()) as u32;
    let shortened = (length < whole.length()).then(|| Clock::of(level).length(length));
    let scenario = whole.with_length(length);
    let page = Page {
        title,
        scenario: &scenario,
        report: &scenario.simulate(seeds, &|| ()),
        playtests: &Playtests::default(),
        seed: game.seed,
        locate: &|subject| locate(&output.sources, &output.compilation, subject),
    };
    let played = match shortened {
        Some(length) => Some(format!("{seeds} seeds, for their first {length}")),
        None => (seeds < DEFAULT_SEEDS).then(|| format!("{seeds} seeds")),
    };
    Ok(json!({
        "html": page.to_html(&|| ()),
        "note": played.map(|it| format!("To be quick, this plays only {it}. `wave sim` plays more.")),
    }))
}

/// The length to give each run, and the work that it takes, going by the first seed.
fn affordable_run(scenario: &Scenario) -> (u64, u64) {
    let mut run = scenario.start(0);
    let mut short_length = None;
    while run.work() < WHOLE_RUN_WORK
        && let Some(step) = run.next_change(scenario.length())
    {
        if step.finished {
            return (scenario.length(), run.work());
        }
        short_length = short_length.or((run.work() >= SHORT_RUN_WORK).then(|| run.now()));
    }
    let Some(length) = short_length else {
        return (scenario.length(), run.work());
    };
    let units = [60, 1].map(|seconds| Clock::of(scenario.level()).ticks(seconds));
    let unit = units.into_iter().find(|&unit| unit <= length).unwrap_or(1);
    (length / unit * unit, SHORT_RUN_WORK)
}
