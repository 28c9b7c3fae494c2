//! Which `with` blocks apply to an order, and the values that they read for it.

use super::details::{self, Details, DetailsId, WithChain};
use super::roster::Origin;
use crate::base::random::Stream;
use crate::base::{EntryIndex, IdVec, Ratio, Segment, WithId};
use crate::model::{Blueprint, Contents, Expr, WithRef, WithStep};
use crate::play::script::frame::Frame;
use crate::play::script::read::GroupField;
use crate::play::script::{before_group, segments};
use crate::play::{DirectorMut, DirectorRef};

#[derive(Debug, Default)]
pub(crate) struct WithsPlan {
    /// Where each block's values begin among all that were read as their owners started.
    first_values: IdVec<WithId, usize>,
    pub value_count: usize,
    /// Whether each block has a property that is drawn for each order.
    draws: IdVec<WithId, bool>,
    /// The most values in one chain.
    pub(super) most_values: usize,
}

impl WithsPlan {
    pub fn new(def: &Blueprint) -> Self {
        let mut value_count = 0;
        let first_values = def.withs.map(|with| {
            value_count += with.values.len();
            value_count - with.values.len()
        });
        let most = |withs: &mut dyn Iterator<Item = Option<WithId>>| {
            withs
                .flatten()
                .map(|it| def.withs[it].values.len())
                .max()
                .unwrap_or(0)
        };
        let of_spawns = def
            .spawns
            .iter()
            .map(|it| it.values.len())
            .max()
            .unwrap_or(0);
        let of_others = most(
            &mut def
                .phases
                .iter()
                .map(|it| it.with)
                .chain(def.camps.iter().map(|it| it.with)),
        );
        Self {
            first_values,
            value_count,
            draws: def
                .withs
                .map(|with| with.properties.iter().any(|it| it.value.is_drawn())),
            most_values: (Contents::MAX_PATH + 1) * most(&mut def.entries().map(|it| it.with))
                + of_spawns.max(of_others)
                + most(&mut def.segments.iter().map(|it| it.with))
                + most(&mut [def.with].into_iter()),
        }
    }

    pub fn range(&self, def: &Blueprint, with: WithId) -> core::ops::Range<usize> {
        self.first_values[with]..self.first_values[with] + def.withs[with].values.len()
    }
}

/// Reads the values that are not live, as the level, a segment or a phase starts.
#[inline]
pub(crate) fn start(director: &mut DirectorMut<'_>, with: Option<WithId>, frame: &Frame) {
    let (level, Some(with)) = (director.level, with) else {
        return;
    };
    for (place, value) in level
        .withs
        .range(&level.def, with)
        .zip(&level.def.withs[with].values)
    {
        if !value.is_live() {
            director.state.with_values[place] = director.read(value, frame);
        }
    }
}

/// The blocks that apply to an order, in order, each with the field whose stream it draws from.
fn chain<'a>(
    director: DirectorRef<'a>,
    origin: Origin,
    via: &'a [EntryIndex],
    entry: EntryIndex,
) -> impl Iterator<Item = (WithRef, GroupField)> + 'a {
    let (level, def) = (director.level, &director.level.def);
    let entries = [entry].into_iter().chain(via.iter().rev().copied());
    let of_entries = entries
        .filter_map(move |it| level.entry_def(it)?.with)
        .map(|it| (WithRef::Listed(it), GroupField::EntryWith));
    let of_source = match origin {
        Origin::Run { slot, .. } => Some(WithRef::Spawn(director.state.spawns[slot].spawn)),
        Origin::Phase { phase, .. } => def.phases[phase].with.map(WithRef::Listed),
        Origin::Camp { camp, .. } => def.camps[camp].with.map(WithRef::Listed),
        Origin::Adopted { .. } | Origin::Unknown => None,
    };
    let of_segment = origin
        .owner(director)
        .segment
        .filter(|_| !matches!(origin, Origin::Adopted { .. }))
        .and_then(|it| def.segments[it].with);
    let shared = [
        of_source.map(|it| (it, GroupField::SourceWith)),
        of_segment.map(|it| (WithRef::Listed(it), GroupField::SegmentWith)),
        def.with
            .map(|it| (WithRef::Listed(it), GroupField::LevelWith)),
    ];
    of_entries.chain(shared.into_iter().flatten())
}

/// Whether a block other than a spawn's own draws a property for each order.
#[inline]
pub(crate) fn draws_for_each(
    director: DirectorRef<'_>,
    origin: Origin,
    via: &[EntryIndex],
    entry: EntryIndex,
) -> bool {
    let draws = &director.level.withs.draws;
    !draws.is_empty()
        && chain(director, origin, via, entry)
            .any(|(with, _)| matches!(with, WithRef::Listed(it) if draws[it]))
}

/// Stores an order's details. Its values are yet to be filled in.
pub(super) fn add_details(
    director: &mut DirectorMut<'_>,
    mut details: Details,
    origin: Origin,
    entry: EntryIndex,
) -> DetailsId {
    let (mut steps, mut first_value) = (WithChain::default(), 0);
    for (with, _) in chain(director.view(), origin, &details.via, entry) {
        steps.push(WithStep { with, first_value });
        first_value += with.values(&director.level.def).len() as u32;
    }
    details.chain = steps;
    director.state.details.push(director.level, details)
}

/// Where a new order's values come from.
#[derive(Clone, Copy)]
pub(crate) struct ValueSource {
    /// The number of its group.
    pub group: u32,
    /// An earlier order whose values it shares, and that order's entry.
    pub earlier: Option<(DetailsId, EntryIndex)>,
}

/// Stores the details of a new order, with its values.
pub(crate) fn add_order(
    director: &mut DirectorMut<'_>,
    details: Details,
    origin: Origin,
    entry: EntryIndex,
    source: ValueSource,
) -> DetailsId {
    details::collect_unused(director.state);
    let id = add_details(director, details, origin, entry);
    read_values(director, id, origin, entry, source);
    id
}

pub(super) fn read_values(
    director: &mut DirectorMut<'_>,
    id: DetailsId,
    origin: Origin,
    entry: EntryIndex,
    source: ValueSource,
) {
    let (level, details) = (director.level, director.state.details[id]);
    let earlier = source
        .earlier
        .map(|(id, entry)| (id, director.state.details[id], entry));
    for (index, step) in details.chain.iter().enumerate() {
        let Some((_, field)) = chain(director.view(), origin, &details.via, entry).nth(index)
        else {
            break;
        };
        let shared = earlier.and_then(|(id, it, its_entry)| {
            let is_shared =
                field != GroupField::EntryWith || (it.via, its_entry) == (details.via, entry);
            Some((
                id,
                it.chain
                    .iter()
                    .find(|it| is_shared && it.with == step.with)?
                    .first_value as usize,
            ))
        });
        let (frame, exprs) = (
            frame_of(director.view(), origin, field),
            step.with.values(&level.def),
        );
        let mut stream = match exprs.iter().any(Expr::draws) {
            true => field.stream(director.view(), source.group),
            false => Stream::default(),
        };
        // The game may adopt before the level has read anything.
        let is_per_group = !director.state.begun
            || field == GroupField::EntryWith
            || (field == GroupField::SourceWith && matches!(origin, Origin::Camp { .. }));
        for (place, expr) in exprs.iter().enumerate() {
            let (view, state) = (director.view(), &*director.state);
            let value: Ratio = match (shared, step.with, origin) {
                (Some((earlier, first)), ..) => state.details.values(level, earlier)[first + place],
                (_, WithRef::Listed(with), _) if !is_per_group && !expr.is_live() => {
                    state.with_values[level.withs.first_values[with] + place]
                }
                (_, WithRef::Spawn(_), Origin::Run { slot, .. }) if !expr.is_live() => {
                    state.spawns.values(level, slot)[place]
                }
                _ => before_group::read(view, expr, &frame, &mut stream),
            };
            director.state.details.values_mut(level, id)[step.first_value as usize + place] = value;
        }
    }
}

fn frame_of(director: DirectorRef<'_>, origin: Origin, field: GroupField) -> Frame {
    let running = |segment: Option<Segment>| {
        (segment == director.state.segments.current).then(|| segments::frame(director, segment))
    };
    let of_owner = origin
        .owner(director)
        .segment
        .and_then(|it| running(Some(it)));
    match (field, origin) {
        (GroupField::SourceWith, Origin::Run { slot, .. }) => director.state.spawns[slot].frame,
        (GroupField::SegmentWith, Origin::Run { slot, .. }) => {
            of_owner.unwrap_or(director.state.spawns[slot].frame)
        }
        (GroupField::SourceWith | GroupField::SegmentWith, _) => of_owner.unwrap_or(Frame::level()),
        _ => Frame::level(),
    }
}
