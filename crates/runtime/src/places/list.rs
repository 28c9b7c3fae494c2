//! A spot set in the order in which it was written, for the ways to pick a spot that go through it.

use super::near::{self, Reach};
use super::{Locator, Site};
use crate::base::random::Stream;
use crate::engine::placer::{self, Location};
use crate::model::{Band, Spots, SpotsRef};

pub(crate) struct SpotList<'a> {
    spots: Spots<'a>,
    /// `None` for all of `spots`.
    indexes: Option<&'a [u32]>,
    near: Option<Band>,
    foci: &'a [[i32; 3]],
    is_replaced: bool,
}

/// A spot that exists and is near enough.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    /// Where it is in the list.
    pub place: usize,
    pub spot: usize,
}

impl<'a> SpotList<'a> {
    pub fn new(locator: &Locator<'a>, site: Site) -> Self {
        let replaced = locator.scene.replacement_for(locator.blueprint, site);
        let (spots, indexes) = match site.spots.filter(|_| replaced.is_none()) {
            None => (replaced.unwrap_or(*locator.spots), None),
            Some(SpotsRef::Game(set)) => (
                *locator.spots,
                Some(locator.blueprint.game_spots[set].indexes.as_slice()),
            ),
            Some(SpotsRef::Own(set)) => (locator.blueprint.places[set].spots(), None),
        };
        Self {
            spots,
            indexes,
            near: site.near,
            foci: &locator.scene.foci,
            is_replaced: replaced.is_some(),
        }
    }

    /// One more than the highest number that a spot can have.
    pub fn spot_count(&self) -> usize {
        self.spots.count()
    }

    fn all(&self) -> impl Iterator<Item = Candidate> + Clone {
        let places = 0..self.indexes.map_or(self.spot_count(), <[u32]>::len);
        places.map(|place| Candidate {
            place,
            spot: self.indexes.map_or(place, |it| it[place] as usize),
        })
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.all().filter(|it| match self.near {
            Some(band) => {
                Reach::each(self.foci, band).any(|reach| reach.touches(&self.spots, it.spot))
            }
            None => it.spot < self.spot_count(),
        })
    }

    /// Whether the game has left the choice to itself, by passing none of the list's spots.
    pub fn is_left_to_the_game(&self) -> bool {
        self.near.is_none() && !self.is_replaced && self.candidates().next().is_none()
    }

    /// `None` if no position in a box was found to be near enough.
    pub fn locate(&self, candidate: Candidate, positions: &mut Stream) -> Option<Location> {
        let Some(band) = self.near else {
            return Some(placer::at_spot(&self.spots, candidate.spot, positions));
        };
        let touches = |reach: &Reach<'_>| reach.touches(&self.spots, candidate.spot);
        Reach::choose(self.foci, band, touches, positions)?.within(
            &self.spots,
            candidate.spot,
            positions,
        )
    }

    /// A position at any of the spots that are near one of the foci.
    pub(super) fn locate_near(&self, band: Band, positions: &mut Stream) -> Option<Location> {
        let has_spot = |reach: &Reach<'_>| self.all().any(|it| reach.touches(&self.spots, it.spot));
        let reach = Reach::choose(self.foci, band, has_spot, positions)?;
        let mut in_reach = self.all().filter(|it| reach.touches(&self.spots, it.spot));
        let chosen = in_reach.nth(near::draw(in_reach.clone().count(), positions)?)?;
        reach.within(&self.spots, chosen.spot, positions)
    }
}
