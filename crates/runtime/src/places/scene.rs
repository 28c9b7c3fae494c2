//! What the game has said of its scene: where its players are, and the spots that replace the file's.

use alloc::borrow::ToOwned;
use alloc::vec;
use alloc::vec::Vec;

use super::Site;
use super::borders::is_inside;
use crate::base::{PlacesId, Recycled, SpotSet, clone_reusing_memory};
use crate::model::{Blueprint, PickSpot, Region, Spots, SpotsRef};

#[derive(Debug)]
pub(crate) struct Scene {
    pub foci: Vec<[i32; 3]>,
    /// By spot set, as far as the last that was ever replaced.
    sets: Recycled<Replacement>,
}

/// It keeps its memory while the file's spots are in use.
#[derive(Debug, Default)]
struct Replacement {
    is_active: bool,
    points: Vec<[i32; 3]>,
    regions: Vec<Region>,
}

clone_reusing_memory!(Scene { foci, sets });
clone_reusing_memory!(Replacement {
    is_active,
    points,
    regions
});

impl Default for Scene {
    fn default() -> Self {
        Self {
            foci: vec![[0; 3]],
            sets: Recycled::default(),
        }
    }
}

impl Scene {
    pub fn set_foci(&mut self, foci: &[[i32; 3]]) {
        match (&mut self.foci[..], foci) {
            ([old], [new]) => *old = *new,
            _ => foci.clone_into(&mut self.foci),
        }
    }

    /// The game's spots for a set, unless the file's are in use.
    #[inline]
    pub fn replacement(&self, set: SpotSet) -> Option<Spots<'_>> {
        let it = self.sets.get(set.index()).filter(|it| it.is_active)?;
        Some(Spots {
            points: &it.points,
            regions: &it.regions,
        })
    }

    pub fn replacements(&self) -> impl Iterator<Item = (SpotSet, Spots<'_>)> {
        (self.replaceable_sets()).filter_map(|set| Some((set, self.replacement(set)?)))
    }

    /// No other set has a replacement.
    pub fn replaceable_sets(&self) -> impl Iterator<Item = SpotSet> + use<> {
        (0..self.sets.len()).map(SpotSet::from_index)
    }

    /// `None` goes back to the file's spots.
    pub fn replace(&mut self, set: SpotSet, spots: Option<&Spots<'_>>) {
        while self.sets.len() <= set.index() {
            self.sets
                .push_recycled()
                .clone_from(&Replacement::default());
        }
        let (it, new) = (&mut self.sets[set.index()], spots.unwrap_or(&Spots::EMPTY));
        it.is_active = spots.is_some();
        new.points.clone_into(&mut it.points);
        new.regions.clone_into(&mut it.regions);
    }

    #[inline]
    pub(super) fn replacement_for(&self, def: &Blueprint, site: Site) -> Option<Spots<'_>> {
        if self.sets.is_empty() {
            return None;
        }
        self.replacement(def.spot_set(site.spots?))
    }

    /// Whether a group is sure to find a place, wherever the foci are and whoever is alive.
    pub fn always_has_spot(&self, def: &Blueprint, site: Site) -> bool {
        let is_in_reach = site.near.is_none() || (site.spots.is_none() && !self.foci.is_empty());
        is_in_reach
            && site.rule.is_none_or(|rule| rule.pick != PickSpot::Vacant)
            && (self.replacement_for(def, site)).is_none_or(|spots| spots.count() > 0)
    }

    /// Whether any focus lies in one of a set's boxes.
    pub fn has_focus_inside(&self, def: &Blueprint, set: PlacesId) -> bool {
        let replaced = self.replacement(def.spot_set(SpotsRef::Own(set)));
        let regions = replaced.map_or(&def.places[set].regions[..], |it| it.regions);
        (regions.iter()).any(|region| self.foci.iter().any(|&focus| is_inside(region, focus)))
    }
}
