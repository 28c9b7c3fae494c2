//! Typed indexes, so that one sort of thing cannot be looked up in the list of another.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Index, IndexMut, Range};

use super::collect::collect;

/// An index into one of a level's lists.
pub trait Id: Copy {
    /// The id with this index.
    fn new(index: usize) -> Self;

    /// Its index.
    fn get(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        $visibility struct $name(pub(crate) u32);

        impl $name {
            /// The handle with this [`index`](Self::index). A level that has no such thing gives
            /// it an empty name, and a director does nothing with it.
            pub const fn from_index(index: usize) -> Self {
                Self(if index < u32::MAX as usize { index as u32 } else { u32::MAX })
            }

            /// Its place, from 0, among its level's handles of this type: handy for a lookup table.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        #[doc(hidden)]
        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::from_index(index)
            }

            #[inline]
            fn get(self) -> usize {
                self.index()
            }
        }
    )*};
}

ids! {
    /// What a spawned thing is. One kind can be in many tables.
    pub Kind;
    /// A value that the game or a rule sets.
    pub Signal;
    /// One of the parts of a level that run one after another.
    pub Segment;
    /// One of the stages of a boss.
    pub Stage;
    /// A point that a level can restart from.
    pub Checkpoint;
    /// What an `emit` is called.
    pub EventName;
    /// A place that keeps a number of groups alive.
    pub Camp;
    /// A set of spots, or a volume.
    pub SpotSet;

    /// A `table`.
    pub TableId;
    /// A `phase`, of the top level or of a segment.
    pub PhaseId;
    /// A `spawn` action.
    pub SpawnId;
    /// An `emit` action.
    pub EmitId;
    /// An `as` name. Several spawns may share one.
    pub LabelId;
    /// A `boss` block.
    pub BossId;
    /// The entry of a kind that is spawned by name.
    pub NamedEntryId;
    /// A set of indexes into the spots that the game passes.
    pub GameSpotsId;
    /// One of the file's own spot sets, or a volume.
    pub PlacesId;
    /// A `held(…)`.
    pub TimerId;
    /// A `with` that is not a spawn's.
    pub WithId;

    /// An entry, counting through the tables and then the named entries. It is not the entry's `id`.
    pub(crate) EntryIndex;
    /// Where a director keeps one run of a `spawn`.
    pub(crate) RunSlot;
}

impl Id for usize {
    fn new(index: usize) -> Self {
        index
    }

    fn get(self) -> usize {
        self
    }
}

/// A run of consecutive ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IdRange<I>(Range<usize>, PhantomData<I>);

impl<I: Id> IdRange<I> {
    /// The ids with these indexes.
    pub fn new(indexes: Range<usize>) -> Self {
        Self(indexes, PhantomData)
    }

    /// Their indexes.
    pub fn indexes(&self) -> Range<usize> {
        self.0.clone()
    }
}

impl<I: Id> Iterator for IdRange<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        self.0.next().map(I::new)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: Id> ExactSizeIterator for IdRange<I> {}

/// A list that is indexed by one type of id.
#[derive(Debug, PartialEq, Eq)]
pub struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    /// Adds an item, and returns its id.
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    /// The item, if the list has it.
    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.get())
    }

    /// The item, if the list has it.
    #[inline]
    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.0.get_mut(id.get())
    }

    /// The items, for code that counts them by plain index.
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// Whether the list has an item with this id.
    pub fn has(&self, id: I) -> bool {
        id.get() < self.0.len()
    }

    /// Every id, in order.
    pub fn ids(&self) -> IdRange<I> {
        IdRange::new(0..self.0.len())
    }

    /// Every item with its id.
    pub fn enumerate(&self) -> impl ExactSizeIterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    /// A list with the same ids, and an item made from each of this one's.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> IdVec<I, U> {
        self.0.iter().map(convert).collect()
    }
}

impl<I, T: Clone> IdVec<I, T> {
    pub(crate) fn resize(&mut self, length: usize, value: T) {
        self.0.resize(length, value);
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T: Clone> Clone for IdVec<I, T> {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<I, T> From<Vec<T>> for IdVec<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self(items, PhantomData)
    }
}

impl<I, T> From<IdVec<I, T>> for Vec<T> {
    fn from(items: IdVec<I, T>) -> Self {
        items.0
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        collect(items.into_iter()).into()
    }
}

impl<I, T> IntoIterator for IdVec<I, T> {
    type Item = T;
    type IntoIter = alloc::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, I, T> IntoIterator for &'a IdVec<I, T> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.get()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.get()]
    }
}
