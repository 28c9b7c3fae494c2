use crate::base::NEVER;

/// A time when no phase spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Window {
    /// The first quiet tick.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub start: u64,
    /// The tick after the last quiet one.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::never",
            skip_serializing_if = "crate::base::omit::is_never"
        )
    )]
    pub end: u64,
}

/// A quiet time that comes round again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Cycle {
    /// The first quiet tick.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub start: u64,
    /// Ticks from the start of one quiet time to the start of the next.
    pub every: u64,
    /// Ticks in each quiet time; less than `every`.
    pub length: u64,
    /// The tick on which the cycle stops; `u64::MAX` for never.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::never",
            skip_serializing_if = "crate::base::omit::is_never"
        )
    )]
    pub end: u64,
}

impl Cycle {
    /// A cycle that never stops.
    pub const fn new(start: u64, every: u64, length: u64) -> Self {
        Self {
            start,
            every,
            length,
            end: NEVER,
        }
    }

    /// Sets [`end`](Self::end).
    #[must_use]
    pub const fn until(self, end: u64) -> Self {
        Self { end, ..self }
    }
}
