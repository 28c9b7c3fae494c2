//! The saved form of the foci, and of the spot sets that the game has replaced.

use alloc::vec::Vec;

use super::reload::Matching;
use crate::base::{Damage, SpotSet, require};
use crate::format::Checksum;
use crate::format::wire::records;
use crate::model::{Blueprint, Region, Spots};
use crate::places::Scene;

#[derive(Clone, Debug)]
pub(crate) struct SavedScene {
    focus: [i32; 3],
    /// In place of `focus`, unless there is exactly one.
    foci: Option<Vec<[i32; 3]>>,
    sets: Vec<SavedSet>,
}

#[derive(Clone, Debug)]
struct SavedSet {
    set: SpotSet,
    points: Vec<[i32; 3]>,
    regions: Vec<Region>,
}

records! {
    SavedScene { 10: focus, 76: foci, 77: sets }
    SavedSet { 1: set, 2: points, 3: regions }
}

impl SavedScene {
    pub fn of(scene: &Scene) -> Self {
        let sets = scene.replacements().map(|(set, spots)| SavedSet {
            set,
            points: spots.points.to_vec(),
            regions: spots.regions.to_vec(),
        });
        let focus = Self::only_focus(scene);
        Self {
            focus: focus.unwrap_or_default(),
            foci: focus.is_none().then(|| scene.foci.clone()),
            sets: sets.collect(),
        }
    }

    /// `None` unless there is exactly one.
    pub fn only_focus(scene: &Scene) -> Option<[i32; 3]> {
        scene
            .foci
            .first()
            .copied()
            .filter(|_| scene.foci.len() == 1)
    }

    pub fn hash(scene: &Scene, sum: &mut Checksum) {
        sum.add(&scene.foci);
        sum.add_unordered(scene.replacements(), |sum, (set, spots)| {
            sum.add(&set);
            sum.add_list(spots.points);
            sum.add_list(spots.regions);
        });
    }

    /// A restart keeps the present scene, so a checkpoint needs none. Version 4 stores its one focus all the same.
    pub fn trim_for_checkpoint(&mut self) {
        (self.foci, self.sets) = (None, Vec::new());
    }

    pub fn check(&self, def: &Blueprint) -> Result<(), Damage> {
        let exists = |it: &SavedSet| it.set.index() < def.game_spots.len() + def.places.len();
        require(
            self.sets.iter().all(exists),
            "a spot set is not the level's",
        )
    }

    pub fn restore(&self, scene: &mut Scene) {
        scene.set_foci(self.foci.as_deref().unwrap_or(&[self.focus]));
        for SavedSet {
            set,
            points,
            regions,
        } in &self.sets
        {
            scene.replace(*set, Some(&Spots { points, regions }));
        }
    }

    pub fn renumber(&self, matching: &Matching<'_>) -> Self {
        let sets = self.sets.iter().filter_map(|it| {
            Some(SavedSet {
                set: matching.spot_sets.get(it.set)?,
                ..it.clone()
            })
        });
        Self {
            focus: self.focus,
            foci: self.foci.clone(),
            sets: sets.collect(),
        }
    }
}
