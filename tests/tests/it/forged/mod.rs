//! Levels and saves that are edited behind a good checksum. What is wrong is refused with its cause.

mod counters;
mod dynamic;
mod levels;
mod saves;
mod tree;

use wavesmith::Level;
use wavesmith_compiler::{Sources, compile};

/// It has some of everything that is known by an index.
const EVERYTHING: &str = "
    kind a { hp: 1 }, kind chief {}
    signal n: 1
    spots gates: [0, 1]
    spots yard: [(0, 0)..(9, 9)]
    table t { spread: 1, entry a { count: n } }
    phase p 0t.. { table: t, rate: n * 60/s, total: 50 }
    camp c { table: t, slots: 1, respawn: 1s }
    segment s {
      checkpoint here
      emit e { size: n }
      spawn 1 chief
      spawn 2 a as x { cap: 1, with { hp: n } }
      spawn 2 a { cap: 1 }
      at 1min { emit late }
    }
    boss chief { stage one { at 1min { emit late } } }";

fn everything() -> Level {
    let compilation = compile(&Sources::new("level.wave", EVERYTHING));
    (compilation.level).unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics))
}
