//! Gathers a group's placement from its source, its entries and their tables.

use crate::base::EntryIndex;
use crate::model::{Band, PickSpot, Placement};
use crate::places::{Layout, SpotOwner, SpotRule};
use crate::play::members::roster::Origin;
use crate::play::script::before_group;
use crate::play::script::frame::Frame;
use crate::play::script::read::GroupField;
use crate::play::{CompiledLevel, DirectorRef};

/// What a source itself says of where its next group goes. `level` is the director's.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn of_source<'a>(
    level: &'a CompiledLevel,
    director: DirectorRef<'_>,
    origin: Origin,
) -> Layout<'a> {
    let (spawns, top_level) = (&director.state.spawns, Frame::level());
    let (mut layout, placement, owner, frame) = match origin {
        Origin::Run { slot, .. } => {
            let run = &spawns[slot];
            (
                spawns.layout(level, slot),
                &level.def.spawns[run.spawn].placement,
                SpotOwner::Spawn(run.spawn),
                &run.frame,
            )
        }
        Origin::Camp { camp, .. } => {
            let placement = &level.def.camps[camp].placement;
            (
                Layout::of(placement),
                placement,
                SpotOwner::Camp(camp),
                &top_level,
            )
        }
        Origin::Phase { .. } | Origin::Adopted { .. } | Origin::Unknown => {
            return Layout::default();
        }
    };
    if level.has_placement_rules {
        if placement.live_near.is_some() {
            layout.site.near = read_near(director, placement, frame, director.engine.next_group);
        }
        layout.site.rule = placement.pick_spot.map(|pick| SpotRule { owner, pick });
    }
    layout
}

/// Fills in what the source's layout lacks, except the shape. `group` is the group's number.
#[inline]
pub(super) fn of_pick<'a>(
    director: DirectorRef<'_>,
    own: Layout<'a>,
    via: &[EntryIndex],
    entry: EntryIndex,
    group: u32,
) -> Layout<'a> {
    if director.level.has_placement_rules {
        along_path(director, own, via, entry, group)
    } else {
        own.or(&director.level.tables.entries[entry].placement)
    }
}

fn along_path<'a>(
    director: DirectorRef<'_>,
    mut layout: Layout<'a>,
    via: &[EntryIndex],
    entry: EntryIndex,
    group: u32,
) -> Layout<'a> {
    for &entry in [entry].iter().chain(via.iter().rev()) {
        let it = &director.level.tables.entries[entry];
        layout.site.near = layout
            .site
            .near
            .or_else(|| read_near(director, &it.placement, &Frame::level(), group));
        layout.site.rule = layout.site.rule.or(it.spot_rule);
        layout = layout.or(&it.placement);
    }
    // `near` alone means anywhere on the ground, so there are no spots to go through.
    let is_anywhere = layout.site.spots.is_none() && layout.site.near.is_some();
    layout
        .site
        .rule
        .take_if(|rule| rule.pick == PickSpot::Random || is_anywhere);
    layout
}

/// The same layout, with the entry's shape if the source has none: for a group that is all of one pick.
pub(super) fn with_shape_of<'a>(
    level: &'a CompiledLevel,
    entry: EntryIndex,
    mut layout: Layout<'a>,
) -> Layout<'a> {
    layout.shape = layout
        .shape
        .or(level.tables.entries[entry].placement.shape.as_ref());
    layout
}

fn read_near(
    director: DirectorRef<'_>,
    placement: &Placement,
    frame: &Frame,
    group: u32,
) -> Option<Band> {
    let Some(live) = &placement.live_near else {
        return placement.near;
    };
    let mut stream = GroupField::Near.stream(director, group);
    let [min, max] = [&live.min, &live.max].map(|end| {
        let value = before_group::read(director, end, frame, &mut stream);
        value.round().clamp(0, u32::MAX.into()) as u32
    });
    placement.near.map(|band| Band { min, max, ..band })
}
