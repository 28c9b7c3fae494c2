//! Which `spots`, `near`, `spread`, shape and `pick_spot` apply to a member.

use wavesmith::authoring::{
    Band, LiveBand, PickSpot, Placement, Shape, SpawnId, SpotsRef, TableId,
};

use crate::reference::members::Origin;
use crate::reference::script::eval::{self, Dice, GroupField};
use crate::reference::script::visit::{LEVEL, VisitId};
use crate::reference::world::World;

/// The block in which a `pick_spot` is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpotOwner {
    Spawn(SpawnId),
    Camp(usize),
    Entry(usize),
    Table(TableId),
}

#[derive(Clone, Default)]
pub struct Site {
    pub spots: Option<SpotsRef>,
    pub near: Option<Band>,
    live_near: Option<LiveBand>,
    pub spread: Option<[i32; 3]>,
    pub shape: Option<Shape>,
    pick_spot: Option<(PickSpot, SpotOwner)>,
}

impl Site {
    pub fn of(placement: &Placement, owner: SpotOwner) -> Self {
        Self {
            spots: placement.spots,
            near: placement.near,
            live_near: placement.live_near.clone(),
            spread: placement.spread,
            shape: placement.shape.clone(),
            pick_spot: placement.pick_spot.map(|pick| (pick, owner)),
        }
    }

    /// Each of its fields, or else that of `fallback`.
    pub fn or(self, fallback: &Self) -> Self {
        let (near, live_near) = match self.near {
            Some(_) => (self.near, self.live_near),
            None => (fallback.near, fallback.live_near.clone()),
        };
        Self {
            spots: self.spots.or(fallback.spots),
            near,
            live_near,
            spread: self.spread.or(fallback.spread),
            shape: self.shape.or(fallback.shape.clone()),
            pick_spot: self.pick_spot.or(fallback.pick_spot),
        }
    }

    /// For the next group: the source's fields, and then those of the path from its end.
    pub fn of_path(world: &World<'_>, origin: Origin, path: &[usize]) -> Self {
        let level = world.level;
        let of_source = match origin {
            Origin::Phase { .. } | Origin::Adopted(_) => Self::default(),
            Origin::Camp { camp, .. } => Self::of(
                &level.blueprint.camps.as_slice()[camp].placement,
                SpotOwner::Camp(camp),
            ),
            Origin::Run(run) => {
                let run = &world.runs[run];
                Self::of(&run.placement, SpotOwner::Spawn(run.spawn))
            }
        };
        let entries = path.iter().rev().map(|&entry| &level.entries[entry].site);
        let mut of_entries = entries.fold(Self::default(), Self::or);
        if matches!(origin, Origin::Run(_)) && !level.is_squad(path[path.len() - 1]) {
            of_entries.shape = None;
        }
        let site = of_source.with_near_read(world, origin.visit(world));
        site.or(&of_entries).with_near_read(world, LEVEL)
    }

    fn with_near_read(mut self, world: &World<'_>, visit: VisitId) -> Self {
        if let (Some(band), Some(live)) = (&mut self.near, self.live_near.take()) {
            let stream = &mut GroupField::Near.stream(world);
            [band.min, band.max] = [live.min, live.max].map(|end| {
                let value = eval::value(world, visit, &end.ops, Dice::Stream(stream));
                value.round().clamp(0, u32::MAX.into()) as u32
            });
        }
        self
    }

    /// Its `pick_spot`, unless that is `random` or it has `near` without spots.
    pub fn rule(&self) -> Option<(PickSpot, SpotOwner)> {
        let is_anywhere = self.spots.is_none() && self.near.is_some();
        self.pick_spot
            .filter(|it| it.0 != PickSpot::Random && !is_anywhere)
    }

    /// Whether members of one group with these two sites are at one spot.
    pub fn shares_spot_with(&self, other: &Self) -> bool {
        (self.spots, self.near, self.rule()) == (other.spots, other.near, other.rule())
    }
}
