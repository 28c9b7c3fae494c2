//! The binary encoding of assets, and of saves from version 4 on.
//!
//! A type's wire form is a private, frozen table of numbered fields, declared apart from the type.
//! A field that is zero or empty is left out, so adding one changes no existing bytes or
//! fingerprints; a number that the reader does not know is refused, never misread.
//!
//! The numbers of fields and choices also say which version of a format has them: 0 to 63 are in the first
//! to use this encoding, and 64 to 127 in the next. So bytes get the oldest version that can hold them.

pub(crate) mod envelope;
mod primitives;
mod reader;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::{Writer, encode, encode_with_kinds};

pub(crate) trait Wire: Sized {
    fn write(&self, out: &mut Writer<'_>);

    fn read(input: &mut Reader<'_>) -> Self;

    /// The value of a field that is left out, if the type has one.
    fn blank() -> Option<Self> {
        None
    }

    fn is_blank(&self) -> bool {
        false
    }
}

/// A struct's numbered fields, without the 0 that ends them.
pub(crate) trait Fields: Sized {
    fn write_fields(&self, out: &mut Writer<'_>);

    fn read_fields(input: &mut Reader<'_>) -> Self;
}

/// Writes or reads one field of a [`records`] table.
macro_rules! record_field {
    (write _, $out:ident, $value:ident) => {
        $crate::format::wire::Fields::write_fields($value, $out)
    };
    (write $number:literal, $out:ident, $value:ident) => {
        $out.field($number, $value)
    };
    (read _, $input:ident) => {
        $crate::format::wire::Fields::read_fields($input)
    };
    (read $number:literal, $input:ident) => {
        $input.field($number)
    };
}

/// Declares structs' wire forms: each field that is not blank, after its number, and then a 0.
/// A struct that gains a field does not compile until the field has a number here.
///
/// With `_` for a number, a struct's own fields stand in its place. `as` names a method of the
/// [`Writer`] that the value goes through. Fields after a `;` are not written, and are read as their
/// default.
macro_rules! records {
    ($($type:ident { $($number:tt: $field:ident $(as $via:ident)?),* $(; $($derived:ident),*)? })*) => {$(
        impl $crate::format::wire::Fields for $type {
            #[inline]
            fn write_fields(&self, out: &mut $crate::format::wire::Writer<'_>) {
                $(
                    let value = &self.$field;
                    $(let value = &out.$via(*value);)?
                    $crate::format::wire::record_field!(write $number, out, value);
                )*
            }

            #[inline]
            fn read_fields(input: &mut $crate::format::wire::Reader<'_>) -> Self {
                Self {
                    $($field: $crate::format::wire::record_field!(read $number, input),)*
                    $($($derived: Default::default(),)*)?
                }
            }
        }

        impl $crate::format::wire::Wire for $type {
            fn write(&self, out: &mut $crate::format::wire::Writer<'_>) {
                $crate::format::wire::Fields::write_fields(self, out);
                out.push(0);
            }

            fn read(input: &mut $crate::format::wire::Reader<'_>) -> Self {
                let record = $crate::format::wire::Fields::read_fields(input);
                input.end_record();
                record
            }

            fn blank() -> Option<Self> {
                Some(Self {
                    $($field: $crate::format::wire::Wire::blank()?,)*
                    $($($derived: Default::default(),)*)?
                })
            }

            fn is_blank(&self) -> bool {
                $($crate::format::wire::Wire::is_blank(&self.$field))&&*
            }
        }
    )*};
}

/// Declares enums' wire forms: the variant's number, and then its values. The first variant is the placeholder for
/// damage, so it may hold its own type only inside a list or an `Option`.
macro_rules! choices {
    ($($type:ident {
        $($number:literal: $variant:ident $(($($item:ident $(as $via:ident)?),*))? $({ $($field:ident),* })?),* $(,)?
    })*) => {$(
        impl $crate::format::wire::Wire for $type {
            fn write(&self, out: &mut $crate::format::wire::Writer<'_>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.number($number);
                        $($(
                            $(let $item = &out.$via(*$item);)?
                            $crate::format::wire::Wire::write($item, out);
                        )*)?
                        $($($crate::format::wire::Wire::write($field, out);)*)?
                    }
                )*}
            }

            fn read(input: &mut $crate::format::wire::Reader<'_>) -> Self {
                let number = match input.byte() {
                    number if $(number == $number)||* => number,
                    _ => {
                        input.fail("a choice is unknown");
                        [$($number),*][0]
                    }
                };
                match number {
                    $($number => {
                        $($(let $item = $crate::format::wire::Wire::read(input);)*)?
                        $($(let $field = $crate::format::wire::Wire::read(input);)*)?
                        Self::$variant $(($($item),*))? $({ $($field),* })?
                    })*
                    _ => unreachable!(),
                }
            }
        }
    )*};
}

pub(crate) use {choices, record_field, records};
