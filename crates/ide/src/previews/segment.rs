//! Describes what a segment spawns, by kind and by round. That depends on its rules and conditions, so the simulator
//! plays it.

use std::collections::BTreeSet;

use wavesmith::authoring::{Count, Item};
use wavesmith::{Kind, Segment};
use wavesmith_sim::{RoundEnd, RoundPreview, SegmentPreview};

use super::counts::constant_count;
use crate::analysis::Analysis;
use crate::markup::words::{counted, decimal, grouped, listed};
use crate::markup::{HoverBuilder, code, sparkline};

const HOVER_ROUNDS: u32 = 10;
const HINT_ROUNDS: u32 = 5;
/// The effort of [`SegmentPreview::play`] for one hover, and for all the hints of one request.
const HOVER_EFFORT: usize = 40_000;
const HINTS_EFFORT: usize = 100_000;
/// The least effort for one round, however many segments share the total.
const LEAST_EFFORT: usize = 200;

/// The first rounds of a segment.
struct Rounds<'a> {
    analysis: &'a Analysis,
    preview: &'a SegmentPreview,
    played: Vec<RoundPreview>,
    repeats: bool,
    has_more: bool,
}

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, segment: usize) {
    let Some(rounds) = Rounds::play(analysis, segment, HOVER_ROUNDS, HOVER_EFFORT) else {
        return;
    };
    match &rounds.played[..] {
        [only] if !rounds.repeats => rounds.describe_once(out, only),
        _ => rounds.describe_repeating(out),
    }
    let endless = rounds.played.iter().flat_map(|round| &round.endless);
    let endless = BTreeSet::from_iter(endless)
        .into_iter()
        .map(|&kind| code(rounds.name(kind)));
    let endless = listed(endless, 6);
    if !endless.is_empty() {
        out.paragraph(format!(
            "On top of that comes an endless supply of {endless}."
        ));
    }
    let has_signals = !analysis.blueprint().signals.is_empty();
    out.paragraph(format!(
        "Played by itself, for a player who kills everything at once{}.",
        if has_signals {
            ", with signals at their starting values"
        } else {
            ""
        }
    ));
}

/// `among` is how many segments share the effort of this request.
pub(crate) fn hint(analysis: &Analysis, segment: usize, among: usize) -> Option<String> {
    let effort = HINTS_EFFORT / among;
    let rounds = Rounds::play(analysis, segment, HINT_ROUNDS, effort.min(HOVER_EFFORT))?;
    if rounds.repeats {
        let totals: Vec<_> = rounds.played.iter().map(total).collect();
        let more = if rounds.has_more { ", …" } else { "" };
        return Some(format!("members by round: {}{more}", totals.join(", ")));
    }
    let round = &rounds.played[0];
    let endless = round
        .endless
        .iter()
        .map(|&kind| format!("endless {}", rounds.name(kind)));
    let kinds = listed(rounds.counts(round).chain(endless), 4);
    // Without a sign, it would read as more of the declaration.
    let sign = if round.varies { "≈ " } else { "= " };
    let part = match round.end {
        RoundEnd::Cut(ticks) => format!(" in its first {}", analysis.clock().rough_length(ticks)),
        _ => String::new(),
    };
    (!kinds.is_empty()).then(|| format!("{sign}{kinds}{part}"))
}

impl<'a> Rounds<'a> {
    fn play(analysis: &'a Analysis, segment: usize, most: u32, effort: usize) -> Option<Self> {
        let (compilation, blueprint) = (&analysis.compilation, analysis.blueprint());
        let (playable, span) = (
            analysis.playable()?,
            compilation
                .internal
                .map
                .get(Item::Segment(segment))?
                .whole
                .span,
        );
        let def = blueprint.segments.get(Segment::from_index(segment))?;
        let handle = playable.segment(&def.name, span)?;
        let all = match &def.rounds {
            None => 1,
            Some(Count::Exactly(count)) => constant_count(count).unwrap_or(u32::MAX).max(1),
            Some(Count::Endless) => u32::MAX,
        };
        let shown = all.min(most);
        let effort = (effort / shown as usize).max(LEAST_EFFORT);
        let played = (1..=shown).map(|round| playable.preview.play(handle, round, effort));
        Some(Self {
            analysis,
            preview: &playable.preview,
            played: played.collect(),
            repeats: all > 1,
            has_more: all > shown,
        })
    }

    fn describe_once(&self, out: &mut HoverBuilder, round: &RoundPreview) {
        let clock = self.analysis.clock();
        let members = counted(sum(round).round() as u64, "member");
        let members = if round.varies {
            format!("About {members}")
        } else {
            members
        };
        out.paragraph(match round.end {
            RoundEnd::Ended(ticks) if round.varies => format!(
                "**{members}**, and it ends after about {}.",
                clock.rough_length(ticks)
            ),
            RoundEnd::Ended(ticks) => format!(
                "**{members}**, and it ends after {}.",
                clock.rough_length(ticks)
            ),
            RoundEnd::Waits => format!("**{members}**, and then it waits for the game."),
            RoundEnd::Cut(ticks) => format!(
                "**{members}** in its first {}, and it goes on.",
                clock.rough_length(ticks)
            ),
        });
        if !round.members.is_empty() {
            let rows = by_count(round)
                .map(|(kind, members)| vec![self.name(kind).to_owned(), amount(members)]);
            out.table(&["Kind", "Members"], rows);
        }
    }

    fn describe_repeating(&self, out: &mut HoverBuilder) {
        let count = self.played.len() as u64;
        out.paragraph(format!(
            "**Its {}{}**",
            if self.has_more { "first " } else { "" },
            counted(count, "round")
        ));
        let sums: Vec<_> = self.played.iter().map(sum).collect();
        if sums.iter().any(|sum| *sum != sums[0]) {
            let bars: String = sparkline(&sums).chars().flat_map(|bar| [bar; 3]).collect();
            out.preformatted(&format!(
                "{} {bars} {}",
                total(&self.played[0]),
                total(&self.played[sums.len() - 1])
            ));
        }
        let rows = (1..).zip(&self.played).map(|(number, round): (u32, _)| {
            vec![
                number.to_string(),
                total(round),
                listed(self.counts(round), 5),
            ]
        });
        out.table(&["Round", "Members", "By kind"], rows);
    }

    /// `12 grunt`, the commonest first.
    fn counts(&self, round: &RoundPreview) -> impl Iterator<Item = String> {
        by_count(round).map(|(kind, members)| format!("{} {}", amount(members), self.name(kind)))
    }

    fn name(&self, kind: Kind) -> &str {
        self.preview.level().kind_name(kind)
    }
}

fn by_count(round: &RoundPreview) -> impl Iterator<Item = (Kind, f64)> + use<> {
    let mut kinds: Vec<_> = round
        .members
        .iter()
        .map(|(&kind, &members)| (kind, members))
        .collect();
    kinds.sort_by(|left, right| right.1.total_cmp(&left.1));
    kinds.into_iter()
}

fn sum(round: &RoundPreview) -> f64 {
    round.members.values().sum()
}

fn total(round: &RoundPreview) -> String {
    format!("{}{}", qualifier(round), grouped(sum(round).round() as u64))
}

fn qualifier(round: &RoundPreview) -> &'static str {
    match round.end {
        RoundEnd::Cut(_) => "at least ",
        _ if round.varies => "≈ ",
        _ => "",
    }
}

fn amount(members: f64) -> String {
    match members {
        ..1.0 => decimal((members * 10.0).round() / 10.0),
        _ => grouped(members.round() as u64),
    }
}
