use alloc::vec::Vec;

use crate::base::UNCAPPED;

/// A weighted list of things to spawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Table {
    /// Their order decides which entry a random number picks.
    pub entries: Vec<Entry>,
    /// The cost of this table's members that may be alive at once.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::uncapped",
            skip_serializing_if = "crate::base::omit::is_uncapped"
        )
    )]
    pub cap: u32,
}

impl Table {
    /// A table with no cap.
    pub const fn new(entries: Vec<Entry>) -> Self {
        Self {
            entries,
            cap: UNCAPPED,
        }
    }
}

/// One thing that a [`Table`] can spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Entry {
    /// Names the entry in orders and reports. No two entries of a schedule share one.
    pub id: u32,
    /// How likely it is, against the other entries that could be picked.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::one",
            skip_serializing_if = "crate::base::omit::is_one"
        )
    )]
    pub weight: u32,
    /// One bit for each tag, matched against [`Phase::tag_filter`](crate::Phase::tag_filter).
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub tags: u32,
    /// How much of a cap each member takes.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::one",
            skip_serializing_if = "crate::base::omit::is_one"
        )
    )]
    pub cost: u32,
    /// The first tick on which it can be picked.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub from: u64,
    /// Spawns a row of members, in place of the phase's group.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub line: Option<Line>,
    /// An index into [`Schedule::spot_sets`](crate::Schedule::spot_sets); `None` uses every spot.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub spots: Option<u32>,
}

impl Entry {
    /// An untagged entry of cost 1, available from the start at any spot.
    pub const fn new(id: u32, weight: u32) -> Self {
        Self {
            id,
            weight,
            tags: 0,
            cost: 1,
            from: 0,
            line: None,
            spots: None,
        }
    }

    /// Sets [`tags`](Self::tags).
    #[must_use]
    pub const fn tagged(self, tags: u32) -> Self {
        Self { tags, ..self }
    }

    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub const fn costing(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// Sets [`from`](Self::from).
    #[must_use]
    pub const fn from_tick(self, from: u64) -> Self {
        Self { from, ..self }
    }

    /// Sets [`line`](Self::line).
    #[must_use]
    pub const fn in_line(self, line: Line) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// Sets [`spots`](Self::spots).
    #[must_use]
    pub const fn at_spots(self, set: u32) -> Self {
        Self {
            spots: Some(set),
            ..self
        }
    }

    /// The room that its smallest group needs.
    pub(crate) fn footprint(&self) -> u64 {
        u64::from(self.cost) * u64::from(self.line.map_or(1, |line| line.min))
    }
}

/// A row of members, each with an order of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Line {
    /// The fewest members; the entry is not picked unless these fit.
    pub min: u32,
    /// The most members, up to [`Line::MAX_MEMBERS`].
    pub max: u32,
    /// Each member lies `direction * gap` beyond the one before.
    pub direction: [i32; 3],
    /// Multiplies `direction`.
    pub gap: i32,
    /// How far each member may stray either way, on each axis.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub spread: [i32; 3],
    /// Which part of the line lies on the spot.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub anchor: Anchor,
}

impl Line {
    /// The longest line.
    pub const MAX_MEMBERS: u32 = 4096;

    /// A straight line of `min` to `max` members that starts at its spot.
    pub const fn new(min: u32, max: u32, direction: [i32; 3], gap: i32) -> Self {
        Self {
            min,
            max,
            direction,
            gap,
            spread: [0; 3],
            anchor: Anchor::Start,
        }
    }

    /// Sets [`spread`](field@Self::spread).
    #[must_use]
    pub const fn spread(self, spread: [i32; 3]) -> Self {
        Self { spread, ..self }
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

/// The part of a [`Line`] that lies on its spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
pub enum Anchor {
    /// The first member.
    #[default]
    Start,
    /// The middle.
    #[cfg_attr(feature = "serde", serde(alias = "center"))]
    Centre,
    /// The last member.
    End,
}
