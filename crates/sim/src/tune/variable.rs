//! A constant and its range, cut into decimal steps so that every value tried can be written exactly.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;
use wavesmith_compiler::internal::parse_constant;

/// A range is cut into at least so many steps, and fewer than ten times as many.
const LEAST_STEPS: i64 = 10_000;

/// Beyond these, a step times a number of steps could overflow.
const LARGEST_VALUE: f64 = 1e12;
const FINEST_STEP: i64 = 1_000_000;

/// A constant to vary. Its values are counted in steps from zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    name: String,
    /// The unit in which its values are written, such as `/min`.
    suffix: &'static str,
    /// A power of ten.
    step: Ratio,
    ends: [Ratio; 2],
    present: Option<Ratio>,
}

impl Variable {
    /// Reads a range such as `1/s..5/s`. `present` is the text of the constant's value.
    ///
    /// # Errors
    ///
    /// A sentence that says what is wrong with the range.
    pub fn new(name: &str, range: &str, present: &str, tick_rate: u32) -> Result<Self, String> {
        let (low_text, high_text) = range
            .split_once("..")
            .ok_or("write the range like `1/s..5/s`")?;
        let read = |text: &str| parse_constant(text.trim(), tick_rate);
        let (low, high) = (read(low_text)?, read(high_text)?);
        if low.unit != high.unit {
            return Err("both ends need the same sort of unit, as in `1s..2min`".to_owned());
        }
        let suffixes: &[&str] = match low.unit {
            Unit::Number => &["", "%"],
            Unit::Duration => &["s", "ms", "t"],
            Unit::Rate => &["/s", "/min", "/h"],
            Unit::Condition => {
                return Err("only a number, duration or rate can be tuned".to_owned());
            }
        };
        let written = (suffixes.iter().rev()).find(|it| high_text.trim().ends_with(**it));
        let suffix = written.unwrap_or(&suffixes[0]);
        let unit = read(&format!("1{suffix}"))?.value;
        let ends = [low.value / unit, high.value / unit];
        if ends[0] >= ends[1] {
            return Err("the range must go from a lower value to a higher one".to_owned());
        }
        if ends.iter().any(|end| end.to_f64().abs() > LARGEST_VALUE) {
            return Err("the ends may be at most 1,000,000,000,000".to_owned());
        }
        let mut step = Ratio::new(1, if *suffix == "t" { 1 } else { FINEST_STEP });
        while (ends[1] - ends[0]).to_f64() / step.to_f64() >= (10 * LEAST_STEPS) as f64 {
            step = step * 10.into();
        }
        let present = read(present).ok().filter(|it| it.unit == low.unit);
        let variable = Self {
            name: name.to_owned(),
            suffix,
            step,
            ends,
            present: present.map(|it| it.value / unit),
        };
        match variable.low() < variable.high() {
            true => Ok(variable),
            false => Err("the range is too narrow to search".to_owned()),
        }
    }

    /// The name of the constant.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ends of the range, written as in a file.
    pub fn ends(&self) -> [String; 2] {
        [self.low(), self.high()].map(|it| self.text(it))
    }

    /// A whole number in the range, the next one, and the value halfway between: to find out whether the level makes
    /// anything of fractions. `None` unless it is a plain number with two whole ones in its range.
    pub fn whole_number_probes(&self) -> Option<[String; 3]> {
        let low = ((self.ends[0] + self.ends[1]) / 2.into()).floor();
        let fits = self.ends[0] <= low.into() && self.ends[1] >= (low + 1).into();
        (self.suffix.is_empty() && fits).then(|| {
            [low.into(), (low + 1).into(), Ratio::new(2 * low + 1, 2)].map(|it| it.to_string())
        })
    }

    /// Tries only whole numbers from now on.
    pub fn keep_whole(&mut self) {
        self.step = self.step.max(Ratio::ONE);
    }

    /// In a range of plain numbers as wide as a count's, the whole number from `low` to `high` that is nearest `value`.
    pub(super) fn whole_near(&self, value: i64, low: i64, high: i64) -> Option<i64> {
        let is_like_a_count = self.suffix.is_empty() && self.ends[1] - self.ends[0] >= 10.into();
        let one = (Ratio::ONE / self.step).floor().max(1);
        let below = value.div_euclid(one) * one;
        let inside = [below, below + one]
            .into_iter()
            .filter(|it| is_like_a_count && (low..=high).contains(it));
        inside.min_by_key(|it| it.abs_diff(value))
    }

    pub(super) fn low(&self) -> i64 {
        (self.ends[0] / self.step).ceil()
    }

    pub(super) fn high(&self) -> i64 {
        (self.ends[1] / self.step).floor()
    }

    /// Where a search begins: at the present value if that is in the range, and otherwise in the middle.
    pub(super) fn start(&self) -> i64 {
        let present = self.present.map(|it| (it / self.step).round());
        let in_range = present.filter(|it| (self.low()..=self.high()).contains(it));
        in_range.unwrap_or(self.low().midpoint(self.high()))
    }

    /// The value so far through the range, from 0 to 1.
    pub(super) fn at_share(&self, share: f64) -> i64 {
        self.low() + (share.clamp(0.0, 1.0) * (self.high() - self.low()) as f64).round() as i64
    }

    pub(super) fn share_of(&self, steps: i64) -> f64 {
        (steps - self.low()) as f64 / (self.high() - self.low()) as f64
    }

    pub(super) fn text(&self, steps: i64) -> String {
        format!("{}{}", self.step * steps.into(), self.suffix)
    }
}

/// The number from `low` to `high` that is a multiple of the largest of 1, 5, 10, 50 and so on. Of several, the one
/// nearest the middle.
pub(super) fn roundest(low: i64, high: i64) -> i64 {
    let middle = low.midpoint(high);
    let units = (0..18)
        .rev()
        .flat_map(|power| [5, 1].map(|digit| digit * 10_i64.pow(power)));
    let mut nearest = units.map(|unit| (middle + unit / 2).div_euclid(unit) * unit);
    nearest
        .find(|it| (low..=high).contains(it))
        .unwrap_or(middle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roundest_number_has_the_fewest_digits() {
        let ranges = [
            (180, 290),
            (212, 268),
            (212, 238),
            (-30, 4),
            (-38, -31),
            (7, 7),
        ];
        assert_eq!(
            ranges.map(|(low, high)| roundest(low, high)),
            [200, 250, 230, 0, -35, 7]
        );
    }

    #[test]
    fn values_are_written_in_the_unit_of_the_range() {
        let ends = |range| Variable::new("x", range, "", 60).unwrap().ends().join("..");
        assert_eq!(ends("1/s..120/min"), "60/min..120/min");
        assert_eq!(ends("500ms..2min"), "0.5s..120s");
        assert_eq!(ends("0.1..80%"), "10%..80%");
        assert_eq!(ends("-2..2.5"), "-2..2.5");
    }
}
