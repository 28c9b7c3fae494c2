//! The binary encoding of assets and version 4 saves.
//!
//! A type's wire form is a private, frozen table of numbered fields, declared apart from the type.
//! A field that is zero or empty is left out, so adding one changes no existing bytes or
//! fingerprints; a number that the reader does not know is refused, never misread.

pub(crate) mod envelope;
mod level;
mod primitives;
mod save;
mod script;

use alloc::vec::Vec;

/// Why bytes could not be read.
pub(crate) type Damage = &'static str;

pub(crate) fn require(sound: bool, cause: Damage) -> Result<(), Damage> {
    if sound { Ok(()) } else { Err(cause) }
}

pub(crate) trait Wire: Sized {
    fn write(&self, out: &mut Vec<u8>);

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage>;

    /// The value of a field that is left out, if the type has one.
    fn blank() -> Option<Self> {
        None
    }

    fn is_blank(&self) -> bool {
        false
    }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// How many more lists may open, which bounds the stack.
    depth_left: u32,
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

pub(crate) fn encode(value: &impl Wire) -> Vec<u8> {
    let mut out = Vec::new();
    value.write(&mut out);
    out
}

pub(crate) fn write_slice(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u64).write(out);
    out.extend_from_slice(bytes);
}

pub(crate) fn write_field(number: u8, value: &impl Wire, out: &mut Vec<u8>) {
    if !value.is_blank() {
        out.push(number);
        value.write(out);
    }
}

/// Declares structs' wire forms: each field that is not blank, after its number, and then a 0.
/// A struct that gains a field does not compile until the field has a number here.
macro_rules! records {
    ($($type:ident { $($number:literal: $field:ident),* $(,)? $(; $($derived:ident),*)? })*) => {$(
        impl $crate::wire::Wire for $type {
            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                $($crate::wire::write_field($number, &self.$field, out);)*
                out.push(0);
            }

            fn read(input: &mut $crate::wire::Reader<'_>) -> Result<Self, $crate::wire::Damage> {
                let record = Self {
                    $($field: input.field($number)?,)*
                    $($($derived: Default::default(),)*)?
                };
                input.end_record().map(|()| record)
            }

            fn blank() -> Option<Self> {
                Some(Self {
                    $($field: $crate::wire::Wire::blank()?,)*
                    $($($derived: Default::default(),)*)?
                })
            }

            fn is_blank(&self) -> bool {
                $($crate::wire::Wire::is_blank(&self.$field))&&*
            }
        }
    )*};
}

/// Declares enums' wire forms: the variant's number, and then its values.
macro_rules! choices {
    ($($type:ident {
        $($number:literal: $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    })*) => {$(
        impl $crate::wire::Wire for $type {
            fn write(&self, out: &mut alloc::vec::Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.push($number);
                        $($($crate::wire::Wire::write($item, out);)*)?
                        $($($crate::wire::Wire::write($field, out);)*)?
                    }
                )*}
            }

            fn read(input: &mut $crate::wire::Reader<'_>) -> Result<Self, $crate::wire::Damage> {
                match input.byte()? {
                    $($number => {
                        $($(let $item = $crate::wire::Wire::read(input)?;)*)?
                        $($(let $field = $crate::wire::Wire::read(input)?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => Err("a choice is unknown"),
                }
            }
        }
    )*};
}

pub(crate) use {choices, records};
