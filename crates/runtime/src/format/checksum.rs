//! A hash of values in their wire form, the same on every platform, that needs no memory.

use super::wire::{Wire, Writer};
use crate::base::random::mix;

pub(crate) struct Checksum(Writer<'static>);

impl Checksum {
    pub fn new() -> Self {
        Self(Writer::hashing())
    }

    #[inline]
    pub fn add(&mut self, value: &impl Wire) {
        value.write(&mut self.0);
    }

    pub fn add_list(&mut self, items: &[impl Wire]) {
        self.0.list(items);
    }

    /// For items whose order in memory depends on how the director came to be.
    pub fn add_unordered<T>(&mut self, items: impl Iterator<Item = T>, add: impl Fn(&mut Self, T)) {
        let each = items.map(|item| {
            let mut own = Self::new();
            add(&mut own, item);
            own.finish()
        });
        self.add(&each.fold(0, u64::wrapping_add));
    }

    pub fn finish(self) -> u64 {
        mix(self.0.hash.unwrap_or_default())
    }
}

impl Extend<u8> for Checksum {
    fn extend<Bytes: IntoIterator<Item = u8>>(&mut self, bytes: Bytes) {
        bytes.into_iter().for_each(|byte| self.0.push(byte));
    }
}

/// One step of a hash. It is one-to-one in each argument, so a change to a single word always shows.
#[inline]
pub(crate) fn absorb(hash: u64, word: u64) -> u64 {
    (hash ^ word)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(29)
}
