//! The context in which an expression is read and an action runs.

use crate::api::Ticket;
use crate::base::{BossId, Ratio, Segment};
use crate::model::Scope;
use crate::play::DirectorRef;

/// One visit to the level, a segment or a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The tick on which its `time` was 0.
    pub began: u64,
    /// The level's distance on that tick.
    pub distance: Ratio,
    /// `None` for that of whichever segment is running.
    pub round: Option<u32>,
    pub owner: Owner,
    pub boss: Option<BossRef>,
}

/// Whom a spawn's members count towards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owner {
    /// `None` for the top level.
    pub segment: Option<Segment>,
    /// Numbers the rounds of all segments from 1; 0 for the top level.
    pub visit: u64,
    /// They hold up its `cleared`.
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BossRef {
    pub ticket: Ticket,
    pub boss: BossId,
    /// `None` before its first stage, and in its `on death`.
    pub stage: Option<u32>,
}

impl Frame {
    /// The top level's.
    pub fn level() -> Self {
        Self {
            owner: Owner::LEVEL,
            ..Self::default()
        }
    }

    pub fn starting_now(director: DirectorRef<'_>, owner: Owner) -> Self {
        let began = director.now();
        Self {
            began,
            distance: director.state.scroll.distance(began),
            owner,
            ..Self::default()
        }
    }
}

impl Owner {
    pub const LEVEL: Self = Self {
        segment: None,
        visit: 0,
        holds: true,
    };
    /// Of members that nothing waits for.
    pub const NOBODY: Self = Self {
        holds: false,
        ..Self::LEVEL
    };
}

impl BossRef {
    /// That of its stage, if it is in one.
    pub fn scope(self) -> Option<Scope> {
        Some(Scope::Stage {
            boss: self.boss,
            stage: self.stage?,
        })
    }

    pub fn next_stage(self) -> u32 {
        self.stage.map_or(0, |stage| stage + 1)
    }
}
