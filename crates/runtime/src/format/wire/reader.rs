use super::Wire;
use crate::base::{Damage, require};

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// How many more lists may open, which bounds the stack.
    pub(super) depth_left: u32,
}

impl<'a> Reader<'a> {
    const MAX_DEPTH: u32 = 80;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            depth_left: Self::MAX_DEPTH,
        }
    }

    /// Reads one value that takes up all of `bytes`.
    pub fn whole<T: Wire>(bytes: &[u8]) -> Result<T, Damage> {
        let mut input = Reader::new(bytes);
        let value = T::read(&mut input)?;
        require(input.is_empty(), "there are bytes after the end").map(|()| value)
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Damage> {
        self.bytes
            .split_off_first()
            .copied()
            .ok_or("a value is cut short")
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        let (array, rest) = self
            .bytes
            .split_first_chunk()
            .ok_or("a value is cut short")?;
        self.bytes = rest;
        Ok(*array)
    }

    /// A length, and that many bytes.
    pub fn slice(&mut self) -> Result<&'a [u8], Damage> {
        let length = usize::try_from(u64::read(self)?).unwrap_or(usize::MAX);
        self.bytes
            .split_off(..length)
            .ok_or("a length runs past the end")
    }

    /// Takes this number, if it comes next.
    #[inline]
    pub fn takes(&mut self, number: u8) -> bool {
        let rest = self.bytes.strip_prefix(&[number]);
        self.bytes = rest.unwrap_or(self.bytes);
        rest.is_some()
    }

    /// The field with this number if it comes next, otherwise its blank.
    #[inline]
    pub fn field<T: Wire>(&mut self, number: u8) -> Result<T, Damage> {
        if self.takes(number) {
            T::read(self)
        } else {
            T::blank().ok_or("a field is missing")
        }
    }

    #[inline]
    pub fn end_record(&mut self) -> Result<(), Damage> {
        require(self.byte()? == 0, "a field is unknown")
    }
}
