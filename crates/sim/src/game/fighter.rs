//! A player model at work on the roster.

use wavesmith::{Director, Fate, Ratio, SpawnOrder};

use super::roster::{Cohort, Roster, Serial};
use crate::scenario::HP;
use crate::{Player, Scenario};

#[derive(Clone, Debug)]
pub(super) struct Fighter<'a> {
    scenario: &'a Scenario,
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

impl<'a> Fighter<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let tick_rate = scenario.level().tick_rate();
        let style = match scenario.player() {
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
        Self {
            scenario,
            style,
            settled: 0,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.style, Style::Idle)
    }

    /// How much each member of an order can take.
    pub(super) fn hp_of(&self, order: &SpawnOrder, director: &Director) -> Ratio {
        match self.scenario.player() {
            Player::Damage(_) => director
                .properties(order)
                .get(HP)
                .and_then(|hp| hp.as_number())
                .unwrap_or(Ratio::ONE),
            _ => Ratio::ONE,
        }
    }

    /// The tick before which it next has something to report, if nothing else happens first.
    pub(super) fn next_due(&self, roster: &Roster) -> u64 {
        match (self.style, roster.oldest()) {
            (Style::Steady { .. }, Some((_, target)))
                if self.scenario.reports_health_of(target.kind) =>
            {
                0
            }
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

    /// Does what it had time for before `tick`.
    pub(super) fn fight(&mut self, tick: u64, roster: &mut Roster, director: &mut Director) {
        match self.style {
            Style::Idle => {}
            Style::After { ticks } => {
                while let Some((serial, &target)) =
                    roster.oldest().filter(|(_, it)| tick - it.born >= ticks)
                {
                    self.kill(serial, &target, target.left, roster, director);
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
                    self.kill(serial, &target, kills, roster, director);
                    if kills < target.left {
                        roster.wound_oldest(effort);
                        if self.scenario.reports_health_of(target.kind) {
                            let excess =
                                (u128::BITS - each.leading_zeros()).saturating_sub(u32::BITS);
                            director.report_health(
                                target.ticket,
                                ((each - effort) >> excess) as u32,
                                (each >> excess) as u32,
                            );
                        }
                        break;
                    }
                }
                self.settled = tick;
            }
        }
    }

    /// Reports by entry where that means the same, because a plain level then keeps its plain saves.
    fn kill(
        &self,
        serial: Serial,
        target: &Cohort,
        count: u32,
        roster: &mut Roster,
        director: &mut Director,
    ) {
        if count == 0 {
            return;
        }
        roster.remove(serial, count);
        if self.scenario.uses_tickets {
            for _ in 0..count {
                director.report(target.ticket, Fate::Killed);
            }
        } else {
            director.died(target.entry, count);
        }
    }
}

fn effort_to_kill(target: &Cohort, per_hp: u128) -> u128 {
    let effort = per_hp.saturating_mul(target.hp.numerator().max(0).unsigned_abs().into());
    match target.hp.denominator() {
        1 => effort.max(1),
        parts => effort.div_ceil(parts.unsigned_abs().into()).max(1),
    }
}
