//! Shows what a budget is likely to buy. Dear kinds drop out as it shrinks, so the weights alone do not say, and the
//! simulator plays the spawn.

use wavesmith::Kind;
use wavesmith::authoring::{Cast, Expr, Item, Price, SpawnDef, SpawnId};
use wavesmith_sim::{SegmentPreview, Selection};

use super::rounds::{self, Effort, Rounds, by_count};
use crate::analysis::Analysis;
use crate::markup::HoverBuilder;
use crate::markup::words::{from_ratio, percent, roughly, separated};

/// A budget's mix is what is asked about, so it gets more seeds than a segment. A hint shows only whole members.
const HOVER_SEEDS: u64 = 200;
const HINT_SEEDS: u64 = 24;

struct Purchase<'a> {
    rounds: Rounds<'a>,
    prices: &'a [Price],
    budget: Option<f64>,
}

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, spawn: usize) {
    let Some(Purchase {
        rounds,
        prices,
        budget,
    }) = play(analysis, spawn, HOVER_SEEDS, &mut Effort::for_hover())
    else {
        return;
    };
    let mut headline = match budget {
        Some(budget) => format!(
            "**A budget of {} buys {}**",
            separated(budget),
            rounds.members("about ")
        ),
        None => format!("**Its budget buys {}**", rounds.members("about ")),
    };
    headline += &rounds.counted_part(0);
    if rounds.repeats {
        headline += " in round 1";
    }
    let change = budget
        .map(|it| it - spent(&rounds, prices))
        .filter(|_| !rounds.first().is_cut_short);
    if let Some(change) = change.filter(|&it| it >= 0.05) {
        let about = if rounds.first().varies { "about " } else { "" };
        headline += &format!(", and leaves {about}{}", roughly(change));
    }
    out.paragraph(headline + ".");
    price_table(out, &rounds, prices);
    if rounds.repeats {
        rounds.round_table(out);
    }
    rounds.remarks(out);
    rounds::assumptions(out, analysis, "Played by itself");
}

pub(crate) fn hint(analysis: &Analysis, spawn: usize, effort: &mut Effort) -> Option<String> {
    play(analysis, spawn, HINT_SEEDS, effort)?.rounds.hint()
}

pub(crate) fn is_budget(analysis: &Analysis, spawn: usize) -> bool {
    let def = analysis.blueprint().spawns.get(SpawnId::from_index(spawn));
    def.is_some_and(|it| it.spend.is_some())
}

/// What the first round bought, with the kinds that it never could.
pub(super) fn price_table(out: &mut HoverBuilder, rounds: &Rounds<'_>, prices: &[Price]) {
    let (all, round) = (spent(rounds, prices), rounds.first());
    let unbought = prices
        .iter()
        .filter(|it| !round.members.contains_key(&it.kind));
    let rows = by_count(round)
        .chain(unbought.map(|it| (it.kind, 0.0)))
        .map(|(kind, members)| {
            let price = price_of(prices, kind);
            let share = if all > 0.0 {
                members * price / all
            } else {
                0.0
            };
            vec![
                rounds.name(kind).to_owned(),
                separated(price),
                roughly(members),
                percent((share * 100.0).round() / 100.0),
            ]
        });
    out.table(&["Kind", "Price", "Members", "Of the spending"], rows);
}

/// The mean price of all that the first round bought.
pub(super) fn spent(rounds: &Rounds<'_>, prices: &[Price]) -> f64 {
    let members = rounds.first().members.iter();
    members
        .map(|(&kind, count)| count * price_of(prices, kind))
        .sum()
}

fn price_of(prices: &[Price], kind: Kind) -> f64 {
    let price = prices.iter().find(|it| it.kind == kind);
    price.map_or(0.0, |it| from_ratio(it.price))
}

fn play<'a>(
    analysis: &'a Analysis,
    spawn: usize,
    seeds: u64,
    effort: &mut Effort,
) -> Option<Purchase<'a>> {
    let (playable, model) = (analysis.playable()?, &analysis.compilation.internal);
    let SpawnDef {
        cast: Cast::Table(table),
        spend: Some(_),
        ..
    } = model.blueprint.spawns.get(SpawnId::from_index(spawn))?
    else {
        return None;
    };
    playable.part(model, Item::Table(table.index()))?;
    let Item::Spawn(index) = playable.part(model, Item::Spawn(spawn))? else {
        return None;
    };
    let (blueprint, id) = (playable.blueprint(model), SpawnId::from_index(index));
    effort.spend_on_copy(blueprint);
    let (preview, selection) = SegmentPreview::of_spawn(blueprint.clone(), id)?;
    let def = &blueprint.spawns[id];
    let budget = def.count.exact().and_then(Expr::as_constant);
    // A fixed budget buys the same in every round, unless its table changes.
    let all = match budget.is_some() && !super::counts::tables_read_round(blueprint) {
        true => 1,
        false => rounds::round_count(blueprint, selection.segment),
    };
    let selection = Selection { seeds, ..selection };
    Some(Purchase {
        rounds: Rounds::play(analysis, &preview, &selection, all, effort),
        prices: def.spend.as_deref()?,
        budget: budget.map(from_ratio),
    })
}
