//! Previews a phase whose rate, picks or prices follow play. No formula gives its totals, so the simulator plays it.

use wavesmith::authoring::{Item, PhaseId, Price};
use wavesmith_sim::{SegmentPreview, Selection};

use super::budget;
use super::phase_view::PhaseView;
use super::rounds::{self, Effort, Rounds};
use crate::markup::words::roughly;
use crate::markup::{HoverBuilder, capitalised};

/// A rate that follows `time` is worked out on every tick, which is too slow for ten minutes after every keystroke.
const HINT_WORK: u64 = 16_000;

struct Played<'a> {
    rounds: Rounds<'a>,
    prices: Option<&'a [Price]>,
    /// The words after its total that say how much of it was counted.
    part: String,
}

impl Played<'_> {
    fn total(&self) -> String {
        let Self {
            rounds,
            prices,
            part,
        } = self;
        let round = if rounds.repeats { " in round 1" } else { "" };
        let price = prices.map(|it| {
            format!(
                ", for a total price of {}",
                roughly(budget::spent(rounds, it))
            )
        });
        format!(
            "**{}**{part}{round}{}.",
            capitalised(&rounds.members("about ")),
            price.unwrap_or_default()
        )
    }
}

pub(super) fn describe(out: &mut HoverBuilder, view: &PhaseView<'_>) {
    let Some(played) = play(view, &mut Effort::for_hover()) else {
        return;
    };
    out.add_line(played.total());
    let Played { rounds, prices, .. } = played;
    match prices {
        Some(prices) => budget::price_table(out, &rounds, prices),
        None => rounds.kind_table(out),
    }
    rounds.remarks(out);
    rounds::assumptions(out, view.timeline.analysis, "Played by itself");
}

/// Only the first line of [`describe`].
pub(crate) fn total(out: &mut HoverBuilder, view: &PhaseView<'_>) {
    if let Some(played) = play(view, &mut Effort::for_hover()) {
        out.paragraph(played.total());
    }
}

pub(super) fn hint(view: &PhaseView<'_>, effort: &mut Effort) -> Option<String> {
    effort.limit(HINT_WORK);
    let Played { rounds, part, .. } = play(view, effort)?;
    Some(rounds.members("≈ ") + &part)
}

fn play<'a>(view: &PhaseView<'a>, effort: &mut Effort) -> Option<Played<'a>> {
    let analysis = view.timeline.analysis;
    let (playable, model) = (analysis.playable()?, &analysis.compilation.internal);
    playable.part(model, Item::Table(view.def.table().index()))?;
    let Item::Phase(index) = playable.part(model, view.item())? else {
        return None;
    };
    let (blueprint, id) = (playable.blueprint(model), PhaseId::from_index(index));
    effort.spend_on_copy(blueprint);
    let (preview, selection) = SegmentPreview::of_phase(blueprint.clone(), id)?;
    let all = rounds::round_count(blueprint, selection.segment);
    let selection = Selection {
        horizon: view.ticks().end,
        ..selection
    };
    let mut one_round = effort.share(1);
    let rounds = Rounds::play(analysis, &preview, &selection, all, &mut one_round);
    effort.spent += one_round.spent;
    let is_partial = view.is_open() || rounds.first().is_cut_short;
    Some(Played {
        part: if is_partial {
            rounds.counted_part(view.phase.start)
        } else {
            String::new()
        },
        prices: blueprint.phases[id].spend.as_deref(),
        rounds,
    })
}
