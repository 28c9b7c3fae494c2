//! Declares the data of a blueprint, with JSON that leaves defaults out and refuses unknown fields.

macro_rules! structs {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(default, deny_unknown_fields)
        )]
        pub struct $name {$(
            $(#[$field_meta])*
            #[cfg_attr(feature = "serde", serde(skip_serializing_if = "crate::omit::is_default"))]
            pub $field: $type,
        )*}
    )*};
}

macro_rules! enums {
    ($($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(rename_all = "snake_case", deny_unknown_fields)
        )]
        #[allow(missing_docs, reason = "named after the words of the language")]
        pub enum $name { $($body)* }
    )*};
}

pub(super) use {enums, structs};
