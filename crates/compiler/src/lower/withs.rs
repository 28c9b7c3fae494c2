//! `with` blocks. Each is lowered after those that apply before it, so that `base` knows the units of their properties.

use wavesmith::authoring::{Scope, WithDef, WithId};
use wavesmith::{Kind, Segment};

use super::kinds::check_overridden_types;
use super::properties::{Formulas, WrittenProperty, lower_properties, misspelt_property};
use super::{Body, Context};
use crate::Code;
use crate::eval::Layer;
use crate::report::Reports;
use crate::resolve::Item;
use crate::vocabulary::ReadAt;

/// The most kinds that a `with` is compared with.
const MAX_COMPARED: usize = 16;

/// Whose `with` it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Entry,
    Spawn,
    Phase,
    Camp,
    Segment,
    Level,
}

/// `kinds` are those that it applies to, or empty if they are not known.
pub(super) fn lower_with<'a>(
    cx: &mut Context<'a>,
    item: &'a Item<'a>,
    owner: Owner,
    kinds: &[Kind],
) -> WithDef {
    let (layer, read) = match owner {
        Owner::Entry => (Layer::Entry, ReadAt::EachGroup),
        Owner::Spawn => (Layer::Source, ReadAt::SpawnStart),
        Owner::Phase => (Layer::Source, ReadAt::PhaseStart),
        Owner::Camp => (Layer::Source, ReadAt::EachGroup),
        Owner::Segment => (Layer::Segment, ReadAt::SegmentStart),
        Owner::Level => (Layer::Level, ReadAt::LevelStart),
    };
    let mut values = Vec::new();
    let formulas = Formulas::InPlay(&mut values, read.or_live(ReadAt::EachGroup));
    cx.eval.bases.layer = Some(layer);
    let mut written = lower_properties(cx, &item.block, formulas);
    cx.eval.bases.layer = None;
    written.retain(|it| it.is_complete);

    check_names(cx, &written, &kinds[..kinds.len().min(MAX_COMPARED)]);
    for it in &written {
        cx.eval
            .bases
            .note(it.name, &it.property.value, layer, it.key);
    }
    WithDef {
        values,
        properties: written.into_iter().map(|it| it.property).collect(),
    }
}

/// Adds the `with` of an entry, phase or camp to the level, if it has one that changes anything.
pub(super) fn add_with<'a>(
    cx: &mut Context<'a>,
    body: &Body<'a>,
    owner: Owner,
    kinds: &[Kind],
) -> Option<WithId> {
    let item = body.single(&mut cx.eval, "with")?;
    let with = lower_with(cx, item, owner, kinds);
    cx.level.add_with(with)
}

/// Lowers the `with` of each segment and of the level, once every source has been.
pub(super) fn lower_outer_withs<'a>(cx: &mut Context<'a>, top: &Body<'a>) {
    for (segment, item) in std::mem::take(&mut cx.segment_withs) {
        let with = cx.in_scope(Scope::Segment(segment), |cx| {
            lower_with(cx, item, Owner::Segment, &[])
        });
        let with = cx.level.add_with(with);
        cx.level.set_with(Some(segment), with);
    }
    let with = add_with(cx, top, Owner::Level, &[]);
    cx.level.set_with(None, with);
}

/// Leaves a segment's `with` for [`lower_outer_withs`].
pub(super) fn defer_with<'a>(cx: &mut Context<'a>, segment: Segment, body: &Body<'a>) {
    let item = body.single(&mut cx.eval, "with");
    cx.segment_withs.extend(item.map(|item| (segment, item)));
}

fn check_names(cx: &mut Context<'_>, written: &[WrittenProperty<'_>], kinds: &[Kind]) {
    let Context { eval, level, .. } = cx;
    let kinds: Vec<_> = kinds.iter().map(|&kind| level.kind(kind)).collect();
    let values = written.iter().map(|it| (&it.property, it.node));
    check_overridden_types(eval, values, &kinds);
    for it in written {
        let known: Vec<_> = kinds
            .iter()
            .map(|kind| eval.speller.affordable(&kind.properties))
            .collect();
        // If the budget cut a list short, the name may be in the rest of it.
        let is_complete = eval.speller.can_afford_more();
        let known = known.iter().flat_map(|it| *it).filter(|_| is_complete);
        let known = known.map(|property| property.name.as_str());
        let is_new_to_the_level = kinds.is_empty() && !eval.bases.has(it.name);
        let of_level = eval.bases.names().filter(|_| is_new_to_the_level);
        let candidates: Vec<&str> = known.clone().chain(Vec::from_iter(of_level)).collect();
        if it.name == "cost" {
            let warning =
                Code::NoEffect.warning(it.key, "`with` does not change what a member costs");
            let help =
                "declare a kind with that `cost`, as in `kind big_grunt extends grunt { cost: 3 }`";
            eval.report(warning.with_help(help));
        } else if known.clone().all(|known| known != it.name)
            && let Some(meant) =
                (eval.speller.surely(it.name, candidates.iter().copied())).or_else(|| {
                    // A `with` is there to change what the kinds have, so even a short word that is new is suspect.
                    let unwritten = candidates
                        .iter()
                        .copied()
                        .filter(|name| written.iter().take(64).all(|it| it.name != *name));
                    let is_new = !eval.bases.has(it.name);
                    is_new
                        .then(|| eval.speller.one_letter_from(it.name, unwritten))
                        .flatten()
                })
        {
            eval.report(misspelt_property(it.name, it.key, meant));
        }
    }
}
