//! Finds the boxes that a moving focus has entered or left, without looking at the others.

use alloc::vec::Vec;

use crate::base::{PlacesId, SpotSet, sorted};
use crate::model::{Blueprint, Region, SpotsRef};

/// The sides of some boxes, in order along each axis.
#[derive(Debug)]
pub(crate) struct Borders {
    boxes: Vec<(SpotSet, Region)>,
    /// A side's coordinate, and the index of its box.
    sides: [Vec<(i32, u32)>; 3],
}

impl Borders {
    /// `None` if there are no sets.
    pub fn new(def: &Blueprint, sets: &[PlacesId]) -> Option<Self> {
        let boxes = Vec::from_iter(sets.iter().flat_map(|&set| {
            let regions = def.places[set].regions.iter();
            regions.map(move |&region| (def.spot_set(SpotsRef::Own(set)), region))
        }));
        let sides = [0, 1, 2].map(|axis| {
            let ends = boxes
                .iter()
                .map(|(_, it)| (it.min[axis], it.max[axis]))
                .zip(0..);
            let with_extent = ends.filter(|((min, max), _)| min < max);
            sorted(with_extent.flat_map(|((min, max), index)| [(min, index), (max, index)]))
        });
        (!sets.is_empty()).then_some(Self { boxes, sides })
    }

    /// Gives the set of each box that holds just one of two points, perhaps more than once.
    #[inline]
    pub fn for_each_crossed(&self, ends: [[i32; 3]; 2], mut visit: impl FnMut(SpotSet)) {
        for (axis, sides) in self.sides.iter().enumerate() {
            let (low, high) = (
                ends[0][axis].min(ends[1][axis]),
                ends[0][axis].max(ends[1][axis]),
            );
            if low == high {
                continue;
            }
            let passed = sides[sides.partition_point(|&(at, _)| at <= low)..].iter();
            for &(_, index) in passed.take_while(|&&(at, _)| at <= high) {
                let (set, region) = &self.boxes[index as usize];
                if crosses(region, ends) {
                    visit(*set);
                }
            }
        }
    }
}

/// Whether a box holds just one of two points.
#[inline]
pub(crate) fn crosses(region: &Region, [from, to]: [[i32; 3]; 2]) -> bool {
    is_inside(region, from) != is_inside(region, to)
}

/// An axis on which the box has no extent is not looked at, so a flat box is an area.
#[inline]
pub(super) fn is_inside(region: &Region, point: [i32; 3]) -> bool {
    (0..3).all(|axis| {
        let extent = region.min[axis]..region.max[axis];
        extent.is_empty() || extent.contains(&point[axis])
    })
}
