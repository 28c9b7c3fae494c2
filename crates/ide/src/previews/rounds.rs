//! Plays the first rounds of a part of the level, and puts what they spawned into words. Segments, uses, budgets and
//! played phases share it.

use std::collections::BTreeSet;

use wavesmith::authoring::{Blueprint, Count};
use wavesmith::{Kind, Level, Segment};
use wavesmith_sim::{RoundEnd, RoundPreview, SegmentPreview, Selection};

use super::counts::constant_count;
use crate::analysis::Analysis;
use crate::markup::words::{counted, decimal, grouped, listed};
use crate::markup::{HoverBuilder, code, sparkline};

/// The least effort for one round, however many share the total.
const LEAST_WORK: u64 = 800;

/// How much one hover or hint may play. It is counted, not timed, so the figures are the same on every machine.
pub(crate) struct Effort {
    rounds: u32,
    allowed: u64,
    pub spent: u64,
}

impl Effort {
    const HOVER_WORK: u64 = 160_000;
    const PHASE_STEPS_IN_A_UNIT: u64 = 8;

    pub(crate) fn for_hover() -> Self {
        Self {
            rounds: 10,
            allowed: Self::HOVER_WORK,
            spent: 0,
        }
    }

    pub(crate) fn for_hint(work: u64) -> Self {
        Self {
            rounds: 5,
            allowed: work.clamp(LEAST_WORK, Self::HOVER_WORK),
            spent: 0,
        }
    }

    pub(super) fn limit(&mut self, work: u64) {
        self.allowed = self.allowed.min(work);
    }

    /// One of so many equal parts, with which to play one round.
    pub(super) fn share(&self, among: usize) -> Self {
        Self {
            rounds: 1,
            allowed: (self.allowed / among.max(1) as u64).max(LEAST_WORK),
            spent: 0,
        }
    }

    /// How many steps a phase may be counted for without the simulator.
    pub(super) fn phase_steps(&self) -> usize {
        (self.allowed * Self::PHASE_STEPS_IN_A_UNIT) as usize
    }

    pub(super) fn spend_on_phase_steps(&mut self, steps: u64) {
        self.spent += steps / Self::PHASE_STEPS_IN_A_UNIT;
    }

    /// Counts the work of making a changed copy of a level.
    pub(super) fn spend_on_copy(&mut self, level: &Blueprint) {
        let parts =
            level.spawns.len() + level.phases.len() + level.segments.len() + level.kinds.len();
        self.spent += 8 * (parts + level.entries().count()) as u64;
    }
}

pub(super) struct Rounds<'a> {
    analysis: &'a Analysis,
    level: Level,
    /// Never empty.
    pub played: Vec<RoundPreview>,
    pub repeats: bool,
    has_more: bool,
}

/// How many rounds a segment has, or `u32::MAX` if that is not known or it has no last round.
pub(super) fn round_count(blueprint: &Blueprint, segment: Option<Segment>) -> u32 {
    let segment = segment.filter(|&it| blueprint.segments.has(it));
    match segment.and_then(|it| blueprint.rounds_of(it)) {
        None => 1,
        Some(Count::Exactly(count)) => constant_count(count).unwrap_or(u32::MAX).max(1),
        Some(Count::Endless) => u32::MAX,
    }
}

impl<'a> Rounds<'a> {
    /// Plays the first of `all` rounds.
    pub(super) fn play(
        analysis: &'a Analysis,
        preview: &SegmentPreview,
        selection: &Selection,
        all: u32,
        effort: &mut Effort,
    ) -> Self {
        let shown = all.min(effort.rounds);
        let each = (effort.allowed / u64::from(shown)).max(LEAST_WORK);
        let (mut played, mut spent) = (Vec::new(), 0);
        // A round takes up to twice its share, or more if one tick does.
        while played.len() < shown as usize && spent <= 2 * each * u64::from(shown) {
            let round = preview.play(selection, played.len() as u32 + 1, each);
            spent += round.work;
            played.push(round);
        }
        effort.spent += spent;
        Self {
            analysis,
            level: preview.level().clone(),
            repeats: all > 1,
            has_more: all as usize > played.len(),
            played,
        }
    }

    pub(super) fn first(&self) -> &RoundPreview {
        &self.played[0]
    }

    pub(super) fn is_empty(&self) -> bool {
        (self.played.iter()).all(|it| it.members.is_empty() && it.endless.is_empty())
    }

    /// `12 members`, or `about 12 members`, in the first round.
    pub(super) fn members(&self, about: &str) -> String {
        let about = if self.first().varies { about } else { "" };
        format!(
            "{about}{}",
            counted(sum(self.first()).round() as u64, "member")
        )
    }

    /// The words to put after a figure of the first round, if that was not played to its end.
    pub(super) fn counted_part(&self, start: u64) -> String {
        match self.first().end {
            RoundEnd::Cut(end) => format!(
                " in its first {}",
                self.analysis
                    .clock()
                    .rough_length(end.saturating_sub(start))
            ),
            _ => String::new(),
        }
    }

    pub(super) fn hint(&self) -> Option<String> {
        if self.is_empty() && !self.first().is_cut_short {
            return None;
        }
        if self.repeats {
            let totals: Vec<_> = self.played.iter().map(total).collect();
            let more = if self.has_more { ", …" } else { "" };
            return Some(format!("members by round: {}{more}", totals.join(", ")));
        }
        let round = self.first();
        let endless = round
            .endless
            .iter()
            .map(|&kind| format!("endless {}", self.name(kind)));
        let kinds = listed(self.counts(round).chain(endless), 4);
        // Without a sign, it would read as more of the declaration.
        let sign = if round.varies { "≈ " } else { "= " };
        (!kinds.is_empty()).then(|| format!("{sign}{kinds}{}", self.counted_part(0)))
    }

    /// The first round's members by kind.
    pub(super) fn kind_table(&self, out: &mut HoverBuilder) {
        if !self.first().members.is_empty() {
            let rows = by_count(self.first())
                .map(|(kind, members)| vec![self.name(kind).to_owned(), amount(members)]);
            out.table(&["Kind", "Members"], rows);
        }
    }

    pub(super) fn round_table(&self, out: &mut HoverBuilder) {
        let count = self.played.len() as u64;
        let first = if self.has_more { "first " } else { "" };
        out.paragraph(match count {
            1 => "**Its first round**".to_owned(),
            _ => format!("**Its {first}{}**", counted(count, "round")),
        });
        let sums: Vec<_> = self.played.iter().map(sum).collect();
        if sums.iter().any(|sum| *sum != sums[0]) {
            let bars: String = sparkline(&sums).chars().flat_map(|bar| [bar; 3]).collect();
            let (first, last) = (total(self.first()), total(&self.played[sums.len() - 1]));
            out.preformatted(&format!("{first} {bars} {last}"));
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

    /// The first round as two cells of a table: its members, and those by kind.
    pub(super) fn cells(&self) -> [String; 2] {
        [total(self.first()), listed(self.counts(self.first()), 5)]
    }

    /// Says what the figures leave out.
    pub(super) fn remarks(&self, out: &mut HoverBuilder) {
        let endless = BTreeSet::from_iter(self.played.iter().flat_map(|round| &round.endless));
        let endless = listed(endless.into_iter().map(|&kind| code(self.name(kind))), 6);
        if !endless.is_empty() {
            out.paragraph(format!(
                "On top of that comes an endless supply of {endless}."
            ));
        }
        if self.played.iter().any(|it| it.is_cut_short) {
            out.paragraph("The preview was cut short, since a full one would take too long. `wave sim` goes further.");
        }
    }

    /// `12 grunt`, the commonest first.
    fn counts(&self, round: &RoundPreview) -> impl Iterator<Item = String> {
        by_count(round).map(|(kind, members)| format!("{} {}", amount(members), self.name(kind)))
    }

    pub(super) fn name(&self, kind: Kind) -> &str {
        self.level.kind_name(kind)
    }
}

/// Says how a part was played. `how` starts the sentence.
pub(super) fn assumptions(out: &mut HoverBuilder, analysis: &Analysis, how: &str) {
    let signals = match analysis.blueprint().signals.is_empty() {
        true => "",
        false => ", with signals at their starting values",
    };
    out.paragraph(format!(
        "{how}, for a player who kills everything at once{signals}."
    ));
}

pub(super) fn by_count(round: &RoundPreview) -> impl Iterator<Item = (Kind, f64)> + use<> {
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
    let qualifier = match round.end {
        RoundEnd::Cut(_) => "at least ",
        _ if round.varies => "≈ ",
        _ => "",
    };
    format!("{qualifier}{}", grouped(sum(round).round() as u64))
}

fn amount(members: f64) -> String {
    match members {
        ..1.0 => decimal((members * 10.0).round() / 10.0),
        _ => grouped(members.round() as u64),
    }
}
