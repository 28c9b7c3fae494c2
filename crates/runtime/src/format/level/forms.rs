//! Macros that declare how a type is stored in an asset and in JSON.
//!
//! A table gives each field's number, JSON name and type apart from the type in memory, so changing
//! that type stops the build here, and never changes a format. JSON leaves out defaults and
//! refuses unknown fields.

/// For structs. Fields after a `;` are stored in another section.
macro_rules! struct_forms {
    ($($type:ident {
        $($number:literal: $field:ident: $field_type:ty $(as $via:ident)?),* $(,)?
        $(; $($skipped:ident: $skipped_type:ty),*)?
    })*) => {$(
        $crate::format::wire::records! {
            $type { $($number: $field $(as $via)?),* $(; $($skipped),*)? }
        }

        $crate::format::level::forms::json_form! {
            $type,
            #[serde(expecting = "an object")]
            struct Json {
                $(
                    #[serde(default, skip_serializing_if = "crate::base::omit::is_default")]
                    $field: $field_type,
                )*
                $($(#[serde(skip)] #[allow(dead_code)] $skipped: $skipped_type,)*)?
            }
        }
    )*};
}

/// For enums.
macro_rules! enum_forms {
    ($($type:ident {$(
        $number:literal: $variant:ident
        $(($($item:ident: $item_type:ty $(as $via:ident)?),*))?
        $({ $($field:ident: $field_type:ty),* })?
    ),* $(,)?})*) => {$(
        $crate::format::wire::choices! {
            $type { $($number: $variant $(($($item $(as $via)?),*))? $({ $($field),* })?),* }
        }

        $crate::format::level::forms::json_form! {
            $type,
            #[serde(rename_all = "snake_case")]
            enum Json { $($variant $(($($item_type),*))? $({ $($field: $field_type),* })?),* }
        }
    )*};
}

/// Declares structs that exist only in the stored form, with their tables.
macro_rules! stored_structs {
    ($($(#[$doc:meta])* $type:ident { $($number:literal: $field:ident: $field_type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq)]
        pub(in crate::format) struct $type {
            $(pub $field: $field_type,)*
        }

        $crate::format::level::forms::struct_forms! {
            $type { $($number: $field: $field_type),* }
        }
    )*};
}

/// Gives a type the JSON form of a private copy of its declaration, which must be called `Json`.
macro_rules! json_form {
    ($type:ident, $($declaration:tt)*) => {
        #[cfg(feature = "json")]
        const _: () = {
            type Remote = $type;

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Remote", deny_unknown_fields)]
            $($declaration)*

            impl serde::Serialize for Remote {
                fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    Json::serialize(self, out)
                }
            }

            impl<'de> serde::Deserialize<'de> for Remote {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    Json::deserialize(input)
                }
            }
        };
    };
}

pub(super) use {enum_forms, json_form, stored_structs, struct_forms};
