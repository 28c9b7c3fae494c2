//! Describes what a segment spawns, by kind and by round. That depends on its rules and conditions, so the simulator
//! plays it.

use wavesmith::Segment;
use wavesmith::authoring::Item;
use wavesmith_sim::{RoundEnd, Selection};

use super::rounds::{self, Effort, Rounds};
use crate::analysis::Analysis;
use crate::markup::{HoverBuilder, MAX_ROWS, capitalised};

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, segment: usize) {
    let Some(rounds) = play(analysis, segment, &mut Effort::for_hover()) else {
        return;
    };
    match rounds.repeats {
        true => rounds.round_table(out),
        false => describe_once(out, analysis, &rounds),
    }
    rounds.remarks(out);
    rounds::assumptions(out, analysis, "Played by itself");
}

pub(crate) fn hint(analysis: &Analysis, segment: usize, effort: &mut Effort) -> Option<String> {
    play(analysis, segment, effort)?.hint()
}

/// A row for each of several segments, with its first round.
pub(super) fn table(out: &mut HoverBuilder, analysis: &Analysis, segments: &[usize]) {
    let effort = Effort::for_hover();
    let rows = segments.iter().enumerate().map(|(row, &segment)| {
        let mut share = effort.share(segments.len().min(MAX_ROWS));
        let rounds = (row < MAX_ROWS)
            .then(|| play(analysis, segment, &mut share))
            .flatten();
        let defs = analysis.blueprint().segments.as_slice();
        let mut name = defs
            .get(segment)
            .map(|it| it.name.clone())
            .unwrap_or_default();
        if rounds.as_ref().is_some_and(|it| it.repeats) {
            name += ", round 1";
        }
        let cells = rounds.map(|it| it.cells()).unwrap_or_default();
        [name].into_iter().chain(cells).collect()
    });
    out.table(&["Segment", "Members", "By kind"], rows);
}

pub(super) fn play<'a>(
    analysis: &'a Analysis,
    segment: usize,
    effort: &mut Effort,
) -> Option<Rounds<'a>> {
    let (playable, model) = (analysis.playable()?, &analysis.compilation.internal);
    let Item::Segment(index) = playable.part(model, Item::Segment(segment))? else {
        return None;
    };
    let (blueprint, segment) = (playable.blueprint(model), Segment::from_index(index));
    let (selection, all) = (
        Selection::segment(blueprint, segment),
        rounds::round_count(blueprint, Some(segment)),
    );
    Some(Rounds::play(
        analysis,
        &playable.preview,
        &selection,
        all,
        effort,
    ))
}

fn describe_once(out: &mut HoverBuilder, analysis: &Analysis, rounds: &Rounds<'_>) {
    let (round, members) = (rounds.first(), capitalised(&rounds.members("about ")));
    out.paragraph(match round.end {
        RoundEnd::Ended(ticks) => format!(
            "**{members}**, and it ends after {}{}.",
            if round.varies { "about " } else { "" },
            analysis.clock().rough_length(ticks)
        ),
        RoundEnd::Waits => format!("**{members}**, and then it waits for the game."),
        RoundEnd::Cut(_) => format!("**{members}**{}, and it goes on.", rounds.counted_part(0)),
    });
    rounds.kind_table(out);
}
