use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::mem;

/// `sort_unstable` adds kilobytes of code for each type that it sorts. The lists here are seldom
/// sorted, and mostly in order already.
pub(crate) fn sort<T: Ord>(items: &mut Vec<T>) {
    if !items.is_sorted() {
        *items = BinaryHeap::from(mem::take(items)).into_sorted_vec();
    }
}

pub(crate) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = items.collect();
    sort(&mut items);
    items
}

/// Each once, for `binary_search`.
pub(crate) fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = sorted(items);
    items.dedup();
    items
}
