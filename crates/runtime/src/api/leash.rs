use crate::model::LeashDef;

/// Says when a mob has been pulled too far from its camp. The game keeps one with each mob, from
/// [`Level::leash`](crate::Level::leash), and asks [`check`](Self::check) as often as it likes.
///
/// ```
/// use wavesmith::{Leash, LeashState};
///
/// let mut leash = Leash::new(30, 55).unwrap().with_patience(480);
/// assert_eq!(leash.check(40, 100).state, LeashState::Stretched);
/// let verdict = leash.check(40, 580);
/// assert_eq!(verdict.state, LeashState::Broken);
/// assert!(verdict.changed && verdict.reset);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Leash {
    tether: u32,
    breaks_at: u32,
    patience: Option<u64>,
    heals: bool,
    state: LeashState,
    /// The tick on which it was last found past the tether after being held.
    since: u64,
}

/// How a mob stands with its [`Leash`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum LeashState {
    /// It is at or inside the tether.
    Held,
    /// It is past the tether, and may still fight.
    Stretched,
    /// It went too far or stayed out too long, and should go home.
    Broken,
}

/// What [`Leash::check`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LeashVerdict {
    /// How the mob stands.
    pub state: LeashState,
    /// Whether that is different from before this check.
    pub changed: bool,
    /// The leash has just broken, and it `heals`: restore the mob's health.
    pub reset: bool,
}

impl Leash {
    /// A leash that heals, and that time alone never breaks. `None` unless `tether < breaks_at`.
    pub const fn new(tether: u32, breaks_at: u32) -> Option<Self> {
        if tether >= breaks_at {
            return None;
        }
        Some(Self {
            tether,
            breaks_at,
            patience: None,
            heals: true,
            state: LeashState::Held,
            since: 0,
        })
    }

    pub(crate) fn from_def(def: LeashDef) -> Option<Self> {
        Some(Self {
            patience: def.patience,
            heals: def.heals,
            ..Self::new(def.tether, def.limit)?
        })
    }

    /// Its patience, whether it heals, and since when it is past the tether, for a binding that keeps leashes in a form
    /// of its own. Not promised.
    #[doc(hidden)]
    pub const fn other_fields(&self) -> (Option<u64>, bool, u64) {
        (self.patience, self.heals, self.since)
    }

    /// For the same bindings. Not promised.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_state(self, state: LeashState, since: u64) -> Self {
        Self {
            state,
            since,
            ..self
        }
    }

    /// It also breaks once it has been stretched for so many ticks.
    #[must_use]
    pub const fn with_patience(self, ticks: u64) -> Self {
        Self {
            patience: Some(ticks),
            ..self
        }
    }

    /// Whether a verdict asks for a reset when it breaks.
    #[must_use]
    pub const fn with_healing(self, heals: bool) -> Self {
        Self { heals, ..self }
    }

    /// It takes the distances, patience and healing of another, as after a reload, and keeps its state.
    #[must_use]
    pub const fn with_limits_of(self, other: Self) -> Self {
        Self {
            state: self.state,
            since: self.since,
            ..other
        }
    }

    /// Takes the mob's distance from home, in the game's lengths, on tick `now`.
    pub fn check(&mut self, distance: u32, now: u64) -> LeashVerdict {
        let before = self.state;
        if before == LeashState::Held {
            self.since = now;
        }
        let out_of_patience = self
            .patience
            .is_some_and(|it| now.saturating_sub(self.since) >= it);
        self.state = if distance <= self.tether {
            LeashState::Held
        } else if distance >= self.breaks_at || before == LeashState::Broken || out_of_patience {
            LeashState::Broken
        } else {
            LeashState::Stretched
        };
        let changed = self.state != before;
        LeashVerdict {
            state: self.state,
            changed,
            reset: changed && self.heals && self.state == LeashState::Broken,
        }
    }

    /// Makes it held again, wherever the mob is.
    pub fn release(&mut self) {
        self.state = LeashState::Held;
    }

    /// What the last check found.
    pub const fn state(&self) -> LeashState {
        self.state
    }

    /// For how many ticks the mob has been past the tether; 0 if it is held.
    pub const fn stretched_for(&self, now: u64) -> u64 {
        match self.state {
            LeashState::Held => 0,
            LeashState::Stretched | LeashState::Broken => now.saturating_sub(self.since),
        }
    }

    /// The distance up to which it is held.
    pub const fn tether(&self) -> u32 {
        self.tether
    }

    /// The distance from which it is broken.
    pub const fn breaks_at(&self) -> u32 {
        self.breaks_at
    }
}
