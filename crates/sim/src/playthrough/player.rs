//! Decides when the simulated player kills each member.

use wavesmith::{Director, Fate, Ratio, Ticket};

use super::live_orders::{LiveOrder, LiveOrders};
use crate::scenario::HP;
use crate::{Player, Scenario};

#[derive(Clone, Debug)]
pub(super) struct PlayerModel<'a> {
    scenario: &'a Scenario,
    timing: KillTiming,
    reports: Reports,
    /// The tick up to which its effort has been spent.
    advanced_to: u64,
}

/// How it tells the director of its kills.
#[derive(Clone, Copy, Debug)]
enum Reports {
    /// With `died`, so that a level without a script keeps the simpler save format.
    Entry,
    Member,
    /// By ticket, and a whole order in one call. Unlike `died`, that lets a scripted level sleep on.
    Order,
}

#[derive(Clone, Copy, Debug)]
enum KillTiming {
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

impl<'a> PlayerModel<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let tick_rate = scenario.level().tick_rate();
        let timing = match scenario.player() {
            Player::Instant => KillTiming::After { ticks: 1 },
            Player::Lifetime(ticks) => KillTiming::After {
                ticks: ticks.max(1),
            },
            Player::Kills(rate) | Player::Damage(rate) if rate > Ratio::ZERO => {
                KillTiming::Steady {
                    per_tick: rate.numerator().unsigned_abs().into(),
                    per_hp: u128::from(rate.denominator().unsigned_abs()) * u128::from(tick_rate),
                }
            }
            Player::Idle | Player::Kills(_) | Player::Damage(_) => KillTiming::Idle,
        };
        // Calls and live signals come between the kills and the tick, and could tell the two ways apart.
        let is_alone = scenario.calls().0.is_empty() && !scenario.has_live_signals();
        let reports = if is_alone && !scenario.level().blueprint().is_plain() {
            Reports::Order
        } else if scenario.uses_tickets {
            Reports::Member
        } else {
            Reports::Entry
        };
        Self {
            scenario,
            reports,
            timing,
            advanced_to: 0,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        matches!(self.timing, KillTiming::Idle)
    }

    /// The hit points of each member of an order.
    #[inline]
    pub(super) fn hp_of(&self, ticket: Ticket, director: &Director) -> Ratio {
        match self.scenario.player() {
            Player::Damage(_) => director
                .properties_of(ticket)
                .and_then(|properties| properties.get(HP))
                .and_then(|hp| hp.as_number())
                .unwrap_or(Ratio::ONE),
            _ => Ratio::ONE,
        }
    }

    /// Gives it no effort for the ticks before this one.
    pub(super) fn start_at(&mut self, tick: u64) {
        self.advanced_to = tick;
    }

    /// How much of the oldest member is left before `tick`; `None` if this player does not wear members down.
    pub(super) fn share_left(&self, target: &LiveOrder, tick: u64) -> Option<f64> {
        let KillTiming::Steady { per_tick, per_hp } = self.timing else {
            return None;
        };
        let ticks = tick.saturating_sub(self.advanced_to.max(target.spawn_tick));
        let spent = (target.effort_spent).saturating_add(per_tick * u128::from(ticks));
        Some((1.0 - spent as f64 / effort_to_kill(target, per_hp) as f64).max(0.0))
    }

    /// The effort after which that share of a member is left. It never kills it.
    pub(super) fn effort_to_leave(&self, target: &LiveOrder, share: f64) -> u128 {
        let KillTiming::Steady { per_hp, .. } = self.timing else {
            return 0;
        };
        let whole = effort_to_kill(target, per_hp);
        ((whole as f64 * (1.0 - share)).round() as u128).min(whole - 1)
    }

    /// The tick before which it next has something to report, if nothing else happens first.
    #[inline]
    pub(super) fn next_due(&self, live_orders: &LiveOrders<'_>) -> u64 {
        match (self.timing, live_orders.oldest()) {
            (KillTiming::Steady { .. }, Some((_, target)))
                if self.scenario.reports_health_of(target.kind) =>
            {
                0
            }
            (KillTiming::After { ticks }, Some((_, target))) => {
                target.spawn_tick.saturating_add(ticks)
            }
            (KillTiming::Steady { per_tick, per_hp }, Some((_, target))) => {
                let lacking = effort_to_kill(target, per_hp) - target.effort_spent;
                let ticks = quotient(lacking - 1, per_tick).saturating_add(1);
                self.advanced_to
                    .max(target.spawn_tick)
                    .saturating_add(ticks)
            }
            _ => u64::MAX,
        }
    }

    /// Makes the kills and deals the damage that are due before `tick`.
    pub(super) fn advance(
        &mut self,
        tick: u64,
        live_orders: &mut LiveOrders<'_>,
        director: &mut Director,
    ) {
        match self.timing {
            KillTiming::Idle => {}
            KillTiming::After { ticks } => {
                while let Some((_, target)) = live_orders
                    .oldest()
                    .filter(|(_, it)| tick - it.spawn_tick >= ticks)
                {
                    self.kill_oldest(target.left, live_orders, director);
                }
            }
            KillTiming::Steady { per_tick, per_hp } => {
                let since = live_orders
                    .oldest()
                    .map_or(tick, |(_, target)| self.advanced_to.max(target.spawn_tick));
                let mut effort = per_tick * u128::from(tick - since);
                while let Some((_, target)) = live_orders.oldest() {
                    let (
                        each,
                        &LiveOrder {
                            left, kind, ticket, ..
                        },
                    ) = (effort_to_kill(target, per_hp), target);
                    effort = effort.saturating_add(target.effort_spent);
                    let mut kills = 0;
                    if effort >= each {
                        kills = quotient(effort, each).min(left.into()) as u32;
                        effort -= each * u128::from(kills);
                        self.kill_oldest(kills, live_orders, director);
                    }
                    if kills < left {
                        live_orders.set_oldest_effort(effort);
                        if self.scenario.reports_health_of(kind) {
                            let excess =
                                (u128::BITS - each.leading_zeros()).saturating_sub(u32::BITS);
                            director.report_health(
                                ticket,
                                ((each - effort) >> excess) as u32,
                                (each >> excess) as u32,
                            );
                        }
                        break;
                    }
                }
                self.advanced_to = tick;
            }
        }
    }

    /// Kills members of the oldest order.
    #[inline]
    fn kill_oldest(&self, count: u32, live_orders: &mut LiveOrders<'_>, director: &mut Director) {
        let Some((
            index,
            &LiveOrder {
                ticket,
                entry,
                left,
                ..
            },
        )) = live_orders.oldest()
        else {
            return;
        };
        live_orders.remove(index, count);
        match self.reports {
            Reports::Entry => _ = director.died(entry, count),
            Reports::Order if count == left => _ = director.report_all(ticket, Fate::Killed),
            Reports::Order | Reports::Member => {
                (0..count).for_each(|_| _ = director.report(ticket, Fate::Killed))
            }
        }
    }
}

/// It saturates. A 128-bit division is slow, and seldom needed.
#[inline]
fn quotient(dividend: u128, divisor: u128) -> u64 {
    match (u64::try_from(dividend), u64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => dividend / divisor,
        _ => (dividend / divisor).try_into().unwrap_or(u64::MAX),
    }
}

#[inline]
fn effort_to_kill(target: &LiveOrder, per_hp: u128) -> u128 {
    let effort = per_hp.saturating_mul(target.hp.numerator().max(0).unsigned_abs().into());
    match target.hp.denominator() {
        1 => effort.max(1),
        parts => effort.div_ceil(parts.unsigned_abs().into()).max(1),
    }
}
