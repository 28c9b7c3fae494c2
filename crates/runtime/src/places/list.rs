//! A spot set in the order in which it was written, for the ways to pick a spot that go through it.

use super::near::Reach;
use super::{Locator, Site};
use crate::base::random::Stream;
use crate::engine::placer::{self, Location};
use crate::model::{Spots, SpotsRef};

pub(crate) struct SpotList<'a> {
    spots: Spots<'a>,
    /// `None` for all of `spots`.
    indexes: Option<&'a [u32]>,
    reach: Option<Reach>,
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
        let (spots, indexes) = match site.spots {
            None => (*locator.spots, None),
            Some(SpotsRef::Game(set)) => (
                *locator.spots,
                Some(locator.blueprint.game_spots[set].indexes.as_slice()),
            ),
            Some(SpotsRef::Own(set)) => (locator.blueprint.places[set].spots(), None),
        };
        Self {
            spots,
            indexes,
            reach: site.near.map(|band| Reach::new(locator.focus, band)),
        }
    }

    /// One more than the highest number that a spot can have.
    pub fn spot_count(&self) -> usize {
        self.spots.count()
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        let places = 0..self.indexes.map_or(self.spot_count(), <[u32]>::len);
        let all = places.map(|place| Candidate {
            place,
            spot: self.indexes.map_or(place, |it| it[place] as usize),
        });
        all.filter(|it| match &self.reach {
            Some(reach) => reach.touches(&self.spots, it.spot),
            None => it.spot < self.spot_count(),
        })
    }

    /// Whether the game has left the choice to itself, by passing none of the list's spots.
    pub fn is_left_to_the_game(&self) -> bool {
        self.reach.is_none() && self.candidates().next().is_none()
    }

    /// `None` if no position in a box was found to be near enough.
    pub fn locate(&self, candidate: Candidate, positions: &mut Stream) -> Option<Location> {
        match &self.reach {
            Some(reach) => reach.within(&self.spots, candidate.spot, positions),
            None => Some(placer::at_spot(&self.spots, candidate.spot, positions)),
        }
    }
}
