//! The wire forms of a plain schedule. Its JSON form is the public one of [`Schedule`].

use crate::format::wire::{choices, records};
use crate::model::{
    Anchor, Cycle, Entry, Line, Lull, Phase, Ramp, RampShape, Region, Schedule, SpawnLull, Table,
    Window,
};

records! {
    Schedule {
        1: tick_rate, 2: cap, 3: allow_overlap, 4: tables, 5: phases, 6: lulls, 7: cycles,
        8: spot_sets
    }
    Table { 1: entries, 2: cap }
    Entry { 1: id, 2: weight, 3: tags, 4: cost, 5: from, 6: line, 7: spots }
    Line { 1: min, 2: max, 3: direction, 4: gap, 5: spread, 6: anchor }
    Phase {
        1: start, 2: end, 3: table, 4: tag_filter, 5: rate, 6: rate_jitter, 7: group, 8: speed,
        9: after_spawns, 10: on_clear
    }
    Ramp { 1: from, 2: to, 3: shape }
    Lull { 1: min, 2: max }
    SpawnLull { 1: spawns, 2: lull }
    Window { 1: start, 2: end }
    Cycle { 1: start, 2: every, 3: length, 4: end }
    Region { 1: min, 2: max }
}

choices! {
    Anchor { 0: Start, 1: Centre, 2: End }
    RampShape { 0: Linear, 1: Stepped(steps) }
}
