use super::BuiltinInfo;
use crate::SymbolKind::{self, Camp, Checkpoint, Kind, Phase, Spawn, Spots, Table};

const SUBJECT: &[SymbolKind] = &[Spawn, Phase, Camp, Kind];

const COUNTED: &[SymbolKind] = &[Spawn, Phase, Camp, Kind, Table];

const fn row(
    name: &'static str,
    signature: &'static str,
    names: &'static [SymbolKind],
    description: &'static str,
) -> BuiltinInfo {
    BuiltinInfo {
        name,
        signature,
        names,
        description,
    }
}

/// Every built-in value and function.
#[rustfmt::skip]
pub const BUILTINS: &[BuiltinInfo] = &[
    row("time", "time", &[], "The time since the enclosing stage, segment or level began."),
    row("distance", "distance", &[], "How far the view has scrolled since the enclosing stage, segment or level began."),
    row("round", "round", &[], "The round of a repeating segment, counting from 1."),
    row("cleared", "cleared", &[], "Whether the segment has finished spawning, and all that it spawned is gone. Support does not count."),
    row("alive", "alive", &[], "How many members are alive in the whole level."),
    row("alive", "alive(x)", COUNTED, "How many members of x are alive. Those still to come do not count."),
    row("killed", "killed(x)", COUNTED, "How many members of x were reported killed in the whole level so far."),
    row("remaining", "remaining", &[], "How many of the segment's members are alive or certain to come. Support does not count."),
    row("spawned", "spawned(x)", SUBJECT, "Whether x has started and finished spawning."),
    row("dead", "dead(x)", SUBJECT, "Whether x has finished spawning, and none of its members is alive."),
    row("health", "health(x)", SUBJECT, "The lowest share of health that the game reported for a living member of x; 100% before any report."),
    row("reached", "reached(checkpoint)", &[Checkpoint], "Whether that checkpoint has been passed."),
    row("inside", "inside(spots)", &[Spots], "Whether the focus is in one of the boxes of that spot set."),
    row("held", "held(condition)", &[], "How long the condition has been true without a break; `0s` while it is false."),
    row("chance", "chance(25%)", &[], "True at random, that share of the time."),
    row("min", "min(a, b)", &[], "The smallest of two or more values."),
    row("max", "max(a, b)", &[], "The largest of two or more values."),
    row("floor", "floor(a)", &[], "A number rounded down."),
    row("ceil", "ceil(a)", &[], "A number rounded up."),
    row("pow", "pow(a, b)", &[], "a to the power of b."),
    row("if", "if(condition, a, b)", &[], "a if the condition is true, and otherwise b. The other one is not worked out."),
    row("nth", "nth(i, [a, b, c])", &[], "Item i of the list, counting from 1. If i is too small or too large, the first or the last item."),
    row("curve", "curve(x, [(x1, y1), (x2, y2)])", &[], "The y at x, on straight lines between the points. Outside them, the first or the last y."),
    row("live", "live(a)", &[], "The value a. The field is read again and again, so that it changes as the level plays."),
    row("once", "once(a)", &[], "The value a. It turns off the warning that the field is read only once."),
    row("base", "base(property)", &[], "In a `with`, the value that the property has from its kind and any earlier `with`."),
];

/// What the `check` of an expectation can measure.
#[rustfmt::skip]
pub const MEASURES: &[BuiltinInfo] = &[
    row("total", "total", &[], "How many members spawned."),
    row("total", "total(kind)", &[Kind], "How many members of that kind spawned."),
    row("peak_alive", "peak_alive", &[], "The most members alive at once."),
    row("peak_alive", "peak_alive(kind)", &[Kind], "The most members of that kind alive at once."),
    row("peak_load", "peak_load", &[], "The highest summed cost alive at once."),
    row("sum", "sum(property)", &[], "That property, such as `hp`, added up over the members that spawned."),
    row("peak_sum", "peak_sum(property)", &[], "The highest sum of that property over the members alive at once."),
    row("first_spawn", "first_spawn", &[], "The time until the first spawn."),
    row("first_spawn", "first_spawn(kind)", &[Kind], "The time until the first spawn of that kind."),
    row("longest_silence", "longest_silence", &[], "The longest time without a spawn."),
    row("longest_life", "longest_life", &[], "The greatest age that any member reached."),
    row("time_at_cap", "time_at_cap", &[], "How long some spawn was waiting for room under a cap."),
    row("duration", "duration", &[], "How long the level, segment, round or phase ran."),
    row("finishes", "finishes", &[], "Whether the level, segment, round or phase ended before the run did."),
];
