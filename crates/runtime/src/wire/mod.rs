//! The binary encoding of assets and version 4 saves.
//!
//! A type's wire form is a private, frozen table of numbered fields, declared apart from the type.
//! A field that is zero or empty is left out, so adding one changes no existing bytes or
//! fingerprints; a number that the reader does not know is refused, never misread.

pub(crate) mod envelope;
mod level;
mod primitives;
mod reader;
mod save;
mod script;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::{Writer, encode, encode_with_kinds};

/// Why bytes could not be read.
pub(crate) type Damage = &'static str;

pub(crate) fn require(sound: bool, cause: Damage) -> Result<(), Damage> {
    if sound { Ok(()) } else { Err(cause) }
}

pub(crate) trait Wire: Sized {
    fn write(&self, out: &mut Writer<'_>);

    fn read(input: &mut Reader<'_>) -> Result<Self, Damage>;

    /// The value of a field that is left out, if the type has one.
    fn blank() -> Option<Self> {
        None
    }

    fn is_blank(&self) -> bool {
        false
    }
}

/// Declares structs' wire forms: each field that is not blank, after its number, and then a 0.
/// A struct that gains a field does not compile until the field has a number here.
/// `as` names a method of the [`Writer`] that the value goes through.
macro_rules! records {
    ($($type:ident { $($number:literal: $field:ident $(as $via:ident)?),* $(,)? $(; $($derived:ident),*)? })*) => {$(
        impl $crate::wire::Wire for $type {
            fn write(&self, out: &mut $crate::wire::Writer<'_>) {
                $(
                    let value = &self.$field;
                    $(let value = &out.$via(*value);)?
                    out.field($number, value);
                )*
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
        $($number:literal: $variant:ident $(($($item:ident $(as $via:ident)?),*))? $({ $($field:ident),* })?),* $(,)?
    })*) => {$(
        impl $crate::wire::Wire for $type {
            fn write(&self, out: &mut $crate::wire::Writer<'_>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.push($number);
                        $($(
                            $(let $item = &out.$via(*$item);)?
                            $crate::wire::Wire::write($item, out);
                        )*)?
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
