//! `sort_unstable` and `BTreeMap` add kilobytes of code for each type that they hold, which a game on the web has to
//! download. The lists here are seldom sorted, and mostly in order already, so all types share one heapsort.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::collect::collect;

trait Sortable {
    fn is_less(&self, first: usize, second: usize) -> bool;

    fn swap(&mut self, first: usize, second: usize);
}

impl<T, Compare: Fn(&T, &T) -> Ordering> Sortable for (&mut [T], Compare) {
    fn is_less(&self, first: usize, second: usize) -> bool {
        self.1(&self.0[first], &self.0[second]).is_lt()
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.0.swap(first, second);
    }
}

#[inline(never)]
fn heapsort(items: &mut dyn Sortable, length: usize) {
    if (1..length).all(|index| !items.is_less(index, index - 1)) {
        return;
    }
    for root in (0..length / 2).rev() {
        sift_down(items, root, length);
    }
    for end in (1..length).rev() {
        items.swap(0, end);
        sift_down(items, 0, end);
    }
}

fn sift_down(items: &mut dyn Sortable, mut parent: usize, end: usize) {
    while parent < end / 2 {
        let left = 2 * parent + 1;
        let child = left + usize::from(left + 1 < end && items.is_less(left, left + 1));
        if !items.is_less(parent, child) {
            return;
        }
        items.swap(parent, child);
        parent = child;
    }
}

/// Equal items may change places.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let length = items.len();
    heapsort(&mut (items, compare), length);
}

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = collect(items);
    sort(&mut items);
    items
}

/// Each once, for `binary_search`.
pub(crate) fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = sorted(items);
    items.dedup();
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Stream;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut random = Stream::new(3);
        for length in (0..40).chain([1000]) {
            let mut items = Vec::from_iter((0..length).map(|_| random.between(0, 30)));
            let ours = sorted(items.iter().copied());
            items.sort_unstable();
            assert_eq!(ours, items);
        }
    }
}
