//! Seeded levels in the language, which use every feature but imports and volumes, and a seeded
//! player for them.

mod dynamic;
mod player;
mod spawns;
mod values;
mod wide;
mod writer;

use wavesmith::Level;
use wavesmith_compiler::{Sources, compile};

pub use self::player::{Call, Player};
use self::writer::{Breadth, Writer};
use crate::generate::Generator;

/// The cost of each kind, from `k0` on. The last two may be bosses.
pub const COSTS: [u32; 6] = [1, 1, 2, 0, 3, 1];

/// A level that keeps books on itself. Each spawn has the properties `run`, which numbers it as it
/// starts, and `limit`, which is its cap. Just before an exact count starts, the level emits
/// `promise` with its `run` and its `members`. Once the signal `mercy` is set and the focus is at
/// the origin, no spawn waits on anything but time and room.
pub struct Generated {
    /// Its source.
    pub text: String,
    /// What that compiles to.
    pub level: Level,
    /// What the source says about caps.
    pub caps: Caps,
}

/// The caps that a [`Schedule`](wavesmith::Schedule) does not show.
#[derive(Default)]
pub struct Caps {
    /// Ids, each with its cap.
    pub entries: Vec<(u32, u32)>,
    /// For each segment. Its own spawns have its index as their property `segment`.
    pub segments: Vec<u32>,
    /// The segment of each phase.
    pub phases: Vec<Option<usize>>,
}

/// Source that is well formed, but that the compiler may refuse, as for a softlock.
pub fn text(dice: &mut Generator) -> String {
    Writer::new(dice, Breadth::Common).level().0
}

/// The next level that compiles.
///
/// # Panics
///
/// If none of many does.
pub fn level(dice: &mut Generator) -> Generated {
    first_that_compiles(dice, Breadth::Common)
}

/// As [`level`], with rarer spellings and combinations as well. Such a level does not keep the
/// promises of [`Generated`], and its `caps` are incomplete.
///
/// # Panics
///
/// If none of many levels compiles.
pub fn wide_level(dice: &mut Generator) -> Generated {
    first_that_compiles(dice, Breadth::Wide)
}

/// As [`wide_level`], with functions, live fields, scripted tables, budgets, `with` outside a
/// spawn, warnings and inner segments as well.
///
/// # Panics
///
/// If none of many levels compiles.
pub fn dynamic_level(dice: &mut Generator) -> Generated {
    first_that_compiles(dice, Breadth::Dynamic)
}

fn first_that_compiles(dice: &mut Generator, breadth: Breadth) -> Generated {
    let mut refusal = String::new();
    for _ in 0..20 {
        let (text, caps) = Writer::new(dice, breadth).level();
        let compilation = compile(&Sources::new("generated.wave", &text));
        if let Some(level) = compilation.level {
            return Generated { text, level, caps };
        }
        refusal = format!("{text}\n{:#?}", compilation.diagnostics);
    }
    panic!("no generated level compiles:\n{refusal}")
}
