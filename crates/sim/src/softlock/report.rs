//! Words a softlock as a warning.

use wavesmith::authoring::{Item, Wait};
use wavesmith::{Activity, Reason};
use wavesmith_compiler::internal::Code;
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Location, Sources};

use super::search::Softlock;
use super::stall::Stall;
use crate::why::{Condition, LevelSource, cap_of};
use crate::{Replay, Wording};

/// The codes with which the compiler, or an earlier player, may have reported the same thing.
const RELATED: [Code; 5] = [
    Code::Softlock,
    Code::NeverEnds,
    Code::NeverTrue,
    Code::EndlessWait,
    Code::WaitCircle,
];

/// `None` if the place has such a warning already.
pub(super) fn warning(
    softlock: &Softlock,
    sources: &Sources,
    compilation: &Compilation,
    reported: &[Diagnostic],
) -> Option<Diagnostic> {
    let Softlock {
        scenario,
        seed,
        tick,
        segment,
        round,
        stall,
    } = softlock;
    let (level, source) = (scenario.level(), LevelSource::new(sources, compilation));
    let segment = segment.and_then(|it| source.item(Item::Segment(it.index())));
    let mapped = match stall {
        Stall::Waits(wait) => source.activity(level, wait.status.activity)?,
        Stall::Respawns(spawn) => source.item(Item::Spawn(spawn.index()))?,
        Stall::Meant => return None,
    };
    let (at, cause, label) = match stall {
        Stall::Waits(wait) => blame(softlock, wait, source)?,
        _ => {
            let head = mapped.head;
            (
                head,
                format!(
                    "`{}` comes again each time that its members die",
                    source.quote(head)
                ),
                None,
            )
        }
    };
    let overlaps = |a: Location, b: Location| {
        a.file == b.file && a.span.start < b.span.end && b.span.start < a.span.end
    };
    let is_reported = reported.iter().any(|other| match Code::of(other) {
        Some(Code::NeverEnds) => segment.is_some_and(|it| overlaps(other.location, it.whole)),
        code => code.is_some_and(|it| RELATED.contains(&it)) && overlaps(other.location, at),
    });
    if is_reported {
        return None;
    }

    let outcome = match (softlock.segment.map(|it| level.segment_name(it)), round) {
        (Some(name), Some(round)) => format!("round {round} of segment `{name}` never ends"),
        (Some(name), None) => format!("segment `{name}` never ends"),
        (None, _) => "the level never finishes".to_owned(),
    };
    let player = Wording(level).player(scenario.player());
    let replay = Replay::new(sources.name(FileId::ROOT), scenario).with_constants(sources);
    let mut warning = Code::Softlock
        .warning(
            at,
            format!("with the player `{player}`, {outcome}: {cause}"),
        )
        .with_help(format!("to see it, run: {}", replay.why(*seed, *tick)));
    if let Some((at, label)) = label {
        warning = warning.with_label(at, label);
    }
    let model = &compilation.internal;
    for it in model.map.uses_around(mapped) {
        let template = &model.names.symbol(it.template).name;
        warning = warning.with_label(it.at, format!("in this use of `{template}`"));
    }
    Some(warning)
}

type Blame = (Location, String, Option<(Location, String)>);

/// The text that waits, the reason, and a second place that bears on it.
fn blame(softlock: &Softlock, wait: &Wait, source: LevelSource<'_>) -> Option<Blame> {
    let (level, activity) = (softlock.scenario.level(), wait.status.activity);
    let mapped = source.activity(level, activity)?;
    let owed = match activity {
        Activity::Spawn {
            left: Some(left), ..
        } => Some(match mapped.field("spend") {
            Some(_) => (mapped.head, "this budget is never spent".to_owned()),
            None => (mapped.head, format!("{left} of these never come")),
        }),
        Activity::Phase(_) => mapped
            .field("total")
            .map(|at| (at, "this is never reached".to_owned())),
        _ => None,
    };
    let condition = || mapped.field(Condition::of(level.blueprint(), activity, None)?.field);
    let never_holds = |at: Location| format!("`{}` is false, and stays false", source.quote(at));
    let head = source.quote(mapped.head);
    Some(match (&wait.status.reason, activity) {
        (Reason::Condition { .. }, _) => {
            let at = condition()?;
            (at, never_holds(at), owed)
        }
        (_, Activity::Rule { .. }) => {
            let at = mapped.field("until")?;
            let label = "this repeats for ever, and `cleared` waits for it to stop".to_owned();
            (at, never_holds(at), Some((mapped.name, label)))
        }
        (
            &Reason::Cap {
                owner, cap, need, ..
            },
            _,
        ) => {
            let owner = cap_of(level.blueprint(), owner)
                .and_then(|(item, _)| source.item(item)?.field("cap"));
            let label = owner.map(|at| (at, format!("this gives {cap}, and never rises again")));
            (
                mapped.head,
                format!("`{head}` needs room for {need} under a cap of {cap}"),
                label,
            )
        }
        (Reason::NothingEligible, _) => (
            mapped.head,
            format!("`{head}` has nothing that it can pick"),
            None,
        ),
        (Reason::Charging | Reason::Saving { .. }, _) if mapped.field("while").is_none() => (
            mapped.field("rate")?,
            format!("the rate of `{head}` is 0"),
            owed,
        ),
        _ => {
            let at = condition()?;
            (at, never_holds(at), owed)
        }
    })
}
