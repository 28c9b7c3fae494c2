//! The spellings that only [`dynamic_level`](super::dynamic_level) uses: functions, live fields,
//! scripted tables, budgets, `with` outside a spawn, warnings and inner segments.

use super::wide::Choices;
use super::writer::Writer;

/// What each kind has beside its cost and `hp`.
pub const PROPERTIES: Choices = &[
    ", price: 1",
    ", price: 0.75, armour: 1",
    ", price: 2",
    ", price: 1.3",
    ", price: 4, armour: 2 to 5",
    ", price: 3",
];

pub const COUNTS: Choices = &[
    "nth(round, [2, few, 4 to 6])",
    "nth(dial + few - 1, [1, 3, 5])",
    "curve(time, [(0t, 1), (2.5s, few), (6s, 7)])",
    "pow(1.4, dial + 0.5 * few)",
    "pow(dial + 1, 2) mod 7",
    "if(flag, few, 2 to 6)",
    "min(killed(k0), 4)",
    "min(remaining, 5)",
    "min(held(flag) / 3t, 4)",
];

pub const CONDITIONS: Choices = &[
    "held(flag) >= 3t",
    "held(alive < 4) >= few * 2t",
    "held(held(dial >= 1) >= 2t and time mod 9t < 7t) == 3t",
    "held(cleared) > 1t",
    "remaining <= 2",
    "held(remaining < 6) >= 4t",
    "killed(k1) mod 3 == 1",
    "killed(t0) > killed(t1)",
    "alive(t2) >= 2 or alive(t0) == 1",
    "if(flag, chance(40%), time >= 1t to 4s)",
    "curve(time, [(1s, 0), (4s, 9), (9s, 0)]) > 4",
];

pub const ACTIONS: Choices = &[
    "if flag { set flag: false, emit yes } else { emit no }",
    "if dial == 0 { emit a } else if chance(50%) { spawn few k1 } else { set dial: few }",
    "emit counts { r: once(remaining), k: killed(k0), a: alive(t2), t: killed(t2), h: held(flag) }",
    "dismiss k1",
    "spawn 1 k4 { warn: few * 2t }",
    "spawn 7 from t2 { batch: few, every: 2t }",
];

pub const LEVEL_CAPS: Choices = &[
    "cap: live(6 + 3 * dial)",
    "cap: live(curve(time, [(0s, 4), (5s, 14), (9s, 6)]))",
];

pub const CAPS: Choices = &[
    "cap: live(2 * dial + 1)",
    "cap: live(if(flag, 9, 3))",
    "cap: live(2 + time / 8t)",
    "cap: live(3 + killed(k0) mod 4)",
];

pub const GAPS: Choices = &[
    "live(3t * dial + 1t)",
    "live(curve(time, [(0s, 9t), (4s, 2t)]))",
    "live(if(alive < 4, 2t, 11t))",
];

pub const RATES: Choices = &[
    "live(dial * 3/s)",
    "live(curve(time, [(0s, 1/s), (3s, 12/s)]))",
    "live(dial * 1/s) -> 9/s",
    "live(max(8 - alive, 0) * 1/s)",
];

pub const PHASE_FIELDS: Choices = &["spend: price", "spend: price", SPEEDS[0], SPEEDS[1]];

pub const GROUPS: Choices = &["group: live(1 to 3)", "group: live(dial) -> few + 1"];

pub const BATCHES: Choices = &["batch: live(dial + 1)", "batch: live(few + alive mod 2)"];

pub const SPEEDS: Choices = &["speed: live(0.5 to 2)", "speed: live(dial + alive / 4)"];

pub const NEARS: Choices = &[
    "near: live(2 * dial..20 + few + alive)",
    "spots: grid, near: live(6 + 9 * dial)",
];

pub const SPOT_PICKS: Choices = &[
    "pick_spot: in_turn",
    "pick_spot: shuffled",
    "pick_spot: vacant",
    "pick_spot: vacant",
    "pick_spot: random",
];

pub const WARNINGS: Choices = &["warn: 1t", "warn: 6t", "warn: dial * 2t", "warn: 0t to 9t"];

/// Lines of a `with`. Only some kinds have `armour`.
pub const OVERRIDES: Choices = &[
    "hp: base(hp) * 1.5",
    "hp: base(hp) + few * round, armour: base(hp)",
    "hp: live(base(hp) * (1 + dial) + few + alive)",
    "armour: max(base(armour), 2 * dial), tier: live(time)",
    "hp: base(hp) to base(hp) + live(dial)",
    "loot { gold: base(price) * few }",
];

const ENTRY_GATES: Choices = &[
    "while: flag",
    "while: time mod 2s < 1s",
    "while: alive(k1) < 2 or round == 2",
    "while: held(dial > 0) >= 4t",
];

const WEIGHTS: Choices = &[
    "weight: live(dial * 0.7)",
    "weight: live(curve(time, [(1s, 0), (5s, 2.5)]))",
    "weight: live(3 - alive(t2))",
];

const SQUADS: Choices = &[
    "squad { k0: 2, k2: 1 }",
    "squad { k1: few, k3: 0 to 1 }",
    "squad { k2: 0 to 2, k0: dial }, ring { radius: 5 }",
    "squad { k4: 1, k1: 1 to 4 }, offsets: [(1, 0), (0, 1)]",
];

impl Writer<'_> {
    /// One time in `n`, a `with` block.
    pub fn with_block(&mut self, n: u64) -> String {
        let line = self.dynamic(n, OVERRIDES);
        line.map_or(String::new(), |it| format!("with {{ {it} }}\n"))
    }

    /// What a table has beside its three entries of kinds. A table names only later ones.
    pub fn table_additions(&mut self, table: u32) -> String {
        if !self.is_dynamic() {
            return String::new();
        }
        let pick = self.dynamic_line(3, &["pick: shuffled", "pick: in_turn"]);
        let mut text = pick.clone() + &self.dynamic_line(5, SPOT_PICKS);
        for entry in 3..3 + self.dice.below(3) {
            let gives = match self.dice.below(3) {
                0 if table < 2 => format!("table: t{}", self.dice.one_of(&[table + 1, 2])),
                0 | 1 => self.dice.one_of(SQUADS).into(),
                _ => format!("kind: k{}", self.dice.below(4)),
            };
            let weight = match self.dynamic(3, WEIGHTS) {
                Some(weight) if pick.is_empty() => format!("{weight}\n"),
                _ => self.rarely(2, &["weight: 2", "weight: 4", "from: 2s"]),
            };
            text += &format!(
                "entry e{entry} {{\n{gives}\n{weight}{}{}{}{}{}}}\n",
                self.dynamic_line(3, ENTRY_GATES),
                self.rarely(3, &["cap: 7", "cap: 9", CAPS[0], CAPS[1]]),
                self.rarely(4, &["spots: field", "spots: grid, near: 9", NEARS[0]]),
                self.dynamic_line(6, SPOT_PICKS),
                self.with_block(4),
            );
        }
        text
    }

    pub fn warning(&mut self) -> String {
        self.dynamic_line(4, WARNINGS)
    }
}
