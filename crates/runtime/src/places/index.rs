//! A k-d tree that counts and picks the points in a band. Only the cells that the band's edge
//! crosses are looked into. The order of its points decides what is picked, so it is frozen.

use alloc::vec::Vec;

use super::near::{Overlap, Reach};

const LEAF: usize = 16;

/// A position, and its number in the set.
type Point = ([i32; 3], u32);

#[derive(Debug)]
pub(super) struct PointIndex {
    points: Vec<Point>,
    /// The corners of each cell. The halves of cell `i` are `2i + 1` and `2i + 2`.
    cells: Vec<[[i32; 3]; 2]>,
}

impl PointIndex {
    pub fn new(points: &[[i32; 3]]) -> Self {
        let mut points: Vec<Point> = points.iter().copied().zip(0..).collect();
        let mut cells = Vec::new();
        divide(&mut points, 0, &mut cells);
        Self { points, cells }
    }

    pub fn count(&self, reach: &Reach<'_>) -> usize {
        let mut skip = usize::MAX;
        self.seek(&self.points, 0, reach, &mut skip);
        usize::MAX - skip
    }

    /// The number in the set of one of the points in the band.
    pub fn nth(&self, reach: &Reach<'_>, mut skip: usize) -> Option<usize> {
        let found = self.seek(&self.points, 0, reach, &mut skip)?;
        Some(found as usize)
    }

    /// Passes up to `skip` points in the band, and returns the next.
    fn seek(
        &self,
        points: &[Point],
        cell: usize,
        reach: &Reach<'_>,
        skip: &mut usize,
    ) -> Option<u32> {
        let mut take = |points: &[Point]| {
            let found = points.get(*skip).map(|point| point.1);
            *skip = skip.saturating_sub(points.len());
            found
        };
        match reach.overlap(*self.cells.get(cell)?) {
            Overlap::None => None,
            Overlap::All => take(points),
            Overlap::Part if points.len() <= LEAF => {
                (points.chunks(1).filter(|point| reach.holds(point[0].0))).find_map(take)
            }
            Overlap::Part => {
                let (lower, upper) = points.split_at(points.len() / 2);
                (self.seek(lower, 2 * cell + 1, reach, skip))
                    .or_else(|| self.seek(upper, 2 * cell + 2, reach, skip))
            }
        }
    }
}

/// Halves the points along their longest axis, until few are left.
fn divide(points: &mut [Point], cell: usize, cells: &mut Vec<[[i32; 3]; 2]>) {
    let Some(&(first, _)) = points.first() else {
        return;
    };
    let (mut low, mut high) = (first, first);
    for (point, _) in &*points {
        low = [0, 1, 2].map(|axis| low[axis].min(point[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(point[axis]));
    }
    cells.resize(cells.len().max(cell + 1), Default::default());
    cells[cell] = [low, high];
    if points.len() <= LEAF {
        sort_leaf(points);
        return;
    }
    let axis = (0..3)
        .max_by_key(|&axis| high[axis].abs_diff(low[axis]))
        .unwrap_or(0);
    let half = points.len() / 2;
    points.select_nth_unstable_by_key(half, |point| (point.0[axis], point.1));
    let (lower, upper) = points.split_at_mut(half);
    divide(lower, 2 * cell + 1, cells);
    divide(upper, 2 * cell + 2, cells);
}

/// By number. For so few, insertion is fast, and takes little code.
fn sort_leaf(points: &mut [Point]) {
    for mut place in 1..points.len() {
        while place > 0 && points[place].1 < points[place - 1].1 {
            points.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Stream;
    use crate::model::Band;

    #[test]
    fn it_finds_just_the_points_that_a_scan_does() {
        let mut random = Stream::new(5);
        for size in [0, 1, 16, 17, 500, 3000] {
            let mut point = || [40, 40, 6].map(|reach| random.between(-reach, reach) as i32);
            let points: Vec<_> = (0..size).map(|_| point()).collect();
            let index = PointIndex::new(&points);
            for (min, max) in [(0, 0), (0, 25), (10, 11), (30, u32::MAX), (500, 600)] {
                let foci = [point(), point(), point()];
                let reach = Reach::new(
                    foci[0],
                    &foci[..1 + size % 3],
                    Band {
                        min,
                        max,
                        includes_max: min == 0,
                    },
                );
                let mut found: Vec<_> = (0..).map_while(|nth| index.nth(&reach, nth)).collect();
                found.sort_unstable();
                let scanned: Vec<_> = (0..size).filter(|&it| reach.holds(points[it])).collect();
                assert_eq!(index.count(&reach), scanned.len());
                assert_eq!(found, scanned);
            }
        }
    }
}
