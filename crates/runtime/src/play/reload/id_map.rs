//! From the ids of one level to those of another.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::marker::PhantomData;

use crate::base::{Id, IdVec, sort_by};

/// For each old id, the new one.
pub(crate) struct IdMap<I>(Vec<Option<u32>>, PhantomData<I>);

impl<I> Default for IdMap<I> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

/// Keys come through `dyn`, so that this code exists once for each type of key, and not for each caller.
impl IdMap<usize> {
    /// Pairs, in order, those with equal keys that have no partner yet.
    pub(super) fn pair<K: Ord>(
        &mut self,
        mut old: impl Iterator<Item = K>,
        mut new: impl Iterator<Item = K>,
    ) {
        self.pair_keys([&mut old, &mut new]);
    }

    fn pair_keys<K: Ord>(&mut self, sides: [&mut dyn Iterator<Item = K>; 2]) {
        let (mut keys, mut first_new) = (Vec::new(), 0);
        for side in sides {
            first_new = keys.len();
            side.for_each(|key| keys.push(key));
        }
        self.pair_places(first_new, keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    }

    /// Places count through the old keys, and then the new ones.
    fn pair_places(
        &mut self,
        first_new: usize,
        end: usize,
        compare: &dyn Fn(usize, usize) -> Ordering,
    ) {
        let taken = self.inverse();
        let mut free = Vec::from_iter((0..end).filter(
            |&place| match place.checked_sub(first_new) {
                None => self.get(place).is_none(),
                Some(new) => taken.get(new).is_none(),
            },
        ));
        sort_by(&mut free, |&a, &b| compare(a, b).then(a.cmp(&b)));
        for alike in free.chunk_by(|&a, &b| compare(a, b).is_eq()) {
            let (old, new) = alike.split_at(alike.partition_point(|&place| place < first_new));
            for (&old, &new) in old.iter().zip(new) {
                self.insert(old, new - first_new);
            }
        }
    }
}

impl<I: Id> IdMap<I> {
    pub(super) fn by_key<K: Ord>(
        old: impl Iterator<Item = K>,
        new: impl Iterator<Item = K>,
    ) -> Self {
        let mut map = IdMap::default();
        map.pair(old, new);
        Self(map.0, PhantomData)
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
