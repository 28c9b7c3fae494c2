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

/// Every field of every block.
#[rustfmt::skip]
pub const FIELDS: &[FieldInfo] = &[
    row(File, "tick_rate", Whole, "`60`", "60", "How many ticks the game runs in a second."),
    row(File, "cap", Count, "no cap", "30", "The total cost that may be alive at once. It is read as the level starts."),
    row(File, "overlap", Switch, "`false`", "true", "Whether phases may run at the same time."),
    row(File, "up", Word(&["x", "y", "z"]), "`z`", "y", "The vertical axis. `z` suits 2D games."),
    row(File, "position_scale", Number, "`1`", "100", "What every length is multiplied by before it reaches the game as a whole number."),

    row(Table, "cap", Whole, "no cap", "20", "The cost of this table's members that may be alive at once."),
    row(Table, "spots", Spots, "any of the game's", "[0, 1]", "Where its entries appear, unless they say."),
    row(Table, "near", Band, "any distance", "30..80", "How far from the focus its entries appear, unless they say."),
    row(Table, "spread", Vector, "none", "(4, 4)", "How far each member may stray on each axis, unless its entry says."),

    row(Entry, "weight", Whole, "`1`", "3", "How likely it is, against the other entries that could be picked."),
    row(Entry, "tags", Tags, "none", "[light]", "Labels that a phase can pick by."),
    row(Entry, "cost", Whole, "its kind's, or `1`", "2", "How much of a cap each member takes."),
    row(Entry, "from", Duration, "`0s`", "90s", "The time on the level's clock from which it can be picked."),
    row(Entry, "kind", Name(SymbolKind::Kind), "the entry's name", "grunt", "What it spawns."),
    row(Entry, "id", Whole, "the lowest unused", "30", "The number that the game knows it by."),
    row(Entry, "count", Count, "the phase's `group`", "1 to 3", "How many come together."),
    row(Entry, "cap", Whole, "no cap", "4", "The cost of this entry's members that may be alive at once."),
    row(Entry, "spots", Spots, "its table's", "[0, 1]", "Where it appears."),
    row(Entry, "near", Band, "its table's", "30..80", "How far from the focus it appears."),
    row(Entry, "spread", Vector, "its table's", "(4, 4)", "How far each member may stray on each axis."),
    row(Entry, "offsets", Vectors, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),

    row(EntryLine, "count", Count, REQUIRED, "3 to 6", "How many stand in the line, up to 4,096."),
    row(EntryLine, "direction", Vector, REQUIRED, "(1, 0)", "Which way the line runs."),
    row(EntryLine, "gap", Length, REQUIRED, "24", "Each member stands `direction` times this beyond the one before."),
    row(EntryLine, "anchor", ANCHORS, "`start`", "centre", "The part of the line that lies on the spot."),
    row(EntryLine, "spread", Vector, "none", "(0, 4)", "How far each member may stray on each axis."),

    row(SpawnLine, "direction", Vector, REQUIRED, "(1, 0)", "Which way the line runs."),
    row(SpawnLine, "gap", Length, REQUIRED, "24", "Each member stands `direction` times this beyond the one before."),
    row(SpawnLine, "anchor", ANCHORS, "`start`", "centre", "The part of the line that lies on the spot."),
    row(SpawnLine, "spread", Vector, "none", "(0, 4)", "How far each member may stray on each axis."),

    row(Ring, "radius", Length, REQUIRED, "50", "How far from the spot the members stand."),

    row(Phase, "table", Name(SymbolKind::Table), REQUIRED, "horde", "What it picks from."),
    row(Phase, "rate", RateRamp, REQUIRED, "30/min", "How often it spawns a group. Below 32,768/min."),
    row(Phase, "tags", Tags, "every entry", "[light]", "It picks only entries that have one of these tags."),
    row(Phase, "jitter", Share, "`0%`", "25%", "How much each gap between spawns may vary, either way. Below 100%."),
    row(Phase, "group", NumberRamp, "`1`", "1 -> 4", "How many come together, rounded down."),
    row(Phase, "speed", NumberRamp, "`1`", "1 -> 1.5", "A factor that each order hands to the game."),
    row(Phase, "total", Count, "no limit", "20", "It ends after this many members."),
    row(Phase, "while", Condition, "always", "alive < 10", "It pauses when this does not hold."),

    row(Cycle, "length", Duration, REQUIRED, "2s", "How long each quiet time lasts."),
    row(Cycle, "every", Duration, REQUIRED, "10s", "The time from the start of one quiet time to the start of the next."),
    row(Cycle, "from", Duration, "`0s`", "1min", "When the first quiet time starts."),
    row(Cycle, "until", Duration, "never", "3min", "When the cycle stops."),

    row(Segment, "for", Duration, "no limit", "20s", "It ends after this long."),
    row(Segment, "until", Condition, "`cleared`, unless it has `for`", "cleared", "It ends when this holds."),
    row(Segment, "next", Name(SymbolKind::Segment), "the segment below", "finale", "The segment that follows it."),
    row(Segment, "cap", Count, "no cap", "12", "The cost of its members that may be alive at once."),
    row(Segment, "scroll", Rate, "stopped", "60/s", "How fast the view moves: a speed, or a curve such as `0/s -> 60/s over 3s`."),

    row(Spawn, "delay", Duration, "`0s`", "2s", "The wait before the first batch."),
    row(Spawn, "every", Duration, "no wait", "1s", "The wait after each batch has spawned."),
    row(Spawn, "over", Duration, "no wait", "20s", "Spreads the batches evenly: the first at once, the last at the end of this time."),
    row(Spawn, "batch", Count, "`1`; with a shape and no pacing, all", "3", "How many come together. A batch waits until all of it fits every cap."),
    row(Spawn, "cap", Count, "no cap", "6", "The cost of its members that may be alive at once."),
    row(Spawn, "support", Switch, "`false`", "true", "Support does not hold up `cleared`, and stops when its segment ends."),
    row(Spawn, "while", Condition, "always", "alive < 10", "It pauses when this does not hold."),
    row(Spawn, "speed", Number, "`1`", "1.5", "A factor that each order hands to the game."),
    row(Spawn, "spots", Spots, "any of the game's", "(0, 0)", "Where it appears."),
    row(Spawn, "near", Band, "any distance", "30..80", "How far from the focus it appears."),
    row(Spawn, "spread", Vector, "none", "(4, 4)", "How far each member may stray on each axis."),
    row(Spawn, "offsets", Vectors, "none", "[(0, 0), (10, 0)]", "Where each member stands, from the spot."),

    row(Camp, "table", Name(SymbolKind::Table), REQUIRED, "pack", "What it picks from."),
    row(Camp, "slots", Whole, REQUIRED, "8", "How many groups it keeps alive."),
    row(Camp, "respawn", Duration, REQUIRED, "30s to 60s", "The time from the death of a group's last member until its slot refills."),
    row(Camp, "while", Condition, "always", "alive < 50", "It refills only when this holds."),
    row(Camp, "spots", Spots, "its entries'", "[0, 1]", "Where its groups appear."),
    row(Camp, "near", Band, "its entries'", "30..80", "How far from the focus its groups appear."),
    row(Camp, "spread", Vector, "its entries'", "(4, 4)", "How far each member may stray on each axis."),

    row(Leash, "tether", Length, REQUIRED, "30", "At or inside this distance from home, a mob is held."),
    row(Leash, "break", Length, REQUIRED, "55", "At or past this distance, the leash is broken."),
    row(Leash, "patience", Duration, "no limit", "8s", "How long a mob may stay between the two before the leash breaks."),
    row(Leash, "heals", Switch, "`true`", "false", "Whether the game should reset a mob whose leash breaks."),

    row(Volume, "box", Box, "a `sphere`, a `prism`, or its parent's shape", "(0, 0, 0)..(100, 100, 10)", "Its shape, from the lowest corner to the highest."),
    row(Volume, "layout", Word(&["grid", "surface", "ground"]), "`grid`", "ground", "`grid` fills the shape, `surface` is its top, and `ground` drops from the top onto the geometry."),
    row(Volume, "spacing", Length, "its parent's; required without one", "5", "The distance between neighbouring points."),
    row(Volume, "scatter", Share, "`0%`", "40%", "How much of its cell each point may wander over, so that the grid does not show."),
    row(Volume, "clearance", Length, "`0`", "1", "The least distance from a point to the geometry; on the ground, to walls and ceilings."),
    row(Volume, "max_slope", Number, "no limit", "30", "The steepest ground to stand on, in degrees. Only for `layout: ground`."),
    row(Volume, "geometry", Text, "none", "\"level.glb\"", "A glTF, GLB or OBJ file whose ground and rocks the points keep out of."),

    row(Sphere, "centre", Vector, REQUIRED, "(0, 0, 0)", "Its middle."),
    row(Sphere, "radius", Length, REQUIRED, "20", "How far it reaches."),

    row(Prism, "outline", Vectors, REQUIRED, "[(0, 0), (40, 0), (0, 30)]", "Its corners in order, on the two axes that are not `up`."),
    row(Prism, "bottom", Length, REQUIRED, "0", "The height at which it starts."),
    row(Prism, "top", Length, REQUIRED, "10", "The height at which it ends."),
    row(Expect, "player", Player, "`kills 2/s`", "kills 2/s", "Who plays: `instant`, `idle`, `lifetime 4s`, `kills 2/s` or `damage 50/s`."),
    row(Expect, "seeds", Whole, "`200`", "1000", "How many seeds are played, from 0 up."),
    row(Expect, "for", Duration, "`1h`", "3min", "The longest that a run lasts. It stops sooner if the level finishes."),
    row(Expect, "segment", Name(SymbolKind::Segment), "the whole level", "night", "The segment that the checks measure."),
    row(Expect, "round", Whole, "all rounds together", "3", "The one round of that segment that the checks measure, or `each` for every round in turn."),
    row(Expect, "phase", Name(SymbolKind::Phase), "the whole level", "siege", "The phase that the checks measure."),
];
