use std::fmt;

/// How many cells gave no point, by reason. A cell counts once, under the first reason that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// The point was outside the shape.
    pub outside: u64,
    /// It had geometry above it and none below.
    pub under_ground: u64,
    /// It was inside the geometry.
    pub inside: u64,
    /// It fell through the shape without meeting geometry.
    pub no_ground: u64,
    /// It landed on ground steeper than `max_slope`.
    pub too_steep: u64,
    /// It was nearer to the geometry than `clearance`.
    pub too_close: u64,
    /// The game's own test said no.
    pub refused: u64,
}

/// Why one cell gave no point.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "mesh"), expect(dead_code))]
pub(crate) enum Reason {
    Outside,
    UnderGround,
    Inside,
    NoGround,
    TooSteep,
    TooClose,
    Refused,
}

impl Dropped {
    /// All of them.
    pub fn total(&self) -> u64 {
        self.reasons().map(|(count, _)| count).sum()
    }

    /// Each count above 0, with words that follow it: "12 *under the ground*".
    pub fn reasons(&self) -> impl Iterator<Item = (u64, &'static str)> + use<> {
        [
            (self.outside, "outside the shape"),
            (self.under_ground, "under the ground"),
            (self.inside, "inside the geometry"),
            (self.no_ground, "with no ground to land on"),
            (self.too_steep, "on too steep a slope"),
            (self.too_close, "too close to the geometry"),
            (self.refused, "refused by the game's test"),
        ]
        .into_iter()
        .filter(|&(count, _)| count > 0)
    }

    pub(crate) fn count(&mut self, reason: Reason) {
        *match reason {
            Reason::Outside => &mut self.outside,
            Reason::UnderGround => &mut self.under_ground,
            Reason::Inside => &mut self.inside,
            Reason::NoGround => &mut self.no_ground,
            Reason::TooSteep => &mut self.too_steep,
            Reason::TooClose => &mut self.too_close,
            Reason::Refused => &mut self.refused,
        } += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.outside += other.outside;
        self.under_ground += other.under_ground;
        self.inside += other.inside;
        self.no_ground += other.no_ground;
        self.too_steep += other.too_steep;
        self.too_close += other.too_close;
        self.refused += other.refused;
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.total() == 0 {
            return f.write_str("none");
        }
        for (index, (count, words)) in self.reasons().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            write!(f, "{comma}{count} {words}")?;
        }
        Ok(())
    }
}
