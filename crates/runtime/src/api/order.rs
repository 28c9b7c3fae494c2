use crate::base::{Camp, Kind, SpotSet};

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
    /// The set that the spot was chosen from, if any. In one of the file's own sets, `spot` counts
    /// that set's points and then its boxes.
    pub spot_set: Option<SpotSet>,
    /// Numbers the spawns from 0. The orders of one line share a number.
    pub group: u32,
    /// Which member of the group this order begins with.
    pub member: u32,
    /// How many members the whole group has.
    pub members: u32,
    /// Stands for this order in reports.
    pub ticket: Ticket,
    /// What gave it.
    pub source: Source,
}

impl SpawnOrder {
    /// All that `Director::properties` and `refresh_order` read of an order, for a binding that keeps orders in a
    /// form of its own. Not promised.
    #[doc(hidden)]
    pub const fn of_ticket(kind: Kind, ticket: Ticket) -> Self {
        Self {
            entry: ticket.entry,
            kind,
            count: 0,
            speed: 0,
            position: [0; 3],
            spot: 0,
            spot_set: None,
            group: ticket.group,
            member: 0,
            members: 0,
            ticket,
            // Only for a spawn's order does `properties` always look for a record.
            source: Source::Spawn {
                spawn: u32::MAX,
                boss: None,
            },
        }
    }

    /// For a minion, the ticket of its boss.
    pub const fn boss(&self) -> Option<Ticket> {
        match self.source {
            Source::Spawn { boss, .. } => boss,
            _ => None,
        }
    }

    /// For a camp's order, the camp and the slot.
    pub const fn camp(&self) -> Option<(Camp, u32)> {
        match self.source {
            Source::Camp { camp, slot } => Some((camp, slot)),
            _ => None,
        }
    }
}

/// What gave an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Source {
    /// A phase.
    #[non_exhaustive]
    Phase {
        /// Counts the top level's phases, then each segment's.
        phase: u32,
    },
    /// A `spawn` action.
    #[non_exhaustive]
    Spawn {
        /// Numbers the level's `spawn` actions from 0.
        spawn: u32,
        /// The boss in whose block it stands.
        boss: Option<Ticket>,
    },
    /// A camp.
    #[non_exhaustive]
    Camp {
        /// Which camp.
        camp: Camp,
        /// From 0.
        slot: u32,
    },
    /// It is owed again, and what first gave it is no longer known.
    Unknown,
}

/// What became of one member of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Fate {
    /// It died just now.
    Killed,
    /// It died on this earlier tick, which is when its camp's timer starts.
    KilledAt(u64),
    /// It is gone, but did not die: a boss's `on death` does not run.
    Despawned,
    /// The game could not put it anywhere. It is owed again, and comes at a spot chosen afresh.
    NotPlaced,
    /// It turned into this many children, which take its ticket and its cost each, even past a cap.
    Split(u32),
}

/// Stands for one [`SpawnOrder`]. The game keeps it with each member that it spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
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

    /// For a game's own saves and packets. They are the same on every platform.
    ///
    /// ```
    /// use wavesmith::Ticket;
    ///
    /// fn through_a_save(ticket: Ticket) -> Ticket {
    ///     let stored: [u8; 12] = ticket.to_bytes();
    ///     Ticket::from_bytes(stored)
    /// }
    /// # let ticket = Ticket::from_bytes(*b"twelve bytes");
    /// # assert_eq!(through_a_save(ticket), ticket);
    /// ```
    pub const fn to_bytes(self) -> [u8; 12] {
        let ([a, b, c, d], [e, f]) = (self.group.to_le_bytes(), self.member.to_le_bytes());
        let ([g, h], [i, j, k, l]) = (self.count.to_le_bytes(), self.entry.to_le_bytes());
        [a, b, c, d, e, f, g, h, i, j, k, l]
    }

    /// The ticket that gave these [bytes](Self::to_bytes). Any others do no harm: a director takes
    /// a ticket that it does not know for a stale one.
    pub const fn from_bytes(bytes: [u8; 12]) -> Self {
        let [a, b, c, d, e, f, g, h, i, j, k, l] = bytes;
        Self {
            group: u32::from_le_bytes([a, b, c, d]),
            member: u16::from_le_bytes([e, f]),
            count: u16::from_le_bytes([g, h]),
            entry: u32::from_le_bytes([i, j, k, l]),
        }
    }
}
