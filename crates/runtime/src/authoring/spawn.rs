//! What spawns by other means than a phase.

use alloc::vec::Vec;

use super::model::{enums, structs};
use super::{Axis, Count, Expr, Placement};

structs! {
    /// A `spawn` action. Its fields are read when it starts. Where the whole of `every`, `batch` or
    /// `speed` is a draw, its two ends are read then, and each batch draws between them.
    pub struct SpawnDef {
        /// Members, or squads.
        pub count: Count,
        /// What they are.
        pub cast: Cast,
        /// Its `as` name.
        pub label: Option<u32>,
        /// The wait before the first batch.
        pub delay: Option<Expr>,
        /// Its `every` or `over`.
        pub pacing: Option<Pacing>,
        /// `None` leaves the default to the runtime.
        pub batch: Option<Expr>,
        /// The cost that it may have alive.
        pub cap: Option<Expr>,
        /// An endless spawn is support whatever this says.
        pub support: bool,
        /// Its `while`.
        pub gate: Option<Expr>,
        /// `None` for 1.
        pub speed: Option<Expr>,
        /// Where it goes.
        pub placement: Placement,
        /// The lengths of `placement` that are not constant.
        pub computed: Vec<ComputedLength>,
        /// What the [`Term::Read`](super::Term::Read)s of its `with` stand for.
        pub values: Vec<Expr>,
    }

    /// A length of a spawn's [`Placement`] that is read when the spawn starts.
    pub struct ComputedLength {
        /// Which length.
        pub part: PlacementPart,
        /// In the game's units.
        pub value: Expr,
    }

    /// The entry of a kind that is spawned by name.
    #[derive(Copy)]
    pub struct NamedEntry {
        /// No other entry has it.
        pub id: u32,
        /// An index into [`Blueprint::kinds`](super::Blueprint::kinds).
        pub kind: u32,
        /// The cost of one member.
        pub cost: u32,
    }

    /// What an entry of a table has beyond a plain one.
    pub struct EntryExtras {
        /// The entry's id.
        pub entry: u32,
        /// Its group size, read at each pick by a phase or camp.
        pub count: Option<Expr>,
        /// The cost of it that may be alive.
        pub cap: Option<u32>,
        /// A line, and a set of the game's spots, go in the plain entry.
        pub placement: Placement,
    }

    /// A `camp`.
    pub struct CampDef {
        /// A table's index.
        pub table: u32,
        /// How many groups it keeps alive.
        pub slots: u32,
        /// Read each time a slot fills, and counted from when it empties.
        pub respawn: Expr,
        /// Its `while`.
        pub gate: Option<Expr>,
        /// Where its groups go.
        pub placement: Placement,
        /// Its `leash`.
        pub leash: Option<LeashDef>,
    }

    /// A camp's `leash`, in the game's units.
    #[derive(Copy)]
    pub struct LeashDef {
        /// At or inside it, a mob is held.
        pub tether: u32,
        /// Its `break`.
        pub limit: u32,
        /// In ticks; `None` never runs out.
        pub patience: Option<u64>,
        /// Whether a mob that breaks it is to be reset.
        pub heals: bool,
    }
}

enums! {
    /// What a spawn gives.
    pub enum Cast {
        /// Indexes into [`Script::named_entries`](super::Script::named_entries): one for
        /// `spawn 3 grunt`, more for a squad.
        Named(Vec<u32>),
        /// A table's index.
        Table(u32),
    }

    /// How a spawn's batches are spaced.
    pub enum Pacing {
        Every(Expr),
        Over(Expr),
    }

    /// A length of a [`Placement`].
    #[derive(Copy, Default)]
    pub enum PlacementPart {
        /// Added to the position. `spots: (0, 10 * round)` is the point (0, 0) and a shift.
        Shift(Axis),
        Spread(Axis),
        NearMin,
        NearMax,
        /// A line's gap, or a ring's radius.
        #[default]
        Size,
    }
}

impl Default for Cast {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

impl SpawnDef {
    /// Whether it is support, by its field or by being endless.
    pub fn is_support(&self) -> bool {
        self.support || self.count == Count::Endless
    }

    /// Whether all of it comes in one batch, because it has a shape and says nothing else.
    pub fn comes_whole(&self) -> bool {
        self.batch.is_none()
            && self.pacing.is_none()
            && self.placement.shape.is_some()
            && self.count != Count::Endless
    }

    pub(super) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let pacing = self.pacing.iter();
        [&self.delay, &self.batch, &self.cap, &self.gate, &self.speed]
            .into_iter()
            .flatten()
            .chain(self.count.exact())
            .chain(pacing.map(|(Pacing::Every(time) | Pacing::Over(time))| time))
            .chain(self.computed.iter().map(|length| &length.value))
            .chain(&self.values)
    }
}
