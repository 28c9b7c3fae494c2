//! Declarations, segments and rules.

use std::ops::Range;

use wavesmith::UNCAPPED;

use super::{COSTS, Caps, dynamic, wide};
use crate::generate::Generator;

/// How much of the language a level may use. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Breadth {
    Common,
    Wide,
    Dynamic,
}

pub(super) struct Writer<'a> {
    pub dice: &'a mut Generator,
    caps: Caps,
    /// What conditions may ask about, and the part of it that is sure to end.
    pub subjects: Vec<String>,
    pub mortals: Vec<String>,
    pub segment: Option<usize>,
    segments: u64,
    /// Those that stand inside the segment `outer`.
    inner: Range<u64>,
    checkpoints: u32,
    dismisses: bool,
    breadth: Breadth,
}

impl<'a> Writer<'a> {
    pub fn new(dice: &'a mut Generator, breadth: Breadth) -> Self {
        let segments = dice.below(4);
        let mut inner = 0..0;
        if breadth == Breadth::Dynamic && segments > 0 && dice.one_in(2) {
            let first = dice.below(segments.min(2));
            inner = first..segments.min(first + 2);
        }
        Self {
            segments,
            inner,
            dismisses: dice.one_in(3),
            dice,
            caps: Caps::default(),
            subjects: (0..COSTS.len()).map(|kind| format!("k{kind}")).collect(),
            mortals: Vec::new(),
            segment: None,
            checkpoints: 0,
            breadth,
        }
    }

    /// One time in `n`, a line; otherwise nothing.
    pub fn maybe(&mut self, n: u64, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.dice.one_in(n) {
            write(self) + "\n"
        } else {
            String::new()
        }
    }

    pub fn rarely(&mut self, n: u64, choices: &[&str]) -> String {
        self.maybe(n, |it| it.dice.one_of(choices).into())
    }

    /// In a wide level, one time in `n`, one of these. Any other level draws nothing for it.
    pub fn wide(&mut self, n: u64, choices: &[&'static str]) -> Option<&'static str> {
        (self.breadth >= Breadth::Wide && self.dice.one_in(n)).then(|| self.dice.one_of(choices))
    }

    /// The same, as a line or nothing.
    pub fn wide_line(&mut self, n: u64, choices: &[&'static str]) -> String {
        self.wide(n, choices)
            .map_or(String::new(), |it| format!("{it}\n"))
    }

    /// As [`rarely`](Self::rarely), but a wide level sometimes has one of `wide` instead.
    pub fn rarely_or(&mut self, n: u64, choices: &[&str], wide: &[&'static str]) -> String {
        match self.wide(2 * n, wide) {
            Some(line) => format!("{line}\n"),
            None => self.rarely(n, choices),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.breadth == Breadth::Dynamic
    }

    /// In a dynamic level, one time in `n`, one of these. Any other level draws nothing for it.
    pub fn dynamic(&mut self, n: u64, choices: &[&'static str]) -> Option<&'static str> {
        (self.is_dynamic() && self.dice.one_in(n)).then(|| self.dice.one_of(choices))
    }

    /// The same, as a line, or else what `other` writes.
    pub fn dynamic_or(
        &mut self,
        n: u64,
        choices: &[&'static str],
        other: impl FnOnce(&mut Self) -> String,
    ) -> String {
        match self.dynamic(n, choices) {
            Some(line) => format!("{line}\n"),
            None => other(self),
        }
    }

    /// The same, as a line or nothing.
    pub fn dynamic_line(&mut self, n: u64, choices: &[&'static str]) -> String {
        self.dynamic_or(n, choices, |_| String::new())
    }

    fn several(&mut self, most: u64, mut write: impl FnMut(&mut Self) -> String) -> String {
        (0..self.dice.below(most + 1))
            .map(|_| write(self) + "\n")
            .collect()
    }

    pub fn level(mut self) -> (String, Caps) {
        let mut text = String::from(
            "tick_rate: 10\noverlap: true\nconst few: 1 to 3\n\
             signal mercy: false\nsignal run: 0\nsignal size: 0\nsignal flag: false\nsignal dial: 1\n\
             spots gates: [0, 1, 1]\n\
             spots field: [(5, 0, 0), (0, 12, 0), (90, 0, 0), (-9, -9, -9)..(9, 9, 9)]\n",
        );
        if self.breadth >= Breadth::Wide {
            text += &wide::declarations();
        }
        if self.is_dynamic() {
            text += "signal co_op: true\n";
        }
        text += &self.dynamic_or(4, dynamic::LEVEL_CAPS, |it| {
            it.rarely_or(2, &["cap: 8", "cap: 12", "cap: 30"], wide::LEVEL_CAPS)
        });
        text += &self.with_block(3);
        text += &self.rarely(4, &["up: y", "up: x"]);
        text += &self.rarely(6, &["position_scale: 2"]);
        for (kind, cost) in COSTS.iter().enumerate() {
            let parent = if kind > 0 { "extends k0" } else { "" };
            let mut more = self
                .wide(6, wide::PROPERTIES)
                .unwrap_or_default()
                .to_owned();
            if self.is_dynamic() {
                more += dynamic::PROPERTIES[kind];
            }
            text += &format!("kind k{kind} {parent} {{ cost: {cost}, hp: 1 to 9{more} }}\n");
        }
        text += &(self.table(0) + &self.table(1));
        if self.is_dynamic() {
            text += &self.table(2);
        }
        text += &self.several(2, Self::camp);
        text += &self.schedule();
        text += &self.several(3, Self::rule);
        for kind in [4, 5] {
            text += &self.maybe(2, |it| it.boss(kind));
        }
        let inner = self.inner.clone();
        for segment in 0..self.segments {
            if inner.contains(&segment) && segment == inner.start {
                text += &format!("segment outer {} {{\n", self.repeat());
            }
            text += &self.segment(segment as usize, inner.contains(&segment));
            if inner.contains(&segment) && segment + 1 == inner.end {
                text += "}\n";
            }
        }
        (text, self.caps)
    }

    /// Its first entry can always be picked.
    fn table(&mut self, table: u32) -> String {
        let mut text = format!("table t{table} {{\n");
        text += &self.dynamic_or(10, dynamic::CAPS, |it| it.rarely(3, &["cap: 6", "cap: 9"]));
        text += &self.rarely(5, &["spots: field", "near: 3..20", "spread: (1, 1)"]);
        text += &format!(
            "entry e0 {{ id: {}, kind: k{table}, tags: light }}\n",
            10 * table + 10
        );
        for entry in 1..3 {
            let (id, kind) = (10 * table + 10 + entry, self.dice.below(COSTS.len() as u64));
            text += &format!("entry e{entry} {{ id: {id}, kind: k{kind}\n");
            let fields = ["weight: 3", "weight: 0", "from: 4s", "spots: gates"];
            text += &self.rarely_or(2, &fields, wide::ENTRY_FIELDS);
            text += &self.rarely_or(
                2,
                &[
                    "count: 1 to 3",
                    "count: dial",
                    "count: 3, ring { radius: 4 }",
                    "offsets: [(1, 0), (0, 1)]",
                    "line { count: 1 to 2, direction: (1, 0), gap: 2, spread: (1, 0) }",
                ],
                wide::ENTRY_SIZES,
            );
            text += &self.maybe(4, |it| {
                it.caps.entries.push((id, 6));
                "cap: 6".into()
            });
            text += &(self.with_block(8) + "}\n");
        }
        text + &self.table_additions(table) + "}\n"
    }

    fn name(&mut self, prefix: &str) -> String {
        let name = format!("{prefix}{}", self.subjects.len());
        self.subjects.push(name.clone());
        name
    }

    fn camp(&mut self) -> String {
        let (name, table, slots) = (self.name("c"), self.dice.below(2), 1 + self.dice.below(3));
        format!(
            "camp {name} {{ table: t{table}, slots: {slots}, respawn: {}\n{}{}{}{}}}",
            self.duration(),
            self.gate(),
            self.rarely(
                3,
                &[
                    "spots: field",
                    "spots: field, near: 3..20",
                    "spread: (2, 2)"
                ]
            ),
            self.rarely(3, &["leash { tether: 3, break: 9, patience: 1s }"]),
            self.dynamic_line(3, dynamic::SPOT_PICKS) + &self.warning() + &self.with_block(4),
        )
    }

    fn schedule(&mut self) -> String {
        self.several(2, Self::phase)
            + &self.rarely(4, &["lull 5t..12t", "cycle { length: 3t, every: 8t }"])
    }

    fn phase(&mut self) -> String {
        self.caps.phases.push(self.segment);
        let (name, table, start) = (self.name("p"), self.dice.below(2), self.dice.below(20));
        let end = start
            + 1
            + self
                .dice
                .below(if self.segment.is_some() { 20 } else { 120 });
        let rate = self.dice.one_of(&[
            "1/s",
            "4/s",
            "25/s",
            "1/s -> 6/s",
            "dial * 2/s",
            "1/s to 4/s",
        ]);
        let rate = self.dynamic(3, dynamic::RATES).unwrap_or(rate);
        self.mortals.push(name.clone());
        format!(
            "phase {name} {start}t..{end}t {{ table: t{table}, rate: {rate}\n{}{}{}{}{}{}{}}}",
            self.dynamic_or(2, dynamic::PHASE_FIELDS, |it| it.rarely_or(
                3,
                &["jitter: 40%", "tags: light", "speed: 1 -> 2"],
                wide::PHASE_FIELDS
            )),
            self.dynamic_or(5, dynamic::GROUPS, |it| it
                .rarely(3, &["group: 2", "group: 1 -> round + 1 in 2 steps"])),
            self.rarely(
                4,
                &[
                    "lull 2t to 6t after 3 spawns",
                    "lull dial * 2t after few spawns"
                ]
            ),
            self.rarely_or(
                4,
                &["lull 3t on clear", "lull 1t to 5t on clear"],
                wide::CLEAR_LULLS
            ),
            self.maybe(3, |it| format!("total: {}", it.count())),
            self.gate(),
            self.warning() + &self.with_block(4),
        )
    }

    fn repeat(&mut self) -> &'static str {
        self.dice
            .one_of(&["", "", "repeat 2", "repeat few", "repeat forever"])
    }

    fn segment(&mut self, index: usize, is_inner: bool) -> String {
        self.segment = Some(index);
        let repeat = if is_inner { "" } else { self.repeat() };
        let cap = self.dice.one_of(&[6, 9, UNCAPPED, UNCAPPED]);
        self.caps.segments.push(cap);
        let mut text = format!("segment s{index} {repeat} {{\n");
        if cap != UNCAPPED {
            text += &format!("cap: {cap}\n");
        } else {
            text += &self.dynamic_or(3, dynamic::CAPS, |it| it.wide_line(2, wide::CAPS));
        }
        text += &self.with_block(3);
        text += &self.maybe(3, |it| format!("scroll: {}", it.scroll()));
        text += &self.maybe(4, |it| format!("next: s{}", it.dice.below(it.segments)));
        text += &self.maybe(2, Self::schedule);
        text += &(self.spawn() + "\n");
        text += &self.several(3, Self::rule);
        text += &match self.dice.below(4) {
            0 => String::new(),
            1 => format!("for: 5t + ({})", self.duration()),
            2 => format!("for: 4s, until: {}", self.condition(1)),
            _ => "until: cleared or time >= 2s to 5s".into(),
        };
        text + "\n}\n"
    }

    fn boss(&mut self, kind: u32) -> String {
        let mut text = format!("boss k{kind} {{\n");
        for stage in 0..self.dice.below(4) {
            let when = match self.dice.below(2) {
                _ if stage == 0 => String::new(),
                0 => format!("when health(k{kind}) <= 60%"),
                _ => format!("when {}", self.condition(1)),
            };
            text += &format!(
                "stage g{stage} {when} {{\n{}}}\n",
                self.several(2, Self::rule)
            );
        }
        text + &self.maybe(2, |it| format!("on death {{ {} }}", it.action(1))) + "}"
    }

    fn rule(&mut self) -> String {
        let head = match self.dice.below(5) {
            0 => return self.action(1),
            1 => format!("when {}", self.condition(2)),
            2 => format!("whenever {}", self.condition(2)),
            _ => format!("at {}", self.duration()),
        };
        let repeat = match self.dice.below(8) {
            4 if self.is_dynamic() => format!("every {} times 5", self.dice.one_of(dynamic::GAPS)),
            0 => format!("every 6t + ({})", self.duration()),
            1 | 2 => format!("every 1t + ({}) times {}", self.duration(), self.count()),
            3 => format!("every 5t until {}", self.condition(1)),
            _ => String::new(),
        };
        let actions = self.action(1) + "\n" + &self.maybe(2, |it| it.action(1));
        format!("{head} {repeat} {{\n{actions}}}")
    }

    fn action(&mut self, depth: u32) -> String {
        if let Some(action) = self
            .dynamic(7, dynamic::ACTIONS)
            .or_else(|| self.wide(8, wide::ACTIONS))
        {
            return action.into();
        }
        match self.dice.below(16) {
            0 => format!("emit note {{ n: {}, luck: 1 to 99 }}", self.count()),
            1 => format!("set flag: {}", self.condition(0)),
            2 => format!(
                "set dial: {}",
                self.dice.one_of(&["few", "(dial + 1) mod 4"])
            ),
            3 => format!("weight t{}.e1: 0 to 3", self.dice.below(2)),
            4 => format!("scroll {}", self.scroll()),
            5 | 6 => {
                self.checkpoints += 1;
                format!("checkpoint q{}", self.checkpoints)
            }
            7 if !self.inner.is_empty() && self.dice.one_in(4) => "goto outer".into(),
            7 if self.segments > 0 => format!("goto s{}", self.dice.below(self.segments)),
            8 | 9 if self.dismisses => format!("dismiss {}", self.subject()),
            10 if depth > 0 => format!("if {} {{ {} }}", self.condition(1), self.action(0)),
            _ => self.spawn(),
        }
    }

    pub fn reached(&self) -> String {
        match self.checkpoints {
            0 => "flag".into(),
            last => format!("reached(q{last})"),
        }
    }
}
