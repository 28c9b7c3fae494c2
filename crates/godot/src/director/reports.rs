//! What the game tells the director.

use godot::prelude::*;
use wavesmith::{Fate, Ratio, Role};

use super::WavesmithDirector;
use crate::arguments::{from_ticket, in_range, or_print, print_error, to_ticket};

/// A health that is not whole is reported in so many parts of its maximum.
const HEALTH_PARTS: f64 = 1_000_000.0;

#[godot_api(secondary)]
impl WavesmithDirector {
    /// Reports what became of one member of an order: [constant FATE_KILLED], [constant FATE_DESPAWNED] or
    /// [constant FATE_NOT_PLACED]. Returns `false` if all its members are gone already.
    #[func]
    fn report(&mut self, ticket: Vector3i, #[opt(default = 0)] fate: i64) -> bool {
        to_fate(fate).is_some_and(|fate| self.director.report(to_ticket(ticket), fate))
    }

    /// As [method report], for every living member of an order. Returns how many there were.
    #[func]
    fn report_all(&mut self, ticket: Vector3i, #[opt(default = 0)] fate: i64) -> i64 {
        let count = to_fate(fate).map(|fate| self.director.report_all(to_ticket(ticket), fate));
        count.unwrap_or(0).into()
    }

    /// Reports that one member died on an earlier tick, which is when its camp's timer starts.
    #[func]
    fn report_killed_at(&mut self, ticket: Vector3i, tick: i64) -> bool {
        let fate = in_range("tick", tick).map(Fate::KilledAt);
        fate.is_some_and(|fate| self.director.report(to_ticket(ticket), fate))
    }

    /// Reports that one member became so many children, which keep its ticket.
    #[func]
    fn report_split(&mut self, ticket: Vector3i, children: i64) -> bool {
        let fate = in_range("children", children).map(Fate::Split);
        fate.is_some_and(|fate| self.director.report(to_ticket(ticket), fate))
    }

    /// Reports a member's health, for `health(x)` and the stages of a boss. Less than 0 counts as 0.
    #[func]
    fn report_health(&mut self, ticket: Vector3i, current: f64, max: f64) -> bool {
        if !(current.is_finite() && max.is_finite() && max > 0.0) {
            print_error(format!(
                "{current} of {max} is no health: the maximum must be above 0"
            ));
            return false;
        }
        let is_exact = current.fract() == 0.0 && max.fract() == 0.0 && max <= u32::MAX.into();
        let (current, max) = if is_exact {
            (current, max)
        } else {
            ((current / max * HEALTH_PARTS).round(), HEALTH_PARTS)
        };
        (self.director).report_health(to_ticket(ticket), current as u32, max as u32)
    }

    /// Reports that so many members of an entry were killed, oldest first. Returns how many that removed.
    #[func]
    fn died(&mut self, entry: i64, count: i64) -> i64 {
        let report = in_range("entry", entry).zip(in_range("count", count));
        report.map_or(0, |(entry, count)| self.director.died(entry, count).into())
    }

    /// Reports that every living member has despawned.
    #[func]
    fn despawn_all(&mut self) {
        self.director.despawn_all();
    }

    /// Counts members that the game made itself, and returns their ticket, or zero after an error.
    /// [method WavesmithSpawner.adopt] does this for a node.
    #[func]
    fn adopt(
        &mut self,
        kind: String,
        #[opt(default = 1)] count: i64,
        #[opt(default = 0)] role: i64,
    ) -> Vector3i {
        let mut adopt = || {
            let (kind, count) = (
                or_print(self.level().kind(&kind))?,
                in_range("count", count)?,
            );
            or_print(self.director.adopt(kind, count, to_role(role)?))
        };
        adopt().map(from_ticket).unwrap_or_default()
    }

    /// Sets a signal to a [bool], an [int] or a [float]. `80%` is `0.8`, a duration is in seconds, and a rate is
    /// a number a second. A float is rounded to a millionth.
    #[func]
    fn set_signal(&mut self, name: String, value: Variant) {
        if let Some((signal, unit)) = self.find_signal(&name)
            && let Some(value) = or_print(self.units().signal_from_script(&value, unit))
        {
            self.director.set_signal(signal, value);
        }
    }

    /// Sets a signal to an exact fraction, for games in lockstep, where a float could differ between peers.
    /// Here a duration is in ticks, and a rate is a number a tick.
    #[func]
    fn set_signal_ratio(&mut self, name: String, numerator: i64, denominator: i64) {
        if let Some((signal, _)) = self.find_signal(&name) {
            (self.director).set_signal(signal, Ratio::new(numerator, denominator));
        }
    }

    /// Changes the weight of a [method WavesmithLevel.entry]. Returns `false` if there is none such, or its
    /// weight is `live`.
    #[func]
    fn set_weight(&mut self, entry: i64, weight: i64) -> bool {
        let change = in_range("entry", entry).zip(in_range("weight", weight));
        change.is_some_and(|(entry, weight)| self.director.set_weight(entry, weight).is_some())
    }
}

fn to_fate(fate: i64) -> Option<Fate> {
    or_print(match fate {
        WavesmithDirector::FATE_KILLED => Ok(Fate::Killed),
        WavesmithDirector::FATE_DESPAWNED => Ok(Fate::Despawned),
        WavesmithDirector::FATE_NOT_PLACED => Ok(Fate::NotPlaced),
        _ => Err(format!(
            "{fate} is none of WavesmithDirector's FATE_ constants"
        )),
    })
}

fn to_role(role: i64) -> Option<Role> {
    or_print(match role {
        WavesmithDirector::ROLE_REQUIRED => Ok(Role::Required),
        WavesmithDirector::ROLE_SUPPORT => Ok(Role::Support),
        _ => Err(format!(
            "{role} is none of WavesmithDirector's ROLE_ constants"
        )),
    })
}
