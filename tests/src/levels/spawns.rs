//! `spawn` actions, with the books that they keep.

use wavesmith::UNCAPPED;

use super::writer::Writer;
use super::{COSTS, dynamic, wide};

impl Writer<'_> {
    pub fn spawn(&mut self) -> String {
        let kind = self.dice.below(COSTS.len() as u64);
        let (cast, unit) = match self.dice.below(6) {
            0 | 1 => (format!("from t{}", self.dice.below(2)), 1),
            3 if self.is_dynamic() => (format!("from t{}", self.dice.below(3)), 1),
            2 => (format!("[k{kind}, k1]"), 2),
            _ => (format!("k{kind}"), 1),
        };
        let (is_endless, is_support) = (self.dice.one_in(8), self.dice.one_in(6));
        let (count, cap) = (self.count(), self.dice.one_of(&[4, 6, UNCAPPED, UNCAPPED]));
        let mut text = format!("set run: run + 1, set size: floor({count})\n");
        if !is_endless && !is_support {
            text += &format!("emit promise {{ run: run, members: size * {unit} }}\n");
        }
        text += &format!(
            "spawn {} {cast}",
            if is_endless { "endless" } else { "size" }
        );

        let mut fields = self.gate() + &self.pacing(is_endless) + &self.placement();
        if cast.starts_with("from") && !is_endless && !fields.contains("over:") {
            fields += &self.dynamic_line(2, &["spend: price"]);
        }
        fields += &(self.dynamic_line(4, dynamic::SPOT_PICKS) + &self.warning());
        if is_support {
            fields += "support: true\n";
        }
        if cap != UNCAPPED {
            fields += &format!("cap: {cap}\n");
        } else {
            fields += &self.dynamic_or(4, dynamic::CAPS, |it| it.wide_line(4, wide::CAPS));
        }
        if let Some(name) = self.wide(5, wide::SHARED_NAMES) {
            text += &format!(" as {name}");
            self.subjects.push(name.into());
        } else if self.dice.one_in(2) {
            let name = format!("n{}", self.subjects.len());
            text += &format!(" as {name}");
            self.mortals.extend((!is_endless).then(|| name.clone()));
            self.subjects.push(name);
        }
        let segment = self.segment.map_or(-1, |segment| segment as i64);
        let luck = self.dynamic_or(4, dynamic::OVERRIDES, |it| {
            it.rarely_or(5, &["hp: 1 to dial + 1"], wide::OVERRIDES)
        });
        format!(
            "{text} {{\n{fields}with {{ run: run, limit: {cap}, segment: {segment}\n{luck}}} }}"
        )
    }

    fn pacing(&mut self, is_endless: bool) -> String {
        let pace = match self.dice.below(4) {
            _ if is_endless => "every: 2t to 9t\n",
            0 => self
                .dice
                .one_of(&["every: 1t\n", "every: 1t to 5t\n", "every: dial * 1t\n"]),
            1 => self
                .dice
                .one_of(&["over: 2t\n", "over: 1s\n", "over: 1t to 2s\n"]),
            _ => "",
        };
        let gap = self.dynamic(5, dynamic::GAPS);
        gap.map_or(pace.into(), |gap| format!("every: {gap}\n"))
            + &self.maybe(4, |it| format!("delay: {}", it.duration()))
            + &self.dynamic_or(6, dynamic::BATCHES, |it| {
                it.rarely_or(
                    2,
                    &["batch: dial", "batch: dial + 2", "batch: dial to 3"],
                    wide::BATCHES,
                )
            })
            + &self.dynamic_or(8, dynamic::SPEEDS, |it| {
                it.rarely_or(6, &["speed: 1 to 2", "speed: dial"], wide::SPEEDS)
            })
    }

    fn placement(&mut self) -> String {
        let sites = [
            "spots: gates",
            "spots: field",
            "spots: (dial, 3)",
            "near: 0",
            "near: dial..30",
            "spots: field, near: 3..20",
            "spots: gates, near: 30",
        ];
        let shapes = [
            "spread: (2, dial)",
            "line { direction: (0, 1), gap: 3, anchor: centre }",
            "ring { radius: 3 + dial }",
            "offsets: [(0, 0), (4, 4)]",
        ];
        self.dynamic_or(8, dynamic::NEARS, |it| it.rarely_or(2, &sites, wide::SITES))
            + &self.rarely_or(3, &shapes, wide::SHAPES)
    }
}
