//! A player model at work on the roster.

use wavesmith::{Director, Ratio};

use super::roster::{Cohort, Roster, Serial};
use crate::Player;

#[derive(Clone, Debug)]
pub(super) struct Fighter {
    style: Style,
    /// The tick up to which its effort has been spent.
    settled: u64,
}

#[derive(Clone, Copy, Debug)]
enum Style {
    Idle,
    After {
        ticks: u64,
    },
    /// Effort is counted in whole numbers: `per_tick` of it comes each tick, and one point of `hp`
    /// takes `per_hp`.
    Steady {
        per_tick: u128,
        per_hp: u128,
    },
}

impl Fighter {
    pub(super) fn new(player: Player, tick_rate: u32) -> Self {
        let style = match player {
            Player::Instant => Style::After { ticks: 1 },
            Player::Lifetime(ticks) => Style::After {
                ticks: ticks.max(1),
            },
            Player::Kills(rate) | Player::Damage(rate) if rate > Ratio::ZERO => Style::Steady {
                per_tick: rate.numerator().unsigned_abs().into(),
                per_hp: u128::from(rate.denominator().unsigned_abs()) * u128::from(tick_rate),
            },
            Player::Idle | Player::Kills(_) | Player::Damage(_) => Style::Idle,
        };
        Self { style, settled: 0 }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.style, Style::Idle)
    }

    /// The tick before which it kills next, if nothing else happens first.
    pub(super) fn next_kill(&self, roster: &Roster) -> u64 {
        match (self.style, roster.oldest()) {
            (Style::After { ticks }, Some((_, target))) => target.born.saturating_add(ticks),
            (Style::Steady { per_tick, per_hp }, Some((_, target))) => {
                let ticks = (effort_to_kill(target, per_hp) - target.wound).div_ceil(per_tick);
                self.settled
                    .max(target.born)
                    .saturating_add(ticks.try_into().unwrap_or(u64::MAX))
            }
            _ => u64::MAX,
        }
    }

    /// Does what it had time for before `tick`, and says whether anything died.
    pub(super) fn fight(
        &mut self,
        tick: u64,
        roster: &mut Roster,
        director: &mut Director,
    ) -> bool {
        let alive = roster.alive;
        match self.style {
            Style::Idle => {}
            Style::After { ticks } => {
                while let Some((serial, &target)) =
                    roster.oldest().filter(|(_, it)| tick - it.born >= ticks)
                {
                    kill(serial, &target, target.left, roster, director);
                }
            }
            Style::Steady { per_tick, per_hp } => {
                let since = roster
                    .oldest()
                    .map_or(tick, |(_, target)| self.settled.max(target.born));
                let mut effort = per_tick * u128::from(tick - since);
                while let Some((serial, &target)) = roster.oldest() {
                    let each = effort_to_kill(&target, per_hp);
                    effort = effort.saturating_add(target.wound);
                    let kills = if effort < each {
                        0
                    } else {
                        (effort / each).min(target.left.into()) as u32
                    };
                    effort -= each * u128::from(kills);
                    kill(serial, &target, kills, roster, director);
                    if kills < target.left {
                        roster.wound_oldest(effort);
                        break;
                    }
                }
                self.settled = tick;
            }
        }
        roster.alive != alive
    }
}

fn effort_to_kill(target: &Cohort, per_hp: u128) -> u128 {
    let effort = per_hp.saturating_mul(target.hp.numerator().max(0).unsigned_abs().into());
    match target.hp.denominator() {
        1 => effort.max(1),
        parts => effort.div_ceil(parts.unsigned_abs().into()).max(1),
    }
}

fn kill(serial: Serial, target: &Cohort, count: u32, roster: &mut Roster, director: &mut Director) {
    if count > 0 {
        director.died(target.entry, roster.remove(serial, count));
    }
}
