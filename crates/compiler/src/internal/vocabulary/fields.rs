//! The fields of each block.
//!
//! The table at the end gives both [`FIELDS`], which editors and the manual read, and a struct of field names for
//! each block. Lowering destructures that struct without `..`, so a new row does not compile until it is handled.

use super::BlockKind::{self, *};
use super::ReadAt::{EachGroup, EachPick, EachRefill, EachTick};
use super::ValueType::{self, *};
use super::{FieldInfo, ReadAt, Timing};
use crate::SymbolKind;

const REQUIRED: &str = "";
const ANCHORS: ValueType = Word(&["start", "centre", "end"]);

const PICKS: ValueType = Word(&["random", "shuffled", "in_turn"]);
const SPOT_PICKS: ValueType = Word(&["random", "shuffled", "in_turn", "vacant"]);

const FIXED: Timing = ReadAt::Build.only();
const LEVEL: ReadAt = ReadAt::LevelStart;
const SEGMENT: ReadAt = ReadAt::SegmentStart;
const PHASE: ReadAt = ReadAt::PhaseStart;
const SPAWN: ReadAt = ReadAt::SpawnStart;

const fn row(
    block: BlockKind,
    name: &'static str,
    value: ValueType,
    timing: Timing,
    default: &'static str,
    example: &'static str,
    description: &'static str,
) -> FieldInfo {
    FieldInfo {
        block,
        name,
        value,
        timing,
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

// name: (what it takes, when it is read, its default, an example, what it does)
fields! {
    File => FileFields {
        tick_rate: (Whole, FIXED, "`60`", "60", "How many ticks the game runs in a second."),
        cap: (Count, LEVEL.or_live(EachTick), "no cap", "30", "The total cost that may be alive at once."),
        overlap: (Switch, FIXED, "`false`", "true", "Whether phases may run at the same time."),
        up: (Word(&["x", "y", "z"]), FIXED, "`z`", "y", "The vertical axis. `z` suits 2D games."),
        position_scale: (Number, FIXED, "`1`", "100", "What every length is multiplied by before it reaches the game as a whole number."),
    }

    Table => TableFields {
        cap: (Whole, ReadAt::Build.or_live(EachTick), "no cap", "20", "The cost of this table's members that may be alive at once."),
        pick: (PICKS, FIXED, "`random`", "shuffled", "How an entry is chosen: by chance, from a bag with `weight` copies of each, or each `weight` times in file order."),
        spots: (Spots, FIXED, "any of the game's", "[0, 1]", "Where its entries appear, unless an entry has its own `spots`."),
        pick_spot: (SPOT_PICKS, FIXED, "`random`", "in_turn", "How an entry's spot is chosen. `vacant` waits for a spot that has none of its living members."),
        near: (Band, ReadAt::Build.or_live(EachGroup), "any distance", "30..80", "How far from the focus its entries appear, unless an entry has its own `near`."),
        spread: (Vector, FIXED, "none", "(4, 4)", "How far each member may be moved at random on each axis, unless its entry has its own `spread`."),
    }

    Entry => EntryFields {
        weight: (Whole, ReadAt::Build.or_live(EachPick), "`1`", "3", "How likely it is, relative to the other entries that could be picked."),
        tags: (Tags, FIXED, "none", "[light]", "Labels that a phase can pick by."),
        cost: (Whole, FIXED, "its kind's, or `1`", "2", "How much of a cap each member takes."),
        from: (Duration, FIXED, "`0s`", "90s", "The time on the level's clock from which it can be picked."),
        r#while: (Condition, EachPick.only(), "always", "round >= 3", "It can be picked only while this is true."),
        kind: (Name(SymbolKind::Kind), FIXED, "the entry's name", "grunt", "What it spawns."),
        table: (Name(SymbolKind::Table), FIXED, "none", "specials", "Another table to pick from, in place of a kind."),
        id: (Whole, FIXED, "the lowest unused", "30", "The number that identifies it to the game."),
        count: (Count, EachPick.only(), "the phase's `group`", "1 to 3", "How many come together."),
        cap: (Whole, ReadAt::Build.or_live(EachTick), "no cap", "4", "The cost of this entry's members that may be alive at once."),
        spots: (Spots, FIXED, "its table's", "[0, 1]", "Where it appears."),
        pick_spot: (SPOT_PICKS, FIXED, "its table's", "in_turn", "How its spot is chosen. `vacant` waits for a spot that has none of its table's living members."),
        near: (Band, ReadAt::Build.or_live(EachGroup), "its table's", "30..80", "How far from the focus it appears."),
        spread: (Vector, FIXED, "its table's", "(4, 4)", "How far each member may be moved at random on each axis."),
        offsets: (Vectors, FIXED, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),
    }

    EntryLine => EntryLineFields {
        count: (Count, EachPick.only(), REQUIRED, "3 to 6", "How many stand in the line, up to 4,096."),
        direction: (Vector, FIXED, REQUIRED, "(1, 0)", "Which way the line runs."),
        gap: (Length, FIXED, REQUIRED, "24", "The distance from one member to the next. It is multiplied by `direction`."),
        anchor: (ANCHORS, FIXED, "`start`", "centre", "The part of the line that lies on the spot."),
        spread: (Vector, FIXED, "none", "(0, 4)", "How far each member may be moved at random on each axis."),
    }

    SpawnLine => SpawnLineFields {
        direction: (Vector, FIXED, REQUIRED, "(1, 0)", "Which way the line runs."),
        gap: (Length, SPAWN.only(), REQUIRED, "24", "The distance from one member to the next. It is multiplied by `direction`."),
        anchor: (ANCHORS, FIXED, "`start`", "centre", "The part of the line that lies on the spot."),
        spread: (Vector, SPAWN.only(), "none", "(0, 4)", "How far each member may be moved at random on each axis."),
    }

    Ring => RingFields {
        radius: (Length, SPAWN.only(), REQUIRED, "50", "How far from the spot the members stand."),
    }

    Phase => PhaseFields {
        table: (Name(SymbolKind::Table), FIXED, REQUIRED, "horde", "What it picks from."),
        rate: (RateRamp, PHASE.or_live(EachTick), REQUIRED, "30/min", "How often it spawns a group. Below 32,768/min."),
        tags: (Tags, FIXED, "every entry", "[light]", "It picks only entries that have one of these tags."),
        jitter: (Share, PHASE.only(), "`0%`", "25%", "How much each gap between spawns may vary, either way. Below 100%."),
        group: (NumberRamp, PHASE.or_live(EachGroup), "`1`", "1 -> 4", "How many come together, rounded down."),
        speed: (NumberRamp, PHASE.or_live(EachGroup), "`1`", "1 -> 1.5", "A number that each order passes to the game, which decides what it means."),
        total: (Count, PHASE.only(), "no limit", "20", "It ends after this many members."),
        r#while: (Condition, EachTick.only(), "always", "alive < 10", "It pauses while this is false."),
        spend: (Property, FIXED, "none", "price", "Makes `rate` an income of points. Each member's price is this property of its kind."),
        warn: (Duration, PHASE.only(), "`0s`", "1s", "How long before each order the game is told that it is coming."),
    }

    Cycle => CycleFields {
        length: (Duration, FIXED, REQUIRED, "2s", "How long each lull lasts."),
        every: (Duration, FIXED, REQUIRED, "10s", "The time from the start of one lull to the start of the next."),
        from: (Duration, FIXED, "`0s`", "1min", "When the first lull starts."),
        until: (Duration, FIXED, "never", "3min", "When the cycle stops."),
    }

    Segment => SegmentFields {
        r#for: (Duration, SEGMENT.only(), "no limit", "20s", "It ends after this long."),
        until: (Condition, EachTick.only(), "`cleared`, unless it has `for`", "cleared", "It ends when this is true."),
        next: (Name(SymbolKind::Segment), FIXED, "the segment below", "finale", "The segment that follows it."),
        cap: (Count, SEGMENT.or_live(EachTick), "no cap", "12", "The cost of its members that may be alive at once."),
        scroll: (Rate, SEGMENT.only(), "stopped", "60/s", "How fast the view moves: a speed, or a curve such as `0/s -> 60/s over 3s`."),
    }

    Spawn => SpawnFields {
        delay: (Duration, SPAWN.only(), "`0s`", "2s", "The wait before the first batch."),
        every: (Duration, SPAWN.or_live(EachTick), "no wait", "1s", "The wait after each batch has spawned."),
        over: (Duration, SPAWN.only(), "no wait", "20s", "Spreads the batches evenly: the first at once, the last at the end of this time."),
        batch: (Count, SPAWN.or_live(EachGroup), "`1`, or the whole count if it has a shape and no `every` or `over`", "3", "How many come together. A batch waits until all of it fits every cap."),
        cap: (Count, SPAWN.or_live(EachTick), "no cap", "6", "The cost of its members that may be alive at once."),
        support: (Switch, FIXED, "`false`", "true", "Makes it optional: `cleared` does not wait for it, and it stops with its segment or, in a boss's stage, with that stage."),
        r#while: (Condition, EachTick.only(), "always", "alive < 10", "It pauses while this is false."),
        speed: (Number, SPAWN.or_live(EachGroup), "`1`", "1.5", "A number that each order passes to the game, which decides what it means."),
        spend: (Property, FIXED, "none", "price", "Makes the count a budget of points. Each member's price is this property of its kind."),
        warn: (Duration, SPAWN.only(), "`0s`", "1s", "How long before each order the game is told that it is coming."),
        spots: (Spots, SPAWN.only(), "any of the game's", "(0, 0)", "Where it appears."),
        pick_spot: (SPOT_PICKS, FIXED, "`random`", "in_turn", "How its spot is chosen. `vacant` waits for a spot that has none of its living members."),
        near: (Band, SPAWN.or_live(EachGroup), "any distance", "30..80", "How far from the focus it appears."),
        spread: (Vector, SPAWN.only(), "none", "(4, 4)", "How far each member may be moved at random on each axis."),
        offsets: (Vectors, FIXED, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),
    }

    Camp => CampFields {
        table: (Name(SymbolKind::Table), FIXED, REQUIRED, "pack", "What it picks from."),
        slots: (Whole, FIXED, REQUIRED, "8", "How many groups it keeps alive."),
        respawn: (Duration, EachRefill.only(), REQUIRED, "30s to 60s", "The time from the death of a group's last member until its slot refills."),
        r#while: (Condition, EachTick.only(), "always", "alive < 50", "It refills only while this is true."),
        warn: (Duration, EachRefill.only(), "`0s`", "1s", "How long before each order the game is told that it is coming."),
        spots: (Spots, FIXED, "its entries'", "[0, 1]", "Where its groups appear."),
        pick_spot: (SPOT_PICKS, FIXED, "its entries'", "in_turn", "How a group's spot is chosen. `vacant` waits for a spot that has none of its living members."),
        near: (Band, ReadAt::Build.or_live(EachGroup), "its entries'", "30..80", "How far from the focus its groups appear."),
        spread: (Vector, FIXED, "its entries'", "(4, 4)", "How far each member may be moved at random on each axis."),
    }

    Leash => LeashFields {
        tether: (Length, FIXED, REQUIRED, "30", "At or inside this distance from home, the leash is held."),
        r#break: (Length, FIXED, REQUIRED, "55", "At or past this distance, the leash is broken."),
        patience: (Duration, FIXED, "no limit", "8s", "How long a member may stay between `tether` and `break` before the leash breaks."),
        heals: (Switch, FIXED, "`true`", "false", "Whether the game should reset a member whose leash breaks."),
    }

    Volume => VolumeFields {
        r#box: (Box, FIXED, "a `sphere`, a `prism`, or its parent's shape", "(0, 0, 0)..(100, 100, 10)", "Its shape, from the lowest corner to the highest."),
        layout: (Word(&["grid", "surface", "ground"]), FIXED, "`grid`", "ground", "`grid` fills the shape, `surface` is its top, and `ground` drops from the top onto the geometry."),
        spacing: (Length, FIXED, "its parent's; required without one", "5", "The distance between neighbouring points."),
        scatter: (Share, FIXED, "`0%`", "40%", "How far each point may be moved at random, as a share of the spacing, so that the grid does not show."),
        clearance: (Length, FIXED, "`0`", "1", "The least distance from a point to the geometry; on the ground, to walls and ceilings."),
        max_slope: (Number, FIXED, "no limit", "30", "The steepest ground to stand on, in degrees. Only for `layout: ground`."),
        geometry: (Text, FIXED, "none", "\"level.glb\"", "A glTF, GLB or OBJ file with the ground and obstacles that the points must avoid."),
    }

    Sphere => SphereFields {
        centre: (Vector, FIXED, REQUIRED, "(0, 0, 0)", "Its middle."),
        radius: (Length, FIXED, REQUIRED, "20", "How far it reaches."),
    }

    Prism => PrismFields {
        outline: (Vectors, FIXED, REQUIRED, "[(0, 0), (40, 0), (0, 30)]", "Its corners in order, on the two axes that are not `up`."),
        bottom: (Length, FIXED, REQUIRED, "0", "The height at which it starts."),
        top: (Length, FIXED, REQUIRED, "10", "The height at which it ends."),
    }

    Expect => ExpectFields {
        player: (Player, FIXED, "`kills 2/s`", "kills 2/s", "The simulated player: `instant`, `idle`, `lifetime 4s`, `kills 2/s` or `damage 50/s`."),
        calls: (Text, FIXED, "none", "\"boss.calls\"", "A file of a game's calls to replay in each run."),
        seeds: (Whole, FIXED, "`200`", "1000", "How many seeds are played, from 0 up."),
        r#for: (Duration, FIXED, "`1h`", "3min", "The longest that a run lasts. It stops sooner if the level finishes."),
        segment: (Name(SymbolKind::Segment), FIXED, "the whole level", "night", "The segment that the checks measure."),
        round: (Whole, FIXED, "all rounds together", "3", "The one round of that segment that the checks measure, or `each` for every round in turn."),
        phase: (Name(SymbolKind::Phase), FIXED, "the whole level", "siege", "The phase that the checks measure."),
    }
}
