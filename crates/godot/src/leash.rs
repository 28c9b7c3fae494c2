use godot::prelude::*;
use wavesmith::{Leash, LeashState};

use crate::arguments::in_range;
use crate::units::Units;

/// Says when a member has been pulled too far from its camp.
///
/// Each member of a camp with a `leash` has its own, in [member WavesmithMember.leash].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct WavesmithLeash {
    leash: Leash,
    units: Units,
    /// Whether the last [method check] found another state than the one before.
    #[var(no_set)]
    changed: bool,
    /// Whether the last [method check] broke a leash that `heals`. If so, restore the member's health.
    #[var(no_set)]
    reset: bool,
}

#[godot_api]
impl WavesmithLeash {
    /// It is at or inside the tether.
    #[constant]
    const HELD: i64 = 0;
    /// It is past the tether, and may still fight.
    #[constant]
    const STRETCHED: i64 = 1;
    /// It went too far or stayed out too long, and should go home.
    #[constant]
    const BROKEN: i64 = 2;

    /// Takes the member's distance from home and [method WavesmithDirector.now], and returns the [method state].
    #[func]
    fn check(&mut self, distance: f64, now: i64) -> i64 {
        if let Some(now) = in_range("now", now) {
            let distance = (distance * self.units.scale).round() as u32;
            let verdict = self.leash.check(distance, now);
            (self.changed, self.reset) = (verdict.changed, verdict.reset);
        }
        self.state()
    }

    /// [constant HELD], [constant STRETCHED] or [constant BROKEN].
    #[func]
    fn state(&self) -> i64 {
        match self.leash.state() {
            LeashState::Held => Self::HELD,
            LeashState::Stretched => Self::STRETCHED,
            LeashState::Broken => Self::BROKEN,
        }
    }

    /// Makes it held again, wherever the member is.
    #[func]
    fn release(&mut self) {
        self.leash.release();
    }

    /// A leash in this one's state, with the distances, patience and healing of another, as after a reload.
    #[func]
    fn with_limits_of(&self, other: Gd<Self>) -> Gd<Self> {
        let other = other.bind();
        Self::create(self.leash.with_limits_of(other.leash), other.units)
    }
}

impl WavesmithLeash {
    pub fn create(leash: Leash, units: Units) -> Gd<Self> {
        Gd::from_object(Self {
            leash,
            units,
            changed: false,
            reset: false,
        })
    }
}
