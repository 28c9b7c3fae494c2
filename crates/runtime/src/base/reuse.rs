//! `#[derive(Clone)]` makes `clone_from` allocate afresh. Rollback copies a director every frame,
//! so its parts implement `Clone` field by field.

macro_rules! clone_reusing_memory {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use clone_reusing_memory;

/// A list whose items keep their memory when they leave it, for the next to use.
#[derive(Debug, Default)]
pub(crate) struct Recycled<T> {
    items: alloc::vec::Vec<T>,
    length: usize,
}

impl<T: Clone + Default> Recycled<T> {
    /// The new item holds whatever an old one left in it.
    pub fn push_recycled(&mut self) -> &mut T {
        if self.length == self.items.len() {
            self.items.push(T::default());
        }
        self.length += 1;
        &mut self.items[self.length - 1]
    }

    /// As [`push_recycled`](Self::push_recycled), at an index.
    pub fn insert_recycled(&mut self, index: usize) -> &mut T {
        self.push_recycled();
        for place in (index + 1..self.length).rev() {
            let (before, after) = self.items.split_at_mut(place);
            after[0].clone_from(&before[place - 1]);
        }
        &mut self.items[index]
    }

    /// Each place keeps its own memory, so that playing the same ticks again needs no more.
    pub fn recycle(&mut self, index: usize) {
        for place in index + 1..self.length {
            let (before, after) = self.items.split_at_mut(place);
            before[place - 1].clone_from(&after[0]);
        }
        self.length -= 1;
    }
}

impl<T> From<alloc::vec::Vec<T>> for Recycled<T> {
    fn from(items: alloc::vec::Vec<T>) -> Self {
        let length = items.len();
        Self { items, length }
    }
}

impl<T> core::ops::Deref for Recycled<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl<T> core::ops::DerefMut for Recycled<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}

impl<T: Clone + Default> Clone for Recycled<T> {
    fn clone(&self) -> Self {
        Self {
            items: self.to_vec(),
            length: self.length,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.length = 0;
        source
            .iter()
            .for_each(|item| self.push_recycled().clone_from(item));
    }
}
