//! Leashes, as plain structs that a game keeps and saves with its mobs.

use core::mem::MaybeUninit;

use wavesmith::{Leash, LeashState};

use crate::arguments::not_a;
use crate::error::{Result, WavesmithResult, guard, some};
use crate::level::WavesmithLevel;
use crate::numbers::count_or_absent;

/// How a mob stands with its leash.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WavesmithLeashState {
    /// It is at or inside the tether.
    Held,
    /// It is past the tether, and may still fight.
    Stretched,
    /// It went too far or stayed out too long, and should go home.
    Broken,
}

/// Says when a mob has been pulled too far from its camp. Keep one with each mob. Its fields may be changed.
#[repr(C)]
pub struct WavesmithLeash {
    /// The distance up to which it is held.
    pub tether: u32,
    /// The distance from which it is broken. It is above `tether`.
    pub breaks_at: u32,
    /// It also breaks once it has been stretched for so many ticks; `WAVESMITH_ABSENT` for never.
    pub patience: i64,
    /// The tick since which it has been past the tether.
    pub since: u64,
    /// The `WavesmithLeashState` that the last check found.
    pub state: i32,
    /// Whether a verdict asks for a reset when it breaks.
    pub heals: bool,
    /// For later fields.
    pub reserved: [u32; 4],
}

/// What a check of a leash found.
#[repr(C)]
pub struct WavesmithLeashVerdict {
    /// How the mob stands.
    pub state: WavesmithLeashState,
    /// Whether that is different from before this check.
    pub changed: bool,
    /// The leash has just broken, and it heals: restore the mob's health.
    pub reset: bool,
    /// For later fields.
    pub reserved: [u32; 2],
}

const STATES: [LeashState; 3] = [LeashState::Held, LeashState::Stretched, LeashState::Broken];

impl From<LeashState> for WavesmithLeashState {
    fn from(state: LeashState) -> Self {
        match state {
            LeashState::Held => Self::Held,
            LeashState::Stretched => Self::Stretched,
            LeashState::Broken => Self::Broken,
        }
    }
}

impl From<Leash> for WavesmithLeash {
    fn from(leash: Leash) -> Self {
        let (patience, heals, since) = leash.other_fields();
        Self {
            tether: leash.tether(),
            breaks_at: leash.breaks_at(),
            patience: count_or_absent(patience),
            since,
            state: WavesmithLeashState::from(leash.state()) as i32,
            heals,
            reserved: [0; _],
        }
    }
}

impl WavesmithLeash {
    fn read(&self) -> Result<Leash> {
        let state = STATES
            .into_iter()
            .find(|&it| WavesmithLeashState::from(it) as i32 == self.state)
            .ok_or_else(|| not_a("WavesmithLeashState", self.state))?;
        let leash = Leash::new(self.tether, self.breaks_at)
            .ok_or_else(|| {
                WavesmithResult::ErrorRange.because(&"the leash breaks at or inside its tether")
            })?
            .with_healing(self.heals)
            .with_state(state, self.since);
        Ok(u64::try_from(self.patience).map_or(leash, |ticks| leash.with_patience(ticks)))
    }
}

/// A fresh leash for one of a camp's mobs. `WAVESMITH_NONE` if the camp has no `leash`.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_level_leash(
    level: Option<&WavesmithLevel>,
    camp: i32,
    out: Option<&mut MaybeUninit<WavesmithLeash>>,
) -> WavesmithResult {
    guard(|| {
        let (level, out) = (need!(level), need!(out));
        out.write(some(level.get().leash(level.camp(camp)?))?.into());
        Ok(())
    })
}

/// Takes the mob's distance from home, in the game's lengths, on tick `now`.
#[unsafe(no_mangle)]
pub extern "C" fn wavesmith_leash_check(
    leash: Option<&mut WavesmithLeash>,
    distance: u32,
    now: u64,
    out: Option<&mut MaybeUninit<WavesmithLeashVerdict>>,
) -> WavesmithResult {
    guard(|| {
        let (leash, out) = (need!(leash), need!(out));
        let mut checked = leash.read()?;
        let verdict = checked.check(distance, now);
        *leash = checked.into();
        out.write(WavesmithLeashVerdict {
            state: verdict.state.into(),
            changed: verdict.changed,
            reset: verdict.reset,
            reserved: [0; _],
        });
        Ok(())
    })
}
