//! Shows what a `use` spawns with its arguments, since its template may be in another file and says it only in
//! parameters.

use wavesmith::Segment;
use wavesmith::authoring::{Cast, Count, Item, PhaseId, SpawnId};
use wavesmith_compiler::internal::UseId;
use wavesmith_sim::Selection;

use super::rounds::{self, Effort, Rounds};
use super::segment;
use crate::analysis::Analysis;
use crate::markup::words::{counted, from_ratio, separated, shortened};
use crate::markup::{HoverBuilder, capitalised};
use crate::templates::Place;

const MAX_CELL: usize = 60;
/// How much of a use at the top level is looked at.
const TOP_LEVEL_SECONDS: u64 = 600;

pub(crate) fn describe(out: &mut HoverBuilder, analysis: &Analysis, id: UseId) {
    let parts = analysis.uses().all_parts(id);
    let segments = segments(analysis, &parts);
    if !segments.is_empty() {
        out.paragraph(format!("**{}**", counted(segments.len() as u64, "segment")));
        segment::table(out, analysis, &segments);
        return rounds::assumptions(out, analysis, "Each is played by itself");
    }
    let Some(rounds) =
        play(analysis, id, &parts, &mut Effort::for_hover()).filter(|it| !it.is_empty())
    else {
        return written_out(out, analysis, &parts);
    };
    if rounds.repeats {
        rounds.round_table(out);
    } else {
        out.paragraph(format!(
            "**{}**{}.",
            capitalised(&rounds.members("about ")),
            rounds.counted_part(0)
        ));
        rounds.kind_table(out);
    }
    rounds.remarks(out);
    written_out(out, analysis, &parts);
    rounds::assumptions(out, analysis, "Played where it stands");
}

/// `None` also for a use that is all that its segment spawns, since the segment's own hint says the same.
pub(crate) fn hint(analysis: &Analysis, id: UseId, effort: &mut Effort) -> Option<String> {
    let parts = analysis.uses().all_parts(id);
    effort.spent += parts.len() as u64;
    let segments = segments(analysis, &parts);
    if let [only] = segments[..] {
        return segment::hint(analysis, only, effort);
    }
    if !segments.is_empty() {
        let totals = segments.iter().take(5).map(|&it| {
            let mut share = effort.share(segments.len().min(5));
            let [total, _] = segment::play(analysis, it, &mut share)?.cells();
            effort.spent += share.spent;
            Some(total)
        });
        let totals = totals.collect::<Option<Vec<_>>>()?.join(", ");
        let more = if segments.len() > 5 { ", …" } else { "" };
        return Some(format!("members by segment: {totals}{more}"));
    }
    let (own, blueprint) = (
        select(analysis, id, &parts)?,
        analysis.playable()?.preview.level().blueprint(),
    );
    let whole = own.segment.map(|it| Selection::segment(blueprint, it));
    if whole.is_some_and(|it| (it.spawns, it.phases) == (own.spawns, own.phases)) {
        return None;
    }
    play(analysis, id, &parts, effort)
        .filter(|it| !it.is_empty())?
        .hint()
}

/// The segments among `parts` that are not inside another of them.
fn segments(analysis: &Analysis, parts: &[Item]) -> Vec<usize> {
    let segments = parts.iter().filter_map(|part| match *part {
        Item::Segment(index) => Some((
            index,
            analysis.blueprint().segments.as_slice().get(index)?.outer,
        )),
        _ => None,
    });
    let is_ours = |outer: Segment| parts.binary_search(&Item::Segment(outer.index())).is_ok();
    segments
        .filter_map(|(index, outer)| (!outer.is_some_and(is_ours)).then_some(index))
        .collect()
}

/// The spawns and phases of a use, in the playable level. `None` if it has none.
fn select(analysis: &Analysis, id: UseId, parts: &[Item]) -> Option<Selection> {
    let (playable, model) = (analysis.playable()?, &analysis.compilation.internal);
    let place = Some(Place::of_use(analysis, id)).filter(|it| playable.is_complete(it.at))?;
    let mut selection = Selection::within(None);
    match place
        .segment(analysis)
        .map(|it| playable.part(model, Item::Segment(it)))
    {
        Some(Some(Item::Segment(index))) => selection.segment = Some(Segment::from_index(index)),
        Some(_) => return None,
        None => selection.horizon = analysis.clock().ticks(TOP_LEVEL_SECONDS),
    }
    for &part in parts
        .iter()
        .filter(|it| matches!(it, Item::Spawn(_) | Item::Phase(_)))
    {
        match playable.part(model, part)? {
            Item::Spawn(index) => selection.spawns.insert(SpawnId::from_index(index)),
            Item::Phase(index) => selection.phases.insert(PhaseId::from_index(index)),
            _ => return None,
        };
    }
    (!selection.spawns.is_empty() || !selection.phases.is_empty()).then_some(selection)
}

fn play<'a>(
    analysis: &'a Analysis,
    id: UseId,
    parts: &[Item],
    effort: &mut Effort,
) -> Option<Rounds<'a>> {
    let (playable, selection) = (analysis.playable()?, select(analysis, id, parts)?);
    let all = rounds::round_count(
        playable.blueprint(&analysis.compilation.internal),
        selection.segment,
    );
    Some(Rounds::play(
        analysis,
        &playable.preview,
        &selection,
        all,
        effort,
    ))
}

/// Lists its sources with the arguments filled in. Unlike playing, this reaches a boss's stages and rules that wait for
/// the game.
fn written_out(out: &mut HoverBuilder, analysis: &Analysis, parts: &[Item]) {
    let is_sound = |part: &&Item| analysis.map().get(**part).is_some_and(|it| !it.faulty);
    let lines = parts
        .iter()
        .filter(is_sound)
        .filter_map(|&part| line(analysis, part));
    let rows: Vec<_> = lines.map(|it| vec![shortened(&it, MAX_CELL)]).collect();
    if !rows.is_empty() {
        out.table(&["With these arguments, it has"], rows);
    }
}

fn line(analysis: &Analysis, part: Item) -> Option<String> {
    let blueprint = analysis.blueprint();
    let table_name = |id| blueprint.tables.get(id).map(|it| &it.name);
    let mapped = analysis.map().get(part)?;
    Some(match part {
        Item::Spawn(index) => {
            let def = blueprint.spawns.as_slice().get(index)?;
            let count = match &def.count {
                Count::Endless => "endless".to_owned(),
                Count::Exactly(count) => match count.as_constant() {
                    Some(count) => separated(from_ratio(count)),
                    None => {
                        crate::templates::with_arguments(analysis, mapped, mapped.field("count")?)
                    }
                },
            };
            let source = match &def.cast {
                Cast::Table(table) => format!("from {}", table_name(*table)?),
                Cast::Named(entries) => {
                    let name = |&it| {
                        Some(
                            blueprint
                                .kinds
                                .get(blueprint.named_entries.get(it)?.kind)?
                                .name
                                .as_str(),
                        )
                    };
                    match &entries.iter().map(name).collect::<Option<Vec<_>>>()?[..] {
                        [only] => (*only).to_owned(),
                        several => format!("[{}]", several.join(", ")),
                    }
                }
            };
            format!(
                "spawn {count} {source}{}",
                if def.spend.is_some() {
                    ", as a budget"
                } else {
                    ""
                }
            )
        }
        Item::Phase(index) => {
            let def = blueprint.phases.as_slice().get(index)?;
            format!("phase {}, from {}", def.name, table_name(def.table())?)
        }
        Item::Camp(index) => {
            let def = blueprint.camps.as_slice().get(index)?;
            format!(
                "camp {}, with {} from {}",
                def.name,
                counted(def.slots.into(), "group"),
                table_name(def.table)?
            )
        }
        Item::Entry { table, entry } => {
            let table = blueprint.tables.as_slice().get(table)?;
            format!("entry {} of {}", table.entries.get(entry)?.name, table.name)
        }
        _ => return None,
    })
}
