//! From the ids of one level to those of another.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::base::{Id, IdVec};

/// For each old id, the new one.
pub(crate) struct IdMap<I>(Vec<Option<u32>>, PhantomData<I>);

impl<I> Default for IdMap<I> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id> IdMap<I> {
    pub(super) fn by_key<K: Ord>(
        old: impl Iterator<Item = K>,
        new: impl Iterator<Item = K>,
    ) -> Self {
        let mut map = Self::default();
        map.pair(old, new);
        map
    }

    /// Pairs, in order, those with equal keys that have no partner yet.
    pub(super) fn pair<K: Ord>(
        &mut self,
        old: impl Iterator<Item = K>,
        new: impl Iterator<Item = K>,
    ) {
        let taken = self.inverse();
        let mut free = BTreeMap::<K, VecDeque<usize>>::new();
        for (index, key) in new
            .enumerate()
            .filter(|&(index, _)| taken.get(I::new(index)).is_none())
        {
            free.entry(key).or_default().push_back(index);
        }
        for (index, key) in old.enumerate() {
            if self.get(I::new(index)).is_none()
                && let Some(partner) = free.get_mut(&key).and_then(VecDeque::pop_front)
            {
                self.insert(I::new(index), I::new(partner));
            }
        }
    }

    pub(super) fn insert(&mut self, old: I, new: I) {
        self.0.resize(self.0.len().max(old.get() + 1), None);
        self.0[old.get()] = Some(new.get() as u32);
    }

    pub fn get(&self, old: I) -> Option<I> {
        self.0.get(old.get())?.map(|new| I::new(new as usize))
    }

    pub fn pairs(&self) -> impl Iterator<Item = (I, I)> {
        (0..self.0.len())
            .map(I::new)
            .filter_map(|old| Some((old, self.get(old)?)))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = vec![
            None;
            self.pairs()
                .map(|(_, new)| new.get() + 1)
                .max()
                .unwrap_or(0)
        ];
        self.pairs()
            .for_each(|(old, new)| inverse[new.get()] = Some(old.get() as u32));
        Self(inverse, PhantomData)
    }

    /// `fresh`, with each item that has a partner in `old` replaced by it.
    pub fn carry<T: Clone>(&self, old: &[T], mut fresh: IdVec<I, T>) -> IdVec<I, T> {
        self.pairs()
            .for_each(|(before, after)| fresh[after] = old[before.get()].clone());
        fresh
    }
}
