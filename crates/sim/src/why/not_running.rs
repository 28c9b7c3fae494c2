//! Answers for the phases and spawns that the runtime leaves out because they are not running.

use std::collections::HashSet;

use wavesmith::authoring::{Action, Item, Scope, SpawnId, Unit};
use wavesmith::{Activity, Director, Ratio, Status};

use super::{Announced, Answer, Query, item_of};
use crate::{Part, Wording};

pub(super) fn answers(
    query: &Query<'_>,
    statuses: &[Status],
    announced: &Announced,
) -> Vec<Answer> {
    let level = query.director.level();
    let blueprint = level.blueprint();
    let running: HashSet<_> = statuses
        .iter()
        .filter_map(|status| item_of(status.activity))
        .collect();
    let phases = blueprint.phases.enumerate().map(|(phase, def)| {
        (
            Item::Phase(phase.index()),
            def.segment.map_or(Scope::Level, Scope::Segment),
        )
    });
    let spawns = blueprint.scopes().flat_map(|scope| {
        let spawns = blueprint.actions_of(scope).filter_map(Action::as_spawn);
        spawns.map(move |spawn| (Item::Spawn(spawn.index()), scope))
    });
    phases
        .chain(spawns)
        .filter(|(item, _)| !running.contains(item))
        .map(|(item, scope)| answer(query, item, scope, announced))
        .collect()
}

fn answer(query: &Query<'_>, item: Item, scope: Scope, announced: &Announced) -> Answer {
    let (reason, mut message) = if let Some(message) = announced.describe(query, item) {
        ("announced", message)
    } else if query.spawned_on_this_tick(item) {
        (
            "spawning",
            "spawns its last members on this tick".to_owned(),
        )
    } else if query.history.last_spawn(item).is_some() {
        ("ended", "has finished spawning".to_owned())
    } else {
        ("not_started", why_not_started(query, item, scope))
    };
    if let Some(refusals) = query.refusals(item) {
        message += &format!("; {refusals}");
    }
    let head = query.source.item(item).map(|mapped| mapped.head);
    let subject = match (head, item) {
        (Some(head), _) => query.source.quote(head),
        (None, Item::Phase(index)) => {
            Wording(query.director.level()).part(Part::Phase(index as u32))
        }
        (None, Item::Spawn(index)) => format!("spawn number {}", index + 1),
        (None, _) => String::new(),
    };
    Answer {
        subject,
        place: head.and_then(|head| query.source.place(head)),
        in_use: query.source.in_use(item),
        reason,
        message,
        labels: Vec::new(),
    }
}

fn why_not_started(query: &Query<'_>, item: Item, scope: Scope) -> String {
    let level = query.director.level();
    let current = query.director.progress().segment;
    let boss_name = |boss| level.kind_name(level.blueprint().bosses[boss].kind);
    match scope {
        Scope::Segment(segment) if current != Some(segment) => {
            format!(
                "{} is not running",
                Wording(level).part(Part::Segment(segment.index() as u32))
            )
        }
        Scope::Stage { boss, .. } => format!("boss {} has not started it", boss_name(boss)),
        Scope::Death { boss } => format!("comes when boss {} is killed", boss_name(boss)),
        _ => match why_empty(query.director, item, scope) {
            Some(why) => format!("has spawned nothing; {why}"),
            None => "has not been triggered".to_owned(),
        },
    }
}

/// A spawn that ran and had nothing to give leaves no trace, so this goes by what it would give now.
fn why_empty(director: &Director, item: Item, scope: Scope) -> Option<String> {
    let Item::Spawn(spawn) = item else {
        return None;
    };
    let spawn = &director.level().blueprint().spawns[SpawnId::from_index(spawn)];
    let count = spawn.count.exact()?;
    let least = match scope {
        Scope::Segment(segment) => director.value_of(count, Activity::SegmentEnd(segment)),
        _ => director.top_level_value_of(count),
    };
    let is = if count.draws() { "may be" } else { "is" };
    match spawn.spend.iter().flatten().map(|it| it.price).min() {
        Some(price) if least < price => {
            let [least, price] =
                [least, price].map(|it| Wording(director.level()).amount(it, Unit::Number));
            Some(format!(
                "its budget {is} {least} now, and the lowest price is {price}"
            ))
        }
        None if least < Ratio::ONE => Some(format!("its count {is} 0 now")),
        _ => None,
    }
}
