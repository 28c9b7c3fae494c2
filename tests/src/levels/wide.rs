//! The spellings that only [`wide_level`](super::wide_level) uses. Many hold a draw, so that the
//! order in which fields are read shows in the results.

/// A set with enough points to be sorted for `near`, and a set of boxes.
pub fn declarations() -> String {
    let points = (0..40).map(|it| format!("({}, {}, {})", it % 8 * 4, it / 8 * 7, it % 3));
    format!(
        "spots grid: [{}]\nspots yards: [(0, 0)..(40, 40), (70, -5, -5)..(99, 5, 5)]\n",
        Vec::from_iter(points).join(", ")
    )
}

pub type Choices = &'static [&'static str];

pub const LEVEL_CAPS: Choices = &["cap: 8 to 14", "cap: 7 + dial"];

pub const CAPS: Choices = &["cap: 4 to 9", "cap: 2 * dial", "cap: 4 + round"];

pub const PROPERTIES: Choices = &[
    ", loot { gold: 1 to 5, gems: [1, 2 to 9] }",
    ", wind_up: 1t to 2s, size: 0.9 to 1.1, fire: 1/s to 3/s",
    ", model: \"m.glb\", mood: calm, flies: true, eye: (1, 2 to 5)",
];

pub const OVERRIDES: Choices = &[
    "hp: 10 * (1 to 5)",
    "loot { gold: round to 9 }",
    "wait: dial * 1.5t, angry: flag",
];

pub const ENTRY_FIELDS: Choices = &[
    "spots: grid, near: 12",
    "near: 4..9",
    "spots: yards",
    "cost: 2",
];

pub const ENTRY_SIZES: Choices = &[
    "count: 4",
    "count: 2, spread: 3",
    "count: round + time / 9t",
    "line { count: 3, direction: (1, 1), gap: 3, anchor: end }",
    "line { count: dial to 3, direction: (1, 0), gap: 2 }",
];

pub const PHASE_FIELDS: Choices = &[
    "jitter: 10% to 60%",
    "jitter: dial * 20%",
    "speed: 1 to 3",
    "speed: dial -> few",
];

pub const CLEAR_LULLS: Choices = &["lull dial * 1t to 6t on clear", "lull few * 2t on clear"];

pub const SHARED_NAMES: Choices = &["left", "right"];

pub const BATCHES: Choices = &["batch: few + 1", "batch: 2", "batch: 3 * dial"];

pub const SPEEDS: Choices = &["speed: few * 0.5", "speed: dial to few"];

pub const SITES: Choices = &[
    "spots: grid, near: 5..25",
    "spots: grid",
    "spots: yards, near: 10..30",
    "spots: (few, 2 * few)",
    "spots: (4 * dial, 3), near: 9",
    "near: few..20 + few",
];

pub const SHAPES: Choices = &[
    "spread: few",
    "spread: (dial, 0)",
    "ring { radius: 100 * few }, spread: (1, 1)",
    "line { direction: (1, 1), gap: few, anchor: end }",
];

pub const COUNTS: Choices = &[
    "2 to 4",
    "few * few",
    "4 - few",
    "alive mod 3",
    "0.5 to 3.5",
];

pub const DURATIONS: Choices = &["few * 1.5t", "dial * 1t to 4t", "time / 4", "round * 2t"];

pub const SCROLLS: Choices = &[
    "5/s to 20/s",
    "few * 3/s -> few * 9/s over few * 4t",
    "-10/s",
];

pub const CONDITIONS: Choices = &[
    "chance(dial * 25%)",
    "chance(50%) and time >= few * 2t",
    "cleared",
    "not cleared",
    "inside(yards)",
    "alive >= few",
    "max(dial, round) > -dial + 3",
];

pub const ACTIONS: Choices = &[
    "spawn few k0 { delay: few * 1t, every: few * 1t, cap: few + 2, speed: few }",
    "spawn 2 to 5 [k1, k2, k2] { over: few * 3t, batch: few }",
    "spawn 1 k4",
    "spawn 2 k5 { support: true }",
    "dismiss k4",
    "dismiss k5",
    "emit state { t: time, d: distance, r: round, c: cleared and true, n: few + few }",
    "emit bosses { a: alive(k4), h: health(k4), s: spawned(k5), d: dead(k5) }",
    "if chance(50%) { emit heads, if flag { set dial: few } }",
];
