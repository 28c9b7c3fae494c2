//! Previews tables, entries and tags. A weight means little by itself, so this turns it into a share of the table and a
//! chance in each phase.

use wavesmith::authoring::preview::{self, Exclusion};
use wavesmith::authoring::{EntryDef, Item, TableId};
use wavesmith::{Entry, Phase, UNCAPPED};

use super::mix::EntryMix;
use super::phase_view::PhaseView;
use super::timeline::Timeline;
use crate::analysis::Analysis;
use crate::markup::words::{from_ratio, grouped, listed, percent};
use crate::markup::{HoverBuilder, MAX_ROWS, code};

/// Each entry's share of its table's weight. It is empty while one of the weights may have an error.
pub(crate) fn shares(analysis: &Analysis, table: usize) -> Vec<String> {
    let (entries, map) = (entries(analysis, table), analysis.map());
    let is_unreliable = |entry| {
        map.get(Item::Entry { table, entry })
            .is_none_or(|it| it.faulty && it.field("weight").is_none())
    };
    if (0..entries.len()).any(is_unreliable) {
        return Vec::new();
    }
    let plain = entries.iter().map(|entry| &entry.plain);
    let chances = preview::chances(plain, &Phase::new(0, u64::MAX, 0), UNCAPPED, u64::MAX);
    chances
        .into_iter()
        .map(|chance| percent(from_ratio(chance)))
        .collect()
}

pub(super) fn describe_table(out: &mut HoverBuilder, analysis: &Analysis, table: usize) {
    let shares = shares(analysis, table);
    if shares.is_empty() {
        return;
    }
    let rows = entries(analysis, table).iter().zip(shares);
    let rows = rows.map(|(entry, share)| {
        vec![
            entry.name.clone(),
            grouped(entry.plain.weight.into()),
            share,
            grouped(entry.plain.cost.into()),
        ]
    });
    out.table(&["Entry", "Weight", "Share", "Cost"], rows);
}

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, table: usize, place: usize) {
    let blueprint = analysis.blueprint();
    let (Some(entry), Some(share)) = (
        entries(analysis, table).get(place),
        shares(analysis, table).into_iter().nth(place),
    ) else {
        return;
    };
    out.paragraph(format!(
        "**{share}** of the weight of {}. The game knows it as id {}.",
        code(&blueprint.tables[TableId::from_index(table)].name),
        entry.plain.id
    ));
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
            "never: it only joins at {}",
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
