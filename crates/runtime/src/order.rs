use crate::Kind;

/// Tells the game to spawn something now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SpawnOrder {
    /// The [`Entry::id`](crate::Entry::id) that was picked.
    pub entry: u32,
    /// What to spawn.
    pub kind: Kind,
    /// How many to spawn.
    pub count: u32,
    /// In 16.16 fixed point; what it means is up to the game.
    pub speed: i32,
    /// Where to spawn.
    pub position: [i32; 3],
    /// Which spot was chosen, or [`NO_SPOT`](crate::NO_SPOT).
    pub spot: u32,
    /// Numbers the spawns from 0. The orders of one line share a number.
    pub group: u32,
    /// Which member of the group this order begins with.
    pub member: u32,
    /// How many members the whole group has.
    pub members: u32,
    /// Stands for this order in reports.
    pub ticket: Ticket,
}

/// Stands for one [`SpawnOrder`]. The game keeps it with each member that it spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ticket {
    pub(crate) group: u32,
    pub(crate) member: u16,
    // A plain save has no list of orders, so a ticket says for itself what it stands for.
    pub(crate) count: u16,
    pub(crate) entry: u32,
}

impl Ticket {
    /// A number for logs, which no other order within 2³² groups has. For the first order of a
    /// group it is the group's number.
    pub const fn number(self) -> u64 {
        (self.member as u64) << 32 | self.group as u64
    }
}
