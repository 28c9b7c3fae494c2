//! When each value is read, and whether `live(…)` can make it follow play.

/// A moment at which the director reads a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "see `describe`")]
pub enum ReadAt {
    Build,
    LevelStart,
    SegmentStart,
    /// As the level, segment or stage that holds it starts.
    ScopeStart,
    PhaseStart,
    SpawnStart,
    RuleStart,
    Action,
    EachFiring,
    EachRefill,
    EachTick,
    EachPick,
    EachGroup,
}

impl ReadAt {
    /// What follows "It is read".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Build => "once, when the level is built",
            Self::LevelStart => "once, as the level starts",
            Self::SegmentStart => "once, as the segment starts",
            Self::ScopeStart => "once, as its level, segment or stage starts",
            Self::PhaseStart => "once, as the phase starts",
            Self::SpawnStart => "once, as the spawn starts",
            Self::RuleStart => "once, as the rule is triggered",
            Self::Action => "once, as the action runs",
            Self::EachFiring => "once for each wait, as that starts",
            Self::EachRefill => "each time that a slot fills",
            Self::EachTick => "on every tick",
            Self::EachPick => "at each pick",
            Self::EachGroup => "for each group",
        }
    }

    /// For a value that is read then, and cannot be live.
    pub const fn only(self) -> Timing {
        Timing {
            read: self,
            live: None,
        }
    }

    /// For a value that is read then, unless it is live.
    pub const fn or_live(self, live: Self) -> Timing {
        Timing {
            read: self,
            live: Some(live),
        }
    }
}

/// When a field is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Without `live(…)`.
    pub read: ReadAt,
    /// With it; `None` if the field cannot be live.
    pub live: Option<ReadAt>,
}

impl Timing {
    /// The `every` of a rule, which is in its head and so has no row among the fields.
    pub const RULE_EVERY: Self = ReadAt::EachFiring.or_live(ReadAt::EachTick);

    /// Whether it may be live and hold a draw or `chance` too.
    pub fn may_draw_when_live(self) -> bool {
        self.live == Some(ReadAt::EachGroup)
    }
}
