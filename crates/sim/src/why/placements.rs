//! Points at the `near` and `pick_spot` that leave a source without a spot.

use wavesmith::authoring::{Blueprint, Item, PickSpot, Placement, SpawnId};
use wavesmith::{Activity, Director, SpotSet};

use super::labels::Labels;
use super::{entries, item_of};

/// The most `near` fields that one answer quotes.
const MAX_QUOTED: usize = 4;

/// The placements that may apply to an activity's groups: its own, and then those of its tables and their entries.
fn all_of(level: &Blueprint, activity: Activity) -> Vec<(Item, &Placement)> {
    let own = match activity {
        Activity::Spawn { spawn, .. } => {
            Some(&level.spawns[SpawnId::from_index(spawn as usize)].placement)
        }
        Activity::Camp(camp) => Some(&level.camps[camp].placement),
        _ => None,
    };
    let mut all = Vec::from_iter(item_of(activity).zip(own));
    let mut tables = Vec::from_iter(entries::table_of(level, activity).map(|(table, _)| table));
    while let Some(id) = tables.pop() {
        let (table, def) = (id.index(), &level.tables[id]);
        all.push((Item::Table(table), &def.placement));
        for (entry, def) in def.entries.iter().enumerate() {
            all.push((Item::Entry { table, entry }, &def.placement));
            tables.extend(def.inner_table());
        }
    }
    all
}

/// Those that have a field, which is only the source's if that has it.
fn with_field(
    level: &Blueprint,
    activity: Activity,
    has: fn(&Placement) -> bool,
) -> Vec<(Item, &Placement)> {
    let mut all = all_of(level, activity);
    all.retain(|(_, placement)| has(placement));
    if all.first().map(|(item, _)| *item) == item_of(activity) {
        all.truncate(1);
    }
    all
}

fn bands(level: &Blueprint, activity: Activity) -> Vec<(Item, &Placement)> {
    with_field(level, activity, |it| it.near.is_some())
}

fn wants_vacant(level: &Blueprint, activity: Activity) -> Option<Item> {
    let rules = with_field(level, activity, |it| it.pick_spot.is_some());
    let (item, _) = rules
        .into_iter()
        .find(|(_, it)| it.pick_spot == Some(PickSpot::Vacant))?;
    Some(item)
}

/// What follows "waits for a spot: ".
pub(super) fn describe(director: &Director, activity: Activity) -> String {
    let level = director.level().blueprint();
    let sets = with_field(level, activity, |it| it.spots.is_some());
    // An entry keeps a set of the game's spots apart from its placement.
    let of_entries = all_of(level, activity)
        .into_iter()
        .filter_map(|(item, _)| match item {
            Item::Entry { table, entry } => {
                level.tables.as_slice()[table].entries[entry].plain.spots
            }
            _ => None,
        });
    let emptied = (sets
        .iter()
        .filter_map(|(_, it)| Some(level.spot_set(it.spots?))))
    .chain(of_entries.map(|set| SpotSet::from_index(set as usize)))
    .find(|&set| director.has_emptied(set));
    if let Some(set) = emptied {
        return format!(
            "the game has emptied `{}`",
            director.level().spot_set_name(set)
        );
    }
    let has_near = !bands(level, activity).is_empty();
    let why = match wants_vacant(level, activity) {
        _ if has_near && director.lacks_focus() => "it has a `near`, and the game has set no focus",
        None => "none is at the right distance from the focus",
        Some(_) if has_near => "none that is vacant is at the right distance from the focus",
        Some(_) => "none is vacant",
    };
    why.to_owned()
}

pub(super) fn add_labels(labels: &mut Labels<'_>, activity: Activity) {
    let (level, source) = (
        labels.query.director.level().blueprint(),
        labels.query.source,
    );
    let field = |item, name| source.item(item)?.field(name);
    for (item, placement) in bands(level, activity).into_iter().take(MAX_QUOTED) {
        labels.quote("it must be within", field(item, "near"));
        for end in placement
            .live_near
            .iter()
            .flat_map(|band| [&band.min, &band.max])
        {
            labels.values.involve(&end.ops);
        }
    }
    let vacant = wants_vacant(level, activity);
    labels.quote(
        "its spot must be",
        vacant.and_then(|item| field(item, "pick_spot")),
    );
}
