//! The fields of each block.
//!
//! The table at the end gives both [`FIELDS`], which editors and the manual read, and a struct of field names for
//! each block. Lowering destructures that struct without `..`, so a new row does not compile until it is handled.

use super::BlockKind::{self, *};
use super::FieldInfo;
use super::ValueType::{self, *};
use crate::SymbolKind;

const REQUIRED: &str = "";
const ANCHORS: ValueType = Word(&["start", "centre", "end"]);

const fn row(
    block: BlockKind,
    name: &'static str,
    value: ValueType,
    default: &'static str,
    example: &'static str,
    description: &'static str,
) -> FieldInfo {
    FieldInfo {
        block,
        name,
        value,
        default: if default.is_empty() {
            None
        } else {
            Some(default)
        },
        example,
        description,
    }
}

/// Drops the `r#` of a field whose name is a Rust keyword.
const fn unraw(identifier: &'static str) -> &'static str {
    match identifier.as_bytes() {
        [b'r', b'#', ..] => identifier.split_at(2).1,
        _ => identifier,
    }
}

macro_rules! fields {
    ($($block:ident => $names:ident { $($name:ident: ($($column:expr),*),)* })*) => {
        /// Every field of every block.
        pub const FIELDS: &[FieldInfo] = &[$($(row($block, $names::NAMES.$name, $($column),*),)*)*];

        $(
            pub(crate) struct $names {
                $(pub $name: &'static str,)*
            }

            impl $names {
                pub const NAMES: Self = Self {
                    $($name: unraw(stringify!($name)),)*
                };
            }
        )*
    };
}

// name: (what it takes, its default, an example, what it does)
fields! {
    File => FileFields {
        tick_rate: (Whole, "`60`", "60", "How many ticks the game runs in a second."),
        cap: (Count, "no cap", "30", "The total cost that may be alive at once. It is read as the level starts."),
        overlap: (Switch, "`false`", "true", "Whether phases may run at the same time."),
        up: (Word(&["x", "y", "z"]), "`z`", "y", "The vertical axis. `z` suits 2D games."),
        position_scale: (Number, "`1`", "100", "What every length is multiplied by before it reaches the game as a whole number."),
    }

    Table => TableFields {
        cap: (Whole, "no cap", "20", "The cost of this table's members that may be alive at once."),
        spots: (Spots, "any of the game's", "[0, 1]", "Where its entries appear, unless they say."),
        near: (Band, "any distance", "30..80", "How far from the focus its entries appear, unless they say."),
        spread: (Vector, "none", "(4, 4)", "How far each member may stray on each axis, unless its entry says."),
    }

    Entry => EntryFields {
        weight: (Whole, "`1`", "3", "How likely it is, against the other entries that could be picked."),
        tags: (Tags, "none", "[light]", "Labels that a phase can pick by."),
        cost: (Whole, "its kind's, or `1`", "2", "How much of a cap each member takes."),
        from: (Duration, "`0s`", "90s", "The time on the level's clock from which it can be picked."),
        kind: (Name(SymbolKind::Kind), "the entry's name", "grunt", "What it spawns."),
        id: (Whole, "the lowest unused", "30", "The number that the game knows it by."),
        count: (Count, "the phase's `group`", "1 to 3", "How many come together."),
        cap: (Whole, "no cap", "4", "The cost of this entry's members that may be alive at once."),
        spots: (Spots, "its table's", "[0, 1]", "Where it appears."),
        near: (Band, "its table's", "30..80", "How far from the focus it appears."),
        spread: (Vector, "its table's", "(4, 4)", "How far each member may stray on each axis."),
        offsets: (Vectors, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),
    }

    EntryLine => EntryLineFields {
        count: (Count, REQUIRED, "3 to 6", "How many stand in the line, up to 4,096."),
        direction: (Vector, REQUIRED, "(1, 0)", "Which way the line runs."),
        gap: (Length, REQUIRED, "24", "Each member stands `direction` times this beyond the one before."),
        anchor: (ANCHORS, "`start`", "centre", "The part of the line that lies on the spot."),
        spread: (Vector, "none", "(0, 4)", "How far each member may stray on each axis."),
    }

    SpawnLine => SpawnLineFields {
        direction: (Vector, REQUIRED, "(1, 0)", "Which way the line runs."),
        gap: (Length, REQUIRED, "24", "Each member stands `direction` times this beyond the one before."),
        anchor: (ANCHORS, "`start`", "centre", "The part of the line that lies on the spot."),
        spread: (Vector, "none", "(0, 4)", "How far each member may stray on each axis."),
    }

    Ring => RingFields {
        radius: (Length, REQUIRED, "50", "How far from the spot the members stand."),
    }

    Phase => PhaseFields {
        table: (Name(SymbolKind::Table), REQUIRED, "horde", "What it picks from."),
        rate: (RateRamp, REQUIRED, "30/min", "How often it spawns a group. Below 32,768/min."),
        tags: (Tags, "every entry", "[light]", "It picks only entries that have one of these tags."),
        jitter: (Share, "`0%`", "25%", "How much each gap between spawns may vary, either way. Below 100%."),
        group: (NumberRamp, "`1`", "1 -> 4", "How many come together, rounded down."),
        speed: (NumberRamp, "`1`", "1 -> 1.5", "A factor that each order hands to the game."),
        total: (Count, "no limit", "20", "It ends after this many members."),
        r#while: (Condition, "always", "alive < 10", "It pauses when this does not hold."),
    }

    Cycle => CycleFields {
        length: (Duration, REQUIRED, "2s", "How long each quiet time lasts."),
        every: (Duration, REQUIRED, "10s", "The time from the start of one quiet time to the start of the next."),
        from: (Duration, "`0s`", "1min", "When the first quiet time starts."),
        until: (Duration, "never", "3min", "When the cycle stops."),
    }

    Segment => SegmentFields {
        r#for: (Duration, "no limit", "20s", "It ends after this long."),
        until: (Condition, "`cleared`, unless it has `for`", "cleared", "It ends when this holds."),
        next: (Name(SymbolKind::Segment), "the segment below", "finale", "The segment that follows it."),
        cap: (Count, "no cap", "12", "The cost of its members that may be alive at once."),
        scroll: (Rate, "stopped", "60/s", "How fast the view moves: a speed, or a curve such as `0/s -> 60/s over 3s`."),
    }

    Spawn => SpawnFields {
        delay: (Duration, "`0s`", "2s", "The wait before the first batch."),
        every: (Duration, "no wait", "1s", "The wait after each batch has spawned."),
        over: (Duration, "no wait", "20s", "Spreads the batches evenly: the first at once, the last at the end of this time."),
        batch: (Count, "`1`; with a shape and no pacing, all", "3", "How many come together. A batch waits until all of it fits every cap."),
        cap: (Count, "no cap", "6", "The cost of its members that may be alive at once."),
        support: (Switch, "`false`", "true", "Support does not hold up `cleared`, and stops when its segment ends or, in a stage, when that stage does."),
        r#while: (Condition, "always", "alive < 10", "It pauses when this does not hold."),
        speed: (Number, "`1`", "1.5", "A factor that each order hands to the game."),
        spots: (Spots, "any of the game's", "(0, 0)", "Where it appears."),
        near: (Band, "any distance", "30..80", "How far from the focus it appears."),
        spread: (Vector, "none", "(4, 4)", "How far each member may stray on each axis."),
        offsets: (Vectors, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),
    }

    Camp => CampFields {
        table: (Name(SymbolKind::Table), REQUIRED, "pack", "What it picks from."),
        slots: (Whole, REQUIRED, "8", "How many groups it keeps alive."),
        respawn: (Duration, REQUIRED, "30s to 60s", "The time from the death of a group's last member until its slot refills."),
        r#while: (Condition, "always", "alive < 50", "It refills only when this holds."),
        spots: (Spots, "its entries'", "[0, 1]", "Where its groups appear."),
        near: (Band, "its entries'", "30..80", "How far from the focus its groups appear."),
        spread: (Vector, "its entries'", "(4, 4)", "How far each member may stray on each axis."),
    }

    Leash => LeashFields {
        tether: (Length, REQUIRED, "30", "At or inside this distance from home, a mob is held."),
        r#break: (Length, REQUIRED, "55", "At or past this distance, the leash is broken."),
        patience: (Duration, "no limit", "8s", "How long a mob may stay between the two before the leash breaks."),
        heals: (Switch, "`true`", "false", "Whether the game should reset a mob whose leash breaks."),
    }

    Volume => VolumeFields {
        r#box: (Box, "a `sphere`, a `prism`, or its parent's shape", "(0, 0, 0)..(100, 100, 10)", "Its shape, from the lowest corner to the highest."),
        layout: (Word(&["grid", "surface", "ground"]), "`grid`", "ground", "`grid` fills the shape, `surface` is its top, and `ground` drops from the top onto the geometry."),
        spacing: (Length, "its parent's; required without one", "5", "The distance between neighbouring points."),
        scatter: (Share, "`0%`", "40%", "How much of its cell each point may wander over, so that the grid does not show."),
        clearance: (Length, "`0`", "1", "The least distance from a point to the geometry; on the ground, to walls and ceilings."),
        max_slope: (Number, "no limit", "30", "The steepest ground to stand on, in degrees. Only for `layout: ground`."),
        geometry: (Text, "none", "\"level.glb\"", "A glTF, GLB or OBJ file whose ground and rocks the points keep out of."),
    }

    Sphere => SphereFields {
        centre: (Vector, REQUIRED, "(0, 0, 0)", "Its middle."),
        radius: (Length, REQUIRED, "20", "How far it reaches."),
    }

    Prism => PrismFields {
        outline: (Vectors, REQUIRED, "[(0, 0), (40, 0), (0, 30)]", "Its corners in order, on the two axes that are not `up`."),
        bottom: (Length, REQUIRED, "0", "The height at which it starts."),
        top: (Length, REQUIRED, "10", "The height at which it ends."),
    }

    Expect => ExpectFields {
        player: (Player, "`kills 2/s`", "kills 2/s", "Who plays: `instant`, `idle`, `lifetime 4s`, `kills 2/s` or `damage 50/s`."),
        seeds: (Whole, "`200`", "1000", "How many seeds are played, from 0 up."),
        r#for: (Duration, "`1h`", "3min", "The longest that a run lasts. It stops sooner if the level finishes."),
        segment: (Name(SymbolKind::Segment), "the whole level", "night", "The segment that the checks measure."),
        round: (Whole, "all rounds together", "3", "The one round of that segment that the checks measure, or `each` for every round in turn."),
        phase: (Name(SymbolKind::Phase), "the whole level", "siege", "The phase that the checks measure."),
    }
}
