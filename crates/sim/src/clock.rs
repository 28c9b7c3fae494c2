//! Ticks, in the units that people read.

use wavesmith::Level;

/// Formats a level's ticks as times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    tick_rate: u32,
}

impl Clock {
    /// A clock with so many ticks in a second, and at least one.
    pub fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate: tick_rate.max(1),
        }
    }

    /// The clock of this level.
    pub fn of(level: &Level) -> Self {
        Self {
            tick_rate: level.tick_rate(),
        }
    }

    /// The ticks in so many seconds.
    pub fn ticks(self, seconds: u64) -> u64 {
        seconds.saturating_mul(self.tick_rate.into())
    }

    /// The seconds in so many ticks, to the nearest thousandth.
    pub fn seconds(self, ticks: u64) -> f64 {
        self.parts_of_a_second(ticks, 1000) as f64 / 1000.0
    }

    /// A moment as a stopwatch shows it: `1:32.50`.
    pub fn stamp(self, tick: u64) -> String {
        let hundredths = self.parts_of_a_second(tick, 100);
        format!(
            "{}:{:02}.{:02}",
            hundredths / 6000,
            hundredths / 100 % 60,
            hundredths % 100
        )
    }

    /// A length as the language writes it, to a hundredth of a second: `1min32.5s`.
    pub fn length(self, ticks: u64) -> String {
        match self.parts_of_a_second(ticks, 100) {
            0 if ticks > 0 => format!("{ticks}t"),
            hundredths => in_units(hundredths),
        }
    }

    /// A shorter [`length`](Self::length) for tables: to a tenth of a second, or to a second from a
    /// minute up.
    pub fn rough_length(self, ticks: u64) -> String {
        match self.parts_of_a_second(ticks, 10) {
            0 => self.length(ticks),
            tenths @ ..600 => in_units(tenths * 10),
            _ => in_units(self.parts_of_a_second(ticks, 1) * 100),
        }
    }

    /// A length that reads back as exactly these ticks.
    pub fn exact_length(self, ticks: u64) -> String {
        match (u128::from(ticks) * 100).is_multiple_of(self.tick_rate.into()) {
            true => self.length(ticks),
            false => format!("{ticks}t"),
        }
    }

    fn parts_of_a_second(self, ticks: u64, parts: u128) -> u128 {
        let rate = u128::from(self.tick_rate);
        (2 * u128::from(ticks) * parts + rate) / (2 * rate)
    }
}

fn in_units(hundredths: u128) -> String {
    let (hours, minutes, rest) = (
        hundredths / 360_000,
        hundredths / 6000 % 60,
        hundredths % 6000,
    );
    let mut text = String::new();
    if hours > 0 {
        text += &format!("{hours}h");
    }
    if minutes > 0 {
        text += &format!("{minutes}min");
    }
    if rest > 0 || text.is_empty() {
        text += &format!("{}s", rest as f64 / 100.0);
    }
    text
}
