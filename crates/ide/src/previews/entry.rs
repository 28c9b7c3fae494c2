//! Previews tables, entries and tags. A weight means little by itself, so this turns it into a share of the table and a
//! chance in each phase.

use wavesmith::Entry;
use wavesmith::authoring::preview::{self, Exclusion};
use wavesmith::authoring::{Contents, EntryDef, Item, Op, Pick, SquadMember, TableDef, TableId};

use super::formula;
use super::mix::EntryMix;
use super::phase_view::PhaseView;
use super::timeline::Timeline;
use crate::analysis::Analysis;
use crate::markup::words::{from_ratio, grouped, listed, percent, separated, shortened};
use crate::markup::{HoverBuilder, MAX_ROWS, code};

const MAX_CELL: usize = 40;

/// Each entry's share of its table's weight as the level starts. It is empty while one of the weights may have an error.
pub(crate) fn shares(analysis: &Analysis, table: usize) -> Vec<String> {
    let (entries, map) = (entries(analysis, table), analysis.map());
    let is_unreliable = |entry| {
        map.get(Item::Entry { table, entry })
            .is_none_or(|it| it.faulty && it.field("weight").is_none())
    };
    if (0..entries.len()).any(is_unreliable) {
        return Vec::new();
    }
    let weights: Vec<_> = entries
        .iter()
        .map(|it| starting_weight(analysis, it))
        .collect();
    let total: f64 = weights.iter().sum();
    let share = |weight: f64| percent(if total > 0.0 { weight / total } else { 0.0 });
    weights.into_iter().map(share).collect()
}

/// The words to put after a share, if the table's weights follow play.
pub(crate) fn share_suffix(table: &TableDef) -> &'static str {
    match table.entries.iter().any(|it| it.live_weight.is_some()) {
        true => " at first",
        false => "",
    }
}

fn starting_weight(analysis: &Analysis, entry: &EntryDef) -> f64 {
    match &entry.live_weight {
        Some(weight) => from_ratio(formula::starting_value(analysis, weight)).max(0.0),
        None => entry.plain.weight.into(),
    }
}

pub(super) fn describe_table(out: &mut HoverBuilder, analysis: &Analysis, table: usize) {
    let shares = shares(analysis, table);
    if shares.is_empty() {
        return;
    }
    let def = &analysis.blueprint().tables[TableId::from_index(table)];
    let suffix = share_suffix(def);
    let (weight, share) = (format!("Weight{suffix}"), format!("Share{suffix}"));
    let mut head = vec!["Entry", &weight, &share, "Cost"];
    let has_contents = def.entries.iter().any(|it| it.contents.is_some());
    let has_gates = def.entries.iter().any(|it| it.gate.is_some());
    head.extend(
        has_contents
            .then_some("Gives")
            .into_iter()
            .chain(has_gates.then_some("Only while")),
    );
    let rows = def
        .entries
        .iter()
        .zip(shares)
        .enumerate()
        .map(|(place, (entry, share))| {
            let least = if entry.contents.is_some() {
                "from "
            } else {
                ""
            };
            let cost = format!("{least}{}", grouped(entry.plain.cost.into()));
            let mut row = vec![
                entry.name.clone(),
                separated(starting_weight(analysis, entry)),
                share,
                cost,
            ];
            row.extend(
                has_contents
                    .then(|| shortened(&contents(analysis, entry).unwrap_or_default(), MAX_CELL)),
            );
            row.extend(has_gates.then(|| gate(analysis, table, place).unwrap_or_default()));
            row
        });
    out.table(&head, rows);
    match def.pick {
        Pick::Random => {}
        Pick::Shuffled => out
            .paragraph("It deals from a bag that has as many copies of each entry as its weight."),
        Pick::InTurn => {
            out.paragraph("It goes through the entries in order, each as often as its weight.")
        }
    }
}

/// What an entry gives, as `4 clot and 1 bloat` or `a pick from specials`.
fn contents(analysis: &Analysis, entry: &EntryDef) -> Option<String> {
    let blueprint = analysis.blueprint();
    let member = |it: &SquadMember| {
        let count = match it.count.ops[..] {
            [Op::Number(count)] => count.to_string(),
            [Op::Number(low), Op::Number(high), Op::DrawWhole] => format!("{low} to {high}"),
            _ => "some".to_owned(),
        };
        let kind = blueprint
            .kinds
            .get(blueprint.named_entries.get(it.entry)?.kind)?;
        Some(format!("{count} {}", kind.name))
    };
    Some(match &entry.contents {
        None => blueprint.kinds.get(entry.kind)?.name.clone(),
        Some(Contents::Table(table)) => {
            format!("a pick from {}", blueprint.tables.get(*table)?.name)
        }
        Some(Contents::Squad(squad)) => listed(squad.iter().filter_map(member), 6),
    })
}

/// An entry's `while`, as it is written.
fn gate(analysis: &Analysis, table: usize, entry: usize) -> Option<String> {
    let at = analysis
        .map()
        .get(Item::Entry { table, entry })?
        .field("while")?;
    Some(shortened(analysis.sources.slice(at), MAX_CELL))
}

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, table: usize, place: usize) {
    let blueprint = analysis.blueprint();
    let (Some(entry), Some(share)) = (
        entries(analysis, table).get(place),
        shares(analysis, table).into_iter().nth(place),
    ) else {
        return;
    };
    let def = &blueprint.tables[TableId::from_index(table)];
    let gives = match entry.contents.as_ref().and(contents(analysis, entry)) {
        Some(contents) => format!("It gives {}.", code(&contents)),
        None => format!("The game knows it as id {}.", entry.plain.id),
    };
    out.paragraph(format!(
        "**{share}** of the weight of {}{}. {gives}",
        code(&def.name),
        share_suffix(def)
    ));
    if let Some(gate) = gate(analysis, table, place) {
        out.add_line(format!("It is only picked while {}.", code(&gate)));
    }
    // The chances of such a table change as the level plays.
    if def.is_scripted() {
        return;
    }
    let mut rows = Vec::new();
    for timeline in Timeline::all(analysis) {
        for view in PhaseView::all(&timeline)
            .filter(|it| it.is_timed() && it.table().is_some() && it.phase.table as usize == table)
        {
            let chance = if rows.len() < MAX_ROWS {
                chance(&view, &entry.plain, place)
            } else {
                String::new()
            };
            rows.push(vec![view.name.to_owned(), chance]);
        }
    }
    if !rows.is_empty() {
        out.table(&["In phase", "Its chance at each spawn"], rows);
    }
}

pub(crate) fn describe_tag(out: &mut HoverBuilder, analysis: &Analysis, bit: usize) {
    let has_tag = |entry: &&EntryDef| {
        let tags = entry.plain.tags.checked_shr(bit as u32);
        tags.is_some_and(|tags| tags & 1 == 1)
    };
    let tagged = analysis.blueprint().entries().filter(has_tag);
    let tagged = listed(tagged.map(|entry| code(&entry.name)), MAX_ROWS);
    if !tagged.is_empty() {
        out.paragraph(format!("It is on {tagged}."));
    }
}

fn chance(view: &PhaseView<'_>, entry: &Entry, place: usize) -> String {
    let mix = EntryMix::of(view);
    let share = mix
        .as_ref()
        .and_then(|mix| Some((mix, mix.entries.iter().find(|it| it.place == place)?)));
    if let Some((mix, share)) = share {
        return mix.chance_in_words(view, share);
    }
    match preview::exclusion(entry, &view.for_picking(), view.cap()) {
        Some(Exclusion::NoWeight) => "never: its weight is 0".to_owned(),
        Some(Exclusion::Tags) => "never: it has none of the phase's tags".to_owned(),
        Some(Exclusion::TooLate) => format!(
            "never: it can only be picked from {}",
            view.clock().length(entry.from)
        ),
        Some(Exclusion::TooCostly { footprint }) => {
            format!("never: it costs {footprint}, and the cap is {}", view.cap())
        }
        None => "never".to_owned(),
    }
}

fn entries(analysis: &Analysis, table: usize) -> &[EntryDef] {
    let table = analysis.blueprint().tables.get(TableId::from_index(table));
    table.map_or(&[], |table| &table.entries)
}
