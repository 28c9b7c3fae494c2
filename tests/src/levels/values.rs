//! Counts, durations and conditions.

use super::writer::Writer;
use super::{dynamic, wide};

impl Writer<'_> {
    pub fn count(&mut self) -> &'static str {
        let counts = [
            "1",
            "2",
            "3",
            "5",
            "9",
            "few",
            "dial",
            "dial * 1.5",
            "min(round + 1, 4)",
        ];
        self.dynamic(4, dynamic::COUNTS)
            .or_else(|| self.wide(5, wide::COUNTS))
            .unwrap_or_else(|| self.dice.one_of(&counts))
    }

    pub fn duration(&mut self) -> &'static str {
        let durations = [
            "0t",
            "1t",
            "2t",
            "5t",
            "1.5s",
            "3s",
            "1t to 9t",
            "dial * 2t",
        ];
        self.wide(5, wide::DURATIONS)
            .unwrap_or_else(|| self.dice.one_of(&durations))
    }

    pub fn scroll(&mut self) -> &'static str {
        if let Some(scroll) = self.wide(3, wide::SCROLLS) {
            return scroll;
        }
        self.dice.one_of(&[
            "0/s",
            "7/s",
            "dial * 10/s",
            "0/s -> 30/s over 7t",
            "9/s -> 1/s over 2s",
        ])
    }

    pub fn subject(&mut self) -> String {
        self.subjects[self.dice.below(self.subjects.len() as u64) as usize].clone()
    }

    fn mortal(&mut self) -> String {
        let choice = self.dice.below(self.mortals.len() as u64 + 1) as usize;
        self.mortals
            .get(choice)
            .cloned()
            .unwrap_or_else(|| self.subject())
    }

    pub fn gate(&mut self) -> String {
        self.maybe(5, |it| format!("while: mercy or {}", it.condition(1)))
    }

    pub fn condition(&mut self, depth: u32) -> String {
        if self.is_dynamic() && self.dice.one_in(12) {
            return format!("killed({}) mod 2 == 1", self.subject());
        }
        if let Some(condition) = self
            .dynamic(4, dynamic::CONDITIONS)
            .or_else(|| self.wide(6, wide::CONDITIONS))
        {
            return condition.into();
        }
        let sign = self.dice.one_of(&["<", "<=", "==", "!=", ">=", ">", ">="]);
        let number = self.dice.below(25);
        match self.dice.below(if depth > 0 { 18 } else { 14 }) {
            0 => format!("time {sign} {number}t"),
            1 => format!("distance {sign} {number}"),
            2 => format!("alive {sign} {}", number / 3),
            3 => format!("alive({}) {sign} {}", self.subject(), number / 8),
            4 => format!("spawned({})", self.mortal()),
            5 | 6 => format!("dead({})", self.mortal()),
            7 => format!("health({}) {sign} 50%", self.subject()),
            8 => self.reached(),
            9 => "cleared".into(),
            10 => "inside(field)".into(),
            11 => "flag".into(),
            12 => self
                .dice
                .one_of(&["chance(30%)", "time >= 1t to 3s", "round == 2"])
                .into(),
            _ if depth == 0 => {
                let odd = [
                    "time mod 7t < 2t",
                    "time / 2t - distance > dial",
                    "ceil(distance / 9) == 2",
                ];
                self.dice.one_of(&odd).into()
            }
            13 => format!("not ({})", self.condition(depth - 1)),
            _ => {
                let joint = self.dice.one_of(&["and", "or"]);
                format!(
                    "({} {joint} {})",
                    self.condition(depth - 1),
                    self.condition(depth - 1)
                )
            }
        }
    }
}
