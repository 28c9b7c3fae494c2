//! Words the runtime's reasons for a designer.

use wavesmith::authoring::Unit;
use wavesmith::{Activity, CapOwner, Director, Reason, Status};

use super::{Query, clearing, entries, item_of, placements};
use crate::Wording;

/// Returns the reason code and the message of an [`Answer`](super::Answer).
pub(super) fn describe(query: &Query<'_>, status: &Status) -> (&'static str, String) {
    let (mut code, mut message) = describe_reason(query, status);
    if item_of(status.activity).is_some_and(|item| query.spawned_on_this_tick(item)) {
        code = "spawning";
        message = format!("spawns on this tick; then it {message}");
    }
    if let Activity::Spawn { left, budget, .. } = status.activity {
        let wording = Wording(query.director.level());
        message += &match (budget, left) {
            (Some(budget), _) => format!(
                "; {} of its budget is left",
                wording.amount(budget, Unit::Number)
            ),
            (None, Some(left)) => format!("; {left} still to come"),
            (None, None) => String::new(),
        };
    }
    (code, message)
}

fn describe_reason(query: &Query<'_>, status: &Status) -> (&'static str, String) {
    const NOTHING_ELIGIBLE: &str = "has nothing to pick: each entry that it could take has a weight of 0, a false `while`, or a `from` still to come";
    const RESERVED: &str = "waits for room, which is being kept for an older spawn";

    let director = query.director;
    let verb = match status.activity {
        Activity::Rule { .. } => "fires",
        Activity::SegmentEnd(_) => "ends",
        Activity::Stage { .. } => "begins",
        _ => "spawns",
    };
    let (level, time) = (director.level(), |tick| query.time_of(tick));
    match status.reason {
        Reason::Ready => ("ready", format!("{verb} on the next tick")),
        Reason::NotUntil(u64::MAX) => ("waiting", format!("never {verb}")),
        Reason::NotUntil(tick) => {
            let verb = match status.activity {
                Activity::Phase(_) => "starts",
                Activity::Camp(_) => "refills a slot",
                _ => verb,
            };
            ("waiting", format!("{verb} at {}", time(tick)))
        }
        Reason::Charging => (
            "charging",
            "is running, and is between two spawns".to_owned(),
        ),
        Reason::Saving {
            entry,
            saved,
            price,
            ..
        } => {
            let name = entries::find(level.blueprint(), entry)
                .map_or(String::new(), |(_, it)| entries::name(it));
            let [saved, price] = [saved, price].map(|it| Wording(level).amount(it, Unit::Number));
            (
                "saving",
                format!("is saving for {name}, and has {saved} of {price}"),
            )
        }
        Reason::Quiet(tick) | Reason::Resting(tick) => {
            ("lull", format!("is in a lull until {}", time(tick)))
        }
        Reason::Condition { .. } => ("condition", format!("{verb} when its condition is true")),
        Reason::NotCleared => ("not_cleared", clearing::describe(query)),
        Reason::Cap {
            owner,
            cap,
            load,
            need,
            ..
        } => {
            let (whose, alive) = (possessive(owner), alive_under(director, owner));
            let taken = format!("{load} of {whose} cap of {cap} is taken by {alive}");
            (
                "cap",
                format!("waits for room: it needs {need}, and {taken}"),
            )
        }
        Reason::Reserved(_) => ("reserved", RESERVED.to_owned()),
        Reason::NothingEligible => ("nothing_eligible", NOTHING_ELIGIBLE.to_owned()),
        Reason::NoSpot => {
            let why = placements::describe(director, status.activity);
            ("no_spot", format!("waits for a spot: {why}"))
        }
        Reason::Bound(bound) => ("bound", format!("waits, because {}", Wording::bound(bound))),
        Reason::Full => ("full", "has every slot filled".to_owned()),
        Reason::Ended => ("ended", "has ended".to_owned()),
        _ => ("other", director.describe(status)),
    }
}

fn possessive(owner: CapOwner) -> &'static str {
    match owner {
        CapOwner::Segment(_) => "the segment's",
        CapOwner::Table(_) => "the table's",
        CapOwner::Spawn(_) => "its own",
        CapOwner::Entry(_) => "an entry's",
        _ => "the level's",
    }
}

/// Lists what counts toward a cap, such as `4 brute (cost 20), 8 grunt`.
pub(super) fn alive_under(director: &Director, owner: CapOwner) -> String {
    let fillers = director.fillers(owner);
    if fillers.is_empty() {
        return "nothing".to_owned();
    }
    let kinds = fillers.iter().map(|filler| {
        let name = director.level().kind_name(filler.kind);
        if filler.load == filler.alive {
            format!("{} {name}", filler.alive)
        } else {
            format!("{} {name} (cost {})", filler.alive, filler.load)
        }
    });
    kinds.collect::<Vec<_>>().join(", ")
}
