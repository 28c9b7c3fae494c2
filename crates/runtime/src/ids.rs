//! Typed handles to the things that a level names.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(pub(crate) u32);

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
    )*};
}

ids! {
    /// What a spawned thing is. One kind can be in many tables.
    Kind;
    /// A value that the game or a rule sets.
    Signal;
    /// One of the parts of a level that run one after another.
    Segment;
    /// One of the stages of a boss.
    Stage;
    /// A point that a level can restart from.
    Checkpoint;
    /// What an `emit` is called.
    EventName;
    /// A place that keeps a number of groups alive.
    Camp;
    /// A set of spots, or a volume.
    SpotSet;
}
